//! The settings of a campaign, as a caller gives them.

use std::path::PathBuf;
use std::time::Duration;

use trichrome_encodings::cnf::{AtMostOne, Encoding, Symmetry};
use trichrome_encodings::cover::CoverKind;

use super::approach::ApproachChoices;
use super::settings::{CompareTask, RunLimits, RunSettings};
use crate::budget::Cancel;
use crate::exec::{Shard, SlurmOptions, WorkerProgram};
use crate::question::{Backend, Meaning};

/// Where the runs of a campaign are done.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Executor {
    /// All runs that have no row yet are done on this machine.
    #[default]
    Local,
    /// The runs of one shard are done on this machine, into a file of its own.
    Shard(Shard),
    /// The shards are the tasks of a Slurm job array. The folder and the worker program must have
    /// the same paths on all nodes.
    Slurm(SlurmOptions),
}

/// Settings for [`compare`](crate::compare()).
#[derive(Clone, Debug)]
#[must_use]
pub struct CompareOptions {
    pub(crate) folder: PathBuf,
    pub(crate) worker_program: WorkerProgram,
    pub(crate) choices: ApproachChoices,
    pub(crate) settings: RunSettings,
    pub(crate) repeats: usize,
    pub(crate) executor: Executor,
    pub(crate) threads: Option<usize>,
    pub(crate) cancel: Cancel,
    /// In a task of a job array, this is the id of the campaign that was submitted.
    pub(crate) submitted_id: Option<String>,
}

impl CompareOptions {
    /// A campaign with its results in `folder`, whose runs are done by `worker_program`, the
    /// `trichrome` program of this version. Native search, varisat and dlx-rs each solve each
    /// instance once, within 60 seconds and 4,000 MB.
    pub fn new(folder: impl Into<PathBuf>, worker_program: impl Into<WorkerProgram>) -> Self {
        let limits = RunLimits { seconds: 60.0, megabytes: 4000, count: None };
        Self {
            folder: folder.into(),
            worker_program: worker_program.into(),
            choices: ApproachChoices::default(),
            settings: RunSettings { task: CompareTask::Solve, meaning: None, limits, seed: 0 },
            repeats: 1,
            executor: Executor::Local,
            threads: None,
            cancel: Cancel::new(),
            submitted_id: None,
        }
    }

    /// Sets the question that is put to each approach.
    pub fn task(mut self, task: CompareTask) -> Self {
        self.settings.task = task;
        self
    }

    /// Sets what counts as a different coloring, as [`Options::meaning`](crate::Options::meaning) does.
    pub fn meaning(mut self, meaning: Meaning) -> Self {
        self.settings.meaning = Some(meaning);
        self
    }

    /// Sets the backends. A custom one is refused, since it cannot go to a worker process.
    pub fn backends(mut self, backends: impl IntoIterator<Item = Backend>) -> Self {
        self.choices.backends = Vec::from_iter(backends);
        self
    }

    /// Has each SAT backend try each of these encodings.
    pub fn encodings(mut self, encodings: impl IntoIterator<Item = Encoding>) -> Self {
        self.choices.encodings = Vec::from_iter(encodings);
        self
    }

    /// Has the assignment encoding try each of these ways to keep a vertex to one color.
    pub fn at_most_ones(mut self, ways: impl IntoIterator<Item = AtMostOne>) -> Self {
        self.choices.at_most_ones = Vec::from_iter(ways);
        self
    }

    /// Has each SAT backend try each of these kinds of symmetry breaking.
    pub fn symmetries(mut self, symmetries: impl IntoIterator<Item = Symmetry>) -> Self {
        self.choices.symmetries = Vec::from_iter(symmetries);
        self
    }

    /// Has each SAT backend try clique clauses on, off, or both.
    pub fn clique_clauses(mut self, switches: impl IntoIterator<Item = bool>) -> Self {
        self.choices.clique_clauses = Vec::from_iter(switches);
        self
    }

    /// Has dlx-rs try each of these exact covers.
    pub fn covers(mut self, covers: impl IntoIterator<Item = CoverKind>) -> Self {
        self.choices.covers = Vec::from_iter(covers);
        self
    }

    /// Sets the time for each run.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.limits.seconds = timeout.as_secs_f64();
        self
    }

    /// Sets the memory for each run. It is measured and limited only on Linux.
    pub fn memory(mut self, megabytes: u64) -> Self {
        self.settings.limits.megabytes = megabytes;
        self
    }

    /// Stops a count on reaching `limit`.
    pub fn limit(mut self, limit: u64) -> Self {
        self.settings.limits.count = Some(limit);
        self
    }

    /// Sets the seed of the first repeat. Each further repeat adds 1.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Sets how often each approach is run on each instance.
    pub fn repeats(self, repeats: usize) -> Self {
        Self { repeats, ..self }
    }

    /// Sets where the runs are done.
    pub fn executor(self, executor: Executor) -> Self {
        Self { executor, ..self }
    }

    /// Sets how many runs are done at a time: by default one for each core, or one in each task of
    /// a job array.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Lets another thread end the campaign, or the wait for Slurm. The rows so far are returned.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }
}
