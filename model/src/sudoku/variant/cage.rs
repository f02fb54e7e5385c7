//! Killer cages.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::translation::times;
use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{CellLayout, Cells};

/// No digit repeats in the cells, and they add up to the sum if there is one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cage {
    /// Its cells.
    pub cells: Cells,
    /// What the digits add up to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sum: Option<i64>,
}

impl Definition for Cage {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.along(&self.cells).iter().all_unique()
            && self.sum.is_none_or(|sum| grid.sum(&self.cells) == sum)
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        out.house(&self.cells)?;
        self.sum.map_or(Ok(()), |sum| out.sum(times(1, &self.cells), sum))
    }

    fn describe(&self) -> String {
        located(self.sum.map_or("cage".into(), |sum| format!("cage of {sum}")), &self.cells)
    }
}
