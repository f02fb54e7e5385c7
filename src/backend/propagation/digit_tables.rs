//! Which digits can make up a sum without repeating, for up to nine digits.
//!
//! A digit is the index of its color here, so sums count from 0.

use std::sync::LazyLock;

use super::bits::{Colors, below, each};

/// The number of digits that the tables cover.
pub(super) const DIGITS: usize = 9;
/// One more than the greatest sum.
pub(super) const SUMS: usize = DIGITS * (DIGITS - 1) / 2 + 1;
const SETS: usize = 1 << DIGITS;

/// For one number of digits and one sum, an entry for each set of digits that are available.
pub(super) type SumTable = [SumDigits; SETS];

#[derive(Clone, Copy)]
pub(super) struct SumDigits {
    /// The digits that one cell can take if the other cells take available ones.
    pub(super) possible: u16,
    /// The digits that are in every way to make the sum from available ones.
    pub(super) required: u16,
}

/// Each row is filled when it is first needed, since a puzzle uses few of them.
static ROWS: [[std::sync::OnceLock<Box<SumTable>>; SUMS]; DIGITS + 1] =
    [const { [const { std::sync::OnceLock::new() }; SUMS] }; DIGITS + 1];

/// The sum of each set of digits.
static TOTALS: LazyLock<Vec<usize>> =
    LazyLock::new(|| (0..SETS as Colors).map(|set| each(set).sum()).collect());

/// The row for `count` distinct digits that add up to `sum`.
#[inline]
pub(super) fn row(count: usize, sum: usize) -> &'static SumTable {
    ROWS[count][sum].get_or_init(|| {
        let mut row =
            Box::new([SumDigits { possible: 0, required: below(DIGITS as i64) as u16 }; SETS]);
        for set in (0..SETS).filter(|&set| TOTALS[set] == sum && set.count_ones() as usize == count)
        {
            row[set].required = set as u16;
            each(set as Colors).for_each(|digit| row[set & !(1 << digit)].possible |= 1 << digit);
        }
        // Whatever some digits can make, more digits can too.
        for digit in 0..DIGITS {
            for pair in row.chunks_exact_mut(2 << digit) {
                let (without, with) = pair.split_at_mut(1 << digit);
                for (fewer, more) in without.iter().zip(with) {
                    more.possible |= fewer.possible;
                    more.required &= fewer.required;
                }
            }
        }
        row
    })
}
