//! Runs a campaign: plans it, finds out which runs lack a row, and has an executor do those.

use itertools::Itertools;
use trichrome_formats::Problem;

use super::approach::Approach;
use super::comparison::Comparison;
use super::error::{CompareError, file_error};
use super::local::run_here;
use super::options::{CompareOptions, Executor};
use super::plan::{CampaignPlan, PlannedInstance};
use super::row::ResultRow;
use super::slurm::{ShardedCampaign, plan_path, slurm_job_of};
use super::store::{ResultStore, read_results};
use crate::exec::{Shard, SlurmEvent};

/// An event in a campaign that is under way.
#[derive(Debug)]
#[non_exhaustive]
pub enum CompareEvent<'a> {
    /// The results in the folder have been read, and the runs are about to start.
    #[non_exhaustive]
    Started {
        /// How many runs have a row already.
        done: usize,
        /// How many runs the campaign or its shard has.
        all: usize,
    },
    /// A run on this machine has ended, and its row is stored.
    Measured(&'a ResultRow),
    /// Something has happened in Slurm.
    Slurm(SlurmEvent),
}

/// Runs each approach on each problem in a worker process, measures it, and stores a row for it.
///
/// A graph needs its number of colors, unless the task is the chromatic number. The same call
/// resumes a campaign that was interrupted.
///
/// ```standalone_crate
/// use trichrome::compare::{CompareOptions, CompareTask, write_reports};
/// use trichrome::{Backend, Problem, Status};
///
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # if std::env::args().len() > 1 { trichrome::command_line(); return Ok(()) }
/// # let (scratch, trichrome_program) = (tempfile::tempdir()?, std::env::current_exe()?);
/// # let folder = scratch.path();
/// let options = CompareOptions::new(folder, trichrome_program)
///     .task(CompareTask::Unique)
///     .backends([Backend::Native, Backend::Sat]);
/// let comparison = trichrome::compare([Problem::parse(".....3..1.2....4")?], &options)?;
/// assert!(comparison.rows().iter().all(|row| row.status() == Status::Unique));
///
/// let standings = comparison.standings().expect("there are rows");
/// assert!(standings.scores().iter().all(|score| score.solved() == 1));
/// write_reports(&standings, folder)?;
/// # Ok(()) }
/// ```
pub fn compare(
    problems: impl IntoIterator<Item = Problem>,
    options: &CompareOptions,
) -> Result<Comparison, CompareError> {
    with_progress(problems, options, |_| {})
}

/// Does what [`compare`](crate::compare()) does, and tells `observe` how it goes.
pub fn with_progress(
    problems: impl IntoIterator<Item = Problem>,
    options: &CompareOptions,
    mut observe: impl FnMut(CompareEvent<'_>),
) -> Result<Comparison, CompareError> {
    let approaches = options.choices.approaches()?;
    let instances = PlannedInstance::of_all(problems, options.settings.task)?;
    let plan = CampaignPlan::new(options.settings, options.repeats, approaches, instances)?;
    let runs = run_plan(&plan, options, &mut observe)?;
    // The instances are freed first, since they and the rows may each fill much of the memory.
    drop(plan);
    let mut rows = read_results(&options.folder)?;
    rows.retain(|row| runs.binary_search(&row.run).is_ok());
    Ok(Comparison { rows, run_count: runs.len() })
}

/// Runs the plan that is stored in the folder of `options`, as a task of a job array does.
pub(crate) fn run_array_task(options: &CompareOptions) -> Result<(), CompareError> {
    let plan = CampaignPlan::load(&plan_path(&options.folder))?;
    plan.approaches.iter().try_for_each(Approach::check)?;
    run_plan(&plan, options, &mut |_| {}).map(drop)
}

/// Returns the numbers of all runs of the campaign or of its shard, in ascending order.
fn run_plan(
    plan: &CampaignPlan,
    options: &CompareOptions,
    observe: &mut dyn FnMut(CompareEvent<'_>),
) -> Result<Vec<usize>, CompareError> {
    let CompareOptions { folder, worker_program, threads, cancel, .. } = options;
    let shard = if let Executor::Shard(shard) = options.executor { Some(shard) } else { None };
    let different = |cause| Err(CompareError::DifferentCampaign(file_error(folder, None, cause)));
    if options.submitted_id.as_ref().is_some_and(|id| *id != plan.id) {
        return different("this is not the campaign for which the job was submitted");
    } else if shard.is_none()
        && folder.exists()
        && slurm_job_of(folder)?.is_queued_without(&plan.id)
    {
        // A campaign that is queued owns its folder, even before it has a row.
        return different("a different campaign is queued here in Slurm, and is not canceled");
    }
    let mut store = ResultStore::open(folder, plan, shard)?;
    let shard = shard.unwrap_or(Shard::WHOLE);
    let (runs, missing) = (plan.runs(shard).collect_vec(), store.missing(shard).collect_vec());
    observe(CompareEvent::Started { done: runs.len() - missing.len(), all: runs.len() });
    match &options.executor {
        _ if missing.is_empty() => {}
        Executor::Slurm(slurm) => {
            let threads = threads.unwrap_or(1);
            let mut work = ShardedCampaign { store, worker_program, threads };
            let notify = &mut |event| observe(CompareEvent::Slurm(event));
            slurm_job_of(folder)?.run(&mut work, slurm, threads, cancel, notify)?;
        }
        Executor::Local | Executor::Shard(_) => {
            let take = |row| store.append(&row).map(|()| observe(CompareEvent::Measured(&row)));
            run_here(plan, &missing, options, take)?;
            store.sync()?;
        }
    }
    Ok(runs)
}
