//! Simulated annealing of one clique, or one independent set, on a bit matrix.
//!
//! Each vertex has a count of the members that it conflicts with. The search sweeps over these counts
//! a block at a time. A vertex joins if its count is within a random slack, and displaces those
//! members. The slack grows with the temperature. A set can thus drift across the graph, where tabu
//! search, which swaps single vertices, stays near its start.

use fastrand::Rng;
use fearless_simd::prelude::*;
use trichrome_model::bit_matrix::{BitMatrix, contains};

use super::counts::{CLOSED, CountBlock, LANES, MINUS_ONE, add_row, block_count, count_at};
use super::noise::Slack;
use crate::budget::Meter;
use crate::kernel::{Kernel, vectorized};

/// With `IS_CLIQUE` two vertices conflict if they are not adjacent, and otherwise if they are.
pub(super) struct AnnealedSet<const IS_CLIQUE: bool> {
    pub(super) members: Vec<usize>,
    /// For each vertex, the members that it conflicts with. Members and padding are closed.
    conflicts: Vec<CountBlock>,
    next_block: usize,
}

impl<const IS_CLIQUE: bool> AnnealedSet<IS_CLIQUE> {
    pub(super) fn empty(vertex_count: usize) -> Self {
        let mut conflicts = vec![CountBlock::default(); block_count(vertex_count)];
        for padding in vertex_count..LANES * conflicts.len() {
            *count_at(&mut conflicts, padding) = CLOSED;
        }
        Self { members: Vec::new(), conflicts, next_block: 0 }
    }

    /// Roughly the work of one vertex joining or leaving.
    pub(super) fn move_work(&self) -> usize {
        20 + self.conflicts.len() / 2
    }

    /// Goes on until a move leaves at least `size` members, and says so, or until the work on `meter`
    /// comes to `limit`.
    pub(super) fn reaches(
        &mut self,
        size: usize,
        (matrix, kernel): (&BitMatrix, Kernel),
        slack: &Slack,
        random: &mut Rng,
        (meter, limit): (&mut Meter<'_>, u64),
    ) -> bool {
        vectorized!(kernel, simd => {
            while meter.used() < limit && !meter.is_spent_after(LANES * 2) {
                for _ in 0..LANES {
                    let Some(vertex) = self.next_newcomer(simd, slack, random) else { continue };
                    let displaced = self.admit(simd, matrix, vertex);
                    meter.charge((1 + displaced) * self.move_work());
                    if self.members.len() >= size {
                        return true;
                    }
                }
            }
            false
        })
    }

    /// A random vertex of the next block that may join, if there is one.
    #[inline(always)]
    fn next_newcomer<S: Simd>(
        &mut self,
        simd: S,
        slack: &Slack,
        random: &mut Rng,
    ) -> Option<usize> {
        let (block, bits) = (self.next_block, random.u64(..));
        self.next_block = if block + 1 == self.conflicts.len() { 0 } else { block + 1 };
        // A small independent set loses nothing by a swap, but a large clique is better kept whole.
        let most = slack.draw(bits) + u16::from(!IS_CLIQUE);
        let fitting = self.conflicts[block].load(simd).simd_le(most).to_bitmask() as u32;
        let first = (bits >> 32) as u32 % LANES as u32;
        let lane = (fitting.rotate_right(first).trailing_zeros() + first) as usize % LANES;
        (fitting != 0).then_some(LANES * block + lane)
    }

    /// Makes `vertex` a member, and returns how many had to leave.
    #[inline(always)]
    fn admit<S: Simd>(&mut self, simd: S, matrix: &BitMatrix, vertex: usize) -> usize {
        let (row, conflicts) = (matrix.row(vertex), &mut self.conflicts[..]);
        let (displaced, mut at) = (usize::from(*count_at(conflicts, vertex)), 0);
        for _ in 0..displaced {
            while contains(row, self.members[at]) == IS_CLIQUE {
                at += 1;
            }
            let member = self.members.swap_remove(at);
            add_row::<IS_CLIQUE, _>(simd, conflicts, matrix.row(member), MINUS_ONE);
            *count_at(conflicts, member) -= CLOSED;
        }
        add_row::<IS_CLIQUE, _>(simd, conflicts, row, 1);
        *count_at(conflicts, vertex) += CLOSED;
        self.members.push(vertex);
        displaced
    }
}
