//! The rules of variants: cages, lines, dots and clues outside the grid.
//!
//! Each rule's file states it twice. `holds` is its definition in plain arithmetic, which the checker
//! runs on every solution. `translate` restates it as houses and constraints, which are all that a
//! backend sees. The two agree on every grid whose houses repeat no digit.
//!
//! Maps and certificates store rules by the names and fields here, and rely on their translations, so
//! none of those may change.

mod arrow;
mod between;
mod cage;
mod clone;
mod extreme;
mod filled_grid;
mod greater_than;
mod indexer;
mod kenken;
mod kropki;
mod little_killer;
mod negative;
mod pairs;
mod palindrome;
mod parity;
mod periodic;
mod quadruple;
mod region;
mod region_sum;
mod renban;
mod sandwich;
mod skyscraper;
mod sum;
mod thermometer;
mod translation;
mod whisper;
mod x_sum;
mod xv;
mod zipper;

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::cell::{Cell, Cells};
use super::layout::{CellLayout, Marks};
use crate::index::Color;
pub use arrow::*;
pub use between::*;
pub use cage::*;
pub use clone::*;
pub use extreme::*;
use filled_grid::FilledGrid;
pub use greater_than::*;
pub use indexer::*;
pub use kenken::*;
pub use kropki::*;
pub use little_killer::*;
pub use negative::*;
pub use pairs::*;
pub use palindrome::*;
pub use parity::*;
pub use periodic::*;
pub use quadruple::*;
pub use region::*;
pub use region_sum::*;
pub use renban::*;
pub use sandwich::*;
pub use skyscraper::*;
pub use sum::*;
pub use thermometer::*;
pub(super) use translation::Translation;
use translation::{Translated, Translator};
pub use whisper::*;
pub use x_sum::*;
pub use xv::*;
pub use zipper::*;

/// What each rule's file provides.
trait Definition {
    /// The cells that it is drawn on or speaks of. A rule of the whole board has none.
    fn cells(&self, board: &CellLayout) -> Cells;

    /// Whether a filled grid obeys it.
    fn holds(&self, grid: &FilledGrid<'_>) -> bool;

    /// Restates it, or says why it makes no sense on this board. Its cells are known to be there.
    fn translate(&self, out: &mut Translator<'_>) -> Translated;

    /// A noun phrase that tells it from the other rules of a puzzle.
    fn describe(&self) -> String;
}

macro_rules! variant_rules {
    ($($rule:ident = $name:literal,)*) => {
        /// One rule of a variant. In JSON it is an object whose `rule` is its name.
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(tag = "rule")]
        pub enum VariantRule {
            $(#[doc = concat!("`", $name, "`")] #[serde(rename = $name)] $rule($rule),)*
        }

        impl VariantRule {
            /// The names of all rules.
            pub const NAMES: &[&str] = &[$($name,)*];

            /// Its name in JSON.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$rule(_) => $name,)*
                }
            }

            fn definition(&self) -> &dyn Definition {
                match self {
                    $(Self::$rule(definition) => definition,)*
                }
            }
        }
    };
}

variant_rules! {
    Cage = "cage",
    Sum = "sum",
    LittleKiller = "little-killer",
    Kenken = "kenken",
    Arrow = "arrow",
    DoubleArrow = "double-arrow",
    Thermometer = "thermometer",
    SlowThermometer = "slow-thermometer",
    WhiteDot = "white-dot",
    BlackDot = "black-dot",
    X = "x",
    V = "v",
    NoOtherWhiteDots = "no-other-white-dots",
    NoOtherBlackDots = "no-other-black-dots",
    NoOtherXv = "no-other-xv",
    Nonconsecutive = "nonconsecutive",
    GreaterThan = "greater-than",
    Odd = "odd",
    Even = "even",
    Minimum = "minimum",
    Maximum = "maximum",
    Whisper = "whisper",
    Renban = "renban",
    Palindrome = "palindrome",
    Between = "between",
    Lockout = "lockout",
    RegionSum = "region-sum",
    Zipper = "zipper",
    Entropic = "entropic",
    Modular = "modular",
    Quadruple = "quadruple",
    Clones = "clones",
    SameDigits = "same-digits",
    Indexer = "indexer",
    Sandwich = "sandwich",
    XSum = "x-sum",
    Skyscraper = "skyscraper",
    ExtraRegion = "extra-region",
    DisjointGroups = "disjoint-groups",
    Pairs = "pairs",
}

impl VariantRule {
    /// The cells that it is drawn on or speaks of. A rule of the whole board has none.
    pub fn cells(&self, board: &CellLayout) -> Cells {
        self.definition().cells(board)
    }

    /// Whether `colors`, which are a digit for each cell of `board`, obey it.
    pub fn holds(&self, board: &CellLayout, colors: &[Color]) -> bool {
        self.definition().holds(&FilledGrid { board, colors })
    }

    /// Adds what other rules need to know of it.
    pub(super) fn add_marks(&self, marks: &mut Marks) {
        let sorted = |cells: &Cells| cells.iter().copied().sorted().collect();
        match self {
            Self::WhiteDot(WhiteDot { cells, .. }) | Self::BlackDot(BlackDot { cells, .. }) => {
                _ = marks.dots.insert(sorted(cells))
            }
            Self::X(X { cells }) | Self::V(V { cells }) => _ = marks.xv.insert(sorted(cells)),
            Self::Minimum(it) => marks.minima.extend(&*it.cells),
            Self::Maximum(it) => marks.maxima.extend(&*it.cells),
            _ => {}
        }
    }

    /// Restates it for `board`, using up some of the `room` that all its rules have.
    pub(super) fn translate(
        &self,
        board: &CellLayout,
        room: &mut usize,
    ) -> Result<Translation, String> {
        let is_outside = |&&cell: &&Cell| board.vertex(cell).is_none();
        if let Some(cell) = self.cells(board).iter().find(is_outside) {
            return Err(format!("{cell} is outside the grid"));
        }
        let mut translator = Translator::new(board, room);
        self.definition().translate(&mut translator)?;
        Ok(translator.finish())
    }
}

/// Writes a noun phrase such as "the cage of 21 at r1c1 r1c2 r2c1".
impl fmt::Display for VariantRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.definition().describe())
    }
}

/// "the `what` at r1c1 r1c2", with only the first two and the last of many `cells`.
fn located(what: impl fmt::Display, cells: &Cells) -> String {
    match &cells[..] {
        [] => format!("the {what}"),
        [first, second, _, _, _, .., last] => format!("the {what} at {first} {second} … {last}"),
        _ => format!("the {what} at {cells}"),
    }
}

/// Refuses a rule that has fewer than `least` cells.
fn needs_cells(cells: &Cells, least: usize) -> Translated {
    match cells.len() {
        0 => Err("it has no cells".into()),
        count if count < least => Err(format!("it needs {least} cells or more, and has {count}")),
        _ => Ok(()),
    }
}

/// The two `cells` of a rule that needs exactly two.
fn two_cells(cells: &Cells) -> Result<(Cell, Cell), String> {
    match cells[..] {
        [first, second] => Ok((first, second)),
        _ => Err(format!("it needs 2 cells, and has {}", cells.len())),
    }
}
