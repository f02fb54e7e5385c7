//! The JSON of f-puzzles, which SudokuPad reads too.
//!
//! Any key may be a rule, so each is looked up. A rule is obeyed, a drawing or prose that may hide one
//! gets a warning, and every other key that is switched on is refused by name.

mod drawings;
mod entry;
mod rules;

use itertools::Itertools;
use serde_json::Value;
use trichrome_model::Color;
use trichrome_model::sudoku::variant::{Even, Odd};
use trichrome_model::sudoku::{BoxShape, Cell, Cells, MAX_SIDE, VariantRule};

use self::drawings::{DRAWINGS, show_stated_rules};
use self::entry::{JsonFields, is_on};
use super::declared::{Declared, mention};
use super::draft::{Draft, DraftResult, ParseError};
use super::token::Token;
use crate::Format;

/// The keys that describe the puzzle or set up the editor, and say nothing of its rules.
const REMARKS: &str = "size grid author solution id date source url difficulty highlightConflicts \
    disabledlogic truecandidatesoptions successMessage";

/// The keys of a cell that hold a player's notes.
const NOTES: [&str; 4] = ["centerPencilMarks", "cornerPencilMarks", "candidates", "highlight"];

/// The keys with which other programs say what a cell is, and which f-puzzles never writes.
const FOREIGN: &str =
    "row col column r x y isGiven fixed isFixed initial isInitial readonly readOnly";

/// Whether an object is a puzzle of f-puzzles: it has a `size`, and a `grid` of rows of objects, which
/// leave out whatever a cell does not have.
pub(super) fn recognize(fields: &JsonFields) -> bool {
    let is_own = |(key, value): (&String, &Value)| match key.as_str() {
        "value" => digit(value, MAX_SIDE).is_some(),
        "given" => *value == true,
        key => !FOREIGN.split(' ').contains(&key),
    };
    fields.get("size").is_some_and(Value::is_u64)
        && rows(fields)
            .is_some_and(|rows| rows.iter().flatten().all(|cell| cell.iter().all(is_own)))
}

fn rows(fields: &JsonFields) -> Option<Vec<Vec<&JsonFields>>> {
    let rows = fields.get("grid")?.as_array().filter(|rows| !rows.is_empty())?;
    rows.iter().map(|row| row.as_array()?.iter().map(Value::as_object).collect()).collect()
}

/// The puzzle at `line`, which has the rules that are `declared` around it too.
pub(super) fn read(
    fields: &JsonFields,
    line: u64,
    declared: Declared,
    wants_solution: bool,
) -> DraftResult {
    let error = |cause| ParseError::new(line, cause);
    let size = fields.get("size").and_then(Value::as_u64);
    let (Some(side), Some(rows)) = (size.map(|size| size as usize), rows(fields)) else {
        return Err(error("f-puzzles' JSON needs a \"size\" and a \"grid\" of cells".into()));
    };
    if side > MAX_SIDE {
        return Err(error(format!("the size is {side}, but the longest side is {MAX_SIDE}")));
    } else if rows.len() != side || rows.iter().any(|row| row.len() != side) {
        return Err(error(format!("the size is {side}, but the grid is not {side}×{side}")));
    }
    let mut draft = Draft::blank(line, side, Format::Fpuzzles, declared);
    let cells = rows.concat();
    for (at, cell) in cells.iter().enumerate() {
        read_cell(&mut draft, at, cell, wants_solution).map_err(|key| {
            let (row, column) = (at / side + 1, at % side + 1);
            error(format!("the {key:?} of R{row}C{column} is not from 1 to {side}"))
        })?;
    }
    read_regions(&mut draft.declared, &cells, side).map_err(error)?;
    for (key, value) in fields.iter().filter(|(_, value)| is_on(value)) {
        if read_key(&mut draft, key, value, fields).is_none() {
            draft.declared.unsupported.push(key.clone());
        }
    }
    if let Some(solution) = fields.get("solution").filter(|_| wants_solution) {
        let digits = digits(solution, side).filter(|digits| digits.len() == side * side);
        let tokens =
            digits.map(|all| all.iter().map(|it| Token::Number(it.number() as u32)).collect());
        draft.cells = tokens.unwrap_or(draft.cells);
    }
    Ok(draft)
}

