//! A table of names or numbers, with its first rows at hand as evidence of what it is.

pub(crate) mod cliques;
pub(crate) mod counts;
pub(crate) mod dialect;
pub(crate) mod header;
pub(crate) mod lists;
mod rows;

pub(crate) use rows::{CHAIN, Table, check_name, check_sides, has_letters, is_lone_phrase, text};

/// The most rows that may be skipped as titles.
pub(crate) const MAX_TITLES: usize = 5;
