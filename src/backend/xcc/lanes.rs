//! Vectors that have a *lane* for each item, and the arithmetic that the dense search does on them.
//!
//! A vector of *counts* has one more than the number of each item's live options. Less the vector of their *needs*,
//! that gives their degrees.

use std::ops::{Add, Sub};

use fearless_simd::{Bytes, Simd, SimdBase, SimdInt, SimdMask, u8x32, u16x16};

use super::subproblem::ItemChoice;

/// The vectors of the 64 options of a word are followed by one of zeros. That is where the search for the next bit
/// of an empty word points, so bits can be taken in groups, with fewer branches to mispredict.
pub(super) const VECTORS_PER_WORD: usize = 65;

/// 32 lanes of 8 bits, or 16 lanes of 16 bits.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct LaneBlock([u8; 32]);

/// The place of the vector of `option` among all vectors.
#[inline(always)]
pub(super) fn vector_index(option: usize) -> usize {
    option + option / 64
}

/// The value in one `lane` of `blocks`, which has 16 bits if it `is_wide`.
#[inline(always)]
pub(super) fn lane(blocks: &[LaneBlock], lane: usize, is_wide: bool) -> u32 {
    match is_wide {
        true => u16::from_ne_bytes(blocks[lane / 16].0.as_chunks().0[lane % 16]).into(),
        false => blocks[lane / 32].0[lane % 32].into(),
    }
}

#[inline(always)]
pub(super) fn set_lane(blocks: &mut [LaneBlock], lane: usize, is_wide: bool, value: u32) {
    match is_wide {
        true => blocks[lane / 16].0.as_chunks_mut().0[lane % 16] = (value as u16).to_ne_bytes(),
        false => blocks[lane / 32].0[lane % 32] = value as u8,
    }
}

/// Applies a method of both kinds of vector to the lanes of two blocks.
macro_rules! lanewise {
    ($left:expr, $method:ident, $right:expr) => {
        match WIDE {
            true => u16x16::from_bytes($left).$method(u16x16::from_bytes($right)).to_bytes(),
            false => $left.$method($right),
        }
    };
}

/// The operations on vectors of so many `BLOCKS`. With 0, they have any even number.
#[derive(Clone, Copy)]
pub(super) struct LaneMath<S, const WIDE: bool, const BLOCKS: usize>(pub(super) S);

impl<S: Simd, const WIDE: bool, const BLOCKS: usize> LaneMath<S, WIDE, BLOCKS> {
    /// The lanes of one block.
    const LANES: usize = if WIDE { 16 } else { 32 };

    #[inline(always)]
    fn load(self, block: &LaneBlock) -> u8x32<S> {
        u8x32::load_array_ref(self.0, &block.0)
    }

    #[inline(always)]
    fn splat(self, value: u32) -> u8x32<S> {
        match WIDE {
            true => u16x16::splat(self.0, value as u16).to_bytes(),
            false => u8x32::splat(self.0, value as u8),
        }
    }

    /// A bit for each lane of `block` that has this `value`.
    #[inline(always)]
    fn lanes_with(self, block: u8x32<S>, value: u32) -> u64 {
        match WIDE {
            true => u16x16::from_bytes(block).simd_eq(value as u16).to_bitmask(),
            false => block.simd_eq(value as u8).to_bitmask(),
        }
    }

    /// The counts where no option is live.
    #[inline(always)]
    pub(super) fn empty_counts(self) -> LaneBlock {
        LaneBlock(self.splat(1).to_array())
    }

    /// No lane goes below 0.
    #[inline(always)]
    pub(super) fn subtract(self, from: &LaneBlock, block: &LaneBlock) -> LaneBlock {
        LaneBlock(lanewise!(self.load(from), saturating_sub, self.load(block)).to_array())
    }

    #[inline(always)]
    pub(super) fn nonzero_count(self, blocks: &[LaneBlock]) -> usize {
        let mut count = blocks.len() * Self::LANES;
        for block in blocks {
            count -= self.lanes_with(self.load(block), 0).count_ones() as usize;
        }
        count
    }

