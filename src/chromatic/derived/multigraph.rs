//! The multigraph behind a line graph. Its nodes are the houses, and each vertex is an edge between
//! the two houses that it is in.

use trichrome_model::{Cliques, Graph};

pub(super) struct Multigraph<'a> {
    /// For each node, its edges.
    pub(super) nodes: &'a Cliques,
    /// For each edge, its two nodes.
    pub(super) ends: Vec<[u32; 2]>,
}

impl<'a> Multigraph<'a> {
    /// There is one if `graph` is stored as its houses, and every vertex is in exactly two.
    pub(super) fn of(graph: &'a Graph) -> Option<Self> {
        let memberships = graph.memberships()?;
        let ends = graph.vertices().map(|vertex| memberships.of(vertex).try_into().ok());
        Some(Self { nodes: graph.houses(), ends: ends.collect::<Option<_>>()? })
    }

    pub(super) fn degree(&self, node: u32) -> usize {
        self.nodes.get(node as usize).len()
    }
}
