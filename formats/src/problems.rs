//! The graphs or puzzles of one file, as an iterator.

use std::fmt;
use std::path::Path;

use trichrome_model::ClassLimits;
use trichrome_model::sudoku::classic;

use crate::batch::{self, InputItem};
use crate::bytes::{Lines, Source, Transcript};
use crate::error::InputError;
use crate::format::Format;
use crate::graph::tiny_batch::GraphItem;
use crate::graph::{self, Graphs};
use crate::options::ReadOptions;
use crate::own_text;
use crate::problem::Problem;
use crate::puzzle::Puzzles;
use crate::recognize::recognize;

/// The graphs or puzzles of one file, read as they are asked for.
///
/// A bad puzzle in a collection is an error in its place, and the others still follow.
pub struct Problems {
    reader: FileReader,
    options: ReadOptions,
    /// The second problem, which is read early to learn whether the first is alone.
    ahead: Option<Result<Problem, InputError>>,
    /// What recognition has to say, until a problem carries it to the user.
    warning: Option<InputError>,
    /// How many have been handed out.
    count: usize,
    /// The text that no problem has taken yet, if it is to be kept.
    transcript: Option<Transcript>,
}

enum FileReader {
    Puzzles(Box<Puzzles>),
    Graphs(Box<Graphs>),
    /// The outcome of reading a file that holds one graph, until it is handed out.
    Done(Option<Box<Result<Problem, InputError>>>),
}

impl FileReader {
    fn open(
        source: &Source,
        mut lines: Lines,
        options: &ReadOptions,
    ) -> Result<(Self, Option<InputError>), InputError> {
        if options.of.is_of_matrix() {
            return Ok((Self::Done(Some(graph::read_matrix(lines, options).into())), None));
        }
        let choice = match recognize(&mut lines, options) {
            Ok(choice) => choice,
            Err(refusal) => return Ok((Self::Done(Some(Err(refusal).into())), None)),
        };
        let format = choice.format;
        let reader = match choice.graph {
            _ if options.columns.is_some() && !matches!(format, Format::Edges | Format::Groups) => {
                let cause =
                    format!("this is {}, which has no columns to choose", format.description());
                Self::Done(Some(Err(source.error(cause)).into()))
            }
            Some(graph) => Self::Done(Some(Ok(graph).into())),
            None if format.is_for_puzzles() => Self::Puzzles(Puzzles::new(lines, options)?.into()),
            None if matches!(format, Format::Graph6 | Format::Sparse6) => {
                Self::Graphs(Graphs::new(lines, options).into())
            }
            None => Self::Done(Some(graph::read(format, lines, options).1.into())),
        };
        Ok((reader, choice.warning))
    }

    fn next(&mut self) -> Option<Result<Problem, InputError>> {
        match self {
            Self::Puzzles(puzzles) => puzzles.next(),
            Self::Graphs(graphs) => graphs.next(),
            Self::Done(outcome) => outcome.take().map(|outcome| *outcome),
        }
    }
}

impl Problems {
    /// Opens a file, and recognizes its format by its content.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::open_with(&Source::file(path.as_ref()), &ReadOptions::new())
    }

    /// Opens `source`, to be read as `options` say.
    pub fn open_with(source: &Source, options: &ReadOptions) -> Result<Self, InputError> {
        options.check().map_err(|cause| source.error(cause))?;
        let mut lines = source.open_with(&options.monitor, options.sheet.as_deref())?;
        let transcript = options.keeps_text.then(|| lines.transcribe());
        let (reader, warning) = FileReader::open(source, lines, options)?;
        Ok(Self { reader, options: options.clone(), ahead: None, warning, count: 0, transcript })
    }

    /// As `next`, but the classic puzzles of a collection come in batches.
    #[doc(hidden)]
    pub fn next_item(&mut self) -> Option<Result<InputItem, InputError>> {
        let ReadOptions { givens, constraints, color_count, .. } = &self.options;
        if givens.is_some()
            || constraints.is_some()
            || self.options.changes_graphs()
            || self.transcript.is_some()
            || color_count.is_some_and(|count| count != classic::SIDE)
        {
            return Some(self.next()?.map(InputItem::One));
        }
        // Batches start small, so that a short list of slow puzzles is still shared among threads.
        let most = (self.count / 16).clamp(1, batch::MAX_PUZZLES);
        if let (FileReader::Puzzles(puzzles), None) = (&mut self.reader, &self.ahead)
            && let Some(batch) = puzzles.next_batch(most)
        {
            self.count += batch.puzzles.len();
            return Some(Ok(InputItem::Batch(batch)));
        }
        let item = self.next()?.map(InputItem::of);
        if let (FileReader::Puzzles(puzzles), None, Ok(InputItem::Batch(batch))) =
            (&mut self.reader, &self.ahead, &item)
        {
            puzzles.learn(&batch.puzzles[0].1);
        }
        Some(item)
    }

    /// As `next`, but the tiny graphs of a collection come in batches, if no option changes them.
    #[doc(hidden)]
    pub fn next_graph_item(&mut self) -> Option<Result<GraphItem, InputError>> {
        let ReadOptions { givens, constraints, color_count, puzzle, .. } = &self.options;
        let is_plain = givens.is_none()
            && constraints.is_none()
            && color_count.is_none()
            && !self.options.changes_graphs()
            && self.transcript.is_none()
            && !puzzle.sets_shape();
        if let (FileReader::Graphs(graphs), None) = (&mut self.reader, &self.ahead)
            && is_plain
            && self.count > 1
            && let Some(batch) = graphs.next_batch()
        {
            self.count += batch.graph_count();
            return Some(Ok(GraphItem::Batch(batch)));
        }
        Some(self.next()?.map(GraphItem::One))
    }
}

