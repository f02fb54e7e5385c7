//! Reductions to CNF.
//!
//! A [`Recipe`] names an encoding and its options. The [`Formula`] made from it holds no clauses:
//! it writes them to a sink, which may feed a solver or a file.
//!
//! Each encoding gives every vertex a row of *color variables*, and says which of their values mean
//! "this vertex has this color". Edges, lists and constraints are then the same clauses for all. The color
//! variables come first, and each helper variable after them is a function of those, so helpers
//! never inflate a model count.

mod assignment;
mod at_most_one;
mod clauses;
mod clique_clauses;
mod cube;
mod diagram;
pub mod dimacs;
mod exclusion;
mod formula;
mod hybrid;
mod layout;
mod literal;
mod log;
mod of_cover;
mod order;
mod output;
mod precedence;
mod recipe;

pub use clauses::Size;
pub use exclusion::Exclusion;
pub use formula::Formula;
pub use layout::Layout;
pub use literal::Lit;
pub use of_cover::CoverFormula;
pub use output::{Model, Output, OutputError, OutputParser};
pub use recipe::{AtMostOne, Encoding, Recipe, Symmetry};
