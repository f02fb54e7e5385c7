//! The exact-cover engine, for items with colors and multiplicities. It is Knuth's Algorithm X: take the item with
//! the fewest ways to go on, and try each of them.
//!
//! The [`mod@search`] works on any [`subproblem`]. A [`dense`] one, on [`tables`] of bit sets and of [`lanes`], is far the
//! faster. A [`sparse`] one takes over where those would be too large, until what is left has shrunk. Counts are
//! kept in a [`memo`], and [`threads`] pass parts of the tree to each other through a [`pool`].

mod dense;
mod lanes;
mod memo;
mod pool;
mod search;
mod settings;
mod sparse;
mod subproblem;
mod tables;
#[cfg(test)]
mod tests;
mod threads;

pub(crate) use search::OnCover;
pub(crate) use settings::XccSettings;
pub(crate) use threads::search;
