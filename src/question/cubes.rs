//! How one instance is split into cubes, and what came of them.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;
use trichrome_verify::CubeColors;

use crate::exec::{SlurmEvent, SlurmOptions};

/// The most cubes that may be asked for.
pub(crate) const MAX_CUBES: usize = 1_000_000;

/// Settings for [`Options::cubes`](crate::Options::cubes).
///
/// ```
/// use trichrome::generate::GraphFamily;
/// use trichrome::{CubeOptions, Instance, Options, Status};
///
/// let queens = trichrome::generate_graph(&GraphFamily::Queen { rows: 6, columns: 6 })?;
/// let options = Options::new().threads(2).cubes(CubeOptions::new(20));
/// assert_eq!(trichrome::solve(&Instance::new(queens, 6)?, &options)?.status(), Status::Uncolorable);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CubeOptions {
    pub(crate) count: usize,
    pub(crate) folder: Option<PathBuf>,
    /// Whether the folder is the program's own, so that the cubes of another question may be cleared away.
    pub(crate) is_scratch: bool,
    pub(crate) time_limit: Duration,
    pub(crate) slurm: Option<SlurmOptions>,
    pub(crate) has_proofs: bool,
    pub(crate) watcher: Option<CubeWatcher>,
}

impl CubeOptions {
    /// Splits an instance into about `count` cubes, up to a million, and keeps nothing on the disk.
    pub fn new(count: usize) -> Self {
        Self {
            count: count.clamp(1, MAX_CUBES),
            folder: None,
            is_scratch: false,
            time_limit: Duration::from_secs(10),
            slurm: None,
            has_proofs: false,
            watcher: None,
        }
    }

    /// Keeps the finished cubes in `folder`, so that the same question resumes from there.
    pub fn out(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Sets the time after which a cube is split again, 10 seconds by default. Its parts get twice as long.
    pub fn cube_time(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Solves the cubes in a Slurm job array, with [`Options::threads`](crate::Options::threads) cores for
    /// each task. That needs [`CubeOptions::out`] and a [worker program](crate::Options::worker_program)
    /// with the same paths on all nodes.
    pub fn slurm(self, slurm: SlurmOptions) -> Self {
        Self { slurm: Some(slurm), ..self }
    }

    /// Has a SAT solver write a proof for each cube, which [`certify`](crate::certify()) then uses.
    pub fn with_proofs(self) -> Self {
        Self { has_proofs: true, ..self }
    }
}

/// A function that is told how a run goes, from any thread.
#[derive(Clone)]
pub(crate) struct CubeWatcher(pub(crate) Arc<dyn Fn(CubeEvent) + Send + Sync>);

impl fmt::Debug for CubeWatcher {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("CubeWatcher")
    }
}

pub(crate) enum CubeEvent {
    /// The folder has been read, and the cubes that are open are about to start.
    Started(CubeProgress),
    Advanced(CubeProgress),
    Slurm(SlurmEvent),
}

/// How far the cubes of an instance have come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CubeProgress {
    pub(crate) finished: usize,
    pub(crate) open: usize,
    /// How many outlasted their time.
    pub(crate) split: usize,
    /// The part of the whole that is finished, if the parts of each split count the same.
    pub(crate) done: f64,
    /// The time that the cubes have taken, and an estimate of what the open ones will, on one core.
    pub(crate) seconds: f64,
    pub(crate) seconds_left: Option<f64>,
}

/// The files of a run that had proofs, and has finished every cube.
#[derive(Debug)]
pub(crate) struct CubeProofs {
    pub(crate) formula: PathBuf,
    /// Each cube, with the files of its own clauses and of its proof.
    pub(crate) cubes: Vec<(CubeColors, [PathBuf; 2])>,
    /// Keeps the files for as long as they may be needed, where the caller has named no folder.
    pub(crate) _temporary: Option<TempDir>,
}
