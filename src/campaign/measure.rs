//! The worker's side of a run: it answers one question, and measures itself.
//!
//! The clock starts once the instance is in memory, so neither start-up nor the pipes are counted. A
//! second thread holds the run to its limits: it reports what was used, and ends the process.

use std::io;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use trichrome_encodings::Renamings;
use trichrome_model::{Coloring, Instance};

use super::approach::Approach;
use super::provenance::Fingerprint;
use super::row::{Measurement, RunOutcome};
use super::settings::{CompareTask, RunSettings};
use crate::backend::Work;
use crate::chromatic::Chromatic;
use crate::exec::{ParentLink, WorkerJob, WorkerProgram, lock, usage};
use crate::question::{Answer, Backend, Meaning, Options, Status, UnknownReason};
use crate::task::{Observer, Runner, minimize};

/// How long a backend has after its timeout to return, and tell how far it came.
const GRACE: f64 = 0.25;

const POLL: Duration = Duration::from_millis(10);

/// A first run that is shorter than this is mostly page faults and cold caches.
const COLD_SECONDS: f64 = 0.01;

/// A worker that has kept more heap than this is replaced, so that no later run is charged for it.
const REUSABLE_MB: f64 = 4.0;

/// The units of work that tell the size of a reduction.
const SIZES: [&str; 4] = ["variables", "clauses", "items", "options"];

/// A run for a worker to do.
#[derive(Serialize, Deserialize)]
pub(crate) struct MeasureJob {
    pub(super) approach: Approach,
    pub(super) settings: RunSettings,
    /// The cliques of a puzzle's board belong to its whole collection, so no run is charged for them.
    pub(super) is_puzzle: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct MeasureReply {
    pub(super) measurement: Measurement,
    pub(super) is_worker_reusable: bool,
    /// Whether the same run, done again, would be a fairer measure.
    pub(super) was_cold: bool,
}

impl WorkerJob for MeasureJob {
    const KIND: &'static str = "measure";
    const USES_SCRATCH_FOLDER: bool = true;
    type Reply = MeasureReply;
}

/// The clocks of the run that is under way.
struct ActiveRun {
    settings: RunSettings,
    start: Instant,
    /// These are the processor time at the start, and the most since, descendants included.
    cpu_time: Option<Duration>,
    most_cpu_time: Option<Duration>,
}

impl MeasureJob {
    /// Makes this process, which runs `program`, a worker that does runs until its parent is gone.
    pub(crate) fn serve(program: &WorkerProgram) -> io::Result<()> {
        let (parent, active) = (ParentLink::<Self>::connect()?, Arc::default());
        let (reporter, watched) = (parent.clone(), Arc::clone(&active));
        thread::spawn(move || enforce_limits(&reporter, &watched));

        let mut runners = Vec::<(Approach, Runner)>::new();
        parent.serve(|instance, job| {
            if job.is_puzzle {
                instance.full_cliques().for_each(drop);
            }
            // An approach keeps its runner, and with it what it has worked out about a board.
            let options = &job.options(program);
            let earlier = runners.iter().position(|(approach, _)| *approach == job.approach);
            let (is_cold, at) = (earlier.is_none(), earlier.unwrap_or(runners.len()));
            if is_cold {
                runners.push((job.approach, Runner::new(options)));
            }
            let measurement = measure(job.settings, options, &mut runners[at].1, instance, &active);
            let is_worker_reusable = measurement.outcome != RunOutcome::Crashed
                && usage::private_megabytes().is_none_or(|kept| kept <= REUSABLE_MB)
                && !usage::has_had_children();
            let was_cold = is_cold && is_worker_reusable && measurement.seconds < COLD_SECONDS;
            parent.send(&MeasureReply { measurement, is_worker_reusable, was_cold })
        })
    }

