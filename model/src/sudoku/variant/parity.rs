//! Odd and even cells.

use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{CellLayout, Cells};

/// Each of the cells has an odd digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Odd {
    /// Its cells.
    pub cells: Cells,
}

impl Definition for Odd {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.along(&self.cells).iter().all(|digit| digit % 2 == 1)
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        self.cells.iter().try_for_each(|&cell| out.linear([(cell, 1)], |digit| digit % 2, 1..=1))
    }

    fn describe(&self) -> String {
        located("odd mark", &self.cells)
    }
}

/// Each of the cells has an even digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Even {
    /// Its cells.
    pub cells: Cells,
}

impl Definition for Even {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.along(&self.cells).iter().all(|digit| digit % 2 == 0)
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        self.cells.iter().try_for_each(|&cell| out.linear([(cell, 1)], |digit| digit % 2, 0..=0))
    }

    fn describe(&self) -> String {
        located("even mark", &self.cells)
    }
}
