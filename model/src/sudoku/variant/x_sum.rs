//! X-sums.

use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator};
use crate::sudoku::{Cell, CellLayout, Cells};

/// If the first digit of a row or column is X, then its first X digits add up to the clue.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct XSum {
    /// Where the clue stands outside the grid, such as `r0c4`.
    pub at: Cell,
    /// What the digits add up to.
    pub sum: i64,
}

impl Definition for XSum {
    fn cells(&self, board: &CellLayout) -> Cells {
        board.line_from(self.at)
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let digits = grid.along(&self.cells(grid.board));
        digits[..digits[0] as usize].iter().sum::<i64>() == self.sum
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        // The state is how many digits are still to be added, and the sum so far.
        let step = |at, &(left, sum): &(i64, i64), digit| {
            let next = match (at, left) {
                (0, _) => (digit - 1, digit),
                (_, 0) => (0, sum),
                _ => (left - 1, sum + digit),
            };
            (next.1 <= self.sum).then_some(next)
        };
        out.automaton(&out.line_from(self.at)?, (0, 0), step, |&(_, sum)| sum == self.sum)
    }

    fn describe(&self) -> String {
        format!("the X-sum of {} at {}", self.sum, self.at)
    }
}
