//! A subproblem on [`CoverTables`]. Each node has its own bit set of the live options, and its own vectors of how
//! many options each item has and needs. So nothing is ever undone.
//!
//! Choosing an option strikes out its conflicts. The new counts are then the sum of the vectors of the options
//! that are left, or the old counts less those of the options that are gone, whichever are fewer. That is the costly
//! step, so it is put off while forced options are known, and left out where a dead end is.

use fearless_simd::Simd;
use trichrome_model::exact_cover::ExactCover;

use super::lanes::{LaneBlock, LaneMath, lane, set_lane, take_lowest};
use super::subproblem::{ItemChoice, OpenItem, Residual, Subproblem};
use super::tables::CoverTables;

/// With fewer words in a row, working out all counts is hardly slower than looking at one watched item.
const MIN_WATCHING_WORDS: usize = 3;

/// The nodes from the root to the current one. They keep their memory from one subproblem to the next.
#[derive(Default)]
pub(super) struct DenseStack {
    /// The options that lead to the current node.
    path: Vec<u32>,
    heads: Vec<NodeHead>,
    live: Vec<u64>,
    /// For each node, the set of the options that lead to it, where the tables have multiplicities.
    chosen: Vec<u64>,
    /// For each node, its counts and then its needs.
    blocks: Vec<LaneBlock>,
    scratch: Vec<u32>,
    /// For each option, the item that last had at most one way after it was chosen. It often has so again.
    watched: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct NodeHead {
    path_length: u32,
    live_count: u32,
}

/// `WORDS` and `BLOCKS` are those of the tables, or 0 for any number.
pub(super) struct DenseCover<'a, S, const WIDE: bool, const WORDS: usize, const BLOCKS: usize> {
    math: LaneMath<S, WIDE, BLOCKS>,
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
        grow(&mut stack.path, depth);
        grow(&mut stack.heads, depth);
        grow(&mut stack.live, depth * words);
        grow(&mut stack.chosen, if tables.has_multiplicities { depth * words } else { words });
        grow(&mut stack.blocks, depth * 2 * tables.blocks);
        grow(&mut stack.scratch, option_count + 64);
        stack.watched.clear();
        stack.watched.resize(option_count, 0);
        stack.heads[0] = NodeHead { path_length: 0, live_count: option_count as u32 };
        stack.live[..words].copy_from_slice(&tables.rows[tables.items.len() * words..][..words]);
        stack.chosen[..words].fill(0);
        stack.blocks[..tables.root.len()].copy_from_slice(&tables.root);
        Self { math: LaneMath(simd), problem, tables, stack, depth: 0 }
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

    #[inline(always)]
    fn row(&self, row: usize) -> &[u64] {
        &self.tables.rows[row * self.words()..][..self.words()]
    }

    #[inline(always)]
    fn counts(&self, depth: usize) -> &[LaneBlock] {
        &self.stack.blocks[2 * depth * self.blocks()..][..self.blocks()]
    }

    #[inline(always)]
    fn needs(&self, depth: usize) -> &[LaneBlock] {
        &self.stack.blocks[(2 * depth + 1) * self.blocks()..][..self.blocks()]
    }

    /// The first option of `item` that is live at `depth`.
    #[inline(always)]
    fn first_option(&self, item: usize, depth: usize) -> Option<usize> {
        let (row, live) = (self.row(item), self.live(depth));
        let word = (0..self.words()).find(|&at| row[at] & live[at] != 0)?;
        Some(64 * word + (row[word] & live[word]).trailing_zeros() as usize)
    }

    /// Takes the next option of `cursor`.
    #[inline(always)]
    fn advance(&self, cursor: &mut DenseCursor) -> usize {
        while WORDS != 1 && cursor.bits == 0 {
            cursor.word += 1;
            cursor.bits = self.row(cursor.row)[cursor.word] & self.live(cursor.depth)[cursor.word];
        }
        64 * cursor.word + take_lowest(&mut cursor.bits)
    }

