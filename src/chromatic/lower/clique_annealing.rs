//! A search for a large clique in a large dense graph, by [simulated annealing](crate::chromatic::set_annealing).
//!
//! Each round cools a new clique from the start. The rounds take a short time and a long time in turn,
//! since some graphs need many tries and others a patient one. In a large sparse graph it searches
//! among the vertices of highest degree.

use std::cmp::Reverse;
use std::sync::Arc;

use fastrand::Rng;
use trichrome_model::{Graph, Vertex};

use super::prover::{BoundProver, KnownBounds, ProverStatus};
use crate::budget::Meter;
use crate::chromatic::counts::CLOSED;
use crate::chromatic::noise::Slack;
use crate::chromatic::set_annealing::AnnealedSet;
use crate::chromatic::storage::is_dense;
use crate::chromatic::tuning;
use crate::kernel::Kernel;
use crate::question::LowerBound;

/// The temperatures of one round.
const STAGES: u32 = 16;

pub(super) struct CliqueAnnealing {
    /// The part of the graph that is searched, and its vertices in the whole.
    part: Arc<Graph>,
    vertices: Vec<Vertex>,
    kernel: Kernel,
    random: Rng,
    clique: AnnealedSet<true>,
    /// The stages begun so far, in all rounds, and the work left in the last.
    stages: u32,
    work_left: u64,
    slack: Slack,
    /// The work since it last raised a bound.
    idle: u64,
}

impl CliqueAnnealing {
    pub(super) fn new(graph: Arc<Graph>, kernel: Kernel, seed: u64) -> Self {
        let mut vertices: Vec<_> = graph.vertices().collect();
        let part = if is_dense(&graph) || vertices.len() <= tuning::ANNEALED_CLIQUE_PART {
            graph
        } else {
            let by_degree = |&vertex: &Vertex| (Reverse(graph.degree(vertex)), vertex);
            vertices.select_nth_unstable_by_key(tuning::ANNEALED_CLIQUE_PART, by_degree);
            vertices.truncate(tuning::ANNEALED_CLIQUE_PART);
            vertices.sort_unstable();
            Arc::new(graph.induced(&vertices))
        };
        let (clique, random) = (AnnealedSet::empty(vertices.len()), Rng::with_seed(seed));
        let slack = Slack::at(tuning::ANNEALED_CLIQUE_TEMPERATURES.0);
        Self { part, vertices, kernel, random, clique, stages: 0, work_left: 0, slack, idle: 0 }
    }

    fn begin_stage(&mut self) {
        let (round, stage) = (self.stages / STAGES + 1, self.stages % STAGES);
        if stage == 0 {
            self.clique = AnnealedSet::empty(self.vertices.len());
        }
        let (hottest, coldest) = tuning::ANNEALED_CLIQUE_TEMPERATURES;
        let progress = f64::from(stage) / f64::from(STAGES - 1);
        self.slack = Slack::at(hottest * (coldest / hottest).powf(progress));
        // Every second round is twice as long, every fourth four times, and so on.
        let moves = tuning::ANNEALED_CLIQUE_MOVES << round.trailing_zeros();
        self.work_left = moves / u64::from(STAGES) * self.clique.move_work() as u64;
        self.stages += 1;
    }
}

impl BoundProver for CliqueAnnealing {
    fn advance(&mut self, known: KnownBounds<'_>, meter: &mut Meter<'_>) -> ProverStatus {
        let patience = tuning::CLIQUE_IDLE_WORK_PER_EDGE * self.part.edge_count() as u64;
        // Larger cliques would overflow the counts.
        let most = self.part.max_degree().min(usize::from(CLOSED) - 2);
        if known.lower > most || self.idle >= patience {
            return ProverStatus::Finished;
        }
        let mut best = None::<Vec<usize>>;
        while !meter.is_spent() && self.clique.members.len() <= most + 1 {
            if self.work_left == 0 {
                self.begin_stage();
            }
            let (before, size) = (meter.used(), best.as_ref().map_or(known.lower, Vec::len) + 1);
            let (rows, work) =
                ((self.part.matrix(), self.kernel), (&mut *meter, before + self.work_left));
            if self.clique.reaches(size, rows, &self.slack, &mut self.random, work) {
                (best, self.idle) = (Some(self.clique.members.clone()), 0);
            }
            self.work_left = self.work_left.saturating_sub(meter.used() - before);
            self.idle += meter.used() - before;
        }
        best.map_or(ProverStatus::Working, |members| {
            let clique = members.into_iter().map(|member| self.vertices[member]).collect();
            ProverStatus::Raised(LowerBound::clique(clique))
        })
    }
}
