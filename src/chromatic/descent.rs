//! The plain search for the chromatic number on one backend. It starts from a greedy clique and a
//! first-fit coloring, and asks for one color fewer than the best coloring has until the answer is
//! no or the bounds meet. An equitable coloring may exist with k colors and not with k + 1, so for one
//! of those it goes up from the lower bound instead.

use trichrome_model::{ClassLimits, Instance};

use super::bounds::{BestColoring, Chromatic, Watcher};
use super::limited;
use crate::budget::Budget;
use crate::question::{Answer, Error, Evidence, LowerBound, Status, UnknownReason};

/// `solve` asks the backend whether an instance has a coloring, on the `budget` of the whole search.
pub(crate) fn descend(
    instance: &Instance,
    budget: &Budget,
    watch: &mut Watcher<'_>,
    solve: &mut dyn FnMut(&Instance) -> Result<Answer, Error>,
) -> Result<Chromatic, Error> {
    let whole = &*instance.without_spare_colors();
    whole.graph().check_listable().map_err(Error::unsuitable)?;
    let mut bounds = Chromatic::initial(whole);
    if whole.has_only_edges_and_lists() {
        bounds.try_first_fit(whole, budget)?;
    } else if whole.limits().is_some() {
        limited::try_first_fit(whole, &mut bounds, budget)?;
    }
    while bounds.status() == Status::Bounded && bounds.unknown_reason.is_none() {
        watch(&bounds);
        let colors = match whole.limits().is_some_and(ClassLimits::is_equitable) {
            true => bounds.lower(),
            false => bounds.upper().map_or(bounds.ceiling, |upper| upper - 1),
        };
        let fewer = &whole.with_fewer_colors(colors);
        let answer = match solve(fewer) {
            // The bounds so far are still worth having when the backend meets a size limit.
            Err(Error::Declined { is_too_large: true, .. }) if bounds.best.is_some() => {
                bounds.unknown_reason = Some(UnknownReason::GaveUp);
                break;
            }
            answer => answer?,
        };
        bounds.work.extend_from_slice(&answer.work);
        if let Some(time) = answer.reduction_time {
            *bounds.reduction_time.get_or_insert_default() += time;
        }
        let by = answer.backend().to_owned().into();
        match (answer.coloring(), answer.unknown_reason()) {
            (Some(found), _) => {
                bounds.improve(BestColoring::check(fewer, found.colors().to_vec(), by)?)?
            }
            (None, None) => {
                let evidence = match whole.limits() {
                    Some(_) => Evidence::RefutedWithinLimits,
                    None => Evidence::Refuted(whole.graph().vertices().collect()),
                };
                bounds.raise(LowerBound { colors: colors + 1, evidence }, by)?;
            }
            (None, unknown_reason) => bounds.unknown_reason = unknown_reason,
        }
    }
    Ok(bounds)
}
