//! The vertices that the reductions have removed so far, and the degrees of those that are left.

use std::collections::VecDeque;

use trichrome_model::{Instance, Vertex};

use crate::chromatic::tuning;

pub(in crate::chromatic) struct Reduction {
    pub(super) is_left: Vec<bool>,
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
            is_left: vec![true; graph.vertex_count()],
            degrees: graph.vertices().map(|vertex| graph.degree(vertex) as u32).collect(),
            edge_count: graph.edge_count(),
            removed: Vec::new(),
            to_recheck: graph.vertices().collect(),
            is_queued: vec![true; graph.vertex_count()],
        }
    }

    /// The vertices that are left, in ascending order.
    pub(in crate::chromatic) fn left(&self) -> impl Iterator<Item = Vertex> {
        (0..self.is_left.len()).map(Vertex::new).filter(|&vertex| self.has(vertex))
    }

    /// The removed vertices, in the order in which first fit can color them.
    pub(in crate::chromatic) fn lifting_order(&self) -> Vec<Vertex> {
        self.removed.iter().rev().copied().collect()
    }

    pub(in crate::chromatic) fn edge_count(&self) -> usize {
        self.edge_count
    }

    /// Whether what is left repays the time and memory of a copy, beside a graph of so many `edges`.
    pub(in crate::chromatic) fn is_worth_a_copy(&self, edges: usize) -> bool {
        self.edge_count <= tuning::LARGE_GRAPH_EDGES.max(edges / 2)
    }

    pub(super) fn has(&self, vertex: Vertex) -> bool {
        self.is_left[vertex.index()]
    }

    pub(super) fn degree(&self, vertex: Vertex) -> usize {
        self.degrees[vertex.index()] as usize
    }

    pub(super) fn remove(
        &mut self,
        instance: &Instance,
        vertex: Vertex,
        touched: &mut Vec<Vertex>,
    ) {
        debug_assert!(self.has(vertex), "a vertex is removed once");
        self.is_left[vertex.index()] = false;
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
