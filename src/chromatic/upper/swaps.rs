//! Search by swaps, for a graph whose vertices split into cliques of k: a Latin square, a large Sudoku
//! or a queen graph.
//!
//! Each of those cliques is kept a permutation of the colors, so its edges never conflict (as in Pan,
//! Wang and Yin, AAAI 2022). A step takes a vertex in conflict and offers it a color that it may take,
//! in exchange with the holder of that color. A swap that adds conflicts is accepted with a chance
//! that falls with their number: focused Metropolis search (Seitz, Alava and Orponen, 2005). No one
//! temperature suits all graphs, so it falls over a range, again and again and ever more slowly.

use itertools::Itertools;
use trichrome_model::{Color, Instance, Vertex};

use super::forced_colors::ColorTable;
use super::sparse_set::SparseSet;
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::tuning;

/// The temperatures of one fall.
const STAGES: usize = 16;

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    let (instance, meter) = (attempt.instance, &mut Meter::new(attempt.budget));
    let Some(parts) = partition(instance) else { return AttemptOutcome::GaveUp };
    if instance.graph().clique_cover().iter().count() * instance.color_count()
        > tuning::SWAP_MAX_PAIRS
    {
        return AttemptOutcome::GaveUp;
    }
    let Some(table) = ColorTable::propagated(instance, meter) else {
        return if meter.is_spent() { AttemptOutcome::Stopped } else { AttemptOutcome::GaveUp };
    };
    let mut state = Permutations::new(instance, &parts, table, attempt.random);
    let (hottest, coldest) = tuning::SWAP_TEMPERATURES;
    let mut steps = tuning::SWAP_FIRST_STEPS * instance.graph().vertex_count();
    loop {
        for stage in 0..STAGES {
            let temperature = hottest + (coldest - hottest) * stage as f64 / (STAGES - 1) as f64;
            let odds = [1.0, 2.0, 3.0]
                .map(|added: f64| ((-added / temperature).exp() * f64::from(u32::MAX)) as u32);
            for _ in 0..steps {
                let Some(vertex) = state.conflicting.pick(attempt.random) else {
                    return AttemptOutcome::Colored(
                        state.colors.into_iter().map(Color::new).collect(),
                    );
                };
                state.try_swap(vertex, &odds, attempt.random);
                if meter.is_spent_after(40) {
                    return AttemptOutcome::Stopped;
                }
            }
        }
        steps += steps / 2;
    }
}

/// Disjoint cliques of k that cover all vertices. A puzzle's boxes, which come last, work best.
fn partition(instance: &Instance) -> Option<Vec<&[Vertex]>> {
    let (count, color_count) = (instance.graph().vertex_count(), instance.color_count());
    let fits = count.is_multiple_of(color_count)
        && count * color_count <= tuning::SWAP_MAX_PAIRS
        && instance.graph().stored_matrix().is_none();
    let cliques = fits.then(|| instance.full_cliques().map(|it| it.vertices()).collect_vec())?;
    [cliques.iter().rev().copied().collect_vec(), cliques].into_iter().find_map(|mut cliques| {
        let mut is_covered = vec![false; count];
        cliques.retain(|clique| {
            let is_disjoint = clique.iter().all(|vertex| !is_covered[vertex.index()]);
            clique.iter().for_each(|vertex| is_covered[vertex.index()] |= is_disjoint);
            is_disjoint
        });
        (cliques.len() * color_count == count).then_some(cliques)
    })
}

/// The open vertices of one clique that have one color.
#[derive(Clone, Copy, Default)]
struct Holders {
    count: u32,
    /// The exclusive or of their indices, which is the vertex itself if there is only one.
    combined: u32,
}

/// A coloring in which each part is a permutation. A vertex is *open* if it may take several colors.
struct Permutations {
    table: ColorTable,
    colors: Vec<usize>,
    /// For each open vertex, the colors that it may take.
    choices: Vec<Vec<usize>>,
    /// In `owners` and `holders`, each part or other clique has an entry for each color. These are the
    /// first entries of each vertex's part, and of its other cliques in ascending order.
    parts: Vec<usize>,
    cliques: Vec<Vec<usize>>,
    owners: Vec<usize>,
    holders: Vec<Holders>,
    /// For each vertex, the cliques in which its color repeats, plus one if it may not take that color.
    faults: Vec<u32>,
    conflicting: SparseSet,
}

