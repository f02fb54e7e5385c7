//! The rules of variants: cages, lines, dots and clues outside the grid.
//!
//! Each rule's file states it twice. `holds` is its definition in plain arithmetic, which the checker
//! runs on every solution. `translate` restates it as houses and constraints, which are all that a
//! backend sees. The two agree on every grid whose houses repeat no digit.
//!
//! Maps and certificates store rules by the names and fields here, and rely on their translations, so
//! none of those may change.

mod digits;
mod translation;

use std::fmt;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::cell::{Cell, Cells};
use crate::index::Color;
use digits::Digits;
pub(super) use translation::Translation;
use translation::{Translated, Translator};

/// What each rule's file provides.
trait Definition {
    /// The cells that it is drawn on or speaks of. A rule of the whole board has none.
    fn cells(&self, board: &Board) -> Cells;

    /// Whether a filled grid obeys it.
    fn holds(&self, grid: &Digits<'_>) -> bool;

    /// Restates it, or says why it makes no sense on this board. Its cells are known to be there.
    fn translate(&self, out: &mut Translator<'_>) -> Translated;

    /// A noun phrase that tells it from the other rules of a puzzle.
    fn describe(&self) -> String;
}

macro_rules! variant_rules {
    ($($file:ident { $($rule:ident($definition:ident) = $name:literal,)* })*) => {
        $(mod $file; pub use $file::*;)*

        /// One rule of a variant. In JSON it is an object whose `rule` is its name.
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(tag = "rule")]
        pub enum VariantRule {
            $($(#[doc = concat!("`", $name, "`")] #[serde(rename = $name)] $rule($definition),)*)*
        }

        impl VariantRule {
            /// The names of all rules.
            pub const NAMES: &[&str] = &[$($($name,)*)*];

            /// Its name in JSON.
            pub fn name(&self) -> &'static str {
                match self {
                    $($(Self::$rule(_) => $name,)*)*
                }
            }

            fn definition(&self) -> &dyn Definition {
                match self {
                    $($(Self::$rule(definition) => definition,)*)*
                }
            }
        }
    };
}

variant_rules! {
    cage { Cage(Cage) = "cage", }
    sum { Sum(Sum) = "sum", }
    little_killer { LittleKiller(LittleKiller) = "little-killer", }
    kenken { Kenken(Kenken) = "kenken", }
    arrow { Arrow(Arrow) = "arrow", DoubleArrow(DoubleArrow) = "double-arrow", }
    thermometer {
        Thermometer(Thermometer) = "thermometer",
        SlowThermometer(SlowThermometer) = "slow-thermometer",
    }
    kropki { WhiteDot(WhiteDot) = "white-dot", BlackDot(BlackDot) = "black-dot", }
    xv { X(X) = "x", V(V) = "v", }
    negative {
        NoOtherWhiteDots(NoOtherWhiteDots) = "no-other-white-dots",
        NoOtherBlackDots(NoOtherBlackDots) = "no-other-black-dots",
        NoOtherXv(NoOtherXv) = "no-other-xv",
        Nonconsecutive(Nonconsecutive) = "nonconsecutive",
    }
    greater_than { GreaterThan(GreaterThan) = "greater-than", }
    parity { Odd(Odd) = "odd", Even(Even) = "even", }
    extreme { Minimum(Minimum) = "minimum", Maximum(Maximum) = "maximum", }
    whisper { Whisper(Whisper) = "whisper", }
    renban { Renban(Renban) = "renban", }
    palindrome { Palindrome(Palindrome) = "palindrome", }
    between { Between(Between) = "between", Lockout(Lockout) = "lockout", }
    region_sum { RegionSum(RegionSum) = "region-sum", }
    zipper { Zipper(Zipper) = "zipper", }
    periodic { Entropic(Entropic) = "entropic", Modular(Modular) = "modular", }
    quadruple { Quadruple(Quadruple) = "quadruple", }
    clone { Clones(Clones) = "clones", SameDigits(SameDigits) = "same-digits", }
    indexer { Indexer(Indexer) = "indexer", }
    sandwich { Sandwich(Sandwich) = "sandwich", }
    x_sum { XSum(XSum) = "x-sum", }
    skyscraper { Skyscraper(Skyscraper) = "skyscraper", }
    region {
        ExtraRegion(ExtraRegion) = "extra-region",
        DisjointGroups(DisjointGroups) = "disjoint-groups",
    }
    pairs { Pairs(Pairs) = "pairs", }
}

impl VariantRule {
    /// The cells that it is drawn on or speaks of. A rule of the whole board has none.
    pub fn cells(&self, board: &Board) -> Cells {
        self.definition().cells(board)
    }

    /// Whether `colors`, which are a digit for each cell of `board`, obey it.
    pub fn holds(&self, board: &Board, colors: &[Color]) -> bool {
        self.definition().holds(&Digits { board, colors })
    }

    /// Restates it for `board`, using up some of the `room` that all its rules have.
    pub(super) fn translate(&self, board: &Board, room: &mut usize) -> Result<Translation, String> {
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
