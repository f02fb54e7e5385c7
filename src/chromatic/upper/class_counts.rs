//! How many neighbors each vertex has in each color class.

use fearless_simd::Simd;
use trichrome_model::bit_matrix::BitMatrix;
use trichrome_model::{Color, Graph, Instance, Vertex};

use super::usable_colors::UsableColors;
use crate::chromatic::counts::{CLOSED, CountBlock, LANES, add_row, block_count, count_at};
use crate::chromatic::storage::dense_matrix;
use crate::chromatic::tuning;

#[derive(Clone)]
pub(super) struct ClassCounts<'a> {
    pub(super) graph: &'a Graph,
    /// The matrix of a dense graph.
    pub(super) matrix: Option<&'a BitMatrix>,
    pub(super) color_count: usize,
    /// The blocks for each color. It is odd, so that the counts of one vertex do not all compete for
    /// one set of the cache.
    stride: usize,
    blocks: Vec<CountBlock>,
}

impl<'a> ClassCounts<'a> {
    /// With no vertex colored, and the colors that a vertex may not take closed. `None` if the
    /// instance is too large, or a vertex has no color to try.
    pub(super) fn new(instance: &'a Instance) -> Option<Self> {
        let (graph, color_count) = (&**instance.graph(), instance.color_count());
        if graph.vertex_count() * color_count > tuning::LOCAL_SEARCH_MAX_PAIRS {
            return None;
        }
        let usable = UsableColors::of(instance)?;
        let (stride, matrix) = (block_count(graph.vertex_count()) + 1, dense_matrix(graph));
        let first = CountBlock([if instance.is_plain() { 0 } else { CLOSED }; LANES]);
        let blocks = vec![first; stride * color_count];
        let mut counts = Self { graph, matrix, color_count, stride, blocks };
        for vertex in graph.vertices().filter(|_| !instance.is_plain()) {
            usable.get(vertex).iter().for_each(|&color| *counts.at(vertex, color) = 0);
        }
        Some(counts)
    }

    /// Whether no count can reach [`CLOSED`] while the classes are no larger than `size`.
    pub(super) fn holds_class_of(&self, size: usize) -> bool {
        size.min(self.graph.max_degree()) < usize::from(CLOSED)
    }

    /// The count, plus [`CLOSED`] if `vertex` may not move to `color`.
    #[inline(always)]
    pub(super) fn at(&mut self, vertex: Vertex, color: Color) -> &mut u16 {
        count_at(&mut self.blocks[color.index() * self.stride..], vertex.index())
    }

    /// As [`ClassCounts::at`], for each color in turn.
    #[inline(always)]
    pub(super) fn of_vertex(&self, vertex: Vertex) -> impl Iterator<Item = u16> + Clone {
        let blocks = self.blocks[vertex.index() / LANES..].iter().step_by(self.stride);
        blocks.map(move |block| block.0[vertex.index() % LANES])
    }

    /// Adds `change` to the count for `color` of each neighbor of `vertex`.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, simd: S, vertex: Vertex, color: Color, change: u16) {
        let blocks = &mut self.blocks[color.index() * self.stride..][..self.stride];
        match self.matrix {
            Some(matrix) => add_row::<false, _>(simd, blocks, matrix.row(vertex.index()), change),
            None => self.graph.neighbors(vertex).iter().for_each(|other| {
                let count = count_at(blocks, other.index());
                *count = count.wrapping_add(change);
            }),
        }
    }

    /// Roughly the work of [`ClassCounts::add`].
    #[inline(always)]
    pub(super) fn work(&self, vertex: Vertex) -> usize {
        if self.matrix.is_some() { 4 + self.stride / 2 } else { 4 + self.graph.degree(vertex) }
    }
}
