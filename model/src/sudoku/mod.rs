//! Sudoku as graph coloring: cells are vertices, numbered row by row, and each row, column and
//! box is a house. A variant adds houses, edges or constraints.

mod board;
mod boxes;
mod cell;
pub mod classic;
mod layout;
mod rules;
mod shape;
mod solution;
pub mod variant;

pub use board::Board;
pub use boxes::{BoxShape, BoxShapeError, MAX_SIDE};
pub use cell::{Cell, Cells, Offset, SIDES};
pub use layout::{CellLayout, Division};
pub use rules::Rule;
pub use shape::{Shape, ShapeError};
pub use solution::Solution;
pub use variant::VariantRule;
