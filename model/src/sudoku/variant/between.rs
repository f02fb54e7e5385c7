//! Lines whose ends say which digits may stand between them.

use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{Cell, CellLayout, Cells};

/// The digits on the line lie strictly between those in the circles at its ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Between {
    /// The line, from one end to the other.
    pub cells: Cells,
}

impl Definition for Between {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let digits = grid.along(&ends_first(&self.cells));
        let (low, high) = (digits[0].min(digits[1]), digits[0].max(digits[1]));
        digits[2..].iter().all(|&digit| low < digit && digit < high)
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 2)?;
        translate(out, &self.cells, 0, |digit, low, high| low < digit && digit < high)
    }

    fn describe(&self) -> String {
        located("between line", &self.cells)
    }
}

/// The digits in the diamonds at the ends differ by at least the difference. Those on the line are
/// neither equal to them nor between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lockout {
    /// The line, from one end to the other.
    pub cells: Cells,
    /// It is 4 unless stated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<u32>,
}

impl Definition for Lockout {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let digits = grid.along(&ends_first(&self.cells));
        let (low, high) = (digits[0].min(digits[1]), digits[0].max(digits[1]));
        high - low >= self.difference.unwrap_or(4).into()
            && digits[2..].iter().all(|digit| !(low..=high).contains(digit))
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 2)?;
        let least = self.difference.unwrap_or(4).into();
        translate(out, &self.cells, least, |digit, low, high| digit < low || high < digit)
    }

    fn describe(&self) -> String {
        located("lockout line", &self.cells)
    }
}

/// The two ends of a line, and then its other cells.
fn ends_first(cells: &[Cell]) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    cells.rotate_right(1);
    cells
}

/// The automaton reads the ends first, and its state is the lower and the higher of them.
fn translate(
    out: &mut Translator<'_>,
    cells: &[Cell],
    least_difference: i64,
    fits: fn(i64, i64, i64) -> bool,
) -> Translated {
    let step = |at, &(low, high): &(i64, i64), digit: i64| match at {
        0 => Some((digit, digit)),
        1 => ((digit - low).abs() >= least_difference).then_some((low.min(digit), high.max(digit))),
        _ => fits(digit, low, high).then_some((low, high)),
    };
    out.automaton(&ends_first(cells), (0, 0), step, |_| true)
}
