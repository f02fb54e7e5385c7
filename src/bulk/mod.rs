//! Solves classic 9×9 puzzles in bulk, by giving them to the vector engine in batches.

mod solver;
mod template;
mod vector;

pub(crate) use solver::{BATCH_PUZZLES, BulkSolver, PuzzleOutcome, ReadItem, batch_weight};
pub(crate) use template::ReportTemplates;
pub(crate) use vector::{Feed, Stream, Vector};
