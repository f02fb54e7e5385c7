//! Sandwich sums.

use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator};
use crate::sudoku::{Cell, CellLayout, Cells};

/// In a row or column, the digits between the 1 and the highest digit add up to the clue.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sandwich {
    /// Where the clue stands outside the grid, such as `r0c4`.
    pub at: Cell,
    /// What the digits add up to.
    pub sum: i64,
}

/// Where the automaton is in the row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Before,
    Inside { closing: i64, sum: i64 },
    After,
}

impl Definition for Sandwich {
    fn cells(&self, board: &CellLayout) -> Cells {
        board.line_from(self.at)
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let digits = grid.along(&self.cells(grid.board));
        let is_inner = |digit: &&i64| ![1, grid.highest()].contains(digit);
        digits.iter().skip_while(is_inner).skip(1).take_while(is_inner).sum::<i64>() == self.sum
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        let highest = out.highest();
        let step = |_, part: &Part, digit| match (*part, digit == 1 || digit == highest) {
            (Part::Before | Part::After, false) => Some(*part),
            (Part::Before, true) => Some(Part::Inside { closing: highest + 1 - digit, sum: 0 }),
            (Part::Inside { closing, sum }, false) => {
                (sum + digit <= self.sum).then_some(Part::Inside { closing, sum: sum + digit })
            }
            (Part::Inside { closing, sum }, true) => {
                (digit == closing && sum == self.sum).then_some(Part::After)
            }
            (Part::After, true) => None,
        };
        let accepts = |part: &Part| *part == Part::After || (highest == 1 && self.sum == 0);
        out.automaton(&out.line_from(self.at)?, Part::Before, step, accepts)
    }

    fn describe(&self) -> String {
        format!("the sandwich of {} at {}", self.sum, self.at)
    }
}
