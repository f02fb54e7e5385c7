//! Rules about all cells that share a side and have no mark between them.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::kropki::{have_difference, have_ratio};
use super::{Definition, FilledGrid, Translated, Translator};
use crate::sudoku::{Cell, CellLayout, Cells};

/// Where there is no dot of either color, a white one would be wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoOtherWhiteDots {
    /// It is 1 unless stated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<u32>,
}

impl Definition for NoOtherWhiteDots {
    fn cells(&self, _: &CellLayout) -> Cells {
        Cells::default()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        unmarked(grid.board, &grid.board.marks.dots).into_iter().all(|(a, b)| {
            let (a, b) = (grid.at(a), grid.at(b));
            (a - b).abs() != self.difference.unwrap_or(1).into()
        })
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        out.relations(unmarked(out.board, &out.board.marks.dots), |a, b| {
            !have_difference(self.difference)(a, b)
        })
    }

    fn describe(&self) -> String {
        "the rule that all white dots are given".into()
    }
}

/// Where there is no dot of either color, a black one would be wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoOtherBlackDots {
    /// It is 2 unless stated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ratio: Option<u32>,
}

impl Definition for NoOtherBlackDots {
    fn cells(&self, _: &CellLayout) -> Cells {
        Cells::default()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        unmarked(grid.board, &grid.board.marks.dots).into_iter().all(|(a, b)| {
            let (a, b) = (grid.at(a), grid.at(b));
            a.max(b) != i64::from(self.ratio.unwrap_or(2)) * a.min(b)
        })
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        out.relations(unmarked(out.board, &out.board.marks.dots), |a, b| {
            !have_ratio(self.ratio)(a, b)
        })
    }

    fn describe(&self) -> String {
        "the rule that all black dots are given".into()
    }
}

/// Where there is no X or V, two digits add up to neither 10 nor 5.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoOtherXv {}

impl Definition for NoOtherXv {
    fn cells(&self, _: &CellLayout) -> Cells {
        Cells::default()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        unmarked(grid.board, &grid.board.marks.xv).into_iter().all(|(a, b)| {
            let (a, b) = (grid.at(a), grid.at(b));
            a + b != 10 && a + b != 5
        })
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        out.relations(unmarked(out.board, &out.board.marks.xv), |a, b| ![5, 10].contains(&(a + b)))
    }

    fn describe(&self) -> String {
        "the rule that every X and V is given".into()
    }
}

/// Cells that share a side never have consecutive digits, whatever is drawn between them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nonconsecutive {}

impl Definition for Nonconsecutive {
    fn cells(&self, _: &CellLayout) -> Cells {
        Cells::default()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        unmarked(grid.board, &HashSet::default()).into_iter().all(|(a, b)| {
            let (a, b) = (grid.at(a), grid.at(b));
            (a - b).abs() != 1
        })
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        out.relations(unmarked(out.board, &HashSet::default()), |a, b| a + 1 != b && b + 1 != a)
    }

    fn describe(&self) -> String {
        "the nonconsecutive rule".into()
    }
}

/// The pairs of cells that share a side, and are not `marked`.
fn unmarked(board: &CellLayout, marked: &HashSet<Vec<Cell>>) -> Vec<(Cell, Cell)> {
    let pairs = board
        .cells()
        .iter()
        .flat_map(|&cell| [(1, 0), (0, 1)].map(|offset| (cell, cell.step(offset))));
    pairs.filter(|&(a, b)| board.vertex(b).is_some() && !marked.contains(&[a, b][..])).collect()
}
