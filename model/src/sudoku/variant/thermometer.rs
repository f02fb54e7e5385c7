//! Thermometers.

use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{CellLayout, Cells};

/// The digits increase from the bulb.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thermometer {
    /// The line, from the bulb on.
    pub cells: Cells,
}

impl Definition for Thermometer {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.each_step(&self.cells, |a, b| a < b)
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        out.each_step(&self.cells, |a, b| a < b)
    }

    fn describe(&self) -> String {
        located("thermometer", &self.cells)
    }
}

/// The digits increase or stay the same from the bulb.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlowThermometer {
    /// The line, from the bulb on.
    pub cells: Cells,
}

impl Definition for SlowThermometer {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.each_step(&self.cells, |a, b| a <= b)
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        out.each_step(&self.cells, |a, b| a <= b)
    }

    fn describe(&self) -> String {
        located("slow thermometer", &self.cells)
    }
}
