//! Palindrome lines.

use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{CellLayout, Cells};

/// The line reads the same from both ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palindrome {
    /// The line, from one end to the other.
    pub cells: Cells,
}

impl Definition for Palindrome {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let digits = grid.along(&self.cells);
        digits.iter().eq(digits.iter().rev())
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        let mirrored = self.cells.iter().copied().zip(self.cells.iter().copied().rev());
        out.relations(mirrored.take(self.cells.len() / 2), |a, b| a == b)
    }

    fn describe(&self) -> String {
        located("palindrome", &self.cells)
    }
}
