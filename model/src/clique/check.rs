//! The check that every clique passes before anything relies on it.

use itertools::Itertools;

use super::list::{Clique, Cliques};
use crate::error::ModelError;
use crate::graph::Graph;
use crate::index::Vertex;

impl<'a> Clique<'a> {
    /// Checks that `vertices` share a house, or else every pair of them for an edge.
    pub fn check(graph: &Graph, vertices: &'a [Vertex]) -> Result<Self, ModelError> {
        let are_distinct = || vertices.iter().all_unique();
        if vertices.iter().all(|vertex| vertex.index() < graph.vertex_count())
            && graph.memberships().is_some_and(|all| all.share_a_house(vertices) && are_distinct())
        {
            return Ok(Self(vertices));
        }
        for (position, &v) in vertices.iter().enumerate() {
            if v.index() >= graph.vertex_count() {
                let (index, vertex_count) = (v.index(), graph.vertex_count());
                return Err(ModelError::NoSuchVertex { index, vertex_count });
            }
            if let Some(&u) = vertices[..position].iter().find(|&&u| !graph.adjacent(u, v)) {
                return Err(ModelError::NotAClique(u, v));
            }
        }
        Ok(Self(vertices))
    }
}

impl Cliques {
    /// Adds a clique that a search in this module found. The search is checked, not trusted.
    pub(super) fn push_found(&mut self, graph: &Graph, vertices: &[Vertex]) {
        self.push(Clique::check(graph, vertices).expect("a clique grows by common neighbors"));
    }
}
