//! Propagators: each narrows the domains of some vertices by one constraint.
//!
//! A filter is a function of those domains alone, so whatever it finds is explained by the colors that
//! its vertices had lost.

use super::automaton::Automaton;
use super::bits::{Colors, Set};
use super::color_sets::ColorSets;
use super::digit_sum::DigitSum;
use super::leftovers;
use super::weighted_sum::WeightedSum;

/// The constraint cannot hold.
pub(super) struct Unsatisfiable;

pub(super) type Filtered = Result<(), Unsatisfiable>;

#[inline]
pub(super) fn ensure(can_hold: bool) -> Filtered {
    if can_hold { Ok(()) } else { Err(Unsatisfiable) }
}

/// A filter removes only colors that are in no solution of its constraint and the edges. It fails at
/// the latest when each domain has one color, and they break the constraint.
pub(super) enum Filter {
    ColorSets(ColorSets),
    DigitSum(DigitSum),
    Leftovers,
    WeightedSum(WeightedSum),
    Automaton(Automaton),
}

pub(super) struct Propagator<const WORDS: usize> {
    pub(super) filter: Filter,
    /// Whether the others would do without it, only more slowly.
    pub(super) is_implied: bool,
    /// In the order in which the filter takes their domains.
    pub(super) vertices: Vec<usize>,
    /// Sets of them for which the filter can name colors that must be used.
    pub(super) parts: Vec<Set<WORDS>>,
}

impl Filter {
    /// Narrows `domains`, and adds to `required` the colors that each part must still use.
    #[inline]
    pub(super) fn run(&mut self, domains: &mut [Colors], required: &mut [Colors]) -> Filtered {
        match self {
            Self::ColorSets(sets) => sets.filter(domains, required),
            Self::DigitSum(sum) => sum.filter(domains, required),
            Self::Leftovers => leftovers::filter(domains, required),
            Self::WeightedSum(sum) => sum.filter(domains),
            Self::Automaton(automaton) => automaton.filter(domains),
        }
    }

    /// The work of one run on so many vertices.
    pub(super) fn cost(&self, vertex_count: usize) -> usize {
        match self {
            Self::ColorSets(sets) => 10 * vertex_count + 3 * sets.len(),
            Self::Automaton(automaton) => automaton.arc_count(),
            _ => 20 * vertex_count,
        }
    }
}
