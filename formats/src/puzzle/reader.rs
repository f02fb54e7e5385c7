//! Turns the drafts of a file into puzzles, each with its map of regions and without its solution.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use trichrome_model::sudoku::classic::Candidates;
use trichrome_model::sudoku::{Board, Shape};

use super::draft::{Draft, DraftResult, ParseError};
use super::finder::{Finder, find};
use super::options::PuzzleOptions;
use super::plain::is_plain_list;
use super::symbols::{self, Alphabet};
use super::{overlap, variant};
use crate::batch::PuzzleBatch;
use crate::bytes::Lines;
use crate::error::InputError;
use crate::format::Format;
use crate::options::ReadOptions;
use crate::problem::Problem;
use crate::reading::Reading;

/// The most boards that are kept for later puzzles. Every jigsaw has its own.
const KEPT_BOARDS: usize = 8;

const SHEET_EDGES: &str = "a sheet does not keep blank rows and columns at a grid's edge, so if \
    there are any, put a 0 in each blank corner";

const SKIPPED_SOLUTION: &str = "a full grid after its puzzle is taken as the solution, and skipped";

/// Whether the lines of a list have so far been a puzzle and its solution in turn.
enum Alternation {
    PuzzleIsNext,
    SolutionIsNext(Box<Draft>),
    Broken,
}

pub(crate) struct Puzzles {
    file: Arc<str>,
    is_sheet: bool,
    findings: Finder,
    options: PuzzleOptions,
    /// Until the first item is returned, this says whether the file is empty. Then it is `None`.
    unstarted: Option<bool>,
    boards: HashMap<Shape, Arc<Board>>,
    /// The side of the last puzzle, and its symbols.
    last: Option<(usize, Alphabet)>,
    alternation: Alternation,
    /// The warnings given so far, so that each is given only once for a file.
    warned: BTreeSet<String>,
}

impl Puzzles {
    pub(crate) fn new(mut lines: Lines, options: &ReadOptions) -> Result<Self, InputError> {
        let is_empty = lines.head_until(is_plain_list)?.trim_ascii().is_empty();
        Ok(Self {
            file: lines.name().clone(),
            is_sheet: lines.is_sheet(),
            findings: find(lines, options)?,
            options: options.puzzle.clone(),
            unstarted: Some(is_empty),
            boards: HashMap::new(),
            last: None,
            alternation: Alternation::PuzzleIsNext,
            warned: BTreeSet::new(),
        })
    }

    /// Learns a template from the line of the last puzzle, whose cells are `candidates`, so that
    /// lines with the same layout can be read in batches.
    pub(crate) fn learn(&mut self, candidates: &Candidates) {
        if let (Alternation::Broken, Some(scanner)) = (&self.alternation, self.findings.scanner()) {
            scanner.learn(candidates);
        }
    }

    /// Reads up to `most` further puzzles, for as long as their lines match the learned template.
    pub(crate) fn next_batch(&mut self, most: usize) -> Option<PuzzleBatch> {
        let (puzzles, precedes_pause) =
            (self.findings.scanner()?.by_template(most), self.may_wait());
        (!puzzles.is_empty()).then(|| PuzzleBatch {
            file: self.file.clone(),
            puzzles,
            precedes_pause,
        })
    }

    pub(crate) fn may_wait(&self) -> bool {
        self.findings.may_wait()
    }

    /// The next draft, joined with a second grid that belongs to it.
    fn next_draft(&mut self) -> Option<DraftResult> {
        let mut draft = match self.findings.next()? {
            Ok(draft) if !draft.row_lines.is_empty() || self.options.wants_solutions => draft,
            // Looking ahead in a list would hold each answer back until the next line has come.
            Ok(draft) => return self.unless_solution(draft),
            damaged => return Some(damaged),
        };
        let mut next_if = |draft: &Draft, belongs: &dyn Fn(&Draft) -> bool| {
            let belongs = |next: &DraftResult| {
                next.as_ref().is_ok_and(|next| next.side == draft.side && belongs(next))
            };
            self.findings.next_if(belongs)?.ok()
        };
        if draft.is_region_map() {
            let Some(mut puzzle) = next_if(&draft, &|next| !next.is_region_map()) else {
                return Some(Err(ParseError::new(
                    draft.line,
                    "this looks like a map of regions, but no puzzle goes with it",
                )));
            };
            puzzle.declared.regions.push(draft.cells);
            draft = puzzle;
        } else if let Some(map) = next_if(&draft, &Draft::is_region_map) {
            draft.declared.regions.push(map.cells);
        }
        if let Some(solution) = next_if(&draft, &|next| !next.has_blanks() && next.extends(&draft))
        {
            match self.options.wants_solutions {
                true => draft.cells = solution.cells,
                false => draft.warnings.push((solution.line, SKIPPED_SOLUTION.into())),
            }
        }
        Some(Ok(draft))
    }

