//! Counts up to renaming from labeled counts, by Burnside's lemma.
//!
//! Orbits do not multiply across components, but their number is the average, over all renamings,
//! of the colorings that a renaming leaves unchanged. Those are the colorings that use only colors
//! it fixes: a labeled count with smaller groups.

use itertools::Itertools;
use num_bigint::BigUint;

use super::halt::CountHalt;
use super::labeled::LabeledCounter;

/// The most labeled counts that one count up to renaming may take.
const MAX_TERMS: usize = 4096;

pub(super) fn orbits(
    sizes: &[usize],
    vertex_count: usize,
    counter: &mut LabeledCounter<'_, '_>,
) -> Result<BigUint, CountHalt> {
    // No coloring uses more colors than there are vertices, so further ones add no orbit.
    let sizes = sizes.iter().map(|&size| size.min(vertex_count.max(1))).collect_vec();
    if sizes.iter().fold(1, |terms, &size| size.saturating_mul(terms)) > MAX_TERMS {
        return Err(CountHalt::Declined);
    }
    let classes = sizes.iter().map(|&size| by_fixed_colors(size)).collect_vec();
    let renamings: BigUint = sizes.iter().flat_map(|&size| 1..=size).map(BigUint::from).product();
    let mut sum = BigUint::ZERO;
    for (index, term) in
        classes.iter().map(|class| class.iter()).multi_cartesian_product().enumerate()
    {
        if index > 0 && counter.budget.is_spent() {
            return Err(CountHalt::AtLeast(sum / renamings));
        }
        let fixed = term.iter().map(|(fixed, _)| *fixed).collect_vec();
        match counter.count(&fixed, None) {
            Ok(count) => sum += term.iter().fold(count, |count, (_, ways)| count * ways),
            // Only the first term, the identity's, is known to have a coloring.
            Err(CountHalt::AtLeast(count)) if index == 0 => {
                return Err(CountHalt::AtLeast(count / renamings));
            }
            Err(CountHalt::AtLeast(_)) => return Err(CountHalt::AtLeast(sum / renamings)),
            Err(halt) => return Err(halt),
        }
    }
    debug_assert_eq!(&sum % &renamings, BigUint::ZERO, "the orbits are a whole number");
    Ok(sum / renamings)
}

/// Each number of colors that a permutation of `size` can fix, from all down, with how many do.
fn by_fixed_colors(size: usize) -> Vec<(usize, BigUint)> {
    let (mut choices, mut derangements) = (BigUint::from(1u8), BigUint::from(1u8));
    let mut classes = vec![(size, 1u8.into())];
    for moved in 1..=size {
        choices = choices * (size + 1 - moved) / moved;
        derangements *= moved;
        derangements =
            if moved.is_multiple_of(2) { derangements + 1u8 } else { derangements - 1u8 };
        if moved > 1 {
            classes.push((size - moved, &choices * &derangements));
        }
    }
    classes
}
