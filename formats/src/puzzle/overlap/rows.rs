//! Rows of cells on a board whose layout is known. They may show the gaps between its grids as blanks,
//! or leave them out.

use itertools::Itertools;
use trichrome_model::Color;
use trichrome_model::sudoku::{Board, Cell};

use crate::bytes::Lines;
use crate::error::{InputError, quote};
use crate::puzzle::token::Token;

/// The characters that stand for an empty cell or a gap.
pub(super) const BLANKS: &str = "._-*?xX";

/// The cells in `text`: one for each character if `side` is at most 9, and else one for each field.
pub(in crate::puzzle) fn cells_of(text: &str, side: usize) -> Result<Vec<Token>, String> {
    let fields =
        text.split(|c: char| c.is_whitespace() || ",;|\"".contains(c)).filter(|it| !it.is_empty());
    let token = |field: &str| match field.parse() {
        Ok(number) => Ok(Token::Number(number)),
        _ if field.len() == 1 && BLANKS.contains(field) => Ok(Token::Mark('.')),
        _ => Err(format!("{} is neither a number nor a blank", quote(field))),
    };
    match side {
        ..=9 => fields.flat_map(|field| field.split_inclusive(|_| true)).map(token).collect(),
        _ => fields.map(token).collect(),
    }
}

/// Takes the cells of `board` out of `shown`, which has either just those `own` cells, or an entry
/// for each place from the start of the first one's row, up to `most` in all.
fn without_gaps(
    board: &Board,
    own: &[Cell],
    shown: &[Token],
    most: usize,
) -> Result<Vec<Token>, String> {
    let (top, width) = (own.first().map_or(1, |cell| cell.row), board.width());
    let least = own.last().map_or(0, |last| (last.row - top) * width + last.column);
    if shown.len() == own.len() {
        return Ok(shown.to_vec());
    } else if !(least..=most).contains(&shown.len()) {
        let with_gaps =
            if most > own.len() { format!(", or {most} with the gaps") } else { String::new() };
        return Err(format!("has {} cells, not {}{with_gaps}", shown.len(), own.len()));
    }
    let places = (0..).map(|at| Cell::new(top + at / width, at % width + 1));
    let kept = places.zip(shown).filter_map(|(cell, &token)| match own.binary_search(&cell) {
        Ok(_) => Some(Ok(token)),
        Err(_) => (!token.may_be_blank())
            .then(|| Err(format!("has a {token} in {cell}, which is in no grid"))),
    });
    kept.collect()
}

/// The tokens of the cells that `board` has in `row`, which counts from 1.
pub(super) fn place_row(board: &Board, row: usize, shown: &[Token]) -> Result<Vec<Token>, String> {
    let [start, end] =
        [row, row + 1].map(|row| board.cells().partition_point(|cell| cell.row < row));
    without_gaps(board, &board.cells()[start..end], shown, board.width())
        .map_err(|cause| format!("row {row} {cause}"))
}

/// The digit of each cell of `board`, from its rows or from one that has all cells.
pub(in crate::puzzle) fn place(
    board: &Board,
    rows: &[Vec<Token>],
) -> Result<Vec<Option<Color>>, String> {
    let (height, side) = (board.height(), board.side());
    let tokens: Vec<_> = match rows {
        [all] => without_gaps(board, board.cells(), all, height * board.width())
            .map_err(|cause| format!("it {cause}"))?,
        _ if rows.len() != height => {
            return Err(format!("it has {} rows, not {height}", rows.len()));
        }
        _ => rows
            .iter()
            .zip(1..)
            .map(|(shown, row)| place_row(board, row, shown))
            .flatten_ok()
            .try_collect()?,
    };
    let digit = |(token, cell): (Token, &Cell)| match token {
        _ if token.may_be_blank() => Ok(None),
        Token::Number(digit) if digit as usize <= side => Ok(Some(Color::new(digit as usize - 1))),
        _ => Err(format!("{cell} holds {token}, but the digits are 1 to {side}")),
    };
    tokens.into_iter().zip(board.cells()).map(digit).collect()
}

/// The filled boards in a text, each with a digit or none for every cell of `board`.
pub(crate) fn read_keys(
    mut lines: Lines,
    board: &Board,
) -> Result<Vec<Vec<Option<Color>>>, InputError> {
    let (mut keys, mut rows) = (Vec::new(), Vec::new());
    let size = [board.height(), board.width()].map(|length| length.to_string());
    while let Some(line) = lines.next_text()? {
        // A hash sign before words starts a comment, and any other stands for a gap.
        let comment = line.split_once('#').filter(|(_, rest)| rest.contains(char::is_alphabetic));
        let line = comment.map_or(&*line, |(before, _)| before).replace('#', " ");
        let is_title =
            rows.is_empty() && line.contains(|c: char| c.is_alphabetic() && !BLANKS.contains(c));
        let is_size = line.split([' ', '\t', ',', ';', 'x']).filter(|it| !it.is_empty()).eq(&size);
        if is_title || is_size || !line.contains(|c: char| c.is_ascii_digit()) {
            continue;
        }
        rows.push(cells_of(&line, board.side()).map_err(|cause| lines.error(cause))?);
        if rows.len() == board.height() || rows[0].len() >= board.cells().len() {
            keys.push(place(board, &std::mem::take(&mut rows)).map_err(|cause| {
                lines.error(format!("the solution that ends here does not fit: {cause}"))
            })?);
        }
    }
    match rows.is_empty() && !keys.is_empty() {
        true => Ok(keys),
        false => Err(lines.error(format!(
            "the solution has {} rows, but the board has {}",
            rows.len(),
            board.height()
        ))),
    }
}
