//! The quick search, in place of the portfolio: local searches take turns at doing with one color
//! fewer, on the calling thread, until a fixed amount of work is done. No clock is read, so the same
//! graph always gives the same coloring.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::attempt::{self, AttemptEffect, AttemptFn};
use super::shared_bounds::SharedBounds;
use super::tuning;
use super::upper::{edge_weights, tabu, vertex_weights};
use crate::question::{Error, Technique};

pub(super) fn run(shared: &SharedBounds) -> Result<(), Error> {
    let edges = shared.whole.instance().graph().edge_count();
    let share =
        (tuning::QUICK_WORK_PER_EDGE * edges).clamp(tuning::QUICK_MIN_WORK, tuning::QUICK_MAX_WORK);
    let searches: [(Technique, &mut AttemptFn<'_>); 3] = [
        (Technique::VertexWeights, &mut vertex_weights::search),
        (Technique::Tabu, &mut tabu::search),
        (Technique::EdgeWeights, &mut edge_weights::search),
    ];
    let (used, mut limit) = (Arc::new(AtomicUsize::new(0)), 0);
    let mut random = fastrand::Rng::with_seed(shared.seed);
    for (technique, search) in searches {
        // A search that does not suit the graph leaves its share to the next.
        limit += share;
        let used = Arc::clone(&used);
        let budget = &shared
            .budget
            .or_when(move |work| used.fetch_add(work, Ordering::Relaxed) + work > limit);
        while let Some(open) = shared.hardest_component().filter(|_| shared.uses(technique)) {
            let target = (&open, open.upper - 1);
            let made = attempt::make(shared, target, (technique, search), budget, &mut random)?;
            if made != AttemptEffect::Colored {
                break;
            }
        }
    }
    Ok(())
}
