//! Cubes as work for Slurm. The open cubes are dealt out to the tasks of an array, each of which runs
//! `trichrome worker cubes FOLDER THREADS I/N` and also does the parts of any cube that it splits.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::folder::{CubeFolder, file_error, read_json, write_json};
use super::ledger::{CubeId, CubeLedger};
use super::local::LocalRun;
use super::method::{CubeMethod, CubeSettings, SearchFactory};
use crate::budget::{Budget, Cancel};
use crate::exec::{Shard, ShardedWork, SlurmError, SlurmJob, SlurmOptions, WorkerProgram};
use crate::proof::room::ProofRoom;
use crate::question::{CubeEvent, Error, Options};

/// The word that follows the worker's verb in a task of the array.
pub(crate) const CUBE_TASK: &str = "cubes";

const SLURM_FOLDER: &str = "slurm";
/// In that folder: what the tasks of the last array are to do, and the file by which one tells the others
/// that the question is answered.
const TASKS: &str = "tasks.json";
const ANSWERED: &str = "answered";

/// The time between two looks for that file.
const ANSWERED_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct CubeTasks<Settings> {
    settings: Settings,
    cubes: Vec<CubeId>,
}

impl From<SlurmError> for Error {
    fn from(error: SlurmError) -> Self {
        Self::unsuitable(error)
    }
}

/// The job of the run in `folder`, which is named after that folder.
pub(crate) fn job_of(folder: &Path) -> Result<SlurmJob, Error> {
    let folder = folder.canonicalize().map_err(|error| file_error(folder, error))?;
    let hash = Sha256::digest(folder.as_os_str().as_encoded_bytes());
    Ok(SlurmJob {
        folder: folder.join(SLURM_FOLDER),
        name: format!("trichrome-cubes-{:02x}", hash[..8].iter().format("")),
    })
}

/// Whether tasks may have been submitted for the run in `folder`.
pub(super) fn was_used(folder: &CubeFolder) -> bool {
    folder.0.join(SLURM_FOLDER).exists()
}

pub(super) struct ShardedCubes<'a, 'ledger> {
    pub(super) folder: &'a CubeFolder,
    pub(super) ledger: &'a mut CubeLedger<'ledger>,
    pub(super) settings: &'a CubeSettings,
    pub(super) program: &'a WorkerProgram,
    pub(super) threads: usize,
    pub(super) budget: &'a Budget,
    pub(super) watch: &'a (dyn Fn(CubeEvent) + Sync),
}

impl ShardedCubes<'_, '_> {
    /// Submits the open cubes, and waits for them unless `options` say otherwise. An answer or the end of
    /// the time cancels the tasks, but an interruption does not.
    pub(super) fn run(mut self, options: &SlurmOptions, cancel: &Cancel) -> Result<(), Error> {
        let (job, threads, watch) = (job_of(&self.folder.0)?, self.threads, self.watch);
        let result = job
            .run(&mut self, options, threads, cancel, &mut |event| watch(CubeEvent::Slurm(event)));
        if self.is_over() && !self.ledger.open.is_empty() {
            job.cancel()?;
        }
        result.and(self.check_room())
    }

    fn check_room(&self) -> Result<(), Error> {
        let room = ProofRoom {
            max_megabytes: self.settings.max_proof_megabytes,
            used_bytes: self.ledger.proof_bytes,
        };
        if self.ledger.is_settled() { Ok(()) } else { room.check(0).map_err(Error::unsuitable) }
    }

    fn is_over(&self) -> bool {
        self.ledger.is_settled()
            || (self.budget.is_spent() && !self.budget.is_canceled())
            || self.check_room().is_err()
    }
}

impl ShardedWork for ShardedCubes<'_, '_> {
    type Error = Error;

    fn most_shards(&self) -> usize {
        self.ledger.open.len()
    }

    fn collect(&mut self) -> Result<usize, Error> {
        self.folder.read_records(self.ledger)?;
        (self.watch)(CubeEvent::Advanced(self.ledger.progress()));
        Ok(if self.is_over() { 0 } else { self.ledger.open.len() })
    }

    fn lacks_results(&self, _: Shard) -> bool {
        true
    }

    fn prepare_tasks(&self) -> Result<Vec<OsString>, Error> {
        let own = self.folder.0.join(SLURM_FOLDER);
        self.folder.remove_leftovers();
        let _ = fs::remove_file(own.join(ANSWERED));
        let mut cubes = self.ledger.open.keys().cloned().collect_vec();
        fastrand::Rng::with_seed(self.settings.seed).shuffle(&mut cubes);
        write_json(&own.join(TASKS), &CubeTasks { settings: self.settings, cubes })?;
        let mut words = self.program.words(CUBE_TASK);
        words.extend([self.folder.0.clone().into(), self.threads.to_string().into()]);
        Ok(words)
    }
}

/// Does one `shard` of the cubes in `folder`, as a task of a job array. Of `options`, only the threads, the
/// worker program and the cancel switch count.
pub(crate) fn run_task(
    folder: PathBuf,
    shard: Shard,
    options: &Options,
    start_search: SearchFactory,
) -> Result<(), Error> {
    let (own, folder) = (folder.join(SLURM_FOLDER), &CubeFolder(folder));
    let (plan, CubeTasks::<CubeSettings> { settings, cubes }) =
        (folder.read_plan()?, read_json(&own.join(TASKS))?);
    let (question, limit, has_proofs) = (plan.asked.question, plan.asked.limit, plan.asked.proofs);
    let instance = plan
        .asked
        .instance
        .unpack(&mut None)
        .filter(|it| plan.cubes.iter().all(|cube| cube.fits(it)));
    let instance = &instance.ok_or_else(|| file_error(&folder.0, "its plan is damaged"))?;
    let mut ledger = CubeLedger::new(instance, question, limit, &plan.cubes);
    folder.read_records(&mut ledger)?;
    // A task that Slurm has started again goes on with the parts of the cubes that it had split.
    let dealt = cubes.iter().skip(shard.number - 1).step_by(shard.count);
    let below = |id: &CubeId| {
        ledger
            .open
            .range(id..)
            .map(|it| it.1)
            .take_while(|it| it.id.0.starts_with(&id.0))
            .cloned()
            .collect_vec()
    };
    let cubes = dealt.flat_map(below).collect();

    let (threads, asked) = (options.threads.unwrap_or(1), (instance, question));
    let CubeSettings { cnf, cover, seed, .. } = settings;
    let options = &Options { cnf, cover, seed, limit, threads: None, ..options.clone() }
        .backend(settings.backend.parse()?);
    let method = &CubeMethod::new(asked, options, has_proofs.then_some(folder), start_search)?;
    let run = LocalRun {
        asked,
        options,
        settings: &settings,
        method,
        folder: Some(folder),
        threads,
        watch: &|_| {},
    };
    let stop = Cancel::new();
    let budget = &options.budget().until(&stop);
    thread::scope(|scope| {
        scope.spawn(|| {
            while !budget.is_spent() && !own.join(ANSWERED).exists() {
                budget.for_time(ANSWERED_INTERVAL).wait();
            }
            stop.cancel();
        });
        let result = run.work_off(cubes, &mut ledger, budget);
        stop.cancel();
        result
    })?;
    match ledger.has_enough() {
        true => fs::write(own.join(ANSWERED), "").map_err(|error| file_error(&own, error)),
        false => Ok(()),
    }
}
