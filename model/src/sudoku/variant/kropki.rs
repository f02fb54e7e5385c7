//! Kropki dots.

use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, two_cells};
use crate::sudoku::{CellLayout, Cells};

/// Two digits are consecutive, or have the stated difference.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WhiteDot {
    /// The two cells that it joins.
    pub cells: Cells,
    /// It is 1 unless stated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<u32>,
}

impl Definition for WhiteDot {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        grid.each_step(&self.cells, |a, b| (a - b).abs() == self.difference.unwrap_or(1).into())
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        out.relations([two_cells(&self.cells)?], have_difference(self.difference))
    }

    fn describe(&self) -> String {
        located("white dot", &self.cells)
    }
}

/// One of two digits is twice the other, or the stated multiple.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlackDot {
    /// The two cells that it joins.
    pub cells: Cells,
    /// It is 2 unless stated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ratio: Option<u32>,
}

impl Definition for BlackDot {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let ratio = i64::from(self.ratio.unwrap_or(2));
        grid.each_step(&self.cells, |a, b| a.max(b) == ratio * a.min(b))
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        out.relations([two_cells(&self.cells)?], have_ratio(self.ratio))
    }

    fn describe(&self) -> String {
        located("black dot", &self.cells)
    }
}

/// The test of whether two digits may have a white dot between them.
pub(super) fn have_difference(difference: Option<u32>) -> impl Fn(i64, i64) -> bool {
    move |a, b| a.abs_diff(b) == difference.unwrap_or(1).into()
}

/// The test of whether two digits may have a black dot between them.
pub(super) fn have_ratio(ratio: Option<u32>) -> impl Fn(i64, i64) -> bool {
    let ratio = i64::from(ratio.unwrap_or(2));
    move |a, b| a == ratio * b || b == ratio * a
}
