//! The model of a coloring problem, and its checker.
//!
//! An [`Instance`] is a [`Graph`], a number of colors, the [`Lists`] of colors that vertices may take,
//! and any [`Constraint`]s and [`ClassLimits`]. A [`Coloring`] exists only once the checker has passed it.
//!
//! This crate depends on no solver, encoder or reader. It is an inner part of `trichrome`, which
//! re-exports the names that stay stable from release to release.

mod adjacency;
pub mod bit_matrix;
mod clique;
mod coloring;
pub mod constraint;
pub mod derived;
mod edge_weights;
mod error;
pub mod exact_cover;
#[cfg(any(test, feature = "petgraph"))]
mod from_petgraph;
mod gap_code;
mod graph;
mod index;
mod instance;
mod limits;
mod lists;
mod name_set;
mod named;
pub mod names;
mod packed;
pub mod stored;
pub mod sudoku;
pub mod tiny;

pub use clique::list::{Clique, Cliques};
pub use coloring::{Coloring, Conflict, InvalidColoring};
pub use constraint::Constraint;
pub use edge_weights::EdgeWeights;
pub use error::{MAX_COLORS, MAX_TOTAL_SIZE, MAX_VERTICES, ModelError};
pub use graph::{Graph, Memberships};
pub use index::{Color, Vertex};
pub use instance::{Instance, Restrictions};
pub use limits::ClassLimits;
pub use lists::{Allowed, Lists};
pub use named::{Named, UnknownChoice};
pub use packed::PackedInstance;
