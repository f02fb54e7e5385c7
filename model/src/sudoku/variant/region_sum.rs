//! Region-sum lines.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{Cell, CellLayout, Cells, Division};

/// The borders of boxes or regions cut the line into segments, which all have the same sum. A line
/// that ends in its first cell is a loop.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegionSum {
    /// The line, from one end to the other.
    pub cells: Cells,
}

impl RegionSum {
    fn segments(&self, board: &CellLayout) -> Vec<Vec<Cell>> {
        let segments = self.cells.chunk_by(|&a, &b| board.region(a) == board.region(b));
        let mut segments = segments.map(<[_]>::to_vec).collect_vec();
        if segments.len() > 1
            && self.cells.first() == self.cells.last()
            && let Some(last) = segments.pop()
        {
            segments[0].extend(&last[..last.len() - 1]);
        }
        segments
    }
}

impl Definition for RegionSum {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        self.segments(grid.board).iter().map(|segment| grid.sum(segment)).all_equal()
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        if out.board.division == Division::None {
            return Err("it needs boxes or regions".into());
        }
        let segments = self.segments(out.board);
        segments.iter().array_combinations().try_for_each(|[a, b]| out.equal_sums(a, b))
    }

    fn describe(&self) -> String {
        located("region-sum line", &self.cells)
    }
}
