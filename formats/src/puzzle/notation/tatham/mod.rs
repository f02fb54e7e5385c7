//! The game IDs of Simon Tatham's Solo (Sudoku), Keen (KenKen) and Unequal (Futoshiki).
//!
//! An ID is the game's parameters, a colon and a description. It does not name its game, but the
//! three differ in form.

mod walls;

use itertools::Itertools;
use trichrome_model::Color;
use trichrome_model::sudoku::variant::{
    Cage, GreaterThan, Kenken, NoOtherWhiteDots, Operation, WhiteDot,
};
use trichrome_model::sudoku::{BoxShape, Cell, Cells, Rule, VariantRule};

use self::walls::{areas, split_number};
use crate::Format;
use crate::error::quote;
use crate::puzzle::declared::Declared;
use crate::puzzle::draft::Draft;
use crate::puzzle::token::Token;

/// The longest side that any of the three games has.
const MAX_GAME_SIDE: usize = 32;

pub(super) fn read(id: &str, line: u64, declared: Declared) -> Result<Draft, String> {
    let (parameters, description) = id.split_once(':').ok_or_else(|| {
        format!(
            "{} is not a game ID of Simon Tatham's, which has a colon after its size",
            quote(id)
        )
    })?;
    let (size, mode) = split_number(parameters);
    // Solo's size is the rows and columns of a box, or the side of a jigsaw.
    let (columns, flags) = mode.strip_prefix('x').map_or((None, mode), split_number);
    let side = size
        .map(|size| size.saturating_mul(columns.unwrap_or(1)))
        .filter(|side| (1..=MAX_GAME_SIDE).contains(side));
    let side = side.ok_or_else(|| {
        format!("the side in a game ID of Simon Tatham's must be from 1 to {MAX_GAME_SIDE}")
    })?;
    let mut draft = Draft::blank(line, side, Format::Tatham, declared);
    let parts = description.trim_end_matches(',').split(',').collect_vec();
    let (game, outcome) = if columns.is_some() || mode.starts_with('j') {
        let boxes = columns.filter(|&columns| columns > 1 && !flags.contains('j'));
        (
            "Solo",
            solo(
                &mut draft,
                boxes.and_then(|columns| BoxShape::new(side / columns, columns).ok()),
                flags,
                &parts,
            ),
        )
    } else if description.starts_with(|c: char| c.is_ascii_digit()) {
        ("Unequal", unequal(&mut draft, mode.starts_with('a'), &parts))
    } else {
        ("Keen", keen(&mut draft, &parts))
    };
    outcome
        .map(|()| draft)
        .map_err(|cause| format!("this is no whole game ID of Simon Tatham's {game}: {cause}"))
}

fn cell_at(index: usize, side: usize) -> Cell {
    Cell::new(index / side + 1, index % side + 1)
}

fn cells_at(indices: &[usize], side: usize) -> Cells {
    indices.iter().map(|&index| cell_at(index, side)).collect()
}

/// Sets the given of the cell at `index`, unless `digit` is 0.
fn give(draft: &mut Draft, index: usize, digit: usize) -> Result<(), String> {
    match digit {
        0 => {}
        _ if digit <= draft.side => draft.restrict(index, vec![Color::new(digit - 1)]),
        _ => {
            return Err(format!(
                "{} holds {digit}, but the highest digit is {}",
                cell_at(index, draft.side),
                draft.side
            ));
        }
    }
    Ok(())
}

/// The parts are the givens, then a jigsaw's walls, and then a killer's walls and sums.
fn solo(
    draft: &mut Draft,
    boxes: Option<BoxShape>,
    flags: &str,
    parts: &[&str],
) -> Result<(), String> {
    let (side, is_killer) = (draft.side, flags.contains('k'));
    let expected = 1 + usize::from(boxes.is_none()) + 2 * usize::from(is_killer);
    if parts.len() != expected {
        return Err(format!("it has {} parts between commas, not {expected}", parts.len()));
    }
    for (index, digit) in numbers(parts[0], side)?.into_iter().enumerate() {
        give(draft, index, digit)?;
    }
    draft.boxes = boxes;
    if boxes.is_none() {
        let mut map = vec![Token::EMPTY; side * side];
        for (region, number) in areas(parts[1], side)?.iter().zip(1..) {
            region.iter().for_each(|&index| map[index] = Token::Number(number));
        }
        draft.declared.regions.push(map);
    }
    if flags.contains('x') {
        draft.declared.rules.insert(Rule::Diagonal);
    }
    if is_killer {
        let sums = numbers(parts[expected - 1], side)?;
        for cage in areas(parts[expected - 2], side)? {
            let own = cage.iter().map(|&index| sums[index] as i64).filter(|&sum| sum != 0);
            let sum = own
                .at_most_one()
                .map_err(|_| format!("the cage at {} has two sums", cell_at(cage[0], side)))?;
            draft
                .declared
                .variant_rules
                .push(VariantRule::Cage(Cage { cells: cells_at(&cage, side), sum }));
        }
    }
    Ok(())
}

