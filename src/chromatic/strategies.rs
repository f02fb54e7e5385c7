//! The strategies of the portfolio. Each is a technique with an aim and a share of the time.

use std::fmt;

use trichrome_encodings::cnf::Encoding;

use super::attempt::AttemptFn;
use super::exact::{cover, native, sat};
use super::shared_bounds::{OpenComponent, SharedBounds};
use super::tuning::{self, Aim};
use super::upper::{dense, edge_weights, evolution, swaps, tabu, vertex_weights};
use crate::budget::Budget;
use crate::question::Technique;

#[derive(Clone, Copy)]
pub(super) struct Strategy {
    pub(super) technique: Technique,
    pub(super) aim: Aim,
    /// Its share while the bounds are close, and while they are far apart.
    shares: [u64; 2],
}

/// The strategies whose techniques are switched on, in the order of their first time slices.
pub(super) fn enabled(shared: &SharedBounds) -> Vec<Strategy> {
    let all =
        tuning::STRATEGIES.map(|(technique, aim, shares)| Strategy { technique, aim, shares });
    all.into_iter().filter(|strategy| shared.uses(strategy.technique)).collect()
}

impl fmt::Display for Strategy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} ({:?})", self.technique.name(), self.aim)
    }
}

impl Strategy {
    pub(super) fn share(self, shared: &SharedBounds, open: &OpenComponent) -> u64 {
        let is_far_apart = 2 * open.upper > 3 * open.goal + 2;
        let is_needed =
            self.technique == Technique::Sat && (shared.enough > 0 || shared.has_lists());
        self.shares[usize::from(is_far_apart)]
            * if is_needed { tuning::SAT_SHARE_FACTOR } else { 1 }
    }

    /// Roughly the nanoseconds in the unit that it counts its work in.
    pub(super) fn unit_of_work(self) -> usize {
        match self.technique {
            Technique::Native => tuning::NATIVE_WORK_FACTOR,
            _ => 1,
        }
    }

    /// Its search, if it is one that tries a number of colors.
    pub(super) fn search(self, budget: &Budget) -> Option<Box<AttemptFn<'_>>> {
        Some(match self.technique {
            Technique::Tabu => Box::new(tabu::search),
            Technique::Evolution => Box::new(evolution::search),
            Technique::VertexWeights => Box::new(vertex_weights::search),
            Technique::EdgeWeights => Box::new(edge_weights::search),
            Technique::Swaps => Box::new(swaps::search),
            Technique::Dense => {
                let mut dense = dense::DenseSearch::default();
                Box::new(move |attempt| dense.search(attempt))
            }
            Technique::Native => Box::new(native::search),
            Technique::Cover => Box::new(cover::search),
            Technique::Sat => {
                // Only the upper bound falls, and an order suits taking the last color away.
                let encoding =
                    if self.aim == Aim::Upper { Encoding::Hybrid } else { Encoding::Assignment };
                let mut solver = sat::SatSearch::new(encoding, budget);
                Box::new(move |attempt| solver.search(attempt))
            }
            Technique::Components
            | Technique::LowDegree
            | Technique::Dominated
            | Technique::Bound(_) => return None,
        })
    }
}
