//! A cube: some vertices with their colors, which stand for all colorings that agree with them up to renaming.

use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use trichrome_encodings::Renamings;
use trichrome_model::{Color, Instance, Vertex};

/// The choices that lead to it, in order. Of interchangeable colors that are unused, each takes the lowest.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ColorCube(pub(crate) Vec<(Vertex, Color)>);

impl ColorCube {
    pub(super) fn with(&self, vertex: Vertex, color: Color) -> Self {
        Self([&self.0[..], &[(vertex, color)]].concat())
    }

    pub(super) fn has_color(&self, color: Color) -> bool {
        self.0.iter().any(|&(_, own)| own == color)
    }

    /// Whether `instance` has all its vertices and colors.
    pub(super) fn fits(&self, instance: &Instance) -> bool {
        let (vertex_count, color_count) = (instance.graph().vertex_count(), instance.color_count());
        self.0
            .iter()
            .all(|(vertex, color)| vertex.index() < vertex_count && color.index() < color_count)
    }

    /// `whole` with the choices as givens.
    pub(super) fn instance(&self, whole: &Instance) -> Instance {
        let mut lists = whole.lists().clone();
        self.0.iter().for_each(|&(vertex, color)| lists.restrict(vertex, &[color]));
        whole.with_other_lists(lists)
    }

    /// How many different cubes are renamings of it. Each has as many labeled colorings.
    pub(super) fn renaming_count(&self, renamings: &Renamings) -> BigUint {
        renamings.orbit_size(&self.0.iter().map(|&(_, color)| color).collect_vec())
    }
}
