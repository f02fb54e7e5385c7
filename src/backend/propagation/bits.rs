//! Sets of colors in one word, and sets of vertices in a few.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of colors. The color at index i is bit i.
pub(super) type Colors = u32;

/// The colors with an index below `count`, which may be any number.
#[inline]
pub(super) fn below(count: i64) -> Colors {
    ((1u64 << count.clamp(0, Colors::BITS.into())) - 1) as Colors
}

/// Whether `colors` has at most one member.
#[inline]
pub(super) fn is_single(colors: Colors) -> bool {
    colors & colors.wrapping_sub(1) == 0
}

/// The index of the lowest of `colors`.
#[inline]
pub(super) fn lowest(colors: Colors) -> usize {
    colors.trailing_zeros() as usize
}

/// The index of the highest of `colors`, or 0 if there are none.
#[inline]
pub(super) fn highest(colors: Colors) -> usize {
    (colors | 1).ilog2() as usize
}

/// The lowest of `colors` and all above it.
#[inline]
pub(super) fn from_lowest(colors: Colors) -> Colors {
    colors | colors.wrapping_neg()
}

/// The highest of `colors` and all below it.
#[inline]
pub(super) fn up_to_highest(colors: Colors) -> Colors {
    ((1u64 << (2 * u64::from(colors) + 1).ilog2()) - 1) as Colors
}

/// The indices of `colors` in ascending order.
#[inline]
pub(super) fn each(mut colors: Colors) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let next = (colors != 0).then(|| lowest(colors));
        colors &= colors.wrapping_sub(1);
        next
    })
}

/// A set of indices below 64 times `WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);
    pub(super) const CAPACITY: usize = 64 * WORDS;

    /// The set of one index.
    #[inline]
    pub(super) fn of(index: usize) -> Self {
        Self(std::array::from_fn(|at| u64::from(at == index / 64) << (index % 64)))
    }

    /// The set itself or else the empty one, without a branch.
    #[inline]
    pub(super) fn only_if(self, condition: bool) -> Self {
        self & Self([u64::from(condition).wrapping_neg(); WORDS])
    }

    #[inline]
    pub(super) fn insert(&mut self, index: usize) {
        *self |= Self::of(index);
    }

    #[inline]
    pub(super) fn remove(&mut self, index: usize) {
        *self -= Self::of(index);
    }

    #[inline]
    pub(super) fn contains(&self, index: usize) -> bool {
        self.0[index / 64 % WORDS] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(super) fn size(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Removes the lowest index and returns it.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<usize> {
        if let [low, high] = &mut self.0[..] {
            // Which word has the lowest index is unpredictable, so this has no branch on it.
            let both = u128::from(*high) << 64 | u128::from(*low);
            let rest = both & both.wrapping_sub(1);
            (*low, *high) = (rest as u64, (rest >> 64) as u64);
            return (both != 0).then(|| both.trailing_zeros() as usize);
        }
        let (at, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let index = 64 * at + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(index)
    }

    /// Its indices in ascending order.
    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || self.pop())
    }

    #[inline]
    pub(super) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::EMPTY)
    }
}

impl<const WORDS: usize> FromIterator<usize> for Set<WORDS> {
    fn from_iter<Indices: IntoIterator<Item = usize>>(indices: Indices) -> Self {
        let mut set = Self::EMPTY;
        indices.into_iter().for_each(|index| set.insert(index));
        set
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident $assign:ident $assign_method:ident $combine:expr;)*) => {$(
        impl<const WORDS: usize> $operator for Set<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|at| $combine(self.0[at], other.0[at])))
            }
        }

        impl<const WORDS: usize> $assign for Set<WORDS> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = $operator::$method(*self, other);
            }
        }
    )*};
}

word_by_word! {
    BitAnd bitand BitAndAssign bitand_assign u64::bitand;
    BitOr bitor BitOrAssign bitor_assign u64::bitor;
    Sub sub SubAssign sub_assign |own: u64, other: u64| own & !other;
}