fn digit(value: &Value, side: usize) -> Option<Color> {
    let number = value.as_u64().or_else(|| value.as_str()?.parse().ok())? as usize;
    (1..=side).contains(&number).then(|| Color::new(number - 1))
}

fn digits(list: &Value, side: usize) -> Option<Vec<Color>> {
    list.as_array()?.iter().map(|value| digit(value, side)).collect()
}

/// The error is the key whose digits do not fit the grid.
fn read_cell<'a>(
    draft: &mut Draft,
    at: usize,
    cell: &'a JsonFields,
    wants_entries: bool,
) -> Result<(), &'a str> {
    for (key, value) in cell.iter().filter(|(_, value)| is_on(value)) {
        match key.as_str() {
            "value" if wants_entries || cell.get("given").is_some_and(is_on) => {
                let digit = digit(value, draft.side).ok_or(key.as_str())?;
                draft.cells[at] = Token::Number(digit.number() as u32);
            }
            "value" => draft.warn("a value without \"given\" is a player's entry, and is left out"),
            "givenPencilMarks" if !wants_entries => {
                let digits = digits(value, draft.side).ok_or(key.as_str())?;
                draft.restrict(at, digits);
            }
            "c" | "cArray" => draft.warn("shaded cells may show a rule, which is not applied"),
            "parity" if value == "Odd" || value == "Even" => {
                let cells = Cells(vec![Cell::new(at / draft.side + 1, at % draft.side + 1)]);
                draft.declared.variant_rules.push(match value == "Odd" {
                    true => VariantRule::Odd(Odd { cells }),
                    false => VariantRule::Even(Even { cells }),
                });
            }
            "given" | "givenPencilMarks" | "region" => {}
            key if NOTES.contains(&key) => {}
            key => draft.declared.unsupported.push(key.into()),
        }
    }
    Ok(())
}

/// A cell's `region` counts from 0. Without one the cell is in its usual box, and with null in none.
fn read_regions(declared: &mut Declared, cells: &[&JsonFields], side: usize) -> Result<(), String> {
    // Where the side is prime, each row counts as a box.
    let boxes = BoxShape::usual(side);
    let usual = |at: usize| boxes.map_or(at / side, |boxes| boxes.box_of(at / side, at % side));
    let region = |(at, cell): (usize, &&JsonFields)| match cell.get("region") {
        None => Ok(Some(usual(at))),
        Some(Value::Null) => Ok(None),
        Some(other) => match other.as_u64().filter(|&region| region < cells.len() as u64) {
            Some(region) => Ok(Some(region as usize)),
            None => Err(format!("the region of R{}C{} is {other}", at / side + 1, at % side + 1)),
        },
    };
    let regions: Vec<_> = cells.iter().enumerate().map(region).try_collect()?;
    if regions.iter().enumerate().all(|(at, &region)| region == Some(usual(at))) {
        declared.has_no_boxes |= boxes.is_none();
    } else {
        // A map that leaves cells out adds its regions to the boxes, so there must be none.
        declared.has_no_boxes = true;
        let token =
            |region: Option<usize>| region.map_or(Token::EMPTY, |it| Token::Number(it as u32 + 1));
        declared.regions.push(regions.into_iter().map(token).collect());
    }
    Ok(())
}

/// Takes one key of `puzzle` that is switched on. `None` means that it is not known.
fn read_key(draft: &mut Draft, key: &str, value: &Value, puzzle: &JsonFields) -> Option<()> {
    let declared = &mut draft.declared;
    match (key, value) {
        ("title", Value::String(title)) => {
            declared.mention = declared.mention.or(mention(title).map(|name| (draft.line, name)));
        }
        ("ruleset", Value::String(prose)) => {
            let mut said = Declared::default();
            said.add(prose);
            if !said.is_classic() {
                draft.warn("the prose of \"ruleset\" is not read, and may add a rule");
            }
        }
        _ if DRAWINGS.contains(&key) => {
            if !value.as_array().is_some_and(|all| show_stated_rules(all, puzzle)) {
                draft.warn(format!("the drawing {key:?} may show a rule, which is not applied"));
            }
        }
        _ if REMARKS.split(' ').contains(&key) => {}
        _ => return rules::add(draft, key, value, puzzle),
    }
    Some(())
}
