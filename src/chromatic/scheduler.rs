//! Shares a few cores among many strategies, by stride scheduling (Waldspurger and Weihl, 1995).
//!
//! Each strategy has a thread, so that it can be a plain loop, or a solver that only calls back.
//! But a thread runs only while it holds a core, for one time slice. A slice costs its work divided
//! by the thread's part of the time, and a free core goes to the ready thread whose slices have cost
//! the least so far. Each thread is known by the number of its slot.
//!
//! One thread can use only one core. So after a slot for each strategy come *spare* slots, which run
//! copies of randomized strategies on other seeds. They get what a strategy has earned beyond a core,
//! and any core that would be idle.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::shares::{BoundSide, Shares};
use super::tuning::{self, BoundsGap, Strategy};
use crate::budget::{Budget, Cancel};

pub(super) struct Scheduler {
    pub(super) strategies: Vec<Strategy>,
    threads: usize,
    /// Whether lists or a fixed k make a search likelier to help than a bound.
    favors_sat: bool,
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
    shares: Shares,
    gap: BoundsGap,
    /// The highest cost at which a slot has been given a core that others were waiting for.
    virtual_time: f64,
}

struct Slot {
    state: SlotState,
    /// The strategy that it runs. A spare slot has none until it has chosen one.
    strategy: Option<usize>,
    /// The cost of its time slices before the last, and the work of the last. That is priced only when
    /// slots are compared, so that a share takes effect as soon as it changes.
    cost: f64,
    last_work: u64,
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
    /// A scheduler for `strategies`, of which earlier ones go first, on so many `threads`.
    pub(super) fn new(strategies: Vec<Strategy>, threads: usize, favors_sat: bool) -> Self {
        let (count, threads) = (strategies.len(), threads.max(1));
        let slot = |strategy| Slot { state: SlotState::Ready, strategy, cost: 0.0, last_work: 0 };
        let slots: Vec<_> =
            (0..count + threads - 1).map(|at| slot((at < count).then_some(at))).collect();
        let wakeups = slots.iter().map(|_| Condvar::new()).collect();
        let (shares, gap) = (Shares::new(count), BoundsGap::default());
        let queue =
            RunQueue { slots, free_cores: threads, version: 0, shares, gap, virtual_time: 0.0 }
                .into();
        let (ended, end) = (Condvar::new(), Cancel::new());
        let scheduler = Self { strategies, threads, favors_sat, queue, wakeups, ended, end };
        scheduler.assign_cores(&mut lock(&scheduler.queue));
        scheduler
    }

    pub(super) fn slot_count(&self) -> usize {
        self.wakeups.len()
    }

    /// The strategy that `slot` runs, unless it is a spare one that has none.
    pub(super) fn strategy_of(&self, slot: usize) -> Option<Strategy> {
        lock(&self.queue).slots[slot].strategy.map(|number| self.strategies[number])
    }

    pub(super) fn has_ended(&self) -> bool {
        self.end.is_canceled()
    }

    /// Waits for the first time slice of `slot`.
    pub(super) fn wait_to_start(&self, slot: usize) {
        self.wait_for_core(lock(&self.queue), slot);
    }

    /// The strategy that `slot` is to run now, by its number. A spare slot copies the one with the most
    /// time for each copy, of those that are awake, randomized and not among the `unsuited`.
    pub(super) fn choose_strategy(&self, slot: usize, unsuited: &[usize]) -> Option<usize> {
        if slot < self.strategies.len() {
            return Some(slot);
        }
        let mut queue = lock(&self.queue);
        queue.slots[slot].strategy = None;
        let parts = self.strategy_parts(&queue);
        let for_each_copy = |&at: &usize| parts[at] / queue.awake_copies(at) as f64;
        let suits = |at: &usize| {
            parts[*at] > 0.0 && self.strategies[*at].is_randomized() && !unsuited.contains(at)
        };
        let suited = (0..parts.len()).filter(suits);
        let chosen = suited.max_by(|a, b| for_each_copy(a).total_cmp(&for_each_copy(b)));
        queue.slots[slot].strategy = chosen;
        chosen
    }

    /// Ends a time slice of so much `work`, with the bounds at this `gap`, and waits for the next.
    pub(super) fn pass(&self, slot: usize, work: u64, gap: BoundsGap) {
        self.end_slice(lock(&self.queue), slot, (work, gap), SlotState::Ready);
    }

    pub(super) fn version(&self) -> u64 {
        lock(&self.queue).version
    }

    /// As [`Scheduler::pass`], but sleeps while the bounds are at the version `seen`.
    pub(super) fn sleep(&self, slot: usize, work: u64, gap: BoundsGap, seen: u64) {
        let queue = lock(&self.queue);
        let state = if queue.version == seen { SlotState::Asleep } else { SlotState::Ready };
        self.end_slice(queue, slot, (work, gap), state);
    }

