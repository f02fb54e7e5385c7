//! The local executor: threads that each take the next item, and hand in results as they come.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use crate::budget::{Budget, Cancel};

/// How many threads this machine can run at once.
pub(crate) fn core_count() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Works on `items` with `threads` threads, and gives each result to `consume` on this thread.
///
/// Each thread gets its function from `start`, which is given a `Cancel` that is triggered by
/// `cancel` and when `consume` fails. A function that is stopped by it returns `None`.
pub(crate) fn run_locally<Item: Sync, Output: Send, Work, Error>(
    items: &[Item],
    threads: usize,
    cancel: &Cancel,
    start: impl Fn(Cancel) -> Work + Sync,
    mut consume: impl FnMut(Output) -> Result<(), Error>,
) -> Result<(), Error>
where
    Work: FnMut(&Item) -> Option<Output>,
{
    let (stop, taken) = (Cancel::new(), AtomicUsize::new(0));
    let work = |outputs: mpsc::Sender<Output>| {
        let mut work_on = start(stop.clone());
        while !(cancel.is_canceled() || stop.is_canceled())
            && let Some(item) = items.get(taken.fetch_add(1, Ordering::Relaxed))
            && work_on(item).is_some_and(|output| outputs.send(output).is_ok())
        {}
    };
    thread::scope(|scope| {
        let (sender, outputs) = mpsc::channel();
        for sender in itertools::repeat_n(sender, threads.min(items.len())) {
            scope.spawn(|| work(sender));
        }
        loop {
            match outputs.recv_timeout(Budget::POLL) {
                Ok(output) => consume(output).inspect_err(|_| stop.cancel())?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            if cancel.is_canceled() {
                stop.cancel();
            }
        }
    })
}
