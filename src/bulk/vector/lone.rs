//! One puzzle, whose branches are shared among the lanes.
//!
//! One lane works alone until it has two solutions, which are therefore those that a stream finds,
//! or until it has outlasted any stream.
//! Every kernel then uses eight lanes, so that the order of the rest is the same on any processor.

use std::ops::ControlFlow;

use fearless_simd::{Simd, u16x8};

use super::branching::Choices;
use super::kernel::Vectorized;
use super::lanes::Lanes;
use super::limits::{INTERVAL, LONE_SWEEPS, PENCILMARK_SWEEPS};
use crate::backend::{End, Outcome};
use crate::budget::{Budget, Meter, WorkLimit};
use trichrome_model::bit_matrix::ones;
use trichrome_model::sudoku::classic::{ALL, Candidates};

/// The work of one sweep, such that the budget is looked at once in [`INTERVAL`] sweeps.
const SWEEP_WORK: u64 = Meter::INTERVAL / INTERVAL;

/// The search of one puzzle, which passes each solution to `visit`.
pub(super) struct Lone<'a> {
    pub(super) puzzle: Candidates,
    pub(super) work_limit: WorkLimit,
    pub(super) budget: &'a Budget,
    pub(super) visit: &'a mut dyn FnMut(&Candidates) -> ControlFlow<()>,
}

impl Vectorized for Lone<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Outcome {
        let (mut lanes, mut grid) = (Lanes::<S, u16x8<S>>::new(simd), Candidates::BLANK);
        let (mut choices, mut untried, mut busy) = (Choices::new(simd), vec![self.puzzle], 0);
        let (mut sweeps, mut guesses, mut found) = (0, 0, 0u64);
        let has_pencilmarks = self.puzzle.0.iter().any(|&it| it != ALL && !it.is_power_of_two());
        let most_sweeps = if has_pencilmarks { PENCILMARK_SWEEPS } else { LONE_SWEEPS };
        let mut meter = Meter::limited(most_sweeps * SWEEP_WORK, self.budget);
        meter.apply(self.work_limit, false);
        meter.look_at_budget();
        let end = 'search: loop {
            let usable = if found < 2 && sweeps < LONE_SWEEPS { 0b1 } else { 0b1111_1111 };
            for lane in ones(usable & !busy) {
                let Some(branch) = untried.pop() else { break };
                lanes.load(lane, &branch);
                busy |= 1 << lane;
            }
            if busy == 0 {
                break End::Exhausted;
            } else if meter.is_spent() {
                break End::of_spent(&meter);
            }
            sweeps += 1;
            meter.charge(SWEEP_WORK as usize);

            let events = lanes.sweep();
            if events.stuck & busy != 0 {
                choices.weigh(&lanes.cells);
                for lane in ones(events.stuck & busy) {
                    lanes.split(lane, choices.cell(lane, &lanes.cells), &mut grid);
                    untried.push(grid);
                    guesses += 1;
                }
            }
            for lane in ones(events.solved & busy) {
                lanes.save(lane, &mut grid);
                found += 1;
                meter.apply(self.work_limit, true);
                if (self.visit)(&grid).is_break() {
                    break 'search End::StoppedByCaller;
                }
            }
            busy &= !(events.solved | events.failed);
        };
        Outcome::new(end, &[(sweeps, "sweeps"), (guesses, "guesses")])
    }
}
