//! What is left to count once givens are applied and simplicial vertices are peeled.
//!
//! A vertex is *simplicial* if its d neighbors are a clique. They then always use d colors, so it
//! has k − d left, and can be *peeled*: removed in exchange for that factor.
//!
//! Colors appear only as groups of interchangeable ones. Nothing here depends on the size of a
//! group that has several colors, so one kernel serves every number of them.

use std::collections::BTreeMap;

use itertools::Itertools;
use trichrome_encodings::Renamings;
use trichrome_model::{Instance, Restrictions, Vertex};

use super::halt::CountHalt;
use crate::budget::{Budget, Meter};

/// A set of groups, a bit for each.
pub(super) type Groups = u128;

/// Beyond this degree a vertex is not tested for being simplicial, which takes quadratic time.
const MAX_PEELED_DEGREE: usize = 64;

pub(super) struct CountingKernel<'a> {
    pub(super) instance: &'a Instance,
    /// The number of colors in each group.
    pub(super) sizes: Vec<usize>,
    /// How many vertices were peeled with each list and degree.
    pub(super) peeled: BTreeMap<(Groups, usize), u32>,
    pub(super) components: Vec<KernelComponent>,
}

/// A connected graph, with its vertices numbered from 0 in the order of the instance.
pub(super) struct KernelComponent {
    /// Which vertex of the instance each is.
    pub(super) vertices: Vec<Vertex>,
    /// Ascending for each vertex.
    pub(super) neighbors: Vec<Vec<usize>>,
    pub(super) lists: Vec<Groups>,
}

pub(super) fn members(mut groups: Groups) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let group = (groups != 0).then(|| groups.trailing_zeros() as usize)?;
        groups &= groups - 1;
        Some(group)
    })
}

pub(super) fn color_count(groups: Groups, sizes: &[usize]) -> usize {
    members(groups).map(|group| sizes[group]).sum()
}

impl<'a> CountingKernel<'a> {
    /// The kernel of an instance that has a coloring.
    pub(super) fn of(instance: &'a Instance, budget: &Budget) -> Result<Self, CountHalt> {
        let (sizes, lists) = grouped(instance).ok_or(CountHalt::Declined)?;
        let is_left = vec![true; lists.len()];
        let mut peeler = Peeler { instance, lists, is_left, meter: Meter::new(budget) };
        peeler.apply_givens(&sizes);
        let peeled = peeler.peel()?;
        Ok(Self { instance, sizes, peeled, components: peeler.components()? })
    }
}

/// The size of each group and the list of each vertex, unless there are too many groups, or any
/// constraints or limits.
fn grouped(instance: &Instance) -> Option<(Vec<usize>, Vec<Groups>)> {
    let Restrictions { graph, color_count: _, lists: listed, constraints, limits } =
        instance.restrictions();
    (constraints.is_empty() && limits.is_none()).then_some(())?;
    let renamings = Renamings::of(instance);
    let (mut sizes, mut bits) = (Vec::new(), Vec::<Groups>::new());
    for color in instance.colors() {
        bits.push(match renamings.predecessor(color) {
            Some(lower) => bits[lower.index()],
            None => {
                sizes.push(renamings.group(color).len());
                Groups::checked_shl(1, sizes.len() as u32 - 1)?
            }
        });
    }
    let all = bits.iter().fold(0, |all, bit| all | bit);
    let mut lists = vec![all; graph.vertex_count()];
    for (vertex, colors) in listed.iter() {
        lists[vertex.index()] = colors.iter().fold(0, |list, color| list | bits[color.index()]);
    }
    Some((sizes, lists))
}

/// Removes vertices from an instance, and knows which are still to be counted.
struct Peeler<'a> {
    instance: &'a Instance,
    lists: Vec<Groups>,
    is_left: Vec<bool>,
    meter: Meter<'a>,
}