/// Solo's numbers, one for each cell. A letter is a run of zeros, and `_` parts two numbers.
fn numbers(mut text: &str, side: usize) -> Result<Vec<usize>, String> {
    let mut numbers = Vec::new();
    while let Some(first) = text.chars().next().filter(|_| numbers.len() <= side * side) {
        text = match (first, split_number(text)) {
            (_, (Some(number), rest)) => {
                numbers.push(number);
                rest
            }
            ('a'..='z', _) => {
                numbers.extend((b'a'..=first as u8).map(|_| 0));
                &text[1..]
            }
            ('_', _) => &text[1..],
            _ => return Err(format!("{} is neither a number nor a run of blanks", quote(text))),
        };
    }
    match numbers.len() {
        count if count < side * side => Err(format!("it has {count} cells, not {}", side * side)),
        count if count > side * side => Err(format!("it has more than {} cells", side * side)),
        _ => Ok(numbers),
    }
}

/// The parts are the walls, and an operation with its result for each cage.
fn keen(draft: &mut Draft, parts: &[&str]) -> Result<(), String> {
    let &[walls, mut clues] = parts else { return Err("it needs walls, a comma and clues".into()) };
    draft.declared.has_no_boxes = true;
    for cage in areas(walls, draft.side)? {
        let cells = cells_at(&cage, draft.side);
        let operation = match clues.chars().next() {
            Some('a') => Operation::Add,
            Some('s') => Operation::Subtract,
            Some('m') => Operation::Multiply,
            Some('d') => Operation::Divide,
            Some(other) => return Err(format!("{other:?} is not an operation")),
            None => return Err(format!("the cage at {} has no clue", cells[0])),
        };
        let (result, rest) = split_number(&clues[1..]);
        let result = result
            .ok_or_else(|| format!("the clue of the cage at {} is no number", cells[0]))?
            as i64;
        draft.declared.variant_rules.push(VariantRule::Kenken(Kenken { cells, operation, result }));
        clues = rest;
    }
    if clues.is_empty() { Ok(()) } else { Err("it has more clues than cages".into()) }
}

/// Each part is a cell's digit and the sides on which it has a sign. The cell is the greater there,
/// or in the mode Adjacent, both cells have the sign and just such cells are consecutive.
fn unequal(draft: &mut Draft, is_adjacent: bool, parts: &[&str]) -> Result<(), String> {
    let side = draft.side;
    if parts.len() != side * side {
        return Err(format!("it has {} cells, not {}", parts.len(), side * side));
    }
    let mut signs = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let (cell, (digit, letters)) = (cell_at(index, side), split_number(part));
        give(draft, index, digit.ok_or_else(|| format!("{cell} has no digit or 0"))?)?;
        for letter in letters.chars().unique() {
            let offset = match letter {
                'U' => (-1, 0),
                'R' => (0, 1),
                'D' => (1, 0),
                'L' => (0, -1),
                _ => return Err(format!("{letter:?} in {cell} is not U, R, D or L")),
            };
            signs.push([cell, cell.step(offset)]);
        }
    }
    draft.declared.has_no_boxes = true;
    let rules = &mut draft.declared.variant_rules;
    for &[own, other] in &signs {
        let cells = Cells(vec![own, other]);
        if !is_adjacent {
            rules.push(VariantRule::GreaterThan(GreaterThan { cells }));
        } else if !signs.contains(&[other, own]) {
            return Err(format!("{own} has a bar toward {other}, which has none"));
        } else if own < other {
            rules.push(VariantRule::WhiteDot(WhiteDot { cells, difference: None }));
        }
    }
    rules.extend(
        is_adjacent.then_some(VariantRule::NoOtherWhiteDots(NoOtherWhiteDots { difference: None })),
    );
    Ok(())
}
