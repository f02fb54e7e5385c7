//! At most one of some literals is true. Given that at least one is, each method's helper
//! variables have only one possible value.

use super::clauses::{Clauses, Written, pairs};
use super::literal::Lit;
use super::recipe::AtMostOne;

/// The literals under one commander, as Klieber and Kwon recommend.
const GROUP: usize = 3;

pub(super) fn write(out: &mut Clauses<'_>, literals: &[Lit], method: AtMostOne) -> Written {
    match method {
        AtMostOne::Pairwise => pairwise(out, literals),
        AtMostOne::Sequential => sequential(out, literals),
        AtMostOne::Commander => commander(out, literals),
        AtMostOne::None => Ok(()),
    }
}

fn pairwise(out: &mut Clauses<'_>, literals: &[Lit]) -> Written {
    let (count, pairs) = pairs(literals);
    out.each_alike(count, pairs, |out, (first, second)| out.add([!first, !second]))
}

/// Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints" (CP 2005): after each
/// literal but the last, a helper says that it or an earlier one is true.
fn sequential(out: &mut Clauses<'_>, literals: &[Lit]) -> Written {
    let mut earlier: Option<Lit> = None;
    for (position, &literal) in literals.iter().enumerate() {
        if let Some(earlier) = earlier {
            out.add([!earlier, !literal])?;
        }
        if position + 1 < literals.len() {
            let so_far = out.fresh();
            earlier.into_iter().chain([literal]).try_for_each(|cause| out.add([!cause, so_far]))?;
            earlier = Some(so_far);
        }
    }
    Ok(())
}

/// Klieber and Kwon, "Efficient CNF Encoding for Selecting 1 from N Objects" (2007): at most one in
/// each group, a commander that is true when one of its group is, and at most one commander.
fn commander(out: &mut Clauses<'_>, literals: &[Lit]) -> Written {
    if literals.len() <= GROUP {
        return pairwise(out, literals);
    }
    let mut commanders = Vec::new();
    for group in literals.chunks(GROUP) {
        if let [alone] = *group {
            commanders.push(alone);
            continue;
        }
        let any = out.fresh();
        pairwise(out, group)?;
        out.define_and(!any, group.iter().map(|&literal| !literal))?;
        commanders.push(any);
    }
    commander(out, &commanders)
}
