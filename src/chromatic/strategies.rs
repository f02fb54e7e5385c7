//! The search that each strategy of the portfolio runs.

use trichrome_encodings::cnf::Encoding;

use super::attempt::AttemptFn;
use super::exact::{cover, native, sat};
use super::shared_bounds::SharedBounds;
use super::tuning::{self, Aim, Strategy};
use super::upper::{
    annealing, dense, edge_weights, evolution, extraction, packing, swaps, tabu, vertex_weights,
};
use crate::budget::Budget;
use crate::question::Technique;

/// The strategies whose techniques are switched on, in the order of their first time slices.
pub(super) fn enabled(shared: &SharedBounds) -> Vec<Strategy> {
    tuning::STRATEGIES.into_iter().filter(|strategy| shared.uses(strategy.technique)).collect()
}

/// The search of a `technique` that tries a number of colors. Every attempt must have this `budget`.
pub(super) fn search(technique: Technique, aim: Aim, budget: &Budget) -> Box<AttemptFn<'_>> {
    match technique {
        Technique::Tabu => Box::new(tabu::search),
        Technique::Evolution => {
            let mut evolution = evolution::Evolution::default();
            Box::new(move |attempt| evolution.search(attempt))
        }
        Technique::VertexWeights => Box::new(vertex_weights::search),
        Technique::EdgeWeights => Box::new(edge_weights::search),
        Technique::Swaps => Box::new(swaps::search),
        Technique::Packing => Box::new(packing::search),
        Technique::Annealing => {
            let mut annealing = annealing::Annealing::default();
            Box::new(move |attempt| annealing.search(attempt))
        }
        Technique::Extraction => {
            let mut extraction = extraction::Extraction::default();
            Box::new(move |attempt| extraction.search(attempt))
        }
        Technique::Dense => {
            let mut dense = dense::DenseSearch::default();
            Box::new(move |attempt| dense.search(attempt))
        }
        Technique::Native => Box::new(native::search),
        Technique::Cover => Box::new(cover::search),
        Technique::Sat => {
            // Only the upper bound falls, and an order suits taking the last color away.
            let encoding = if aim == Aim::Upper { Encoding::Hybrid } else { Encoding::Assignment };
            let mut solver = sat::SatSearch::new(encoding, budget);
            Box::new(move |attempt| solver.search(attempt))
        }
        Technique::Components
        | Technique::LowDegree
        | Technique::Dominated
        | Technique::Learning
        | Technique::Bound(_) => {
            unreachable!("{} tries no number of colors", technique.name())
        }
    }
}
