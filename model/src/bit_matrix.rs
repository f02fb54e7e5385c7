//! A square matrix of bits. For a dense graph it takes a small part of the memory of adjacency lists,
//! and a search can handle 64 vertices at a time.

use itertools::Itertools;

use crate::index::Vertex;

/// A square matrix with a row of 64-bit words for each vertex. Bits beyond the last column are zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitMatrix {
    side: usize,
    words: Vec<u64>,
}

/// The 64 rows and 64 columns of one block of the matrix.
type BitBlock = [u64; 64];

impl BitMatrix {
    /// A matrix of zeros, with so many rows and columns.
    pub fn new(side: usize) -> Self {
        Self { side, words: vec![0; side * side.div_ceil(64)] }
    }

    /// Sets the bit for each of these `pairs` of a row and a column.
    pub(crate) fn set(&mut self, pairs: impl Iterator<Item = (Vertex, Vertex)>) {
        let length = self.row_length();
        pairs.for_each(|(u, v)| {
            self.words[u.index() * length + v.index() / 64] |= 1 << (v.index() % 64)
        });
    }

    /// The number of rows, which is that of columns.
    #[inline]
    pub fn side(&self) -> usize {
        self.side
    }

    /// The number of words in a row.
    #[inline]
    pub fn row_length(&self) -> usize {
        self.side.div_ceil(64)
    }

    /// All rows, end to end.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Column `c` is bit `c % 64` of word `c / 64`.
    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.row_length()..][..self.row_length()]
    }

    /// The caller must leave the bits beyond the last column zero.
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let length = self.row_length();
        &mut self.words[row * length..][..length]
    }

    /// Makes each bit, and its mirror image across the diagonal, what `combine` makes of the two.
    /// The diagonal itself is cleared.
    pub fn symmetrize(&mut self, combine: impl Fn(u64, u64) -> u64) {
        // Blocks go by squares of eight, whose words share cache lines.
        let (length, eight) = (self.row_length(), |first: usize| first..first + 8);
        let squares = (0..length)
            .step_by(8)
            .flat_map(|down| (0..=down).step_by(8).map(move |across| (down, across)));
        let blocks =
            squares.flat_map(|(down, across)| eight(down).cartesian_product(eight(across)));
        for (down, across) in blocks.filter(|&(down, across)| across <= down && down < length) {
            let (own, mirrored) = (self.block(down, across), transposed(self.block(across, down)));
            let block = std::array::from_fn(|row| {
                combine(own[row], mirrored[row]) & !(u64::from(down == across) << row)
            });
            self.set_block(down, across, block);
            self.set_block(across, down, transposed(block));
        }
    }

    /// The matrix of the complement graph: each bit off the diagonal is inverted.
    #[must_use]
    pub fn complement(mut self) -> Self {
        let all = full_set(self.side);
        for index in 0..self.side {
            let row = self.row_mut(index);
            row.iter_mut().zip(&all).for_each(|(word, all)| *word ^= all);
            row[index / 64] &= !(1 << (index % 64));
        }
        self
    }

    /// The part on these rows and columns, numbered in their order.
    #[must_use]
    pub fn among(&self, indices: &[usize]) -> Self {
        let mut words = Vec::with_capacity(indices.len() * indices.len().div_ceil(64));
        for &index in indices {
            let row = self.row(index);
            let pack = |word, &other: &usize| word << 1 | u64::from(contains(row, other));
            words.extend(indices.chunks(64).map(|chunk| chunk.iter().rev().fold(0, pack)));
        }
        Self { side: indices.len(), words }
    }

    fn block(&self, down: usize, across: usize) -> BitBlock {
        let word = |row| self.words.get((64 * down + row) * self.row_length() + across);
        std::array::from_fn(|row| word(row).copied().unwrap_or(0))
    }

    fn set_block(&mut self, down: usize, across: usize, block: BitBlock) {
        for (row, word) in (64 * down..self.side).zip(block) {
            self.row_mut(row)[across] = word;
        }
    }
}

/// Swaps the two quarters off the diagonal, then does so within each quarter, and so on.
fn transposed(mut block: BitBlock) -> BitBlock {
    let mut low_halves = u64::from(u32::MAX);
    for half in [32, 16, 8, 4, 2, 1] {
        for rows in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & low_halves;
                (*upper, *lower) = (*upper ^ differing << half, *lower ^ differing);
            }
        }
        low_halves ^= low_halves << (half / 2);
    }
    block
}

/// The set of all numbers below `count`, as bits.
pub fn full_set(count: usize) -> Vec<u64> {
    (0..count.div_ceil(64)).map(|word| u64::MAX >> (64 - (count - 64 * word).min(64))).collect()
}

/// Whether the bit at `index` is set.
#[inline(always)]
pub fn contains(set: &[u64], index: usize) -> bool {
    set[index / 64] >> (index % 64) & 1 == 1
}

/// Inverts the bit at `index`.
#[inline(always)]
pub fn toggle(set: &mut [u64], index: usize) {
    set[index / 64] ^= 1 << (index % 64);
}

/// The positions of the bits that are set in `word`, in ascending order.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

/// The positions of the bits that are set, in ascending order.
#[inline(always)]
pub fn members(set: &[u64]) -> impl Iterator<Item = usize> + Clone {
    set.iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| 64 * at + bit))
}

/// The positions of the bits that are set in both, in ascending order.
#[inline(always)]
pub fn common_members(first: &[u64], second: &[u64]) -> impl Iterator<Item = usize> {
    let words = first.iter().zip(second).enumerate();
    words.flat_map(|(at, (first, second))| ones(first & second).map(move |bit| 64 * at + bit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_operation_agrees_with_its_definition_across_blocks() {
        let mut random = fastrand::Rng::with_seed(1);
        for side in [0, 1, 63, 64, 65, 600] {
            let pairs = (0..side).cartesian_product(0..side);
            let mut drawn = BitMatrix::new(side);
            pairs.clone().filter(|_| random.bool()).for_each(|(u, v)| toggle(drawn.row_mut(u), v));
            let mut mutual = drawn.clone();
            mutual.symmetrize(|own, mirrored| own & mirrored);
            let reversed = mutual.clone().complement().among(&(0..side).rev().collect_vec());
            for (u, v) in pairs {
                let is_mutual = contains(drawn.row(u), v) && contains(drawn.row(v), u);
                assert_eq!(contains(mutual.row(u), v), u != v && is_mutual);
                let found = contains(reversed.row(side - 1 - u), side - 1 - v);
                assert_eq!(found, u != v && !is_mutual);
            }
            let complement = mutual.complement();
            assert!((0..side).flat_map(|u| members(complement.row(u))).all(|v| v < side));
        }
    }
}
