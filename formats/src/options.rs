//! What the user says about the inputs.

use std::sync::Arc;

use trichrome_model::derived::Elements;
use trichrome_model::sudoku::{BoxShape, Rule};

use crate::bytes::ReadMonitor;
use crate::constraints::ConstraintFile;
use crate::format::Format;
use crate::givens::Givens;
use crate::puzzle::{Alphabet, PuzzleOptions, Regions};
use crate::sizes::Sizes;

/// How to read an input. By default, everything is recognized from the file.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(crate) format: Option<Format>,
    pub(crate) kind: Option<InstanceKind>,
    pub(crate) color_count: Option<usize>,
    pub(crate) givens: Option<Arc<Givens>>,
    pub(crate) constraints: Option<Arc<ConstraintFile>>,
    pub(crate) header: Option<bool>,
    pub(crate) columns: Option<[String; 2]>,
    pub(crate) sheet: Option<String>,
    pub(crate) loops: Option<Loops>,
    pub(crate) of: Elements,
    pub(crate) distance: Option<usize>,
    pub(crate) capacity: Option<u64>,
    pub(crate) sizes: Option<Arc<Sizes>>,
    pub(crate) is_equitable: bool,
    pub(crate) is_weighted: bool,
    pub(crate) keeps_text: bool,
    pub(crate) puzzle: PuzzleOptions,
    pub(crate) is_shared: bool,
    pub(crate) monitor: ReadMonitor,
}

/// The two kinds of instance that a file may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InstanceKind {
    /// A graph, which needs a number of colors.
    Graph,
    /// A puzzle, which knows its own.
    Puzzle,
}

/// What becomes of an edge from a vertex to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loops {
    /// It stays, and so the graph has no coloring.
    Keep,
    /// It is left out.
    Drop,
}

impl ReadOptions {
    /// Recognizes everything from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the format, in place of recognition. A file that is plainly another is refused.
    pub fn from(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Says which kind to take where a puzzle and a graph both fit, and no other option tells.
    /// Without it, such a file is refused.
    pub fn prefer(self, kind: InstanceKind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Sets the number of colors of a graph. A puzzle that has another number is refused.
    pub fn colors(self, color_count: usize) -> Self {
        Self { color_count: Some(color_count), ..self }
    }

    /// Adds givens and color lists to each problem.
    pub fn given(self, givens: Givens) -> Self {
        Self { givens: Some(Arc::new(givens)), ..self }
    }

    /// Adds constraints to each problem.
    pub fn constraints(self, constraints: ConstraintFile) -> Self {
        Self { constraints: Some(Arc::new(constraints)), ..self }
    }

    /// Says whether the first row of a graph's table is a header.
    pub fn header(self, is_header: bool) -> Self {
        Self { header: Some(is_header), ..self }
    }

    /// Chooses the two columns of a table to use, each by its heading or by its number from 1.
    pub fn columns(self, first: impl Into<String>, second: impl Into<String>) -> Self {
        Self { columns: Some([first.into(), second.into()]), ..self }
    }

    /// Chooses the sheet of a workbook, or the member of an archive.
    pub fn sheet(self, name: impl Into<String>) -> Self {
        Self { sheet: Some(name.into()), ..self }
    }

    /// Says what becomes of loops, in place of the format's habit.
    pub fn loops(self, loops: Loops) -> Self {
        Self { loops: Some(loops), ..self }
    }

    /// Says what is colored. The problem's graph is then derived from the file's graph or matrix.
    pub fn of(self, elements: Elements) -> Self {
        Self { of: elements, ..self }
    }

    /// Makes vertices or edges differ if they are within so many steps of each other.
    pub fn distance(self, distance: usize) -> Self {
        Self { distance: Some(distance), ..self }
    }

    /// Lets the sizes in a class add up to at most `capacity`.
    pub fn capacity(self, capacity: u64) -> Self {
        Self { capacity: Some(capacity), ..self }
    }

    /// Sets what each vertex takes of the capacity, in place of 1.
    pub fn sizes(self, sizes: Sizes) -> Self {
        Self { sizes: Some(Arc::new(sizes)), ..self }
    }

    /// Lets the numbers of vertices in all classes differ by at most one.
    pub fn equitable(self) -> Self {
        Self { is_equitable: true, ..self }
    }

    /// Keeps the weights of the edges, for [`Problem::edge_weights`](crate::Problem::edge_weights).
    pub fn weighted(self) -> Self {
        Self { is_weighted: true, ..self }
    }

    /// Keeps each problem's text as it was written.
    #[doc(hidden)]
    pub fn keeping_text(self) -> Self {
        Self { keeps_text: true, ..self }
    }

    /// Refuses options that do not go together.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), String> {
        let (of, distance) = (self.of, self.distance.unwrap_or(1));
        let are_students = self.sizes.as_deref().is_some_and(Sizes::are_students);
        Err(match () {
            () if distance == 0 => "`distance` must be at least 1".into(),
            () if of.is_of_matrix() && distance > 1 => {
                format!("`distance` is for graphs, and does not go with `of={of}`")
            }
            () if of.is_of_matrix() && self.loops.is_some() => {
                format!(
                    "`loops` does not go with `of={of}`, where the diagonal counts as any entry does"
                )
            }
            () if self.sizes.is_some() && self.capacity.is_none() => {
                "`sizes` needs a `capacity` for the sizes to count against".into()
            }
            () if are_students && of != Elements::Vertices => {
                format!("`sizes=students` does not go with `of={of}`")
            }
            () if self.is_weighted && self.derives() => {
                "`weighted` needs the file's own edges, so it goes with neither `of` nor `distance`"
                    .into()
            }
            () => return Ok(()),
        })
    }

    /// Whether the graph to color is not the file's own.
    pub(crate) fn derives(&self) -> bool {
        self.of != Elements::Vertices || self.distance.is_some_and(|distance| distance > 1)
    }

    /// Whether some option changes a graph, and has no meaning for a puzzle.
    pub(crate) fn changes_graphs(&self) -> bool {
        self.derives() || self.capacity.is_some() || self.is_equitable || self.is_weighted
    }

    /// Sets the shape of a puzzle's boxes.
    pub fn boxes(mut self, boxes: BoxShape) -> Self {
        self.puzzle.boxes = Some(boxes);
        self
    }

    /// Adds a rule to those that a puzzle's file declares.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.puzzle.rules.insert(rule);
        self
    }

