//! The vertices that the reductions have removed so far, and the degrees of those that are left.

use std::collections::VecDeque;

use trichrome_model::bit_matrix::{contains, full_set, members, toggle};
use trichrome_model::{Graph, Instance, Vertex};

use crate::chromatic::tuning;

pub(in crate::chromatic) struct Reduction {
    /// The vertices that are left, as bits.
    pub(super) left: Vec<u64>,
    /// For each vertex that is left, how many of its neighbors are.
    degrees: Vec<u32>,
    /// The edges among the vertices that are left.
    edge_count: usize,
    removed: Vec<Vertex>,
    /// The vertices that have lost a neighbor since they were last found to have no dominator.
    pub(super) to_recheck: VecDeque<Vertex>,
    pub(super) is_queued: Vec<bool>,
}

impl Reduction {
    /// Nothing is removed yet.
    pub(in crate::chromatic) fn new(instance: &Instance) -> Self {
        let graph = instance.graph();
        Self {
            left: full_set(graph.vertex_count()),
            degrees: graph.vertices().map(|vertex| graph.degree(vertex) as u32).collect(),
            edge_count: graph.edge_count(),
            removed: Vec::new(),
            to_recheck: graph.vertices().collect(),
            is_queued: vec![true; graph.vertex_count()],
        }
    }

    /// The vertices that are left, in ascending order.
    pub(in crate::chromatic) fn left(&self) -> impl Iterator<Item = Vertex> {
        members(&self.left).map(Vertex::new)
    }

    /// The removed vertices, in the order in which first fit can color them.
    pub(in crate::chromatic) fn lifting_order(&self) -> Vec<Vertex> {
        self.removed.iter().rev().copied().collect()
    }

    pub(in crate::chromatic) fn edge_count(&self) -> usize {
        self.edge_count
    }

    /// Whether what is left of `graph` repays the time and memory of a copy, where the last had so many
    /// `edges`.
    pub(in crate::chromatic) fn is_worth_a_copy(&self, graph: &Graph, edges: usize) -> bool {
        graph.edge_count() <= tuning::LARGE_GRAPH_EDGES || self.edge_count <= edges / 2
    }

    pub(super) fn has(&self, vertex: Vertex) -> bool {
        contains(&self.left, vertex.index())
    }

    pub(super) fn degree(&self, vertex: Vertex) -> usize {
        self.degrees[vertex.index()] as usize
    }

    /// Removes the `vertices` at once, and counts the degrees of the others anew. That reads the edges of
    /// the others and not their own, in order, and so is much faster where most of a large graph goes.
    pub(super) fn remove_all(&mut self, instance: &Instance, vertices: Vec<Vertex>) {
        vertices.iter().for_each(|vertex| toggle(&mut self.left, vertex.index()));
        self.removed.extend(vertices);
        let left = Vec::from_iter(self.left());
        for &vertex in &left {
            let neighbors = instance.graph().each_neighbor(vertex);
            self.degrees[vertex.index()] = neighbors.map(|it| u32::from(self.has(it))).sum();
            self.is_queued[vertex.index()] = true;
        }
        self.edge_count = left.iter().map(|&vertex| self.degree(vertex)).sum::<usize>() / 2;
        self.to_recheck = left.into();
    }

    pub(super) fn remove(
        &mut self,
        instance: &Instance,
        vertex: Vertex,
        touched: &mut Vec<Vertex>,
    ) {
        debug_assert!(self.has(vertex), "a vertex is removed once");
        toggle(&mut self.left, vertex.index());
        self.removed.push(vertex);
        self.edge_count -= self.degree(vertex);
        for neighbor in instance.graph().each_neighbor(vertex) {
            if self.has(neighbor) {
                self.degrees[neighbor.index()] -= 1;
                touched.push(neighbor);
                if !std::mem::replace(&mut self.is_queued[neighbor.index()], true) {
                    self.to_recheck.push_back(neighbor);
                }
            }
        }
    }
}
