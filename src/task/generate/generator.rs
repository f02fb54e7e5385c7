//! Puzzles with exactly one solution: a random full grid, from which [`GivenRemover`] removes givens.
//!
//! Each puzzle follows from the seed and its own index alone, so threads cannot change it.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;
use trichrome_model::sudoku::{Board, Division, classic};
use trichrome_model::{Color, Coloring, Instance, Vertex};

use super::error::{GenerateError, MAX_MINIMAL_SIDE, MAX_SIDE};
use super::options::{GenerateOptions, GivenSymmetry};
use super::puzzle::GeneratedPuzzle;
use super::removal::GivenRemover;
use super::search::{DigitSet, GridSearch, Solvability};
use super::vector_removal;
use crate::budget::Budget;
use crate::bulk::Stream;
use crate::question::{Error, Options, Status};
use crate::task::runner::Runner;

/// How long a backend may look for a first grid under hard rules, unless a timeout is given.
const FIRST_GRID_TIME: Duration = Duration::from_secs(60);

/// Makes the puzzles of one board.
pub(super) struct PuzzleGenerator {
    board: Arc<Board>,
    empty: Instance,
    /// Whether a backend decides each removal that the generator's own search leaves undecided.
    is_minimal: bool,
    orbits: Vec<Vec<usize>>,
    options: Options,
    /// A full grid, to be shuffled whenever a search does not find a new one.
    fallback_grid: Vec<Color>,
    is_easy_to_fill: bool,
}

impl PuzzleGenerator {
    pub(super) fn new(wanted: &GenerateOptions) -> Result<Self, GenerateError> {
        let (board, is_minimal) = (&wanted.board.board()?, wanted.is_minimal);
        // The threads make different puzzles, so each search gets one.
        let (side, options) = (board.side(), Options { threads: None, ..wanted.search.clone() });
        if !(4..=MAX_SIDE).contains(&side) {
            let cause = format!("puzzles are generated with sides of 4 to {MAX_SIDE}, not {side}");
            return Err(GenerateError::Unsuitable(cause));
        } else if is_minimal && wanted.symmetry != GivenSymmetry::None {
            return Err(GenerateError::unsuitable("a symmetric pattern is seldom minimal"));
        } else if is_minimal && side > MAX_MINIMAL_SIDE && options.timeout.is_none() {
            return Err(GenerateError::NeedsTimeout);
        }
        let mut generator = Self {
            board: board.clone().into(),
            empty: Instance::new(board.graph().clone(), side).expect("a side is a few colors"),
            is_minimal,
            orbits: wanted.symmetry.orbits(side),
            options: options.clone(),
            fallback_grid: Vec::new(),
            is_easy_to_fill: false,
        };
        let budget = options.budget();
        let filled =
            generator.fill(&mut GridSearch::new(board), &mut Rng::with_seed(0), &budget)?;
        generator.is_easy_to_fill = filled.is_some();
        generator.fallback_grid = match filled.or_else(|| generator.shifted_rows()) {
            Some(grid) => grid,
            None => {
                let budget = options.clone().timeout(options.timeout.unwrap_or(FIRST_GRID_TIME));
                let answer = Runner::new(&options).solve(&generator.empty, &budget.budget())?;
                match (answer.coloring(), answer.status()) {
                    (Some(grid), _) => grid.colors().to_vec(),
                    (_, Status::Uncolorable) => return Err(GenerateError::NoGrid(side)),
                    _ => {
                        return Err(GenerateError::Stopped(
                            "a grid with these rules was found".into(),
                        ));
                    }
                }
            }
        };
        Ok(generator)
    }

    pub(super) fn cell_count(&self) -> usize {
        self.board.side().pow(2)
    }

