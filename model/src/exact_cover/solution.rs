//! The checker of exact covers. It reads nothing but the problem, and it alone can build a [`CoverSolution`].

use super::{ExactCover, Item};

/// Options that have passed the checker.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CoverSolution(Vec<usize>);

/// Why some options are no solution. Its message counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidCover {
    /// This option does not exist, has no primary item, or is chosen twice.
    #[error("option {} cannot be chosen, or is chosen twice", .0 + 1)]
    BadOption(usize),
    /// This primary item is covered so many times, which are too few or too many.
    #[error("item {} is covered {} times", .0.index() + 1, .1)]
    WrongCount(Item, u32),
    /// Two options have this secondary item, and do not give it the same color.
    #[error("two options disagree on item {}", .0.index() + 1)]
    Disagreement(Item),
}

impl CoverSolution {
    /// Checks the `options` at these indices against `problem`.
    #[doc(hidden)]
    pub fn check(problem: &ExactCover, mut options: Vec<usize>) -> Result<Self, InvalidCover> {
        options.sort_unstable();
        // For each item, how often it is covered so far, and with which color the last time.
        let mut covered = vec![(0, None); problem.item_count()];
        for (at, &option) in options.iter().enumerate() {
            if option >= problem.option_count()
                || !problem.is_usable(option)
                || options[..at].last() == Some(&option)
            {
                return Err(InvalidCover::BadOption(option));
            }
            for (item, color) in problem.entries(option) {
                let (times, earlier) = covered[item.index()];
                if times > 0 && !problem.is_primary(item) && (color.is_none() || color != earlier) {
                    return Err(InvalidCover::Disagreement(item));
                }
                covered[item.index()] = (times + 1, color);
            }
        }
        for (index, (wanted, (times, _))) in
            problem.multiplicities().iter().zip(covered).enumerate()
        {
            if !(wanted.least..=wanted.most).contains(&times) {
                return Err(InvalidCover::WrongCount(Item::new(index), times));
            }
        }
        Ok(Self(options))
    }

    /// The indices of its options, counted from 0, in ascending order.
    pub fn options(&self) -> &[usize] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::super::{ItemColor, Multiplicity};
    use super::*;

    #[test]
    fn each_kind_of_fault_is_named() {
        let ([a, x], [red, blue]) =
            ([0, 1].map(Item::new), [0, 1].map(|it| Some(ItemColor::new(it))));
        let mut problem = ExactCover::new(vec![Multiplicity { least: 2, most: 2 }], 1);
        [red, red, blue, None, None]
            .into_iter()
            .for_each(|color| problem.add_option([(a, None), (x, color)]));
        problem.add_option([(x, red)]);
        let fault = |options: &[usize]| CoverSolution::check(&problem, options.to_vec()).err();
        assert_eq!(fault(&[1, 0]), None);
        assert_eq!(fault(&[0]), Some(InvalidCover::WrongCount(a, 1)));
        assert_eq!(
            [[0, 2], [0, 3], [3, 4]].map(|it| fault(&it)),
            [Some(InvalidCover::Disagreement(x)); 3]
        );
        assert_eq!(
            [[0, 0], [0, 5], [0, 6]].map(|it| fault(&it)),
            [0, 5, 6].map(|it| Some(InvalidCover::BadOption(it)))
        );
    }
}