    /// Chooses `option` at the node below `depth`. With the one that `is_first`, that node starts as a copy of its
    /// parent. Its counts are left for [`DenseCover::descend`].
    #[inline(always)]
    fn choose(&mut self, depth: usize, option: usize, is_first: bool) {
        let (words, blocks) = (self.words(), self.blocks());
        let length = self.stack.heads[depth + usize::from(!is_first)].path_length;
        self.stack.path[length as usize] = option as u32;
        self.stack.heads[depth + 1].path_length = length + 1;

        let start = self.tables.find_conflicts(self.problem, option, words);
        let conflicts = &self.tables.conflict_words()[start..][..words];
        let (before, after) = self.stack.live[depth * words..][..2 * words].split_at_mut(words);
        for at in 0..words {
            after[at] = if is_first { before[at] } else { after[at] } & !conflicts[at];
        }
        if self.tables.has_multiplicities {
            let (earlier, chosen) =
                self.stack.chosen[depth * words..][..2 * words].split_at_mut(words);
            for at in 0..words {
                let own = u64::from(at == option / 64) << (option % 64);
                chosen[at] = if is_first { earlier[at] } else { chosen[at] } | own;
            }
            for &row in self.tables.limited.of(option) {
                let options = &self.tables.rows[row as usize * words..][..words];
                if common_count(options, chosen) == self.tables.items[row as usize].room {
                    (0..words).for_each(|at| after[at] &= !options[at]);
                }
            }
        }

        let (before, after) =
            self.stack.blocks[depth * 2 * blocks..][..4 * blocks].split_at_mut(2 * blocks);
        let (before, needs) = (&before[blocks..], &mut after[blocks..]);
        if BLOCKS == 0 && self.tables.has_lane_lists {
            if is_first {
                needs.copy_from_slice(before);
            }
            for own in self.tables.lanes.of(option).iter().map(|&own| own as usize) {
                set_lane(needs, own, WIDE, lane(needs, own, WIDE).saturating_sub(1));
            }
        } else {
            let own = self.tables.vector(option, blocks);
            for block in 0..blocks {
                let need = if is_first { &before[block] } else { &needs[block] };
                needs[block] = self.math.subtract(need, &own[block]);
            }
        }
    }

    /// Makes the node below `depth` the current one, unless it is a dead end. `option` was the last to be chosen.
    #[inline(always)]
    fn descend(&mut self, depth: usize, mut option: usize, nodes: &mut u64) -> ItemChoice {
        // The watched item alone may show a dead end, or a forced option.
        while self.words() >= MIN_WATCHING_WORDS {
            let item = self.stack.watched[option] as usize;
            let need = lane(self.needs(depth + 1), item, WIDE);
            let count = common_count(self.row(item), self.live(depth + 1));
            if count < need {
                return ItemChoice::DEAD_END;
            } else if count > need || need == 0 {
                break;
            }
            option = self.first_option(item, depth + 1).expect("it has as many as it needs");
            self.choose(depth, option, false);
            *nodes += 1;
        }
        self.recount(depth);
        self.depth = depth + 1;
        let watches = self.words() >= MIN_WATCHING_WORDS;
        let choice = self.choose_item(watches);
        if watches && choice.degree <= 1 {
            self.stack.watched[option] = choice.item;
        }
        choice
    }

    /// Works out the counts of the node below `depth`.
    #[inline(always)]
    fn recount(&mut self, depth: usize) {
        let (words, blocks) = (self.words(), self.blocks());
        let (earlier, live) = self.stack.live[depth * words..][..2 * words].split_at(words);
        let live_count = common_count(live, live);
        let sums_live = 2 * live_count <= self.stack.heads[depth].live_count;
        self.stack.heads[depth + 1].live_count = live_count;
        let gone_mask = if sums_live { 0 } else { u64::MAX };
        let options = (0..words).map(|at| live[at] ^ (earlier[at] & gone_mask));
        let (before, after) =
            self.stack.blocks[depth * 2 * blocks..][..3 * blocks].split_at_mut(2 * blocks);
        if BLOCKS != 0 || !self.tables.has_lane_lists {
            let (vectors, scratch) = (&self.tables.vectors, &mut self.stack.scratch);
            return self.math.recount((before, after), (options, sums_live), vectors, scratch);
        }
        match sums_live {
            true => after.fill(self.math.empty_counts()),
            false => after.copy_from_slice(&before[..blocks]),
        }
        let change = if sums_live { 1 } else { -1 };
        for (word, mut bits) in options.enumerate() {
            while bits != 0 {
                for &own in self.tables.lanes.of(64 * word + take_lowest(&mut bits)) {
                    let count = lane(after, own as usize, WIDE).wrapping_add_signed(change);
                    set_lane(after, own as usize, WIDE, count);
                }
            }
        }
    }

