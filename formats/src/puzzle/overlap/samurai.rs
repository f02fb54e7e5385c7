//! A samurai as text: five 9×9 grids on a square of 21 rows, of which the middle one shares a corner
//! box with each other.
//!
//! Rows that leave out the gaps are first filled up. The general reader then finds a 21×21 square,
//! which is taken for a samurai if it has nothing in the gaps.

use std::sync::LazyLock;

use itertools::Itertools;
use trichrome_model::Color;
use trichrome_model::sudoku::{Board, Cell, Division, Shape};

use super::rows::{BLANKS, cells_of, place, place_row};
use crate::Format;
use crate::bytes::Lines;
use crate::error::InputError;
use crate::puzzle::draft::{Draft, DraftResult, ParseError};
use crate::puzzle::token::Token;

const SIDE: usize = 21;

/// The cells of the five grids together.
const SAMURAI_CELLS: usize = 369;

/// What a gap is filled with. It shows that the layout is meant, even if there are few givens.
const GAP: char = '*';

/// How many of the first 21 rows must have a samurai's width, for the others to count as damaged.
const LEAST_ROWS: usize = 16;

/// How many cells may hold what a samurai cannot, for them to count as misprints.
const MAX_MISPRINTS: usize = 3;

/// The layout of a samurai.
pub(in crate::puzzle) static SAMURAI: LazyLock<Board> = LazyLock::new(|| {
    let grids =
        [(1, 1), (1, 13), (7, 7), (13, 1), (13, 13)].map(|(row, column)| Cell::new(row, column));
    Board::new(Shape { grids: grids.into(), ..Shape::new(9, Division::None) }).expect("they fit")
});

fn places() -> impl Iterator<Item = Cell> + Clone {
    (0..SIDE * SIDE).map(|at| Cell::new(at / SIDE + 1, at % SIDE + 1))
}

/// The cells of a line, unless it is a border, a title or a size.
pub(super) fn row_of(line: &str) -> Option<Vec<Token>> {
    let is_cell = |c: char| c.is_ascii_digit() || BLANKS.contains(c);
    let is_border = line.contains("--") && !line.contains(|c: char| c.is_ascii_digit());
    (!is_border && !line.contains(|c: char| c.is_alphabetic() && !is_cell(c))).then_some(())?;
    // Cells stand alone or box by box, which the numbers of a table do not.
    let groups = line.split(|c| !is_cell(c)).filter(|group| !group.is_empty()).collect_vec();
    let is_row = groups.iter().all(|it| it.len() == 1)
        || groups.iter().all(|it| it.len() % 3 == 0)
        || matches!(groups[..], [it] if it.len() > 5);
    cells_of(&groups.concat(), 9).ok().filter(|cells| is_row && cells.len() > 2)
}

/// Whether `text` starts with a samurai that leaves out some of its gaps.
fn lacks_gaps(text: &str) -> bool {
    let rows = text.lines().filter_map(row_of).take(SIDE).collect_vec();
    let fitting =
        rows.iter().zip(1..).filter(|(shown, row)| place_row(&SAMURAI, *row, shown).is_ok());
    match rows.first() {
        Some(all) if all.len() == SAMURAI_CELLS => all.iter().unique().count() > 4,
        _ => {
            rows.len() >= LEAST_ROWS && {
                let widths = fitting.map(|(shown, _)| shown.len()).collect_vec();
                widths.len() >= LEAST_ROWS && widths.iter().any(|&width| width != SIDE)
            }
        }
    }
}