    /// Returns a function for one thread, which makes the puzzles of some indices up to the first error.
    pub(super) fn worker(
        &self,
    ) -> impl FnMut(Vec<u64>) -> Vec<Result<GeneratedPuzzle, GenerateError>> {
        let mut searcher = GridSearch::new(&self.board);
        let mut stream = classic::is_board(&self.board).then(|| Stream::new(self.options.kernel()));
        move |indices| match &mut stream {
            Some(stream) => match self.classic_puzzles(&indices, stream, &mut searcher) {
                Ok(puzzles) => puzzles.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            },
            None => {
                let puzzles = indices.iter().map(|&index| self.puzzle(index, &mut searcher));
                puzzles.take_while_inclusive(Result::is_ok).collect()
            }
        }
    }

    fn puzzle(
        &self,
        index: u64,
        searcher: &mut GridSearch<'_>,
    ) -> Result<GeneratedPuzzle, GenerateError> {
        let budget = &self.options.budget();
        self.complete(self.begin(index, searcher, budget)?, searcher, budget)
    }

    /// The puzzles that [`PuzzleGenerator::puzzle`] would make, since all verdicts on classic ones are exact.
    fn classic_puzzles(
        &self,
        indices: &[u64],
        stream: &mut Stream,
        searcher: &mut GridSearch<'_>,
    ) -> Result<Vec<GeneratedPuzzle>, GenerateError> {
        let budget = || self.options.budget();
        let mut removers: Vec<_> =
            indices.iter().map(|&index| self.begin(index, searcher, &budget())).try_collect()?;
        vector_removal::run(stream, &mut removers, &budget())?;
        removers.into_iter().map(|remover| self.complete(remover, searcher, &budget())).collect()
    }

