//! A simpler form of recursive largest first (RLF; Leighton, 1979), on a bit matrix: a greedy coloring
//! that fills one class at a time.
//!
//! Of the vertices that can still join the class, it takes the one with the most uncolored neighbors.
//! Leighton counts only the neighbors that can no longer join. That takes as many times longer as there
//! are colors, and on crossing segments it gives no fewer.

use std::cmp::Reverse;

use trichrome_model::Color;
use trichrome_model::bit_matrix::contains;

use super::partial_coloring::UNCOLORED;
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::counts::{CountBlock, MINUS_ONE, add_row, block_count, count_at};
use crate::chromatic::storage::is_dense;
use crate::question::vectorized;

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    let (instance, graph) = (attempt.instance, attempt.instance.graph());
    if !instance.is_plain() || !is_dense(graph) || graph.max_degree() > usize::from(u16::MAX) {
        return AttemptOutcome::GaveUp;
    }
    let (matrix, meter) = (graph.matrix(), &mut Meter::new(attempt.budget));
    let mut degrees = vec![CountBlock::default(); block_count(graph.vertex_count())];
    graph.vertices().for_each(|it| *count_at(&mut degrees, it.index()) = graph.degree(it) as u16);
    let (mut colors, mut uncolored) =
        (vec![UNCOLORED; matrix.side()], Vec::from_iter(0..matrix.side()));
    vectorized!(attempt.vector_kernel(), simd => {
        for color in (0..instance.color_count()).map(Color::new) {
            // A new member lowers only the degrees of vertices that cannot join it, so one order serves
            // for the whole class.
            uncolored.sort_by_cached_key(|&vertex| Reverse(*count_at(&mut degrees, vertex)));
            let mut denied = vec![0; matrix.row_length()];
            for &vertex in &uncolored {
                if !contains(&denied, vertex) {
                    colors[vertex] = color;
                    denied.iter_mut().zip(matrix.row(vertex)).for_each(|(denied, row)| *denied |= row);
                    add_row::<false, _>(simd, &mut degrees, matrix.row(vertex), MINUS_ONE);
                    meter.charge(2 * degrees.len());
                }
            }
            uncolored.retain(|&vertex| colors[vertex] == UNCOLORED);
            if uncolored.is_empty() {
                return AttemptOutcome::Colored(colors);
            } else if meter.is_spent_after(20 * uncolored.len()) {
                return AttemptOutcome::Stopped;
            }
        }
        AttemptOutcome::GaveUp
    })
}
