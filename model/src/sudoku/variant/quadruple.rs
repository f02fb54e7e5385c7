//! Quadruples: circles that list digits of the cells around them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{CellLayout, Cells};

/// The cells contain each of the digits, at least as often as it is listed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quadruple {
    /// Usually the four cells around a corner.
    pub cells: Cells,
    /// The digits in the circle.
    pub digits: Vec<i64>,
}

impl Definition for Quadruple {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let present = grid.along(&self.cells).into_iter().counts();
        self.digits.iter().counts().iter().all(|(digit, count)| present.get(digit) >= Some(count))
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        if let Some(digit) = self.digits.iter().find(|digit| !(1..=out.highest()).contains(digit)) {
            return Err(format!("{digit} is not a digit from 1 to {}", out.highest()));
        }
        // The state is the listed digits that have yet to come.
        let step = |at, missing: &Vec<i64>, digit| {
            let mut missing = missing.clone();
            if let Some(found) = missing.iter().position(|&listed| listed == digit) {
                missing.remove(found);
            }
            (missing.len() < self.cells.len() - at).then_some(missing)
        };
        out.automaton(
            &self.cells,
            self.digits.iter().copied().sorted().collect(),
            step,
            Vec::is_empty,
        )
    }

    fn describe(&self) -> String {
        located(format!("quadruple {}", self.digits.iter().format(" ")), &self.cells)
    }
}
