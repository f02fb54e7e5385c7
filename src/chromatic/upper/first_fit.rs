//! First fit: each vertex in turn takes its lowest free color.
//!
//! By descending degree (Welsh and Powell, 1967) it gives the first coloring, in linear time on any
//! graph. It also puts back the vertices that a reduction removed.

use std::cmp::Reverse;

use trichrome_model::bit_matrix::{BitMatrix, contains};
use trichrome_model::{Color, Instance, Vertex};

use super::partial_coloring::UNCOLORED;
use crate::budget::{Budget, Meter};

/// Colors for all vertices, of which some may have got none. Givens and short lists go first.
pub(in crate::chromatic) fn by_degree(instance: &Instance) -> Vec<Color> {
    let graph = instance.graph();
    let mut order: Vec<_> = graph.vertices().collect();
    order.sort_by_cached_key(|&vertex| {
        let choices = instance.lists().get(vertex).map_or(u32::MAX, |list| list.len() as u32);
        (choices, Reverse(graph.degree(vertex) as u32))
    });
    let mut colors = vec![UNCOLORED; order.len()];
    extend(instance, &order, &mut colors);
    colors
}

/// Colors the vertices of `order`, but for any that has no color left.
pub(in crate::chromatic) fn extend(instance: &Instance, order: &[Vertex], colors: &mut [Color]) {
    extend_within(instance, order, colors, &Budget::default());
}

/// As [`extend`], and says whether it finished before `budget` was spent.
pub(super) fn extend_within(
    instance: &Instance,
    order: &[Vertex],
    colors: &mut [Color],
    budget: &Budget,
) -> bool {
    let (graph, meter) = (instance.graph(), &mut Meter::new(budget));
    if let Some(matrix) = graph.stored_matrix().filter(|_| !order.is_empty()) {
        return extend_on_matrix(instance, matrix, order, colors, meter);
    }
    // For each color, the last vertex that was seen to have a neighbor with it.
    let mut denied_to = vec![None; instance.color_count()];
    order.iter().all(|&vertex| {
        for neighbor in graph.neighbors(vertex) {
            if let Some(denied) = denied_to.get_mut(colors[neighbor.index()].index()) {
                *denied = Some(vertex);
            }
        }
        let is_free = |color: &Color| denied_to[color.index()] != Some(vertex);
        colors[vertex.index()] = instance.colors_of(vertex).find(is_free).unwrap_or(UNCOLORED);
        !meter.is_spent_after(20 + 2 * graph.degree(vertex))
    })
}

fn extend_on_matrix(
    instance: &Instance,
    matrix: &BitMatrix,
    order: &[Vertex],
    colors: &mut [Color],
    meter: &mut Meter<'_>,
) -> bool {
    // For each color, the neighbors of its vertices as bits, or no bits while it has none.
    let mut denied = vec![Vec::new(); instance.color_count()];
    let deny = |denied: &mut [Vec<u64>], index: usize, color: Color| {
        if let Some(set) = denied.get_mut(color.index()) {
            set.resize(matrix.row_length(), 0);
            set.iter_mut().zip(matrix.row(index)).for_each(|(set, row)| *set |= row);
        }
    };
    colors.iter().enumerate().for_each(|(index, &color)| deny(&mut denied, index, color));
    order.iter().all(|&vertex| {
        let is_free = |color: &Color| {
            denied[color.index()].is_empty() || !contains(&denied[color.index()], vertex.index())
        };
        colors[vertex.index()] = instance.colors_of(vertex).find(is_free).unwrap_or(UNCOLORED);
        deny(&mut denied, vertex.index(), colors[vertex.index()]);
        !meter.is_spent_after(matrix.row_length() + instance.color_count())
    })
}
