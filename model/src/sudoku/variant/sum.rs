//! Sums in which digits may repeat.

use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{Cell, CellLayout, Cells};

/// The digits, each times its coefficient, add up to the sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sum {
    /// A cell counts as often as it is listed.
    pub cells: Cells,
    /// What the digits add up to.
    pub sum: i64,
    /// One for each cell. Without them, each is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coefficients: Option<Vec<i64>>,
}

impl Sum {
    fn terms(&self) -> impl Iterator<Item = (Cell, i64)> {
        let coefficients = self.coefficients.iter().flatten().copied().chain(std::iter::repeat(1));
        self.cells.iter().copied().zip(coefficients)
    }
}

impl Definition for Sum {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        self.terms().map(|(cell, coefficient)| coefficient * grid.at(cell)).sum::<i64>() == self.sum
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        if self.coefficients.as_ref().is_some_and(|all| all.len() != self.cells.len()) {
            return Err("it needs one coefficient for each cell".into());
        }
        out.sum(self.terms(), self.sum)
    }

    fn describe(&self) -> String {
        located(format!("sum of {}", self.sum), &self.cells)
    }
}
