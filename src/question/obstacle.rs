//! Reasons for having no coloring that take no search to find.

use trichrome_model::{Allowed, Clique, Color, Instance, Vertex};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Obstacle<'a> {
    /// Adjacent vertices are given the same color.
    Clash(Vertex, Vertex, Color),
    Loop(Vertex),
    /// The vertex's list holds none of the colors available.
    EmptyList(Vertex),
    /// This clique has more vertices than there are colors.
    Clique(Clique<'a>),
    /// The vertex, of this size, is larger than the capacity.
    TooLarge {
        vertex: Vertex,
        size: u64,
        capacity: u64,
    },
    /// The sizes add up to more than all classes hold.
    NoRoom {
        total: u64,
        capacity: u64,
    },
}

/// Lists the obstacles of `instance`. They only explain an answer, and never decide one.
pub(crate) fn obstacles(instance: &Instance) -> Box<dyn Iterator<Item = Obstacle<'_>> + '_> {
    let (graph, lists) = (instance.graph(), instance.lists());
    let clashes = lists.givens().flat_map(move |(u, color)| {
        let clashes = move |&v: &Vertex| u < v && lists.allowed(v) == Allowed::Given(color);
        graph.each_neighbor(u).filter(clashes).map(move |v| Obstacle::Clash(u, v, color))
    });
    let empty = lists.iter().filter(|(_, colors)| colors.is_empty());
    let clique = std::iter::once_with(|| graph.large_clique())
        .filter(|clique| clique.len() > instance.color_count().max(1));
    let loops = graph.loops().iter().map(|&vertex| Obstacle::Loop(vertex));
    let empty = empty.map(|(vertex, _)| Obstacle::EmptyList(vertex));
    Box::new(
        loops
            .chain(clashes)
            .chain(empty)
            .chain(clique.map(Obstacle::Clique))
            .chain(of_capacity(instance).into_iter().flatten()),
    )
}

fn of_capacity(instance: &Instance) -> Option<impl Iterator<Item = Obstacle<'_>>> {
    let (limits, graph) = (instance.limits()?, instance.graph());
    let (capacity, total) = (limits.capacity()?, limits.total_size(graph.vertex_count()));
    let large = graph.vertices().filter(move |&vertex| limits.size(vertex) > capacity);
    let large =
        large.map(move |vertex| Obstacle::TooLarge { vertex, size: limits.size(vertex), capacity });
    let is_short = capacity > 0 && total > capacity.saturating_mul(instance.color_count() as u64);
    Some(large.chain(is_short.then_some(Obstacle::NoRoom { total, capacity })))
}
