//! First fit: each vertex in turn takes its lowest free color.
//!
//! By descending degree (Welsh and Powell, 1967) it gives the first coloring, in linear time on any
//! graph. It also puts back the vertices that a reduction removed.

use std::cmp::Reverse;

use trichrome_model::{Color, Instance, Vertex};

/// Stands for no color. The checker rejects it.
pub(in crate::chromatic) const UNCOLORED: Color = Color::new(usize::MAX);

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
    // For each color, the last vertex that was seen to have a neighbor with it.
    let mut denied_to = vec![None; instance.color_count()];
    for &vertex in order {
        for neighbor in instance.graph().neighbors(vertex) {
            if let Some(denied) = denied_to.get_mut(colors[neighbor.index()].index()) {
                *denied = Some(vertex);
            }
        }
        let is_free = |color: &Color| denied_to[color.index()] != Some(vertex);
        colors[vertex.index()] = instance.colors_of(vertex).find(is_free).unwrap_or(UNCOLORED);
    }
}
