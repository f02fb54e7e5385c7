//! Exact cover with colors and multiplicities, in the vocabulary of Knuth (The Art of Computer Programming,
//! 7.2.2.1).
//!
//! A solution is a set of options. It covers each *primary* item as often as the item's bounds say, which is
//! usually once. A *secondary* item is in at most one of its options, unless all of those give it the same color.

mod solution;

use std::num::NonZeroU32;
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use solution::{CoverSolution, InvalidCover};

/// The most entries, counted over all options, that a cover may have. It is also the most items.
pub const MAX_ENTRIES: usize = 50_000_000;

/// Something to be covered. Primary items come before secondary ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Item(u32);

impl Item {
    /// The item at `index`, counted from 0.
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its position, counted from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A color of one secondary item. No two items share one, and they are numbered without gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ItemColor(NonZeroU32);

impl ItemColor {
    /// The color at `index`, counted from 0.
    pub fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// Its position, counted from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// How often a primary item is to be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Multiplicity {
    /// At least so often.
    pub least: u32,
    /// At most so often. It is at least 1, and at least `least`.
    pub most: u32,
}

impl Multiplicity {
    /// Exactly once.
    pub const ONCE: Self = Self { least: 1, most: 1 };
}

/// Items, and the options from which to choose.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExactCover {
    multiplicities: Vec<Multiplicity>,
    item_count: usize,
    color_count: usize,
    /// The items of all options, end to end.
    items: Vec<Item>,
    /// The color of each of those, up to the last that has one.
    colors: Vec<Option<ItemColor>>,
    /// Where each option starts, and then where the last ends.
    starts: Vec<u32>,
}

impl ExactCover {
    /// It has a primary item for each of the `multiplicities`, and no options yet.
    pub fn new(multiplicities: Vec<Multiplicity>, secondary_count: usize) -> Self {
        let item_count = multiplicities.len() + secondary_count;
        Self {
            multiplicities,
            item_count,
            color_count: 0,
            items: Vec::new(),
            colors: Vec::new(),
            starts: vec![0],
        }
    }

    /// Adds an option. Its items must exist and differ, and only secondary ones may have a color.
    pub fn add_option(&mut self, entries: impl IntoIterator<Item = (Item, Option<ItemColor>)>) {
        for (item, color) in entries {
            debug_assert!(
                item.index() < self.item_count && (color.is_none() || !self.is_primary(item))
            );
            if let Some(own) = color {
                self.color_count = self.color_count.max(own.index() + 1);
                self.colors.resize(self.items.len(), None);
                self.colors.push(color);
            }
            self.items.push(item);
        }
        self.starts.push(self.items.len() as u32);
    }

    /// Adds an option that has no colors, by the indices of its items.
    pub fn add_plain_option(&mut self, items: impl IntoIterator<Item = usize>) {
        self.add_option(items.into_iter().map(|index| (Item::new(index), None)));
    }

    /// That of each primary item.
    #[inline]
    pub fn multiplicities(&self) -> &[Multiplicity] {
        &self.multiplicities
    }

    /// Whether some primary item is not to be covered exactly once.
    pub fn has_multiplicities(&self) -> bool {
        self.multiplicities.iter().any(|&it| it != Multiplicity::ONCE)
    }

    /// The number of primary items.
    #[inline]
    pub fn primary_count(&self) -> usize {
        self.multiplicities.len()
    }

    /// Whether `item` is primary.
    #[inline]
    pub fn is_primary(&self, item: Item) -> bool {
        item.index() < self.primary_count()
    }

    /// The number of items, primary and secondary.
    #[inline]
    pub fn item_count(&self) -> usize {
        self.item_count
    }

    /// The number of colors of all items together.
    pub fn color_count(&self) -> usize {
        self.color_count
    }

    /// The number of options, with those that are not [usable](ExactCover::is_usable).
    #[inline]
    pub fn option_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of items of all options together.
    pub fn entry_count(&self) -> usize {
        self.items.len()
    }

    #[inline]
    fn range(&self, option: usize) -> Range<usize> {
        self.starts[option] as usize..self.starts[option + 1] as usize
    }

    /// The items of the option at `index`.
    #[inline]
    pub fn option(&self, index: usize) -> &[Item] {
        &self.items[self.range(index)]
    }

    /// The same, each with any color that the option gives it.
    #[inline]
    pub fn entries(
        &self,
        option: usize,
    ) -> impl Iterator<Item = (Item, Option<ItemColor>)> + Clone {
        self.option(option)
            .iter()
            .zip(self.range(option))
            .map(|(&item, at)| (item, self.colors.get(at).copied().flatten()))
    }

    /// The items of each option.
    pub fn options(&self) -> impl ExactSizeIterator<Item = &[Item]> {
        (0..self.option_count()).map(|index| self.option(index))
    }

    /// Whether `option` has a primary item. One without is in no solution.
    pub fn is_usable(&self, option: usize) -> bool {
        self.option(option).iter().any(|&item| self.is_primary(item))
    }

    /// The indices of the options that are usable.
    pub fn usable_options(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.option_count()).filter(|&option| self.is_usable(option))
    }

    /// For each item, the usable options that have it.
    pub fn occurrences(&self) -> Occurrences {
        let mut ends = vec![0; self.item_count + 1];
        self.usable_options()
            .flat_map(|option| self.option(option))
            .for_each(|item| ends[item.index() + 1] += 1);
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut entries = vec![(0, None); total as usize];
        for option in self.usable_options() {
            for (item, color) in self.entries(option) {
                entries[ends[item.index() + 1] as usize] = (option as u32, color);
                ends[item.index() + 1] += 1;
            }
        }
        Occurrences { starts: ends, entries }
    }
}

/// The options of each item.
#[derive(Debug)]
pub struct Occurrences {
    starts: Vec<u32>,
    entries: Vec<(u32, Option<ItemColor>)>,
}

impl Occurrences {
    /// The indices of the options that have `item`, in ascending order, each with the color that it gives.
    #[inline]
    pub fn of(&self, item: Item) -> &[(u32, Option<ItemColor>)] {
        &self.entries[self.starts[item.index()] as usize..self.starts[item.index() + 1] as usize]
    }
}
