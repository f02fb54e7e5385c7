//! An undirected graph. It is stored as sorted adjacency lists in one array, so that memory follows
//! the edges, or as a bit matrix if it is large and dense.

use std::sync::{Arc, OnceLock};

use itertools::{Either, Itertools};

use crate::adjacency::{adjacency_lists, into_starts, is_symmetric};
use crate::bit_matrix::{BitMatrix, contains, members};
use crate::clique::list::Cliques;
use crate::error::{MAX_VERTICES, ModelError};
use crate::index::Vertex;

/// The fewest edges of a graph that is stored as a matrix.
const MATRIX_MIN_EDGES: usize = 2_000_000;

/// The most bits of that matrix for each edge. Lists take 64.
const MATRIX_MAX_BITS_PER_EDGE: usize = 48;

/// An undirected graph, with any houses: cliques that are known by construction.
#[derive(Clone, Debug)]
pub struct Graph {
    /// The neighbors of vertex `v` are `neighbors[starts[v]..starts[v + 1]]`, in ascending order.
    starts: Vec<usize>,
    /// Empty if the graph is stored as a matrix. The lists are then made on demand, as `expanded`.
    neighbors: Vec<Vertex>,
    expanded: OnceLock<Vec<Vertex>>,
    /// Made on demand if the graph is stored as lists.
    matrix: OnceLock<Arc<BitMatrix>>,
    loops: Vec<Vertex>,
    max_degree: usize,
    pub(crate) houses: Cliques,
    // These are found once, since all puzzles of one shape share one graph.
    pub(crate) large_clique: OnceLock<Cliques>,
    pub(crate) clique_cover: OnceLock<Cliques>,
}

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
        if suits_matrix(vertex_count, edges.len()) {
            return Ok(Self {
                loops,
                ..Self::from_matrix(BitMatrix::of_pairs(vertex_count, edges))
            });
        }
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

    /// Builds a graph without holding its edges twice. `replay` shows its argument each edge once,
    /// in ascending order with the smaller end first, or fails. It is called twice.
    pub(crate) fn of_ascending_edges(
        vertex_count: usize,
        replay: impl Fn(&mut dyn FnMut(Vertex, Vertex)) -> Option<()>,
    ) -> Option<Self> {
        (vertex_count <= MAX_VERTICES).then_some(())?;
        let (mut starts, mut loops) = (vec![0; vertex_count + 1], Vec::new());
        replay(&mut |u, v| match u == v {
            true => loops.push(u),
            false => [u, v].into_iter().for_each(|end| starts[end.index()] += 1),
        })?;
        let arc_count = into_starts(&mut starts);
        if suits_matrix(vertex_count, arc_count / 2) {
            let mut matrix = BitMatrix::new(vertex_count);
            replay(&mut |u, v| matrix.row_mut(u.index())[v.index() / 64] |= 1 << (v.index() % 64))?;
            matrix.symmetrize(|own, mirrored| own | mirrored);
            return Some(Self { loops, ..Self::from_matrix(matrix) });
        }
        let (mut neighbors, mut next) = (vec![Vertex::new(0); arc_count], starts.clone());
        replay(&mut |u, v| {
            for (from, to) in [(u, v), (v, u)].into_iter().filter(|_| u != v) {
                neighbors[next[from.index()]] = to;
                next[from.index()] += 1;
            }
        })?;
        Some(Self::of_parts(starts, neighbors, loops))
    }

    fn of_lists(starts: Vec<usize>, neighbors: Vec<Vertex>, loops: Vec<Vertex>) -> Self {
        let mut graph = Self::of_parts(starts, neighbors, loops);
        if suits_matrix(graph.vertex_count(), graph.neighbors.len() / 2) {
            graph.matrix();
            graph.neighbors = Vec::new();
        }
        graph
    }

    fn of_parts(starts: Vec<usize>, neighbors: Vec<Vertex>, loops: Vec<Vertex>) -> Self {
        Self {
            max_degree: starts.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0),
            starts,
            neighbors,
            expanded: OnceLock::new(),
            matrix: OnceLock::new(),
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
        self.starts[self.vertex_count()] / 2 + self.loops.len()
    }

    /// All vertices, in ascending order.
    #[inline]
    pub fn vertices(&self) -> impl DoubleEndedIterator<Item = Vertex> + Clone + use<> {
        (0..self.vertex_count()).map(Vertex::new)
    }

    /// Each edge once, in ascending order with the smaller end first, and then the loops.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        let proper = self.vertices().flat_map(|u| self.later_neighbors(u).map(move |v| (u, v)));
        proper.chain(self.loops.iter().map(|&v| (v, v)))
    }

    /// The other vertices adjacent to `vertex`, in ascending order.
    ///
    /// A dense graph with millions of edges is stored as a bit matrix. The first call then makes
    /// the lists of all its vertices, which take eight bytes for each edge.
    #[inline]
    pub fn neighbors(&self, vertex: Vertex) -> &[Vertex] {
        let range = self.starts[vertex.index()]..self.starts[vertex.index() + 1];
        self.neighbors.get(range.clone()).unwrap_or_else(|| &self.expand()[range])
    }

    #[cold]
    fn expand(&self) -> &[Vertex] {
        self.expanded.get_or_init(|| lists_of(self.matrix()))
    }

    /// As [`Graph::neighbors`], but it makes no lists for a graph that is stored as a matrix.
    #[doc(hidden)]
    #[inline]
    pub fn each_neighbor(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone {
        match self.stored_matrix() {
            None => Either::Left(self.neighbors(vertex).iter().copied()),
            Some(matrix) => Either::Right(members(matrix.row(vertex.index())).map(Vertex::new)),
        }
    }

    /// The neighbors that come after `vertex`, in ascending order.
    #[inline]
    pub(crate) fn later_neighbors(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let Some(matrix) = self.stored_matrix() else {
            let neighbors = self.neighbors(vertex);
            let later = &neighbors[neighbors.partition_point(|&other| other < vertex)..];
            return Either::Left(later.iter().copied());
        };
        let word = vertex.index() / 64;
        let rest = members(&matrix.row(vertex.index())[word..]);
        let rest = rest.map(move |at| Vertex::new(64 * word + at));
        Either::Right(rest.skip_while(move |&other| other < vertex))
    }

    /// The adjacency matrix, if the graph is stored as one.
    #[doc(hidden)]
    #[inline]
    pub fn stored_matrix(&self) -> Option<&BitMatrix> {
        let has_lists = self.neighbors.len() == self.starts[self.vertex_count()];
        (!has_lists).then(|| self.matrix())
    }

    /// The adjacency matrix, without the loops. It is made on the first call, and kept.
    #[doc(hidden)]
    pub fn matrix(&self) -> &BitMatrix {
        let pairs = || self.vertices().flat_map(|u| self.later_neighbors(u).map(move |v| (u, v)));
        self.matrix.get_or_init(|| BitMatrix::of_pairs(self.vertex_count(), pairs()).into())
    }

    /// Whether [`Graph::neighbors`] has had to make lists.
    #[doc(hidden)]
    pub fn is_expanded(&self) -> bool {
        self.expanded.get().is_some()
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
        match self.matrix.get() {
            Some(matrix) => v.index() < matrix.side() && contains(matrix.row(u.index()), v.index()),
            None => self.neighbors(u).binary_search(&v).is_ok(),
        }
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

    /// A dense index below twice the number of edges for the edge from `u` to `v`, if there is one.
    pub(crate) fn slot(&self, u: Vertex, v: Vertex) -> Option<usize> {
        Some(self.starts[u.index()] + self.neighbors(u).binary_search(&v).ok()?)
    }
}

/// The lists of neighbors of all vertices, end to end.
fn lists_of(matrix: &BitMatrix) -> Vec<Vertex> {
    let mut lists =
        Vec::with_capacity(matrix.words().iter().map(|it| it.count_ones() as usize).sum());
    for index in 0..matrix.side() {
        members(matrix.row(index)).for_each(|other| lists.push(Vertex::new(other)));
    }
    lists
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, Coloring, Conflict, Instance, gap_code};

    #[test]
    fn a_graph_that_is_stored_as_a_matrix_answers_as_its_lists_would() {
        // Vertices are adjacent unless they agree modulo 50, and the first has a loop.
        let (count, is_edge) = (2100, |u: usize, v: usize| u % 50 != v % 50);
        let list = |u| (0..count).filter(move |&v| is_edge(u, v) || u + v == 0);
        let pairs =
            || (0..count).flat_map(|u| list(u).filter(move |&v| v > u).map(move |v| (u, v)));
        let listed = Graph::from_neighbors((0..count).map(list)).unwrap();
        let decoded = gap_code::decode(count, &gap_code::encode(&listed)).unwrap();
        for graph in [Graph::new(count, pairs().chain([(0, 0)])).unwrap(), listed, decoded] {
            assert!(graph.stored_matrix().is_some());
            assert!(graph.edges().map(|(u, v)| (u.index(), v.index())).eq(pairs().chain([(0, 0)])));
            assert_eq!((graph.edge_count(), graph.max_degree()), (2100 * 1029 + 1, 2058));
            assert_eq!(graph.large_clique().len(), 50);
            let part = graph.induced(&[0, 1, 50].map(Vertex::new));
            assert!(part.edges().map(|(u, v)| (u.index(), v.index())).eq([(0, 1), (1, 2), (0, 0)]));

            let instance = Instance::new(graph.without_loops(), 51).unwrap();
            let mut colors = (0..count).map(|index| Color::new(index % 50)).collect_vec();
            assert!(Coloring::check(&instance, colors.clone()).is_ok());
            (colors[7], colors[2099]) = (Color::new(50), Color::new(50));
            let clash = Conflict::SameColor(Vertex::new(7), Vertex::new(2099), Color::new(50));
            assert_eq!(Coloring::check(&instance, colors).unwrap_err().conflicts(), [clash]);

            assert!(!instance.graph().is_expanded());
            assert!(
                instance.graph().neighbors(Vertex::new(9)).iter().map(|v| v.index()).eq(list(9))
            );
        }
    }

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
