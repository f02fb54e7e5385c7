//! Arrows: lines that add up to their circles.

use serde::{Deserialize, Serialize};

use super::translation::times;
use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{CellLayout, Cells};

/// The digits on the line add up to the number in the circle. They may repeat.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrow {
    /// One cell, or a pill of several that are read in this order as a decimal number.
    pub circle: Cells,
    /// From the circle to the tip, without the circle.
    pub line: Cells,
}

/// The most cells of a pill.
const MAX_PILL: usize = 9;

impl Definition for Arrow {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.circle.iter().chain(&*self.line).copied().collect()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.along(&self.circle).iter().fold(0, |number, digit| 10 * number + digit)
            == grid.sum(&self.line)
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        if !(1..=MAX_PILL).contains(&self.circle.len()) {
            return Err(format!("its circle needs 1 to {MAX_PILL} cells"));
        }
        needs_cells(&self.line, 1)?;
        let places =
            self.circle.iter().rev().zip(0..).map(|(&cell, place)| (cell, -(10i64.pow(place))));
        out.sum(places.chain(times(1, &self.line)), 0)
    }

    fn describe(&self) -> String {
        located("arrow", &self.circle.iter().chain(&*self.line).copied().collect())
    }
}

/// The digits in the circles at the two ends have the same sum as those between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DoubleArrow {
    /// The line, from one end to the other.
    pub cells: Cells,
}

impl Definition for DoubleArrow {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let last = self.cells.len() - 1;
        grid.at(self.cells[0]) + grid.at(self.cells[last]) == grid.sum(&self.cells[1..last])
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 3)?;
        let last = self.cells.len() - 1;
        out.equal_sums(&[self.cells[0], self.cells[last]], &self.cells[1..last])
    }

    fn describe(&self) -> String {
        located("double arrow", &self.cells)
    }
}
