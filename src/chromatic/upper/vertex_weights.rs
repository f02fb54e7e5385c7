//! Conflict optimization (Crombez and others, 2023): a proper coloring of part of the graph, with
//! weights on the vertices.
//!
//! An uncolored vertex takes the color whose holders among its neighbors weigh least. They are
//! uncolored in its place and grow heavier, so the vertices that are hard to color come to be left
//! alone. It keeps no table, and so suits sparse graphs of any size.

use super::cheapest::Cheapest;
use super::partial_coloring::UNCOLORED;
use super::usable_colors::UsableColors;
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    let has_lists = attempt.instance.graph().stored_matrix().is_none();
    let Some(usable) = has_lists.then(|| UsableColors::of(attempt.instance)).flatten() else {
        return AttemptOutcome::GaveUp;
    };
    let (graph, color_count) = (attempt.instance.graph(), attempt.instance.color_count());
    let mut colors = attempt.start();
    let mut uncolored: Vec<_> =
        graph.vertices().filter(|vertex| colors[vertex.index()] == UNCOLORED).collect();
    let mut weights = vec![1u32; colors.len()];
    // The last is for the uncolored neighbors, which saves a branch.
    let mut costs = vec![0u64; color_count + 1];
    let mut meter = Meter::new(attempt.budget);

    while !uncolored.is_empty() {
        let vertex = uncolored.swap_remove(attempt.random.usize(..uncolored.len()));
        let neighbors = graph.neighbors(vertex);
        costs.fill(0);
        for other in neighbors.iter().map(|other| other.index()) {
            costs[colors[other].index().min(color_count)] += u64::from(weights[other]);
        }
        let mut best = Cheapest::within(u64::MAX);
        for &color in usable.get(vertex) {
            best.offer(costs[color.index()], color, attempt.random);
        }
        let color = best.choice.expect("every vertex has a color to try");
        colors[vertex.index()] = color;
        for &other in neighbors {
            if colors[other.index()] == color {
                colors[other.index()] = UNCOLORED;
                weights[other.index()] = weights[other.index()].saturating_add(1);
                uncolored.push(other);
            }
        }
        if meter.is_spent_after(50 + 2 * (neighbors.len() + color_count)) {
            return AttemptOutcome::Stopped;
        }
    }
    AttemptOutcome::Colored(colors)
}
