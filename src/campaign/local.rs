//! Does runs on this machine: each thread has one worker process, and makes a row of what that measures.

use std::io;
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;
use trichrome_model::Instance;

use super::error::CompareError;
use super::measure::{MeasureJob, MeasureReply};
use super::options::CompareOptions;
use super::plan::CampaignPlan;
use super::provenance::{Machine, solver};
use super::row::{Measurement, ResultRow, RunOutcome, VERSION};
use super::settings::RunSettings;
use crate::budget::{Budget, Cancel};
use crate::exec::{WorkerError, WorkerHandle, core_count, run_locally};

/// A worker that has not stopped itself this many seconds after its timeout is killed.
const KILL_DELAY: f64 = 30.0;

/// A signal that ends a whole job may reach a worker this much sooner than its parent.
const SIGNAL_LAG: Duration = Duration::from_millis(200);

/// What programs say when an allocation fails.
const LACK_OF_MEMORY: [&str; 3] = ["memory allocation", "bad_alloc", "out of memory"];

/// Does the `runs` of `plan`, and gives each row to `take` as soon as its run has ended.
pub(super) fn run_here(
    plan: &CampaignPlan,
    runs: &[usize],
    options: &CompareOptions,
    mut take: impl FnMut(ResultRow) -> Result<(), CompareError>,
) -> Result<(), CompareError> {
    let solvers = &plan.approaches.iter().map(|it| solver(&it.options().backends[0])).collect_vec();
    let machine = &Machine::this();
    let start = |stop: Cancel| {
        let mut worker = WorkerHandle::new(options.worker_program.clone());
        move |&run: &usize| {
            let (instance, repeat, approach) = plan.position(run);
            let planned = &plan.instances[instance];
            let seed = plan.settings.seed.wrapping_add(repeat as u64);
            let job = MeasureJob {
                approach: plan.approaches[approach].clone(),
                settings: RunSettings { seed, ..plan.settings },
                is_puzzle: planned.is_puzzle,
            };
            let result = measure(&mut worker, &planned.instance, &job, &stop).transpose()?;
            Some(result.map(|result| ResultRow {
                version: VERSION,
                campaign: plan.id.clone(),
                run,
                runs: plan.run_count(),
                instance: planned.name.clone(),
                instance_number: instance + 1,
                hash: planned.hash.clone(),
                vertices: planned.instance.graph().vertex_count(),
                edges: planned.instance.graph().edge_count(),
                colors: planned.instance.color_count(),
                puzzle: planned.is_puzzle,
                task: plan.settings.task,
                approach: job.approach.to_string(),
                approach_number: approach + 1,
                backend: job.approach.backend,
                repeat: repeat + 1,
                seed,
                timeout: plan.settings.limits.seconds,
                memory_limit_mb: plan.settings.limits.megabytes,
                result,
                trichrome: env!("CARGO_PKG_VERSION").into(),
                solver: solvers[approach].clone(),
                machine: machine.clone(),
            }))
        }
    };
    let threads = options.threads.unwrap_or_else(core_count);
    run_locally(runs, threads, &options.cancel, start, |row| {
        take(row.map_err(CompareError::Worker)?)
    })
}

/// Returns what came of a run, unless `stop` was canceled before it was over.
fn measure(
    worker: &mut WorkerHandle<MeasureJob>,
    instance: &Instance,
    job: &MeasureJob,
    stop: &Cancel,
) -> io::Result<Option<Measurement>> {
    let start = Instant::now();
    let mut ask = || -> io::Result<Result<MeasureReply, WorkerError>> {
        if !job.is_puzzle {
            // A graph is built anew for each run, so that none profits from cliques found before.
            worker.forget_graph();
        }
        let time_limit = Duration::try_from_secs_f64(job.settings.limits.seconds + KILL_DELAY).ok();
        let mut running =
            worker.start(instance, job, &Budget::new(time_limit, Some(stop.clone())))?;
        let reply = running.receive();
        if reply.as_ref().is_ok_and(|reply| reply.is_worker_reusable) {
            running.keep_worker();
        }
        Ok(reply)
    };
    let reply = match ask()? {
        Ok(reply) if reply.was_cold => ask()?,
        reply => reply,
    };
    let lost = |outcome, reason| Measurement {
        seconds: start.elapsed().as_secs_f64(),
        ..Measurement::empty(job.settings.task, outcome, reason)
    };
    let mut measurement = match reply {
        Ok(reply) => reply.measurement,
        Err(WorkerError::OutOfBudget) if stop.is_canceled() => return Ok(None),
        Err(WorkerError::OutOfBudget) => lost(RunOutcome::Timeout, None),
        Err(failure) => lost(RunOutcome::Crashed, Some(failure.to_string())),
    };
    if measurement.outcome == RunOutcome::Crashed {
        let reason = measurement.reason.as_deref().unwrap_or_default().to_lowercase();
        if !LACK_OF_MEMORY.iter().any(|words| reason.contains(words)) {
            thread::sleep(SIGNAL_LAG);
            return Ok((!stop.is_canceled()).then_some(measurement));
        }
        measurement.outcome = RunOutcome::OutOfMemory;
    }
    Ok(Some(measurement))
}
