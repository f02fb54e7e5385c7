//! A small count for each vertex, in blocks that the vector instructions take whole. Adding a row of
//! a bit matrix to them is the inner loop of the local searches.
//!
//! A block has 32 lanes with every kernel, so that a search takes the same steps on any processor.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};

pub(super) const LANES: usize = 32;

/// Added to a count to rule its move out. No true count reaches it.
pub(super) const CLOSED: u16 = 1 << 14;

/// Adding this takes one away, since counts wrap around.
pub(super) const MINUS_ONE: u16 = u16::MAX;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct CountBlock(pub(super) [u16; LANES]);

impl CountBlock {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> u16x32<S> {
        u16x32::load_array_ref(simd, &self.0)
    }

    /// Adds `change` in the `lanes` whose bits are set. Only the lowest 32 bits count.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, simd: S, lanes: u64, change: u16) {
        let counts = self.load(simd);
        let changed = mask16x32::from_bitmask(simd, lanes).select(counts + change, counts);
        changed.store_array(&mut self.0);
    }
}

/// The number of blocks that go with a row of a matrix of so many vertices.
pub(super) fn block_count(vertex_count: usize) -> usize {
    2 * vertex_count.div_ceil(64)
}

#[inline(always)]
pub(super) fn count_at(blocks: &mut [CountBlock], index: usize) -> &mut u16 {
    &mut blocks[index / LANES].0[index % LANES]
}

/// Adds `change` to the count of each member of `row`, or with `IS_INVERTED` of each other vertex.
#[inline(always)]
pub(super) fn add_row<const IS_INVERTED: bool, S: Simd>(
    simd: S,
    blocks: &mut [CountBlock],
    row: &[u64],
    change: u16,
) {
    for ([low, high], &word) in blocks.as_chunks_mut().0.iter_mut().zip(row) {
        let word = if IS_INVERTED { !word } else { word };
        low.add(simd, word, change);
        high.add(simd, word >> LANES, change);
    }
}
