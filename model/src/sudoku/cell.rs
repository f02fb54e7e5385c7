//! Cells by their row and column, as setters name them.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use itertools::Itertools;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A row and a column, counted from 1. A clue outside the grid stands at one such as `r0c4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Cell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

/// Some cells in order. In JSON they are one string, `"r1c1 r1c2"`, or a list of strings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(pub Vec<Cell>);

/// A step of rows down and of columns to the right.
pub type Offset = (isize, isize);

/// The steps to the four cells that share a side with one.
pub const SIDES: [Offset; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

impl Cell {
    /// The cell in `row` and `column`, counted from 1.
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cell one `offset` away. Beyond row or column 0 it is one that no board has.
    pub fn step(self, (down, across): Offset) -> Self {
        Self::new(self.row.wrapping_add_signed(down), self.column.wrapping_add_signed(across))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "r{}c{}", self.row, self.column)
    }
}

/// Reads `r5c4`, or `e4` with a letter for the row.
impl FromStr for Cell {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let lower = name.trim().to_ascii_lowercase();
        let numbered = || {
            let (row, column) = lower.strip_prefix('r')?.split_once('c')?;
            Some(Self::new(row.parse().ok()?, column.parse().ok()?))
        };
        let lettered = || {
            let letter = lower.bytes().next().filter(u8::is_ascii_lowercase)?;
            Some(Self::new(usize::from(letter - b'a') + 1, lower[1..].parse().ok()?))
        };
        numbered().or_else(lettered).ok_or_else(|| format!("{name:?} is not a cell such as r1c2"))
    }
}

impl TryFrom<String> for Cell {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> Self {
        cell.to_string()
    }
}

impl Deref for Cells {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.0
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<All: IntoIterator<Item = Cell>>(cells: All) -> Self {
        Self(cells.into_iter().collect())
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().format(" ").fmt(out)
    }
}

impl FromStr for Cells {
    type Err = String;

    fn from_str(names: &str) -> Result<Self, String> {
        let mut cells = Vec::new();
        let names = names.split('-').map(str::trim).join("-");
        for chain in names.split([' ', ',', '\t']) {
            let names = chain.split('-').filter(|name| !name.is_empty());
            let joined: Vec<Cell> = names.map(str::parse).try_collect()?;
            let is_far =
                |(a, b): (&Cell, &Cell)| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) > 1;
            if joined.iter().tuple_windows().any(is_far) {
                return Err(format!("{chain:?} is not read as a range; list every cell"));
            }
            cells.extend(joined);
        }
        Ok(Self(cells))
    }
}

impl Serialize for Cells {
    fn serialize<Out: Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        out.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<Input: Deserializer<'de>>(input: Input) -> Result<Self, Input::Error> {
        input.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Cells {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("cells such as \"r1c1 r1c2\"")
    }

    fn visit_str<Error: de::Error>(self, names: &str) -> Result<Self, Error> {
        names.parse().map_err(Error::custom)
    }

    fn visit_seq<List: SeqAccess<'de>>(mut self, mut list: List) -> Result<Self, List::Error> {
        while let Some(cell) = list.next_element()? {
            self.0.push(cell);
        }
        Ok(self)
    }
}
