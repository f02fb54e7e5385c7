//! Runs the search on one thread, and on all once it has proved long.

use std::ops::ControlFlow;
use std::thread;

use num_bigint::BigUint;
use trichrome_model::exact_cover::ExactCover;

use super::search::{OnCover, XccSearch, XccTask};
use super::settings::XccSettings;
use super::shares::{SharedCounters, TaskShare};
use super::tables::CoverTables;
use crate::backend::search::End;
use crate::budget::{Budget, Cancel};

/// The work of one thread before the others join, which takes about 20 ms.
const FIRST_WORK: u64 = 20_000_000;

/// Threads keep their visits until the end, so they are used only if there are few.
const MAX_SHARED_VISITS: u64 = 2;

/// There are to be so many tasks for each thread, unless the top of the tree would have over so many nodes.
const TASKS_PER_THREAD: u64 = 400;
const MAX_TOP_NODES: u64 = 200_000;

pub(crate) struct XccOutcome {
    pub(crate) end: End,
    /// It may be beyond the limit.
    pub(crate) count: BigUint,
    pub(crate) nodes: u64,
}

/// An outcome, with the solutions that are yet to be visited.
type KeptOutcome = (XccOutcome, Vec<Vec<usize>>);

/// Counts the solutions of `problem`, and shows `visit` the first of them.
pub(crate) fn search(
    problem: &ExactCover,
    settings: XccSettings,
    budget: &Budget,
    visit: &mut OnCover<'_>,
) -> XccOutcome {
    let has_multiplicities = problem.has_multiplicities();
    let size = CoverTables::size(
        problem,
        has_multiplicities,
        problem.option_count(),
        problem.primary_count(),
    );
    let occurrences =
        size.is_none_or(|size| size > settings.table_bytes).then(|| problem.occurrences());
    let mut task = XccTask {
        problem,
        has_multiplicities,
        occurrences,
        settings: XccSettings { threads: 1, ..settings },
    };
    let alone = |task: &XccTask<'_>, visit: &mut OnCover<'_>| {
        let counters = SharedCounters::default();
        outcome_of(&mut XccSearch::new(task, budget, &counters, visit))
    };
    if settings.threads < 2 || settings.visits > MAX_SHARED_VISITS {
        return alone(&task, visit);
    }
    let brief = &budget.for_work(settings.threshold(FIRST_WORK));
    let (mut kept, saved_nodes) = keeping_visits(&task, brief, &SharedCounters::default(), None);
    if (kept.0.end == End::OutOfBudget || settings.is_eager) && !budget.is_spent() {
        // Each thread has a memo of its own, so they would repeat each other's work.
        if saved_nodes > 4 * kept.0.nodes {
            return alone(&task, visit);
        }
        task.settings = settings;
        kept = on_all_threads(&task, budget);
    }
    let _ = kept.1.iter().take(settings.visits as usize).try_for_each(|solution| visit(solution));
    kept.0
}

fn outcome_of(search: &mut XccSearch<'_, '_>) -> XccOutcome {
    let end = search.run();
    XccOutcome { end, count: search.count(), nodes: search.nodes }
}

/// Runs one thread's search. Returns the nodes that its memo has saved too.
fn keeping_visits(
    task: &XccTask<'_>,
    budget: &Budget,
    counters: &SharedCounters,
    width: Option<f64>,
) -> (KeptOutcome, u64) {
    let mut solutions = Vec::new();
    let keep = &mut |solution: &[usize]| {
        solutions.push(solution.to_vec());
        ControlFlow::Continue(())
    };
    let mut search = XccSearch::new(task, budget, counters, keep);
    search.share = width.map(|width| TaskShare::new(Some(counters), width));
    let (outcome, saved_nodes) = (outcome_of(&mut search), search.saved_nodes);
    ((outcome, solutions), saved_nodes)
}

fn on_all_threads(task: &XccTask<'_>, budget: &Budget) -> KeptOutcome {
    let (width, counters, stop) =
        (task_width(task, budget), SharedCounters::default(), Cancel::new());
    let budget = &budget.until(&stop);
    let work = || {
        let (kept, _) = keeping_visits(task, budget, &counters, Some(width));
        if kept.0.end == End::StoppedByCaller {
            stop.cancel();
        }
        kept
    };
    thread::scope(|scope| {
        let others: Vec<_> = (1..task.settings.threads).map(|_| scope.spawn(work)).collect();
        others.into_iter().fold(work(), |(mut all, mut solutions), thread| {
            let (own, more) = thread.join().expect("the search does not panic");
            all.end = if own.end == End::StoppedByCaller || all.end == End::Exhausted {
                own.end
            } else {
                all.end
            };
            (all.count, all.nodes) = (all.count + own.count, all.nodes + own.nodes);
            solutions.extend(more);
            (all, solutions)
        })
    })
}

/// The least width at which there are enough tasks, as found by ever deeper walks that take none.
fn task_width(task: &XccTask<'_>, budget: &Budget) -> f64 {
    let wanted = task.settings.threshold(TASKS_PER_THREAD).max(2) * task.settings.threads as u64;
    let (counters, mut width, mut spent) = (SharedCounters::default(), wanted as f64, 0);
    while width < 1e100 && !budget.is_spent() {
        let ignore = &mut |_: &[usize]| ControlFlow::Continue(());
        let mut walk = XccSearch::new(task, budget, &counters, ignore);
        walk.share = Some(TaskShare::new(None, width));
        spent += outcome_of(&mut walk).nodes + task.problem.option_count() as u64 / 10;
        if walk.share.is_some_and(|share| share.seen >= wanted) || spent > MAX_TOP_NODES {
            break;
        }
        width *= 4.0;
    }
    width
}
