//! Submits a job array, follows it, and submits again what was lost.
//!
//! Only the results in the folder say what is done. Slurm is asked just one thing, whether any of
//! our tasks is still in its queue, and that by the job's name: `squeue` rejects the id of a job that
//! it has forgotten, and `sbatch` may fail after its job was accepted.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use itertools::Itertools;

use super::commands::{OTHER_CLUSTER, SlurmError, array_limit, job_id, output_of, ranges};
use super::options::SlurmOptions;
use crate::atomic_file;
use crate::budget::{Budget, Cancel};
use crate::exec::shard::Shard;

const USUAL_SHARDS: usize = 100;

/// A job is given up after so many arrays in a row that add no result, or failures of `squeue`.
const ARRAYS_WITHOUT_RESULTS: usize = 2;
const FAILED_QUERIES: usize = 5;

/// The states from which a task does not run again.
const ENDED: &str =
    "BOOT_FAIL CANCELLED COMPLETED DEADLINE FAILED NODE_FAIL OUT_OF_MEMORY PREEMPTED TIMEOUT";

/// The batch script, and the file whose presence says that the job was canceled.
const SCRIPT: &str = "task.sh";
const CANCELED: &str = "canceled";

/// Work that can be cut into shards, each of which leaves its results in the shared folder.
pub(crate) trait ShardedWork {
    type Error: From<SlurmError>;

    /// The most shards that the work can be cut into.
    fn most_shards(&self) -> usize;

    /// Takes in the results that tasks have written, and returns how many are still missing.
    fn collect(&mut self) -> Result<usize, Self::Error>;

    fn lacks_results(&self, shard: Shard) -> bool;

    /// Writes what the tasks will read, and returns their command, to which `I/N` is added.
    fn prepare_tasks(&self) -> Result<Vec<OsString>, Self::Error>;
}

/// An event in the life of a Slurm job.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlurmEvent {
    /// The results were collected, and so many are still missing.
    Collected(usize),
    /// An array was submitted.
    #[non_exhaustive]
    Submitted {
        /// The job's id, or its name if `sbatch` told no id.
        job: String,
        /// How many shards lacked results, and so are its tasks.
        tasks: usize,
        /// How many shards there are.
        shards: usize,
    },
    /// The job was canceled from elsewhere, and is not submitted again.
    Canceled,
    /// The wait is over, but the job goes on.
    LeftRunning,
}

/// All arrays that are submitted under one name.
pub(crate) struct SlurmJob {
    /// The absolute path of the folder for the script and the logs.
    pub(crate) folder: PathBuf,
    pub(crate) name: String,
}

impl SlurmJob {
    /// Whether tasks are in the queue whose command does not have `word` in it.
    pub(crate) fn is_queued_without(&self, word: &str) -> bool {
        fs::read_to_string(self.folder.join(SCRIPT)).is_ok_and(|script| !script.contains(word))
            && self.queued_tasks().is_ok_and(|tasks| tasks > 0)
    }

    /// Submits what is missing, with `cores` for each task, until all is collected. Triggering `cancel`
    /// ends only the wait.
    pub(crate) fn run<Work: ShardedWork>(
        &self,
        work: &mut Work,
        options: &SlurmOptions,
        cores: usize,
        cancel: &Cancel,
        notify: &mut dyn FnMut(SlurmEvent),
    ) -> Result<(), Work::Error> {
        fs::create_dir_all(&self.folder).map_err(|error| SlurmError::at(&self.folder, error))?;
        // Tasks that were canceled take a while to leave the queue, and must not pass for a live job.
        let mut is_draining = fs::remove_file(self.folder.join(CANCELED)).is_ok();
        let (start, mut failures) = (Instant::now(), 0);
        let (mut missing_before, mut idle_arrays) = (None, 0);
        loop {
            // The queue is asked first, so that a task that has left it has written all its results.
            let queued = self.queued_tasks();
            let missing = work.collect()?;
            notify(SlurmEvent::Collected(missing));
            failures = if queued.is_err() { failures + 1 } else { 0 };
            match queued {
                _ if missing == 0 => return Ok(()),
                _ if cancel.is_canceled() => break,
                Err(error) if missing_before.is_none() || failures == FAILED_QUERIES => {
                    return Err(error.into());
                }
                Ok(0) if self.folder.join(CANCELED).exists() => {
                    notify(SlurmEvent::Canceled);
                    return Ok(());
                }
                Ok(0) => {
                    idle_arrays = if missing_before == Some(missing) { idle_arrays + 1 } else { 0 };
                    if idle_arrays == ARRAYS_WITHOUT_RESULTS {
                        let cause = "the tasks end without results; see the logs here";
                        return Err(SlurmError::at(&self.folder, cause).into());
                    }
                    notify(self.submit(work, options, cores)?);
                    (missing_before, is_draining) = (Some(missing), false);
                }
                Ok(_) | Err(_) => drop(missing_before.get_or_insert(missing)),
            }
            if options.no_wait && !is_draining {
                break;
            }
            // The manual asks that the controller not be polled in a tight loop.
            let pause =
                (start.elapsed() / 20).clamp(Duration::from_secs(1), Duration::from_secs(60));
            Budget::new(Some(pause), Some(cancel.clone())).wait();
        }
        notify(SlurmEvent::LeftRunning);
        Ok(())
    }

