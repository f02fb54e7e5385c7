//! The colors that a local search may try for each vertex, given the lists and the givens nearby.

use trichrome_model::{Allowed, Color, Instance, Vertex};

use crate::chromatic::tuning;

/// The colors of its own that no neighbor of `vertex` has as a given.
fn usable_colors(instance: &Instance, givens: &[(Vertex, Color)], vertex: Vertex) -> Vec<Color> {
    let (graph, lists) = (instance.graph(), instance.lists());
    let mut is_taken = vec![false; instance.color_count()];
    let mut take = |color: Color| is_taken[color.index()] = true;
    // Either way finds the same givens, so it reads the shorter list.
    if givens.len() < graph.degree(vertex) / 8 {
        let near = givens.iter().filter(|&&(other, _)| graph.adjacent(vertex, other));
        near.for_each(|&(_, color)| take(color));
    } else {
        graph.each_neighbor(vertex).for_each(|neighbor| {
            if let Allowed::Given(color) = lists.allowed(neighbor) {
                take(color);
            }
        });
    }
    instance.colors_of(vertex).filter(|color| !is_taken[color.index()]).collect()
}

pub(super) struct UsableColors {
    /// A list for each vertex, or where there are no givens or lists, one for all.
    usable: Vec<Vec<Color>>,
}

impl UsableColors {
    /// `None` if they would be too large, or some vertex has no color to try.
    pub(super) fn of(instance: &Instance) -> Option<Self> {
        let graph = instance.graph();
        let usable: Vec<Vec<_>> = if instance.is_plain() {
            vec![instance.colors().collect()]
        } else if graph.vertex_count() * instance.color_count() <= tuning::LOCAL_SEARCH_MAX_PAIRS {
            let givens: Vec<_> = instance.lists().givens().collect();
            graph.vertices().map(|vertex| usable_colors(instance, &givens, vertex)).collect()
        } else {
            return None;
        };
        usable.iter().all(|colors| !colors.is_empty()).then_some(Self { usable })
    }

    #[inline]
    pub(super) fn get(&self, vertex: Vertex) -> &[Color] {
        self.usable.get(vertex.index()).unwrap_or(&self.usable[0])
    }
}
