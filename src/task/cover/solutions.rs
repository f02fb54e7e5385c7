//! The solutions of an exact cover as an iterator. A thread of its own searches a little ahead.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::task::Poll;
use std::thread;
use std::time::Duration;

use trichrome_formats::CoverProblem;
use trichrome_model::exact_cover::CoverSolution;

use super::answer::answer;
use crate::budget::Cancel;
use crate::question::{Error, Options, Task};

/// How many solutions the search may be ahead.
const AHEAD: usize = 256;

/// The iterator of [`solutions`]. Dropping it ends the search.
#[derive(Debug)]
#[must_use]
pub struct CoverSolutions {
    found: Receiver<Result<CoverSolution, Error>>,
    stop: Cancel,
}

/// Each solution of `problem` once, up to any [`Options::limit`]. If the search fails, times out or is canceled,
/// the last item is an error.
///
/// ```
/// use trichrome::Options;
/// use trichrome::cover::{CoverBuilder, solutions};
///
/// // Dominoes on a board of 2×3.
/// let mut builder = CoverBuilder::new();
/// for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
///     builder.option([(row, column), (row, column + 1)]);
/// }
/// (0..3).for_each(|column| _ = builder.option([(0, column), (1, column)]));
/// let tilings: Vec<_> = solutions(&builder.build()?, &Options::new()).collect::<Result<_, _>>()?;
/// assert_eq!(tilings.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solutions(problem: &CoverProblem, options: &Options) -> CoverSolutions {
    let ((sender, found), stop) = (mpsc::sync_channel(AHEAD), Cancel::new());
    let (problem, options, budget) =
        (problem.clone(), options.clone(), options.budget().until(&stop));
    thread::spawn(move || {
        let send = &mut |solution| {
            sender.send(Ok(solution)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        };
        match answer(&problem, Task::Count, &options, &budget, Some(send)) {
            Ok(answer) if answer.is_definite() => {}
            result => drop(sender.send(Err(result.err().unwrap_or(Error::Unfinished)))),
        }
    });
    CoverSolutions { found, stop }
}

impl CoverSolutions {
    /// As [`Iterator::next`], but waits no longer than `time`.
    pub fn next_within(&mut self, time: Duration) -> Poll<Option<Result<CoverSolution, Error>>> {
        match self.found.recv_timeout(time) {
            Err(RecvTimeoutError::Timeout) => Poll::Pending,
            received => Poll::Ready(received.ok()),
        }
    }
}

impl Iterator for CoverSolutions {
    type Item = Result<CoverSolution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.found.recv().ok()
    }
}

impl Drop for CoverSolutions {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}
