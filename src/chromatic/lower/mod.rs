//! Lower bounds on the chromatic number, each with its evidence.
//!
//! Every method is resumable and counts its work, so a scheduler can share time among them and a
//! run repeats exactly. They read only the graph: givens and lists can only raise the number
//! further.

mod branching;
mod clique;
mod clique_annealing;
mod fractional;
mod independence;
mod inverse;
mod lp;
mod max_weight_independent_set;
mod mycielski;
mod mycielski_top_down;
mod prover;
mod ryan_foster;
mod simplex;
#[cfg(test)]
mod tests;
mod tower;
mod tower_builder;
mod weight_bound;

use std::sync::Arc;

use trichrome_model::Graph;

pub(crate) use clique::{clique_to_pin, large_clique};
pub(super) use prover::{BoundProver, KnownBounds, ProverStatus};

use super::storage::affords_lists;
use super::tuning;
use crate::kernel::Kernel;
use crate::question::BoundMethod;

/// A prover for a graph without loops, unless the method is hopeless on one of this size.
pub(super) fn start(
    method: BoundMethod,
    graph: &Arc<Graph>,
    kernel: Kernel,
    seed: u64,
) -> Option<Box<dyn BoundProver>> {
    debug_assert!(graph.loops().is_empty());
    let lacks_lists = match method {
        BoundMethod::Clique => graph.stored_matrix().is_some(),
        BoundMethod::Mycielski | BoundMethod::Tower => !affords_lists(graph),
        _ => false,
    };
    if lacks_lists {
        log::info!("{} does not suit a graph that is stored as a matrix", method.name());
        return None;
    } else if graph.vertex_count() > tuning::max_vertices(method) {
        log::info!("{} does not suit {} vertices", method.name(), graph.vertex_count());
        return None;
    }
    let graph = Arc::clone(graph);
    Some(match method {
        BoundMethod::Clique => Box::new(clique::CliqueSearch::new(graph, seed)),
        BoundMethod::CliqueAnnealing => {
            Box::new(clique_annealing::CliqueAnnealing::new(graph, kernel, seed))
        }
        BoundMethod::Mycielski => Box::new(mycielski::Mycielski::new(graph, seed)),
        BoundMethod::Tower => Box::new(tower::TowerProver::new(graph, seed)),
        BoundMethod::Independence => Box::new(independence::Independence::new(graph)),
        BoundMethod::Fractional => Box::new(fractional::Fractional::new(graph)),
        BoundMethod::Branching => Box::new(branching::BranchingProver::new(graph)),
    })
}
