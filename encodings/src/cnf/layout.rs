//! Where each vertex's color variables are, and how a model is read back.
//!
//! Stored maps name only the encoding, so the numbering here must never change.

use trichrome_model::{Color, Instance, Vertex};

use super::cube::Cube;
use super::literal::{Lit, Var};
use super::recipe::Encoding;
use super::{assignment, log, order};

/// The color variables of an instance under one encoding: a row for each vertex, in order.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    pub(super) instance: &'a Instance,
    pub(super) encoding: Encoding,
    width: usize,
}

impl<'a> Layout<'a> {
    /// The layout of `instance` under `encoding`.
    pub fn new(instance: &'a Instance, encoding: Encoding) -> Self {
        let color_count = instance.color_count();
        let width = match encoding {
            Encoding::Assignment | Encoding::Hybrid => color_count,
            Encoding::Order => order::width(color_count),
            Encoding::Log => log::width(color_count),
        };
        Self { instance, encoding, width }
    }

    /// The number of color variables. They are the first of the formula.
    pub fn variable_count(&self) -> usize {
        self.instance.graph().vertex_count() * self.width
    }

    /// The colors that `model` stands for, unchecked. Where it gives a vertex several, an allowed
    /// one is taken; where none, one beyond the last.
    pub fn decode(&self, model: &[bool]) -> Vec<Color> {
        let color_of = |vertex| {
            let mut colors = self.instance.colors_of(vertex).chain(self.instance.colors());
            let found = colors.find(|&color| self.has(vertex, color).all(|lit| lit.holds(model)));
            found.unwrap_or(Color::new(self.instance.color_count()))
        };
        self.instance.graph().vertices().map(color_of).collect()
    }

    /// The clause that rules out the coloring `colors`.
    pub fn blocking_clause(&self, colors: &[Color]) -> Vec<Lit> {
        let vertices = self.instance.graph().vertices();
        vertices.zip(colors).flat_map(|(vertex, &color)| self.lacks(vertex, color)).collect()
    }

    /// What the variables mean, for the reader of an exported file.
    pub(crate) fn legend(&self) -> String {
        let meaning = match self.encoding {
            Encoding::Assignment | Encoding::Hybrid => "vertex v has color i",
            Encoding::Order => "the color of vertex v is above i",
            Encoding::Log => "bit i, from the lowest, of (the color of vertex v) - 1 is set",
        };
        format!("variable {} * (v - 1) + i: {meaning}", self.width)
    }

    /// The positive literals of the row of `vertex`.
    pub(super) fn row(&self, vertex: Vertex) -> Vec<Lit> {
        let start = vertex.index() * self.width;
        (start..start + self.width).map(|index| Var::new(index).is(true)).collect()
    }

    /// Literals that all hold exactly when `vertex` has `color`.
    #[inline]
    pub fn has(&self, vertex: Vertex, color: Color) -> Cube {
        let Cube { variables: in_row, values } = match self.encoding {
            Encoding::Assignment | Encoding::Hybrid => assignment::spell(color),
            Encoding::Order => order::spell(color, self.width),
            Encoding::Log => log::spell(color, self.width),
        };
        let start = vertex.index() * self.width;
        Cube { variables: start + in_row.start..start + in_row.end, values }
    }

    /// Literals of which one holds exactly when `vertex` does not have `color`.
    #[inline]
    pub fn lacks(&self, vertex: Vertex, color: Color) -> Cube {
        let cube = self.has(vertex, color);
        Cube { values: !cube.values, ..cube }
    }
}
