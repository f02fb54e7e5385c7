//! Puts one question about an exact cover to one backend, and checks what that shows.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use trichrome_formats::CoverProblem;
use trichrome_model::exact_cover::CoverSolution;

use crate::backend::xcc::{self, XccSettings};
use crate::backend::{CoverEngine, End, Engine, Failure};
use crate::budget::Budget;
use crate::question::{
    Backend, Count, Error, Options, Progress, Status, Task, UnknownReason, out_of_budget,
    panic_message,
};
use crate::task::engines::engine;

/// One backend's answer to a question about an exact cover.
#[derive(Clone, Debug)]
pub struct CoverAnswer {
    pub(crate) task: Task,
    pub(super) count: Count,
    /// The first two.
    pub(super) solutions: Vec<CoverSolution>,
    pub(crate) progress: Progress,
    backend: String,
    time: Duration,
    /// The nodes of its search tree, if the backend tells them.
    pub(crate) nodes: Option<u64>,
}

impl CoverAnswer {
    pub(crate) fn unknown(task: Task, backend: String, reason: UnknownReason) -> Self {
        let (count, solutions, time) = Default::default();
        Self {
            task,
            count,
            solutions,
            progress: Progress::Unfinished(reason),
            backend,
            time,
            nodes: None,
        }
    }

    /// The verdict, in the words of [`solve`](crate::solve), [`unique`](crate::unique) or [`count`](crate::count).
    pub fn status(&self) -> Status {
        self.task.status(self.solutions.len(), self.progress == Progress::Exhausted)
    }

    /// Whether the question was answered. A count that reached its limit is definite.
    pub fn is_definite(&self) -> bool {
        !matches!(self.progress, Progress::Unfinished(_))
    }

    /// How many solutions were found. A search stops at one for `Solve`, and two for `Unique`.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// The first solution found.
    pub fn solution(&self) -> Option<&CoverSolution> {
        self.solutions.first()
    }

    /// A second solution.
    pub fn other(&self) -> Option<&CoverSolution> {
        self.solutions.get(1)
    }

    /// The name of the backend that answered.
    pub fn backend(&self) -> &str {
        &self.backend
    }

    /// The wall-clock time of the reduction and the search.
    pub fn time(&self) -> Duration {
        self.time
    }
}

/// Answers `task` for an exact cover. The backend is [`Backend::Xcc`] by default, and may be dlx-rs or any SAT
/// solver. Every solution that is shown has passed a checker.
///
/// ```
/// use trichrome::cover::CoverProblem;
/// use trichrome::{Options, Task};
///
/// let problem = CoverProblem::parse("a b c | x\na x\nb c x\nb\nc\na b c\n")?;
/// assert_eq!(trichrome::cover(&problem, Task::Count, &Options::new())?.count(), &2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn cover(problem: &CoverProblem, task: Task, options: &Options) -> Result<CoverAnswer, Error> {
    answer(problem, task, options, &options.budget(), None)
}

/// It is shown each solution as that is found.
pub(crate) type CoverLister<'a> = dyn FnMut(CoverSolution) -> ControlFlow<()> + 'a;

/// The solver of another maker that `backend` names, or `None` for our own.
pub(crate) fn outside_engine(
    backend: &Backend,
    options: &Options,
) -> Result<Option<CoverEngine>, Error> {
    match (backend, engine(backend, options)?) {
        (Backend::Auto | Backend::Xcc, _) => Ok(None),
        (Backend::Dlx, _) => Ok(Some(CoverEngine::Dlx)),
        (_, Engine::Sat(solver, _)) => Ok(Some(CoverEngine::Sat(solver))),
        _ => Err(Error::Unsuitable(format!(
            "{backend} is only for colorings; an exact cover takes xcc, dlx, sat, cadical or exec:COMMAND"
        ))),
    }
}

pub(crate) fn answer(
    problem: &CoverProblem,
    task: Task,
    options: &Options,
    budget: &Budget,
    mut list: Option<&mut CoverLister<'_>>,
) -> Result<CoverAnswer, Error> {
    let (start, cover, limit) =
        (Instant::now(), problem.cover(), task.limit(options.checked_limit()?));
    let outside = outside_engine(options.chosen_backend(), options)?;
    let backend =
        if outside.is_some() { options.chosen_backend() } else { &Backend::Xcc }.to_string();
    let usual = XccSettings::new(options.kernel());
    let settings = XccSettings {
        visits: if list.is_some() { u64::MAX } else { limit.unwrap_or(2).min(2) },
        limit,
        threads: options.threads.unwrap_or(1),
        memo_bytes: if options.lacks_memo { 0 } else { usual.memo_bytes },
        ..usual
    };
    let (mut solutions, mut visits, mut fault) = (Vec::new(), 0, None);
    let visit = &mut |chosen: &[usize]| {
        let checked = CoverSolution::check(cover, chosen.to_vec())
            .map_err(|invalid| format!("its solution is invalid: {invalid}"));
        match checked.and_then(|it| {
            if solutions.contains(&it) {
                Err("it gave the same solution twice".into())
            } else {
                Ok(it)
            }
        }) {
            Ok(solution) => {
                visits += 1;
                solutions.extend((visits <= 2).then(|| solution.clone()));
                list.as_mut().map_or(ControlFlow::Continue(()), |list| list(solution))?;
            }
            Err(cause) => fault = Some(cause),
        }
        if fault.is_some() || Some(visits) == limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    // A panic becomes that backend's failure, so that the other answers are not lost.
    let searched = panic::catch_unwind(AssertUnwindSafe(|| match outside {
        Some(engine) => engine
            .search(cover, options.worker_program.as_ref(), budget, visit)
            .map(|end| (end, None)),
        None => Ok(xcc::search(cover, settings, budget, visit))
            .map(|it| (it.end, Some((it.count, it.nodes)))),
    }));
    let searched = searched.unwrap_or_else(|panic| Err(Failure::Crashed(panic_message(&*panic))));
    let (end, counted) = fault
        .map_or(searched, |cause| Err(Failure::Crashed(cause)))
        .map_err(|failure| Error::of_backend(backend.clone(), failure))?;
    let (count, nodes) =
        counted.map_or((visits.into(), None), |(count, nodes)| (Count(count), Some(nodes)));
    let (count, progress) = match (limit.map(Count::from), end) {
        (Some(limit), _) if count >= limit => (limit, Progress::Enough),
        (_, End::Exhausted) => (count, Progress::Exhausted),
        (_, End::GaveUp(_)) => (count, Progress::Unfinished(UnknownReason::GaveUp)),
        (_, End::StoppedByCaller) => (count, Progress::Unfinished(UnknownReason::Interrupted)),
        (_, End::OutOfBudget) => (count, out_of_budget(budget)),
    };
    Ok(CoverAnswer { task, count, solutions, progress, backend, time: start.elapsed(), nodes })
}
