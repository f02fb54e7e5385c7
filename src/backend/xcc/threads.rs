//! Runs the search on one thread, and on all once it has proved long.

use std::ops::ControlFlow;
use std::{panic, thread};

use num_bigint::BigUint;
use trichrome_model::exact_cover::ExactCover;

use super::pool::PartPool;
use super::search::{OnCover, XccSearch, XccTask};
use super::settings::XccSettings;
use super::tables::CoverTables;
use crate::backend::search::End;
use crate::budget::Budget;

/// Threads keep their visits until the end, so they are used only if there are few.
const MAX_SHARED_VISITS: u64 = 2;

pub(crate) struct XccOutcome {
    pub(crate) end: End,
    /// It may be beyond the limit.
    pub(crate) count: BigUint,
    pub(crate) nodes: u64,
}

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
    let threads = if settings.visits > MAX_SHARED_VISITS { 1 } else { settings.threads };
    let settings = XccSettings { threads, ..settings };
    let (task, pool) = (
        &XccTask { problem, has_multiplicities, occurrences, settings },
        &PartPool::of_whole_tree(),
    );
    let work = |visit: &mut OnCover<'_>, start_others: &mut dyn FnMut()| {
        let mut search = XccSearch::new(task, budget, pool, visit, start_others);
        let end = search.run();
        XccOutcome { end, count: search.count(), nodes: search.nodes }
    };
    if threads < 2 {
        return work(visit, &mut || {});
    }
    let keeping_visits = |start_others: &mut dyn FnMut()| {
        let mut solutions = Vec::new();
        let keep = &mut |solution: &[usize]| {
            solutions.push(solution.to_vec());
            ControlFlow::Continue(())
        };
        (work(keep, start_others), solutions)
    };
    let (outcome, solutions) = thread::scope(|scope| {
        let mut others = Vec::new();
        let start = |_| scope.spawn(|| keeping_visits(&mut || {}));
        let (mut all, mut solutions) =
            keeping_visits(&mut || others.extend((1..threads).map(start)));
        for thread in others {
            let (own, more) = thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            if own.end == End::StoppedByCaller || all.end == End::Exhausted {
                all.end = own.end;
            }
            (all.count, all.nodes) = (all.count + own.count, all.nodes + own.nodes);
            solutions.extend(more);
        }
        (all, solutions)
    });
    let _ =
        solutions.iter().take(settings.visits as usize).try_for_each(|solution| visit(solution));
    outcome
}
