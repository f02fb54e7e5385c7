//! A setter's own relation between two digits.

use std::collections::HashSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{CellLayout, Cells};

/// Each cell and the next hold one of the allowed pairs of digits, in that order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pairs {
    /// The line, from one end to the other.
    pub cells: Cells,
    /// The pairs of digits.
    pub allowed: Vec<[i64; 2]>,
    /// Whether that goes for each cell and every later one, and not only the next.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub all: bool,
    /// What the setter calls it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

impl Definition for Pairs {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let digits = grid.along(&self.cells);
        let reach = if self.all { digits.len() } else { 1 };
        digits.iter().enumerate().all(|(at, &a)| {
            digits[at + 1..].iter().take(reach).all(|&b| self.allowed.contains(&[a, b]))
        })
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        if let Some(digit) =
            self.allowed.iter().flatten().find(|digit| !(1..=out.highest()).contains(digit))
        {
            return Err(format!("{digit} is not a digit from 1 to {}", out.highest()));
        }
        let allowed: HashSet<_> = self.allowed.iter().collect();
        let test = |a, b| allowed.contains(&[a, b]);
        match self.all {
            true => {
                out.relations(self.cells.iter().array_combinations().map(|[&a, &b]| (a, b)), test)
            }
            false => out.each_step(&self.cells, test),
        }
    }

    fn describe(&self) -> String {
        located(
            self.name.as_ref().map_or("custom line".into(), |name| format!("line {name:?}")),
            &self.cells,
        )
    }
}
