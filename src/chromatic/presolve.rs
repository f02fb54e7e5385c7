//! Presolve: a small component gets a millisecond of native search for each number of colors. That
//! settles most of them sooner than the threads of the portfolio could start. A dense graph
//! then gets a better first coloring.

use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;

use super::attempt::{self, AttemptEffect};
use super::exact::native;
use super::shared_bounds::SharedBounds;
use super::storage::is_dense;
use super::tuning;
use super::upper::rlf;
use crate::question::{Error, Technique};

pub(super) fn run(shared: &SharedBounds) -> Result<(), Error> {
    let random = &mut Rng::with_seed(shared.seed);
    settle_small_components(shared, random)?;
    if let Some(open) = shared.hardest_component().filter(|_| shared.uses(Technique::Rlf))
        && is_dense(shared.whole.instance().graph())
    {
        let search = (Technique::Rlf, &mut rlf::search as _);
        attempt::make(shared, (&open, open.upper - 1), search, &shared.budget, random)?;
    }
    Ok(())
}

/// Goes on until the component with the most colors is large, or too hard for so short a search.
fn settle_small_components(shared: &SharedBounds, random: &mut Rng) -> Result<(), Error> {
    while shared.uses(Technique::Native)
        && let Some(open) = shared
            .hardest_component()
            .filter(|open| open.component.vertices.len() <= tuning::PRESOLVE_MAX_VERTICES)
    {
        let used = AtomicUsize::new(0);
        let budget = shared.budget.or_when(move |work| {
            used.fetch_add(work, Ordering::Relaxed) + work > tuning::PRESOLVE_WORK
        });
        let (target, search) = ((&open, open.upper - 1), &mut native::search);
        let made = attempt::make(shared, target, (Technique::Native, search), &budget, random)?;
        if !matches!(made, AttemptEffect::Colored(_) | AttemptEffect::Refuted)
            || shared.budget.is_spent()
        {
            break;
        }
    }
    Ok(())
}
