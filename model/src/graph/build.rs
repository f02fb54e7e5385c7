//! The ways to build a graph, each of which chooses between lists and a matrix.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::{Graph, lists_of};
use crate::adjacency::{EdgeSink, adjacency_lists, into_starts, is_symmetric};
use crate::bit_matrix::BitMatrix;
use crate::clique::list::Cliques;
use crate::error::{MAX_VERTICES, ModelError};
use crate::index::Vertex;

/// The fewest edges of a graph that is stored as a matrix.
const MATRIX_MIN_EDGES: usize = 2_000_000;

/// The most bits of that matrix for each edge. Lists take 64.
const MATRIX_MAX_BITS_PER_EDGE: usize = 48;

/// Whether a graph of this size is stored as a matrix.
fn suits_matrix(vertex_count: usize, edge_count: usize) -> bool {
    edge_count >= MATRIX_MIN_EDGES
        && vertex_count.saturating_mul(vertex_count) / MATRIX_MAX_BITS_PER_EDGE <= edge_count
}

impl Graph {
    /// Builds a graph from pairs of vertex indices, counted from 0.
    ///
    /// Direction and repetition are ignored. A pair `(v, v)` is a loop, which no coloring satisfies.
    pub fn new(
        vertex_count: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, ModelError> {
        let edges = edges.into_iter().map(|(u, v)| (Vertex::new(u), Vertex::new(v)));
        Self::from_edges(vertex_count, edges.collect())
    }

    /// As [`Graph::new`], for edges that are already collected.
    #[doc(hidden)]
    pub fn from_edges(
        vertex_count: usize,
        edges: Vec<(Vertex, Vertex)>,
    ) -> Result<Self, ModelError> {
        if vertex_count > MAX_VERTICES {
            return Err(ModelError::TooManyVertices(vertex_count));
        }
        let ends = edges.iter().map(|&(u, v)| u.max(v).index());
        if let Some(last) = ends.max().filter(|&last| last >= vertex_count) {
            return Err(ModelError::NoSuchVertex { index: last, vertex_count });
        }
        let loops = edges.iter().filter(|(u, v)| u == v).map(|&(vertex, _)| vertex);
        let loops = loops.sorted_unstable().dedup().collect();
        Ok(Self::of_replayed_edges((vertex_count, edges.len()), loops, move |sink| sink(&edges)))
    }

    /// Builds a graph of so many vertices and listed edges, which `replay` gives to its argument each time
    /// that it is called. They are within range, and `loops` are the loops among them.
    pub(crate) fn of_replayed_edges(
        (vertex_count, listed): (usize, usize),
        loops: Vec<Vertex>,
        replay: impl Fn(EdgeSink<'_>),
    ) -> Self {
        if suits_matrix(vertex_count, listed) {
            let mut matrix = BitMatrix::new(vertex_count);
            replay(&mut |edges| matrix.set(edges.iter().copied()));
            matrix.symmetrize(|own, mirrored| own | mirrored);
            return Self { loops, ..Self::from_matrix(matrix) };
        }
        let (starts, neighbors) = adjacency_lists(vertex_count, replay);
        Self::of_parts(starts, neighbors, loops)
    }

    /// Builds a graph from the neighbors of each vertex in turn, as indices from 0.
    ///
    /// One end of an edge is enough. If all are listed at both ends and in ascending order, as in
    /// a symmetric sparse matrix, this is several times as fast as [`Graph::new`].
    pub fn from_neighbors(
        lists: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> Result<Self, ModelError> {
        let (mut starts, mut neighbors, mut loops) = (vec![0], Vec::new(), Vec::new());
        let mut is_ascending = true;
        for (index, list) in lists.into_iter().enumerate() {
            let (own, start) = (Vertex::new(index), neighbors.len());
            neighbors.extend(list.into_iter().map(Vertex::new));
            is_ascending &= neighbors[start..].is_sorted_by(|u, v| u < v);
            if is_ascending && let Ok(at) = neighbors[start..].binary_search(&own) {
                loops.push(neighbors.remove(start + at));
            }
            starts.push(neighbors.len());
        }
        let count = starts.len() - 1;
        if is_ascending && count <= MAX_VERTICES && is_symmetric(&starts, &neighbors) {
            return Ok(Self::of_lists(starts, neighbors, loops));
        }
        let mut edges = Vec::with_capacity(neighbors.len() + loops.len());
        for (index, ends) in starts.windows(2).enumerate() {
            edges.extend(neighbors[ends[0]..ends[1]].iter().map(|&v| (Vertex::new(index), v)));
        }
        edges.extend(loops.into_iter().map(|vertex| (vertex, vertex)));
        drop(neighbors);
        Self::from_edges(count, edges)
    }

    /// Builds a graph from its adjacency matrix, which is symmetric and has an empty diagonal.
    #[doc(hidden)]
    pub fn from_matrix(matrix: BitMatrix) -> Self {
        let count = matrix.side();
        let degree = |index| matrix.row(index).iter().map(|it| it.count_ones() as usize).sum();
        let mut starts = (0..count).map(degree).chain([0]).collect_vec();
        if !suits_matrix(count, into_starts(&mut starts) / 2) {
            return Self::of_parts(starts, lists_of(&matrix), Vec::new());
        }
        Self { matrix: Arc::new(matrix).into(), ..Self::of_parts(starts, Vec::new(), Vec::new()) }
    }

    /// The subgraph on the ascending `vertices`, which are numbered anew in that order. It
    /// keeps their loops, but no houses.
    #[doc(hidden)]
    pub fn induced(&self, vertices: &[Vertex]) -> Self {
        debug_assert!(vertices.is_sorted());
        // A table for each of many small parts would take quadratic time.
        let table = (vertices.len() * 64 > self.vertex_count()).then(|| {
            let mut table = vec![Vertex::new(vertices.len()); self.vertex_count()];
            vertices.iter().zip(0..).for_each(|(v, place)| table[v.index()] = Vertex::new(place));
            table
        });
        let place = |vertex: &Vertex| match &table {
            Some(table) => Some(table[vertex.index()]).filter(|it| it.index() < vertices.len()),
            None => vertices.binary_search(vertex).ok().map(Vertex::new),
        };
        let loops = self.loops.iter().filter_map(place).collect();
        if let Some(matrix) = self.stored_matrix() {
            let indices = vertices.iter().map(|vertex| vertex.index()).collect_vec();
            return Self { loops, ..Self::from_matrix(matrix.among(&indices)) };
        }
        let (mut starts, mut neighbors) = (vec![0], Vec::new());
        for &vertex in vertices {
            neighbors.extend(self.neighbors(vertex).iter().filter_map(place));
            starts.push(neighbors.len());
        }
        neighbors.shrink_to_fit();
        Self::of_lists(starts, neighbors, loops)
    }

    fn of_lists(starts: Vec<usize>, neighbors: Vec<Vertex>, loops: Vec<Vertex>) -> Self {
        let mut graph = Self::of_parts(starts, neighbors, loops);
        if suits_matrix(graph.vertex_count(), graph.neighbors.len() / 2) {
            graph.matrix();
            graph.neighbors = Vec::new();
        }
        graph
    }

    pub(super) fn of_parts(starts: Vec<usize>, neighbors: Vec<Vertex>, loops: Vec<Vertex>) -> Self {
        Self {
            max_degree: starts.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0),
            starts,
            neighbors,
            expanded: OnceLock::new(),
            matrix: OnceLock::new(),
            loops,
            houses: Cliques::default(),
            memberships: None,
            large_clique: OnceLock::new(),
            clique_cover: OnceLock::new(),
        }
    }
}
