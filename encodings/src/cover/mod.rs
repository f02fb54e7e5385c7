//! Reductions to exact cover, in the vocabulary of Knuth (The Art of Computer Programming,
//! 7.2.2.1): choose options so that each primary item is covered exactly once, and each secondary
//! item at most once.
//!
//! In every cover here the first items are the vertices. The others come in groups of one item for
//! each color. So an option's items alone say which vertices it colors, and how.

mod diagram;
pub mod dlx_text;
mod independent_sets;
mod problem;
mod vertex_color;

pub use problem::{Cover, CoverError};

use trichrome_model::exact_cover::Item;
use trichrome_model::named_choices;
use trichrome_model::{Color, Instance};

use crate::pinning::Pins;

named_choices! {
    /// What the options of an exact cover are.
    pub enum CoverKind {
        /// A vertex with a color.
        #[default]
        VertexColor = "vertex-color",
        /// A whole color class. It applies when every class must be a largest independent set.
        IndependentSets = "independent-sets",
    }
}

impl Cover {
    /// Builds the cover of `kind`. With `pinned`, the vertex-and-color cover pins a clique.
    pub fn new(instance: &Instance, kind: CoverKind, pinned: bool) -> Result<Self, CoverError> {
        match kind {
            CoverKind::VertexColor if pinned => vertex_color::build(instance, Pins::of(instance)),
            CoverKind::VertexColor => vertex_color::build(instance, Pins::none()),
            CoverKind::IndependentSets => Self::of_independent_sets(instance, &|| false),
        }
    }

    /// Builds the independent-set cover, which can take seconds, or fails once `should_stop` says so.
    pub fn of_independent_sets(
        instance: &Instance,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Self, CoverError> {
        independent_sets::build(instance, should_stop)
    }
}

/// The colors that the `chosen` options stand for, unchecked. Options that name no color take the
/// colors in turn, and a vertex that is in none gets a color beyond the last.
pub fn decode<'a>(instance: &Instance, chosen: impl Iterator<Item = &'a [Item]>) -> Vec<Color> {
    let (vertex_count, color_count) = (instance.graph().vertex_count(), instance.color_count());
    let mut colors = vec![Color::new(color_count); vertex_count];
    for (turn, items) in chosen.enumerate() {
        let named = items.iter().find_map(|item| item.index().checked_sub(vertex_count));
        let color = Color::new(named.and_then(|at| at.checked_rem(color_count)).unwrap_or(turn));
        for vertex in items.iter().filter(|item| item.index() < vertex_count) {
            colors[vertex.index()] = color;
        }
    }
    colors
}
