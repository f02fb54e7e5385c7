//! A subproblem on [`CoverTables`]. Each node has its own bit set of the live options, and its own vectors of how
//! many options each item has and needs. So nothing is ever undone.
//!
//! Choosing an option strikes out its conflicts. The new counts are then the sum of the vectors of the options
//! that are left, or the old counts less those of the options that are gone, whichever are fewer.

use fearless_simd::{Bytes, Simd, SimdBase, SimdInt, SimdMask, u8x32, u16x16};
use trichrome_model::exact_cover::ExactCover;

use super::subproblem::{ItemChoice, OpenItem, Residual, Subproblem};
use super::tables::{CoverTables, LaneBlock, lane, set_lane};

/// The nodes from the root to the current one. They keep their memory from one subproblem to the next.
#[derive(Default)]
pub(super) struct DenseStack {
    /// For each node, the option that leads to it and the number of live options.
    heads: Vec<(u32, u32)>,
    live: Vec<u64>,
    /// The options that lead to it, where the tables have multiplicities.
    chosen: Vec<u64>,
    /// For each node, one more than each count, and then each need.
    blocks: Vec<LaneBlock>,
    /// The options whose vectors are being added up.
    summed: Vec<u32>,
}

/// `WORDS` and `BLOCKS` are those of the tables, or 0 for any number.
pub(super) struct DenseCover<'a, S, const WIDE: bool, const WORDS: usize, const BLOCKS: usize> {
    simd: S,
    problem: &'a ExactCover,
    tables: &'a mut CoverTables,
    stack: &'a mut DenseStack,
    depth: usize,
}

pub(super) struct DenseCursor {
    depth: usize,
    row: usize,
    /// The untried options of the row in one of its words.
    word: usize,
    bits: u64,
    /// Whether a later option could be chosen with an earlier one, so that those must be struck out.
    excludes: bool,
}