impl Permutations {
    fn new(
        instance: &Instance,
        parts: &[&[Vertex]],
        table: ColorTable,
        random: &mut fastrand::Rng,
    ) -> Self {
        let (count, color_count) = (instance.graph().vertex_count(), instance.color_count());
        let choices = (0..count).map(|vertex| table.colors_of(vertex).collect_vec()).collect_vec();
        let (mut first_entries, mut cliques, mut entries) =
            (vec![0; count], vec![Vec::new(); count], 0);
        for (index, part) in parts.iter().enumerate() {
            part.iter().for_each(|vertex| first_entries[vertex.index()] = index * color_count);
        }
        for clique in instance.graph().clique_cover().iter() {
            if !clique.iter().map(|vertex| first_entries[vertex.index()]).all_equal() {
                clique.iter().for_each(|vertex| cliques[vertex.index()].push(entries));
                entries += color_count;
            }
        }
        let mut state = Self {
            table,
            colors: choices.iter().map(|own| own[0]).collect(),
            choices,
            parts: first_entries,
            cliques,
            owners: vec![0; count],
            holders: vec![Holders::default(); entries],
            faults: vec![0; count],
            conflicting: SparseSet::new(count),
        };
        for part in parts {
            let (open, fixed): (Vec<_>, Vec<_>) =
                part.iter().map(|it| it.index()).partition(|&it| state.choices[it].len() > 1);
            let is_free = |color: &usize| fixed.iter().all(|&it| state.colors[it] != *color);
            let mut free = (0..color_count).filter(is_free).collect_vec();
            random.shuffle(&mut free);
            open.into_iter().zip(free).for_each(|(vertex, color)| state.put(vertex, color));
        }
        state
    }

    /// `odds` are the chances, out of 2³², to accept one, two and three more conflicts.
    #[inline]
    fn try_swap(&mut self, vertex: usize, odds: &[u32; 3], random: &mut fastrand::Rng) {
        let (old, choices) = (self.colors[vertex], &self.choices[vertex]);
        let new = choices[random.u32(..choices.len() as u32) as usize];
        let other = self.owners[self.parts[vertex] + new];
        let change = |vertex: usize, old: usize, new: usize| {
            let count = |entry: usize| self.holders[entry].count as i32;
            let in_cliques: i32 = self.cliques[vertex]
                .iter()
                .map(|first| count(first + new) - count(first + old) + 1)
                .sum();
            in_cliques + i32::from(self.table.allows(vertex, old))
                - i32::from(self.table.allows(vertex, new))
        };
        // In a clique that has both vertices, nothing changes.
        let shared =
            self.cliques[vertex].iter().filter(|it| self.cliques[other].contains(it)).count();
        let added = change(vertex, old, new) + change(other, new, old) - 2 * shared as i32;
        if old != new
            && (added <= 0
                || odds.get(added as usize - 1).is_some_and(|&odds| random.u32(..) < odds))
        {
            self.lift(vertex);
            self.lift(other);
            self.put(vertex, new);
            self.put(other, old);
        }
    }

    /// Gives an uncolored `vertex` a `color`.
    fn put(&mut self, vertex: usize, color: usize) {
        (self.colors[vertex], self.owners[self.parts[vertex] + color]) = (color, vertex);
        let mut faults = u32::from(!self.table.allows(vertex, color));
        for first in &self.cliques[vertex] {
            let Holders { count, combined } = &mut self.holders[first + color];
            if *count == 1 {
                self.faults[*combined as usize] += 1;
                if self.faults[*combined as usize] == 1 {
                    self.conflicting.insert(*combined as usize);
                }
            }
            faults += u32::from(*count > 0);
            (*count, *combined) = (*count + 1, *combined ^ vertex as u32);
        }
        self.faults[vertex] = faults;
        if faults > 0 {
            self.conflicting.insert(vertex);
        }
    }

    /// Takes the color from `vertex`.
    fn lift(&mut self, vertex: usize) {
        if self.faults[vertex] > 0 {
            self.conflicting.remove(vertex);
        }
        for first in &self.cliques[vertex] {
            let Holders { count, combined } = &mut self.holders[first + self.colors[vertex]];
            (*count, *combined) = (*count - 1, *combined ^ vertex as u32);
            if *count == 1 {
                self.faults[*combined as usize] -= 1;
                if self.faults[*combined as usize] == 0 {
                    self.conflicting.remove(*combined as usize);
                }
            }
        }
    }
}
