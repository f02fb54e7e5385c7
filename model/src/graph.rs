//! An undirected graph as sorted adjacency lists in one array, so memory follows the edges.

use std::sync::OnceLock;

use itertools::Itertools;

use crate::adjacency::{adjacency_lists, is_symmetric};
use crate::clique::list::Cliques;
use crate::error::{MAX_VERTICES, ModelError};
use crate::index::Vertex;

/// An undirected graph, with any houses: cliques that are known by construction.
#[derive(Clone, Debug)]
pub struct Graph {
    /// The neighbors of vertex `v` are `neighbors[starts[v]..starts[v + 1]]`, in ascending order.
    starts: Vec<usize>,
    neighbors: Vec<Vertex>,
    loops: Vec<Vertex>,
    max_degree: usize,
    pub(crate) houses: Cliques,
    // These are found once, since all puzzles of one shape share one graph.
    pub(crate) large_clique: OnceLock<Cliques>,
    pub(crate) clique_cover: OnceLock<Cliques>,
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
        let (starts, neighbors) = adjacency_lists(vertex_count, edges);
        Ok(Self::of_lists(starts, neighbors, loops))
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

    fn of_lists(starts: Vec<usize>, neighbors: Vec<Vertex>, loops: Vec<Vertex>) -> Self {
        Self {
            max_degree: starts.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0),
            starts,
            neighbors,
            loops,
            houses: Cliques::default(),
            large_clique: OnceLock::new(),
            clique_cover: OnceLock::new(),
        }
    }

    /// The same graph without its loops.
    #[must_use]
    pub fn without_loops(self) -> Self {
        Self { loops: Vec::new(), ..self }
    }

    /// The number of vertices.
    #[inline]
    pub fn vertex_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of distinct edges, loops included.
    pub fn edge_count(&self) -> usize {
        self.neighbors.len() / 2 + self.loops.len()
    }

    /// All vertices, in ascending order.
    #[inline]
    pub fn vertices(&self) -> impl DoubleEndedIterator<Item = Vertex> + Clone + use<> {
        (0..self.vertex_count()).map(Vertex::new)
    }

    /// Each edge once, in ascending order with the smaller end first, and then the loops.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        let proper = self.vertices().flat_map(|u| {
            let neighbors = self.neighbors(u);
            neighbors[neighbors.partition_point(|&v| v < u)..].iter().map(move |&v| (u, v))
        });
        proper.chain(self.loops.iter().map(|&v| (v, v)))
    }

    /// The other vertices adjacent to `vertex`, in ascending order.
    #[inline]
    pub fn neighbors(&self, vertex: Vertex) -> &[Vertex] {
        &self.neighbors[self.starts[vertex.index()]..self.starts[vertex.index() + 1]]
    }

    /// The number of neighbors of `vertex`.
    #[inline]
    pub fn degree(&self, vertex: Vertex) -> usize {
        self.starts[vertex.index() + 1] - self.starts[vertex.index()]
    }

    /// The largest degree.
    pub fn max_degree(&self) -> usize {
        self.max_degree
    }

    /// Whether two different vertices share an edge.
    #[inline]
    pub fn adjacent(&self, u: Vertex, v: Vertex) -> bool {
        self.neighbors(u).binary_search(&v).is_ok()
    }

    /// The vertices that have an edge to themselves, in ascending order.
    pub fn loops(&self) -> &[Vertex] {
        &self.loops
    }

    /// The cliques that were declared with [`Graph::with_houses`].
    #[doc(hidden)]
    pub fn houses(&self) -> &Cliques {
        &self.houses
    }

    /// The subgraph on the ascending `vertices`, which are numbered anew in that order. It
    /// keeps their loops, but no houses.
    #[doc(hidden)]
    pub fn induced(&self, vertices: &[Vertex]) -> Self {
        debug_assert!(vertices.is_sorted());
        // A table for each of many small parts would take quadratic time.
        let table = (vertices.len() * 64 > self.vertex_count()).then(|| {
            let mut table = vec![None; self.vertex_count()];
            vertices
                .iter()
                .zip(0..)
                .for_each(|(v, place)| table[v.index()] = Some(Vertex::new(place)));
            table
        });
        let place = |vertex: &Vertex| match &table {
            Some(table) => table[vertex.index()],
            None => vertices.binary_search(vertex).ok().map(Vertex::new),
        };
        let edges = vertices.iter().zip(0..).flat_map(|(&vertex, own)| {
            let earlier = self.neighbors(vertex).iter().take_while(move |&&other| other < vertex);
            earlier.filter_map(place).map(move |other| (other, Vertex::new(own)))
        });
        let loops = self.loops.iter().filter_map(place).map(|vertex| (vertex, vertex));
        Self::from_edges(vertices.len(), edges.chain(loops).collect())
            .expect("it is no larger than the whole")
    }

    /// A dense index below twice the number of edges for the edge from `u` to `v`, if there is one.
    pub(crate) fn slot(&self, u: Vertex, v: Vertex) -> Option<usize> {
        Some(self.starts[u.index()] + self.neighbors(u).binary_search(&v).ok()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_and_reversed_edges_count_once() {
        let graph = Graph::new(4, [(2, 0), (0, 2), (0, 1), (2, 0), (3, 3), (3, 3)]).unwrap();
        let edges: Vec<_> = graph.edges().map(|(u, v)| (u.index(), v.index())).collect();
        assert_eq!(edges, [(0, 1), (0, 2), (3, 3)]);
        assert_eq!((graph.edge_count(), graph.max_degree()), (3, 2));
    }

    #[test]
    fn any_lists_of_neighbors_give_the_graph_of_their_pairs() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let count = random.usize(1..6);
            let mut lists = vec![Vec::new(); count];
            for _ in 0..random.usize(..8) {
                // Now and then an end is out of range, or an edge is listed at one end only.
                let (u, v) = (random.usize(..count), random.usize(..count * 20 + 2) / 20);
                lists[u].push(v);
                lists
                    .get_mut(v)
                    .filter(|_| random.u8(..6) > 0)
                    .into_iter()
                    .for_each(|it| it.push(u));
            }
            if random.u8(..4) > 0 {
                lists
                    .iter_mut()
                    .for_each(|list| *list = list.iter().copied().sorted().dedup().collect());
            }
            let pairs =
                lists.iter().enumerate().flat_map(|(u, list)| list.iter().map(move |&v| (u, v)));
            let parts = |graph: Graph| (graph.starts, graph.neighbors, graph.loops);
            let expected = Graph::new(count, pairs).map(parts);
            assert_eq!(Graph::from_neighbors(lists.clone()).map(parts), expected, "{lists:?}");
        }
    }

    #[test]
    fn an_induced_subgraph_keeps_the_edges_and_loops_of_its_vertices() {
        let graph = Graph::new(5, [(0, 1), (1, 3), (3, 4), (2, 2), (4, 4)]).unwrap();
        let part = graph.induced(&[1, 3, 4].map(Vertex::new));
        assert!(part.edges().map(|(u, v)| (u.index(), v.index())).eq([(0, 1), (1, 2), (2, 2)]));
    }

    #[test]
    fn an_edge_must_stay_inside_the_graph() {
        assert_eq!(
            Graph::new(2, [(0, 2)]).unwrap_err(),
            ModelError::NoSuchVertex { index: 2, vertex_count: 2 }
        );
        assert!(Graph::new(2, [(0, usize::MAX)]).is_err());
    }

    #[test]
    fn a_house_must_be_a_clique() {
        let path = Graph::new(3, [(0, 1), (1, 2)]).unwrap();
        let error = path.with_houses([[0, 1, 2].map(Vertex::new)]).unwrap_err();
        assert_eq!(error, ModelError::NotAClique(Vertex::new(0), Vertex::new(2)));
    }
}
