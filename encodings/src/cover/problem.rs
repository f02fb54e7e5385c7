//! An exact cover that stands for an instance.

use std::ops::Deref;

use trichrome_model::exact_cover::{ExactCover, Multiplicity};

use crate::pinning::Pins;
use crate::preserves::Preserves;

/// Why an instance has no exact cover of the kind asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CoverError {
    /// It would be too large, or take too long to build.
    #[error("the exact cover would be too large: {0}")]
    TooLarge(String),
    /// The instance is not of the kind that it is sound for.
    #[error("the independent-set cover does not apply: {0}")]
    DoesNotApply(String),
}

/// An exact cover problem whose solutions are colorings. It has no colors and no multiplicities.
#[derive(Clone, Debug)]
pub struct Cover {
    problem: ExactCover,
    pins: Pins,
    preserves: Preserves,
}

impl Cover {
    /// It has no options yet.
    pub(super) fn of_items(
        primary_count: usize,
        item_count: usize,
        pins: Pins,
        preserves: Preserves,
    ) -> Self {
        let problem =
            ExactCover::new(vec![Multiplicity::ONCE; primary_count], item_count - primary_count);
        Self { problem, pins, preserves }
    }

    /// The vertices that it fixes.
    pub fn pins(&self) -> &Pins {
        &self.pins
    }

    /// What its solutions are of the instance's colorings.
    pub fn preserves(&self) -> Preserves {
        self.preserves
    }

    pub(super) fn add_option(&mut self, items: impl Iterator<Item = usize>) {
        self.problem.add_plain_option(items);
    }
}

impl Deref for Cover {
    type Target = ExactCover;

    fn deref(&self) -> &ExactCover {
        &self.problem
    }
}
