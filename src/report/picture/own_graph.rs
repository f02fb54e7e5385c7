//! The user's own graph, which a picture shows in place of the one that is derived from it.

use trichrome_model::derived::Derivation;
use trichrome_model::{Graph, Vertex};

use crate::report::Subject;

/// Its first vertices are those of the instance. One that stands for an edge lies between the two ends.
pub(super) struct OwnGraph<'a> {
    pub(super) graph: Graph,
    pub(super) derivation: &'a Derivation,
    /// Where the user's vertices start. They come last if only edges are colored.
    pub(super) first_vertex: usize,
}

impl<'a> OwnGraph<'a> {
    /// There is none for a graph that is not derived, or is derived from a matrix.
    pub(super) fn of(subject: Subject<'a>) -> Option<Self> {
        let derivation = subject.problem.names().derivation().filter(|it| !it.of.is_of_matrix())?;
        let (colored, has_edges) =
            (subject.instance.graph().vertex_count(), derivation.of.has_edges());
        let first_vertex = if has_edges && derivation.first_edge() == 0 { colored } else { 0 };
        let links =
            derivation.pairs.iter().zip(derivation.first_edge()..).flat_map(|(&(u, v), edge)| {
                let [u, v] = [u, v].map(|end| first_vertex + end.index());
                if has_edges { [(edge, u), (edge, v)] } else { [(u, v); 2] }
            });
        let graph = Graph::new(colored.max(first_vertex + derivation.base_count()), links).ok()?;
        Some(Self { graph, derivation, first_vertex })
    }

    /// The vertices that take no color, each with its name.
    pub(super) fn uncolored(&self) -> impl Iterator<Item = (Vertex, String)> {
        let count =
            if self.derivation.first_edge() == 0 { self.derivation.base_count() } else { 0 };
        let name = |index| self.derivation.base_name(Vertex::new(index)).into_owned();
        (0..count).map(move |index| (Vertex::new(self.first_vertex + index), name(index)))
    }

    /// Of the two ends of one of its edges, the one that stands for an edge of the user's.
    pub(super) fn colored_edge(&self, (u, v): (Vertex, Vertex)) -> Option<Vertex> {
        [u, v].into_iter().find(|&end| self.derivation.ends(end).is_some())
    }
}
