//! The vector engine for classic 9×9 puzzles: a grid in each lane of the processor's vectors.
//!
//! [`lanes`] draws conclusions in all grids at once, and [`branching`] says where to guess. [`stream`]
//! gives each lane a puzzle of its own, and [`lone`] shares one puzzle among them. All of it is
//! generic, and [`kernel`] compiles it for each instruction set.

mod branching;
mod kernel;
mod lanes;
mod limits;
mod lone;
mod stream;
#[cfg(test)]
mod tests;

use trichrome_encodings::Preserves;

pub(crate) use stream::{Feed, Stream};

use self::lone::Lone;
use crate::backend::{Failure, OnSolution, Outcome, Query, Search, StandsFor};
use crate::budget::WorkLimit;
use crate::kernel::Kernel;
use trichrome_model::sudoku::classic::Candidates;

/// The vector engine as a backend for one puzzle at a time.
pub(crate) struct Vector(pub(crate) Kernel, pub(crate) WorkLimit);

impl Search for Vector {
    fn search(
        &mut self,
        query: &Query<'_>,
        visit: &mut OnSolution<'_>,
    ) -> Result<Outcome, Failure> {
        let Some(puzzle) = Candidates::of_instance(query.instance) else {
            return Err(Failure::Unsupported("it takes only classic 9×9 puzzles".into()));
        };
        if query.need == Preserves::Orbits {
            return Err(Failure::Unsupported("it does not count up to renaming".into()));
        }
        let visit = &mut |grid: &Candidates| visit(&grid.colors(), StandsFor::Itself);
        Ok(self.0.run(Lone { puzzle, work_limit: self.1, budget: query.budget, visit }))
    }
}