    /// Drops a puzzle's boxes, which leaves a Latin square.
    pub fn latin(mut self) -> Self {
        self.puzzle.has_no_boxes = true;
        self
    }

    /// Sets the regions of a jigsaw.
    pub fn regions(mut self, regions: Regions) -> Self {
        self.puzzle.regions = Some(regions);
        self
    }

    /// Sets a puzzle's symbols, where the file leaves them open.
    pub fn symbols(mut self, symbols: Alphabet) -> Self {
        self.puzzle.symbols = Some(symbols);
        self
    }

    /// Sets aside the rules that a puzzle's file declares.
    pub fn ignore_file_rules(mut self) -> Self {
        self.puzzle.ignore_file_rules = true;
        self
    }

    /// Says that these options serve several files, so that one meant for graphs is no error for a
    /// puzzle, and the reverse.
    pub fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }

    /// Reads through `monitor`, which counts the bytes and can end a wait for more.
    #[doc(hidden)]
    pub fn monitor(self, monitor: ReadMonitor) -> Self {
        Self { monitor, ..self }
    }

    /// The rules and symbols of puzzles.
    #[doc(hidden)]
    pub fn with_puzzle_options(self, puzzle: PuzzleOptions) -> Self {
        Self { puzzle, ..self }
    }

    /// Whether the options rule out a puzzle whose grids have 9 digits and overlap.
    pub(crate) fn excludes_samurai(&self) -> bool {
        self.is_about_graphs()
            || self.puzzle.regions.is_some()
            || self.puzzle.boxes.is_some_and(|boxes| boxes.side() != 9)
    }

    /// Whether the user speaks of graphs, by the format or else by the question.
    pub(crate) fn is_about_graphs(&self) -> bool {
        match self.format {
            Some(format) => !format.is_for_puzzles(),
            None => self.expected(Some(9)) == Some(InstanceKind::Graph),
        }
    }

    /// The kind that the user's question is about, where the puzzle that fits has this `side`.
    pub(crate) fn expected(&self, side: Option<usize>) -> Option<InstanceKind> {
        match self.color_count {
            _ if self.changes_graphs() => Some(InstanceKind::Graph),
            Some(_) if self.is_shared && self.kind != Some(InstanceKind::Graph) => None,
            _ if self.puzzle.sets_shape() => Some(InstanceKind::Puzzle),
            _ if self.header.is_some() || self.columns.is_some() => Some(InstanceKind::Graph),
            // As many colors as the puzzle has speak of neither.
            Some(count) if Some(count) == side => self.kind.filter(|&it| it == InstanceKind::Graph),
            Some(_) => Some(InstanceKind::Graph),
            None => self.kind,
        }
    }
}
