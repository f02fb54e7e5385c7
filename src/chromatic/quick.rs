//! The quick search, in place of the portfolio: local searches take turns at doing with one color
//! fewer, on the calling thread, until a fixed amount of work is done. No clock is read, so the same
//! graph always gives the same coloring.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::attempt::{self, AttemptEffect};
use super::shared_bounds::SharedBounds;
use super::strategies;
use super::tuning::{self, Aim};
use crate::question::{Error, Technique};

pub(super) fn run(shared: &SharedBounds) -> Result<(), Error> {
    let graph = shared.whole.instance().graph();
    let share = (tuning::QUICK_WORK_PER_EDGE * graph.edge_count())
        .clamp(tuning::QUICK_MIN_WORK, tuning::QUICK_MAX_WORK);
    let (techniques, share): (&[_], _) = match graph.stored_matrix() {
        Some(_) => (&[Technique::Dense], tuning::QUICK_DENSE_WORK),
        None => (&[Technique::VertexWeights, Technique::Tabu, Technique::EdgeWeights], share),
    };
    let (used, mut limit) = (Arc::new(AtomicUsize::new(0)), 0);
    let mut random = fastrand::Rng::with_seed(shared.seed);
    for &technique in techniques {
        // A search that does not suit the graph leaves its share to the next.
        limit += share;
        let used = Arc::clone(&used);
        let budget = &shared
            .budget
            .or_when(move |work| used.fetch_add(work, Ordering::Relaxed) + work > limit);
        let mut search = strategies::search(technique, Aim::Upper, budget);
        while let Some(open) = shared.hardest_component().filter(|_| shared.uses(technique)) {
            let (target, search) = ((&open, open.upper - 1), (technique, &mut *search));
            if !matches!(
                attempt::make(shared, target, search, budget, &mut random)?,
                AttemptEffect::Colored(_)
            ) {
                break;
            }
        }
    }
    Ok(())
}
