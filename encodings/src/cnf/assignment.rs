//! The assignment encoding, also called direct: a variable for each vertex and color, of which
//! each vertex has at least one and at most one. It is ASS-S in Faber, Jabrayilov and Mutzel, "SAT
//! Encoding of Partial Ordering Models for Graph Coloring Problems" (SAT 2024).

use trichrome_model::Color;

use super::at_most_one;
use super::clauses::{Clauses, Written};
use super::cube::Cube;
use super::literal::Lit;
use super::recipe::AtMostOne;

#[inline]
pub(super) fn spell(color: Color) -> Cube {
    Cube { variables: color.index()..color.index() + 1, values: 1 }
}

pub(super) fn write_vertex(out: &mut Clauses<'_>, has: &[Lit], method: AtMostOne) -> Written {
    out.add(has.iter().copied())?;
    at_most_one::write(out, has, method)
}
