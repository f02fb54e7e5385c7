//! A slice of a larger piece of work.

use std::str::FromStr;

/// One of several slices of the work, numbered from 1. It is parsed from text such as `3/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) number: usize,
    pub(crate) count: usize,
}

/// Text that names no [`Shard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 3/8")]
#[non_exhaustive]
pub struct ShardError;

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed =
            text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        match parsed {
            Some((number @ 1.., count)) if number <= count => Ok(Self { number, count }),
            _ => Err(ShardError),
        }
    }
}
