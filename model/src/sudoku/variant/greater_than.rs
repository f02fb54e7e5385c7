//! Inequality signs, as in Futoshiki.

use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, two_cells};
use crate::sudoku::{CellLayout, Cells};

/// The first digit is greater than the second.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GreaterThan {
    /// The greater cell, and then the smaller.
    pub cells: Cells,
}

impl Definition for GreaterThan {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.each_step(&self.cells, |a, b| a > b)
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        out.relations([two_cells(&self.cells)?], |a, b| a > b)
    }

    fn describe(&self) -> String {
        located("greater-than sign", &self.cells)
    }
}
