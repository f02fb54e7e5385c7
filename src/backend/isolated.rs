//! Any backend, run in a worker process so that it can be stopped at any moment.

use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use trichrome_encodings::Preserves;
use trichrome_model::Color;

use super::Engine;
use super::search::{End, Failure, OnSolution, Outcome, Query, Search, SearchResult, StandsFor};
use crate::budget::Budget;
use crate::exec::{ParentLink, WorkerError, WorkerHandle, WorkerJob, WorkerProgram};

/// How long a worker may go on once its visitor has had enough. It stops by itself at the query's
/// `most_visits`, and is then kept for the next instance.
const WIND_DOWN: Duration = Duration::from_millis(100);

/// A search for a worker to do.
#[derive(Serialize, Deserialize)]
pub(crate) struct SearchJob {
    engine: Engine,
    need: Preserves,
    most_visits: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum SearchReply {
    Solution(Vec<Color>, StandsFor),
    Done(SearchResult),
}

impl WorkerJob for SearchJob {
    const KIND: &'static str = "search";
    type Reply = SearchReply;
}

/// An engine that searches in a worker.
pub(crate) struct Isolated {
    worker: WorkerHandle<SearchJob>,
    engine: Engine,
}

impl Isolated {
    pub(crate) fn new(program: WorkerProgram, engine: Engine) -> Self {
        Self { worker: WorkerHandle::new(program), engine }
    }
}

impl Search for Isolated {
    fn search(&mut self, query: &Query<'_>, visit: &mut OnSolution<'_>) -> SearchResult {
        let Query { instance, need, most_visits, budget, .. } = *query;
        let job = SearchJob { engine: self.engine.clone(), need, most_visits };
        let running = self.worker.start(instance, &job, budget);
        let mut running = running
            .map_err(|error| Failure::Crashed(format!("its worker did not start: {error}")))?;
        let mut stopped = false;
        loop {
            match running.receive() {
                Ok(SearchReply::Solution(..)) if stopped => {}
                Ok(SearchReply::Solution(colors, stands_for)) => {
                    stopped = visit(&colors, stands_for).is_break();
                    if stopped {
                        running.set_budget(Budget::new(Some(WIND_DOWN), None));
                    }
                }
                Ok(SearchReply::Done(outcome)) => {
                    running.keep_worker();
                    return outcome;
                }
                Err(_) if stopped => return Ok(Outcome::new(End::StoppedByCaller, &[])),
                Err(WorkerError::OutOfBudget) => return Ok(Outcome::new(End::OutOfBudget, &[])),
                Err(error) => return Err(Failure::Crashed(error.to_string())),
            }
        }
    }
}

impl SearchJob {
    /// Makes this process a worker that searches, until its parent is gone.
    pub(crate) fn serve() -> io::Result<()> {
        let parent = ParentLink::<Self>::connect()?;
        parent.serve(|instance, Self { engine, need, most_visits }| {
            let budget = Budget::default();
            let query = Query { most_visits, ..Query::new(instance, need, &budget) };
            let start = Instant::now();
            let mut visits = 0;
            let outcome = engine.start().search(&query, &mut |colors, stands_for| {
                visits += 1;
                let sent = parent.send(&SearchReply::Solution(colors.to_vec(), stands_for));
                if sent.is_err() || Some(visits) == most_visits {
                    return ControlFlow::Break(());
                }
                ControlFlow::Continue(())
            });
            let timed = |outcome| Outcome { own_time: Some(start.elapsed()), ..outcome };
            parent.send(&SearchReply::Done(outcome.map(timed)))
        })
    }
}
