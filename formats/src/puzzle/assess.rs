//! How much a file looks like puzzles.
//!
//! A square of symbols proves little, since the digits of any table of ids can be cut into one. What
//! speaks for a puzzle is that every line is accounted for, that its cells stand apart as they were
//! written, and that its symbols do not repeat in rows and columns.

use itertools::Itertools;

use super::Puzzles;
use super::draft::{Draft, DraftResult};
use super::finder::{find, format_of};
use super::text::is_decoration;
use super::token::Token;
use crate::bytes::Sample;
use crate::error::{InputError, quote};
use crate::fields::is_numeric;
use crate::format::Format;
use crate::options::{InstanceKind, ReadOptions};
use crate::reading::Support;

/// How many puzzles, whole or damaged, are looked at.
const MAX_FINDINGS: usize = 20;

/// How many lines of bare numbers may go with each puzzle, such as its size, number or date.
const NUMBER_LINES: usize = 4;

/// How well a sample reads as puzzles, and in which format.
pub(crate) struct Assessment {
    pub(crate) format: Format,
    pub(crate) support: Support,
    /// The side of the first puzzle, or the error to report if the sample has none.
    pub(crate) outcome: Result<usize, InputError>,
}

pub(crate) fn assess(sample: &Sample, options: &ReadOptions) -> Assessment {
    let structure = options.format.unwrap_or_else(|| format_of(sample.text));
    let is_text = matches!(structure, Format::Lines | Format::Grid);
    let (findings, left_over) = match find(sample.lines(), options) {
        Ok(finder) => finder.survey(MAX_FINDINGS),
        Err(error) => (vec![Err(error.into())], Vec::new()),
    };
    let text = String::from_utf8_lossy(sample.text).replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).collect_vec();
    let support_of = |finding: &DraftResult| match finding {
        Ok(draft) => support(draft, is_text.then_some(&lines)),
        Err(error) if error.is_sure => Support::Plausible,
        Err(_) => Support::Doubtful,
    };
    let is_map = |finding: &DraftResult| {
        findings.len() > 1 && finding.as_ref().is_ok_and(Draft::is_region_map)
    };
    let supports = findings.iter().filter(|it| !is_map(it)).map(support_of).sorted().collect_vec();
    let drafts = findings.iter().flatten();
    // One large, well-formed puzzle is no accident, whatever stands around it.
    let is_beyond_chance = findings.iter().any(|finding| {
        support_of(finding) == Support::Confirmed && finding.as_ref().is_ok_and(|it| it.side >= 9)
    });
    let median = supports.get(supports.len().saturating_sub(1) / 2).copied().unwrap_or_default();
    let format = match drafts.clone().next() {
        Some(draft) if is_text && options.format.is_none() && draft.row_lines.is_empty() => {
            Format::Lines
        }
        _ => structure,
    };

    if left_over.len() > NUMBER_LINES * findings.len() && !is_beyond_chance {
        let line = left_over[0];
        let shown = quote(lines.get(line as usize - 1).unwrap_or(&""));
        let cause = format!(
            "{shown} is no part of a puzzle, and {} more such lines are not",
            left_over.len() - 1
        );
        let support =
            if median >= Support::Plausible { Support::Doubtful } else { Support::Unlike };
        return Assessment { format, support, outcome: Err(sample.error_at(line, cause)) };
    }
    // A few squares among damaged lines are what any long table of numbers gives.
    let whole = drafts.filter(|draft| fits(draft)).collect_vec();
    let support = match median {
        _ if is_beyond_chance => Support::Confirmed,
        _ if !whole.is_empty() && 2 * whole.len() < findings.len() => Support::Doubtful,
        _ => median,
    };
    let is_asked_for =
        options.format.is_some() || options.expected(None) == Some(InstanceKind::Puzzle);
    let outcome = match whole.first() {
        Some(draft) if support > Support::Doubtful || supports.last() >= Some(&Support::Likely) => Ok(draft.side),
        // A small grid full of clashes is still accepted if the user has asked for puzzles.
        Some(draft) if whole.len() == findings.len() && is_asked_for && (draft.side <= 9 || options.format.is_some()) => Ok(draft.side),
        Some(draft) if whole.len() == findings.len() => Err(sample.error_at(draft.line, format!(
            "this is a square of symbols, but they repeat too often for a puzzle; give `from={format}` \
             if it is one, or `from=matrix` for a graph"
        ))),
        _ => first_puzzle(sample, options, findings.len() > 1),
    };
    Assessment { format, support, outcome }
}

