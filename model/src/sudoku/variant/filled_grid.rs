//! A filled grid, as the definitions of rules read it.

use crate::index::Color;
use crate::sudoku::{Cell, CellLayout};

pub(super) struct FilledGrid<'a> {
    pub(super) board: &'a CellLayout,
    pub(super) colors: &'a [Color],
}

impl FilledGrid<'_> {
    /// The digit in `cell`, from 1.
    pub(super) fn at(&self, cell: Cell) -> i64 {
        let vertex = self.board.vertex(cell).expect("a board has the cells of its rules");
        self.colors[vertex.index()].number() as i64
    }

    pub(super) fn along(&self, cells: &[Cell]) -> Vec<i64> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    pub(super) fn sum(&self, cells: &[Cell]) -> i64 {
        cells.iter().map(|&cell| self.at(cell)).sum()
    }

    /// Whether `test` holds for the digits of each cell and the next.
    pub(super) fn each_step(&self, cells: &[Cell], test: impl Fn(i64, i64) -> bool) -> bool {
        cells.windows(2).all(|pair| test(self.at(pair[0]), self.at(pair[1])))
    }

    /// The highest digit.
    pub(super) fn highest(&self) -> i64 {
        self.board.side() as i64
    }
}