/// `text` with every row of its samurais 21 cells wide, if some are not. No line changes its number.
pub(in crate::puzzle) fn fill_gaps(text: &str) -> Result<Option<String>, ParseError> {
    if text.len() < SAMURAI_CELLS || !lacks_gaps(text) {
        return Ok(None);
    }
    let (mut filled, mut row) = (String::new(), 0);
    for (line, number) in text.lines().zip(1..) {
        let Some(shown) = row_of(line) else {
            // Borders and empty lines within a board become comments.
            let is_border = row > 0 && !line.contains(char::is_alphanumeric);
            filled.extend([if is_border { "#" } else { line }, "\n"]);
            continue;
        };
        let is_whole = row == 0 && shown.len() == SAMURAI_CELLS;
        let own = if is_whole { Ok(shown) } else { place_row(&SAMURAI, row + 1, &shown) };
        let mut own = own
            .map_err(|cause| ParseError::new(number, format!("in this samurai, {cause}")))?
            .into_iter();
        for place in places().filter(|place| is_whole || place.row == row + 1) {
            match SAMURAI.vertex(place).and_then(|_| own.next()) {
                Some(token) if token.may_be_blank() => filled.push('0'),
                Some(token) => filled += &token.to_string(),
                None => filled.push(GAP),
            }
        }
        filled.push('\n');
        row = if is_whole { 0 } else { (row + 1) % SIDE };
    }
    match row {
        0 => Ok(Some(filled)),
        _ => Err(ParseError::new(
            text.lines().count() as u64,
            format!("the samurai ends after {row} of its {SIDE} rows"),
        )),
    }
}

/// Does to a file what [`fill_gaps`] does to a text.
pub(crate) fn fill_gaps_of_file(lines: &mut Lines) -> Result<(), InputError> {
    let head = String::from_utf8_lossy(lines.head()?).replace('\r', "\n");
    if head.len() >= SAMURAI_CELLS && lacks_gaps(&head) {
        let (name, text) = (lines.name().clone(), lines.rest()?);
        let filled = fill_gaps(&text)
            .map_err(|error| InputError::new(&name, Some(error.line), error.cause))?;
        *lines = Lines::of_sample(name, filled.unwrap_or(text).into(), false);
    }
    Ok(())
}

/// Turns `square` into a samurai of this `format`, if it shows one.
pub(in crate::puzzle) fn read_samurai(square: Draft, format: Format) -> DraftResult {
    if square.side != SIDE || square.format.is_some() || !shows_samurai(&square.cells) {
        return Ok(square);
    }
    let cells =
        square.cells.iter().map(|&token| if is_blank(token) { Token::EMPTY } else { token });
    let digits: Vec<Option<Color>> = place(&SAMURAI, &[cells.collect()]).map_err(|cause| {
        ParseError::new(square.line, format!("this looks like a samurai, but {cause}"))
    })?;
    let mut draft = Draft::blank(square.line, SAMURAI.side(), format, square.declared);
    (draft.grids, draft.warnings) = (SAMURAI.shape().grids.clone(), square.warnings);
    draft.give_all(digits);
    Ok(draft)
}

fn is_blank(token: Token) -> bool {
    token.may_be_blank() || matches!(token, Token::Letter('x' | 'X'))
}

/// Whether a 21×21 square has only digits up to 9 and empty gaps. Unless the gaps have a mark of their
/// own, each outer grid must have givens too, or the board might consist of fewer grids.
fn shows_samurai(cells: &[Token]) -> bool {
    let (own, gaps): (Vec<_>, Vec<_>) = places()
        .zip(cells.iter().copied())
        .partition(|(place, _)| SAMURAI.vertex(*place).is_some());
    let givens = own.iter().filter(|(_, token)| !is_blank(*token)).collect_vec();
    let misprints = gaps.iter().filter(|(_, token)| !is_blank(*token)).count()
        + givens.iter().filter(|(_, token)| !matches!(token, Token::Number(1..=9))).count();
    let has_own_mark = gaps.iter().all(|(_, token)| *token == gaps[0].1)
        && own.iter().all(|(_, token)| *token != gaps[0].1)
        && givens.len() < own.len();
    let is_middle = |place: usize| (7..=15).contains(&place);
    let outer =
        givens.iter().filter(|(place, _)| !is_middle(place.row) || !is_middle(place.column));
    let by_corner = outer.counts_by(|(place, _)| (place.row > SIDE / 2, place.column > SIDE / 2));
    let is_symmetric = (0..SIDE * SIDE).all(|at| cells[at] == cells[at % SIDE * SIDE + at / SIDE]);
    let has_substance = by_corner.values().filter(|&&count| count > MAX_MISPRINTS).count() == 4
        && givens.iter().map(|(_, token)| token).unique().count() > 5
        && !is_symmetric;
    misprints <= MAX_MISPRINTS && (has_own_mark || has_substance)
}
