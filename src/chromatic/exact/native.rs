//! Exact search by saturation degree, as the `native` backend does it: it branches on a vertex with
//! the fewest colors left, and propagates each choice. It learns nothing from dead ends, but on a
//! small dense graph it meets them far faster than a SAT solver.

use std::ops::ControlFlow;

use trichrome_encodings::Preserves;

use crate::backend::{End, Native, Query, Search};
use crate::budget::WorkLimit;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::storage::affords_lists;

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    if !affords_lists(attempt.instance.graph()) {
        return AttemptOutcome::GaveUp;
    }
    let query = Query::new(attempt.instance, Preserves::Existence, attempt.budget);
    let mut found = None;
    let outcome = Native::new(WorkLimit::Unlimited).search(&query, &mut |colors, _| {
        found = Some(colors.to_vec());
        ControlFlow::Break(())
    });
    match (found, outcome.map(|outcome| outcome.end)) {
        (_, Err(failure)) => failure.into(),
        (Some(colors), _) => AttemptOutcome::Colored(colors),
        (_, Ok(End::Exhausted)) => AttemptOutcome::Refuted,
        (_, Ok(End::OutOfBudget)) => AttemptOutcome::Stopped,
        _ => AttemptOutcome::GaveUp,
    }
}
