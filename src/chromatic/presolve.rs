//! Presolve: a small component gets a millisecond of native search for each number of colors. That
//! settles most of them sooner than the threads of the portfolio could start.

use super::attempt::{self, AttemptEffect};
use super::exact::native;
use super::shared_bounds::SharedBounds;
use super::tuning;
use crate::question::{Error, Technique};

/// Goes on until the component with the most colors is large, or too hard for so short a search.
pub(super) fn run(shared: &SharedBounds) -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(shared.seed);
    while shared.uses(Technique::Native)
        && let Some(open) = shared
            .hardest_component()
            .filter(|open| open.component.vertices.len() <= tuning::PRESOLVE_MAX_VERTICES)
    {
        let budget = shared.budget.for_work(tuning::PRESOLVE_WORK);
        let (target, search) = ((&open, open.upper - 1), &mut native::search);
        let made =
            attempt::make(shared, target, (Technique::Native, search), &budget, &mut random)?;
        if !matches!(made, AttemptEffect::Colored(_) | AttemptEffect::Refuted)
            || shared.budget.is_spent()
        {
            break;
        }
    }
    Ok(())
}
