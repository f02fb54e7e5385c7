//! Puzzles, in whatever form they were saved.
//!
//! Reading has two steps. A finder ([`text`], [`json`], [`xml`] or [`notation`]) turns the file into
//! drafts, which are squares of tokens; the JSON and XML finders pass their strings and lists to
//! the text finder. Then [`symbols`] works out what the tokens mean, and [`variant`] what the
//! board is.

mod assess;
mod declared;
mod draft;
mod finder;
mod fpuzzles;
mod json;
pub(crate) mod notation;
mod options;
pub(crate) mod overlap;
mod plain;
mod reader;
mod regions;
mod symbols;
mod text;
mod token;
mod variant;
mod xml;

pub use self::options::{PuzzleOptions, Regions};
pub use self::symbols::{Alphabet, AlphabetError};

pub(crate) use self::assess::assess;
pub(crate) use self::finder::{format_of, signature};
pub(crate) use self::plain::is_plain_list;
pub(crate) use self::reader::Puzzles;
