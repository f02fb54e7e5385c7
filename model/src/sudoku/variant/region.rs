//! More sets of cells in which no digit repeats.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{Cell, CellLayout, Cells, Division};

/// No digit repeats in the cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExtraRegion {
    /// Its cells.
    pub cells: Cells,
}

impl Definition for ExtraRegion {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.along(&self.cells).iter().all_unique()
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        out.house(&self.cells)
    }

    fn describe(&self) -> String {
        located("extra region", &self.cells)
    }
}

/// Cells at the same place in their boxes have different digits.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DisjointGroups {}

impl Definition for DisjointGroups {
    fn cells(&self, _: &CellLayout) -> Cells {
        Cells::default()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        groups(grid.board).iter().all(|group| grid.along(group).iter().all_unique())
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        if !out.board.is_one_grid || out.board.division == Division::None {
            return Err("it needs a single grid with boxes or regions".into());
        }
        groups(out.board).iter().try_for_each(|group| out.house(group))
    }

    fn describe(&self) -> String {
        "the rule of disjoint groups".into()
    }
}

/// The first cells of all boxes in reading order, the second cells, and so on.
fn groups(board: &CellLayout) -> Vec<Vec<Cell>> {
    let boxes = board.cells().iter().sorted_by_key(|&&cell| board.region(cell)).collect_vec();
    let group = |place| boxes.iter().skip(place).step_by(board.side()).map(|&&cell| cell).collect();
    (0..board.side()).map(group).collect()
}
