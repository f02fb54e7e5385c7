//! Makes instances: puzzles with one solution, and the graphs that benchmarks use.

pub(crate) mod error;
mod generator;
pub(crate) mod graphs;
pub(crate) mod options;
pub(crate) mod puzzle;
mod removal;
mod search;
pub(crate) mod sequence;
mod vector_removal;