impl Peeler<'_> {
    /// An edge between vertices with no color in common rules nothing out, and is passed over.
    fn neighbors(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let all = self.instance.graph().neighbors(Vertex::new(vertex)).iter().map(|v| v.index());
        all.filter(move |&other| self.is_left[other] && self.lists[other] & self.lists[vertex] != 0)
    }

    fn spend(&mut self, work: usize) -> Result<(), CountHalt> {
        if self.meter.is_spent_after(work) { Err(CountHalt::out_of_budget()) } else { Ok(()) }
    }

    /// Removes each vertex that has one color left, and that color from the lists of its neighbors.
    fn apply_givens(&mut self, sizes: &[usize]) {
        let is_given = |list: Groups| list.is_power_of_two() && color_count(list, sizes) == 1;
        let mut givens = self.lists.iter().positions(|&list| is_given(list)).collect_vec();
        while let Some(vertex) = givens.pop() {
            self.is_left[vertex] = false;
            for other in self.neighbors(vertex).collect_vec() {
                self.lists[other] &= !self.lists[vertex];
                givens.extend(is_given(self.lists[other]).then_some(other));
            }
        }
    }

    /// If the neighbors of a vertex are a clique and can take only colors of its list, they always
    /// leave it the same number of colors. This removes all of a tree, or of any chordal graph.
    fn peel(&mut self) -> Result<BTreeMap<(Groups, usize), u32>, CountHalt> {
        let graph = self.instance.graph();
        let mut degrees = (0..self.lists.len()).map(|v| self.neighbors(v).count()).collect_vec();
        let mut is_waiting = self.is_left.clone();
        let mut waiting = is_waiting.iter().positions(|&is_left| is_left).collect_vec();
        let (mut peeled, mut around) = (BTreeMap::new(), Vec::new());
        while let Some(vertex) = waiting.pop() {
            is_waiting[vertex] = false;
            if degrees[vertex] > MAX_PEELED_DEGREE {
                continue;
            }
            self.spend(graph.degree(Vertex::new(vertex)) + degrees[vertex].pow(2))?;
            around.clear();
            around.extend(self.neighbors(vertex));
            let list = self.lists[vertex];
            let is_simplicial = around.iter().enumerate().all(|(at, &u)| {
                self.lists[u] & !list == 0
                    && around[..at].iter().all(|&v| graph.adjacent(Vertex::new(u), Vertex::new(v)))
            });
            if is_simplicial {
                self.is_left[vertex] = false;
                *peeled.entry((list, around.len())).or_default() += 1;
                for &other in &around {
                    degrees[other] -= 1;
                    if !std::mem::replace(&mut is_waiting[other], true) {
                        waiting.push(other);
                    }
                }
            }
        }
        Ok(peeled)
    }

    /// The smallest come first, so that a count that is cut short has finished the most of them.
    fn components(&mut self) -> Result<Vec<KernelComponent>, CountHalt> {
        let (mut components, mut numbers) = (Vec::new(), vec![0; self.lists.len()]);
        let mut is_new = self.is_left.clone();
        for root in 0..is_new.len() {
            if !std::mem::take(&mut is_new[root]) {
                continue;
            }
            let (mut vertices, mut done) = (vec![root], 0);
            while let Some(&vertex) = vertices.get(done) {
                self.spend(self.instance.graph().degree(Vertex::new(vertex)))?;
                vertices.extend(self.neighbors(vertex).filter(|&v| std::mem::take(&mut is_new[v])));
                done += 1;
            }
            vertices.sort_unstable();
            vertices.iter().enumerate().for_each(|(number, &vertex)| numbers[vertex] = number);
            let renumbered = |&vertex| self.neighbors(vertex).map(|v| numbers[v]).collect();
            components.push(KernelComponent {
                neighbors: vertices.iter().map(renumbered).collect(),
                lists: vertices.iter().map(|&vertex| self.lists[vertex]).collect(),
                vertices: vertices.into_iter().map(Vertex::new).collect(),
            });
        }
        components.sort_by_cached_key(|component| component.lists.len());
        Ok(components)
    }
}

impl KernelComponent {
    pub(super) fn adjacent(&self, u: usize, v: usize) -> bool {
        self.neighbors[u].binary_search(&v).is_ok()
    }
}
