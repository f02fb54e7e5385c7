//! Minimum and maximum cells, also called fortresses.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{Cell, CellLayout, Cells, SIDES};

/// Each of the cells has a smaller digit than those that share a side with it, unless they are
/// minimum cells too.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Minimum {
    /// Its cells.
    pub cells: Cells,
}

impl Minimum {
    fn comparisons(&self, board: &CellLayout) -> Vec<(Cell, Cell)> {
        with_neighbors(board, &self.cells, &board.marks.minima)
    }
}

impl Definition for Minimum {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        self.comparisons(grid.board).into_iter().all(|(own, other)| grid.at(own) < grid.at(other))
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        out.relations(self.comparisons(out.board), |own, other| own < other)
    }

    fn describe(&self) -> String {
        located("minimum", &self.cells)
    }
}

/// Each of the cells has a greater digit than those that share a side with it, unless they are
/// maximum cells too.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Maximum {
    /// Its cells.
    pub cells: Cells,
}

impl Maximum {
    fn comparisons(&self, board: &CellLayout) -> Vec<(Cell, Cell)> {
        with_neighbors(board, &self.cells, &board.marks.maxima)
    }
}

impl Definition for Maximum {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        self.comparisons(grid.board).into_iter().all(|(own, other)| grid.at(own) > grid.at(other))
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        out.relations(self.comparisons(out.board), |own, other| own > other)
    }

    fn describe(&self) -> String {
        located("maximum", &self.cells)
    }
}

/// Each of `cells` with each neighbor that is not `marked`.
fn with_neighbors(board: &CellLayout, cells: &[Cell], marked: &HashSet<Cell>) -> Vec<(Cell, Cell)> {
    let pairs = cells.iter().flat_map(|&cell| SIDES.map(|offset| (cell, cell.step(offset))));
    pairs.filter(|&(_, other)| board.vertex(other).is_some() && !marked.contains(&other)).collect()
}
