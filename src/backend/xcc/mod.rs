//! The exact-cover engine, for items with colors and multiplicities. It is Knuth's Algorithm X: take the item with
//! the fewest ways to go on, and try each of them.
//!
//! The [`mod@search`] works on any [`subproblem`]. A [`dense`] one, on [`tables`] of bit sets and vectors, is far the
//! faster. A [`sparse`] one takes over where those would be too large, until what is left has shrunk. Counts are
//! kept in a [`memo`], and [`threads`] take [`shares`] of the tree.

mod dense;
mod memo;
mod search;
mod settings;
mod shares;
mod sparse;
mod subproblem;
mod tables;
#[cfg(test)]
mod tests;
mod threads;

pub(crate) use search::OnCover;
pub(crate) use settings::XccSettings;
pub(crate) use threads::search;
