//! How likely each option is to be part of an exact cover, as belief propagation estimates it (see
//! Zdeborová and Mézard, 2006, on matchings).
//!
//! Each item tells each of its options how likely it is to be free of the others, taking those to be
//! independent. The estimates only guide a search, so they need not have converged.

use crate::budget::Meter;

/// How much likelier an option is to be chosen than not, where nothing is in its way.
const ACTIVITY: f64 = 1e4;

const SWEEPS: usize = 60;

/// No option is taken to be surer than this, in either direction.
const MAX_LOG_ODDS: (f64, f64) = (-12.0, 3.0);

/// The logarithm of the odds of each option. They are rougher if `meter` is spent first.
pub(super) fn log_odds<const WIDTH: usize>(
    options: &[[u32; WIDTH]],
    item_count: usize,
    meter: &mut Meter<'_>,
) -> Vec<f64> {
    let mut options_of = vec![Vec::new(); item_count];
    for (option, items) in options.iter().enumerate() {
        items.iter().zip(0..).for_each(|(&item, at)| options_of[item as usize].push((option, at)));
    }
    // For each option and each of its items, the chance that no other option covers that item.
    let mut free = vec![[1.0; WIDTH]; options.len()];
    let odds = |free: &[f64; WIDTH]| ACTIVITY * free.iter().product::<f64>();
    for own in (0..SWEEPS).flat_map(|_| &options_of) {
        let claim = |free: &[f64; WIDTH], at: usize| odds(free) / free[at];
        let total = 1.0 + own.iter().map(|&(option, at)| claim(&free[option], at)).sum::<f64>();
        for &(option, at) in own {
            let others = (total - claim(&free[option], at)).max(1.0);
            // Going only half way keeps the estimates from swinging.
            free[option][at] = (free[option][at] / others).sqrt();
        }
        if meter.is_spent_after(15 * own.len()) {
            break;
        }
    }
    free.iter().map(|free| odds(free).ln().clamp(MAX_LOG_ODDS.0, MAX_LOG_ODDS.1)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;

    #[test]
    fn the_options_of_the_only_cover_of_a_path_are_the_likely_ones() {
        let (path, budget) = ([[0, 1], [1, 2], [2, 3], [3, 4], [4, 5]], Budget::default());
        let found = log_odds(&path, 6, &mut Meter::new(&budget));
        assert!(
            found.iter().map(|&odds| odds > 0.0).eq([true, false, true, false, true]),
            "{found:?}"
        );
    }
}