    /// Works out the counts `after` a step from the `vectors` of some `options`. Those are the live ones if it
    /// `sums_live`, and else those that have gone since `before`. `scratch` needs 64 places beyond one for each.
    #[inline(always)]
    pub(super) fn recount(
        self,
        (before, after): (&[LaneBlock], &mut [LaneBlock]),
        (options, sums_live): (impl ExactSizeIterator<Item = u64>, bool),
        vectors: &[LaneBlock],
        scratch: &mut [u32],
    ) {
        let (blocks, group) = (after.len(), if options.len() == 1 { 2 } else { 4 });
        let (mut listed, mut sums) = (0, [self.splat(0); 2]);
        for (word, mut bits) in options.enumerate() {
            let first = VECTORS_PER_WORD * word * blocks;
            if BLOCKS == 0 {
                // The sums do not fit in registers, so the vectors are listed, and added up a part at a time.
                let places = &mut scratch[listed..][..64];
                listed += bits.count_ones() as usize;
                for places in places.as_chunks_mut::<4>().0 {
                    if bits == 0 {
                        break;
                    }
                    for place in places {
                        *place = (first + take_lowest(&mut bits) * blocks) as u32;
                    }
                }
                continue;
            }
            let own = &vectors[first..][..VECTORS_PER_WORD * BLOCKS];
            while bits != 0 {
                for _ in 0..group {
                    let vector = &own[take_lowest(&mut bits) * BLOCKS..];
                    for block in 0..BLOCKS {
                        sums[block] = lanewise!(sums[block], add, self.load(&vector[block]));
                    }
                }
            }
        }
        let keeps = u8x32::splat(self.0, if sums_live { 0 } else { u8::MAX });
        for block in 0..blocks {
            if BLOCKS == 0 && block % 2 == 0 {
                sums = [self.splat(0); 2];
                for &start in &scratch[..listed] {
                    let pair = &vectors[start as usize + block..][..2];
                    sums = [
                        lanewise!(sums[0], add, self.load(&pair[0])),
                        lanewise!(sums[1], add, self.load(&pair[1])),
                    ];
                }
            }
            let sum = if block % 2 == 0 { sums[0] } else { sums[1] };
            let added = lanewise!(self.splat(1), add, sum);
            let subtracted = lanewise!(self.load(&before[block]), sub, sum);
            after[block].0 = (subtracted & keeps | added & !keeps).to_array();
        }
    }

    /// The degrees of the items of one block. One that needs no option has all bits set.
    #[inline(always)]
    fn degrees(self, counts: &LaneBlock, needs: &LaneBlock) -> u8x32<S> {
        let (counts, needs) = (self.load(counts), self.load(needs));
        let is_done = match WIDE {
            true => u16x16::from_bytes(needs).simd_eq(0).to_vector().to_bytes(),
            false => needs.simd_eq(0).to_vector().to_bytes(),
        };
        lanewise!(counts, saturating_sub, needs) | is_done
    }

    /// The least degree of any item, or [`ItemChoice::SOLVED`].
    #[inline(always)]
    pub(super) fn least_degree(self, counts: &[LaneBlock], needs: &[LaneBlock]) -> u32 {
        let mut least = self.splat(u32::MAX);
        for block in 0..counts.len() {
            least = lanewise!(least, min, self.degrees(&counts[block], &needs[block]));
        }
        // It is usually one of the lowest, and asking for each of those is quicker.
        for degree in 0..3 {
            if self.lanes_with(least, degree) != 0 {
                return degree;
            }
        }
        let (degree, done) = match WIDE {
            true => (u16x16::from_bytes(least).reduce_min(), u16::MAX),
            false => (least.reduce_min().into(), u8::MAX.into()),
        };
        if degree == done { ItemChoice::SOLVED } else { degree.into() }
    }

    /// The first item that has this `degree`. None before `start` may have it.
    #[inline(always)]
    pub(super) fn find_degree(
        self,
        (counts, needs): (&[LaneBlock], &[LaneBlock]),
        degree: u32,
        start: usize,
    ) -> Option<usize> {
        // The lanes of two blocks are looked at together, which takes no branch in a small subproblem.
        let mut first = if BLOCKS == 0 { start / Self::LANES / 2 * 2 } else { 0 };
        while first < counts.len() {
            let mut lanes = 0;
            for offset in 0..if BLOCKS == 1 { 1 } else { 2 } {
                let degrees = self.degrees(&counts[first + offset], &needs[first + offset]);
                lanes |= self.lanes_with(degrees, degree) << (offset * Self::LANES);
            }
            if lanes != 0 {
                return Some(first * Self::LANES + lanes.trailing_zeros() as usize);
            }
            first += 2;
        }
        None
    }
}

/// Clears the lowest bit of `bits`, and returns its place, or 64 if there is none.
#[inline(always)]
pub(super) fn take_lowest(bits: &mut u64) -> usize {
    let place = bits.trailing_zeros();
    *bits &= bits.wrapping_sub(1);
    place as usize
}
