//! Extraction of independent sets (Wu and Hao, 2012), for dense graphs that are too large for the
//! other searches to converge on.
//!
//! It collects the largest independent sets that annealing finds, takes as many disjoint ones as it
//! can as color classes, and repeats that on the vertices that are left. Once those are few,
//! [`evolution`](super::evolution) colors them. When that stalls, it starts over with twice the work.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use trichrome_model::bit_matrix::BitMatrix;
use trichrome_model::{Color, Graph, Instance, Vertex};

use super::disjoint_sets::most_disjoint;
use super::evolution::Evolution;
use super::first_fit;
use super::partial_coloring::{UNCOLORED, fitted};
use crate::budget::{Budget, Meter};
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::noise::Slack;
use crate::chromatic::population::Population;
use crate::chromatic::set_annealing::AnnealedSet;
use crate::chromatic::tuning;
use crate::kernel::Kernel;

/// Keeps its classes from one attempt to the next, while the graph stays the same.
#[derive(Default)]
pub(in crate::chromatic) struct Extraction {
    vertices: Vec<Vertex>,
    /// The rounds that have stalled.
    rounds: u32,
    current: Option<ExtractedClasses>,
}

struct ExtractedClasses {
    /// The colors of the vertices in the classes so far, and how many classes there are.
    colors: Vec<Color>,
    class_count: usize,
    /// The vertices that are left.
    rest: Vec<usize>,
    /// Once they are few: their subgraph, and its best coloring so far.
    residual: Option<(Instance, Vec<Color>)>,
    work: u64,
}

impl Extraction {
    pub(in crate::chromatic) fn search(
        &mut self,
        attempt: &mut ColoringAttempt<'_>,
    ) -> AttemptOutcome {
        let (instance, graph) = (attempt.instance, attempt.instance.graph());
        let count = graph.vertex_count();
        if !instance.is_plain()
            || count.pow(2) > tuning::EXTRACTION_MAX_BITS_PER_EDGE * graph.edge_count()
            || !tuning::EXTRACTION_VERTICES.contains(&count)
        {
            return AttemptOutcome::GaveUp;
        }
        if !attempt.has_same_graph(&mut self.vertices) {
            self.current = None;
        }
        loop {
            let current = self.current.get_or_insert_with(|| ExtractedClasses::none(count));
            let (meter, kernel) = (&mut Meter::new(attempt.budget), attempt.vector_kernel());
            while current.rest.len() > tuning::EXTRACTION_MOST_LEFT.min(count / 2) {
                let work = tuning::EXTRACTION_FIRST_WORK << self.rounds.min(16);
                if !current.extract((graph.matrix(), kernel), work, attempt.random, meter) {
                    return AttemptOutcome::Stopped;
                }
            }
            match current.color_rest(attempt) {
                Some(colors) => return AttemptOutcome::Colored(colors),
                None if attempt.budget.is_spent() => return AttemptOutcome::Stopped,
                None => (self.current, self.rounds) = (None, self.rounds + 1),
            }
        }
    }
}

impl ExtractedClasses {
    fn none(count: usize) -> Self {
        let (colors, rest) = (vec![UNCOLORED; count], (0..count).collect());
        Self { colors, class_count: 0, rest, residual: None, work: 0 }
    }

    /// Takes disjoint sets of the largest size that so much `work` finds, unless `meter` is spent first.
    fn extract(
        &mut self,
        (whole, kernel): (&BitMatrix, Kernel),
        work: u64,
        random: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> bool {
        let (before, matrix) = (meter.used(), whole.among(&self.rest));
        meter.charge(self.rest.len().pow(2) / 2);
        let (mut set, limit) = (AnnealedSet::<false>::empty(self.rest.len()), meter.used() + work);
        let (mut found, mut size) = (BTreeSet::new(), 1);
        // Small sets meet fewer conflicts, and so need less heat to move on.
        let mut slack = Slack::at(tuning::extraction_temperature(size));
        while set.reaches(size, (&matrix, kernel), &slack, random, (meter, limit)) {
            if set.members.len() > size {
                (found, size) = (BTreeSet::new(), set.members.len());
                slack = Slack::at(tuning::extraction_temperature(size));
            }
            if found.len() < tuning::EXTRACTION_MAX_MEMBERS / size {
                found.insert(set.members.iter().copied().sorted_unstable().collect_vec());
            }
            meter.charge(100 + 20 * size);
        }
        let found = Vec::from_iter(found);
        let chosen = most_disjoint(&found, self.rest.len(), work / 2, random, meter);
        if meter.is_spent() {
            return false;
        }
        for set in chosen {
            set.iter().for_each(|&at| self.colors[self.rest[at]] = Color::new(self.class_count));
            self.class_count += 1;
        }
        self.rest.retain(|&vertex| self.colors[vertex] == UNCOLORED);
        self.work += meter.used() - before;
        true
    }

    /// Colors the rest with fewer and fewer colors until the whole fits the attempt. Each color fewer
    /// may take a part of the work that the extraction took.
    fn color_rest(&mut self, attempt: &mut ColoringAttempt<'_>) -> Option<Vec<Color>> {
        let (instance, best) = self.residual.get_or_insert_with(|| {
            let vertices = self.rest.iter().copied().map(Vertex::new).collect_vec();
            let graph: Arc<Graph> = attempt.instance.graph().induced(&vertices).into();
            let instance = Instance::new(graph, vertices.len()).expect("the graph is small");
            let colors = first_fit::by_degree(&instance, &Budget::default());
            (instance, colors)
        });
        let allowed = attempt.instance.color_count().checked_sub(self.class_count)?;
        while let Some(last) = best.iter().max().filter(|last| last.index() >= allowed) {
            let fewer = instance.with_fewer_colors(last.index());
            let start = fitted(best.iter().copied(), &fewer, true);
            let meter = &mut Meter::limited(self.work / 2, attempt.budget);
            let (alone, kernel) = (Population::default(), attempt.vector_kernel());
            match Evolution::default().evolve(
                (&fewer, start),
                &alone,
                kernel,
                attempt.random,
                meter,
            ) {
                AttemptOutcome::Colored(colors) => *best = colors,
                _ => return None,
            }
        }
        let mut colors = self.colors.clone();
        for (&vertex, color) in self.rest.iter().zip(best) {
            colors[vertex] = Color::new(self.class_count + color.index());
        }
        Some(colors)
    }
}
