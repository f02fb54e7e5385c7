//! Lists the independent sets of some least weight, by an exhaustive search.
//!
//! It prunes by one rule: a set has at most one vertex of a clique. So cliques are set aside while their
//! heaviest vertices together weigh less than a set lacks, and one of the other vertices must join it.

use std::cmp::Reverse;

use itertools::Itertools;
use trichrome_model::{Graph, Vertex};

use crate::stop::StopSignal;

/// The most vertices. The search holds a bit for each pair.
const MAX_VERTICES: usize = 4096;

/// Takes each set, as positions among the vertices, and its weight.
type SetVisitor<'a> = dyn FnMut(&[usize], u64) -> Result<(), String> + 'a;

/// Calls `visit` with each independent set among the distinct `vertices` that weighs at `least` so much.
pub(crate) fn for_each(
    graph: &Graph,
    vertices: &[(Vertex, u64)],
    least: u64,
    stop: &StopSignal<'_>,
    visit: &mut SetVisitor<'_>,
) -> Result<(), String> {
    if vertices.len() > MAX_VERTICES {
        return Err(format!("it has weights for more than {MAX_VERTICES} vertices"));
    }
    let key = |&at: &usize| (Reverse(vertices[at].1), graph.degree(vertices[at].0));
    let order = (0..vertices.len()).sorted_by_key(key).collect_vec();
    let words = order.len().div_ceil(64);
    let mut neighbors = vec![0; order.len() * words];
    for (row, &own) in order.iter().enumerate() {
        stop.allow(order.len())?;
        for other in
            order.iter().positions(|&other| graph.adjacent(vertices[own].0, vertices[other].0))
        {
            neighbors[row * words + other / 64] |= 1 << (other % 64);
        }
    }
    let weights = order.iter().map(|&at| vertices[at].1).collect();
    let search = HeavySetSearch { words, neighbors, weights };
    search.run(least, stop, &mut |set, weight| {
        visit(&set.iter().map(|&at| order[at]).collect_vec(), weight)
    })
}

/// The search numbers the vertices from the heaviest, and has sets of them as rows of bits.
struct HeavySetSearch {
    words: usize,
    neighbors: Vec<u64>,
    weights: Vec<u64>,
}

impl HeavySetSearch {
    fn run(
        &self,
        least: u64,
        stop: &StopSignal<'_>,
        visit: &mut SetVisitor<'_>,
    ) -> Result<(), String> {
        let (words, mut chosen, mut weight) = (self.words, Vec::new(), 0);
        // For each size of the set, a row of the vertices that may still join it, and one of those to branch on.
        let mut rows = vec![0; 2 * words * (self.weights.len() + 2)];
        (0..self.weights.len()).for_each(|vertex| rows[vertex / 64] |= 1 << (vertex % 64));
        let mut scratch = vec![0; 2 * words];
        self.choose_branches(&mut rows[..2 * words], least, &mut scratch);
        loop {
            let (own, deeper) = rows[2 * words * chosen.len()..].split_at_mut(2 * words);
            let Some(word) = own[words..].iter().rposition(|&word| word != 0) else {
                let Some(last): Option<usize> = chosen.pop() else { return Ok(()) };
                weight -= self.weights[last];
                continue;
            };
            let bit = own[words + word].ilog2();
            let vertex = 64 * word + bit as usize;
            own[word] ^= 1 << bit;
            own[words + word] ^= 1 << bit;
            for ((next, own), neighbors) in
                deeper.iter_mut().zip(&*own).zip(self.neighbors_of(vertex))
            {
                *next = own & !neighbors;
            }
            chosen.push(vertex);
            weight += self.weights[vertex];
            if weight >= least {
                visit(&chosen, weight)?;
            }
            stop.allow(16 * words)?;
            self.choose_branches(
                &mut deeper[..2 * words],
                least.saturating_sub(weight),
                &mut scratch,
            );
        }
    }

    #[inline]
    fn neighbors_of(&self, vertex: usize) -> &[u64] {
        &self.neighbors[vertex * self.words..][..self.words]
    }

    /// Fills the second of two `rows` with candidates of the first, such that the others cannot supply what
    /// is `lacking`.
    #[inline]
    fn choose_branches(&self, rows: &mut [u64], mut lacking: u64, scratch: &mut [u64]) {
        let (candidates, branches) = rows.split_at_mut(self.words);
        let (rest, fitting) = scratch.split_at_mut(self.words);
        branches.copy_from_slice(candidates);
        rest.copy_from_slice(candidates);
        let lightest = self.weights.last().copied().unwrap_or(0);
        for first in 0..self.words {
            while rest[first] != 0 && lightest < lacking {
                let heaviest = self.weights[64 * first + rest[first].trailing_zeros() as usize];
                if heaviest >= lacking {
                    rest[first] &= rest[first] - 1;
                    continue;
                }
                lacking -= heaviest;
                fitting.copy_from_slice(rest);
                for word in first..self.words {
                    while fitting[word] != 0 {
                        let bit = fitting[word].trailing_zeros();
                        rest[word] ^= 1 << bit;
                        branches[word] ^= 1 << bit;
                        let neighbors = &self.neighbors_of(64 * word + bit as usize)[word..];
                        fitting[word..]
                            .iter_mut()
                            .zip(neighbors)
                            .for_each(|(own, other)| *own &= other);
                    }
                }
            }
        }
    }
}
