//! Renban lines.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{CellLayout, Cells};

/// The digits are consecutive, in any order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Renban {
    /// The line, from one end to the other.
    pub cells: Cells,
}

impl Definition for Renban {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.along(&self.cells).into_iter().sorted().tuple_windows().all(|(a, b)| a + 1 == b)
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        // Distinct digits are consecutive exactly when no two are as far apart as there are cells.
        out.house(&self.cells)?;
        let length = self.cells.len() as i64;
        out.relations(self.cells.iter().array_combinations().map(|[&a, &b]| (a, b)), |a, b| {
            (a - b).abs() < length
        })
    }

    fn describe(&self) -> String {
        located("renban", &self.cells)
    }
}
