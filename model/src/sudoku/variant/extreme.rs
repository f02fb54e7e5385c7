//! Minimum and maximum cells, also called fortresses.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Definition, Digits, Translated, Translator, VariantRule, located, needs_cells};
use crate::sudoku::{Board, Cell, Cells, SIDES};

/// Each of the cells has a smaller digit than those that share a side with it, unless they are
/// minimum cells too.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Minimum {
    /// Its cells.
    pub cells: Cells,
}

impl Minimum {
    fn comparisons(&self, board: &Board) -> Vec<(Cell, Cell)> {
        with_neighbors(board, &self.cells, |rule| matches!(rule, VariantRule::Minimum(_)))
    }
}

impl Definition for Minimum {
    fn cells(&self, _: &Board) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &Digits<'_>) -> bool {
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
    fn comparisons(&self, board: &Board) -> Vec<(Cell, Cell)> {
        with_neighbors(board, &self.cells, |rule| matches!(rule, VariantRule::Maximum(_)))
    }
}

impl Definition for Maximum {
    fn cells(&self, _: &Board) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &Digits<'_>) -> bool {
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

/// Each of `cells` with each neighbor that is in no rule of the same kind.
fn with_neighbors(
    board: &Board,
    cells: &[Cell],
    is_same_kind: fn(&VariantRule) -> bool,
) -> Vec<(Cell, Cell)> {
    let rules = board.shape().variant_rules.iter().filter(|rule| is_same_kind(rule));
    let marked: HashSet<_> = rules.flat_map(|rule| rule.cells(board).0).collect();
    let pairs = cells.iter().flat_map(|&cell| SIDES.map(|offset| (cell, cell.step(offset))));
    pairs.filter(|&(_, other)| board.vertex(other).is_some() && !marked.contains(&other)).collect()
}
