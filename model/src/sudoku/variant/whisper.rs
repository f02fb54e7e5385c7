//! German whispers, and their kin with other differences.

use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{CellLayout, Cells};

/// Digits that follow each other on the line differ by at least the difference.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Whisper {
    /// The line, from one end to the other.
    pub cells: Cells,
    /// Unless stated, it is half of the highest digit, rounded up: 5 in a 9×9 grid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<u32>,
}

impl Definition for Whisper {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let least = self.difference.map_or((grid.highest() + 1) / 2, i64::from);
        grid.each_step(&self.cells, |a, b| (a - b).abs() >= least)
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        let least = self.difference.map_or((out.highest() + 1) / 2, i64::from);
        out.each_step(&self.cells, |a, b| a + least <= b || b + least <= a)
    }

    fn describe(&self) -> String {
        located("whisper", &self.cells)
    }
}