/// The side of the first puzzle that is read in full, or else the first error. Among many damaged
/// lines, only a 9×9 puzzle is unlikely to be chance.
fn first_puzzle(
    sample: &Sample,
    options: &ReadOptions,
    is_among_many: bool,
) -> Result<usize, InputError> {
    let (mut errors, mut first_side) = (Vec::new(), None);
    for reading in Puzzles::new(sample.lines(), options)? {
        match reading.map(|puzzle| puzzle.color_count.unwrap_or_default()) {
            Ok(side) if side == 9 || !is_among_many => return Ok(side),
            Ok(side) => _ = first_side.get_or_insert(side),
            Err(error) => errors.push(error),
        }
    }
    match (errors.len(), first_side) {
        (0 | 1, Some(side)) => Ok(side),
        (1, None) => Err(errors.swap_remove(0)),
        (count, _) => Err(errors
            .swap_remove(0)
            .followed_by(&format!("{} more places hold no puzzle", count - 1))),
    }
}

/// Rates how much `draft` looks like a puzzle. `lines` are those of the file, if it is plain text.
fn support(draft: &Draft, lines: Option<&Vec<&str>>) -> Support {
    let side = draft.side;
    if draft.format.is_some() {
        return Support::Confirmed;
    } else if !fits(draft) {
        let misfits = draft.cells.iter().filter(|cell| !cell.may_fit(side)).count();
        let is_damaged = 10 * misfits < draft.cells.len() || (side >= 9 && draft.has_blanks());
        return if is_damaged { Support::Plausible } else { Support::Doubtful };
    }
    let givens = givens(draft);
    let in_rows = givens.iter().counts_by(|&(cell, symbol)| (cell / side, symbol));
    let in_columns = givens.iter().counts_by(|&(cell, symbol)| (cell % side, symbol));
    let repeats: usize = in_rows.values().chain(in_columns.values()).map(|count| count - 1).sum();
    // A puzzle with a misprint is still a puzzle.
    let has_many_repeats = repeats > (givens.len() / 8).max(1);
    let has_substance =
        givens.len() >= side && !givens.iter().map(|(_, symbol)| symbol).all_equal();
    match lines.map_or(CellCut::Unknown, |lines| CellCut::of(draft, lines)) {
        CellCut::Uneven | CellCut::Groups if has_many_repeats => Support::Doubtful,
        _ if repeats > givens.len() / 2 && repeats > side => Support::Doubtful,
        _ if has_many_repeats => Support::Plausible,
        CellCut::Uneven => Support::Plausible,
        CellCut::Groups => Support::Likely,
        CellCut::Unknown if side < 9 => Support::Likely,
        _ if has_substance && draft.pencilmarks().is_none() => Support::Confirmed,
        _ => Support::Likely,
    }
}

/// Whether all symbols of `draft` belong to one alphabet that has `draft.side` symbols.
fn fits(draft: &Draft) -> bool {
    let is_word = |(_, symbol): &(usize, Token)| matches!(symbol, Token::Letter(_));
    let givens = givens(draft);
    draft.may_fit()
        || (givens.iter().all(is_word)
            && givens.iter().map(|(_, symbol)| symbol).unique().count() <= draft.side)
}

/// Returns the cells that hold a symbol. If the draft has no other blank, a letter that fills more
/// than `side` cells counts as the blank.
fn givens(draft: &Draft) -> Vec<(usize, Token)> {
    let mut givens = draft.cells.iter().copied().enumerate().collect_vec();
    givens.retain(|(_, cell)| !cell.may_be_blank() && !matches!(cell, Token::Candidates(_)));
    if !draft.has_blanks() {
        let counts = givens.iter().counts_by(|&(_, symbol)| symbol);
        givens.retain(|(_, symbol)| {
            !matches!(symbol, Token::Letter(_)) || counts[symbol] <= draft.side
        });
    }
    givens
}

/// How the cells of a square were cut from the fields of its lines.
enum CellCut {
    /// Each field is a cell, a row or the whole puzzle.
    AsWritten,
    /// Fields of equal length were cut into cells. That suits `530 070 000`, but also a row of ids.
    Groups,
    Uneven,
    Unknown,
}

impl CellCut {
    fn of(draft: &Draft, lines: &[&str]) -> Self {
        let own = if draft.row_lines.is_empty() { &[draft.line][..] } else { &draft.row_lines };
        let cells_per_line = draft.cells.len() / own.len();
        let fields = own.iter().filter_map(|&line| lines.get(line as usize - 1));
        let fields = fields.flat_map(|line| line.split(is_decoration)).filter(|it| !it.is_empty());
        let is_id = |field: &str| {
            field.len() > 1
                && field.bytes().all(|byte| byte.is_ascii_alphanumeric())
                && field.bytes().any(|byte| byte.is_ascii_digit())
        };
        let has_numbers = draft.cells.iter().any(|cell| matches!(cell, Token::Number(10..)));
        // Numbers above 9 and empty cells cannot come from cutting ids into digits.
        if has_numbers
            || draft.cells.contains(&Token::EMPTY)
            || !fields.clone().any(is_id)
            || fields
                .clone()
                .any(|it| it.len() >= cells_per_line || (it.contains('.') && !is_numeric(it)))
        {
            Self::AsWritten
        } else if fields.map(str::len).all_equal() {
            Self::Groups
        } else {
            Self::Uneven
        }
    }
}
