//! Builds an exact cover from the caller's own items.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use trichrome_formats::CoverProblem;
use trichrome_model::exact_cover::{ExactCover, Item, ItemColor, MAX_ENTRIES, Multiplicity};

use crate::question::Error;

/// Collects options over items of any hashable type. An item is primary, and to be covered exactly once, unless it
/// is declared otherwise or some option gives it a color. Colors are numbers with [`CoverBuilder::new`], and of
/// any hashable type with [`CoverBuilder::default`].
///
/// ```
/// use trichrome::cover::CoverBuilder;
/// use trichrome::{Options, Task};
///
/// let mut builder = CoverBuilder::new();
/// builder.primary("c", 2..=3);
/// builder.colored_option(["a", "b"], [("x", 0), ("y", 0)]);
/// let needed = builder.colored_option(["a", "c"], [("x", 1), ("y", 1)]);
/// builder.colored_option(["c"], [("x", 0)]);
/// builder.colored_option(["b"], [("x", 1)]);
/// builder.colored_option(["c"], [("y", 1)]);
/// let answer = trichrome::cover(&builder.build()?, Task::Unique, &Options::new())?;
/// assert_eq!(answer.solution().unwrap().options(), [needed, 3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CoverBuilder<Name, Color = usize> {
    items: IndexMap<Name, ItemRole, RandomState>,
    /// The entries of all options end to end, each an index into `items` with any color, and where each option ends.
    entries: Vec<(usize, Option<ItemColor>)>,
    ends: Vec<usize>,
    colors: IndexSet<(usize, Color), RandomState>,
}

#[derive(Clone, Debug)]
enum ItemRole {
    Undeclared,
    Primary(RangeInclusive<u32>),
    Secondary,
}

impl<Name, Color> Default for CoverBuilder<Name, Color> {
    fn default() -> Self {
        Self {
            items: IndexMap::default(),
            entries: Vec::new(),
            ends: Vec::new(),
            colors: IndexSet::default(),
        }
    }
}

impl<Name> CoverBuilder<Name> {
    /// It has no items and no options.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<Name: Hash + Eq, Color: Hash + Eq> CoverBuilder<Name, Color> {
    /// Declares that `item` is to be covered so many `times`. An item that may be in no option needs this.
    pub fn primary(&mut self, item: Name, times: RangeInclusive<u32>) {
        self.items.insert(item, ItemRole::Primary(times));
    }

    /// Declares that `item` is in at most one chosen option, unless they all give it the same color.
    pub fn secondary(&mut self, item: Name) {
        self.items.insert(item, ItemRole::Secondary);
    }

    /// Adds an option, and returns its index. One without a primary item is in no solution.
    pub fn option(&mut self, items: impl IntoIterator<Item = Name>) -> usize {
        self.colored_option(items, [])
    }

    /// The same, with secondary items that are `colored` too.
    pub fn colored_option(
        &mut self,
        items: impl IntoIterator<Item = Name>,
        colored: impl IntoIterator<Item = (Name, Color)>,
    ) -> usize {
        let all = items
            .into_iter()
            .map(|item| (item, None))
            .chain(colored.into_iter().map(|(item, color)| (item, Some(color))));
        for (item, color) in all {
            let entry = self.items.entry(item);
            let (index, role) = (entry.index(), entry.or_insert(ItemRole::Undeclared));
            if let (Some(_), ItemRole::Undeclared) = (&color, &role) {
                *role = ItemRole::Secondary;
            }
            let color = color.map(|color| self.colors.insert_full((index, color)).0);
            self.entries.push((index, color.map(ItemColor::new)));
        }
        self.ends.push(self.entries.len());
        self.ends.len() - 1
    }

    /// It is an error if an option has an item twice or colors a primary one, or if a range of times is empty or
    /// ends at 0.
    pub fn build(&self) -> Result<CoverProblem, Error>
    where
        Name: Debug,
    {
        if self.entries.len().max(self.items.len()) > MAX_ENTRIES {
            return Err(Error::InvalidProblem(format!(
                "the options have more than {MAX_ENTRIES} items in all"
            )));
        }
        let multiplicity = |(name, role): (&Name, &ItemRole)| match role {
            ItemRole::Undeclared => Some(Ok(Multiplicity::ONCE)),
            ItemRole::Primary(times) if times.is_empty() || *times.end() == 0 => {
                Some(Err(Error::InvalidProblem(format!(
                    "the item {name:?} cannot be covered from {} to {} times",
                    times.start(),
                    times.end()
                ))))
            }
            ItemRole::Primary(times) => {
                Some(Ok(Multiplicity { least: *times.start(), most: *times.end() }))
            }
            ItemRole::Secondary => None,
        };
        let multiplicities: Vec<_> = self.items.iter().filter_map(multiplicity).try_collect()?;
        let (primary_count, mut next) = (multiplicities.len(), [0, multiplicities.len()]);
        let place = |role| {
            let own = &mut next[usize::from(matches!(role, &ItemRole::Secondary))];
            Item::new(std::mem::replace(own, *own + 1))
        };
        let places = self.items.values().map(place).collect_vec();
        let mut cover = ExactCover::new(multiplicities, places.len() - primary_count);
        let mut last_seen = vec![usize::MAX; places.len()];
        for (option, (&start, &end)) in [0].iter().chain(&self.ends).zip(&self.ends).enumerate() {
            let entries = &self.entries[start..end];
            for &(index, color) in entries {
                let fault = if std::mem::replace(&mut last_seen[index], option) == option {
                    "repeats the item"
                } else if color.is_some() && cover.is_primary(places[index]) {
                    "gives a color to the primary item"
                } else {
                    continue;
                };
                let (name, _) = self.items.get_index(index).expect("each entry has an item");
                return Err(Error::InvalidProblem(format!(
                    "the option at index {option} {fault} {name:?}"
                )));
            }
            cover.add_option(entries.iter().map(|&(index, color)| (places[index], color)));
        }
        let name_of = |item| self.items.keys().zip(&places).find(|it| *it.1 == item).map(|it| it.0);
        Ok(CoverProblem::built(cover, |item| {
            format!("{:?}", name_of(item).expect("it has a place"))
        }))
    }
}