    /// The choice at the current node. At a dead end it has the item at fault only if it `names_dead_item`.
    #[inline(always)]
    fn choose_item(&self, names_dead_item: bool) -> ItemChoice {
        let (counts, needs) = (self.counts(self.depth), self.needs(self.depth));
        let degree = self.math.least_degree(counts, needs);
        if degree == ItemChoice::SOLVED || (degree == 0 && !names_dead_item) {
            return ItemChoice { degree, item: 0 };
        }
        let item = self.math.find_degree((counts, needs), degree, 0).expect("the least is there");
        ItemChoice { degree, item: item as u32 }
    }

    /// Strikes out `option` at the node at `depth`.
    #[inline(always)]
    fn exclude(&mut self, depth: usize, option: usize) {
        let (words, blocks) = (self.words(), self.blocks());
        self.stack.live[depth * words + option / 64] &= !(1 << (option % 64));
        self.stack.heads[depth].live_count -= 1;
        let counts = &mut self.stack.blocks[depth * 2 * blocks..][..blocks];
        if BLOCKS == 0 && self.tables.has_lane_lists {
            let lanes = self.tables.lanes.of(option).iter().map(|&own| own as usize);
            return lanes.for_each(|own| set_lane(counts, own, WIDE, lane(counts, own, WIDE) - 1));
        }
        for (count, own) in counts.iter_mut().zip(self.tables.vector(option, blocks)) {
            *count = self.math.subtract(count, own);
        }
    }
}

impl<S: Simd, const WIDE: bool, const WORDS: usize, const BLOCKS: usize> Subproblem
    for DenseCover<'_, S, WIDE, WORDS, BLOCKS>
{
    type Cursor = DenseCursor;

    #[inline(always)]
    fn root(&mut self) -> ItemChoice {
        self.choose_item(false)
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
    fn next(&mut self, cursor: &mut DenseCursor, nodes: &mut u64) -> ItemChoice {
        let option = self.advance(cursor);
        self.choose(cursor.depth, option, true);
        *nodes += 1;
        let choice = self.descend(cursor.depth, option, nodes);
        if cursor.excludes {
            self.exclude(cursor.depth, option);
        }
        choice
    }

    #[inline(always)]
    fn skip(&mut self, cursor: &mut DenseCursor) {
        let option = self.advance(cursor);
        if cursor.excludes {
            self.exclude(cursor.depth, option);
        }
    }

    /// It takes every item that has only one way by the old counts, which can only have become too high.
    #[inline(always)]
    fn force(&mut self, item: u32, nodes: &mut u64) -> ItemChoice {
        let (depth, mut item) = (self.depth, item as usize);
        let mut option = self.first_option(item, depth).expect("it has an option");
        self.choose(depth, option, true);
        *nodes += 1;
        while let Some(next) =
            self.math.find_degree((self.counts(depth), self.needs(depth + 1)), 1, item)
        {
            let Some(forced) = self.first_option(next, depth + 1) else {
                return ItemChoice::DEAD_END;
            };
            (item, option) = (next, forced);
            self.choose(depth, option, false);
            *nodes += 1;
        }
        self.descend(depth, option, nodes)
    }

    #[inline(always)]
    fn live_count(&self) -> usize {
        self.stack.heads[self.depth].live_count as usize
    }

    #[inline(always)]
    fn needy_count(&self) -> usize {
        self.math.nonzero_count(self.needs(self.depth))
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
        let own = &self.stack.path[..self.stack.heads[self.depth].path_length as usize];
        path.extend(own.iter().map(|&option| self.tables.options[option as usize] as usize));
    }

    #[inline(always)]
    fn describe(&self, residual: &mut Residual) {
        let (tables, words, live, needs) =
            (&*self.tables, self.words(), self.live(self.depth), self.needs(self.depth));
        residual.items.clear();
        for (row, &OpenItem { item, need, room }) in tables.items.iter().enumerate() {
            let options = self.row(row);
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
                residual.options.push(tables.options[64 * at + take_lowest(&mut bits)]);
            }
        }
    }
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
