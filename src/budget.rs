//! When long work must stop.
//!
//! A [`Budget`] says when: at a deadline, on a [`Cancel`], or on a condition of its owner's. A
//! search counts its work on a [`Meter`], which looks at the budget now and then, and which may
//! have a limit of its own. Work is counted in units of roughly a nanosecond and is never timed, so
//! a search that ends at a limit on work repeats exactly.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// A switch that stops searches from another thread. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that holds this switch, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_canceled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The time that one search may take.
#[derive(Clone, Default)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
    /// The switches by which other searches end this one, which is no interruption by the user.
    stops: Vec<Cancel>,
    condition: Option<Arc<dyn Fn(usize) -> bool + Send + Sync>>,
}

impl Budget {
    /// The longest that a wait goes without looking at the budget.
    pub(crate) const POLL: Duration = Duration::from_millis(20);

    /// A budget that starts now.
    pub(crate) fn new(timeout: Option<Duration>, cancel: Option<Cancel>) -> Self {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { deadline, cancel, stops: Vec::new(), condition: None }
    }

    /// The same deadline and switch, with one more reason to stop. `stops_after` is told the work
    /// done since its last call, and may block to pause the search.
    pub(crate) fn or_when(
        &self,
        stops_after: impl Fn(usize) -> bool + Send + Sync + 'static,
    ) -> Self {
        debug_assert!(self.condition.is_none(), "a budget has only one condition");
        Self { condition: Some(Arc::new(stops_after)), ..self.clone() }
    }

    /// The same, spent at the latest once `stop` is thrown.
    pub(crate) fn until(&self, stop: &Cancel) -> Self {
        Self { stops: [&self.stops[..], std::slice::from_ref(stop)].concat(), ..self.clone() }
    }

    /// The same, with any deadline sooner by `time`.
    pub(crate) fn ending_earlier_by(&self, time: Duration) -> Self {
        let sooner = |deadline: Instant| deadline.checked_sub(time).unwrap_or(deadline);
        Self { deadline: self.deadline.map(sooner), ..self.clone() }
    }

    /// The same, spent at the latest after so much `work`.
    pub(crate) fn for_work(&self, most: u64) -> Self {
        let used = AtomicU64::new(0);
        self.or_when(move |work| {
            used.fetch_add(work as u64, Ordering::Relaxed) + work as u64 > most
        })
    }

    /// The same, spent at the latest after so much `time` from now.
    pub(crate) fn for_time(&self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Self { deadline, ..self.clone() }
    }

    /// The time until its deadline, if it has one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn is_unlimited(&self) -> bool {
        self.deadline.is_none()
            && self.cancel.is_none()
            && self.stops.is_empty()
            && self.condition.is_none()
    }

    pub(crate) fn is_canceled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_canceled)
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.is_spent_after(0)
    }

    /// Blocks until it is spent.
    pub(crate) fn wait(&self) {
        while !self.is_spent() {
            std::thread::park_timeout(Self::POLL);
        }
    }

    /// As [`Budget::is_spent`], for a search that has done `work` since it last asked.
    pub(crate) fn is_spent_after(&self, work: usize) -> bool {
        self.condition.as_ref().is_some_and(|stops_after| stops_after(work))
            || self.is_canceled()
            || self.stops.iter().any(Cancel::is_canceled)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// Which limit a backend puts on its [`Meter`]. Each backend says how much work is brief.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum WorkLimit {
    Unlimited,
    Brief,
    /// Brief until the search has found a solution, and unlimited from then on.
    BriefUntilSolved,
}

/// Counts the work of a search, and looks at a budget once per so much of it, since a hot loop
/// cannot afford to read the clock. Once spent, it stays spent.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    used: u64,
    /// The work that had been done when the budget was last looked at.
    reported: u64,
    limit: u64,
    is_out_of_budget: bool,
}

impl<'a> Meter<'a> {
    /// The work between two looks at the budget, which takes well under a millisecond.
    pub(crate) const INTERVAL: u64 = 1 << 15;

    /// A meter that is spent only when `budget` is.
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self::limited(u64::MAX, budget)
    }

    /// A meter that is also spent once it has counted `limit`.
    pub(crate) fn limited(limit: u64, budget: &'a Budget) -> Self {
        Self { budget, used: 0, reported: 0, limit, is_out_of_budget: false }
    }

    /// Takes the limit off if `limit` says so, for a search that has or has not found a solution.
    pub(crate) fn apply(&mut self, limit: WorkLimit, has_solution: bool) {
        if limit == WorkLimit::Unlimited || (limit == WorkLimit::BriefUntilSolved && has_solution) {
            self.limit = u64::MAX;
        }
    }

    /// The work counted so far, which may pass the limit by the last step.
    pub(crate) fn used(&self) -> u64 {
        self.used
    }

    #[inline]
    pub(crate) fn charge(&mut self, work: usize) {
        self.used += work as u64;
        if self.used - self.reported >= Self::INTERVAL {
            self.look_at_budget();
        }
    }

    /// Tells the budget of the work since the last look, and notes whether it is spent.
    #[cold]
    pub(crate) fn look_at_budget(&mut self) {
        let work = self.used - std::mem::replace(&mut self.reported, self.used);
        self.is_out_of_budget |= self.budget.is_spent_after(work as usize);
    }

    /// Whether the limit is reached, or the budget was found to be spent.
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.used >= self.limit || self.is_out_of_budget
    }

    /// Counts `work`, and says whether the meter is spent.
    #[inline]
    pub(crate) fn is_spent_after(&mut self, work: usize) -> bool {
        self.charge(work);
        self.is_spent()
    }

    /// Whether the budget was found to be spent. A step that cannot pause runs past the limit, and
    /// is dropped only for this.
    pub(crate) fn is_out_of_budget(&self) -> bool {
        self.is_out_of_budget
    }
}
