//! Solve, unique and count for many classic puzzles at once.
//!
//! Each answer is the one that a search of that puzzle alone would give. A puzzle that is slow, or
//! has very many solutions, gets no answer here, and the caller searches it alone on its own
//! budget.

use std::ops::ControlFlow;

use super::vector::{Feed, Stream};
use crate::backend::End;
use crate::budget::Budget;
use crate::ordered::MAX_BATCH_WEIGHT;
use crate::question::{
    Answer, Backend, FEW_SOLUTIONS, Meaning, Options, Progress, Question, Status, Task,
};
use trichrome_formats::{InputError, InputItem, PuzzleBatch};
use trichrome_model::sudoku::Solution;
use trichrome_model::sudoku::classic::Candidates;

/// The most puzzles in a batch: enough that few lanes idle at its end, and few enough that its
/// output fits in a queue.
pub(crate) const BATCH_PUZZLES: usize = 2048;

/// What a reader gives: a batch of classic puzzles, any other problem, or an error.
pub(crate) type ReadItem = Result<InputItem, InputError>;

/// The share of one thread's work that `batch` is. One before a pause in the input is all of it.
pub(crate) fn batch_weight(batch: &PuzzleBatch) -> usize {
    let puzzles = if batch.precedes_pause { BATCH_PUZZLES } else { batch.puzzles.len() };
    puzzles * (MAX_BATCH_WEIGHT / BATCH_PUZZLES)
}

pub(crate) struct BulkSolver {
    task: Task,
    /// The number of solutions at which the search of a puzzle stops, if there is one.
    limit: Option<u64>,
    budget: Budget,
    stream: Stream,
    outcomes: Vec<PuzzleOutcome>,
}

/// What became of one puzzle.
#[derive(Clone)]
pub(crate) struct PuzzleOutcome {
    /// The definite status, or `None` if the puzzle must be searched again alone.
    pub(crate) status: Option<Status>,
    pub(crate) count: u64,
    /// The first two solutions.
    pub(crate) solutions: [Option<Solution>; 2],
    /// Whether the kernel gave a solution that is invalid, or the first one again.
    pub(crate) is_faulty: bool,
}

impl PuzzleOutcome {
    /// Converts the outcome to an [`Answer`], if it is definite.
    pub(crate) fn answer(&self, task: Task) -> Option<Answer> {
        let is_cut_short =
            matches!(self.status?, Status::Colorable | Status::Multiple | Status::AtLeast);
        Some(Answer {
            count: self.count.into(),
            colorings: self.solutions.iter().flatten().map(Solution::coloring).collect(),
            progress: if is_cut_short { Progress::Enough } else { Progress::Exhausted },
            ..Answer::untrusted(
                Question { task, meaning: Meaning::Labeled },
                Backend::Vector.to_string(),
            )
        })
    }
}

/// Hands the puzzles of a batch to the engine, and checks and counts their solutions.
struct BatchFeed<'a> {
    task: Task,
    limit: Option<u64>,
    puzzles: &'a [&'a Candidates],
    outcomes: &'a mut Vec<PuzzleOutcome>,
    taken: usize,
}

impl BulkSolver {
    /// Whether `options` leave classic puzzles to the vector engine.
    pub(crate) fn suits(options: &Options) -> bool {
        let backend = options.chosen_backend();
        (options.is_free_to_choose(backend) || *backend == Backend::Vector)
            && options.meaning != Some(Meaning::UpToRenaming)
    }

    pub(crate) fn new(task: Task, options: &Options) -> Self {
        Self {
            task,
            limit: task.limit(options.limit),
            budget: Budget::new(None, options.cancel.clone()),
            stream: Stream::new(options.kernel()),
            outcomes: Vec::new(),
        }
    }

    /// Searches all `puzzles`, and returns their outcomes in the same order.
    pub(crate) fn solve_all(&mut self, puzzles: &[&Candidates]) -> &[PuzzleOutcome] {
        if self.outcomes.len() < puzzles.len() {
            let open =
                PuzzleOutcome { status: None, count: 0, solutions: [None; 2], is_faulty: false };
            self.outcomes.resize(puzzles.len(), open);
        }
        for outcome in &mut self.outcomes[..puzzles.len()] {
            (outcome.status, outcome.count, outcome.is_faulty) = (None, 0, false);
            outcome.solutions.iter_mut().for_each(|solution| *solution = None);
        }
        let (task, limit, outcomes) = (self.task, self.limit, &mut self.outcomes);
        self.stream.run(&mut BatchFeed { task, limit, puzzles, outcomes, taken: 0 }, &self.budget);
        &self.outcomes[..puzzles.len()]
    }

    /// Searches the puzzles of all batches among `items`, and returns their outcomes in order.
    pub(crate) fn solve_items(&mut self, items: &[ReadItem]) -> &[PuzzleOutcome] {
        let batches = items.iter().filter_map(|item| match item {
            Ok(InputItem::Batch(batch)) => Some(batch),
            _ => None,
        });
        let puzzles = batches.flat_map(|batch| &batch.puzzles).map(|(_, candidates)| candidates);
        self.solve_all(&puzzles.collect::<Vec<_>>())
    }
}

impl Feed for BatchFeed<'_> {
    fn next(&mut self) -> Option<(usize, &Candidates)> {
        let puzzle = self.puzzles.get(self.taken)?;
        self.taken += 1;
        Some((self.taken - 1, puzzle))
    }

    fn solution(&mut self, puzzle: usize, grid: &Candidates) -> ControlFlow<()> {
        let outcome = &mut self.outcomes[puzzle];
        let solution = Solution::check(self.puzzles[puzzle], grid);
        outcome.is_faulty = solution.is_none() || solution == outcome.solutions[0];
        if let Some(place) = outcome.solutions.get_mut(outcome.count as usize) {
            *place = solution;
        }
        outcome.count += 1;
        let is_over = Some(outcome.count) == self.limit || outcome.count == FEW_SOLUTIONS;
        if is_over || outcome.is_faulty {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn end(&mut self, puzzle: usize, end: End) {
        let outcome = &mut self.outcomes[puzzle];
        let is_exhausted = end == End::Exhausted;
        if !outcome.is_faulty && (is_exhausted || Some(outcome.count) == self.limit) {
            outcome.status = Some(self.task.status(outcome.count as usize, is_exhausted));
        }
    }
}
