//! How threads share one search: a busy one splits off the untried branches nearest to its root for an idle one.
//!
//! All threads see the same tree, whatever form they hold it in, so a part is named by the numbers of branches.

use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Some of the branches of one node, which are numbered from 0.
#[derive(Clone)]
pub(super) struct BranchRange {
    pub(super) degree: u32,
    pub(super) numbers: Range<u32>,
}

/// The one branch to take at each branching node from the root on, and at the last node all that are to be searched.
/// If it is empty, it is the whole tree.
pub(super) type TreePart = Vec<BranchRange>;

pub(super) struct PartPool {
    state: Mutex<PoolState>,
    changed: Condvar,
}

#[derive(Default)]
struct PoolState {
    parts: Vec<TreePart>,
    /// The parts that are waiting or being searched.
    unfinished: usize,
    idle_threads: usize,
    is_closed: bool,
    /// The solutions that the threads have reported, up to `u64::MAX`.
    solutions: u64,
}

/// A thread's place in the pool. However it leaves, the others then stop too.
pub(super) struct PoolMember<'a> {
    pool: &'a PartPool,
    has_part: bool,
}

impl PartPool {
    pub(super) fn of_whole_tree() -> Self {
        let state = PoolState { parts: vec![Vec::new()], unfinished: 1, ..PoolState::default() };
        Self { state: state.into(), changed: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, PoolState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn join(&self) -> PoolMember<'_> {
        PoolMember { pool: self, has_part: false }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state().is_closed
    }

    /// Adds what `split` makes, unless there is a part for each idle thread and so many `spare` ones.
    pub(super) fn offer(&self, spare: usize, split: impl FnOnce() -> Option<TreePart>) {
        let mut state = self.state();
        if state.parts.len() < state.idle_threads + spare
            && let Some(part) = split()
        {
            state.parts.push(part);
            state.unfinished += 1;
            self.changed.notify_one();
        }
    }

    /// Adds `count` solutions, and returns how many there then are.
    pub(super) fn add_solutions(&self, count: u64) -> u64 {
        let mut state = self.state();
        state.solutions = state.solutions.saturating_add(count);
        state.solutions
    }
}

impl PoolMember<'_> {
    /// Marks its last part as finished, and waits for another. There is none once all are finished, or a thread has left.
    pub(super) fn next_part(&mut self) -> Option<TreePart> {
        let mut state = self.pool.state();
        state.unfinished -= usize::from(self.has_part);
        state.idle_threads += 1;
        let must_wait =
            |it: &mut PoolState| it.parts.is_empty() && it.unfinished > 0 && !it.is_closed;
        state =
            self.pool.changed.wait_while(state, must_wait).unwrap_or_else(PoisonError::into_inner);
        state.idle_threads -= 1;
        let part = if state.is_closed { None } else { state.parts.pop() };
        self.has_part = part.is_some();
        part
    }
}

impl Drop for PoolMember<'_> {
    fn drop(&mut self) {
        self.pool.state().is_closed = true;
        self.pool.changed.notify_all();
    }
}
