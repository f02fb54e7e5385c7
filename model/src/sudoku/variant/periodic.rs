//! Lines along which classes of digits take turns.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{Cell, CellLayout, Cells};

/// Any three cells in a row on the line have a low, a middle and a high digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entropic {
    /// The line, from one end to the other.
    pub cells: Cells,
}

impl Definition for Entropic {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let third = grid.highest() / 3;
        takes_turns(grid, &self.cells, 3, |digit| (digit - 1) / third)
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        if out.highest() % 3 != 0 {
            return Err(format!("{} digits do not split into three equal groups", out.highest()));
        }
        let third = out.highest() / 3;
        translate(out, &self.cells, 3, |digit| (digit - 1) / third)
    }

    fn describe(&self) -> String {
        located("entropic line", &self.cells)
    }
}

/// Any cells in a row on the line, as many as the modulus, leave different remainders.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modular {
    /// The line, from one end to the other.
    pub cells: Cells,
    /// It is 3 unless stated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub modulus: Option<u32>,
}

impl Definition for Modular {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.cells.clone()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        let modulus = self.modulus.unwrap_or(3);
        takes_turns(grid, &self.cells, modulus as usize, |digit| digit % i64::from(modulus))
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        needs_cells(&self.cells, 1)?;
        let modulus = self.modulus.unwrap_or(3);
        if !(1..=out.highest()).contains(&modulus.into()) {
            return Err(format!("its modulus must be from 1 to {}", out.highest()));
        }
        translate(out, &self.cells, modulus as usize, |digit| digit % i64::from(modulus))
    }

    fn describe(&self) -> String {
        located("modular line", &self.cells)
    }
}

/// Whether no class repeats among any `period` cells in a row, or in all of a shorter line.
fn takes_turns(
    grid: &FilledGrid<'_>,
    cells: &[Cell],
    period: usize,
    class: impl Fn(i64) -> i64,
) -> bool {
    let classes = grid.along(cells).into_iter().map(class).collect_vec();
    classes.windows(period.min(cells.len())).all(|window| window.iter().all_unique())
}

/// There are `period` classes, so cells that far apart have the same one, and nearer cells do not.
fn translate(
    out: &mut Translator<'_>,
    cells: &[Cell],
    period: usize,
    class: impl Fn(i64) -> i64,
) -> Translated {
    (1..=period).try_for_each(|distance| {
        let pairs = cells.iter().copied().zip(cells.iter().copied().skip(distance));
        out.relations(pairs, |a, b| (class(a) == class(b)) == (distance == period))
    })
}
