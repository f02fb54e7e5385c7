//! The order encoding: variable i of a vertex says that its color is above i. It is the partial
//! ordering model POP-S of Faber, Jabrayilov and Mutzel, "SAT Encoding of Partial Ordering Models
//! for Graph Coloring Problems" (SAT 2024), without the last variable, which is always false.
//!
//! A row is some true variables and then false ones, and the color is where it switches.

use trichrome_model::Color;

use super::clauses::{Clauses, Written};
use super::cube::Cube;
use super::literal::Lit;

pub(super) fn width(color_count: usize) -> usize {
    color_count.saturating_sub(1)
}

/// Above the color before, if there is one, and not above this one, unless it is the last.
#[inline]
pub(super) fn spell(color: Color, width: usize) -> Cube {
    let variables = color.index().saturating_sub(1)..width.min(color.index() + 1);
    Cube { variables, values: usize::from(color.index() > 0) }
}

pub(super) fn write_vertex(out: &mut Clauses<'_>, above: &[Lit]) -> Written {
    above.windows(2).try_for_each(|pair| out.add([pair[0], !pair[1]]))
}
