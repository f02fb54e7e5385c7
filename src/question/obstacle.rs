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
    Box::new(loops.chain(clashes).chain(empty).chain(clique.map(Obstacle::Clique)))
}
