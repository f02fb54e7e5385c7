//! The interface of the SAT solvers.

use trichrome_encodings::cnf::{Lit, Output};

use crate::backend::search::Failure;

/// Beyond so many clauses, a SAT solver can go a second without checking its budget.
pub(crate) const PROMPT_CLAUSES: usize = 2_000_000;

/// An incremental SAT solver, which obeys the budget that it was made with.
pub(crate) trait IncrementalSolver {
    fn add(&mut self, clause: &[Lit]) -> Result<(), Failure>;

    /// Only the first `wanted` variables of a model matter.
    fn solve(&mut self, wanted: usize) -> Result<Output, Failure>;

    /// A count of its work so far.
    fn work(&self) -> (u64, &'static str);
}
