//! Dancing links (Knuth's Algorithm X) by `dlx-rs`, on an exact cover.
//!
//! A coloring is a choice of options that covers each primary item exactly once. The search takes
//! the item with the fewest options left, tries each of them, and hides all options that clash with
//! it. Its lists are doubly linked, so that backtracking relinks them at no more cost than hiding
//! took.
//!
//! `dlx-rs` returns control only at a solution or at the end, so here the budget is looked at only
//! between solutions. A worker process makes it a hard limit.

use std::time::Instant;

use trichrome_encodings::cover::{self, Cover, CoverError, CoverKind};

use super::orbits::OrbitFilter;
use super::search::{End, Failure, OnSolution, Outcome, Query, Search, SearchResult};

pub(super) struct Dlx(pub(super) CoverKind);

impl Search for Dlx {
    fn search(&mut self, query: &Query<'_>, visit: &mut OnSolution<'_>) -> SearchResult {
        let start = Instant::now();
        let cover = Cover::new(query.instance, self.0, true).map_err(|error| match error {
            CoverError::TooLarge(_) => Failure::Declined(error.to_string()),
            CoverError::DoesNotApply(_) => Failure::Unsuitable(error.to_string()),
        })?;
        let mut filter = OrbitFilter::new(query, cover.preserves(), cover.pins(), visit);
        let (solutions, mut end) = (solutions(&cover), End::Exhausted);
        let reduction_time = start.elapsed();
        for chosen in solutions {
            let options = chosen.into_iter().map(|index| cover.option(index));
            if filter.pass(&cover::decode(query.instance, options)).is_break() {
                end = End::StoppedByCaller;
                break;
            } else if query.budget.is_spent() {
                end = End::OutOfBudget;
                break;
            }
        }
        let (items, options) = (cover.item_count() as u64, cover.options().len() as u64);
        Ok(Outcome::new(end, &[(items, "items"), (options, "options")])
            .after_reduction(reduction_time))
    }
}

/// The indices of the options in each solution.
fn solutions(cover: &Cover) -> Box<dyn Iterator<Item = Vec<usize>>> {
    // `dlx-rs` panics on both of these trivial cases.
    if cover.primary_count() == 0 {
        return Box::new(std::iter::once(Vec::new()));
    }
    let mut coverable = vec![false; cover.item_count()];
    cover.options().flatten().for_each(|item| coverable[item.index()] = true);
    if coverable[..cover.primary_count()].contains(&false) {
        return Box::new(std::iter::empty());
    }

    let secondary_count = cover.item_count() - cover.primary_count();
    let mut solver = dlx_rs::Solver::new_optional(cover.primary_count(), secondary_count);
    let mut numbers = Vec::new();
    for (option, items) in cover.options().enumerate() {
        numbers.clear();
        numbers.extend(items.iter().map(|item| item.index() + 1));
        solver.add_option(option, &numbers);
    }
    Box::new(solver)
}
