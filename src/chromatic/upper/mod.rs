//! Searches for a coloring with a set number of colors. None of them can prove that there is none.

pub(super) mod annealing;
mod cheapest;
mod class_counts;
pub(super) mod dense;
mod disjoint_sets;
pub(super) mod edge_weights;
pub(super) mod evolution;
pub(super) mod extraction;
pub(super) mod first_fit;
mod forced_colors;
mod movers;
mod option_odds;
mod packed_options;
pub(super) mod packing;
pub(super) mod partial_coloring;
pub(super) mod saturation;
pub(super) mod sparse_set;
pub(super) mod swaps;
pub(super) mod tabu;
mod usable_colors;
pub(super) mod vertex_weights;
