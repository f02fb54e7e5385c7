//! Shares a few cores among many strategies, by stride scheduling (Waldspurger and Weihl, 1995).
//!
//! Each strategy has a thread, so that it can be a plain loop, or a solver that only calls back.
//! But a thread runs only while it holds a core, for one time slice. A slice costs its work divided
//! by the strategy's share, and a free core goes to the ready strategy whose slices have cost the
//! least so far. Each strategy is known by the number of its slot.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::tuning;
use crate::budget::{Budget, Cancel};

/// One of the two bounds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BoundSide {
    Lower,
    Upper,
}

pub(super) struct Scheduler {
    queue: Mutex<RunQueue>,
    /// One for each slot, notified when the slot gets a core.
    wakeups: Vec<Condvar>,
    ended: Condvar,
    end: Cancel,
}

struct RunQueue {
    slots: Vec<Slot>,
    free_cores: usize,
    /// The version of the bounds: how often [`Scheduler::announce`] has been called.
    version: u64,
    /// For each side, the slot that last moved it.
    last_movers: [Option<usize>; 2],
}

struct Slot {
    state: SlotState,
    /// The cost of its time slices so far.
    cost: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SlotState {
    Ready,
    Running,
    /// It has nothing to do until a bound moves.
    Asleep,
}

/// Locks `mutex` even after a panic, which ends the run and is reported by the thread that met it.
pub(super) fn lock<Held>(mutex: &Mutex<Held>) -> MutexGuard<'_, Held> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Scheduler {
    /// A scheduler for so many `slots`, of which `threads` run at once. Earlier slots go first.
    pub(super) fn new(slots: usize, threads: usize) -> Self {
        let slots: Vec<_> = (0..slots).map(|_| Slot { state: SlotState::Ready, cost: 0 }).collect();
        let wakeups = slots.iter().map(|_| Condvar::new()).collect();
        let queue =
            RunQueue { slots, free_cores: threads.max(1), version: 0, last_movers: [None; 2] };
        let scheduler =
            Self { queue: queue.into(), wakeups, ended: Condvar::new(), end: Cancel::new() };
        scheduler.assign_cores(&mut lock(&scheduler.queue));
        scheduler
    }

    pub(super) fn has_ended(&self) -> bool {
        self.end.is_canceled()
    }

    /// Waits for the first time slice of `slot`.
    pub(super) fn wait_to_start(&self, slot: usize) {
        self.wait_for_core(lock(&self.queue), slot);
    }

    /// Ends a time slice of `slot` at a `cost`, which is its work over its share, and waits for the
    /// next.
    pub(super) fn pass(&self, slot: usize, cost: u64) {
        self.end_slice(lock(&self.queue), slot, cost, SlotState::Ready);
    }

    pub(super) fn version(&self) -> u64 {
        lock(&self.queue).version
    }

    /// As [`Scheduler::pass`], but sleeps while the bounds are at the version `seen`.
    pub(super) fn sleep(&self, slot: usize, cost: u64, seen: u64) {
        let queue = lock(&self.queue);
        let state = if queue.version == seen { SlotState::Asleep } else { SlotState::Ready };
        self.end_slice(queue, slot, cost, state);
    }

    /// Notes that `slot` has moved a bound, and wakes the slots that are asleep. Their costs are
    /// raised to the least of the others, so that they do not take the cores to catch up.
    pub(super) fn announce(&self, slot: usize, moved: Option<BoundSide>) {
        let mut queue = lock(&self.queue);
        if let Some(side) = moved {
            queue.last_movers[side as usize] = Some(slot);
        }
        queue.version += 1;
        let awake = queue.slots.iter().filter(|slot| slot.state != SlotState::Asleep);
        let least = awake.map(|slot| slot.cost).min().unwrap_or(0);
        for slot in queue.slots.iter_mut().filter(|slot| slot.state == SlotState::Asleep) {
            (slot.state, slot.cost) = (SlotState::Ready, slot.cost.max(least));
        }
        self.assign_cores(&mut queue);
    }

    /// Ends the run. Every wait returns at once from now on.
    pub(super) fn end(&self) {
        let _queue = lock(&self.queue);
        self.wake_all_to_end();
    }

    /// Waits briefly for the run to end, and says whether it has.
    pub(super) fn wait_briefly_for_end(&self) -> bool {
        let queue = lock(&self.queue);
        drop(self.ended.wait_timeout_while(queue, Budget::POLL, |_| !self.has_ended()));
        self.has_ended()
    }

    fn end_slice(
        &self,
        mut queue: MutexGuard<'_, RunQueue>,
        slot: usize,
        cost: u64,
        state: SlotState,
    ) {
        let factor =
            if queue.last_movers.contains(&Some(slot)) { tuning::SUCCESS_FACTOR } else { 1 };
        let own = &mut queue.slots[slot];
        debug_assert!(own.state == SlotState::Running || self.has_ended());
        own.cost += cost / factor;
        own.state = state;
        queue.free_cores += 1;
        self.assign_cores(&mut queue);
        self.wait_for_core(queue, slot);
    }

    fn wait_for_core(&self, queue: MutexGuard<'_, RunQueue>, slot: usize) {
        let must_wait = |queue: &mut RunQueue| {
            queue.slots[slot].state != SlotState::Running && !self.has_ended()
        };
        drop(self.wakeups[slot].wait_while(queue, must_wait));
    }

    /// Hands out the free cores, and ends a run in which every slot is asleep.
    fn assign_cores(&self, queue: &mut RunQueue) {
        while queue.free_cores > 0 {
            let ready = queue.slots.iter_mut().zip(&self.wakeups);
            let ready = ready.filter(|(slot, _)| slot.state == SlotState::Ready);
            let Some((slot, wakeup)) = ready.min_by_key(|(slot, _)| slot.cost) else { break };
            slot.state = SlotState::Running;
            queue.free_cores -= 1;
            wakeup.notify_one();
        }
        if queue.slots.iter().all(|slot| slot.state == SlotState::Asleep) {
            self.wake_all_to_end();
        }
    }

    fn wake_all_to_end(&self) {
        self.end.cancel();
        self.wakeups.iter().chain([&self.ended]).for_each(Condvar::notify_all);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_slices_follow_the_shares_and_the_run_ends_when_all_sleep() {
        let (scheduler, order) = (Scheduler::new(2, 1), Mutex::new(Vec::new()));
        let work = |slot| {
            scheduler.wait_to_start(slot);
            while lock(&order).len() < 8 {
                lock(&order).push(slot);
                scheduler.pass(slot, [10, 30][slot]);
            }
            scheduler.sleep(slot, 0, scheduler.version());
        };
        std::thread::scope(|scope| {
            scope.spawn(|| work(1));
            scope.spawn(|| work(0));
        });
        assert!(scheduler.has_ended());
        assert_eq!(*lock(&order), [0, 1, 0, 0, 0, 1, 0, 0]);
    }
}
