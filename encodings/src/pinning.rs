//! Clique pinning: the vertices of a clique need distinct colors, so while colors are
//! interchangeable, fixing them to 1, 2, 3, … loses no coloring up to renaming.

use trichrome_model::{Color, Instance, Vertex};

use crate::preserves::Preserves;

/// Vertices that are fixed to the first colors, in order.
#[derive(Clone, Debug)]
pub struct Pins {
    vertices: Vec<Vertex>,
    preserves: Preserves,
}

impl Pins {
    /// Fixes nothing.
    pub fn none() -> Self {
        Self { vertices: Vec::new(), preserves: Preserves::Solutions }
    }

    /// Fixes a large clique, or nothing where a given or a list tells colors apart.
    pub fn of(instance: &Instance) -> Self {
        let color_count = instance.color_count();
        if !instance.treats_colors_alike() || color_count < 2 {
            return Self::none();
        }
        let clique = instance.graph().large_clique();
        let vertices = clique[..clique.len().min(color_count)].to_vec();
        // A single color that is left over is interchangeable with no other.
        let preserves = match vertices.len() {
            0 => Preserves::Solutions,
            pinned if pinned + 1 >= color_count => Preserves::Orbits,
            _ => Preserves::Existence,
        };
        Self { vertices, preserves }
    }

    /// The pinned vertices: the first has the first color, and so on.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Each pinned vertex with its color.
    pub fn iter(&self) -> impl Iterator<Item = (Vertex, Color)> {
        self.vertices.iter().enumerate().map(|(index, &vertex)| (vertex, Color::new(index)))
    }

    /// What is left of the solutions. Even at `Existence`, every orbit keeps at least one.
    pub fn preserves(&self) -> Preserves {
        self.preserves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use trichrome_model::{Graph, Lists};

    fn path(color_count: usize, lists: Lists) -> Pins {
        let graph = Graph::new(3, [(0, 1), (1, 2)]).unwrap();
        Pins::of(&Instance::with_lists(graph, color_count, lists).unwrap())
    }

    #[test]
    fn pins_preserve_orbits_only_when_they_fix_every_color() {
        assert_eq!(path(2, Lists::new()).preserves(), Preserves::Orbits);
        assert_eq!(path(3, Lists::new()).preserves(), Preserves::Orbits);
        assert_eq!(path(4, Lists::new()).preserves(), Preserves::Existence);
    }

    #[test]
    fn nothing_is_pinned_beside_a_given() {
        let pins = path(3, Lists::from_iter([(Vertex::new(2), [Color::new(2)])]));
        assert_eq!((pins.vertices(), pins.preserves()), (&[][..], Preserves::Solutions));
    }
}
