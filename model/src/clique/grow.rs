//! Greedy growth of a clique, on an allowance of work.
//!
//! The allowance counts adjacency tests rather than seconds, so that the same graph always gives
//! the same cliques, and finding them takes a bounded time on any graph.

use std::cmp::Reverse;

use crate::bit_matrix::{BitMatrix, contains};
use crate::graph::Graph;
use crate::index::Vertex;

/// The largest graph that gets a bit matrix for its adjacency tests: 8 MB.
const MATRIX_VERTICES: usize = 1 << 13;

/// What a test costs without the matrix, a binary search, in tests with it.
const SEARCH_COST: usize = 8;

/// The most candidates that are ranked against each other, which takes quadratic time.
const RANKED_CANDIDATES: usize = 128;

pub(super) struct Grower<'a> {
    graph: &'a Graph,
    matrix: Option<&'a BitMatrix>,
    allowance: usize,
}

impl<'a> Grower<'a> {
    pub(super) fn new(graph: &'a Graph, allowance: usize) -> Self {
        let is_small = graph.vertex_count() <= MATRIX_VERTICES;
        let matrix = if is_small { Some(graph.matrix()) } else { graph.stored_matrix() };
        Self { graph, matrix, allowance }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.allowance == 0
    }

    /// Takes the cost of `searches` binary searches from the allowance.
    pub(super) fn charge_searches(&mut self, searches: usize) {
        self.allowance = self.allowance.saturating_sub(searches * SEARCH_COST);
    }

    /// Keeps the `candidates` that are adjacent to `vertex`.
    pub(super) fn keep_neighbors(&mut self, vertex: Vertex, candidates: &mut Vec<Vertex>) {
        self.charge_tests(candidates.len());
        candidates.retain(|&candidate| self.adjacent(vertex, candidate));
    }

    /// Extends `clique` to a maximal one from `candidates`, each of which is adjacent to all of it.
    /// Those with the most neighbors among the candidates come first; ties keep their order.
    pub(super) fn grow(&mut self, clique: &mut Vec<Vertex>, mut candidates: Vec<Vertex>) {
        let mut ranked = false;
        while !candidates.is_empty() {
            if !ranked && candidates.len() <= RANKED_CANDIDATES {
                ranked = true;
                self.charge_tests(candidates.len().pow(2));
                let all = candidates.clone();
                candidates.sort_by_cached_key(|&u| {
                    Reverse(all.iter().filter(|&&v| self.adjacent(u, v)).count())
                });
            }
            let next = candidates[0];
            clique.push(next);
            self.keep_neighbors(next, &mut candidates);
        }
    }

    fn charge_tests(&mut self, tests: usize) {
        match self.matrix {
            Some(_) => self.allowance = self.allowance.saturating_sub(tests),
            None => self.charge_searches(tests),
        }
    }

    #[inline]
    fn adjacent(&self, u: Vertex, v: Vertex) -> bool {
        match self.matrix {
            Some(matrix) => contains(matrix.row(u.index()), v.index()),
            None => self.graph.adjacent(u, v),
        }
    }
}
