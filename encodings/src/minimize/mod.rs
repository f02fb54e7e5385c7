//! Reductions that ask for the best coloring: to MaxSAT in [`wcnf`], and to an integer program in [`lp`].
//! Both start from a [`Minimization`], and the output of either kind of solver is an [`OptimizerOutput`].

mod goal;
pub mod lp;
mod lp_output;
mod maxsat_output;
mod output;
pub mod wcnf;

pub use goal::{Minimization, Objective};
pub use lp_output::LpParser;
pub use maxsat_output::MaxSatParser;
pub use output::{OptimizerOutput, OptimizerParser, OptimizerVerdict};
