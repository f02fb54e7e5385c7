//! Finds the puzzles in plain text, whatever its layout.
//!
//! At each line the scanner tries a whole puzzle ([`list`]), and then the start of a grid
//! ([`grid`], [`loose`]). Any other line is a title or a damaged puzzle ([`prose`]), and a damaged
//! puzzle is always reported.

mod grid;
mod list;
mod loose;
mod notes;
mod plan;
mod prose;
mod style;
mod table;
mod template;
mod widths;
mod window;

use std::collections::HashSet;

use trichrome_model::sudoku::{BoxShape, MAX_SIDE};

pub(super) use self::style::is_decoration;

use self::list::List;
use self::notes::Notes;
use self::style::Style;
use self::table::PuzzleTable;
use self::template::LineTemplate;
use self::widths::LineRole;
use self::window::{Line, Window};
use super::declared::{Declared, squeeze};
use super::draft::{Draft, DraftResult, ParseError};
use crate::Format;
use crate::bytes::Lines;
use crate::error::quote;
use trichrome_model::sudoku::classic::Candidates;

/// The most lines in a row that may hold no puzzle.
const MAX_IDLE_LINES: usize = 100_000;

/// The most titles that are remembered. During format detection, a line of bare numbers beyond this
/// limit ends the scan.
const MAX_SKIPPED: usize = 1000;

/// The longest line that can be a row of a grid.
const MAX_ROW: usize = 32 * MAX_SIDE;

/// The puzzles in `text`, which stands at `line` of a file that has `declared` rules for it.
pub(super) fn scan_text(
    text: String,
    line: u64,
    declared: &Declared,
) -> impl Iterator<Item = DraftResult> + use<> {
    let mut scanner = TextScanner::new(Lines::of_bytes(text.into()), None, false);
    scanner.notes = Notes::starting_with(declared.clone());
    scanner.map(move |finding| match finding {
        Ok(draft) => Ok(Draft { line, row_lines: Vec::new(), ..draft }),
        Err(error) => Err(ParseError { line, ..error }),
    })
}

/// A line that was passed over as a title.
pub(super) struct Skipped {
    pub(super) line: u64,
    /// Whether it has digits and no word, as the rows of a table of numbers do.
    pub(super) is_data: bool,
}

pub(super) struct TextScanner {
    pub(super) skipped: Vec<Skipped>,
    /// Whether the scan only serves to detect the format, and so may give up early.
    pub(super) is_for_recognition: bool,
    window: Window,
    /// `Lines` or `Grid`, if the user has said.
    layout: Option<Format>,
    list: List,
    table: Option<PuzzleTable>,
    notes: Notes,
    /// The letters of each title so far. A line that repeats a title is not a damaged puzzle.
    titles: HashSet<String>,
    ended: bool,
    /// The text of the line of the last finding, if that was a row of a list.
    last_row: String,
    template: Option<LineTemplate>,
}

impl TextScanner {
    pub(super) fn new(lines: Lines, layout: Option<Format>, wants_solutions: bool) -> Self {
        let (window, mut list) = (Window::new(lines), List::default());
        list.wants_solutions = wants_solutions;
        Self {
            skipped: Vec::new(),
            is_for_recognition: false,
            window,
            layout,
            list,
            table: None,
            notes: Notes::default(),
            titles: HashSet::new(),
            ended: false,
            last_row: String::new(),
            template: None,
        }
    }

    /// Learns a template from the last line, which was read without a warning as the classic puzzle
    /// `candidates`.
    pub(super) fn learn(&mut self, candidates: &Candidates) {
        self.template = LineTemplate::learn(self.last_row.as_bytes(), candidates);
    }

    /// Reads up to `most` puzzles from lines that match the learned template.
    pub(super) fn by_template(&mut self, most: usize) -> Vec<(u64, Candidates)> {
        let Some(template) = &self.template else { return Vec::new() };
        let mut puzzles = Vec::with_capacity(most);
        self.window.pass_while(|number, line| {
            if puzzles.len() == most {
                return false;
            }
            puzzles.push((number, Candidates::BLANK));
            puzzles.pop_if(|(_, candidates)| !template.read(line, candidates)).is_none()
        });
        if let Some((line, _)) = puzzles.last() {
            self.notes.puzzle_end = *line;
        }
        puzzles
    }