    /// Returns `draft`, or skips to the next one if `draft` is the solution of the puzzle before it
    /// and the list has alternated between puzzles and solutions from its start.
    fn unless_solution(&mut self, draft: Draft) -> Option<DraftResult> {
        match std::mem::replace(&mut self.alternation, Alternation::Broken) {
            Alternation::PuzzleIsNext => {
                self.alternation = Alternation::SolutionIsNext(draft.clone().into())
            }
            Alternation::SolutionIsNext(puzzle)
                if !draft.has_blanks() && draft.extends(&puzzle) =>
            {
                self.alternation = Alternation::PuzzleIsNext;
                let warning = (draft.line, SKIPPED_SOLUTION.into());
                return Some(self.next_draft()?.map(|mut next| {
                    next.warnings.push(warning);
                    next
                }));
            }
            _ => {}
        }
        Some(Ok(draft))
    }

    fn build(&mut self, mut draft: Draft) -> Result<Problem, ParseError> {
        // A rule that is not read comes first, since it may be why another makes no sense.
        let heeds_faults = !self.options.ignore_file_rules && draft.declared.unsupported.is_empty();
        if let Some(fault) = draft.fault.take().filter(|_| heeds_faults) {
            return Err(fault);
        }
        draft.drop_margins();
        let (line, side) = (draft.line, draft.side);
        let earlier =
            self.last.as_ref().filter(|(last, _)| *last == side).map(|(_, alphabet)| alphabet);
        overlap::check(&draft, &self.options).map_err(|cause| ParseError::new(line, cause))?;
        let mut reading = symbols::read(
            &mut draft,
            self.options.symbols.as_ref(),
            earlier.or(self.options.likely_symbols.as_ref()),
        )?;
        variant::restrict(&mut reading.lists, &draft, &self.options);
        let shape =
            variant::shape(&draft, &self.options).map_err(|cause| ParseError::new(line, cause))?;
        if self.last.replace((side, reading.alphabet)).is_some_and(|(last, _)| last != side) {
            draft.warnings.push((line, "the puzzles of this file differ in size".into()));
        }
        // An 8×8 grid in a sheet may be a 9×9 grid that has lost a blank row and column at its
        // edge.
        if self.is_sheet && side == 8 && !draft.row_lines.is_empty() {
            draft.warnings.push((line, format!("the grid is read as 8×8; {SHEET_EDGES}")));
        }
        let advice = self
            .options
            .boxes
            .is_none()
            .then(|| variant::box_advice(&shape, &reading.lists))
            .flatten();
        draft.warnings.extend(advice.clone().map(|advice| (line, advice)));
        if shape.is_classic() && !self.options.ignore_file_rules {
            let cause = |name| {
                format!(
                    "the text mentions \"{name}\", but the puzzle is read as a classic; see `rule`"
                )
            };
            draft.warnings.extend(draft.declared.mention.map(|(line, name)| (line, cause(name))));
        }

        let board = self.board(shape, line)?;
        let mut problem = Problem::of_puzzle(&self.file, line, board, reading.lists);
        (problem.names.colors, problem.advice) = (reading.names, advice);
        let layout = if draft.row_lines.is_empty() { Format::Lines } else { Format::Grid };
        let format = draft.format.or(self.findings.structure()).unwrap_or(layout);
        problem.reading =
            Some(Reading { skipped: self.findings.take_skipped(line), ..Reading::new(format) });
        // Each puzzle of f-puzzles is a file of its own, and its warnings may tell of a hidden rule.
        let is_new = |(_, cause): &(u64, String)| {
            format == Format::Fpuzzles || self.warned.insert(cause.clone())
        };
        let new = draft.warnings.into_iter().filter(is_new);
        problem.warnings =
            new.map(|(line, cause)| InputError::new(&self.file, Some(line), cause)).collect();
        Ok(problem)
    }

    fn board(&mut self, shape: Shape, line: u64) -> Result<Arc<Board>, ParseError> {
        if let Some(board) = self.boards.get(&shape) {
            return Ok(board.clone());
        } else if self.boards.len() == KEPT_BOARDS {
            self.boards.clear();
        }
        let board = Board::new(shape.clone()).map_err(|error| ParseError::new(line, error))?;
        Ok(self.boards.entry(shape).or_insert(Arc::new(board)).clone())
    }
}

impl Iterator for Puzzles {
    type Item = Result<Problem, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let nothing = |is_empty| match is_empty {
            true => Err(ParseError::new(1, "the file is empty")),
            false => Err(ParseError::new(
                1,
                "no puzzle or graph is recognized in the file; `from` names its format",
            )),
        };
        let unstarted = self.unstarted.take();
        let built = self
            .next_draft()
            .or_else(|| unstarted.map(nothing))?
            .and_then(|draft| self.build(draft));
        Some(built.map_err(|mut error| {
            if self.is_sheet && unstarted.is_some() {
                error.cause += &format!("; {SHEET_EDGES}");
            }
            InputError::new(&self.file, Some(error.line), error.cause)
        }))
    }
}
