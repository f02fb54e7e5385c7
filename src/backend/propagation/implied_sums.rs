//! Sums that follow from the stated ones: the innies and outies of Killer Sudoku.
//!
//! The digits of a house have a known sum, and so have those of several houses. Subtracting the cages
//! that lie in such a region leaves an equation on the few cells that stick in or out.

use itertools::Itertools;

use super::bits::Set;
use super::digit_sum::{DigitSum, Equation};
use super::leftovers::families;
use super::store::Structure;
use super::tuning;

/// Which of the stated sums are subtracted from a region.
#[derive(Clone, Copy)]
enum Subtracted {
    /// Those that lie inside it. What is left are its innies.
    Inside,
    /// Those that make the equation shorter.
    Shortening,
    /// Those that overlap what is left. That leaves its outies.
    Overlapping,
}

/// The largest family of houses of which all subsets are tried.
const MAX_FAMILY: usize = 9;

/// The implied equations that are short or tight enough to be worth propagating, the shortest first.
/// A quick search looks only at runs of houses, such as the first three rows.
pub(super) fn find<const WORDS: usize>(
    structure: &Structure<WORDS>,
    stated: &[Equation],
    is_thorough: bool,
) -> Vec<Equation> {
    // Only sums whose coefficients are 1 and -1 take part.
    let stated = stated.iter().filter_map(SignedSets::<WORDS>::of).collect_vec();
    if stated.is_empty() {
        return Vec::new();
    }
    let color_count = structure.color_count;
    let house_total = (color_count * (color_count - 1) / 2) as i64;
    let with_house = |region: SignedSets<WORDS>, &house| SignedSets {
        plus: region.plus | house,
        total: region.total + house_total,
        ..region
    };
    let mut regions = Vec::new();
    for family in families(&structure.houses) {
        if is_thorough && family.len() <= MAX_FAMILY {
            regions.extend(
                family
                    .iter()
                    .powerset()
                    .skip(1)
                    .map(|houses| houses.into_iter().fold(SignedSets::ZERO, with_house)),
            );
        } else {
            for start in 0..family.len() {
                let grow = |region: &mut _, house| {
                    *region = with_house(*region, house);
                    Some(*region)
                };
                regions.extend(family[start..].iter().scan(SignedSets::ZERO, grow));
            }
        }
    }
    let ways = [Subtracted::Inside, Subtracted::Shortening, Subtracted::Overlapping];
    let reduced = regions.into_iter().cartesian_product(ways).filter_map(|(region, which)| {
        let rest =
            stated.iter().fold(region, |rest, sum| rest.minus_if(sum, which).unwrap_or(rest));
        (rest != region).then(|| rest.normalized())
    });
    let (short, longest) =
        if is_thorough { tuning::THOROUGH_SUM_SIZES } else { tuning::QUICK_SUM_SIZES };
    let mut found =
        reduced.filter(|rest| rest.size() <= longest * color_count / 9).unique().collect_vec();
    found.retain(|rest| {
        rest.size() <= short
            || rest.is_clique(structure)
            || (is_thorough && rest.slack(structure) <= tuning::MAX_SLACK)
    });
    if is_thorough {
        found.extend(tight_unions(structure, &stated));
    }
    found.retain(|rest| !stated.contains(rest) && *rest != SignedSets::ZERO);
    found
        .into_iter()
        .sorted_by_key(SignedSets::size)
        .take(tuning::MAX_IMPLIED_SUMS)
        .map(SignedSets::equation)
        .collect()
}

/// Adds up disjoint sums for as long as that leaves less slack. Sums that run through the same houses
/// compete for their low or high digits, which none of them knows alone.
fn tight_unions<const WORDS: usize>(
    structure: &Structure<WORDS>,
    stated: &[SignedSets<WORDS>],
) -> Vec<SignedSets<WORDS>> {
    let long = stated
        .iter()
        .filter(|sum| sum.minus.is_empty() && !sum.is_clique(structure))
        .take(32)
        .collect_vec();
    let mut found = Vec::new();
    for &&first in &long {
        let mut union = first;
        for _ in 0..3 {
            let others = long.iter().filter(|other| (other.plus & union.plus).is_empty());
            let unions = others.map(|other| SignedSets {
                plus: union.plus | other.plus,
                total: union.total + other.total,
                ..union
            });
            let Some((slack, best)) =
                unions.map(|it| (it.slack(structure), it)).min_by_key(|it| it.0)
            else {
                break;
            };
            union = best;
            found.extend((slack <= 2 * tuning::MAX_SLACK).then_some(union));
        }
    }
    found.into_iter().unique().collect()
}

/// An equation whose coefficients are 1 and -1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SignedSets<const WORDS: usize> {
    plus: Set<WORDS>,
    minus: Set<WORDS>,
    total: i64,
}

impl<const WORDS: usize> SignedSets<WORDS> {
    const ZERO: Self = Self { plus: Set::EMPTY, minus: Set::EMPTY, total: 0 };

    fn is_clique(&self, structure: &Structure<WORDS>) -> bool {
        self.minus.is_empty() && structure.is_clique(self.plus)
    }

    fn slack(&self, structure: &Structure<WORDS>) -> i64 {
        DigitSum::new(&self.equation(), structure).0.slack(structure.color_count)
    }

    fn of(equation: &Equation) -> Option<Self> {
        let with =
            |sign| equation.terms.iter().filter(|term| term.1 == sign).map(|term| term.0).collect();
        let sets = Self { plus: with(1), minus: with(-1), total: equation.total };
        (sets.size() == equation.terms.len()).then(|| sets.normalized())
    }

    fn equation(self) -> Equation {
        let terms = self.plus.iter().map(|it| (it, 1)).merge(self.minus.iter().map(|it| (it, -1)));
        Equation { terms: terms.collect(), total: self.total }
    }

    fn size(&self) -> usize {
        (self.plus | self.minus).size()
    }

    /// The same equation with at least as many vertices added as subtracted.
    fn normalized(self) -> Self {
        match self.plus.size() >= self.minus.size() {
            true => self,
            false => Self { plus: self.minus, minus: self.plus, total: -self.total },
        }
    }

    /// This equation minus `other`, if that is one of those to be subtracted and doubles no vertex.
    #[inline]
    fn minus_if(&self, other: &Self, which: Subtracted) -> Option<Self> {
        let canceled = (self.plus & other.plus) | (self.minus & other.minus);
        let added = (other.plus | other.minus) - canceled;
        let is_wanted = !canceled.is_empty()
            && match which {
                Subtracted::Inside => (added - other.minus).is_empty(),
                Subtracted::Shortening => added.is_empty() || added.size() < canceled.size(),
                Subtracted::Overlapping => true,
            };
        (is_wanted && (added & (self.plus | self.minus)).is_empty()).then(|| Self {
            plus: (self.plus | other.minus) - canceled,
            minus: (self.minus | other.plus) - canceled,
            total: self.total - other.total,
        })
    }
}
