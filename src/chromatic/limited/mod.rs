//! The fewest colors within limits on classes.
//!
//! Limits tie all vertices together, so no reduction of the portfolio applies. The search goes in rounds
//! of growing work. In each, a local search with [`penalties`] tries fewer colors, the portfolio bounds
//! the instance without its limits from below, and exact searches try the lowest number that is open.

mod class_penalties;
mod greedy;
mod penalized_coloring;
pub(crate) mod penalties;
pub(crate) mod weighted_graph;

use std::ops::ControlFlow;
use std::time::Duration;

use itertools::Itertools;
use trichrome_encodings::Preserves;
use trichrome_model::{Coloring, Instance};

use self::greedy::{emptiest_first, first_fit};
use self::penalties::PenaltySearch;
use self::weighted_graph::WeightedGraph;
use super::bounds::{BestColoring, Chromatic, Watcher};
use super::tuning;
use crate::backend::{CnfChoices, End, Engine, Failure, Query, SatSolver};
use crate::budget::{Budget, Meter, WorkLimit};
use crate::question::{Error, Evidence, LowerBound, Options, Status};

/// Bounds the instance without its limits on a budget, and stops at a coloring with so few colors.
type Relaxation<'a> = dyn FnMut(usize, &Budget) -> Result<Chromatic, Error> + 'a;

/// Moves the `bounds` of an instance with limits, until they meet or a coloring has `enough` colors.
pub(super) fn search(
    instance: &Instance,
    bounds: &mut Chromatic,
    enough: usize,
    (options, budget): (&Options, &Budget),
    relax: &mut Relaxation<'_>,
    watch: &mut Watcher<'_>,
) -> Result<(), Error> {
    try_first_fit(instance, bounds, budget)?;
    let is_over = |bounds: &Chromatic| bounds.is_settled(enough) || budget.is_spent();
    if is_over(bounds) {
        return Ok(());
    }
    let graph = &WeightedGraph::new(instance.graph(), None);
    let mut random = fastrand::Rng::with_seed(options.seed);
    let mut work = tuning::LIMITED_FIRST_WORK
        + 20 * (graph.ends.len() + instance.graph().vertex_count()) as u64;
    // So many colors suffice without the limits, so the relaxation can show no more.
    let mut relaxed_upper = usize::MAX;
    'rounds: while !is_over(bounds) {
        watch(bounds);
        for colors in targets(bounds, enough) {
            let fewer = &instance.with_fewer_colors(colors);
            if let Some(found) = emptiest_first(fewer, budget)
                .and_then(|it| BestColoring::check(fewer, it, "first-fit".into()).ok())
            {
                bounds.improve(found)?;
                continue 'rounds;
            }
            let search =
                (!budget.is_spent()).then(|| PenaltySearch::new(fewer, graph, random.u64(..)));
            let Some(mut search) = search.flatten() else { continue };
            search.break_out(0, &mut Meter::limited(work, budget));
            if let Some(best) = search.best.filter(|best| best.cost == 0) {
                bounds.improve(BestColoring::check(fewer, best.colors, "breakout".into())?)?;
                continue 'rounds;
            }
        }
        if options.is_quick {
            break;
        } else if relaxed_upper > bounds.goal(enough) && !is_over(bounds) {
            let found = relax(bounds.goal(enough), &budget.for_time(Duration::from_nanos(work)))?;
            relaxed_upper = relaxed_upper.min(found.upper().unwrap_or(usize::MAX));
            let colors = if found.status() == Status::Uncolorable {
                bounds.ceiling + 1
            } else {
                found.lower()
            };
            bounds.raise(
                LowerBound { colors, evidence: found.lower.evidence.clone() },
                found.lower_by,
            )?;
        }
        let before = bounds.lower();
        for engine in [
            Engine::Native(WorkLimit::Unlimited),
            Engine::Sat(SatSolver::fastest(options.seed), CnfChoices::default()),
        ] {
            if !is_over(bounds) {
                try_exactly(
                    &instance.with_fewer_colors(bounds.goal(enough)),
                    bounds,
                    &engine,
                    (work, budget),
                )?;
            }
        }
        work = work.saturating_mul(if bounds.lower() > before { 1 } else { 2 });
    }
    Ok(())
}