    pub(super) fn may_wait(&self) -> bool {
        self.window.may_wait()
    }

    /// Reads what starts at the next line, which is not empty. Returns any finding, and the number
    /// of lines to consume.
    fn step(&mut self) -> (Option<DraftResult>, usize) {
        let line = &self.window.ahead(1)[0];
        let (number, length) = (line.number, line.text.len());
        if let Some(finding) = self.table.as_ref().and_then(|table| table.read(line)) {
            return (Some(finding.inspect(|draft| self.list.note(draft, 0, &line.text))), 1);
        }
        let (is_sentence, as_puzzle) = (prose::is_sentence(&line.text), self.list.read(line));
        if let Some((finding, column)) = as_puzzle.filter(|_| self.layout != Some(Format::Grid)) {
            let is_open = |draft: &&Draft| {
                self.layout.is_none()
                    && self.list.length != Some(draft.cells.len())
                    && widths::could_be_row(draft)
            };
            let side = finding.as_ref().ok().filter(is_open).map(|draft| draft.side);
            match side.map(|side| {
                (widths::weigh(self.window.ahead(3 * side * side), side, &self.list), side)
            }) {
                Some((LineRole::Rows, _)) => {}
                Some((LineRole::Ambiguous(lines), side)) => {
                    let (width, choice) = (side * side, "choose with `from=lines` or `from=grid`");
                    let cause = format!(
                        "these lines may be {side}×{side} puzzles, or the rows of a {width}×{width} one; {choice}"
                    );
                    return (Some(Err(ParseError::new(number, cause))), lines);
                }
                _ => {
                    let text = &self.window.ahead(1)[0].text;
                    return (Some(finding.inspect(|draft| self.list.note(draft, column, text))), 1);
                }
            }
        }
        if let Some(table) = PuzzleTable::starting_at(
            self.window.ahead(1 + table::SAMPLE),
            self.list.wants_solutions,
        ) {
            self.table = Some(table);
            return (None, 1);
        }

        // What stands above a header is no row, even if it could be a blank one.
        let mut with_symbols =
            self.window.ahead(4).iter().enumerate().filter(|(_, line)| !line.has_no_symbols());
        if with_symbols.next().is_some_and(|(at, line)| at > 0 && style::has_corner(&line.text)) {
            return (None, 1);
        }

        let mut closest = None;
        if self.layout != Some(Format::Lines) && length <= MAX_ROW && !is_sentence {
            let lines = self.window.ahead(8 * length.clamp(32, MAX_SIDE));
            let lines =
                &lines[..lines.iter().take_while(|line| line.text.len() <= MAX_ROW).count()];
            let loosely = || loose::spread(lines).or_else(|| loose::aligned(lines));
            let found = match grid::read(lines) {
                Some((Ok(draft), length))
                    if draft.may_fit() && BoxShape::usual(draft.side).is_some() =>
                {
                    Some((draft, length))
                }
                Some((Ok(draft), length)) => loosely().or(Some((draft, length))),
                Some((Err(miss), length)) => {
                    closest = Some((miss, length));
                    loosely()
                }
                None => loosely(),
            };
            if let Some((draft, length)) = found.or_else(|| self.flowing()) {
                (self.list.length, self.table) = (None, None);
                return (Some(Ok(draft)), length);
            }
        }
        self.title_or_error(closest)
    }

    fn flowing(&mut self) -> Option<(Draft, usize)> {
        let is_single =
            |line: &Line| Style::Spaced.cells(&line.text).is_some_and(|cells| cells.len() == 1);
        let are_single = self.window.ahead(16).iter().all(is_single);
        loose::flowing(self.window.ahead(if are_single { loose::MOST_LINES } else { 16 }))
    }