    /// The full grid of a puzzle, with the order in which to remove its givens.
    fn begin(
        &self,
        index: u64,
        searcher: &mut GridSearch<'_>,
        budget: &Budget,
    ) -> Result<GivenRemover<'_>, GenerateError> {
        // Mixed twice, so that neighboring seeds share no puzzles.
        let stream = Rng::with_seed(self.options.seed).u64(..) ^ index;
        let random = &mut Rng::with_seed(Rng::with_seed(stream).u64(..));
        let filled = if self.is_easy_to_fill { self.fill(searcher, random, budget)? } else { None };
        let invalid = |cause| Error::InvalidColoring { backend: "the generator".into(), cause };
        let grid = filled.unwrap_or_else(|| self.shuffled(random));
        let solution = Coloring::check(&self.empty, grid).map_err(invalid)?;
        let mut orbits = self.orbits.iter().map(Vec::as_slice).collect_vec();
        random.shuffle(&mut orbits);
        Ok(GivenRemover::new(&self.board, solution, orbits))
    }

    /// Decides each removal that `remover` has left, and returns its puzzle.
    fn complete(
        &self,
        mut remover: GivenRemover<'_>,
        searcher: &mut GridSearch<'_>,
        budget: &Budget,
    ) -> Result<GeneratedPuzzle, GenerateError> {
        // Ample for any 9×9 puzzle, and about a second in all for a larger one.
        let allowance = (2_000_000_000 / self.board.side().pow(5)).max(16);
        while let Some(cell) = remover.question() {
            let mut verdict = remover.can_differ(cell, searcher, allowance, budget);
            if verdict == Solvability::Undecided && self.is_minimal {
                let differing = remover.differing_at(cell, &self.empty);
                verdict = match Runner::new(&self.options).solve(&differing, budget)?.status() {
                    Status::Colorable => Solvability::Solved,
                    Status::Uncolorable => Solvability::Impossible,
                    _ => return Err(GenerateError::Stopped("a puzzle was proved minimal".into())),
                };
            }
            if verdict != Solvability::Impossible && budget.is_spent() {
                return Err(GenerateError::Stopped("a puzzle was finished".into()));
            }
            remover.answer(verdict);
        }
        Ok(remover.finish())
    }

    /// A random full grid, unless a few short searches all fail. An early mistake is cheaper to
    /// start over from than to back out of.
    fn fill(
        &self,
        searcher: &mut GridSearch<'_>,
        random: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Vec<Color>>, GenerateError> {
        let side = self.board.side();
        for _ in 0..(20_000 / side.pow(2)).max(1) {
            // Digits are interchangeable, so fixing the first row loses no grid but for renaming.
            searcher.candidates.fill(searcher.all);
            for (cell, digit) in permutation(side, random).into_iter().enumerate() {
                searcher.candidates[cell] = 1 << digit;
            }
            let any = |_, mut digits: DigitSet| {
                (0..random.u32(..digits.count_ones())).for_each(|_| digits &= digits - 1);
                digits & digits.wrapping_neg()
            };
            match searcher.search(|_| false, any, 1000 + 2 * side.pow(2), budget) {
                Solvability::Solved => {
                    let color = |digit: &DigitSet| Color::new(digit.trailing_zeros() as usize);
                    return Ok(Some(searcher.candidates.iter().map(color).collect()));
                }
                Solvability::Impossible => return Err(GenerateError::NoGrid(side)),
                Solvability::Undecided if budget.is_spent() => {
                    return Err(GenerateError::Stopped("a grid with these rules was found".into()));
                }
                Solvability::Undecided => {}
            }
        }
        Ok(None)
    }

    /// A grid in which each row is the first one shifted, if the rules allow one of the simple kinds.
    fn shifted_rows(&self) -> Option<Vec<Color>> {
        let side = self.board.side();
        let (height, _) = self.band_shape();
        (1..side).cartesian_product(0..side).find_map(|(by_row, by_band)| {
            let shift = |row: usize| row % height * by_row + row / height * by_band;
            let color =
                |cell: Vertex| Color::new((cell.index() + shift(cell.index() / side)) % side);
            let graph = self.board.graph();
            let is_proper = graph.edges().all(|(u, v)| color(u) != color(v));
            is_proper.then(|| graph.vertices().map(color).collect())
        })
    }

    /// How many rows, and how many columns, stay together when a grid is shuffled.
    fn band_shape(&self) -> (usize, usize) {
        match self.board.shape().division {
            Division::Boxes(boxes) => (boxes.rows(), boxes.columns()),
            _ => (1, 1),
        }
    }

    /// The fallback grid with its digits renamed, and its lines reordered where the rules allow that.
    fn shuffled(&self, random: &mut Rng) -> Vec<Color> {
        let (shape, side) = (self.board.shape(), self.board.side());
        let can_move = shape.rules.is_empty()
            && shape.extra_houses.is_empty()
            && !matches!(shape.division, Division::Jigsaw(_));
        let digits = permutation(side, random);
        let mut lines = |band: usize| {
            if !can_move {
                return (0..side).collect_vec();
            }
            let bands = permutation(side / band, random).into_iter();
            let within =
                |at| permutation(band, random).into_iter().map(move |line| at * band + line);
            bands.flat_map(within).collect()
        };
        let (height, width) = self.band_shape();
        let cells = lines(height).into_iter().cartesian_product(lines(width));
        let moved = cells.map(|(row, column)| self.fallback_grid[row * side + column]);
        moved.map(|digit| Color::new(digits[digit.index()])).collect()
    }
}

fn permutation(count: usize, random: &mut Rng) -> Vec<usize> {
    let mut numbers = (0..count).collect_vec();
    random.shuffle(&mut numbers);
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vector_engine_digs_the_same_puzzles() {
        let seeded = GenerateOptions::new().search(Options::new().seed(5));
        for options in [seeded.clone().minimal(true), seeded.symmetry(GivenSymmetry::QuarterTurn)] {
            let generator = PuzzleGenerator::new(&options).unwrap();
            let mut searcher = GridSearch::new(&classic::BOARD);
            for (puzzle, index) in
                generator.worker()((0..40).collect_vec()).into_iter().zip_eq(0..40)
            {
                let puzzles = [puzzle, generator.puzzle(index, &mut searcher)].map(Result::unwrap);
                let [fast, plain] = puzzles.map(|own| (own.solution, own.is_given, own.is_minimal));
                assert_eq!(fast, plain);
            }
        }
    }
}
