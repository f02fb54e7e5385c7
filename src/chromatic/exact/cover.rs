//! The independent-set cover. If k times the size of a largest independent set is the number of
//! vertices, every class of a coloring with k colors must be such a set. These are then few, so
//! they are listed, and the exact-cover engine covers the vertices with them.
//!
//! It prunes as Vasquez (2004) does: a clique that is a few vertices short of k can be missed by only
//! that few classes. So each such clique is an item with that multiplicity, in the sets that miss it.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use itertools::Itertools;
use trichrome_encodings::cover::{self, Cover};
use trichrome_model::exact_cover::{ExactCover, Multiplicity};
use trichrome_model::{Clique, Instance};

use super::pin;
use crate::backend::End;
use crate::backend::xcc::{self, XccSettings};
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};

pub(super) const MAX_VERTICES: usize = 256;

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    if !may_apply(attempt.instance) {
        return AttemptOutcome::GaveUp;
    }
    let Some(instance) = &pin::with_pinned_clique(attempt) else { return AttemptOutcome::Stopped };
    if instance.graph().large_clique().len() != instance.color_count() {
        return AttemptOutcome::GaveUp;
    }
    // Listing the sets takes one long time slice, so the quicker techniques get to go first.
    if attempt.budget.is_spent_after(100 * instance.graph().vertex_count().pow(3)) {
        return AttemptOutcome::Stopped;
    }
    let Ok(sets) = Cover::of_independent_sets(instance, &|| attempt.is_too_late()) else {
        return AttemptOutcome::GaveUp;
    };
    let mut order = (0..sets.option_count()).collect_vec();
    attempt.random.shuffle(&mut order);
    let settings = XccSettings { memo_bytes: 0, ..XccSettings::new(attempt.vector_kernel()) };
    let (problem, mut colors) = (with_short_cliques(instance, &sets, &order), None);
    let outcome = xcc::search(&problem, settings, attempt.budget, &mut |chosen| {
        colors = Some(cover::decode(instance, chosen.iter().map(|&at| sets.option(order[at]))));
        ControlFlow::Break(())
    });
    match colors {
        Some(colors) => AttemptOutcome::Colored(colors),
        None if outcome.end == End::Exhausted => AttemptOutcome::Refuted,
        None => AttemptOutcome::Stopped,
    }
}

pub(super) fn may_apply(instance: &Instance) -> bool {
    let count = instance.graph().vertex_count();
    instance.is_plain()
        && (1..=MAX_VERTICES).contains(&count)
        && count.is_multiple_of(instance.color_count())
}

/// The 64 largest cliques that are short of the number of colors.
pub(super) fn short_cliques(instance: &Instance) -> impl Iterator<Item = Clique<'_>> {
    let short =
        instance.graph().clique_cover().iter().filter(|it| it.len() < instance.color_count());
    short.sorted_by_key(|clique| Reverse(clique.len())).take(64)
}

/// The `sets` in this `order`. Their items are the vertices, and then the short cliques that they miss.
fn with_short_cliques(instance: &Instance, sets: &Cover, order: &[usize]) -> ExactCover {
    let (count, cliques) = (instance.graph().vertex_count(), short_cliques(instance).collect_vec());
    let misses = cliques
        .iter()
        .map(|it| Multiplicity { least: 0, most: (instance.color_count() - it.len()) as u32 });
    let mut problem =
        ExactCover::new(std::iter::repeat_n(Multiplicity::ONCE, count).chain(misses).collect(), 0);
    let mut is_member = vec![false; count];
    for &index in order {
        let vertices = sets.option(index).iter().map(|item| item.index());
        is_member.fill(false);
        vertices.clone().for_each(|vertex| is_member[vertex] = true);
        let missed =
            cliques.iter().positions(|it| !it.iter().any(|vertex| is_member[vertex.index()]));
        problem.add_plain_option(vertices.chain(missed.map(|clique| count + clique)));
    }
    problem
}