/// Roughly the cycles that a node takes.
pub(super) fn node_cost(words: usize, blocks: usize) -> usize {
    40 + 10 * words + 15 * blocks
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

impl<'a, S: Simd, const WIDE: bool, const WORDS: usize, const BLOCKS: usize>
    DenseCover<'a, S, WIDE, WORDS, BLOCKS>
{
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        problem: &'a ExactCover,
        tables: &'a mut CoverTables,
        stack: &'a mut DenseStack,
    ) -> Self {
        let (words, option_count) = (tables.words, tables.options.len());
        let depth = tables.max_depth + 1;
        grow(&mut stack.heads, depth);
        grow(&mut stack.live, depth * words);
        grow(&mut stack.chosen, if tables.has_multiplicities { depth * words } else { words });
        grow(&mut stack.blocks, depth * 2 * tables.blocks);
        grow(&mut stack.summed, option_count);
        stack.heads[0] = (0, option_count as u32);
        stack.live[..words].copy_from_slice(&tables.rows[tables.items.len() * words..][..words]);
        stack.chosen[..words].fill(0);
        stack.blocks[..tables.root.len()].copy_from_slice(&tables.root);
        Self { simd, problem, tables, stack, depth: 0 }
    }

    #[inline(always)]
    fn words(&self) -> usize {
        if WORDS == 0 { self.tables.words } else { WORDS }
    }

    #[inline(always)]
    fn blocks(&self) -> usize {
        if BLOCKS == 0 { self.tables.blocks } else { BLOCKS }
    }

    #[inline(always)]
    fn live(&self, depth: usize) -> &[u64] {
        &self.stack.live[depth * self.words()..][..self.words()]
    }

    /// The counts and the needs of the current node.
    #[inline(always)]
    fn vectors(&self) -> (&[LaneBlock], &[LaneBlock]) {
        self.stack.blocks[self.depth * 2 * self.blocks()..][..2 * self.blocks()]
            .split_at(self.blocks())
    }

    /// Makes the node below the one at `depth` the current one, with `option` chosen.
    #[inline(always)]
    fn choose(&mut self, depth: usize, option: usize) -> ItemChoice {
        let words = self.words();
        let start = self.tables.find_conflicts(self.problem, option, words);
        let conflicts = &self.tables.conflict_words()[start..][..words];
        let (before, after) = self.stack.live[depth * words..][..2 * words].split_at_mut(words);
        for at in 0..words {
            after[at] = before[at] & !conflicts[at];
        }
        if self.tables.has_multiplicities {
            let (earlier, chosen) =
                self.stack.chosen[depth * words..][..2 * words].split_at_mut(words);
            for at in 0..words {
                chosen[at] = earlier[at] | u64::from(at == option / 64) << (option % 64);
            }
            for &row in self.tables.limited.of(option) {
                let options = &self.tables.rows[row as usize * words..][..words];
                if common_count(options, chosen) == self.tables.items[row as usize].room {
                    (0..words).for_each(|at| after[at] &= !options[at]);
                }
            }
        }
        let live_count = common_count(after, after);
        let sums_live = 2 * live_count <= self.stack.heads[depth].1;
        (self.stack.heads[depth + 1], self.depth) = ((option as u32, live_count), depth + 1);
        match BLOCKS == 0 && self.tables.has_lane_lists {
            true => self.count_by_lists(depth, option, sums_live),
            false => self.count_by_vectors(depth, option, sums_live),
        }
        self.root()
    }

    /// Works out the vectors of the node below `depth`, from its live options if it `sums_live`.
    #[inline(always)]
    fn count_by_vectors(&mut self, depth: usize, option: usize, sums_live: bool) {
        use std::ops::{Add, Sub};

        let (simd, words, blocks, vectors) =
            (self.simd, self.words(), self.blocks(), &self.tables.vectors[..]);
        let live = &self.stack.live[depth * words..][..2 * words];
        let (before, after) =
            self.stack.blocks[depth * 2 * blocks..][..4 * blocks].split_at_mut(2 * blocks);
        let (gone_mask, zero) = (if sums_live { 0 } else { u64::MAX }, u8x32::splat(simd, 0));
        let one = if WIDE { u16x16::splat(simd, 1).to_bytes() } else { u8x32::splat(simd, 1) };
        let (mut summed_count, mut sums) = (0, [zero; 2]);
        for at in 0..words {
            let mut bits = live[words + at] ^ (live[at] & gone_mask);
            while bits != 0 {
                let start = (64 * at + bits.trailing_zeros() as usize) * blocks;
                bits &= bits - 1;
                for (sum, vector) in sums.iter_mut().zip(&vectors[start..start + blocks.min(2)]) {
                    *sum = lanewise!(*sum, add, load(simd, vector));
                }
                if BLOCKS == 0 {
                    self.stack.summed[summed_count] = start as u32;
                    summed_count += 1;
                }
            }
        }
        for block in 0..blocks {
            if block >= 2 && block % 2 == 0 {
                sums = [zero; 2];
                for &start in &self.stack.summed[..summed_count] {
                    let pair = &vectors[start as usize + block..][..2];
                    sums = [
                        lanewise!(sums[0], add, load(simd, &pair[0])),
                        lanewise!(sums[1], add, load(simd, &pair[1])),
                    ];
                }
            }
            let sum = if block % 2 == 0 { sums[0] } else { sums[1] };
            let (added, subtracted) =
                (lanewise!(one, add, sum), lanewise!(load(simd, &before[block]), sub, sum));
            let mask = u8x32::splat(simd, gone_mask as u8);
            after[block].0 = (subtracted & mask | added & !mask).to_array();
            let (need, own) = (
                load(simd, &before[blocks + block]),
                load(simd, &vectors[option * blocks + block]),
            );
            after[blocks + block].0 = lanewise!(need, saturating_sub, own).to_array();
        }
    }

    /// The same where each option has a list of its lanes.
    #[inline(always)]
    fn count_by_lists(&mut self, depth: usize, option: usize, sums_live: bool) {
        let (words, blocks, lanes) = (self.words(), self.blocks(), &self.tables.lanes);
        let live = &self.stack.live[depth * words..][..2 * words];
        let (before, after) =
            self.stack.blocks[depth * 2 * blocks..][..4 * blocks].split_at_mut(2 * blocks);
        after.copy_from_slice(before);
        let (counts, needs) = after.split_at_mut(blocks);
        if sums_live {
            let one = if WIDE {
                u16x16::splat(self.simd, 1).to_bytes()
            } else {
                u8x32::splat(self.simd, 1)
            };
            counts.fill(LaneBlock(one.to_array()));
        }
        let (gone_mask, change) = if sums_live { (0, 1) } else { (u64::MAX, u32::MAX) };
        for at in 0..words {
            let mut bits = live[words + at] ^ (live[at] & gone_mask);
            while bits != 0 {
                for &own in lanes.of(64 * at + bits.trailing_zeros() as usize) {
                    set_lane(
                        counts,
                        own as usize,
                        WIDE,
                        lane(counts, own as usize, WIDE).wrapping_add(change),
                    );
                }
                bits &= bits - 1;
            }
        }
        for &own in lanes.of(option) {
            set_lane(needs, own as usize, WIDE, lane(needs, own as usize, WIDE).saturating_sub(1));
        }
    }

    /// Strikes out `option` at the node at `depth`.
    #[inline(always)]
    fn exclude(&mut self, depth: usize, option: usize) {
        use std::ops::Sub;

        let (simd, words, blocks) = (self.simd, self.words(), self.blocks());
        self.stack.live[depth * words + option / 64] &= !(1 << (option % 64));
        self.stack.heads[depth].1 -= 1;
        let counts = &mut self.stack.blocks[depth * 2 * blocks..][..blocks];
        if BLOCKS == 0 && self.tables.has_lane_lists {
            let lanes = self.tables.lanes.of(option).iter().map(|&own| own as usize);
            return lanes.for_each(|own| set_lane(counts, own, WIDE, lane(counts, own, WIDE) - 1));
        }
        for (count, own) in counts.iter_mut().zip(&self.tables.vectors[option * blocks..][..blocks])
        {
            count.0 = lanewise!(load(simd, count), sub, load(simd, own)).to_array();
        }
    }

    /// The degrees of the items of one block. One that needs no option has all bits set.
    #[inline(always)]
    fn degrees(&self, counts: &LaneBlock, needs: &LaneBlock) -> u8x32<S> {
        let (counts, needs) = (load(self.simd, counts), load(self.simd, needs));
        let is_done = match WIDE {
            true => u16x16::from_bytes(needs).simd_eq(0).to_vector().to_bytes(),
            false => needs.simd_eq(0).to_vector().to_bytes(),
        };
        lanewise!(counts, saturating_sub, needs) | is_done
    }
}