    /// Cancels the tasks, and keeps a waiting [`SlurmJob::run`] from submitting them again.
    /// Returns how many there were.
    pub(crate) fn cancel(&self) -> Result<usize, SlurmError> {
        if !self.folder.exists() {
            let cause = "there is no such folder, so nothing was submitted";
            return Err(SlurmError::at(&self.folder, cause));
        }
        let canceled = self.folder.join(CANCELED);
        fs::write(&canceled, "").map_err(|error| SlurmError::at(&canceled, error))?;
        let queued = self.queued_tasks()?;
        output_of("scancel", &["--me", &format!("--name={}", self.name)]).map(|_| queued)
    }

    fn queued_tasks(&self) -> Result<usize, SlurmError> {
        let name = &format!("--name={}", self.name);
        let flags = ["--me", "--all", "--array", "--noheader", "--states=all", "--format=%T", name];
        let states = output_of("squeue", &flags)?;
        Ok(states.split_whitespace().filter(|state| !ENDED.split(' ').contains(state)).count())
    }

    /// Submits the shards that lack results.
    fn submit<Work: ShardedWork>(
        &self,
        work: &Work,
        options: &SlurmOptions,
        cores: usize,
    ) -> Result<SlurmEvent, Work::Error> {
        let limit = array_limit(&output_of("scontrol", &["show", "config"]).unwrap_or_default());
        if env::var_os("SBATCH_CLUSTERS").is_some() {
            return Err(SlurmError(format!("SBATCH_CLUSTERS is set; {OTHER_CLUSTER}")).into());
        } else if limit == 0 {
            let cause = "this cluster allows no job arrays; submit each shard as a job";
            return Err(SlurmError(cause.into()).into());
        }
        let count = options.shards.unwrap_or(USUAL_SHARDS).min(work.most_shards()).min(limit);
        let lacks_results = |index: &usize| work.lacks_results(Shard { number: index + 1, count });
        let indices = (0..count).filter(lacks_results).collect_vec();
        let script = self.folder.join(SCRIPT);
        write_script(&script, &work.prepare_tasks()?, count)
            .map_err(|error| SlurmError::at(&script, error))?;

        // Of two options the later wins, so the user may change the first ones and not the last.
        let throttle = options.max_running.map(|most| format!("%{most}")).unwrap_or_default();
        let first = [format!("--cpus-per-task={cores}"), "--output=%A_%a.log".into()];
        let last = [
            "--parsable".into(),
            format!("--chdir={}", self.folder.display()),
            format!("--job-name={}", self.name),
            format!("--array={}{throttle}", ranges(&indices)),
            script.display().to_string(),
        ];
        let users = options.sbatch.iter().flat_map(|option| &option.0);
        let arguments = first.iter().chain(users).chain(&last).map(String::as_str).collect_vec();
        let job = job_id(&output_of("sbatch", &arguments)?).unwrap_or(&self.name).into();
        Ok(SlurmEvent::Submitted { job, tasks: indices.len(), shards: count })
    }
}

/// Writes the script that runs `command` for one of `count` shards. It runs in the present working
/// folder, since the command of an outside solver may have relative paths.
fn write_script(path: &Path, command: &[OsString], count: usize) -> io::Result<()> {
    let quote = |word: &OsStr| {
        let quoted = word.to_str().and_then(|word| shlex::try_quote(word).ok()).map(String::from);
        quoted.ok_or_else(|| io::Error::other(format!("{word:?} cannot go into a job's script")))
    };
    let folder = quote(env::current_dir()?.as_os_str())?;
    let command = command.iter().map(|word| quote(word)).collect::<io::Result<Vec<_>>>()?.join(" ");
    let shard = format!("\"$((SLURM_ARRAY_TASK_ID + 1))/{count}\"");
    let script = format!("#!/bin/sh\ncd {folder} || exit 2\nexec {command} {shard}\n");
    atomic_file::write(path, |file| file.write_all(script.as_bytes()))?.publish()
}
