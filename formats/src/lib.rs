//! From bytes to problems: unpacking, recognition, and one file for each format.
//!
//! [`Problems::open_with`] opens a [`Source`], has `recognize` choose a reader, and hands out each graph
//! or puzzle as a [`Problem`]. The other files that users bring are [`Givens`], a [`ConstraintFile`],
//! answer [`Keys`] and the [`Manifest`] of a campaign. An exact cover is a [`CoverProblem`].
//!
//! This crate is an inner part of `trichrome`, which re-exports the names that stay stable from
//! release to release.

mod batch;
mod builder;
mod bytes;
mod conflict_group;
mod constraints;
mod derived;
mod error;
mod exact_cover;
mod fields;
mod foreign;
mod format;
mod givens;
mod graph;
mod handwritten;
mod headings;
mod json_outline;
mod key;
mod listed_edges;
mod manifest;
mod options;
mod own_text;
mod problem;
mod problem_rules;
mod problems;
mod puzzle;
mod reading;
mod recognize;
mod rows;
mod scanner;
mod serial_names;
mod sizes;
mod spelling;
mod stored;
mod table;
mod xml;

pub use batch::{InputItem, PuzzleBatch};
pub use bytes::{Lines, ReadMonitor, Source};
pub use constraints::ConstraintFile;
pub use error::InputError;
pub use exact_cover::CoverProblem;
pub use format::Format;
pub use givens::Givens;
pub use graph::tiny_batch::{GraphItem, TinyBatch};
pub use key::{Keys, read_numbered_coloring};
pub use manifest::{ColorCounts, Listing, Manifest};
pub use options::{InstanceKind, Loops, ReadOptions};
pub use problem::Problem;
pub use problem_rules::PuzzleRule;
pub use problems::Problems;
pub use puzzle::{Alphabet, AlphabetError, PuzzleOptions, Regions};
pub use reading::Reading;
pub use sizes::Sizes;
pub use stored::StoredFile;
