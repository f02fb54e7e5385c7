//! Stops a prover whose file has grown too large, or has filled the disk. A solver may not notice the
//! second itself, and would search on to no purpose.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use super::error::ProofError;
use crate::budget::{Budget, Cancel};

/// The most megabytes of all proofs of one instance, unless the caller allows more.
pub(crate) const DEFAULT_MAX_MEGABYTES: u64 = 20_000;

/// The time between two looks at the file.
const INTERVAL: Duration = Duration::from_millis(100);

/// How much more may be written.
#[derive(Clone, Copy)]
pub(crate) struct ProofRoom {
    pub(crate) max_megabytes: u64,
    /// What earlier proofs have taken of that.
    pub(crate) used_bytes: u64,
}

impl ProofRoom {
    /// Fails if so many more `bytes` are too many.
    pub(crate) fn check(self, bytes: u64) -> Result<(), ProofError> {
        match self.used_bytes + bytes > self.max_megabytes.saturating_mul(1_000_000) {
            false => Ok(()),
            true => Err(ProofError::TooLarge(format!(
                "the proof has passed the limit of {} MB; `max-proof-size` raises it",
                self.max_megabytes
            ))),
        }
    }

    /// Runs `write`, which fills the file at `path`, on a budget that ends once there is no room.
    pub(crate) fn guard<Written>(
        self,
        path: &Path,
        budget: &Budget,
        write: impl FnOnce(&Budget) -> Result<Written, ProofError>,
    ) -> Result<Written, ProofError> {
        let check =
            || self.check(fs::metadata(path).map_or(0, |file| file.len())).and(check_disk(path));
        let stop = Cancel::new();
        let budget = &budget.until(&stop);
        thread::scope(|scope| {
            let watcher = scope.spawn(|| {
                while !stop.is_canceled() {
                    Budget::new(Some(INTERVAL), Some(stop.clone())).wait();
                    if !stop.is_canceled() {
                        check().inspect_err(|_| stop.cancel())?;
                    }
                }
                Ok(())
            });
            let written = write(budget);
            stop.cancel();
            watcher.thread().unpark();
            watcher.join().expect("the watcher does not panic").and(check()).and(written)
        })
    }
}

/// Fails if the folder of `path` takes no more, be it for a full disk or for a quota.
fn check_disk(path: &Path) -> Result<(), ProofError> {
    let folder = path.parent().unwrap_or(path);
    let attempt =
        tempfile::tempfile_in(folder).and_then(|mut file: File| file.write_all(&[0; 4096]));
    Ok(attempt.map_err(|error| {
        io::Error::new(error.kind(), format!("cannot write the proof: {error}"))
    })?)
}
