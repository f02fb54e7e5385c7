//! A square of tokens that was found in a file, with what the file says about it.

use itertools::Itertools;
use trichrome_model::sudoku::{BoxShape, Cell};
use trichrome_model::{Color, Vertex};

use super::declared::Declared;
use super::token::Token;
use crate::{Format, InputError};

/// A puzzle whose cells have been found, but whose symbols are not yet interpreted.
#[derive(Clone, Debug)]
pub(super) struct Draft {
    pub(super) side: usize,
    pub(super) cells: Vec<Token>,
    /// The line where it starts.
    pub(super) line: u64,
    /// The line number of each row. It is empty for a puzzle that is written on one line.
    pub(super) row_lines: Vec<u64>,
    /// The boxes that its borders show.
    pub(super) boxes: Option<BoxShape>,
    pub(super) declared: Declared,
    /// The top left cell of each grid, if several overlap. Their givens are all in `lists`.
    pub(super) grids: Vec<Cell>,
    /// The givens and pencilmarks that stand apart from `cells`.
    pub(super) lists: Vec<(Vertex, Vec<Color>)>,
    /// Its format, where that is narrower than the file's.
    pub(super) format: Option<Format>,
    /// The first rule that is damaged.
    pub(super) fault: Option<ParseError>,
    /// What the user should hear about the way it was read.
    pub(super) warnings: Vec<(u64, String)>,
}

/// An error in text that seems meant as a puzzle.
#[derive(Clone, Debug)]
pub(super) struct ParseError {
    pub(super) line: u64,
    pub(super) cause: String,
    /// Whether it is so much like a puzzle that the file cannot be a graph.
    pub(super) is_sure: bool,
}

pub(super) type DraftResult = Result<Draft, ParseError>;

/// The drafts and errors of one file, in order.
pub(super) type DraftResults = Box<dyn Iterator<Item = DraftResult> + Send>;

impl ParseError {
    pub(super) fn new(line: u64, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string(), is_sure: true }
    }

    pub(super) fn late_rules(line: u64) -> Self {
        Self::new(
            line,
            "these rules stand after their puzzle, which was read without them; move them above it, or put an empty line before them if they are for the next",
        )
    }
}

impl From<InputError> for ParseError {
    fn from(error: InputError) -> Self {
        Self::new(error.line().unwrap_or(1), error.cause())
    }
}

impl Draft {
    /// Makes a draft of `cells`, whose number must be a square.
    pub(super) fn new(line: u64, cells: Vec<Token>) -> Self {
        let (side, declared) = (cells.len().isqrt(), Declared::default());
        Self {
            side,
            cells,
            line,
            row_lines: Vec::new(),
            boxes: None,
            declared,
            grids: Vec::new(),
            lists: Vec::new(),
            format: None,
            fault: None,
            warnings: Vec::new(),
        }
    }

    /// Makes an empty draft, for a `format` that leaves no doubt about what its digits mean.
    pub(super) fn blank(line: u64, side: usize, format: Format, declared: Declared) -> Self {
        Self {
            declared,
            format: Some(format),
            ..Self::new(line, vec![Token::Mark('.'); side * side])
        }
    }

    /// Allows the cell at `index` only these `digits`.
    pub(super) fn restrict(&mut self, index: usize, digits: Vec<Color>) {
        self.lists.push((Vertex::new(index), digits));
    }

    /// Sets the given of each cell that has one.
    pub(super) fn give_all(&mut self, digits: Vec<Option<Color>>) {
        for (index, digit) in digits.into_iter().enumerate() {
            digit.into_iter().for_each(|digit| self.restrict(index, vec![digit]));
        }
    }

    pub(super) fn warn(&mut self, cause: impl Into<String>) {
        self.warnings.push((self.line, cause.into()));
    }

    /// Notes what is wrong with one of its rules. The first such error is reported, unless the rules
    /// are set aside.
    pub(super) fn add_fault(&mut self, fault: ParseError) {
        self.fault.get_or_insert(fault);
    }

    /// Drops the empty rows and columns around a grid that does not start at a sheet's first cell.
    /// They are margins if what is left is a square whose side is the highest symbol.
    pub(super) fn drop_margins(&mut self) {
        let filled = || self.cells.iter().positions(|&cell| cell != Token::EMPTY);
        let rows = filled().map(|cell| cell / self.side).minmax().into_option();
        let columns = filled().map(|cell| cell % self.side).minmax().into_option();
        let Some(((top, bottom), (left, right))) = rows.zip(columns) else { return };
        let side = bottom + 1 - top;
        if side < self.side
            && side == right + 1 - left
            && BoxShape::usual(side).is_some()
            && self.row_lines.len() == self.side
            && self.cells.iter().max() == Some(&Token::Number(side as u32))
        {
            let rows = self.cells.chunks(self.side).skip(top).take(side);
            self.cells = rows.flat_map(|row| &row[left..=right]).copied().collect();
            (self.side, self.row_lines) = (side, self.row_lines[top..=bottom].to_vec());
            self.warnings.push((
                self.line,
                "the empty rows and columns around the grid are left out".into(),
            ));
        }
    }

    pub(super) fn line_of(&self, cell: usize) -> u64 {
        self.row_lines.get(cell / self.side).copied().unwrap_or(self.line)
    }

    pub(super) fn has_blanks(&self) -> bool {
        // In a full grid from 0, the zeros are as many as any other symbol.
        let zeros = self.cells.iter().filter(|&&cell| cell == Token::Number(0)).count();
        zeros > self.side || self.cells.iter().any(|cell| cell.is_mark())
    }

    pub(super) fn may_fit(&self) -> bool {
        self.cells.iter().all(|cell| cell.may_fit(self.side)) || self.pencilmarks().is_some()
    }

    /// Its cells as pencilmarks, if none is blank and several list more than one digit.
    pub(super) fn pencilmarks(&self) -> Option<Vec<Token>> {
        let lists = self.cells.iter().filter(|cell| matches!(cell, Token::Number(10..)));
        (self.side <= 9 && lists.count() > 1).then_some(())?;
        self.cells.iter().map(|cell| cell.as_candidates(self.side)).collect()
    }

    /// Whether it is a map of regions. In a puzzle or a solution, neighbors never have one symbol.
    pub(super) fn is_region_map(&self) -> bool {
        let side = self.side;
        let joins = |&(at, cell): &(usize, &Token)| {
            let right = self.cells.get(at + 1).filter(|_| (at + 1) % side > 0);
            !cell.may_be_blank() && (right == Some(cell) || self.cells.get(at + side) == Some(cell))
        };
        self.cells.iter().all(|cell| !cell.is_mark() && !matches!(cell, Token::Candidates(_)))
            && 2 * self.cells.iter().enumerate().filter(joins).count() >= self.cells.len()
            && self.cells.iter().counts().values().all(|&cells| cells < 2 * side)
    }

    /// Whether it has every given of `puzzle`, and more.
    pub(super) fn extends(&self, puzzle: &Self) -> bool {
        let mut pairs = puzzle.cells.iter().zip(&self.cells);
        self.side == puzzle.side
            && self.cells != puzzle.cells
            && pairs.all(|(given, own)| given.may_be_blank() || given == own)
    }
}
