//! A graph that is stored as its houses: two vertices are adjacent if they share one.
//!
//! The edges at a vertex, or the columns in a row of a matrix, take far less room so than as pairs.
//! The checker and the first colorings need no more. Lists of neighbors are made only on demand.

use std::sync::Arc;

use super::{Graph, Memberships};
use crate::adjacency::into_starts;
use crate::clique::list::Cliques;
use crate::error::{MAX_DERIVED_EDGES, MAX_VERTICES, ModelError};
use crate::index::Vertex;

impl Graph {
    /// The graph whose edges are the pairs within `houses`. The `degrees` are counted unless they are known.
    pub(crate) fn of_houses(
        vertex_count: usize,
        houses: Cliques,
        degrees: Option<Vec<usize>>,
        loops: Vec<Vertex>,
    ) -> Result<Self, ModelError> {
        if vertex_count > MAX_VERTICES {
            return Err(ModelError::TooManyVertices(vertex_count));
        }
        let memberships = Memberships::new(vertex_count, &houses);
        let mut starts = degrees.map_or_else(|| memberships.degrees(&houses), Ok)?;
        starts.push(0);
        into_starts(&mut starts);
        let memberships = Some(Arc::new(memberships));
        Ok(Self { houses, memberships, ..Self::of_parts(starts, Vec::new(), loops) })
    }

    /// The houses of each vertex, if the graph is stored as its houses.
    #[doc(hidden)]
    #[inline]
    pub fn memberships(&self) -> Option<&Memberships> {
        self.memberships.as_deref()
    }

    /// Whether it has houses that were declared, as a puzzle's are, and is not stored as them.
    #[doc(hidden)]
    pub fn has_declared_houses(&self) -> bool {
        !self.houses.is_empty() && self.memberships.is_none()
    }

    /// Refuses a graph that is stored as its houses, and has too many edges to list.
    #[doc(hidden)]
    pub fn check_listable(&self) -> Result<(), ModelError> {
        match self.memberships.is_some() && self.edge_count() > MAX_DERIVED_EDGES {
            true => Err(ModelError::DerivedTooLarge(self.edge_count() as u64)),
            false => Ok(()),
        }
    }
}
