//! The cages of KenKen, also called Keen or Calcudoku.

use serde::{Deserialize, Serialize};

use super::translation::times;
use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells, two_cells};
use crate::sudoku::{CellLayout, Cells};

/// An operation on the digits gives the result. They may repeat. A difference or a quotient has two
/// cells, in either order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kenken {
    /// Its cells.
    pub cells: Cells,
    /// What is done with the digits.
    pub operation: Operation,
    /// What that gives.
    pub result: i64,
}

/// An operation of arithmetic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Operation {
    #[serde(rename = "+")]
    Add,
    #[serde(rename = "-", alias = "−")]
    Subtract,
    #[serde(rename = "*", alias = "×", alias = "x")]
    Multiply,
    #[serde(rename = "/", alias = "÷")]
    Divide,
}

impl Operation {
    /// The sign with which it is printed.
    pub fn sign(self) -> char {
        match self {
            Self::Add => '+',
            Self::Subtract => '−',
            Self::Multiply => '×',
            Self::Divide => '÷',
        }
    }
}

impl Definition for Kenken {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let (digits, result) = (grid.along(&self.cells), self.result);
        match (self.operation, &digits[..]) {
            (Operation::Add, _) => digits.iter().sum::<i64>() == result,
            (Operation::Multiply, _) => {
                digits.into_iter().try_fold(1, i64::checked_mul) == Some(result)
            }
            (Operation::Subtract, &[a, b]) => (a - b).abs() == result,
            (Operation::Divide, &[a, b]) => a.min(b).checked_mul(result) == Some(a.max(b)),
            _ => false,
        }
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        let (cells, result) = (&self.cells, self.result);
        match self.operation {
            Operation::Add => out.sum(times(1, cells), result),
            // The state is what the remaining digits must multiply to.
            Operation::Multiply => {
                let divide = |_, rest: &i64, digit| (rest % digit == 0).then(|| rest / digit);
                out.automaton(cells, result, divide, |&rest| rest == 1)
            }
            Operation::Subtract => {
                out.relations([two_cells(cells)?], |a, b| (a - b).abs() == result)
            }
            Operation::Divide => {
                let gives = |a, b| a % b == 0 && a / b == result;
                out.relations([two_cells(cells)?], |a, b| gives(a, b) || gives(b, a))
            }
        }
    }

    fn describe(&self) -> String {
        located(format!("cage {}{}", self.result, self.operation.sign()), &self.cells)
    }
}
