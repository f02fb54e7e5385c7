//! Graphs that are derived from the user's, so that a coloring of their vertices is one of edges, of
//! vertices at a distance, or of the columns of a matrix.
//!
//! Maps and certificates store the user's graph and derive it again, so the order of the derived
//! vertices and of the houses must never change.

mod names;
mod power;

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

pub use self::names::edge_name;
use crate::clique::list::Cliques;
use crate::error::{MAX_VERTICES, ModelError};
use crate::graph::Graph;
use crate::index::Vertex;
use crate::name_set::NameSet;
use crate::named_choices;

named_choices! {
    /// What is colored.
    pub enum Elements {
        /// The vertices of a graph.
        #[default]
        Vertices = "vertices",
        /// Its edges, of which those that share an end must differ.
        Edges = "edges",
        /// Both, and an edge must differ from its ends too. The vertices come first.
        Total = "total",
        /// The columns of a matrix, of which those with an entry in the same row must differ.
        Columns = "columns",
        /// Its rows, of which those with an entry in the same column must differ.
        Rows = "rows",
    }
}

impl Elements {
    /// Whether edges are among them.
    #[doc(hidden)]
    pub fn has_edges(self) -> bool {
        matches!(self, Self::Edges | Self::Total)
    }

    /// Whether they belong to a matrix.
    #[doc(hidden)]
    pub fn is_of_matrix(self) -> bool {
        matches!(self, Self::Columns | Self::Rows)
    }
}

/// The user's graph or matrix, and how the graph to color is derived from it.
#[derive(Clone, Debug)]
pub struct Derivation {
    /// What is colored.
    pub of: Elements,
    /// Elements within so many steps of each other must differ.
    pub distance: usize,
    /// The numbers of rows and of columns. For a graph, both are its number of vertices.
    pub shape: [usize; 2],
    /// The edges, with parallel ones, or the rows and columns of the entries.
    pub pairs: Vec<(Vertex, Vertex)>,
    /// The names of the vertices, or of the columns or rows that are colored, unless they are numbers.
    pub names: Option<Arc<NameSet>>,
    /// The indices of the edges, sorted by their ends.
    by_ends: OnceLock<Vec<u32>>,
}

impl Derivation {
    /// It is an error if one of the `pairs` lies outside the `shape`.
    pub fn new(
        (of, distance): (Elements, usize),
        shape: [usize; 2],
        pairs: Vec<(Vertex, Vertex)>,
        names: Option<Arc<NameSet>>,
    ) -> Result<Self, ModelError> {
        let (rows, columns) =
            (pairs.iter().map(|it| it.0).max(), pairs.iter().map(|it| it.1).max());
        for (last, vertex_count) in [rows, columns].into_iter().zip(shape) {
            if vertex_count > MAX_VERTICES {
                return Err(ModelError::TooManyVertices(vertex_count));
            } else if let Some(index) = last.map(Vertex::index).filter(|&it| it >= vertex_count) {
                return Err(ModelError::NoSuchVertex { index, vertex_count });
            }
        }
        Ok(Self { of, distance, shape, pairs, names, by_ends: OnceLock::new() })
    }

    /// The number of the user's vertices, or of the columns or rows that are colored.
    pub fn base_count(&self) -> usize {
        self.shape[usize::from(self.of == Elements::Columns)]
    }

    /// How many of the derived vertices come before those that stand for edges.
    pub fn first_edge(&self) -> usize {
        if self.of == Elements::Edges { 0 } else { self.base_count() }
    }

    /// The ends of the edge that a derived `vertex` stands for, if it stands for one.
    pub fn ends(&self, vertex: Vertex) -> Option<(Vertex, Vertex)> {
        let index = vertex.index().checked_sub(self.first_edge())?;
        self.pairs.get(index).copied().filter(|_| self.of.has_edges())
    }

    /// The graph to color.
    pub fn graph(&self) -> Result<Graph, ModelError> {
        let near = match self.of {
            Elements::Vertices => Graph::from_edges(self.base_count(), self.pairs.clone())?,
            Elements::Edges => self.line_graph()?,
            Elements::Total => self.total_graph()?,
            Elements::Columns => {
                self.intersections(self.shape[0], |&(row, column)| (row, column))?
            }
            Elements::Rows => self.intersections(self.shape[1], |&(row, column)| (column, row))?,
        };
        power::of(near, self.distance)
    }

    /// Each edge's derived vertex, with the index of each of its distinct ends.
    fn incidences(&self) -> impl Iterator<Item = (usize, Vertex)> + Clone {
        self.pairs.iter().zip(self.first_edge()..).flat_map(|(&(u, v), index)| {
            let ends = [u, v].into_iter().take(if u == v { 1 } else { 2 });
            ends.map(move |end| (end.index(), Vertex::new(index)))
        })
    }

    /// A loop meets itself, so it can take no color.
    fn loops(&self) -> Vec<Vertex> {
        let indices = self.pairs.iter().positions(|(u, v)| u == v);
        indices.map(|index| Vertex::new(self.first_edge() + index)).collect()
    }

    /// House i has the edges at vertex i.
    fn line_graph(&self) -> Result<Graph, ModelError> {
        let houses = Cliques::defining(self.base_count(), self.incidences());
        let at = |end: Vertex| houses.get(end.index());
        // An edge meets the others at both its ends, and its parallel ones twice.
        let (mut degrees, mut parallel) = (vec![0; self.pairs.len()], vec![0; houses.len()]);
        for u in (0..houses.len()).map(Vertex::new) {
            let other_end = |edge: &Vertex| match self.pairs[edge.index()] {
                (first, second) if first == u => second,
                (first, _) => first,
            };
            at(u).iter().for_each(|edge| parallel[other_end(edge).index()] += 1);
            for (edge, v) in at(u).iter().map(|edge| (edge, other_end(edge))) {
                let beyond = if u == v { 0 } else { at(v).len() - parallel[v.index()] };
                degrees[edge.index()] = at(u).len() - 1 + beyond;
            }
            at(u).iter().for_each(|edge| parallel[other_end(edge).index()] = 0);
        }
        Graph::of_houses(self.pairs.len(), houses, Some(degrees), self.loops())
    }

    /// House i has vertex i and its edges. After those, each edge has a house for its two ends.
    fn total_graph(&self) -> Result<Graph, ModelError> {
        let count = self.base_count();
        let own = (0..count).map(|index| (index, Vertex::new(index)));
        let ends = self.incidences().map(|(end, edge)| (edge.index(), Vertex::new(end)));
        let total = count + self.pairs.len();
        let houses = Cliques::defining(total, own.chain(self.incidences()).chain(ends));
        Graph::of_houses(total, houses, None, self.loops())
    }

    /// There are `count` houses, and `place` gives the house and the vertex of an entry.
    fn intersections(
        &self,
        count: usize,
        place: impl Fn(&(Vertex, Vertex)) -> (Vertex, Vertex) + Clone,
    ) -> Result<Graph, ModelError> {
        let entries = self.pairs.iter().map(place).map(|(house, vertex)| (house.index(), vertex));
        let houses = Cliques::defining(count, entries).without_repeats();
        Graph::of_houses(self.base_count(), houses, None, Vec::new())
    }
}
