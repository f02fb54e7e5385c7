//! Little killers: sums along diagonals.

use serde::{Deserialize, Serialize};

use super::translation::times;
use super::{Definition, FilledGrid, Translated, Translator};
use crate::sudoku::{Cell, CellLayout, Cells, Offset};

/// The digits along a diagonal add up to the clue outside the grid. They may repeat.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LittleKiller {
    /// Where the clue stands outside the grid, such as `r0c4`.
    pub at: Cell,
    /// Where its arrow points.
    pub direction: Diagonal,
    /// What the digits add up to.
    pub sum: i64,
}

/// A direction along a diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Diagonal {
    DownRight,
    DownLeft,
    UpRight,
    UpLeft,
}

impl Diagonal {
    /// One step in this direction.
    pub fn offset(self) -> Offset {
        match self {
            Self::DownRight => (1, 1),
            Self::DownLeft => (1, -1),
            Self::UpRight => (-1, 1),
            Self::UpLeft => (-1, -1),
        }
    }
}

impl Definition for LittleKiller {
    fn cells(&self, board: &CellLayout) -> Cells {
        board.ray(self.at, self.direction.offset()).collect()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.sum(&self.cells(grid.board)) == self.sum
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        let cells = self.cells(out.board);
        if cells.is_empty() || out.board.vertex(self.at).is_some() {
            return Err("it must stand outside the grid and point into it".into());
        }
        out.sum(times(1, &cells), self.sum)
    }

    fn describe(&self) -> String {
        format!("the little killer of {} at {}", self.sum, self.at)
    }
}
