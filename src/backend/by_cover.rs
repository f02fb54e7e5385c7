//! Search for colorings as the solutions of an exact cover, by dlx-rs or by our own engine.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use trichrome_encodings::cover::{self, Cover, CoverError, CoverKind};

use super::orbits::OrbitFilter;
use super::search::{End, Failure, OnSolution, Outcome, Query, Search, SearchResult};
use super::xcc::XccSettings;
use super::{dlx, xcc};
use crate::kernel::Kernel;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum CoverSolver {
    Dlx,
    Xcc(Kernel),
}

pub(super) struct ByCover(pub(super) CoverSolver, pub(super) CoverKind);

impl Search for ByCover {
    fn search(&mut self, query: &Query<'_>, visit: &mut OnSolution<'_>) -> SearchResult {
        let (start, Query { instance, budget, .. }) = (Instant::now(), *query);
        let built = match self.1 {
            CoverKind::IndependentSets => {
                Cover::of_independent_sets(instance, &|| budget.is_spent())
            }
            kind => Cover::new(instance, kind, true),
        };
        let cover = match built {
            Ok(cover) => cover,
            Err(_) if budget.is_spent() => return Ok(Outcome::new(End::OutOfBudget, &[])),
            Err(error @ CoverError::TooLarge(_)) => {
                return Err(Failure::Declined(error.to_string()));
            }
            Err(error @ CoverError::DoesNotApply(_)) => {
                return Err(Failure::Unsuitable(error.to_string()));
            }
        };
        let mut filter = OrbitFilter::new(query, cover.preserves(), cover.pins(), visit);
        let pass = &mut |chosen: &[usize]| {
            filter.pass(&cover::decode(instance, chosen.iter().map(|&index| cover.option(index))))
        };
        let (mut reduction_time, mut work) = (
            start.elapsed(),
            vec![(cover.item_count() as u64, "items"), (cover.option_count() as u64, "options")],
        );
        let end = match self.0 {
            CoverSolver::Dlx => {
                let loaded = dlx::load(&cover);
                reduction_time = start.elapsed();
                dlx::search(loaded, budget, pass)
            }
            CoverSolver::Xcc(kernel) => {
                let outcome = xcc::search(&cover, XccSettings::new(kernel), budget, pass);
                work.push((outcome.nodes, "nodes"));
                outcome.end
            }
        };
        Ok(Outcome::new(end, &work).after_reduction(reduction_time))
    }
}
