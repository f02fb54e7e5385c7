//! The reductions of a coloring problem to CNF, exact cover, MaxSAT and integer programs.
//!
//! [`cnf`] and [`cover`] restate an instance for other solvers, and say what each restatement
//! [`Preserves`]. [`minimize`] adds an objective. An exact cover of its own goes to CNF as a
//! [`cnf::CoverFormula`], and loses its colors and multiplicities in [`plain_cover`].
//!
//! This crate depends on no solver. It is an inner part of `trichrome`, which re-exports the names
//! that stay stable from release to release.

pub mod cnf;
pub mod col;
mod comment;
pub mod cover;
mod item_diagram;
pub mod minimize;
mod pinning;
pub mod plain_cover;
mod preserves;
mod renaming;

pub use pinning::Pins;
pub use preserves::Preserves;
pub use renaming::Renamings;
