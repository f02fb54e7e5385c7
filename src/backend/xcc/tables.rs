//! A residual problem numbered anew, as bit sets of options and vectors of counts.
//!
//! Each item and each color has a *row*: the bit set of its options. The rows of the items that still need an
//! option come first, and each of those has a *lane* in the vectors, by the same number.

use trichrome_model::exact_cover::ExactCover;

use super::lanes::{LaneBlock, VECTORS_PER_WORD, set_lane, vector_index};
use super::subproblem::{OpenItem, Residual};

/// The most options, so that a count fits in 16 bits.
const MAX_OPTIONS: usize = 65_000;

/// The most options of an item for which a count fits in 8 bits.
const MAX_NARROW_COUNT: u32 = 253;

/// The most words of all the conflicts that are remembered.
const MAX_CONFLICT_WORDS: usize = 1 << 19;

const NO_ROW: u32 = u32::MAX;

/// A list of numbers for each option.
#[derive(Default)]
pub(super) struct OptionLists {
    starts: Vec<u32>,
    numbers: Vec<u32>,
}

impl OptionLists {
    fn fill<Numbers: Iterator<Item = u32>>(&mut self, lists: impl Iterator<Item = Numbers>) {
        self.starts.clear();
        self.numbers.clear();
        self.starts.push(0);
        for list in lists {
            self.numbers.extend(list);
            self.starts.push(self.numbers.len() as u32);
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, option: usize) -> &[u32] {
        &self.numbers[self.starts[option] as usize..self.starts[option + 1] as usize]
    }
}

/// The tables are built many times over, and keep their memory from one time to the next.
#[derive(Default)]
pub(super) struct CoverTables {
    /// The numbers that its options have in the whole problem.
    pub(super) options: Vec<u32>,
    /// The primary items, in the order of their rows.
    pub(super) items: Vec<OpenItem>,
    needy_count: usize,
    /// The most options that can be chosen.
    pub(super) max_depth: usize,
    /// The words of a row, and the blocks of a vector.
    pub(super) words: usize,
    pub(super) blocks: usize,
    pub(super) is_wide: bool,
    /// After the rows of `items` comes one that has all options.
    pub(super) rows: Vec<u64>,
    /// For each item of the whole problem and then for each color, its row. Those that have one are `numbered`.
    row_of: Vec<u32>,
    numbered: Vec<usize>,
    /// For each option, a vector with 1 in the lanes of its items. If those are few among many, it has the list
    /// of its `lanes` instead.
    pub(super) vectors: Vec<LaneBlock>,
    pub(super) lanes: OptionLists,
    pub(super) has_lane_lists: bool,
    /// Whether some item has room for several options. If so, each option lists those of them that can fill up.
    pub(super) has_multiplicities: bool,
    pub(super) limited: OptionLists,
    /// For each option that `has_conflicts`, those that cannot be chosen with it. If they would take too much
    /// memory, there is room only for those of the last.
    conflicts: Vec<u64>,
    has_conflicts: Vec<bool>,
    /// For each lane, one more than the number of its options. Then the same for their needs.
    pub(super) root: Vec<LaneBlock>,
}

impl CoverTables {
    /// Roughly the bytes that tables and a search on them take, if they can hold so many `options`.
    pub(super) fn size(
        problem: &ExactCover,
        has_multiplicities: bool,
        options: usize,
        needy_count: usize,
    ) -> Option<usize> {
        let length = problem.entry_count().div_ceil(problem.option_count().max(1));
        let row_count =
            (problem.item_count() + problem.color_count()).min(needy_count + 2 * options * length);
        let depth = max_depth(has_multiplicities, options, needy_count);
        let vectors =
            options * size_of::<LaneBlock>() * needy_count.div_ceil(16).min(4 + 2 * length);
        (options <= MAX_OPTIONS)
            .then(|| (row_count + 2 * depth) * options / 8 + depth * 4 * needy_count + vectors)
    }

