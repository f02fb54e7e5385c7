//! Native search for constraints and irregular houses: propagation in machine words, with learning.
//!
//! The [`store`] holds the colors that each vertex has left, and reasons about edges and houses.
//! [`build`] gives each constraint a [`propagator`], and adds some for what constraints and houses imply
//! together: [`implied_sums`] and [`leftovers`]. The [`network`] runs them all. The [`search`] decides
//! where [`branching`] says, and at a dead end backtracks, or has [`analysis`] add to the [`clauses`].
//! All settings are in [`tuning`].
//!
//! It reads only the instance, and uses no code of the reductions.

mod analysis;
mod automaton;
mod bits;
mod branching;
mod build;
mod clauses;
mod color_sets;
mod digit_sum;
mod digit_tables;
mod distinct;
mod filtered;
mod implied_sums;
mod leftovers;
mod network;
mod propagator;
mod relation;
mod reserve;
mod search;
mod store;
mod symmetry;
mod tuning;
mod weighted_sum;

use itertools::Itertools;
use trichrome_encodings::Renamings;
use trichrome_model::Instance;

use self::bits::{Colors, Set};
use self::search::{Advanced, Tree};
use super::search::{End, OnSolution, Outcome, Query, StandsFor};
use crate::budget::{Meter, WorkLimit};

/// The words of a set of vertices: enough for 11×11, for a samurai, and for 32×32.
const FEW_WORDS: usize = 2;
const MORE_WORDS: usize = 6;
const MOST_WORDS: usize = 16;

/// Whether this search fits `instance`, and has more to offer than plain search by saturation degree.
pub(super) fn suits(instance: &Instance) -> bool {
    let graph = instance.graph();
    // In a classic puzzle or a Latin square all degrees are equal.
    let has_irregular_houses = || {
        graph.houses().iter().filter(|house| house.len() == instance.color_count()).count() > 1
            && !graph.vertices().map(|vertex| graph.degree(vertex)).all_equal()
    };
    (1..=Colors::BITS as usize).contains(&instance.color_count())
        && instance.limits().is_none()
        && graph.vertex_count() <= Set::<MOST_WORDS>::CAPACITY
        && (!instance.constraints().is_empty() || has_irregular_houses())
}

/// Searches an instance that [`suits`] it.
pub(super) fn search(
    work_limit: WorkLimit,
    query: &Query<'_>,
    visit: &mut OnSolution<'_>,
) -> Outcome {
    match query.instance.graph().vertex_count().div_ceil(64) {
        words if words <= FEW_WORDS => explore::<FEW_WORDS>(work_limit, query, visit),
        words if words <= MORE_WORDS => explore::<MORE_WORDS>(work_limit, query, visit),
        _ => explore::<MOST_WORDS>(work_limit, query, visit),
    }
}

fn explore<const WORDS: usize>(
    work_limit: WorkLimit,
    query: &Query<'_>,
    visit: &mut OnSolution<'_>,
) -> Outcome {
    let renamings = Renamings::of(query.instance);
    let stands_for = if renamings.is_trivial() { StandsFor::Itself } else { StandsFor::Orbit };
    let group = |color| renamings.group(color).iter().map(|it| 1 << it.index()).sum::<Colors>();
    let groups = query.instance.colors().map(group).unique().collect_vec();
    let Some(mut tree) = Tree::<WORDS>::new(query.instance, &groups) else {
        return Outcome::new(End::Exhausted, &[(0, "choices")]);
    };
    let (mut meter, mut solutions) = (Meter::new(query.budget), 0u64);
    let end = loop {
        match tree.advance(Meter::INTERVAL as usize) {
            Advanced::Exhausted => break End::Exhausted,
            Advanced::Solution if visit(&tree.colors(), stands_for).is_break() => {
                break End::StoppedByCaller;
            }
            Advanced::Solution => solutions += 1,
            Advanced::Paused => {}
        }
        let most_work = match (work_limit, solutions) {
            (WorkLimit::Unlimited, _) | (WorkLimit::BriefUntilSolved, 1..) => u64::MAX,
            (_, 2..) => tuning::BRIEF_LISTING_WORK,
            _ if tree.is_learning => tuning::BRIEF_WORK,
            _ => u64::MAX,
        };
        if meter.is_spent_after(tree.take_work()) || meter.used() > most_work {
            break End::of_spent(&meter);
        }
    };
    Outcome::new(end, &[(tree.choices, "choices")])
}