    /// Notes that `slot` has `moved` a bound by so many colors, and wakes the slots that are asleep.
    pub(super) fn announce(&self, slot: usize, moved: Option<(BoundSide, usize)>) {
        let mut queue = lock(&self.queue);
        if let Some((strategy, moved)) = queue.slots[slot].strategy.zip(moved) {
            queue.shares.add_gain(strategy, moved);
        }
        queue.version += 1;
        for slot in queue.slots.iter_mut().filter(|slot| slot.state == SlotState::Asleep) {
            slot.state = SlotState::Ready;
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
        (work, gap): (u64, BoundsGap),
        state: SlotState,
    ) {
        let own = &mut queue.slots[slot];
        debug_assert!(own.state == SlotState::Running || self.has_ended());
        (own.state, own.last_work) = (state, work);
        if let Some(strategy) = own.strategy {
            queue.shares.add_work(strategy, work);
        }
        queue.gap = gap;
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

    /// Each strategy's part of the time, which is zero while it is asleep.
    fn strategy_parts(&self, queue: &RunQueue) -> Vec<f64> {
        let set_share = |(strategy, slot): (&Strategy, &Slot)| match slot.state {
            SlotState::Asleep => 0.0,
            _ => strategy.set_share(queue.gap, self.favors_sat),
        };
        let set: Vec<_> = self.strategies.iter().zip(&queue.slots).map(set_share).collect();
        queue.shares.parts(&set, queue.gap)
    }

    /// Each slot's part of the time.
    fn slot_parts(&self, queue: &RunQueue) -> Vec<f64> {
        let (parts, core) = (self.strategy_parts(queue), 1.0 / self.threads as f64);
        let part = |(at, slot): (usize, &Slot)| match slot.strategy {
            Some(own) if own == at => parts[own].min(core),
            Some(copied) => (parts[copied] - core) / (queue.awake_copies(copied).max(2) - 1) as f64,
            None => core,
        };
        queue.slots.iter().enumerate().map(|it| part(it).max(tuning::LEAST_PART)).collect()
    }

    /// Hands out the free cores, and ends a run in which every slot is asleep.
    fn assign_cores(&self, queue: &mut RunQueue) {
        while queue.free_cores > 0 {
            let costs = queue.slots.iter().zip(self.slot_parts(queue)).enumerate();
            let ready = costs.filter(|(_, (slot, _))| slot.state == SlotState::Ready);
            let ready =
                ready.map(|(at, (slot, part))| (at, slot.cost + slot.last_work as f64 / part));
            let ready: Vec<_> = ready.collect();
            let Some(&(at, cost)) = ready.iter().min_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            // A slot that was asleep, or had a small share, does not take the cores to catch up. One
            // that runs only because a core would be idle does not fall behind for it.
            if ready.len() > queue.free_cores {
                queue.virtual_time = queue.virtual_time.max(cost);
            }
            let slot = &mut queue.slots[at];
            (slot.state, slot.cost, slot.last_work) = (SlotState::Running, queue.virtual_time, 0);
            queue.free_cores -= 1;
            self.wakeups[at].notify_one();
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

impl RunQueue {
    /// How many slots are at work on `strategy`.
    fn awake_copies(&self, strategy: usize) -> usize {
        let runs_it =
            |slot: &&Slot| slot.strategy == Some(strategy) && slot.state != SlotState::Asleep;
        self.slots.iter().filter(runs_it).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chromatic::tuning::Aim;
    use crate::question::Technique;

    fn strategies(shares: &[(Technique, u8)]) -> Vec<Strategy> {
        shares
            .iter()
            .map(|&(technique, share)| Strategy::new(technique, Aim::Upper, [share; 2]))
            .collect()
    }

    #[test]
    fn time_slices_follow_the_shares_and_the_run_ends_when_all_sleep() {
        let strategies = strategies(&[(Technique::Tabu, 3), (Technique::Native, 1)]);
        let (scheduler, order) = (Scheduler::new(strategies, 1, false), Mutex::new(Vec::new()));
        let work = |slot| {
            scheduler.wait_to_start(slot);
            while lock(&order).len() < 8 {
                lock(&order).push(slot);
                scheduler.pass(slot, 30, BoundsGap::default());
            }
            scheduler.sleep(slot, 0, BoundsGap::default(), scheduler.version());
        };
        std::thread::scope(|scope| {
            scope.spawn(|| work(1));
            scope.spawn(|| work(0));
        });
        assert!(scheduler.has_ended());
        assert_eq!(*lock(&order), [0, 1, 0, 0, 0, 1, 0, 0]);
    }

    #[test]
    fn spare_cores_copy_the_randomized_strategies_by_their_shares() {
        let shares = [(Technique::Native, 50), (Technique::Tabu, 2), (Technique::Evolution, 7)];
        let scheduler = Scheduler::new(strategies(&shares), 6, false);
        let chosen = (3..8).map(|slot| scheduler.choose_strategy(slot, &[]).unwrap());
        assert!(chosen.eq([2, 2, 2, 1, 2]));
        assert_eq!(scheduler.choose_strategy(3, &[1, 2]), None);
        let is_running = |slot: &&Slot| slot.state == SlotState::Running;
        assert_eq!(lock(&scheduler.queue).slots.iter().filter(is_running).count(), 6);
    }
}
