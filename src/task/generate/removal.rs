//! Removes givens from a full grid for as long as its solution stays the only one.
//!
//! Before a removal the puzzle has one solution, so any other after it differs at a removed cell.
//! One search that forbids that cell its digit therefore decides the removal. A given that is needed
//! once is needed in every smaller puzzle, so one pass leaves a minimal one.

use std::sync::Arc;
use std::vec;

use trichrome_model::sudoku::Board;
use trichrome_model::{Coloring, Instance, Vertex};

use super::puzzle::GeneratedPuzzle;
use super::search::{DigitSet, GridSearch, Solvability, all_digits};
use crate::budget::Budget;

/// A puzzle whose givens are being removed. It does no search itself: the caller takes each
/// [`GivenRemover::question`], decides it with any engine, and passes the result to [`GivenRemover::answer`].
pub(super) struct GivenRemover<'a> {
    board: &'a Arc<Board>,
    solution: Coloring,
    is_given: Vec<bool>,
    /// For each cell and digit, how many neighbors are given that digit.
    blockers: Vec<u16>,
    /// For each cell, the digits with no blocker.
    free: Vec<DigitSet>,
    /// The sets of cells to remove together, in their order.
    orbits: vec::IntoIter<&'a [usize]>,
    /// The set whose removal is being tested, and how many of its cells are proved to be forced.
    trial: &'a [usize],
    forced: usize,
    is_minimal: bool,
}

impl<'a> GivenRemover<'a> {
    pub(super) fn new(board: &'a Arc<Board>, solution: Coloring, orbits: Vec<&'a [usize]>) -> Self {
        let (cells, side) = (solution.colors().len(), board.side());
        let mut remover = Self {
            board,
            solution,
            is_given: vec![false; cells],
            blockers: vec![0; cells * side],
            free: vec![all_digits(side); cells],
            orbits: orbits.into_iter(),
            trial: &[],
            forced: 0,
            is_minimal: true,
        };
        (0..cells).for_each(|cell| remover.give(cell));
        remover
    }

    /// Returns the next blank cell to decide: does some solution have another digit there?
    pub(super) fn question(&mut self) -> Option<usize> {
        loop {
            match self.trial.get(self.forced) {
                Some(&cell) if self.free[cell] == self.digit(cell) => self.forced += 1,
                Some(&cell) => return Some(cell),
                None => {
                    (self.trial, self.forced) = (self.orbits.next()?, 0);
                    self.trial.iter().for_each(|&cell| self.remove(cell));
                }
            }
        }
    }

    /// Takes the answer to the last question. If it is undecided, the givens stay.
    pub(super) fn answer(&mut self, verdict: Solvability) {
        if verdict == Solvability::Impossible {
            self.forced += 1;
        } else {
            self.is_minimal &= verdict == Solvability::Solved && self.trial.len() == 1;
            std::mem::take(&mut self.trial).iter().for_each(|&cell| self.give(cell));
        }
    }

    /// The puzzle, once there is no question left.
    pub(super) fn finish(self) -> GeneratedPuzzle {
        let Self { board, solution, is_given, is_minimal, .. } = self;
        GeneratedPuzzle { board: board.clone(), solution, is_given, is_minimal }
    }

    fn give(&mut self, cell: usize) {
        let (digit, side) = (self.solution.colors()[cell].index(), self.board.side());
        self.is_given[cell] = true;
        for other in self.board.graph().neighbors(Vertex::new(cell)) {
            self.blockers[other.index() * side + digit] += 1;
            self.free[other.index()] &= !(1 << digit);
        }
    }

    fn remove(&mut self, cell: usize) {
        let (digit, side) = (self.solution.colors()[cell].index(), self.board.side());
        self.is_given[cell] = false;
        for other in self.board.graph().neighbors(Vertex::new(cell)) {
            let blockers = &mut self.blockers[other.index() * side + digit];
            *blockers -= 1;
            self.free[other.index()] |= DigitSet::from(*blockers == 0) << digit;
        }
    }

    fn digit(&self, cell: usize) -> DigitSet {
        1 << self.solution.colors()[cell].index()
    }

    /// Writes the question about `cell` as the candidates of all cells.
    pub(super) fn write_candidates<Set>(
        &self,
        cell: usize,
        candidates: &mut [Set],
        set: impl Fn(DigitSet) -> Set,
    ) {
        for (at, candidates) in candidates.iter_mut().enumerate() {
            // The mask avoids a branch. No neighbor is given a cell's own digit, so that is always free.
            let others = DigitSet::from(self.is_given[at]).wrapping_sub(1);
            *candidates = set(self.digit(at) | (self.free[at] & others));
        }
        candidates[cell] = set(self.free[cell] & !self.digit(cell));
    }

    /// Whether some solution has another digit in `cell`, which is blank.
    pub(super) fn can_differ(
        &self,
        cell: usize,
        searcher: &mut GridSearch<'_>,
        allowance: usize,
        budget: &Budget,
    ) -> Solvability {
        self.write_candidates(cell, &mut searcher.candidates, |digits| digits);
        // A second solution, if there is one, mostly agrees with the first.
        let prefer = |at, digits: DigitSet| match digits & self.digit(at) {
            0 => digits & digits.wrapping_neg(),
            digit => digit,
        };
        searcher.search(|at| self.is_given[at], prefer, allowance, budget)
    }

    /// The question of [`GivenRemover::can_differ`] for a backend, where `empty` is the puzzle with no givens.
    pub(super) fn differing_at(&self, cell: usize, empty: &Instance) -> Instance {
        let (cell, solution) = (Vertex::new(cell), &self.solution);
        let givens = solution.iter().filter(|(at, _)| self.is_given[at.index()]);
        let others = empty.colors().filter(|&color| color != solution[cell]).collect();
        let lists = givens.map(|(at, color)| (at, vec![color])).chain([(cell, others)]);
        empty.with_other_lists(lists.collect())
    }
}
