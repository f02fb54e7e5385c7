//! The chromatic number: a lower and an upper bound are moved toward each other until they meet.
//!
//! [`shared_bounds`] holds both, and the components of the graph that the [`reduce`] step leaves
//! open. [`presolve`] settles small components at once. For the rest a [`portfolio`] of
//! [`strategies`] gets [`shares`] of the cores from a [`scheduler`]: provers that raise the [`lower`] bound,
//! local searches that bring down the [`upper`] one, and [`exact`] searches that can do either.
//! Their settings are all in [`tuning`]. A caller who names one backend or has constraints gets the
//! plain [`descent`] instead, and one in a hurry the [`quick`] search. A stream of [`tiny`] graphs
//! has a search of its own, a [`derived`] graph has its first bounds from its houses, and an instance
//! that is [`limited`] in its classes has the portfolio only for a lower bound.

mod attempt;
mod bounds;
mod component;
mod counts;
mod derived;
mod descent;
mod exact;
pub(crate) mod limited;
mod lower;
mod noise;
mod population;
mod portfolio;
mod presolve;
mod quick;
mod reduce;
mod scheduler;
mod set_annealing;
mod shared_bounds;
mod shares;
mod storage;
mod strategies;
#[cfg(test)]
mod tests;
mod time_slice;
mod tiny;
mod tuning;
mod upper;

use std::sync::Arc;

use trichrome_model::Instance;

pub use bounds::Chromatic;
pub(crate) use bounds::Watcher;
pub(crate) use descent::descend;
pub(crate) use exact::cover_tree::record_cover;
pub(crate) use lower::clique_to_pin;
pub(crate) use reduce::without_low_degrees;
pub(crate) use storage::affords_lists;
pub(crate) use tiny::TinySolver;

use self::shared_bounds::SharedBounds;
use crate::budget::Budget;
use crate::question::{Answer, Error, Options, Progress, Question, UnknownReason};

/// Answers `question`, which is whether the colors of `instance` suffice.
pub(super) fn decide(
    question: Question,
    instance: &Instance,
    options: &Options,
    budget: &Budget,
) -> Result<Answer, Error> {
    let found = search_bounds(instance, instance.color_count(), options, budget, &mut |_| {})?;
    let blank = |by: &str| Answer::untrusted(question, by.into());
    Ok(match (found.best, found.unknown_reason) {
        (Some(best), _) => Answer {
            count: 1.into(),
            colorings: vec![Arc::unwrap_or_clone(best.coloring)],
            progress: Progress::Enough,
            ..blank(&best.by)
        },
        (None, None) => Answer {
            progress: Progress::Exhausted,
            lower_bound: Some(found.lower),
            ..blank(&found.lower_by)
        },
        (None, Some(unknown_reason)) => {
            Answer { progress: Progress::Unfinished(unknown_reason), ..blank("auto") }
        }
    })
}

/// Answers `question`, which is whether there is exactly one coloring, if there is none or the first has
/// another nearby. Otherwise it gives up.
pub(super) fn decide_unique(
    question: Question,
    instance: &Instance,
    options: &Options,
    budget: &Budget,
) -> Result<Answer, Error> {
    let mut answer = decide(question, instance, options, budget)?;
    let Some(first) = answer.coloring() else { return Ok(answer) };
    let second =
        limited::nearby(instance, first, budget).find(|it| !question.equates(instance, first, it));
    match second {
        Some(second) => (answer.count, answer.colorings) = (2.into(), vec![first.clone(), second]),
        None => answer.progress = Progress::Unfinished(unknown_reason(budget)),
    }
    Ok(answer)
}

/// Searches until the bounds meet, or a coloring has no more than `enough` colors.
pub(crate) fn search_bounds(
    instance: &Instance,
    enough: usize,
    options: &Options,
    budget: &Budget,
    watch: &mut Watcher<'_>,
) -> Result<Chromatic, Error> {
    let instance = Arc::new(instance.without_spare_colors().into_owned());
    if !instance.is_plain() {
        instance.graph().check_listable().map_err(Error::unsuitable)?;
    }
    let mut bounds = Chromatic::initial(&instance);
    if instance.limits().is_some() {
        let relaxed = &instance.without_limits().with_other_constraints(Vec::new());
        let relax =
            &mut |enough, budget: &_| search_bounds(relaxed, enough, options, budget, &mut |_| {});
        limited::search(&instance, &mut bounds, enough, (options, budget), relax, watch)?;
    } else {
        assert!(instance.constraints().is_empty(), "no technique here allows for constraints");
        if derived::search(&instance, &mut bounds, enough, (options, budget), watch)? {
            let shared = SharedBounds::new((instance, bounds), enough, options, budget)?;
            return close_gap(&Arc::new(shared), options, watch);
        }
    }
    bounds.unknown_reason = (!bounds.is_settled(enough)).then(|| unknown_reason(budget));
    Ok(bounds)
}

fn close_gap(
    shared: &Arc<SharedBounds>,
    options: &Options,
    watch: &mut Watcher<'_>,
) -> Result<Chromatic, Error> {
    presolve::run(shared)?;
    // On a huge matrix every search is slow to start, so the one that gains the most goes first.
    if !options.is_quick && !affords_lists(shared.whole.instance().graph()) {
        quick::run(shared)?;
    }
    match shared.is_settled() || shared.budget.is_spent() {
        true => {}
        false if options.is_quick => quick::run(shared)?,
        false => portfolio::run(shared, options.threads.unwrap_or(1), watch)?,
    }
    let mut found = shared.final_bounds()?;
    found.unknown_reason =
        (!found.is_settled(shared.enough)).then(|| unknown_reason(&shared.budget));
    Ok(found)
}

/// Says why a search under `budget` ended early.
pub(crate) fn unknown_reason(budget: &Budget) -> UnknownReason {
    match (budget.is_canceled(), budget.is_spent()) {
        (true, _) => UnknownReason::Interrupted,
        (_, true) => UnknownReason::TimedOut,
        _ => UnknownReason::GaveUp,
    }
}
