//! Cuts one thread's work into time slices.
//!
//! A search knows nothing of scheduling. It only reports its work to a budget, as every search
//! does, and that call blocks here when its time slice is over. On one core, work is counted and
//! never timed, so a run repeats exactly. On several no run repeats, and the clock is the fairer
//! measure.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::attempt::setup_work;
use super::component::Component;
use super::scheduler::{Scheduler, lock};
use super::shared_bounds::SharedBounds;
use super::tuning::{self, BoundsGap, Strategy};

pub(super) struct TimeSlice {
    pub(super) shared: Arc<SharedBounds>,
    pub(super) scheduler: Arc<Scheduler>,
    pub(super) slot: usize,
    state: Mutex<SliceState>,
}

#[derive(Default)]
struct SliceState {
    strategy: Option<Strategy>,
    /// When the current slice began, where slices are timed.
    began: Option<Instant>,
    current_work: usize,
    earlier_work: usize,
    target: Option<SearchTarget>,
    /// Whether the search should drop its target.
    is_stale: bool,
}

/// What a search is trying. It is stopped once the answer is known, or it has no work left.
struct SearchTarget {
    component: Arc<Component>,
    colors: usize,
    work_left: usize,
    /// The work that it may still do even if the answer is known. Without that, a search that starts
    /// slowly and then gains many colors would never get going beside one that gains one at a time.
    grace: usize,
}

impl TimeSlice {
    /// Waits for the first time slice of `slot`.
    pub(super) fn first(
        shared: Arc<SharedBounds>,
        scheduler: Arc<Scheduler>,
        slot: usize,
        is_timed: bool,
    ) -> Self {
        scheduler.wait_to_start(slot);
        let state = SliceState { began: is_timed.then(Instant::now), ..SliceState::default() };
        Self { shared, scheduler, slot, state: Mutex::new(state) }
    }

    /// The strategy to run now, with its number. See [`Scheduler::choose_strategy`].
    pub(super) fn choose_strategy(&self, unsuited: &[usize]) -> Option<(usize, Strategy)> {
        let chosen = self.scheduler.choose_strategy(self.slot, unsuited);
        let chosen = chosen.map(|number| (number, self.scheduler.strategies[number]));
        lock(&self.state).strategy = chosen.map(|(_, strategy)| strategy);
        chosen
    }

    pub(super) fn set_target(&self, component: &Arc<Component>, colors: usize, work_left: usize) {
        let grace = tuning::GRACE_SETUPS * setup_work(component.instance().graph());
        let target = SearchTarget { component: Arc::clone(component), colors, work_left, grace };
        let mut state = lock(&self.state);
        (state.target, state.is_stale) = (Some(target), false);
    }

    /// Ends the time slice, and takes no other while the bounds are at the version `seen`.
    pub(super) fn sleep(&self, seen: u64) {
        let mut state = lock(&self.state);
        state.target = None;
        state.strategy.inspect(|strategy| log::debug!("{strategy} sleeps until a bound moves"));
        self.end(&mut state, |work, gap| self.scheduler.sleep(self.slot, work, gap, seen));
    }

    /// Counts `work`, waits for the next time slice if this one is over, and says whether to stop.
    pub(super) fn stops_after(&self, work: usize) -> bool {
        let mut state = lock(&self.state);
        let work = work * state.strategy.map_or(1, Strategy::unit_of_work);
        state.current_work += work;
        if let Some(target) = &mut state.target {
            target.work_left = target.work_left.saturating_sub(work);
            target.grace = target.grace.saturating_sub(work);
        }
        let length = state.earlier_work / tuning::SLICE_DIVISOR;
        if state.current_work >= length.clamp(tuning::SHORTEST_SLICE, tuning::LONGEST_SLICE) {
            let work = state.current_work;
            state.strategy.inspect(|it| log::debug!("{it} ends a time slice of {work} work"));
            self.end(&mut state, |work, gap| self.scheduler.pass(self.slot, work, gap));
            let is_over = |target: &SearchTarget| {
                target.work_left == 0 || (target.grace == 0 && !self.is_open(target))
            };
            state.is_stale |= state.target.as_ref().is_some_and(is_over);
        }
        state.is_stale || self.scheduler.has_ended()
    }

    /// Gives `wait` the work of the slice, and the gap between the bounds.
    fn end(&self, state: &mut SliceState, wait: impl FnOnce(u64, BoundsGap)) {
        let counted = std::mem::take(&mut state.current_work);
        state.earlier_work = state.earlier_work.saturating_add(counted);
        let work = state.began.map_or(counted as u64, |began| began.elapsed().as_nanos() as u64);
        let gap = self.shared.hardest_component().map(|open| BoundsGap {
            is_wide: 2 * open.upper > 3 * open.goal + 2,
            is_one: open.upper == open.goal + 1,
        });
        wait(work, gap.unwrap_or_default());
        state.began = state.began.map(|_| Instant::now());
    }

    fn is_open(&self, target: &SearchTarget) -> bool {
        self.shared.hardest_component().is_some_and(|open| {
            Arc::ptr_eq(&open.component, &target.component)
                && (open.goal..open.upper).contains(&target.colors)
        })
    }
}
