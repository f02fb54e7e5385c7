//! A clique, and a list of them.

use std::ops::Deref;

use crate::index::Vertex;

/// Vertices that are pairwise adjacent. Only [`Clique::check`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clique<'a>(pub(super) &'a [Vertex]);

impl<'a> Clique<'a> {
    /// The vertices.
    pub fn vertices(self) -> &'a [Vertex] {
        self.0
    }
}

impl Deref for Clique<'_> {
    type Target = [Vertex];

    fn deref(&self) -> &[Vertex] {
        self.0
    }
}

/// Cliques of one graph, stored end to end.
#[derive(Clone, Debug, Default)]
pub struct Cliques {
    vertices: Vec<Vertex>,
    ends: Vec<usize>,
}

impl Cliques {
    /// The number of cliques.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The cliques in order.
    pub fn iter(&self) -> impl Iterator<Item = Clique<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(crate) fn get(&self, index: usize) -> Clique<'_> {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        Clique(&self.vertices[start..self.ends[index]])
    }

    pub(crate) fn push(&mut self, clique: Clique<'_>) {
        self.vertices.extend_from_slice(&clique);
        self.ends.push(self.vertices.len());
    }
}
