//! Bucket elimination over colorings up to renaming.
//!
//! A table ranges over some vertices, its *scope*. For each coloring of the scope it holds the
//! number of ways to color the vertices eliminated below it. To eliminate a vertex, the tables that
//! hold it are multiplied, and its colors are summed out. What remains after the last vertex is the
//! count.
//!
//! Renaming does not change an entry, so only the coloring in which each group's colors first
//! appear in order is kept. The size of a group then enters only as a factor, and a million colors
//! cost no more than a bag's worth.

use std::collections::HashMap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::halt::CountHalt;
use super::kernel::{Groups, KernelComponent, members};
use super::plan::{EliminationPlan, MAX_BAG};
use crate::budget::{Budget, Meter};

/// The most bytes that the tables may hold at one time, roughly.
const MAX_BYTES: usize = 1 << 29;

/// What an entry takes beside its digits, with the slack of a hash table.
const ENTRY_BYTES: usize = 128;

/// The work of one entry in the units of a [`Meter`].
const ENTRY_WORK: usize = 64;

/// A label for each vertex of a scope, and zeros after them.
type ScopeLabels = [u8; MAX_BAG];

const LABELS: usize = u8::MAX as usize;

#[derive(Default)]
struct CountTable {
    scope: Vec<usize>,
    entries: Vec<(ScopeLabels, BigUint)>,
}

impl CountTable {
    fn bytes(&self) -> usize {
        self.entries.iter().map(|(_, ways)| bytes(ways)).sum()
    }
}

fn bytes(ways: &BigUint) -> usize {
    ENTRY_BYTES + ways.bits() as usize / 8
}

/// The labeled colorings of `component` with groups of these `sizes`. Adds its work to `states`.
/// It declines if the tables would be too large. A lone group may have a `huge_size` instead, and then
/// its entry in `sizes` is at least the number of vertices.
pub(super) fn count(
    component: &KernelComponent,
    plan: &EliminationPlan,
    (sizes, huge_size): (&[usize], Option<&BigUint>),
    budget: &Budget,
    states: &mut u64,
) -> Result<BigUint, CountHalt> {
    let widest = plan.steps.iter().map(|step| step.bag.len()).max().unwrap_or(0);
    let (mut firsts, mut groups) = (Vec::new(), Vec::new());
    for (group, &size) in sizes.iter().enumerate() {
        firsts.push(groups.len());
        groups.extend(std::iter::repeat_n(group, size.min(widest)));
    }
    if groups.len() > LABELS {
        return Err(CountHalt::Declined);
    }
    let meter = Meter::new(budget);
    let mut run = BucketElimination {
        component,
        sizes,
        huge_size,
        firsts,
        groups,
        meter,
        waiting_bytes: 0,
        states,
    };

    let mut waiting = HashMap::<usize, CountTable>::new();
    for (place, step) in plan.steps.iter().enumerate() {
        let children = step.children.iter().filter_map(|child| waiting.remove(child));
        let mut children = children.sorted_by_cached_key(|child| child.scope.len()).collect_vec();
        let mut table = match children.pop() {
            Some(widest) => run.take_waiting(widest),
            None => CountTable { scope: Vec::new(), entries: vec![([0; MAX_BAG], 1u8.into())] },
        };
        // Each child is joined as soon as its scope is there, since it can only shrink the table.
        while let Some(child) = children.pop() {
            table = run.introduce_all(table, &child.scope)?;
            let child = run.take_waiting(child);
            table = run.join(table, child)?;
        }
        table = run.introduce_all(table, &step.bag)?;
        table = run.eliminate(table, step.bag[0])?;
        if table.scope.is_empty() || table.entries.is_empty() {
            return Ok(table.entries.pop().map_or(BigUint::ZERO, |(_, ways)| ways));
        }
        run.waiting_bytes += table.bytes();
        waiting.insert(place, table);
    }
    unreachable!("the last vertex of a component is tied to no later one")
}

struct BucketElimination<'a> {
    component: &'a KernelComponent,
    sizes: &'a [usize],
    huge_size: Option<&'a BigUint>,
    /// The first label of each group.
    firsts: Vec<usize>,
    /// The group of each label.
    groups: Vec<usize>,
    meter: Meter<'a>,
    waiting_bytes: usize,
    states: &'a mut u64,
}

