//! A clique whose colors, in any order, are one of some sets: a renban line, or a cage.
//!
//! A set is still possible if every vertex has one of its colors left, and each of its colors has a
//! place. Colors in no possible set go, and a color in all of them must be used.

use super::bits::{Colors, below, each, is_single};
use super::filtered::{Filtered, ensure};

/// Beyond so many sets, looking through them costs more than it saves.
const MAX_SETS: usize = 200;

pub(super) struct ColorSets(Vec<Colors>);

impl ColorSets {
    /// Lists the sets of `size` colors, unless they are too many. `next_colors` gives the colors that
    /// may join some lower ones, and `accepts` judges a whole set.
    pub(super) fn new(
        size: usize,
        next_colors: impl Fn(Colors) -> Colors,
        accepts: impl Fn(Colors) -> bool,
    ) -> Option<Self> {
        let (mut sets, mut partial) = (Vec::new(), vec![(0, 0)]);
        for _ in 0..50 * MAX_SETS {
            match partial.pop() {
                None => return (sets.len() <= MAX_SETS).then_some(Self(sets)),
                Some((set, count)) if count == size => sets.extend(accepts(set).then_some(set)),
                Some((set, count)) => {
                    let higher =
                        next_colors(set) & !below((Colors::BITS - set.leading_zeros()).into());
                    partial.extend(each(higher).map(|color| (set | 1 << color, count + 1)));
                }
            }
        }
        None
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn filter(&self, domains: &mut [Colors], required: &mut [Colors]) -> Filtered {
        let (mut placed, mut available) = (0, 0);
        for &domain in domains.iter() {
            placed |= if is_single(domain) { domain } else { 0 };
            available |= domain;
        }
        let (mut possible, mut common) = (0, !0);
        for &set in &self.0 {
            if (set & !available) | (placed & !set) == 0 && domains.iter().all(|it| it & set != 0) {
                (possible, common) = (possible | set, common & set);
            }
        }
        domains.iter_mut().for_each(|domain| *domain &= possible);
        required[0] = common & !placed;
        ensure(possible != 0)
    }
}
