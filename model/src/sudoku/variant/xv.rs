//! X and V between two cells.

use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, two_cells};
use crate::sudoku::{CellLayout, Cells};

/// Two digits add up to 10.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct X {
    /// The two cells that it joins.
    pub cells: Cells,
}

impl Definition for X {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.sum(&self.cells) == 10
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        out.relations([two_cells(&self.cells)?], |a, b| a + b == 10)
    }

    fn describe(&self) -> String {
        located("X", &self.cells)
    }
}

/// Two digits add up to 5.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct V {
    /// The two cells that it joins.
    pub cells: Cells,
}

impl Definition for V {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.sum(&self.cells) == 5
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        out.relations([two_cells(&self.cells)?], |a, b| a + b == 5)
    }

    fn describe(&self) -> String {
        located("V", &self.cells)
    }
}
