//! An undirected graph. It is stored as sorted adjacency lists in one array, so that memory follows
//! the edges, or as a bit matrix if it is large and dense. A derived graph is stored as its houses.

mod build;
mod houses;
mod memberships;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use itertools::Either;

pub use self::memberships::Memberships;
use crate::bit_matrix::{BitMatrix, contains, members};
use crate::clique::list::Cliques;
use crate::index::Vertex;

/// An undirected graph, with any houses: cliques that are known by construction.
#[derive(Clone, Debug)]
pub struct Graph {
    /// The neighbors of vertex `v` are `neighbors[starts[v]..starts[v + 1]]`, in ascending order.
    starts: Vec<usize>,
    /// Empty if the graph is stored in another form. The lists are then made on demand, as `expanded`.
    neighbors: Vec<Vertex>,
    expanded: OnceLock<Vec<Vertex>>,
    /// Made on demand if the graph is stored as lists.
    matrix: OnceLock<Arc<BitMatrix>>,
    loops: Vec<Vertex>,
    max_degree: usize,
    pub(crate) houses: Cliques,
    /// Present if the graph is stored as its houses.
    memberships: Option<Arc<Memberships>>,
    // These are found once, since all puzzles of one shape share one graph.
    pub(crate) large_clique: OnceLock<Cliques>,
    pub(crate) clique_cover: OnceLock<Cliques>,
}

impl Graph {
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
    /// A dense graph with millions of edges is stored as a bit matrix, and a derived graph as its
    /// cliques. The first call then makes the lists of all vertices, which take eight bytes for each edge.
    #[inline]
    pub fn neighbors(&self, vertex: Vertex) -> &[Vertex] {
        let range = self.starts[vertex.index()]..self.starts[vertex.index() + 1];
        self.neighbors.get(range.clone()).unwrap_or_else(|| &self.expand()[range])
    }

    #[cold]
    fn expand(&self) -> &[Vertex] {
        self.expanded.get_or_init(|| match &self.memberships {
            Some(memberships) => memberships.lists(&self.houses, &self.starts),
            None => lists_of(self.matrix()),
        })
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
        (!has_lists && self.memberships.is_none()).then(|| self.matrix())
    }

    /// The adjacency matrix, without the loops. It is made on the first call, and kept.
    #[doc(hidden)]
    pub fn matrix(&self) -> &BitMatrix {
        self.matrix.get_or_init(|| {
            let mut matrix = BitMatrix::new(self.vertex_count());
            matrix
                .set(self.vertices().flat_map(|u| self.neighbors(u).iter().map(move |&v| (u, v))));
            matrix.into()
        })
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
            None => match self.memberships.as_ref().filter(|_| !self.is_expanded()) {
                Some(all) => {
                    u != v && v.index() < self.vertex_count() && all.share_a_house(&[u, v])
                }
                None => self.neighbors(u).binary_search(&v).is_ok(),
            },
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
