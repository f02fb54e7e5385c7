//! Indexing cells, as in 159 Sudoku.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{Cell, CellLayout, Cells, Division};

/// Each of the cells says where its own position stands as a digit. If a cell in column 5 indexes
/// columns and holds 2, then column 2 of its row holds 5.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Indexer {
    /// Its cells.
    pub cells: Cells,
    /// What its digit is the number of.
    pub of: Indexed,
}

/// What the digit of an [`Indexer`] is the number of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Indexed {
    /// A column, in the cell's row.
    Column,
    /// A row, in the cell's column.
    Row,
    /// A place in the cell's box, in reading order.
    Box,
}

impl Indexer {
    /// The cells that `cell` can point at, and its own place among them, from 1.
    fn house(&self, board: &CellLayout, cell: Cell) -> (Vec<Cell>, i64) {
        let shares = |&other: &Cell| match self.of {
            Indexed::Column => other.row == cell.row,
            Indexed::Row => other.column == cell.column,
            Indexed::Box => board.region(other) == board.region(cell),
        };
        let house = board.cells().iter().copied().filter(shares).collect_vec();
        let place = house.partition_point(|&other| other <= cell);
        (house, place as i64)
    }
}

impl Definition for Indexer {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        self.cells.iter().all(|&cell| {
            let (house, own) = self.house(grid.board, cell);
            grid.at(house[grid.at(cell) as usize - 1]) == own
        })
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        if !out.board.is_one_grid
            || (self.of == Indexed::Box && out.board.division == Division::None)
        {
            return Err("it needs a single grid that has what it indexes".into());
        }
        for &cell in self.cells.iter() {
            let (house, own) = self.house(out.board, cell);
            // The digit stands only once in the house, so the cell that has it is the one pointed at.
            for (other, place) in house.into_iter().zip(1..).filter(|&(other, _)| other != cell) {
                out.relations([(cell, other)], |a, b| (a == place) == (b == own))?;
            }
        }
        Ok(())
    }

    fn describe(&self) -> String {
        located("indexer", &self.cells)
    }
}
