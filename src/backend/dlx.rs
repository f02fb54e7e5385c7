//! Dancing links (Knuth's Algorithm X) by `dlx-rs`.
//!
//! The search takes the item with the fewest options left, tries each of them, and hides all options that clash
//! with it. Its lists are doubly linked, so that backtracking relinks them at no more cost than hiding took.
//!
//! `dlx-rs` returns control only at a solution or at the end, so here the budget is looked at only
//! between solutions. A worker process makes it a hard limit.

use trichrome_model::exact_cover::ExactCover;

use super::search::End;
use super::xcc::OnCover;
use crate::budget::Budget;

/// It gives the indices of the options in each solution.
pub(super) type LoadedCover = Box<dyn Iterator<Item = Vec<usize>>>;

pub(super) fn search(cover: LoadedCover, budget: &Budget, visit: &mut OnCover<'_>) -> End {
    for chosen in cover {
        if visit(&chosen).is_break() {
            return End::StoppedByCaller;
        } else if budget.is_spent() {
            return End::OutOfBudget;
        }
    }
    End::Exhausted
}

/// Links the options of `cover`, which has no colors and no multiplicities.
pub(super) fn load(cover: &ExactCover) -> LoadedCover {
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
    for option in cover.usable_options() {
        numbers.clear();
        numbers.extend(cover.option(option).iter().map(|item| item.index() + 1));
        solver.add_option(option, &numbers);
    }
    Box::new(solver)
}
