//! A clique, and a list of them.

use std::ops::Deref;

use crate::adjacency::into_starts;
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

    /// The clique at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Clique<'_> {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        Clique(&self.vertices[start..self.ends[index]])
    }

    /// So many houses, of which `members` gives each pair of an index and a vertex. They are cliques by definition, for a graph that is stored as them.
    pub(crate) fn defining(
        count: usize,
        members: impl Iterator<Item = (usize, Vertex)> + Clone,
    ) -> Self {
        let mut ends = vec![0; count];
        members.clone().for_each(|(house, _)| ends[house] += 1);
        let mut vertices = vec![Vertex::new(0); into_starts(&mut ends)];
        members.for_each(|(house, vertex)| {
            vertices[ends[house]] = vertex;
            ends[house] += 1;
        });
        Self { vertices, ends }
    }

    /// The same, each in ascending order and with no vertex twice.
    pub(crate) fn without_repeats(mut self) -> Self {
        let (mut start, mut kept) = (0, 0);
        for end in &mut self.ends {
            self.vertices[start..*end].sort_unstable();
            for at in start..*end {
                let is_new = at + 1 == *end || self.vertices[at] != self.vertices[at + 1];
                self.vertices[kept] = self.vertices[at];
                kept += usize::from(is_new);
            }
            start = std::mem::replace(end, kept);
        }
        self.vertices.truncate(kept);
        self
    }

    pub(crate) fn push(&mut self, clique: Clique<'_>) {
        self.vertices.extend_from_slice(&clique);
        self.ends.push(self.vertices.len());
    }
}
