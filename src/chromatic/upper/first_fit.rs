//! First fit: each vertex in turn takes its lowest free color.
//!
//! By descending degree (Welsh and Powell, 1967) it gives the first coloring, in linear time on any
//! graph. It also puts back the vertices that a reduction removed.

use std::cmp::Reverse;
use std::hint::black_box;

use trichrome_model::bit_matrix::{BitMatrix, contains};
use trichrome_model::{Color, Graph, Instance, Vertex};

use super::partial_coloring::UNCOLORED;
use crate::budget::{Budget, Meter};

/// Beyond so many vertices their colors do not stay in the cache, and are fetched for a batch at a time.
const CACHED_VERTICES: usize = 250_000;
const BATCH: usize = 64;

/// Colors for all vertices, of which some may have got none, for want of colors or of `budget`. Givens
/// and short lists go first.
pub(in crate::chromatic) fn by_degree(instance: &Instance, budget: &Budget) -> Vec<Color> {
    let graph = instance.graph();
    let mut order: Vec<_> = graph.vertices().collect();
    order.sort_by_cached_key(|&vertex| {
        let choices = instance.lists().get(vertex).map_or(u32::MAX, |list| list.len() as u32);
        (choices, Reverse(graph.degree(vertex) as u32))
    });
    let mut colors = vec![UNCOLORED; order.len()];
    extend_within(instance, &order, &mut colors, budget);
    colors
}

/// Colors the vertices of `order`, but for any that has no color left.
pub(in crate::chromatic) fn extend(instance: &Instance, order: &[Vertex], colors: &mut [Color]) {
    extend_within(instance, order, colors, &Budget::default());
}

/// As [`extend`], and says whether it finished before `budget` was spent.
pub(in crate::chromatic) fn extend_within(
    instance: &Instance,
    order: &[Vertex],
    colors: &mut [Color],
    budget: &Budget,
) -> bool {
    let (graph, meter) = (instance.graph(), &mut Meter::new(budget));
    if let Some(matrix) = graph.stored_matrix().filter(|_| !order.is_empty()) {
        return extend_on_matrix(instance, matrix, order, colors, meter);
    }
    // For each color, the number of the last vertex that was seen to have a neighbor with it. One more
    // entry is for the uncolored neighbors, which saves a branch.
    let mut denied_to = vec![0; instance.color_count() + 1];
    order.iter().enumerate().all(|(at, &vertex)| {
        if at % BATCH == 0 && colors.len() > CACHED_VERTICES {
            fetch_colors(graph, &order[at..order.len().min(at + BATCH)], colors);
        }
        let number = vertex.number() as u32;
        for neighbor in graph.neighbors(vertex) {
            denied_to[colors[neighbor.index()].index().min(instance.color_count())] = number;
        }
        let is_free = |color: &Color| denied_to[color.index()] != number;
        colors[vertex.index()] = instance.colors_of(vertex).find(is_free).unwrap_or(UNCOLORED);
        !meter.is_spent_after(20 + 2 * graph.degree(vertex))
    })
}

/// Brings into the cache what coloring these `vertices` will read. Here the misses overlap, where one
/// vertex after another would wait for each.
fn fetch_colors(graph: &Graph, vertices: &[Vertex], colors: &[Color]) {
    let lists = vertices.iter().map(|&vertex| graph.neighbors(vertex));
    black_box(lists.clone().filter_map(|list| list.first().max(list.last())).max());
    black_box(lists.flatten().fold(0, |all, neighbor| all ^ colors[neighbor.index()].index()));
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