impl<S: Simd, const WIDE: bool, const WORDS: usize, const BLOCKS: usize> Subproblem
    for DenseCover<'_, S, WIDE, WORDS, BLOCKS>
{
    type Cursor = DenseCursor;

    #[inline(always)]
    fn root(&mut self) -> ItemChoice {
        let ((counts, needs), mut least) = (self.vectors(), u8x32::splat(self.simd, u8::MAX));
        for block in 0..self.blocks() {
            least = lanewise!(least, min, self.degrees(&counts[block], &needs[block]));
        }
        let (degree, done) = match WIDE {
            true => (u32::from(u16x16::from_bytes(least).reduce_min()), u32::from(u16::MAX)),
            false => (u32::from(least.reduce_min()), u32::from(u8::MAX)),
        };
        if BLOCKS == 0 && degree == 0 {
            return ItemChoice { degree, item: 0 };
        }
        // The lanes of two blocks are looked at together, which takes no branch in a small subproblem.
        let (lane_count, mut first, mut lanes) = (if WIDE { 16 } else { 32 }, 0, 0);
        while lanes == 0 {
            for offset in 0..self.blocks().min(2) {
                let degrees = self.degrees(&counts[first + offset], &needs[first + offset]);
                let equal = match WIDE {
                    true => u16x16::from_bytes(degrees).simd_eq(degree as u16).to_bitmask(),
                    false => degrees.simd_eq(degree as u8).to_bitmask(),
                };
                lanes |= equal << (offset * lane_count);
            }
            if BLOCKS != 0 || lanes != 0 {
                break;
            }
            first += 2;
        }
        let item = (first * lane_count) as u32 + lanes.trailing_zeros();
        ItemChoice { degree: if degree == done { ItemChoice::SOLVED } else { degree }, item }
    }

    #[inline(always)]
    fn branch(&mut self, item: Option<u32>) -> DenseCursor {
        let row = item.map_or(self.tables.items.len(), |item| item as usize);
        let excludes =
            item.is_none() || (self.tables.has_multiplicities && self.tables.items[row].room > 1);
        let bits = self.tables.rows[row * self.words()] & self.live(self.depth)[0];
        DenseCursor { depth: self.depth, row, word: 0, bits, excludes }
    }

    #[inline(always)]
    fn next(&mut self, cursor: &mut DenseCursor) -> ItemChoice {
        while WORDS != 1 && cursor.bits == 0 {
            cursor.word += 1;
            cursor.bits = self.tables.rows[cursor.row * self.words() + cursor.word]
                & self.live(cursor.depth)[cursor.word];
        }
        let option = 64 * cursor.word + cursor.bits.trailing_zeros() as usize;
        cursor.bits &= cursor.bits - 1;
        let choice = self.choose(cursor.depth, option);
        if cursor.excludes {
            self.exclude(cursor.depth, option);
        }
        choice
    }

    #[inline(always)]
    fn force(&mut self, item: u32) -> ItemChoice {
        let (row, live) = (
            &self.tables.rows[item as usize * self.words()..][..self.words()],
            self.live(self.depth),
        );
        let word = if WORDS == 1 {
            0
        } else {
            (0..self.words()).find(|&at| row[at] & live[at] != 0).expect("it has an option")
        };
        let option = 64 * word + (row[word] & live[word]).trailing_zeros() as usize;
        self.choose(self.depth, option)
    }

    #[inline(always)]
    fn live_count(&self) -> usize {
        self.stack.heads[self.depth].1 as usize
    }

    #[inline(always)]
    fn needy_count(&self) -> usize {
        let mut count = 0;
        for needs in self.vectors().1 {
            count += match WIDE {
                true => {
                    u16x16::from_bytes(load(self.simd, needs)).simd_ne(0).to_bitmask().count_ones()
                }
                false => load(self.simd, needs).simd_ne(0).to_bitmask().count_ones(),
            };
        }
        count as usize
    }

    #[inline(always)]
    fn node_cost(&self) -> usize {
        node_cost(self.words(), self.blocks())
    }

    #[inline(always)]
    fn description_cost(&self) -> usize {
        4 * self.tables.items.len() + 10 * self.words()
    }

    fn add_path(&self, path: &mut Vec<usize>) {
        path.extend(
            self.stack.heads[1..=self.depth]
                .iter()
                .map(|head| self.tables.options[head.0 as usize] as usize),
        );
    }

    #[inline(always)]
    fn describe(&self, residual: &mut Residual) {
        let (tables, words, live, needs) =
            (&*self.tables, self.words(), self.live(self.depth), self.vectors().1);
        residual.items.clear();
        for (row, &OpenItem { item, need, room }) in tables.items.iter().enumerate() {
            let options = &tables.rows[row * words..][..words];
            let covered = match room {
                1 => u32::from(need == 1 && lane(needs, row, WIDE) == 0),
                _ => common_count(options, &self.stack.chosen[self.depth * words..][..words]),
            };
            let (need, room) = (need.saturating_sub(covered), room - covered);
            if need > 0 || (room > 0 && common_count(options, live) > room) {
                residual.items.push(OpenItem { item, need, room });
            }
        }
        residual.options.clear();
        for (at, mut bits) in live.iter().copied().enumerate() {
            while bits != 0 {
                residual.options.push(tables.options[64 * at + bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &LaneBlock) -> u8x32<S> {
    u8x32::load_array_ref(simd, &block.0)
}

#[inline(always)]
fn common_count(first: &[u64], second: &[u64]) -> u32 {
    let mut count = 0;
    for at in 0..first.len() {
        count += (first[at] & second[at]).count_ones();
    }
    count
}

fn grow<Element: Clone + Default>(elements: &mut Vec<Element>, length: usize) {
    elements.resize(elements.len().max(length), Element::default());
}
