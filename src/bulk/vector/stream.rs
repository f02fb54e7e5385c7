//! Many puzzles side by side. Each lane runs a depth-first search of its own, and takes the next
//! puzzle as soon as it is done. So what is found for a puzzle, and in which order, depends neither
//! on the other puzzles nor on the number of lanes.

use std::ops::ControlFlow;

use fearless_simd::Simd;

use super::branching::Choices;
use super::kernel::Vectorized;
use super::lanes::{Digits, Lanes};
use super::limits::{INTERVAL, STREAM_SWEEPS};
use crate::backend::End;
use crate::budget::Budget;
use crate::kernel::Kernel;
use trichrome_model::bit_matrix::ones;
use trichrome_model::sudoku::classic::{CELLS, Candidates};

/// Where puzzles come from, and where what is found goes.
pub(crate) trait Feed {
    /// Returns the next puzzle, with a number that identifies it. It is called again after each
    /// `end`.
    fn next(&mut self) -> Option<(usize, &Candidates)>;

    /// Takes a solution, which is unchecked, and says whether to look for more.
    fn solution(&mut self, puzzle: usize, grid: &Candidates) -> ControlFlow<()>;

    /// Takes the reason why a search ended. One that takes more than a few milliseconds is
    /// `GaveUp`.
    fn end(&mut self, puzzle: usize, end: End);
}

/// Searches puzzles for as long as its feed has any. It keeps its memory from one feed to the next.
pub(crate) struct Stream {
    kernel: Kernel,
    descents: Vec<Descent>,
}

/// The search in one lane.
#[derive(Clone)]
struct Descent {
    puzzle: usize,
    /// The number of the sweep at which the puzzle was loaded.
    start: u64,
    /// The stack of branches not yet tried. Each guess settles a cell, so `CELLS` entries suffice.
    untried: [Candidates; CELLS],
    depth: usize,
}

struct StreamRun<'a>(&'a mut Stream, &'a mut dyn Feed, &'a Budget);

impl Vectorized for StreamRun<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        self.0.run_in::<S, S::u16s>(simd, self.1, self.2);
    }
}

impl Stream {
    pub(crate) fn new(kernel: Kernel) -> Self {
        Self { kernel, descents: Vec::new() }
    }

    /// Searches every puzzle of `feed`. If the budget runs out, the unfinished ones get no `end`.
    pub(crate) fn run(&mut self, feed: &mut dyn Feed, budget: &Budget) {
        self.kernel.run(StreamRun(self, feed, budget));
    }

    #[inline(always)]
    pub(super) fn run_in<S: Simd, Vector: Digits<S>>(
        &mut self,
        simd: S,
        feed: &mut dyn Feed,
        budget: &Budget,
    ) {
        let idle =
            || Descent { puzzle: 0, start: 0, untried: [Candidates::BLANK; CELLS], depth: 0 };
        self.descents.resize_with(Vector::LEN, idle);
        let descents = &mut self.descents[..Vector::LEN];
        let (mut lanes, mut grid) = (Lanes::<S, Vector>::new(simd), Candidates::BLANK);
        let mut choices = Choices::new(simd);
        let (mut busy, mut freed) = (0, u64::MAX >> (64 - Vector::LEN));
        for sweeps in 1.. {
            busy &= !freed;
            for lane in ones(std::mem::take(&mut freed)) {
                let Some((puzzle, candidates)) = feed.next() else { break };
                lanes.load(lane, candidates);
                let descent = &mut descents[lane];
                (descent.puzzle, descent.start, descent.depth) = (puzzle, sweeps, 0);
                busy |= 1 << lane;
            }
            if busy == 0 {
                return;
            }

            let events = lanes.sweep();
            if events.stuck & busy != 0 {
                choices.weigh(&lanes.cells);
                for lane in ones(events.stuck & busy) {
                    let (descent, cell) = (&mut descents[lane], choices.cell(lane, &lanes.cells));
                    lanes.split(lane, cell, &mut descent.untried[descent.depth]);
                    descent.depth += 1;
                }
            }
            for lane in ones((events.solved | events.failed) & busy) {
                let descent = &mut descents[lane];
                let has_enough = events.solved >> lane & 1 == 1 && {
                    lanes.save(lane, &mut grid);
                    feed.solution(descent.puzzle, &grid).is_break()
                };
                if has_enough || descent.depth == 0 {
                    let end = if has_enough { End::StoppedByCaller } else { End::Exhausted };
                    feed.end(descent.puzzle, end);
                    freed |= 1 << lane;
                } else {
                    descent.depth -= 1;
                    lanes.load(lane, &descent.untried[descent.depth]);
                }
            }

            if sweeps % INTERVAL == 0 {
                if budget.is_spent() {
                    return;
                }
                for lane in ones(busy & !freed) {
                    if sweeps - descents[lane].start > STREAM_SWEEPS {
                        feed.end(descents[lane].puzzle, End::GaveUp(None));
                        freed |= 1 << lane;
                    }
                }
            }
        }
    }
}
