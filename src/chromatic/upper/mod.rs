//! Searches for a coloring with a set number of colors. None of them can prove that there is none.

mod cheapest;
mod conflict_table;
pub(super) mod dense;
pub(super) mod edge_weights;
pub(super) mod evolution;
pub(super) mod first_fit;
mod forced_colors;
pub(super) mod saturation;
mod sparse_set;
pub(super) mod swaps;
pub(super) mod tabu;
mod usable_colors;
pub(super) mod vertex_weights;
