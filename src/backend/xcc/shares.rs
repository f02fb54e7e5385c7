//! How threads share one search.
//!
//! The *width* of a node is the product of the degrees above it. Every thread walks the same top of the tree, down
//! to the nodes of some width, and numbers those in the order in which it meets them. Each such subtree, and each
//! solution above them, is a task for the thread that draws its number from a shared counter.

use std::sync::atomic::{AtomicU64, Ordering};

/// What the threads have in common.
#[derive(Default)]
pub(super) struct SharedCounters {
    next_task: AtomicU64,
    /// The solutions that they have reported, up to `u64::MAX`.
    solutions: AtomicU64,
}

impl SharedCounters {
    /// Adds `count` solutions, and returns how many there then are.
    pub(super) fn add_solutions(&self, count: u64) -> u64 {
        let add = |before: u64| Some(before.saturating_add(count));
        self.solutions
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, add)
            .unwrap_or(0)
            .saturating_add(count)
    }
}

/// One thread's view of the tasks.
pub(super) struct TaskShare<'a> {
    /// Without them, it takes no task and only counts them.
    counters: Option<&'a SharedCounters>,
    pub(super) width: f64,
    pub(super) seen: u64,
    drawn: Option<u64>,
}

impl<'a> TaskShare<'a> {
    pub(super) fn new(counters: Option<&'a SharedCounters>, width: f64) -> Self {
        Self { counters, width, seen: 0, drawn: None }
    }

    /// Whether the next task is for this thread.
    pub(super) fn takes_next(&mut self) -> bool {
        let draw = |counters: &SharedCounters| counters.next_task.fetch_add(1, Ordering::Relaxed);
        self.drawn = self.drawn.or_else(|| self.counters.map(draw));
        self.seen += 1;
        self.drawn.take_if(|drawn| *drawn + 1 == self.seen).is_some()
    }
}
