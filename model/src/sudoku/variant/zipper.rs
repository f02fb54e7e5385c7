//! Zipper lines.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{CellLayout, Cells};

/// Any two digits equally far from the middle of the line have the same sum. If there is a cell in
/// the middle, that sum is its digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zipper {
    /// The line, from one end to the other.
    pub cells: Cells,
}

impl Definition for Zipper {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let digits = grid.along(&self.cells);
        let mirrored = digits.iter().zip(digits.iter().rev()).take(digits.len() / 2);
        let middle = (digits.len() % 2 == 1).then(|| digits[digits.len() / 2]);
        mirrored.map(|(a, b)| a + b).chain(middle).all_equal()
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        let (cells, half) = (&self.cells, self.cells.len() / 2);
        let mut pairs = (0..half).map(|at| [cells[at], cells[cells.len() - 1 - at]]);
        match cells.len() % 2 {
            1 => pairs.try_for_each(|pair| out.equal_sums(&pair, &[cells[half]])),
            _ => pairs.array_combinations().try_for_each(|[a, b]| out.equal_sums(&a, &b)),
        }
    }

    fn describe(&self) -> String {
        located("zipper", &self.cells)
    }
}
