//! The branching bound, which closes the last gap on a small dense graph. The fractional bound is
//! often less than one color short there. So this prover solves the [`Fractional`] program to its
//! optimum, and then runs a [`RyanFoster`] search from those weights to rule out the lower bound
//! itself, for one number of colors after another.

use std::sync::Arc;

use trichrome_model::Graph;

use super::fractional::Fractional;
use super::prover::{BoundProver, KnownBounds, ProverStatus};
use super::ryan_foster::RyanFoster;
use crate::budget::Meter;
use crate::chromatic::tuning;

pub(super) struct BranchingProver {
    graph: Arc<Graph>,
    fractional: Fractional,
    is_solved: bool,
    tree: Option<RyanFoster>,
}

impl BranchingProver {
    pub(super) fn new(graph: Arc<Graph>) -> Self {
        let fractional = Fractional::new(Arc::clone(&graph));
        Self { graph, fractional, is_solved: false, tree: None }
    }
}

impl BoundProver for BranchingProver {
    fn advance(&mut self, known: KnownBounds<'_>, meter: &mut Meter<'_>) -> ProverStatus {
        if known.upper > known.lower + tuning::BRANCHING_MAX_GAP
            || self.graph.vertex_count() > tuning::BRANCHING_MAX_MEAN_CLASS * known.upper
        {
            return ProverStatus::Waiting;
        } else if !self.is_solved {
            match self.fractional.advance(known, meter) {
                ProverStatus::Finished => self.is_solved = true,
                progress => return progress,
            }
        }
        let current = self.tree.take().filter(|tree| tree.colors() == known.lower);
        self.tree = current.or_else(|| {
            let (weights, heaviest) = self.fractional.best()?;
            RyanFoster::new(&self.graph, weights, heaviest, known.lower, meter)
        });
        self.tree.as_mut().map_or(ProverStatus::Finished, |tree| tree.advance(meter))
    }
}
