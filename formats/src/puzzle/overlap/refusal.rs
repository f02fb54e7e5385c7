//! Text that shows overlapping grids, but not as a samurai's 21 rows. It does not say for sure where
//! its grids lie, so it is refused, and never solved as one large grid or as separate small ones.

use itertools::Itertools;

use super::samurai::row_of;
use crate::bytes::Lines;
use crate::options::ReadOptions;
use crate::puzzle::PuzzleOptions;
use crate::puzzle::draft::Draft;
use crate::puzzle::finder::find;
use crate::puzzle::token::Token;

const REFUSAL: &str = "this looks like overlapping grids; write a samurai as one board of 21 rows, and \
    any other such puzzle in trichrome's JSON, with \"grids\"";

/// The size above which a file is not searched for such a board. Only JSON would be longer.
const MAX_BYTES: usize = 16 << 10;

/// The cells of a samurai's five grids, with the shared ones listed twice.
const FIVE_GRIDS: usize = 405;

/// The first cell of each corner box of a 9×9 grid, in reading order.
const CORNERS: [usize; 4] = [0, 6, 54, 60];

/// Why the file that starts with `head` is not read, if it shows such a board.
pub(crate) fn refusal(head: &[u8], options: &ReadOptions) -> Option<String> {
    if options.is_about_graphs() {
        return None;
    } else if is_outline(&String::from_utf8_lossy(head)) {
        return Some(REFUSAL.into());
    } else if head.len() > MAX_BYTES {
        return None;
    }
    let findings = find(Lines::of_bytes(head.to_vec()), options).ok()?;
    let grids = findings.take(6).flatten().collect_vec();
    if are_joined(&grids) && !options.puzzle.ignore_file_rules {
        return Some(format!("{REFUSAL}; `ignore_file_rules` solves the five one by one"));
    }
    // An adjacency matrix has an empty diagonal, or is symmetric.
    let [grid] = &grids[..] else { return None };
    let cell = |row: usize, column: usize| grid.cells[row * grid.side + column];
    let is_matrix = (0..grid.side).all(|at| cell(at, at).may_be_blank())
        || (0..grid.side).all(|row| (0..row).all(|column| cell(row, column) == cell(column, row)));
    check(grid, &options.puzzle).err().filter(|_| !is_matrix)
}

/// Refuses a square that holds several smaller grids, unless the user has said what shape it has.
pub(in crate::puzzle) fn check(draft: &Draft, options: &PuzzleOptions) -> Result<(), String> {
    let has_shape = options.boxes.is_some() || options.regions.is_some() || options.has_no_boxes;
    if has_shape || draft.format.is_some() || !is_canvas(draft) {
        return Ok(());
    }
    Err(format!("{REFUSAL}; if it is one {0}×{0} grid, give its `box`", draft.side))
}

/// Whether a square holds several smaller grids: it has many givens, but none above their side.
fn is_canvas(draft: &Draft) -> bool {
    let highest = match draft.side {
        ..10 => return false,
        10 | 11 => 6,
        _ => 9,
    };
    let is_given =
        |cell: &&Token| !cell.may_be_blank() && !matches!(cell, Token::Letter('x' | 'X'));
    let mut givens = draft.cells.iter().filter(is_given);
    // Equal neighbors are common in a table of numbers, and a misprint in a puzzle.
    let equal_neighbors = |step: usize| {
        let pairs = draft.cells.iter().zip(&draft.cells[step..]);
        pairs.filter(|(cell, next)| is_given(cell) && cell == next).count()
    };
    givens.clone().count() >= 2 * draft.side
        && equal_neighbors(draft.side) <= 1
        && equal_neighbors(1) <= 3
        && givens.clone().unique().count() >= 4
        && givens.all(|cell| matches!(cell, Token::Number(digit) if *digit <= highest))
}

/// Whether `text` shows just the cells of the grids, so that it is no square: all on one line, or
/// in bands of three rows that differ in width.
fn is_outline(text: &str) -> bool {
    let rows = text.lines().filter_map(row_of).collect_vec();
    let blanks = rows.iter().flatten().filter(|cell| cell.may_be_blank()).count();
    let widths = rows.iter().map(Vec::len);
    let bands = widths.clone().dedup_with_count().collect_vec();
    let is_band = |&(height, width): &(usize, usize)| {
        height % 3 == 0 && width % 3 == 0 && (9..=45).contains(&width)
    };
    3 * blanks >= widths.clone().sum()
        && match bands[..] {
            [] => false,
            [(height, width)] => {
                let is_joined = || text.lines().any(|line| line.trim().len() == width);
                width == FIVE_GRIDS
                    && rows[0].iter().unique().count() > 4
                    && (height == 1 || is_joined())
            }
            // Whole grids of several sizes, one below the other, are a collection.
            _ => {
                bands.iter().all(is_band) && bands.iter().any(|(height, width)| height % width > 0)
            }
        }
}

/// Whether `grids` are the five of a samurai, listed one by one: each corner box of one of them has
/// the same givens as the opposite corner box of another.
fn are_joined(grids: &[Draft]) -> bool {
    let corner = |grid: &Draft, corner: usize| {
        let cells = (0..9).map(|at| grid.cells[CORNERS[corner] + at / 3 * 9 + at % 3]);
        cells.map(|cell| (!cell.may_be_blank()).then_some(cell)).collect_vec()
    };
    grids.len() == 5
        && grids.iter().all(|grid| grid.side == 9)
        && grids.iter().map(|grid| &grid.cells).all_unique()
        && grids
            .iter()
            .all(|grid| grid.cells.iter().filter(|cell| !cell.may_be_blank()).count() > 5)
        && grids
            .iter()
            .permutations(5)
            .any(|order| (0..4).all(|at| corner(order[4], at) == corner(order[at], 3 - at)))
}