impl BucketElimination<'_> {
    fn take_waiting(&mut self, table: CountTable) -> CountTable {
        self.waiting_bytes -= table.bytes();
        table
    }

    /// Accounts for an entry of a table that has `held` bytes so far.
    fn spend(&mut self, ways: &BigUint, held: &mut usize) -> Result<(), CountHalt> {
        *self.states += 1;
        *held += bytes(ways);
        if self.waiting_bytes + *held > MAX_BYTES {
            Err(CountHalt::Declined)
        } else if self.meter.is_spent_after(ENTRY_WORK + ways.bits() as usize / 8) {
            Err(CountHalt::out_of_budget())
        } else {
            Ok(())
        }
    }

    /// How many colors of `group` are among canonical `labels`.
    fn used(&self, labels: &[u8], group: usize) -> usize {
        let own = labels.iter().map(|&label| label as usize).filter(|&l| self.groups[l] == group);
        own.max().map_or(0, |last| last + 1 - self.firsts[group])
    }

    /// The canonical form of the labels at `places`.
    fn project(&self, state: &ScopeLabels, places: &[usize]) -> ScopeLabels {
        let (mut renamed, mut taken) = ([u8::MAX; LABELS + 1], [0; Groups::BITS as usize]);
        let mut projected = [0; MAX_BAG];
        for (new, &place) in projected.iter_mut().zip(places) {
            let label = state[place] as usize;
            if renamed[label] == u8::MAX {
                let group = self.groups[label];
                renamed[label] = self.firsts[group] as u8 + taken[group];
                taken[group] += 1;
            }
            *new = renamed[label];
        }
        projected
    }

    fn introduce_all(
        &mut self,
        mut table: CountTable,
        scope: &[usize],
    ) -> Result<CountTable, CountHalt> {
        for &vertex in scope {
            if !table.scope.contains(&vertex) {
                table = self.introduce(table, vertex)?;
            }
        }
        Ok(table)
    }

    /// Gives `vertex` each color in use that its neighbors leave, and one new color of each group.
    fn introduce(&mut self, table: CountTable, vertex: usize) -> Result<CountTable, CountHalt> {
        let CountTable { mut scope, entries: before } = table;
        let around = scope.iter().positions(|&v| self.component.adjacent(vertex, v)).collect_vec();
        let (mut entries, mut held) = (Vec::with_capacity(before.len()), 0);
        for (mut state, ways) in before {
            for group in members(self.component.lists[vertex]) {
                let choices = self.sizes[group].min(self.used(&state[..scope.len()], group) + 1);
                for label in (self.firsts[group]..).take(choices).map(|label| label as u8) {
                    if around.iter().all(|&place| state[place] != label) {
                        self.spend(&ways, &mut held)?;
                        state[scope.len()] = label;
                        entries.push((state, ways.clone()));
                    }
                }
            }
        }
        scope.push(vertex);
        Ok(CountTable { scope, entries })
    }

    /// Multiplies by a table whose scope lies within that of `table`.
    fn join(&mut self, table: CountTable, child: CountTable) -> Result<CountTable, CountHalt> {
        let place = |vertex| table.scope.iter().position(|other| other == vertex);
        let places = child.scope.iter().filter_map(place).collect_vec();
        debug_assert_eq!(places.len(), child.scope.len());
        let (mut factors, mut held) = (HashMap::with_capacity(child.entries.len()), 0);
        for (state, ways) in child.entries {
            self.spend(&ways, &mut held)?;
            factors.insert(state, ways);
        }
        let mut entries = Vec::new();
        for (state, ways) in table.entries {
            let Some(factor) = factors.get(&self.project(&state, &places)) else {
                self.spend(&ways, &mut 0)?;
                continue;
            };
            let ways = ways * factor;
            self.spend(&ways, &mut held)?;
            entries.push((state, ways));
        }
        Ok(CountTable { scope: table.scope, entries })
    }

    /// Sums over the colors of `vertex`. A color that it alone has stands for all the unused ones.
    fn eliminate(&mut self, table: CountTable, vertex: usize) -> Result<CountTable, CountHalt> {
        let own = table.scope.iter().position(|&other| other == vertex).expect("it is in its bag");
        let others = (0..table.scope.len()).filter(|&place| place != own).collect_vec();
        let mut sums = HashMap::<ScopeLabels, BigUint>::with_capacity(table.entries.len() / 2);
        for (state, mut ways) in table.entries {
            self.spend(&ways, &mut 0)?;
            let rest = self.project(&state, &others);
            if others.iter().all(|&place| state[place] != state[own]) {
                let group = self.groups[state[own] as usize];
                let used = self.used(&rest[..others.len()], group);
                match self.huge_size {
                    Some(size) => ways *= size - used,
                    None => ways *= self.sizes[group] - used,
                }
            }
            let sum = sums.entry(rest).or_default();
            *sum = ways + &*sum;
        }
        let scope = others.iter().map(|&place| table.scope[place]).collect();
        Ok(CountTable { scope, entries: sums.into_iter().collect() })
    }
}
