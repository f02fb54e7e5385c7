//! Graphs of up to 64 vertices as one word for each vertex, and a checker for their colorings.

use crate::bit_matrix::ones;
use crate::graph::Graph;

/// A graph without loops. A set of its vertices is a word, in which vertex v is bit v.
#[derive(Clone, Debug)]
pub struct TinyGraph {
    vertex_count: usize,
    neighbors: [u64; Self::MAX_VERTICES],
}

impl TinyGraph {
    /// The most vertices that it may have.
    pub const MAX_VERTICES: usize = 64;

    /// A graph with no vertices.
    pub const EMPTY: Self = Self { vertex_count: 0, neighbors: [0; Self::MAX_VERTICES] };

    /// Removes all vertices.
    #[inline]
    pub fn clear(&mut self) {
        self.vertex_count = 0;
    }

    /// Adds a vertex, with edges to the earlier vertices that are in `neighbors`.
    #[inline]
    pub fn push_vertex(&mut self, neighbors: u64) {
        let (own, earlier) = (self.vertex_count, neighbors & self.vertices());
        self.neighbors[own] = earlier;
        for (other, row) in self.neighbors[..own].iter_mut().enumerate() {
            *row |= (earlier >> other & 1) << own;
        }
        self.vertex_count += 1;
    }

    /// The set of all vertices.
    #[inline]
    pub fn vertices(&self) -> u64 {
        ((1u128 << self.vertex_count) - 1) as u64
    }

    /// The neighbors of one of its vertices.
    #[inline]
    pub fn neighbors(&self, vertex: usize) -> u64 {
        self.neighbors[vertex % Self::MAX_VERTICES]
    }

    /// Whether `classes` are independent sets that have each vertex exactly once.
    #[inline]
    pub fn is_colored_by(&self, classes: &[u64]) -> bool {
        let (mut covered, mut clashes) = (0, 0);
        for &class in classes {
            clashes |= class & ones(class).fold(covered, |all, it| all | self.neighbors(it));
            covered |= class;
        }
        clashes == 0 && covered == self.vertices()
    }

    /// The same graph in the general form.
    pub fn to_graph(&self) -> Graph {
        let lists = ones(self.vertices()).map(|vertex| ones(self.neighbors(vertex)));
        Graph::from_neighbors(lists).expect("it is small")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checker_takes_only_partitions_into_independent_sets() {
        let mut path = TinyGraph::EMPTY;
        [0, 0b1, 0b10].into_iter().for_each(|neighbors| path.push_vertex(neighbors));
        assert!(path.is_colored_by(&[0b101, 0b010]));
        for wrong in [&[0b011, 0b100][..], &[0b101], &[0b101, 0b010, 0b100], &[0b1101, 0b010]] {
            assert!(!path.is_colored_by(wrong), "{wrong:?}");
        }
    }
}
