//! trichrome's own JSON, which can state every rule and every board. `docs/variants.md` describes it.
//!
//! It is released, so what a key means never changes within a version.

mod rules;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value};
use trichrome_model::Color;
use trichrome_model::sudoku::{Board, BoxShape, Cell, Cells, Division, MAX_SIDE, Shape};

use crate::Format;
use crate::error::{quote, shown};
use crate::handwritten::{check_keys, check_label};
use crate::puzzle::declared::Declared;
use crate::puzzle::draft::{Draft, ParseError};
use crate::puzzle::overlap::{SAMURAI, cells_of, place};
use crate::puzzle::token::Token;

/// The value of `format`.
pub(super) const LABEL: &str = "trichrome-puzzle";

const KEYS: &str = "format version title author source comment size boxes regions grids grid givens pencilmarks rules solution";

/// The most that the number of grids times the cube of their side may be, which is about their edges.
const MAX_VOLUME: usize = 10_000_000;

/// Whether an object has the label, or says something as only this format does.
pub(super) fn recognize(fields: &Map<String, Value>) -> bool {
    let rules = fields.get("rules").and_then(Value::as_array);
    let names_cells = |key| {
        let lists = fields.get(key).and_then(Value::as_object).filter(|it| !it.is_empty());
        lists.is_some_and(|it| it.keys().all(|names| names.parse::<Cells>().is_ok()))
    };
    let is_own_rule = |rule: &Value| rule.as_str().is_some_and(rules::is_own_name);
    let has_own_value = names_cells("pencilmarks")
        || names_cells("givens") && fields.contains_key("grid")
        || fields.get("boxes").is_some_and(|it| it == "none" || boxes(it).is_ok())
        || rules.is_some_and(|rules| rules.iter().any(is_own_rule));
    fields.get("format").is_some_and(|format| format == LABEL)
        || has_own_value && check_keys(fields, KEYS).is_ok()
        || fields.contains_key("grids")
            && fields["grids"].as_str().is_some_and(|it| {
                it == "samurai" || it.parse::<Cells>().is_ok_and(|it| it.len() > 1)
            })
        || rules.is_some_and(|rules| rules.iter().any(|rule| rule.get("rule").is_some()))
}

/// The puzzle at `line`, which has the rules that are `declared` around it too.
pub(super) fn read(
    fields: &Map<String, Value>,
    line: u64,
    declared: Declared,
    wants_solution: bool,
) -> Result<Draft, String> {
    check_label(fields, LABEL)?;
    check_keys(fields, KEYS)?;
    let field = |key| fields.get(key).filter(|value| !value.is_null());
    let under = |key: &'static str| move |cause: String| format!("{key:?}: {cause}");

    let has_no_boxes = field("boxes").is_some_and(|boxes| boxes == "none");
    let boxes =
        field("boxes").filter(|_| !has_no_boxes).map(boxes).transpose().map_err(under("boxes"))?;
    let grids = field("grids").map(grids).transpose().map_err(under("grids"))?.unwrap_or_default();
    let shown_side = || {
        ["regions", "grid"].into_iter().find_map(field).filter(|_| grids.is_empty()).map(side_of)
    };
    let side = match field("size") {
        Some(size) => size.as_u64().map_or(0, |size| size as usize),
        None => boxes.map(BoxShape::side).or_else(shown_side).unwrap_or(9),
    };
    if !(1..=MAX_SIDE).contains(&side) {
        return Err(format!("the \"size\" must be a number from 1 to {MAX_SIDE}"));
    } else if grids.len() * side.pow(3) > MAX_VOLUME {
        return Err(format!("{} grids of side {side} are too many", grids.len()));
    }
    let board = Board::new(Shape { grids, ..Shape::new(side, Division::None) })
        .map_err(|error| under("grids")(error.to_string()))?;

    let mut draft = Draft::blank(line, side, Format::Trichrome, declared);
    (draft.boxes, draft.grids) = (boxes, board.shape().grids.clone());
    draft.declared.has_no_boxes |= has_no_boxes;
    if let Some(map) = field("regions") {
        draft.declared.regions.push(regions(map, side).map_err(under("regions"))?);
        draft.declared.keeps_boxes |= boxes.is_some();
    }
    if let Some(solution) = field("solution").filter(|_| wants_solution) {
        draft.give_all(digits(solution, &board).map_err(under("solution"))?);
        return Ok(draft);
    } else if let Some(grid) = field("grid") {
        draft.give_all(digits(grid, &board).map_err(under("grid"))?);
    }
    for key in ["givens", "pencilmarks"] {
        field(key)
            .map_or(Ok(()), |lists| restrict(&mut draft, lists, &board))
            .map_err(under(key))?;
    }
    match field("rules") {
        Some(Value::Array(all)) => {
            for (rule, position) in all.iter().zip(1..) {
                if let Err(cause) = rules::add(&mut draft.declared, rule) {
                    draft.add_fault(ParseError::new(
                        line,
                        format!("rule {position}{}: {cause}", rules::caption(rule)),
                    ));
                }
            }
        }
        Some(_) => return Err("\"rules\" must be a list".into()),
        None => {}
    }
    Ok(draft)
}

