//! Counting without listing, which is what `auto` does for `count`.
//!
//! A search goes first. It finds the colorings that the answer shows, and settles any instance that
//! has hardly any. Then [`kernel`] peels the graph and splits it into components, [`order`] looks
//! in each for an elimination order with small tables, and [`table`] counts along it. A component
//! that has no such order is enumerated.
//! All of these count labeled colorings; [`burnside`] turns such counts into orbits, and one count with very
//! many colors gives the whole chromatic [`polynomial`].

mod burnside;
mod halt;
mod kernel;
mod labeled;
mod order;
mod plan;
pub(crate) mod polynomial;
mod table;

use std::borrow::Cow;
use std::time::Instant;

use num_bigint::BigUint;
use trichrome_model::Instance;

use self::halt::CountHalt;
use self::kernel::CountingKernel;
use self::labeled::{Enumerator, LabeledCounter};
use crate::budget::Budget;
use crate::question::{
    Answer, Count, Error, FEW_COLORS, FEW_SOLUTIONS, Meaning, Progress, Question, out_of_budget,
};

/// The name under which a direct count answers.
pub(crate) const NAME: &str = "dp";

/// A limit is soon reached by listing if that checks no more vertices and edges than this.
const SHORT_LISTING: u64 = 200_000_000;

/// Counts directly where that works, and by `enumerate` elsewhere.
pub(super) fn count(
    question: Question,
    instance: &Instance,
    limit: Option<u64>,
    budget: &Budget,
    enumerate: &mut Enumerator<'_>,
) -> Result<Answer, Error> {
    let (start, graph) = (Instant::now(), instance.graph());
    let size = (graph.vertex_count() + graph.edge_count()) as u64;
    let has_few_colors = instance.color_count() <= FEW_COLORS;
    let searched =
        if has_few_colors { Cow::Borrowed(instance) } else { instance.without_spare_colors() };
    let few = if graph.has_declared_houses() { FEW_SOLUTIONS } else { 2 };
    let near_limit =
        limit.filter(|limit| *limit < few || limit.saturating_mul(size) <= SHORT_LISTING);
    let first = enumerate(question, &searched, near_limit.or(Some(few)))?;
    let has_reached_limit = limit.is_some_and(|limit| first.count == limit);
    let is_whole = searched.color_count() == instance.color_count() || first.count == 0;
    if !first.is_definite()
        || has_reached_limit
        || (first.progress == Progress::Exhausted && is_whole)
    {
        return Ok(first);
    }

    let mut states = 0;
    let counted = CountingKernel::of(instance, budget).and_then(|kernel| {
        let mut counter = LabeledCounter::new(&kernel, budget, enumerate);
        let counted = match question.meaning {
            Meaning::Labeled => counter.count(&kernel.sizes, limit),
            Meaning::UpToRenaming => {
                // No limit on a labeled count stands for one on orbits.
                counter.may_enumerate = limit.is_none();
                burnside::orbits(&kernel.sizes, graph.vertex_count(), &mut counter)
            }
        };
        states = counter.states;
        counted
    });
    let (count, progress) = match counted {
        Ok(count) => (count, Progress::Exhausted),
        Err(CountHalt::AtLeast(count)) => (count.max(first.count.0), out_of_budget(budget)),
        Err(CountHalt::Failed(error)) => return Err(error),
        Err(CountHalt::Declined) => {
            let listed = enumerate(question, instance, limit)?;
            let best = if listed.count < first.count {
                Answer { progress: listed.progress, ..first }
            } else {
                listed
            };
            return Ok(Answer { time: start.elapsed(), ..best });
        }
    };
    let (count, progress) = match limit.map(BigUint::from) {
        Some(limit) if count >= limit => (limit, Progress::Enough),
        _ => (count, progress),
    };
    Ok(Answer {
        count: Count(count),
        progress,
        backend: NAME.into(),
        time: start.elapsed(),
        work: vec![(states, "states".into())],
        ..first
    })
}
