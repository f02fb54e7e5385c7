//! The search that a generator runs dozens of times for each puzzle.
//!
//! It asks only whether there is a solution, keeps a word of candidates for each cell, and places
//! naked and hidden singles. Unlike a backend it has no set-up for each question, and its allowance
//! is a number of choices, so that its verdicts do not depend on the machine.

use trichrome_model::Vertex;
use trichrome_model::sudoku::Board;

use crate::budget::{Budget, Meter};

/// A set of digits, a bit for each.
pub(super) type DigitSet = u64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Solvability {
    Solved,
    Impossible,
    /// The allowance or the budget ran out.
    Undecided,
}

pub(super) struct GridSearch<'a> {
    board: &'a Board,
    /// The cells of each house that must hold every digit, one house after another.
    houses: Vec<usize>,
    pub(super) all: DigitSet,
    /// The question before a search, and the solution after one that finds it.
    pub(super) candidates: Vec<DigitSet>,
    /// Cells with one digit left, or none, whose digit has not yet been removed from their neighbors.
    pending: Vec<usize>,
    pending_count: usize,
    /// For each choice, the candidates without the digit chosen, and the cell.
    saved: Vec<DigitSet>,
    chosen: Vec<usize>,
}

pub(super) fn all_digits(side: usize) -> DigitSet {
    DigitSet::MAX >> (DigitSet::BITS as usize - side)
}

fn has_at_most_one(digits: DigitSet) -> bool {
    digits & digits.wrapping_sub(1) == 0
}

impl<'a> GridSearch<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        let (side, cells) = (board.side(), board.graph().vertex_count());
        let full = board.graph().houses().iter().filter(|house| house.len() == side);
        let mut houses = Vec::new();
        full.for_each(|house| houses.extend(house.iter().map(|cell| cell.index())));
        Self {
            board,
            houses,
            all: all_digits(side),
            candidates: vec![0; cells],
            pending: vec![0; 2 * cells + 1],
            pending_count: 0,
            saved: Vec::new(),
            chosen: Vec::new(),
        }
    }

    /// Looks for a solution within the candidates. A cell that `is_applied` has one digit, which its
    /// neighbors already lack. `prefer` picks the digit to try first among a cell's candidates.
    pub(super) fn search(
        &mut self,
        is_applied: impl Fn(usize) -> bool,
        mut prefer: impl FnMut(usize, DigitSet) -> DigitSet,
        allowance: usize,
        budget: &Budget,
    ) -> Solvability {
        let (cells, mut meter) = (self.candidates.len(), Meter::new(budget));
        self.saved.clear();
        self.chosen.clear();
        self.pending_count = 0;
        for cell in 0..cells {
            self.queue_if(cell, has_at_most_one(self.candidates[cell]) & !is_applied(cell));
        }
        for _ in 0..allowance {
            if meter.is_spent_after(4 * cells) {
                break;
            } else if self.propagate() {
                let Some(cell) = self.cell_with_fewest_candidates() else {
                    return Solvability::Solved;
                };
                let digit = prefer(cell, self.candidates[cell]);
                self.candidates[cell] ^= digit;
                self.saved.extend_from_slice(&self.candidates);
                self.chosen.push(cell);
                self.candidates[cell] = digit;
                self.queue_if(cell, true);
            } else {
                let Some(cell) = self.chosen.pop() else { return Solvability::Impossible };
                let start = self.saved.len() - cells;
                self.candidates.copy_from_slice(&self.saved[start..]);
                self.saved.truncate(start);
                self.pending_count = 0;
                self.queue_if(cell, has_at_most_one(self.candidates[cell]));
            }
        }
        Solvability::Undecided
    }

    /// Queues `cell` if `condition` holds. It has no branch, since the condition is hard to predict.
    fn queue_if(&mut self, cell: usize, condition: bool) {
        self.pending[self.pending_count] = cell;
        self.pending_count += usize::from(condition);
    }

    /// Places naked and hidden singles until none is left. Returns false at a contradiction.
    fn propagate(&mut self) -> bool {
        let (graph, side, all) = (self.board.graph(), self.board.side(), self.all);
        let (candidates, pending) = (&mut self.candidates[..], &mut self.pending[..]);
        let mut count = std::mem::take(&mut self.pending_count);
        loop {
            while count > 0 {
                count -= 1;
                let cell = pending[count];
                let (digit, mut is_empty) = (candidates[cell], candidates[cell] == 0);
                for other in graph.neighbors(Vertex::new(cell)) {
                    let before = candidates[other.index()];
                    let after = before & !digit;
                    candidates[other.index()] = after;
                    pending[count] = other.index();
                    count += usize::from((before != after) & has_at_most_one(after));
                    is_empty |= after == 0;
                }
                if is_empty {
                    return false;
                }
            }
            for house in self.houses.chunks_exact(side) {
                let (mut once, mut twice, mut placed) = (0, 0, 0);
                for &cell in house {
                    let digits = candidates[cell];
                    twice |= once & digits;
                    once |= digits;
                    placed |= if has_at_most_one(digits) { digits } else { 0 };
                }
                let hidden = once & !twice & !placed;
                if once != all {
                    return false;
                } else if hidden == 0 {
                    continue;
                }
                for &cell in house {
                    let digit = candidates[cell] & hidden;
                    if !has_at_most_one(digit) {
                        return false;
                    } else if digit != 0 {
                        candidates[cell] = digit;
                        pending[count] = cell;
                        count += 1;
                    }
                }
            }
            if count == 0 {
                return true;
            }
        }
    }

    fn cell_with_fewest_candidates(&self) -> Option<usize> {
        let (mut best, mut fewest) = (None, u32::MAX);
        for (cell, &digits) in self.candidates.iter().enumerate() {
            if has_at_most_one(digits) {
                continue;
            } else if has_at_most_one(digits & (digits - 1)) {
                return Some(cell);
            } else if digits.count_ones() < fewest {
                (best, fewest) = (Some(cell), digits.count_ones());
            }
        }
        best
    }
}
