//! The syntax of ISS's notation: a period starts each item, and a tilde each of its arguments.

use std::str::FromStr;

use itertools::Itertools;
use trichrome_model::sudoku::Cell;

use crate::error::quote;
use crate::puzzle::draft::ParseError;

/// One constraint as it is written. Givens have an empty name.
pub(super) struct IssItem {
    pub(super) line: u64,
    pub(super) name: String,
    pub(super) arguments: Vec<String>,
}

impl IssItem {
    /// The argument at `index`, which is empty if it is missing.
    pub(super) fn argument(&self, index: usize) -> &str {
        self.arguments.get(index).map_or("", String::as_str)
    }

    pub(super) fn error(&self, cause: String) -> ParseError {
        let written = format!(".{}", [&self.name].into_iter().chain(&self.arguments).join("~"));
        ParseError::new(self.line, format!("ISS's {}: {cause}", quote(written)))
    }
}

/// The items of some numbered lines. White space means nothing, so an item may span several.
pub(super) fn items(lines: &[(u64, String)]) -> Result<Vec<IssItem>, ParseError> {
    let mut texts: Vec<(u64, String)> = Vec::new();
    for (line, text) in lines {
        let code = text.split(" #").next().unwrap_or_default();
        let is_stray = |next: &str| {
            !next.contains('~')
                && (next.contains("..")
                    || next.starts_with(|c: char| c.is_ascii_digit()) && next.len() > 8)
        };
        if is_stray(code) || (texts.is_empty() && !code.starts_with('.')) {
            let cause = format!(
                "{} is not in ISS's notation, where each constraint starts with a period and a given is as in .~R1C1_5",
                quote(text)
            );
            return Err(ParseError::new(*line, cause));
        }
        for character in code.chars().filter(|c| !c.is_whitespace()) {
            match texts.last_mut() {
                Some((_, open)) if character != '.' => open.push(character),
                _ => texts.push((*line, String::new())),
            }
        }
    }
    let item = |(line, text): (u64, String)| {
        let mut parts = text.split('~').map(String::from);
        IssItem { line, name: parts.next().unwrap_or_default(), arguments: parts.collect() }
    };
    Ok(texts.into_iter().map(item).collect())
}

/// A cell such as `R1Ca`, whose row and column are digits in base 17.
pub(super) fn cell(name: &str, side: usize) -> Result<Cell, String> {
    let digit = |byte: &u8| char::from(*byte).to_digit(36).map(|digit| digit as usize);
    let place = match name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => digit(row).zip(digit(column)),
        _ => None,
    };
    match place {
        Some((row @ 1.., column @ 1..)) if row.max(column) <= side => Ok(Cell::new(row, column)),
        Some(_) => Err(format!("{name} is outside the {side}×{side} grid")),
        None => Err(format!(
            "{} is not a cell from R1C1 to R{last}C{last}",
            quote(name),
            last = char::from_digit(side as u32, 36).unwrap_or('?')
        )),
    }
}

pub(super) fn number<Number: FromStr>(text: &str) -> Result<Number, String> {
    text.parse().map_err(|_| format!("{} is not a number that can stand here", quote(text)))
}
