//! HEAD (Moalic and Gondran, 2018): an evolutionary search with a population of two.
//!
//! Each generation crosses the two parents both ways, by the greedy partition crossover of Galinier
//! and Hao (1999), and improves the children by tabu search. Every few generations the best of an
//! earlier cycle replaces a parent, to keep the two apart. If they meet all the same, the search
//! starts over with longer tabu searches. Where several threads run it on one instance, they pass
//! those best colorings on through a shared [`Population`].

use fastrand::Rng;
use itertools::Itertools;
use trichrome_model::{Color, Instance, Vertex};

use super::class_counts::ClassCounts;
use super::partial_coloring::{UNCOLORED, classes, fitted};
use super::tabu::{self, Individual};
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::population::Population;
use crate::chromatic::tuning;
use crate::kernel::Kernel;

/// The two parents and the elite colorings. They outlive an attempt that is stopped, so that another
/// search's success does not undo the generations so far.
#[derive(Default)]
pub(in crate::chromatic) struct Evolution {
    vertices: Vec<Vertex>,
    /// The two children that are improved next, or have been, and the best of an earlier cycle.
    colorings: [Vec<Color>; 3],
    improved: usize,
    elite: Option<Individual>,
    generations: usize,
    steps: u64,
}

impl Evolution {
    pub(in crate::chromatic) fn search(
        &mut self,
        attempt: &mut ColoringAttempt<'_>,
    ) -> AttemptOutcome {
        let mut vertices = std::mem::take(&mut self.vertices);
        if !attempt.has_same_graph(&mut vertices) {
            *self = Self::default();
        }
        let (start, meter) = (attempt.start(), &mut Meter::new(attempt.budget));
        let (population, kernel) = (attempt.population(), attempt.vector_kernel());
        let outcome =
            self.evolve((attempt.instance, start), population, kernel, attempt.random, meter);
        self.vertices = vertices;
        outcome
    }

    /// Searches for a coloring of `instance`. The partial coloring `start` is one of the first parents.
    pub(super) fn evolve(
        &mut self,
        (instance, start): (&Instance, Vec<Color>),
        population: &Population,
        kernel: Kernel,
        random: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> AttemptOutcome {
        // The crossover renames colors, which givens and lists do not allow.
        let counts = instance.is_plain().then(|| ClassCounts::new(instance));
        let Some(counts) = counts.flatten() else { return AttemptOutcome::GaveUp };
        let (color_count, count) = (instance.color_count(), start.len());
        if self.generations > 0 {
            self.colorings =
                self.colorings.each_ref().map(|it| fitted(it.iter().copied(), instance, true));
            (self.improved, self.elite) = (0, None);
        } else {
            *self = Self::starting(start, tuning::EVOLUTION_FIRST_STEPS.max(4 * count as u64));
        }
        loop {
            meter.charge(30 * count + color_count * (color_count + count / 16));
            let child = self.colorings[self.improved].clone();
            let best = match tabu::improve(counts.clone(), child, self.steps, kernel, random, meter)
            {
                Ok(best) => best,
                Err(outcome) => return outcome,
            };
            if best.conflicts == 0 {
                *self = Self::default();
                return AttemptOutcome::Colored(best.colors);
            }
            self.colorings[self.improved].clone_from(&best.colors);
            self.elite = self.elite.take().into_iter().chain([best]).min_by_key(|it| it.conflicts);
            self.improved = (self.improved + 1) % 2;
            if self.improved == 0 {
                self.breed(color_count, population, random);
            }
        }
    }

    fn starting(first: Vec<Color>, steps: u64) -> Self {
        let blank = vec![UNCOLORED; first.len()];
        Self { colorings: [first, blank.clone(), blank], steps, ..Self::default() }
    }

    /// Replaces the parents by their children.
    fn breed(&mut self, color_count: usize, population: &Population, random: &mut Rng) {
        let [first, second, older_elite] = &mut self.colorings;
        if are_alike(first, second, color_count) {
            *self = Self::starting(vec![UNCOLORED; first.len()], self.steps.saturating_mul(2));
            return;
        }
        self.generations += 1;
        let ends_cycle = self.generations.is_multiple_of(tuning::EVOLUTION_CYCLE);
        if let Some(elite) = self.elite.take_if(|_| ends_cycle) {
            let foreign = population.exchange(&elite.colors, random).filter(|_| random.bool());
            *first = foreign.unwrap_or(std::mem::replace(older_elite, elite.colors));
        }
        let pairs = [[&*first, &*second], [&*second, &*first]];
        [*first, *second] = pairs.map(|parents| cross(parents, color_count, random));
    }
}

/// The parents in turn give their largest class of vertices that are still uncolored.
fn cross(parents: [&Vec<Color>; 2], color_count: usize, random: &mut Rng) -> Vec<Color> {
    let mut child = vec![UNCOLORED; parents[0].len()];
    let classes = parents.map(|parent| classes(parent, color_count));
    let mut sizes = classes.each_ref().map(|all| all.iter().map(Vec::len).collect_vec());
    for (color, turn) in (0..color_count).map(|color| (color, color % 2)) {
        let (largest, first) = (sizes[turn].iter().copied().max(), random.usize(..color_count));
        let mut from_first = (first..color_count).chain(0..first);
        let chosen = from_first.find(|&at| Some(sizes[turn][at]) == largest).unwrap_or(first);
        for vertex in classes[turn][chosen].iter().map(|vertex| vertex.index()) {
            if child[vertex] == UNCOLORED {
                child[vertex] = Color::new(color);
                for (sizes, parent) in sizes.iter_mut().zip(parents) {
                    sizes.get_mut(parent[vertex].index()).into_iter().for_each(|size| *size -= 1);
                }
            }
        }
    }
    child
}

/// Whether all but a hundredth of the vertices are in classes that the two have in common.
fn are_alike(first: &[Color], second: &[Color], color_count: usize) -> bool {
    let mut largest_overlap = vec![0; color_count];
    for (size, (color, _)) in first.iter().zip(second).sorted_unstable().dedup_with_count() {
        largest_overlap[color.index()] = size.max(largest_overlap[color.index()]);
    }
    largest_overlap.iter().sum::<usize>() * 100 >= first.len() * 99
}
