//! Simulated annealing of a proper coloring of part of the graph, after Morgenstern (1996).
//!
//! An uncolored vertex looks at a few colors. It takes one that at most one neighbor has, plus a random
//! slack that grows with the temperature, and those neighbors are uncolored in its place. The
//! temperature is steered so that the uncolored vertices dwindle from a sixth of the graph to none.
//! That finds classes which fit together in a regular pattern, where tabu search is stuck with the
//! first ones that it forms. Each round is longer than the last.

use fastrand::Rng;
use fearless_simd::Simd;
use trichrome_model::bit_matrix::{BitMatrix, contains};
use trichrome_model::{Color, Vertex};

use super::class_counts::ClassCounts;
use super::partial_coloring::{UNCOLORED, classes, colors_of_classes, fitted};
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::counts::MINUS_ONE;
use crate::chromatic::noise::{Slack, choose};
use crate::chromatic::storage::is_dense;
use crate::chromatic::tuning;
use crate::kernel::vectorized;

/// The stages of a round. The temperature changes after each.
const STAGES: usize = 1000;

/// It goes on from one attempt to the next, with its own classes and not another search's.
pub(in crate::chromatic) struct Annealing {
    vertices: Vec<Vertex>,
    colors: Vec<Color>,
    stage: usize,
    temperature: f64,
    /// The steps of this round, for each vertex.
    length: usize,
}

impl Default for Annealing {
    fn default() -> Self {
        let (temperature, length) =
            (tuning::ANNEALING_TEMPERATURES.0, tuning::ANNEALING_FIRST_STEPS);
        Self { vertices: Vec::new(), colors: Vec::new(), stage: 0, temperature, length }
    }
}

impl Annealing {
    pub(in crate::chromatic) fn search(
        &mut self,
        attempt: &mut ColoringAttempt<'_>,
    ) -> AttemptOutcome {
        let (instance, graph) = (attempt.instance, attempt.instance.graph());
        let suits = is_dense(graph) && graph.vertex_count() <= tuning::ANNEALING_MAX_VERTICES;
        let Some(counts) = suits.then(|| ClassCounts::new(instance)).flatten() else {
            return AttemptOutcome::GaveUp;
        };
        let start = match attempt.has_same_graph(&mut self.vertices) && instance.is_plain() {
            true => fitted(self.colors.iter().copied(), instance, true),
            false => attempt.start(),
        };
        let meter = &mut Meter::new(attempt.budget);
        let uncolored = graph.vertices().filter(|it| start[it.index()] == UNCOLORED).collect();
        let classes = classes(&start, instance.color_count());
        let mut state = AnnealedColoring { matrix: graph.matrix(), counts, classes, uncolored };
        vectorized!(attempt.vector_kernel(), simd => {
            for vertex in graph.vertices().filter(|it| start[it.index()] != UNCOLORED) {
                state.counts.add(simd, vertex, start[vertex.index()], 1);
            }
            while !state.uncolored.is_empty() && !meter.is_spent_after(200) {
                let slack = self.next_stage(state.uncolored.len(), start.len());
                for _ in 0..(self.length * start.len()).div_ceil(STAGES) {
                    if state.uncolored.is_empty() || meter.is_spent_after(state.step(simd, &slack, attempt.random)) {
                        break;
                    }
                }
            }
        });
        self.colors = colors_of_classes(&state.classes, start.len());
        match state.uncolored.is_empty() {
            true => AttemptOutcome::Colored(self.colors.clone()),
            false => AttemptOutcome::Stopped,
        }
    }

    /// Moves the temperature so that the number of `uncolored` vertices nears the aim of the stage.
    fn next_stage(&mut self, uncolored: usize, vertex_count: usize) -> Slack {
        let (first, coldest) = tuning::ANNEALING_TEMPERATURES;
        self.stage += 1;
        if self.stage == STAGES || self.temperature < coldest {
            (self.stage, self.temperature) = (0, first);
            self.length += self.length / 2;
        }
        let most = vertex_count as f64 * tuning::ANNEALING_FIRST_UNCOLORED;
        let aim = most.powf(1.0 - self.stage as f64 / STAGES as f64) - 1.0;
        let factor = if uncolored as f64 > aim { 0.99 } else { 1.01 };
        self.temperature = (self.temperature * factor).min(1.0);
        Slack::at(self.temperature)
    }
}

struct AnnealedColoring<'a> {
    matrix: &'a BitMatrix,
    counts: ClassCounts<'a>,
    classes: Vec<Vec<Vertex>>,
    uncolored: Vec<Vertex>,
}

impl AnnealedColoring<'_> {
    /// Tries one move, and returns the work done.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, slack: &Slack, random: &mut Rng) -> usize {
        let (bits, color_count) = (random.u64(..), self.classes.len());
        let at = choose(bits, self.uncolored.len());
        let vertex = self.uncolored[at];
        let (most, first) = (1 + slack.draw(bits >> 24), choose(bits >> 40, color_count));
        let tried = first..first + tuning::ANNEALING_COLORS.min(color_count);
        let mut tried =
            tried.map(|at| Color::new(if at < color_count { at } else { at - color_count }));
        let Some(color) = tried.find(|&color| *self.counts.at(vertex, color) <= most) else {
            return 12;
        };
        self.uncolored.swap_remove(at);
        let (row, class) = (self.matrix.row(vertex.index()), &mut self.classes[color.index()]);
        let work = 50 + class.len() + 2 * self.counts.work(vertex);
        for neighbor in class.extract_if(.., |member| contains(row, member.index())) {
            self.counts.add(simd, neighbor, color, MINUS_ONE);
            self.uncolored.push(neighbor);
        }
        class.push(vertex);
        self.counts.add(simd, vertex, color, 1);
        work
    }
}
