//! The hybrid encoding: each assignment variable is defined from a row of order variables. Edges
//! keep their binary clauses, and the order does the work of at-least-one and at-most-one in a linear
//! number of clauses. It is POPH-S of Faber, Jabrayilov and Mutzel, "SAT Encoding of Partial Ordering
//! Models for Graph Coloring Problems" (SAT 2024).

use super::clauses::{Clauses, Written};
use super::literal::Lit;
use super::order;

pub(super) fn write_vertex(out: &mut Clauses<'_>, has: &[Lit]) -> Written {
    let above: Vec<_> = (0..order::width(has.len())).map(|_| out.fresh()).collect();
    order::write_vertex(out, &above)?;
    has.iter().enumerate().try_for_each(|(color, &has)| {
        let above_previous = color.checked_sub(1).map(|previous| above[previous]);
        let not_above = above.get(color).map(|&above| !above);
        out.define_and(has, above_previous.into_iter().chain(not_above))
    })
}
