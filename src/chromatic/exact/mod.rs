//! Exact searches, which either find a coloring or prove that there is none.

pub(super) mod cover;
pub(super) mod cover_tree;
pub(super) mod native;
mod pin;
pub(super) mod sat;
