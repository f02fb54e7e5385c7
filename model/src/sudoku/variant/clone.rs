//! Sets of cells that hold the same digits.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::translation::times;
use super::{Definition, FilledGrid, Translated, Translator, located, needs_cells};
use crate::sudoku::{CellLayout, Cells};

/// The sets have the same digits in the same order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clones {
    /// Two or more, of one size.
    pub sets: Vec<Cells>,
}

impl Definition for Clones {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.sets.iter().flat_map(|set| &set.0).copied().collect()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        self.sets.iter().map(|set| grid.along(set)).all_equal()
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        check_sizes(&self.sets)?;
        let pairs = self
            .sets
            .iter()
            .array_combinations()
            .flat_map(|[a, b]| a.iter().copied().zip(b.iter().copied()));
        out.relations(pairs, |a, b| a == b)
    }

    fn describe(&self) -> String {
        located("clones", &self.sets.iter().filter_map(|set| set.first().copied()).collect())
    }
}

/// The sets have the same digits equally often, in any order.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SameDigits {
    /// Two or more, of one size.
    pub sets: Vec<Cells>,
}

impl Definition for SameDigits {
    fn cells(&self, _: &CellLayout) -> Cells {
        self.sets.iter().flat_map(|set| &set.0).copied().collect()
    }

    fn holds(&self, grid: &FilledGrid<'_>) -> bool {
        self.sets.iter().map(|set| grid.along(set).into_iter().counts()).all_equal()
    }

    fn translate(&self, out: &mut Translator<'_>) -> Translated {
        check_sizes(&self.sets)?;
        for [a, b] in self.sets.iter().array_combinations() {
            for counted in 1..=out.highest() {
                out.linear(
                    times(1, a).chain(times(-1, b)),
                    |digit| (digit == counted).into(),
                    0..=0,
                )?;
            }
        }
        Ok(())
    }

    fn describe(&self) -> String {
        located(
            "sets of the same digits",
            &self.sets.iter().filter_map(|set| set.first().copied()).collect(),
        )
    }
}

fn check_sizes(sets: &[Cells]) -> Translated {
    match sets {
        [first, _, ..] if sets.iter().all(|set| set.len() == first.len()) => needs_cells(first, 1),
        _ => Err("it needs two or more sets with the same number of cells".into()),
    }
}
