//! Skyscraper clues.

use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator};
use crate::sudoku::{Cell, CellLayout, Cells};

/// Seen from the clue, so many digits of a row or column are greater than all before them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skyscraper {
    /// Where the clue stands outside the grid, such as `r0c4`.
    pub at: Cell,
    /// How many are seen.
    pub count: i64,
}

impl Definition for Skyscraper {
    fn cells(&self, board: &CellLayout) -> Cells {
        board.line_from(self.at)
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let digits = grid.along(&self.cells(grid.board));
        let is_seen = |&at: &usize| digits[..at].iter().all(|&before| before < digits[at]);
        (0..digits.len()).filter(is_seen).count() as i64 == self.count
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        // The state is the tallest so far, and how many have been seen. As no digit repeats, the
        // tallest is at least as high as its number of cells, and in the end it is the highest digit.
        let step = |at, &(tallest, seen): &(i64, i64), digit: i64| {
            let next = (tallest.max(digit), seen + i64::from(digit > tallest));
            (digit != tallest && next.0 > at as i64 && next.1 <= self.count).then_some(next)
        };
        out.automaton(&out.line_from(self.at)?, (0, 0), step, |&(_, seen)| seen == self.count)
    }

    fn describe(&self) -> String {
        format!("the skyscraper clue {} at {}", self.count, self.at)
    }
}
