//! The cliques of k vertices, indexed by vertex, and which of them need another look.

use std::sync::Arc;

use trichrome_model::{Graph, Instance, Vertex};

pub(super) struct FullCliques {
    graph: Arc<Graph>,
    size: usize,
    /// All cliques end to end.
    vertices: Vec<Vertex>,
    /// The cliques that hold vertex `v` are `memberships[starts[v]..starts[v + 1]]`. Both are empty
    /// if there are no cliques.
    starts: Vec<usize>,
    memberships: Vec<CliqueBlock>,
}

/// Some of the 64 cliques from number `64 * index` on, as bits.
#[derive(Clone, Copy)]
pub(super) struct CliqueBlock {
    index: usize,
    bits: u64,
}

impl Iterator for CliqueBlock {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let clique = self.index * 64 + self.bits.trailing_zeros() as usize;
        (self.bits != 0).then(|| {
            self.bits &= self.bits - 1;
            clique
        })
    }
}

impl FullCliques {
    pub(super) fn of(instance: &Instance) -> Self {
        let (graph, size) = (instance.graph().clone(), instance.color_count());
        // With two colors, forward checking already forces both ends of an edge.
        let cliques = (size > 2).then(|| instance.full_cliques()).into_iter().flatten();
        let vertices: Vec<_> = cliques.flat_map(|clique| clique.vertices()).copied().collect();

        let mut places: Vec<_> = (0..vertices.len()).map(|at| (vertices[at], at / size)).collect();
        places.sort_unstable();
        let mut starts = vec![0; if vertices.is_empty() { 0 } else { graph.vertex_count() + 1 }];
        let mut memberships = Vec::new();
        for run in places.chunk_by(|(u, a), (v, b)| u == v && a / 64 == b / 64) {
            let bits = run.iter().map(|(_, clique)| 1 << (clique % 64)).sum();
            memberships.push(CliqueBlock { index: run[0].1 / 64, bits });
            starts[run[0].0.index() + 1] += 1;
        }
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        Self { graph, size, vertices, starts, memberships }
    }

    pub(super) fn belong_to(&self, instance: &Instance) -> bool {
        Arc::ptr_eq(&self.graph, instance.graph()) && self.size == instance.color_count()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &[Vertex]> {
        self.vertices.chunks(self.size.max(1))
    }

    #[inline]
    pub(super) fn get(&self, clique: usize) -> &[Vertex] {
        &self.vertices[clique * self.size..][..self.size]
    }

    #[inline]
    fn holding(&self, vertex: Vertex) -> &[CliqueBlock] {
        match self.starts.get(vertex.index()..vertex.index() + 2) {
            Some(&[start, end]) => &self.memberships[start..end],
            _ => &[],
        }
    }
}

/// The cliques in which a vertex has lost a color since they were last examined.
pub(super) struct CliqueQueue {
    blocks: Vec<u64>,
    /// The indices of the blocks that are not zero.
    pending: Vec<usize>,
}

impl CliqueQueue {
    /// Every clique is in the queue at first.
    pub(super) fn new(cliques: &FullCliques) -> Self {
        let count = cliques.vertices.len().checked_div(cliques.size).unwrap_or(0);
        let mut blocks = vec![0; count.div_ceil(64)];
        (0..count).for_each(|clique| blocks[clique / 64] |= 1 << (clique % 64));
        Self { pending: (0..blocks.len()).collect(), blocks }
    }

    #[inline]
    pub(super) fn add_cliques_of(&mut self, vertex: Vertex, cliques: &FullCliques) {
        for block in cliques.holding(vertex) {
            let bits = &mut self.blocks[block.index];
            if *bits == 0 {
                self.pending.push(block.index);
            }
            *bits |= block.bits;
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<CliqueBlock> {
        let index = self.pending.pop()?;
        Some(CliqueBlock { index, bits: std::mem::take(&mut self.blocks[index]) })
    }

    pub(super) fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
