//! Which vertex to choose a color for: one with the fewest colors left.
//!
//! In a small graph, ties go to the vertex that competes for a color with the most neighbors, after
//! the idea of Sewell (1996). That takes a scan of all vertices, so a large graph keeps them in a
//! tournament instead, with ties going to the highest degree. There, a vertex with more colors than
//! neighbors waits until the end, since it can never be left without one. Those vertices then go
//! in their own order, which spares most of the cache misses.

use trichrome_model::{Graph, Instance, MAX_COLORS, MAX_VERTICES, Vertex};

use crate::backend::domains::Domains;
use crate::backend::tournament::Tournament;

/// The most vertices that are scanned.
const SCANNED_VERTICES: usize = 1024;

pub(super) struct VertexSelector<'a> {
    graph: &'a Graph,
    /// These are colored first. While all colors are interchangeable, each vertex of a clique has
    /// only one color worth trying, so the search starts deep for free.
    first_clique: &'a [Vertex],
    tournament: Option<Tournament<VertexKey>>,
}

/// From the high bits down: the colors left, the degree inverted, and the vertex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct VertexKey(u64);

impl VertexKey {
    const VERTEX_BITS: u32 = MAX_VERTICES.ilog2() + 1;
    const SIZE_BITS: u32 = (MAX_COLORS + 2).ilog2() + 1;
    const SIZE_SHIFT: u32 = 64 - Self::SIZE_BITS;
    const MAX_DEGREE: usize = (1 << (Self::SIZE_SHIFT - Self::VERTEX_BITS)) - 1;

    /// The inverted degree of a vertex that waits, which ranks as if it had no neighbors.
    const WAITING: u64 = (Self::MAX_DEGREE as u64) << Self::VERTEX_BITS;

    fn new(vertex: Vertex, degree: usize, size: u32) -> Self {
        let degree = if size as usize > degree { 0 } else { degree };
        let inverted = Self::MAX_DEGREE.saturating_sub(degree) as u64;
        Self(inverted << Self::VERTEX_BITS | vertex.index() as u64).with_size(size)
    }

    /// Sizes 0 and 1 wrap around to come last: such a vertex leaves nothing to choose.
    #[inline]
    fn with_size(self, size: u32) -> Self {
        let waits = self.0 & Self::WAITING == Self::WAITING && size > 1;
        let size = if waits { MAX_COLORS as u32 + 1 } else { size };
        let rest = self.0 & ((1 << Self::SIZE_SHIFT) - 1);
        Self(u64::from(size.wrapping_sub(2)) << Self::SIZE_SHIFT | rest)
    }

    fn vertex(self) -> Vertex {
        Vertex::new((self.0 & ((1 << Self::VERTEX_BITS) - 1)) as usize)
    }
}

impl<'a> VertexSelector<'a> {
    pub(super) fn new<const ONE_WORD: bool>(
        instance: &'a Instance,
        domains: &Domains<ONE_WORD>,
    ) -> Self {
        let graph = instance.graph();
        let rank = |v| VertexKey::new(v, graph.degree(v), domains.size(v));
        Self {
            graph,
            first_clique: if instance.treats_colors_alike() {
                graph.large_clique().vertices()
            } else {
                &[]
            },
            tournament: (graph.vertex_count() > SCANNED_VERTICES)
                .then(|| Tournament::new(graph.vertices().map(rank).collect())),
        }
    }

    /// Takes note that the domains of `vertex` and of `others` have changed.
    #[inline]
    pub(super) fn update<const ONE_WORD: bool>(
        &mut self,
        vertex: Vertex,
        others: &[Vertex],
        domains: &Domains<ONE_WORD>,
    ) {
        if let Some(tournament) = &mut self.tournament {
            for changed in others.iter().chain([&vertex]) {
                let rank = tournament.get(changed.index()).with_size(domains.size(*changed));
                tournament.set(changed.index(), rank);
            }
        }
    }

    /// An uncolored vertex, of which there must be one.
    pub(super) fn next_vertex<const ONE_WORD: bool>(
        &self,
        domains: &Domains<ONE_WORD>,
        work: &mut usize,
    ) -> Option<Vertex> {
        // The first clique is colored in order, but for vertices that are forced along the way.
        if let Some(&vertex) = self.first_clique.iter().find(|&&vertex| domains.size(vertex) > 1) {
            return Some(vertex);
        }
        if let Some(tournament) = &self.tournament {
            return tournament.least().map(VertexKey::vertex);
        }
        let spare_colors = |vertex| domains.size(vertex).wrapping_sub(2);
        let fewest = self.graph.vertices().map(spare_colors).min()?;
        *work += self.graph.vertex_count();
        let tied = self.graph.vertices().rev().filter(|&vertex| spare_colors(vertex) == fewest);
        tied.max_by_key(|&vertex| {
            *work += self.graph.degree(vertex) + domains.words();
            let own = domains.of(vertex);
            let competes = |&&other: &&Vertex| {
                own.iter().zip(domains.of(other)).any(|(own, other)| own & other != 0)
            };
            self.graph.neighbors(vertex).iter().filter(competes).count()
        })
    }
}