fn boxes(value: &Value) -> Result<BoxShape, String> {
    let boxes = value.as_str().and_then(|text| text.parse().ok());
    boxes.ok_or_else(|| {
        format!("{} is neither \"none\" nor rows and columns such as \"2x3\"", shown(value))
    })
}

fn grids(value: &Value) -> Result<Vec<Cell>, String> {
    if value == "samurai" {
        return Ok(SAMURAI.shape().grids.clone());
    }
    let corners = Cells::deserialize(value)
        .map_err(|error| format!("{error}; give \"samurai\", or the top left cell of each grid"))?;
    let starts_at_edges =
        corners.iter().any(|it| it.row == 1) && corners.iter().any(|it| it.column == 1);
    match corners.len() {
        _ if !starts_at_edges => {
            Err("some grid must start in row 1, and some grid in column 1".into())
        }
        1 => Ok(Vec::new()),
        _ => Ok(corners.0),
    }
}

/// The side that a grid or a map of regions shows, by its rows or by its cells.
fn side_of(square: &Value) -> usize {
    match square {
        Value::Array(all)
            if all.iter().all(|row| row.is_string() || row.is_array()) && all.len() > 1 =>
        {
            all.len()
        }
        Value::Array(all) if all.len() > 1 => all.len().isqrt(),
        _ => {
            let text = square.get(0).unwrap_or(square).as_str().unwrap_or_default();
            let fields =
                text.split([' ', ',', '|', '\n']).filter(|field| !field.is_empty()).collect_vec();
            if fields.len() > 81 {
                fields.len().isqrt()
            } else {
                fields.concat().chars().count().isqrt()
            }
        }
    }
}

/// The rows of a square, each of which is a string or a list. One string or list may hold them all.
fn rows(square: &Value) -> &[Value] {
    match square {
        Value::Array(all) if all.iter().all(|row| row.is_string() || row.is_array()) => all,
        _ => std::slice::from_ref(square),
    }
}

fn digits(square: &Value, board: &Board) -> Result<Vec<Option<Color>>, String> {
    let cell = |cell: &Value| match cell.as_u64().map(u32::try_from) {
        Some(Ok(digit)) => Ok(Token::Number(digit)),
        _ if cell.is_null() || cell == "." => Ok(Token::EMPTY),
        _ => Err(format!("{} is neither a number nor a blank", shown(cell))),
    };
    let row = |row: &Value| match row {
        Value::String(text) => cells_of(text, board.side()),
        Value::Array(cells) => cells.iter().map(cell).collect(),
        _ => Err("it must be a list of rows".into()),
    };
    place(board, &rows(square).iter().map(row).collect::<Result<Vec<_>, _>>()?)
}

/// A letter or number for the region of each cell, or a period for none.
fn regions(map: &Value, side: usize) -> Result<Vec<Token>, String> {
    let symbols = |row: &Value| match row {
        Value::String(text) if [side, side * side].contains(&text.split_whitespace().count()) => {
            text.split_whitespace().map(Token::of_field).collect()
        }
        Value::String(text) => {
            Some(text.chars().filter(|c| !c.is_whitespace()).map(Token::of_char).collect())
        }
        Value::Array(all) => all
            .iter()
            .map(|it| Token::of_field(&it.as_str().map_or(it.to_string(), String::from)))
            .collect(),
        _ => None,
    };
    let rows: Option<Vec<Vec<_>>> = rows(map).iter().map(symbols).collect();
    let is_square = |rows: &Vec<Vec<_>>| {
        rows.concat().len() == side * side
            && (rows.len() == 1 || rows.iter().all(|row| row.len() == side))
    };
    Ok(rows
        .filter(is_square)
        .ok_or_else(|| format!("it needs {side} rows of {side} letters or numbers"))?
        .concat())
}

/// Each key is some cells, and its value the digit or the list of digits that they may take.
fn restrict(draft: &mut Draft, lists: &Value, board: &Board) -> Result<(), String> {
    let side = board.side();
    for (names, digits) in
        lists.as_object().ok_or("it must be as in {\"r1c1\": 5, \"r1c2\": [1, 2]}")?
    {
        let digit = |value: &Value| match value.as_u64() {
            Some(digit @ 1..) if digit <= side as u64 => Ok(Color::new(digit as usize - 1)),
            _ => {
                Err(format!("{} in {} is not a digit from 1 to {side}", shown(value), quote(names)))
            }
        };
        let digits: Vec<_> = digits
            .as_array()
            .map_or(std::slice::from_ref(digits), Vec::as_slice)
            .iter()
            .map(digit)
            .try_collect()?;
        let digits = digits.into_iter().unique().collect_vec();
        for cell in names.parse::<Cells>()?.0 {
            let vertex = board.vertex(cell).ok_or_else(|| format!("{cell} is outside the grid"))?;
            draft.restrict(vertex.index(), digits.clone());
        }
    }
    Ok(())
}
