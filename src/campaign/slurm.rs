//! A campaign as work for Slurm. Its plan goes to the shared folder, and each task of the array runs
//! `trichrome worker shard FOLDER ID THREADS I/N`, which reads the plan and does one shard of it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::error::CompareError;
use super::provenance::Fingerprint;
use super::store::ResultStore;
use crate::exec::{Shard, ShardedWork, SlurmJob, WorkerProgram};

/// The word that follows the worker's verb in a task of the array.
pub(crate) const ARRAY_TASK: &str = "shard";

/// The plan, the script and the logs are in this folder within the campaign's.
const SLURM_FOLDER: &str = "slurm";

pub(super) fn plan_path(folder: &Path) -> PathBuf {
    folder.join(SLURM_FOLDER).join("plan.json")
}

/// The job of the campaign in `folder`, which is named after that folder.
pub(super) fn slurm_job_of(folder: &Path) -> Result<SlurmJob, CompareError> {
    let folder = folder.canonicalize().map_err(CompareError::at(folder))?;
    let mut hasher = Fingerprint::default();
    hasher.text(&folder.to_string_lossy());
    Ok(SlurmJob {
        folder: folder.join(SLURM_FOLDER),
        name: format!("trichrome-{}", hasher.finish()),
    })
}

/// Cancels the Slurm tasks of the campaign in `folder`, and returns how many there were. Their rows
/// stay, and a [`compare`](crate::compare()) that is waiting for them does not submit them again.
pub fn cancel_slurm_job(folder: impl AsRef<Path>) -> Result<usize, CompareError> {
    Ok(slurm_job_of(folder.as_ref())?.cancel()?)
}

pub(super) struct ShardedCampaign<'a> {
    pub(super) store: ResultStore<'a>,
    pub(super) worker_program: &'a WorkerProgram,
    pub(super) threads: usize,
}

impl ShardedWork for ShardedCampaign<'_> {
    type Error = CompareError;

    fn most_shards(&self) -> usize {
        self.store.plan.round_count()
    }

    fn collect(&mut self) -> Result<usize, CompareError> {
        self.store.collect()?;
        Ok(self.store.missing(Shard::WHOLE).count())
    }

    fn lacks_results(&self, shard: Shard) -> bool {
        self.store.missing(shard).next().is_some()
    }

    fn prepare_tasks(&self) -> Result<Vec<OsString>, CompareError> {
        let ResultStore { plan, folder, .. } = &self.store;
        let path = plan_path(folder);
        plan.save(&path).map_err(CompareError::at(&path))?;
        let mut words = self.worker_program.words(ARRAY_TASK);
        words.extend([folder.into(), plan.id.clone().into(), self.threads.to_string().into()]);
        Ok(words)
    }
}
