//! The puzzles of one seed in order, without repeats, made on several threads.

use std::collections::{HashSet, VecDeque};
use std::fmt;
use std::hash::BuildHasher;
use std::time::{Duration, Instant};

use foldhash::quality::FixedState;

use super::error::GenerateError;
use super::generator::PuzzleGenerator;
use super::options::GenerateOptions;
use super::puzzle::GeneratedPuzzle;
use crate::ordered;

/// After so many repeats in a row, the board is taken to have no new puzzles.
const MAX_REPEATS: u32 = 10_000;

/// The iterator doubles the number of puzzles that it makes at once until they take this long.
const REFILL_TIME: Duration = Duration::from_millis(100);

/// Puzzles that each have exactly one solution, and are all different. The same seed gives the same
/// puzzles on any number of threads.
///
/// ```
/// use trichrome::generate::{BoardOptions, GenerateOptions};
/// use trichrome::{Options, Status};
///
/// let options = GenerateOptions::new().board(BoardOptions::new().size(6));
/// for puzzle in trichrome::generate_puzzles(&options)?.take(3) {
///     let instance = puzzle?.problem().instance()?;
///     assert_eq!(trichrome::unique(&instance, &Options::new())?.status(), Status::Unique);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate_puzzles(options: &GenerateOptions) -> Result<GeneratedPuzzles, GenerateError> {
    let threads = options.search.threads.unwrap_or(1);
    Ok(GeneratedPuzzles {
        generator: PuzzleGenerator::new(options)?,
        threads,
        next_index: 0,
        seen: HashSet::new(),
        ready: VecDeque::new(),
        refill_size: threads as u64,
    })
}

/// An iterator over puzzles that ends only after an error. No thread works between its calls.
pub struct GeneratedPuzzles {
    generator: PuzzleGenerator,
    threads: usize,
    next_index: u64,
    /// A hash of each puzzle so far. A collision costs a puzzle, and never repeats one.
    seen: HashSet<u64>,
    /// What has been made but not yet handed out.
    ready: VecDeque<Result<GeneratedPuzzle, GenerateError>>,
    /// How many puzzles to make when none is ready. It is 0 after an error.
    refill_size: u64,
}

impl GeneratedPuzzles {
    /// Gives `visit` the next `count` puzzles, until it fails or an error ends the sequence. Unlike the
    /// iterator, this keeps every thread busy while one of them works on a slow puzzle.
    pub fn stream<Failure: From<GenerateError>>(
        mut self,
        count: u64,
        mut visit: impl FnMut(GeneratedPuzzle) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let missing = count.saturating_sub(self.ready.len() as u64);
        self.ready.drain(..).zip(0..count).try_for_each(|(puzzle, _)| visit(puzzle?))?;
        if self.refill_size == 0 { Ok(()) } else { self.make(missing, visit) }
    }

    /// Makes `count` new puzzles, and gives them to `visit` in order.
    fn make<Failure: From<GenerateError>>(
        &mut self,
        count: u64,
        mut visit: impl FnMut(GeneratedPuzzle) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Self { generator, threads, next_index, seen, .. } = self;
        let (mut missing, mut repeats) = (count, 0);
        while missing > 0 {
            let indices = *next_index..next_index.saturating_add(missing);
            *next_index = indices.end;
            let mut take = |puzzle: Result<GeneratedPuzzle, GenerateError>| {
                let puzzle = puzzle?;
                if seen.insert(FixedState::default().hash_one((&puzzle.solution, &puzzle.is_given)))
                {
                    (repeats, missing) = (0, missing - 1);
                    return visit(puzzle);
                }
                repeats += 1;
                let error = GenerateError::OnlyRepeats(seen.len() as u64);
                if repeats < MAX_REPEATS { Ok(()) } else { Err(error.into()) }
            };
            let consume = |puzzles: Vec<_>| puzzles.into_iter().try_for_each(&mut take);
            ordered::map(
                indices,
                generator.cell_count(),
                *threads,
                || generator.worker(),
                consume,
            )?;
        }
        Ok(())
    }
}

impl Iterator for GeneratedPuzzles {
    type Item = Result<GeneratedPuzzle, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() {
            let (start, mut ready) = (Instant::now(), VecDeque::new());
            let result = self.make(self.refill_size, |puzzle| {
                ready.push_back(Ok(puzzle));
                Ok(())
            });
            if let Err(error) = result {
                ready.push_back(Err(error));
                self.refill_size = 0;
            } else if start.elapsed() < REFILL_TIME {
                self.refill_size *= 2;
            }
            self.ready = ready;
        }
        self.ready.pop_front()
    }
}

impl fmt::Debug for GeneratedPuzzles {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("GeneratedPuzzles").field("made", &self.seen.len()).finish_non_exhaustive()
    }
}
