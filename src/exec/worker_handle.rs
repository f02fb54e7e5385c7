//! The parent's side of the protocol: a worker process that is started when it is first needed,
//! kept from one job to the next, and replaced after it had to be killed.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::marker::PhantomData;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use tempfile::TempDir;
use trichrome_model::{Graph, Instance, PackedInstance};

use super::program::in_own_group;
use super::protocol::{WorkerJob, expect_greeting, lock, read_message, write_message};
use super::usage::kill_descendants;
use super::worker_program::WorkerProgram;
use crate::budget::Budget;

/// The file in a worker's scratch folder that takes its standard error.
const ERRORS: &str = "errors";

#[derive(Debug, thiserror::Error)]
pub(crate) enum WorkerError {
    #[error("its time ran out")]
    OutOfBudget,
    #[error("its worker process failed: {0}")]
    Failed(String),
}

/// A handle on a worker for one kind of job. Dropping it kills the worker.
pub(crate) struct WorkerHandle<Job> {
    program: WorkerProgram,
    idle: Option<WorkerProcess>,
    jobs: PhantomData<fn(Job)>,
}

impl<Job: WorkerJob> WorkerHandle<Job> {
    pub(crate) fn new(program: WorkerProgram) -> Self {
        Self { program, idle: None, jobs: PhantomData }
    }

    /// Has the worker build the next graph anew, even if it holds that graph already.
    pub(crate) fn forget_graph(&mut self) {
        self.idle.iter_mut().for_each(|worker| worker.graph = None);
    }

    /// Gives a job to the idle worker or to a new one, which is killed once `budget` is spent.
    pub(crate) fn start(
        &mut self,
        instance: &Instance,
        job: &Job,
        budget: &Budget,
    ) -> io::Result<RunningJob<'_, Job>> {
        let named =
            |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", self.program));
        let spawn = || WorkerProcess::spawn(&self.program, Job::KIND, Job::USES_SCRATCH_FOLDER);
        let mut worker = self.idle.take().map_or_else(|| spawn().map_err(named), Ok)?;
        lock(&worker.watched).budget = budget.clone();
        let instance = PackedInstance::new(instance, &mut worker.graph);
        // Should the worker be gone, the next `receive` says why.
        let _ = write_message(&mut worker.requests, &(instance, job));
        Ok(RunningJob { handle: self, worker })
    }
}

/// A job whose replies are awaited. Dropping it kills the worker, unless that is kept.
pub(crate) struct RunningJob<'a, Job> {
    handle: &'a mut WorkerHandle<Job>,
    worker: WorkerProcess,
}

impl<Job: WorkerJob> RunningJob<'_, Job> {
    /// Replaces the budget after which the worker is killed.
    pub(crate) fn set_budget(&self, budget: Budget) {
        lock(&self.worker.watched).budget = budget;
    }

    pub(crate) fn receive(&mut self) -> Result<Job::Reply, WorkerError> {
        let worker = &mut self.worker;
        let has_greeted = std::mem::replace(&mut worker.has_greeted, true);
        let greeting = if has_greeted { Ok(()) } else { expect_greeting(&mut worker.replies) };
        greeting.and_then(|()| read_message(&mut worker.replies)).map_err(|error| {
            let mut watched = lock(&worker.watched);
            let _ = watched.child.kill();
            let cause = match watched.child.wait() {
                _ if watched.is_killed => return WorkerError::OutOfBudget,
                Ok(status) if has_greeted => status.to_string(),
                Ok(status) => format!("{error} ({status})"),
                Err(error) => error.to_string(),
            };
            let said = worker.last_error_line().map(|line| format!("; it said: {line:.200}"));
            WorkerError::Failed(cause + &said.unwrap_or_default())
        })
    }

    /// Ends the job and keeps the worker for the next, unless its time ran out at the last moment.
    pub(crate) fn keep_worker(self) {
        self.set_budget(Budget::default());
        let is_alive = !lock(&self.worker.watched).is_killed;
        self.handle.idle = is_alive.then_some(self.worker);
    }
}

struct WorkerProcess {
    watched: Arc<Mutex<WatchedChild>>,
    /// The thread that kills the worker when its budget is spent. It ends when the worker is killed.
    watchdog: Option<JoinHandle<()>>,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    has_greeted: bool,
    /// The graph that the worker holds from its last job.
    graph: Option<Arc<Graph>>,
    scratch: Option<TempDir>,
}

impl WorkerProcess {
    fn spawn(program: &WorkerProgram, kind: &str, uses_scratch_folder: bool) -> io::Result<Self> {
        let mut command = program.command(kind);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let scratch =
            uses_scratch_folder.then(|| TempDir::with_prefix("trichrome-")).transpose()?;
        if let Some(folder) = scratch.as_ref().map(TempDir::path) {
            command.env("TMPDIR", folder).stderr(File::create(folder.join(ERRORS))?);
        }
        let mut child = in_own_group(&mut command).spawn()?;
        let requests = child.stdin.take().expect("it was piped");
        let replies = BufReader::new(child.stdout.take().expect("it was piped"));
        let watched = WatchedChild { child, budget: Budget::default(), is_killed: false };
        let watched = Arc::new(Mutex::new(watched));
        let shared = watched.clone();
        let watchdog = Some(thread::spawn(move || {
            while !lock(&shared).kill_if_overdue() {
                thread::park_timeout(Budget::POLL);
            }
        }));
        let (has_greeted, graph) = (false, None);
        Ok(Self { watched, watchdog, requests, replies, has_greeted, graph, scratch })
    }

    fn last_error_line(&self) -> Option<String> {
        let errors = fs::read(self.scratch.as_ref()?.path().join(ERRORS)).ok()?;
        let is_informative = |line: &&str| !line.trim().is_empty() && !line.starts_with("note:");
        String::from_utf8_lossy(&errors).lines().rfind(is_informative).map(String::from)
    }
}

impl Drop for WorkerProcess {
    fn drop(&mut self) {
        lock(&self.watched).kill();
        if let Some(watchdog) = self.watchdog.take() {
            watchdog.thread().unpark();
            let _ = watchdog.join();
        }
        let _ = lock(&self.watched).child.wait();
    }
}

struct WatchedChild {
    child: Child,
    /// The budget is unlimited while the worker is idle.
    budget: Budget,
    is_killed: bool,
}

impl WatchedChild {
    /// Returns whether the child has been killed, now or earlier.
    fn kill_if_overdue(&mut self) -> bool {
        if !self.is_killed && self.budget.is_spent() {
            self.kill();
        }
        self.is_killed
    }

    fn kill(&mut self) {
        self.is_killed = true;
        // Once the child has been waited for, its id may be another process's.
        if matches!(self.child.try_wait(), Ok(None)) {
            kill_descendants(self.child.id());
            let _ = self.child.kill();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_watchdog_has_ended_once_the_worker_is_dropped() {
        let worker = WorkerProcess::spawn(&"true".into(), "nothing", false).unwrap();
        let held_by_watchdog = Arc::downgrade(&worker.watched);
        assert_eq!(held_by_watchdog.strong_count(), 2);
        drop(worker);
        assert_eq!(held_by_watchdog.strong_count(), 0);
    }
}
