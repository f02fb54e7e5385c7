//! Propagators: each narrows the domains of some vertices by one constraint.
//!
//! A filter is a function of those domains alone, so whatever it finds is explained by the colors that
//! its vertices had lost.

use std::ops::Range;

use itertools::Itertools;

use super::automaton::Automaton;
use super::bits::{Colors, Set, below, each};
use super::color_sets::ColorSets;
use super::digit_sum::{DigitSum, Equation};
use super::digit_tables::DIGITS;
use super::distinct::Distinct;
use super::filtered::Filtered;
use super::leftovers;
use super::store::Structure;
use super::weighted_sum::WeightedSum;

/// A filter removes only colors that are in no solution of its constraint and the edges. It fails at
/// the latest when each domain has one color, and they break the constraint.
pub(super) enum Filter {
    ColorSets(ColorSets),
    DigitSum(DigitSum),
    Distinct(Distinct),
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
            Self::Distinct(house) => house.filter(domains, required),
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

/// The propagators of one equation.
pub(super) fn sums<const WORDS: usize>(
    equation: &Equation,
    structure: &Structure<WORDS>,
    is_implied: bool,
) -> impl Iterator<Item = Propagator<WORDS>> + use<WORDS> {
    let (sum, vertices) = DigitSum::new(equation, structure);
    let part = |members: &Range<usize>| vertices[members.clone()].iter().copied().collect();
    let parts = sum.groups().iter().map(|group| part(&group.members)).collect_vec();
    // A cage that is beyond the tables lists its sets of digits instead.
    let sets = (parts.len() == 1 && structure.color_count > DIGITS).then(|| {
        let total = |set| equation.terms[0].1 * each(set).sum::<usize>() as i64;
        let all = below(structure.color_count as i64);
        ColorSets::new(vertices.len(), |_| all, |set| total(set) == equation.total)
    });
    let sets = sets.flatten().map(|sets| on_clique(sets, vertices.clone()));
    sets.into_iter().chain([Propagator {
        is_implied,
        filter: Filter::DigitSum(sum),
        vertices,
        parts,
    }])
}

pub(super) fn on_clique<const WORDS: usize>(
    sets: ColorSets,
    vertices: Vec<usize>,
) -> Propagator<WORDS> {
    Propagator {
        is_implied: true,
        filter: Filter::ColorSets(sets),
        parts: vec![vertices.iter().copied().collect()],
        vertices,
    }
}