/// The numbers of colors that the local search tries in one round, in order.
fn targets(bounds: &Chromatic, enough: usize) -> Vec<usize> {
    let goal = bounds.goal(enough);
    let Some(upper) = bounds.upper() else {
        let more = |&colors: &usize| {
            (colors < bounds.ceiling).then(|| bounds.ceiling.min(colors * 3 / 2 + 1))
        };
        return std::iter::successors(Some(goal), more).collect();
    };
    [goal.midpoint(upper - 1), upper - 1].into_iter().dedup().collect()
}

/// Asks `engine` whether the colors of `instance` suffice, and gives it about so much `work`. They are as
/// many as the lower bound, or else all that there are.
fn try_exactly(
    instance: &Instance,
    bounds: &mut Chromatic,
    engine: &Engine,
    (work, budget): (u64, &Budget),
) -> Result<(), Error> {
    let (name, work) = match engine {
        Engine::Native(_) => ("native", work / 16),
        _ if formula_size(instance) > (work / 200).min(tuning::LIMITED_SAT_MAX_SIZE) => {
            return Ok(());
        }
        _ => ("sat", work),
    };
    let (budget, mut found) = (&budget.for_work(work), None);
    let query = Query::new(instance, Preserves::Existence, budget);
    let outcome = engine.start().search(&query, &mut |colors, _| {
        found = Some(colors.to_vec());
        ControlFlow::Break(())
    });
    match (found, outcome) {
        (Some(colors), _) => bounds.improve(BestColoring::check(instance, colors, name.into())?),
        (_, Ok(outcome)) if outcome.end == End::Exhausted => {
            let bound = LowerBound {
                colors: instance.color_count() + 1,
                evidence: Evidence::RefutedWithinLimits,
            };
            bounds.raise(bound, name.into()).map(drop)
        }
        (_, Err(Failure::Crashed(cause))) => Err(Error::Crashed { backend: name.into(), cause }),
        _ => Ok(()),
    }
}

/// Roughly the clauses of `instance`. A limit has a state for each vertex and load, and a transition from
/// it for each color.
pub(crate) fn formula_size(instance: &Instance) -> u64 {
    let (count, colors) = (instance.graph().vertex_count(), instance.color_count());
    let loads = instance.limits().map_or(0, |limits| {
        let lengths = if limits.is_equitable() { count / colors.max(1) + 1 } else { 0 };
        limits.capacity().unwrap_or(0).min(limits.total_size(count)).min(1 << count.min(60))
            + lengths as u64
    });
    let of_limits = loads.saturating_mul((count * colors) as u64);
    of_limits.saturating_add(instance.graph().edge_count() as u64).saturating_mul(colors as u64)
}

/// Takes the coloring in which each vertex has the first free color with room for it, if that is valid.
pub(super) fn try_first_fit(
    instance: &Instance,
    bounds: &mut Chromatic,
    budget: &Budget,
) -> Result<(), Error> {
    let limits =
        instance.limits().filter(|it| !it.is_equitable() && bounds.status() == Status::Bounded);
    let colors = limits.and_then(|limits| first_fit(instance, limits, budget));
    match colors.filter(|colors| instance.constraints().iter().all(|it| it.holds(colors))) {
        Some(colors) => bounds.improve(BestColoring::check(instance, colors, "first-fit".into())?),
        None => Ok(()),
    }
}

/// Some of the colorings that differ from `coloring` by the move of one vertex, or by a swap of two.
pub(super) fn nearby(
    instance: &Instance,
    coloring: &Coloring,
    budget: &Budget,
) -> impl Iterator<Item = Coloring> {
    let graph = instance.graph();
    let is_free =
        |vertex, color| graph.neighbors(vertex).iter().all(|&other| coloring[other] != color);
    let moves = graph
        .vertices()
        .flat_map(|vertex| instance.colors_of(vertex).map(move |color| (vertex, color)));
    let moves = moves
        .take_while(|_| !budget.is_spent())
        .filter(|&(v, it)| it != coloring[v] && is_free(v, it));
    let moves = moves.take(tuning::NEARBY_MOVES).collect_vec();
    let swaps = moves
        .iter()
        .array_combinations()
        .filter(|[a, b]| (a.1, b.1) == (coloring[b.0], coloring[a.0]));
    let changes = moves.iter().map(|&one| [one, one]).interleave(swaps.map(|[&a, &b]| [a, b]));
    changes
        .take(tuning::NEARBY_MOVES)
        .collect_vec()
        .into_iter()
        .take_while(|_| !budget.is_spent())
        .filter_map(|change| {
            let mut colors = coloring.colors().to_vec();
            change.into_iter().for_each(|(vertex, color)| colors[vertex.index()] = color);
            Coloring::check(instance, colors).ok()
        })
}