    /// It matters whether the whole `problem` `has_multiplicities`, even if `residual` has none.
    pub(super) fn build(
        &mut self,
        problem: &ExactCover,
        has_multiplicities: bool,
        residual: &Residual,
    ) {
        self.options.clone_from(&residual.options);
        self.items.clear();
        self.items.extend(residual.items.iter().filter(|it| it.need > 0));
        self.needy_count = self.items.len();
        self.items.extend(residual.items.iter().filter(|it| it.need == 0));
        self.max_depth = max_depth(has_multiplicities, self.options.len(), self.needy_count);
        self.words = self.options.len().div_ceil(64).max(1);
        self.build_rows(problem);

        let Self { words, needy_count, .. } = *self;
        let count = |rows: &[u64], row: usize| {
            rows[row * words..][..words].iter().map(|it| it.count_ones()).sum::<u32>()
        };
        self.is_wide = self.options.len() > MAX_NARROW_COUNT as usize
            && (0..needy_count).any(|row| count(&self.rows, row) > MAX_NARROW_COUNT);
        self.blocks = Self::block_count(needy_count, self.is_wide);
        self.root.clear();
        self.root.resize(2 * self.blocks, LaneBlock::default());
        let (mut lane_entries, (counts, needs)) = (0, self.root.split_at_mut(self.blocks));
        for (row, item) in self.items[..needy_count].iter().enumerate() {
            let count = count(&self.rows, row);
            set_lane(counts, row, self.is_wide, count + 1);
            set_lane(needs, row, self.is_wide, item.need.min(count + 1));
            lane_entries += count as usize;
        }

        let (row_of, options) = (&self.row_of, &self.options);
        let rows_of =
            |option: &u32| problem.option(*option as usize).iter().map(|item| row_of[item.index()]);
        self.has_lane_lists = self.blocks > 4 + 2 * lane_entries / options.len().max(1);
        if self.has_lane_lists {
            self.lanes.fill(
                options
                    .iter()
                    .map(|option| rows_of(option).filter(|&row| (row as usize) < needy_count)),
            );
        } else {
            self.vectors.clear();
            self.vectors.resize(words * VECTORS_PER_WORD * self.blocks, LaneBlock::default());
            for (at, option) in options.iter().enumerate() {
                let vector = &mut self.vectors[vector_index(at) * self.blocks..][..self.blocks];
                rows_of(option)
                    .filter(|&row| (row as usize) < needy_count)
                    .for_each(|row| set_lane(vector, row as usize, self.is_wide, 1));
            }
        }
        self.has_multiplicities = self.items.iter().any(|it| it.room > 1);
        if self.has_multiplicities {
            let can_fill: Vec<_> = (0..)
                .zip(&self.items)
                .map(|(row, it)| it.room > 1 && it.room < count(&self.rows, row))
                .collect();
            self.limited.fill(options.iter().map(|option| {
                rows_of(option).filter(|&row| can_fill.get(row as usize) == Some(&true))
            }));
        }
        let remembered =
            if options.len() * words <= MAX_CONFLICT_WORDS { options.len() } else { 0 };
        self.has_conflicts.clear();
        self.has_conflicts.resize(remembered, false);
        self.conflicts.resize(self.conflicts.len().max(remembered.max(1) * words), 0);
    }

    #[inline(always)]
    pub(super) fn vector(&self, option: usize, blocks: usize) -> &[LaneBlock] {
        &self.vectors[vector_index(option) * blocks..][..blocks]
    }

    /// The blocks for so many lanes. Beyond the first, they are added up in pairs.
    pub(super) fn block_count(lanes: usize, is_wide: bool) -> usize {
        match lanes.div_ceil(if is_wide { 16 } else { 32 }) {
            0 | 1 if !is_wide => 1,
            count => count.max(1).next_multiple_of(2),
        }
    }

    fn build_rows(&mut self, problem: &ExactCover) {
        let Self { row_of, numbered, rows, words, .. } = self;
        row_of.resize(problem.item_count() + problem.color_count(), NO_ROW);
        numbered.drain(..).for_each(|index| row_of[index] = NO_ROW);
        numbered.extend(self.items.iter().map(|it| it.item.index()));
        (0..).zip(&*numbered).for_each(|(row, &index)| row_of[index] = row);
        rows.clear();
        rows.resize((self.items.len() + 1) * *words, 0);
        for (at, &option) in self.options.iter().enumerate() {
            rows[self.items.len() * *words + at / 64] |= 1 << (at % 64);
            let mut add = |index: usize, is_secondary: bool| {
                if row_of[index] == NO_ROW {
                    if !is_secondary {
                        return;
                    }
                    row_of[index] = numbered.len() as u32 + 1;
                    numbered.push(index);
                    rows.resize(rows.len() + *words, 0);
                }
                rows[row_of[index] as usize * *words + at / 64] |= 1 << (at % 64);
            };
            for (item, color) in problem.entries(option as usize) {
                add(item.index(), !problem.is_primary(item));
                color.into_iter().for_each(|color| add(problem.item_count() + color.index(), true));
            }
        }
    }

    /// Where in [`CoverTables::conflict_words`] the options start that cannot be chosen with `option`, be it
    /// first or later. It is among them itself.
    #[inline(always)]
    pub(super) fn find_conflicts(
        &mut self,
        problem: &ExactCover,
        option: usize,
        words: usize,
    ) -> usize {
        if self.has_conflicts.get(option) == Some(&true) {
            option * words
        } else {
            self.work_out_conflicts(problem, option)
        }
    }

    #[inline(always)]
    pub(super) fn conflict_words(&self) -> &[u64] {
        &self.conflicts
    }

    #[inline(always)]
    fn work_out_conflicts(&mut self, problem: &ExactCover, option: usize) -> usize {
        let words = self.words;
        let start = self
            .has_conflicts
            .get_mut(option)
            .map(|has| *has = true)
            .map_or(0, |()| option * words);
        let (conflicts, row) = (&mut self.conflicts[start..][..words], |row: u32| {
            &self.rows[row as usize * words..][..words]
        });
        conflicts.fill(0);
        conflicts[option / 64] = 1 << (option % 64);
        for (item, color) in problem.entries(self.options[option] as usize) {
            let own = self.row_of[item.index()];
            if let Some(color) = color {
                let agreeing = row(self.row_of[problem.item_count() + color.index()]);
                conflicts
                    .iter_mut()
                    .zip(row(own))
                    .zip(agreeing)
                    .for_each(|((word, all), agreeing)| *word |= all & !agreeing);
            } else if own != NO_ROW && self.items.get(own as usize).is_none_or(|it| it.room == 1) {
                conflicts.iter_mut().zip(row(own)).for_each(|(word, all)| *word |= all);
            }
        }
        start
    }
}

fn max_depth(has_multiplicities: bool, options: usize, needy_count: usize) -> usize {
    if has_multiplicities { options } else { options.min(needy_count) }
}