impl Problem {
    /// Reads the one graph or puzzle in `text`, in any format that is recognized by its content.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        Self::read(&Source::text(text), &ReadOptions::new())
    }

    /// Reads the one graph or puzzle in `source`, as `options` say.
    pub fn read(source: &Source, options: &ReadOptions) -> Result<Self, InputError> {
        let mut problems = Problems::open_with(source, options)?;
        let first = problems.next().expect("a file without problems is an error")?;
        match problems.next().transpose()? {
            Some(second) => Err(second.error("a second puzzle or graph, where one is expected")),
            None => Ok(first),
        }
    }
}

impl Iterator for Problems {
    type Item = Result<Problem, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let outcome = self.ahead.take().or_else(|| self.reader.next())?;
        self.count += 1;
        // The text of a problem ends where the next one starts.
        let format = outcome.as_ref().ok().and_then(Problem::reading).map(|reading| reading.format);
        let needs_end = self.transcript.is_some() && !format.is_some_and(own_text::is_one_line);
        if self.count == 1 || needs_end {
            self.ahead = self.reader.next();
        }
        let one_of_many = self.count > 1 || self.ahead.is_some();
        let may_wait = matches!(&self.reader, FileReader::Puzzles(puzzles) if puzzles.may_wait());
        let precedes_pause = may_wait && self.ahead.is_none();
        Some(outcome.and_then(|mut problem| {
            problem.warnings.extend(self.warning.take());
            let mut problem = Problem { one_of_many, precedes_pause, ..problem };
            if let Some(transcript) = &mut self.transcript {
                let next = self.ahead.as_ref().and_then(|ahead| {
                    ahead.as_ref().map_or_else(InputError::line, |next| Some(next.line))
                });
                problem.text = Some(own_text::take(transcript, &problem, next)?.into());
            }
            apply(&self.options, problem)
        }))
    }
}

/// Gives `problem` the colors, limits, givens and constraints of `options`, and refuses options that are for the other kind.
fn apply(options: &ReadOptions, mut problem: Problem) -> Result<Problem, InputError> {
    match (problem.names.board().map(|board| board.side()), options.color_count) {
        (None, _) if options.puzzle.sets_shape() && !options.is_shared => {
            return Err(
                problem.error("this is a graph, but `box`, `rule` and `regions` are for puzzles")
            );
        }
        (Some(_), _) if options.changes_graphs() => {
            return Err(problem.error(
                "this is a puzzle, but `of`, `distance`, `capacity`, `equitable` and `weighted` are for graphs",
            ));
        }
        (Some(side), Some(count)) if side != count && !options.is_shared => {
            return Err(problem.error(format!("the puzzle has {side} colors; drop `k={count}`")));
        }
        (None, Some(count)) => problem = problem.with_colors(count),
        _ => {}
    }
    if options.changes_graphs() {
        problem = problem.with_listed_edges(options)?;
        let limits =
            options.capacity.into_iter().fold(ClassLimits::new(), ClassLimits::with_capacity);
        let sizes = options.sizes.as_ref().map(|sizes| sizes.of(&problem)).transpose()?;
        let limits = sizes.into_iter().fold(limits, ClassLimits::with_sizes);
        problem.limits = if options.is_equitable { limits.equitable() } else { limits };
    }
    if let Some(givens) = &options.givens {
        problem = givens.apply(problem)?;
    }
    match &options.constraints {
        Some(constraints) => constraints.apply(problem),
        None => Ok(problem),
    }
}

impl fmt::Debug for Problems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Problems").finish_non_exhaustive()
    }
}
