//! Boards of overlapping grids. Text can show a samurai; any other such board is stated in JSON.

mod refusal;
mod rows;
mod samurai;

pub(super) use self::refusal::check;
pub(crate) use self::refusal::refusal;
pub(crate) use self::rows::read_keys;
pub(super) use self::rows::{cells_of, place};
pub(crate) use self::samurai::fill_gaps_of_file;
pub(super) use self::samurai::{SAMURAI, fill_gaps, read_samurai};
