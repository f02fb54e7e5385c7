//! The log encoding: a vertex's row is its color's index in binary (Iwama and Miyazaki,
//! "SAT-Variable Complexity of Hard Combinatorial Problems", 1994). It has the fewest variables, but
//! long clauses that propagate late.

use trichrome_model::Color;

use super::clauses::{Clauses, Written};
use super::cube::Cube;
use super::literal::Lit;

pub(super) fn width(color_count: usize) -> usize {
    color_count.next_power_of_two().ilog2() as usize
}

#[inline]
pub(super) fn spell(color: Color, width: usize) -> Cube {
    Cube { variables: 0..width, values: color.index() }
}

/// Rules out the numbers above `last`. Such a number has a bit that `last` lacks, along with all the
/// higher bits that `last` has.
pub(super) fn write_vertex(out: &mut Clauses<'_>, bits: &[Lit], last: Color) -> Written {
    let in_last = |position: &usize| last.index() >> position & 1 == 1;
    (0..bits.len()).filter(|position| !in_last(position)).try_for_each(|lacking| {
        let higher = (lacking + 1..bits.len()).filter(in_last);
        out.add([lacking].into_iter().chain(higher).map(|position| !bits[position]))
    })
}