    fn title_or_error(
        &mut self,
        closest: Option<(plan::Miss, usize)>,
    ) -> (Option<DraftResult>, usize) {
        let lines = self.window.ahead(64);
        let (line, text) = (&lines[0], lines[0].text.trim());
        let run = prose::longest_run_of_cells(text);
        let is_long = run >= if self.list.length.is_some() { 15 } else { 40 };
        let is_cells =
            !line.has_no_symbols() && prose::is_all_cells(text) && !style::is_column_header(text);
        let counts = |miss: &plan::Miss| match line.has_no_symbols() {
            true => miss.is_ambiguous,
            false if miss.starts_well => miss.good_rows > if prose::has_word(text) { 3 } else { 1 },
            false => is_cells && miss.good_rows > 1,
        };
        // Several lines of 81 characters are damaged puzzles, not the start of an 81×81 grid.
        let is_grid = |miss: &plan::Miss| {
            self.list.length.is_none() && run <= style::WIDEST_COMPACT && counts(miss)
        };
        if let Some((miss, length)) = closest.filter(|(miss, _)| is_grid(miss)) {
            return (Some(Err(miss.error)), length);
        }

        let letters = squeeze(text);
        let comes_back = || {
            self.titles.contains(&letters)
                || lines[1..].iter().any(|later| squeeze(&later.text) == letters)
        };
        let is_stray = self.list.length.is_some()
            && !line.has_no_symbols()
            && (self.list.has_the_fields_of_a_row(text)
                || (!prose::is_caption(text) && (letters.is_empty() || !comes_back())));
        // A line of dots is a damaged empty puzzle, but any other line of marks is a divider.
        let is_dots = text.len() >= 12
            && text.bytes().all(|byte| byte == b'.')
            && (self.list.length.is_some() || lines.len() == 1);
        if !(is_long || is_cells || is_stray || is_dots) {
            if self.titles.len() < MAX_SKIPPED {
                self.titles.insert(letters);
            }
            let is_data = text.contains(|c: char| c.is_ascii_digit()) && !prose::has_word(text);
            if self.skipped.len() == MAX_SKIPPED {
                self.ended = self.is_for_recognition && is_data;
            } else if !line.has_no_symbols() {
                self.skipped.push(Skipped { line: line.number, is_data });
            }
            return (None, 1);
        }
        let cells = if is_long {
            run
        } else {
            Style::Spaced
                .cells(text)
                .filter(|cells| cells.len() > 3)
                .or(Style::Compact.cells(text))
                .map_or(0, |cells| cells.len())
        };
        let cause = match self.list.length {
            _ if !(is_long || is_cells || is_dots) => {
                format!("{} is not a puzzle; start a comment with #", quote(text))
            }
            Some(length) => {
                format!("{} has {cells} cells, but the puzzle before has {length}", quote(text))
            }
            None => format!(
                "{} has {cells} cells: too few or too many for a puzzle (16, 36, 81, …), and no grid starts here",
                quote(text)
            ),
        };
        (
            Some(Err(ParseError {
                line: line.number,
                cause,
                is_sure: is_long || text.contains(".."),
            })),
            1,
        )
    }
}

impl Iterator for TextScanner {
    type Item = DraftResult;

    fn next(&mut self) -> Option<DraftResult> {
        self.template = None;
        self.last_row.clear();
        for idle in 0.. {
            let Some(line) = self.window.ahead(1).first().filter(|_| !self.ended) else { break };
            if idle == MAX_IDLE_LINES || line.text.contains('\0') {
                self.ended = true;
                let cause = match idle {
                    MAX_IDLE_LINES => format!("{MAX_IDLE_LINES} lines in a row hold no puzzle"),
                    _ => "this is binary data, not text".into(),
                };
                return Some(Err(ParseError::new(line.number, cause)));
            }
            let is_empty = line.text.trim_matches(' ').is_empty()
                && (line.is_comment() || line.text.len() < 4);
            let (finding, length) = if is_empty { (None, 1) } else { self.step() };
            let taken = self.window.ahead(length);
            taken.iter().for_each(|line| self.notes.take(line));
            let last_line = taken[length - 1].number;
            let has_own_rules = self.table.as_ref().is_some_and(PuzzleTable::has_rules);
            if matches!(finding, Some(Ok(_))) && self.list.length.is_some() && !has_own_rules {
                self.last_row.push_str(&taken[0].text);
            }
            self.window.pass(length);
            if let Some(mut finding) = finding {
                finding.iter_mut().for_each(|draft| self.notes.apply(draft, last_line));
                return Some(finding);
            }
        }
        self.window
            .failure
            .take()
            .map(ParseError::from)
            .or_else(|| self.notes.late_rules())
            .map(Err)
    }
}