    fn options(&self, program: &WorkerProgram) -> Options {
        let RunSettings { meaning, limits, seed, .. } = self.settings;
        let timeout = Duration::try_from_secs_f64(limits.seconds).ok();
        let options = self.approach.options();
        // `auto` tries dancing links only where it can stop them.
        let worker_program = (options.backends == [Backend::Auto]).then(|| program.clone());
        Options { meaning, limit: limits.count, seed, timeout, worker_program, ..options }
    }
}

/// Reports a run that is beyond a limit, and ends the process.
fn enforce_limits(parent: &ParentLink<MeasureJob>, active: &Mutex<Option<ActiveRun>>) {
    loop {
        thread::sleep(POLL);
        let mut active = lock(active);
        let Some(run) = active.as_mut().filter(|run| run.start.elapsed() > POLL) else {
            continue;
        };
        let cpu_time = usage::cpu_time().map(|own| own + usage::cpu_time_of_descendants());
        run.most_cpu_time = run.most_cpu_time.max(cpu_time);
        let nothing = Measurement::empty(run.settings.task, RunOutcome::Timeout, None);
        let measurement = run.add_usage(Instant::now(), cpu_time, nothing);
        if measurement.outcome == RunOutcome::OutOfMemory
            || measurement.seconds > run.settings.limits.seconds + GRACE
        {
            let reply = MeasureReply { measurement, is_worker_reusable: false, was_cold: false };
            let _ = parent.send(&reply);
            parent.quit();
        }
    }
}

impl ActiveRun {
    /// Adds what has been used so far to `found`, and holds that to the limits.
    fn add_usage(
        &self,
        end: Instant,
        cpu_time: Option<Duration>,
        found: Measurement,
    ) -> Measurement {
        let (seconds, peak_mb) = ((end - self.start).as_secs_f64(), usage::peak_megabytes());
        let cpu_time = cpu_time
            .max(self.most_cpu_time)
            .zip(self.cpu_time)
            .map(|(end, start)| end.saturating_sub(start));
        let outcome = match found.outcome {
            _ if peak_mb.is_some_and(|peak| peak > self.settings.limits.megabytes as f64) => {
                RunOutcome::OutOfMemory
            }
            RunOutcome::Solved if seconds > self.settings.limits.seconds => RunOutcome::Timeout,
            outcome => outcome,
        };
        Measurement {
            outcome,
            seconds,
            cpu_seconds: cpu_time.map(|time| time.as_secs_f64()),
            solving_seconds: Some(
                ((seconds - found.reduction_seconds.unwrap_or(0.0)) * 1e9).round() / 1e9,
            )
            .filter(|_| found.count.is_some() || found.lower.is_some()),
            peak_mb: peak_mb.map(|peak| (peak * 10.0).round() / 10.0),
            ..found
        }
    }
}

fn measure(
    settings: RunSettings,
    options: &Options,
    runner: &mut Runner,
    instance: &Instance,
    active: &Mutex<Option<ActiveRun>>,
) -> Measurement {
    runner.options = options.clone();
    usage::reset_peak();
    *lock(active) = Some(ActiveRun {
        settings,
        cpu_time: usage::cpu_time(),
        most_cpu_time: None,
        start: Instant::now(),
    });
    let read_clocks = || (Instant::now(), usage::cpu_time());
    let (found, (end, cpu_time)) = match settings.task.as_task() {
        Some(task) => {
            let answer =
                runner.answer(options.question(task, instance), instance, Observer::Nothing);
            let stopped = read_clocks();
            (answer.map(|answer| from_answer(settings.task, instance, &answer)), stopped)
        }
        None => {
            let bounds = minimize(instance, options, &options.budget(), &mut |_| {});
            let stopped = read_clocks();
            (bounds.map(|bounds| from_bounds(&bounds)), stopped)
        }
    };
    let found = found.unwrap_or_else(|error| {
        let outcome = if error.is_fault() { RunOutcome::Crashed } else { RunOutcome::Declined };
        Measurement::empty(settings.task, outcome, Some(error.to_string()))
    });
    lock(active).take().expect("only this thread takes it").add_usage(end, cpu_time, found)
}

fn from_work(
    task: CompareTask,
    unknown_reason: Option<UnknownReason>,
    work: &Work,
    reduction: Option<Duration>,
) -> Measurement {
    let outcome = match unknown_reason {
        None => RunOutcome::Solved,
        Some(UnknownReason::TimedOut) => RunOutcome::Timeout,
        Some(_) => RunOutcome::GaveUp,
    };
    let mut found = Measurement::empty(task, outcome, None);
    for (amount, unit) in work {
        let sums = if SIZES.contains(&&**unit) { &mut found.size } else { &mut found.work };
        *sums.entry(unit.to_string()).or_default() += amount;
    }
    Measurement { reduction_seconds: reduction.map(|time| time.as_secs_f64()), ..found }
}

fn from_answer(task: CompareTask, instance: &Instance, answer: &Answer) -> Measurement {
    let renamings = (answer.meaning() == Meaning::UpToRenaming).then(|| Renamings::of(instance));
    let hash = |coloring: &Coloring| {
        let canonical = renamings.as_ref().map(|all| all.canonical(coloring.colors(), &[]));
        let mut hasher = Fingerprint::default();
        hasher
            .numbers(canonical.as_deref().unwrap_or(coloring.colors()).iter().map(|it| it.index()));
        hasher.finish()
    };
    Measurement {
        status: answer.status(),
        count: Some(answer.count().to_string()),
        meaning: (task != CompareTask::Solve).then(|| answer.meaning().to_string()),
        solutions: answer.colorings.iter().map(hash).collect(),
        ..from_work(task, answer.unknown_reason(), &answer.work, answer.reduction_time)
    }
}

fn from_bounds(bounds: &Chromatic) -> Measurement {
    let unknown_reason = (bounds.status() == Status::Bounded)
        .then(|| bounds.unknown_reason.unwrap_or(UnknownReason::GaveUp));
    Measurement {
        status: bounds.status(),
        lower: Some(bounds.lower()),
        upper: bounds.upper(),
        ..from_work(CompareTask::Chromatic, unknown_reason, &bounds.work, bounds.reduction_time)
    }
}
