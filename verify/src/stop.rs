//! The caller's means of stopping a long check.

use std::cell::Cell;

/// How many bytes or vertices are handled between two questions to the caller: well under a
/// millisecond of work.
const INTERVAL: usize = 1 << 15;

pub(crate) struct StopSignal<'a> {
    should_stop: &'a dyn Fn() -> bool,
    /// The work done since the caller was last asked.
    work: Cell<usize>,
    has_fired: Cell<bool>,
}

impl<'a> StopSignal<'a> {
    pub(crate) fn new(should_stop: &'a dyn Fn() -> bool) -> Self {
        Self { should_stop, work: Cell::new(0), has_fired: Cell::new(false) }
    }

    /// Counts `work`, and fails if the caller wants the check to stop.
    #[inline]
    pub(crate) fn allow(&self, work: usize) -> Result<(), &'static str> {
        self.work.set(self.work.get().saturating_add(work));
        if self.work.get() >= INTERVAL {
            self.work.set(0);
            self.has_fired.set((self.should_stop)());
        }
        if self.has_fired() { Err("the check was stopped here") } else { Ok(()) }
    }

    /// Whether a check that failed was stopped, and so says nothing against the certificate.
    pub(crate) fn has_fired(&self) -> bool {
        self.has_fired.get()
    }
}
