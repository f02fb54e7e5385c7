//! Removes givens from many classic puzzles at once. Each puzzle asks in a lane of the vector engine
//! whether its next removal leaves a second solution.

use std::ops::ControlFlow;

use super::removal::GivenRemover;
use super::search::Solvability;
use crate::backend::End;
use crate::budget::Budget;
use crate::bulk::{Feed, Stream};
use crate::question::{Backend, Error};
use trichrome_model::sudoku::Solution;
use trichrome_model::sudoku::classic::Candidates;

struct QuestionFeed<'a, 'remover> {
    removers: &'a mut [GivenRemover<'remover>],
    /// The removers that have no question in a lane, and may have more to ask.
    ready: Vec<usize>,
    /// The last question of each remover.
    asked: Vec<Candidates>,
    is_faulty: bool,
}

/// Takes each remover to its end, or to a question that is too slow for a lane.
pub(super) fn run(
    stream: &mut Stream,
    removers: &mut [GivenRemover<'_>],
    budget: &Budget,
) -> Result<(), Error> {
    let (ready, asked) = ((0..removers.len()).collect(), vec![Candidates::BLANK; removers.len()]);
    let mut questions = QuestionFeed { removers, ready, asked, is_faulty: false };
    stream.run(&mut questions, budget);
    match questions.is_faulty {
        true => Err(Error::Crashed {
            backend: Backend::Vector.to_string(),
            cause: "it gave an invalid coloring".into(),
        }),
        false => Ok(()),
    }
}

impl Feed for QuestionFeed<'_, '_> {
    fn next(&mut self) -> Option<(usize, &Candidates)> {
        loop {
            let index = self.ready.pop()?;
            if let Some(cell) = self.removers[index].question() {
                let candidates = &mut self.asked[index];
                self.removers[index]
                    .write_candidates(cell, &mut candidates.0, |digits| digits as u16);
                return Some((index, candidates));
            }
        }
    }

    fn solution(&mut self, index: usize, grid: &Candidates) -> ControlFlow<()> {
        self.is_faulty |= Solution::check(&self.asked[index], grid).is_none();
        ControlFlow::Break(())
    }

    fn end(&mut self, index: usize, end: End) {
        match end {
            End::StoppedByCaller => self.removers[index].answer(Solvability::Solved),
            End::Exhausted => self.removers[index].answer(Solvability::Impossible),
            End::OutOfBudget | End::GaveUp(_) => return,
        }
        self.ready.push(index);
    }
}
