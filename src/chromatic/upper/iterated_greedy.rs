//! Iterated greedy (Culberson and Luo, 1996). First fit, given the vertices one class of a coloring
//! after another, never needs more colors than that had, and with the classes in a new order it may
//! need fewer. A pass reads each edge once and keeps no table, so it suits the largest graphs.

use std::cmp::Reverse;

use super::first_fit;
use super::partial_coloring::{UNCOLORED, classes};
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::storage::stored_size;
use crate::chromatic::tuning;

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    let (instance, graph) = (attempt.instance, attempt.instance.graph());
    if !instance.is_plain() {
        return AttemptOutcome::GaveUp;
    }
    let mut colors = attempt.start();
    for pass in 0..tuning::ITERATED_GREEDY_PASSES {
        // The vertices that are left uncolored are the last class.
        let mut classes = classes(&colors, instance.color_count());
        classes.push(graph.vertices().filter(|it| colors[it.index()] == UNCOLORED).collect());
        match pass % 4 {
            1 => attempt.random.shuffle(&mut classes),
            3 => classes.sort_by_key(|class| Reverse(class.len())),
            _ => classes.reverse(),
        }
        colors.fill(UNCOLORED);
        if !first_fit::extend_within(instance, &classes.concat(), &mut colors, attempt.budget) {
            return AttemptOutcome::Stopped;
        } else if !colors.contains(&UNCOLORED) {
            return AttemptOutcome::Colored(colors);
        } else if attempt.budget.is_spent_after(stored_size(graph)) {
            return AttemptOutcome::Stopped;
        }
    }
    AttemptOutcome::GaveUp
}
