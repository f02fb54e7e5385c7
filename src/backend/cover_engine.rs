//! The solvers of other makers on an exact cover in its own right, here or in a worker process.

use std::io;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use trichrome_encodings::plain_cover;
use trichrome_model::exact_cover::ExactCover;
use trichrome_model::{Graph, Instance};

use super::dlx;
use super::sat::{self, SatSolver};
use super::search::{End, Failure};
use super::xcc::OnCover;
use crate::budget::Budget;
use crate::exec::{ParentLink, WorkerError, WorkerHandle, WorkerJob, WorkerProgram};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum CoverEngine {
    Dlx,
    Sat(SatSolver),
}

/// A search for a worker to do.
#[derive(Serialize, Deserialize)]
pub(crate) struct CoverJob(CoverEngine, ExactCover);

#[derive(Serialize, Deserialize)]
pub(crate) enum CoverReply {
    Solution(Vec<usize>),
    Done(Result<End, Failure>),
}

impl WorkerJob for CoverJob {
    const KIND: &'static str = "cover";
    type Reply = CoverReply;
}

impl CoverEngine {
    /// Visits the solutions of `problem`. dlx-rs runs in the worker `program`, if there is one and it may have to
    /// be stopped.
    pub(crate) fn search(
        &self,
        problem: &ExactCover,
        program: Option<&WorkerProgram>,
        budget: &Budget,
        visit: &mut OnCover<'_>,
    ) -> Result<End, Failure> {
        match (self, program.filter(|_| !budget.is_unlimited())) {
            (Self::Sat(solver), _) => sat::search_cover(solver, problem, budget, visit),
            (Self::Dlx, Some(program)) => {
                CoverJob(self.clone(), problem.clone()).delegate(program, budget, visit)
            }
            (Self::Dlx, None) => {
                let plain = plain_cover::reduce(problem).map_err(Failure::Declined)?;
                let own = |chosen: &[usize]| {
                    chosen
                        .iter()
                        .copied()
                        .filter(|&it| it < problem.option_count())
                        .collect::<Vec<_>>()
                };
                Ok(dlx::search(dlx::load(&plain), budget, &mut |chosen| visit(&own(chosen))))
            }
        }
    }
}

impl CoverJob {
    fn delegate(
        &self,
        program: &WorkerProgram,
        budget: &Budget,
        visit: &mut OnCover<'_>,
    ) -> Result<End, Failure> {
        // The protocol sends an instance with every job.
        let empty = Graph::new(0, [])
            .and_then(|graph| Instance::new(graph, 0))
            .expect("it is within all limits");
        let mut worker = WorkerHandle::new(program.clone());
        let mut running = worker
            .start(&empty, self, budget)
            .map_err(|error| Failure::Crashed(format!("its worker did not start: {error}")))?;
        loop {
            match running.receive() {
                Ok(CoverReply::Solution(chosen)) if visit(&chosen).is_break() => {
                    return Ok(End::StoppedByCaller);
                }
                Ok(CoverReply::Solution(_)) => {}
                Ok(CoverReply::Done(end)) => return end,
                Err(WorkerError::OutOfBudget) => return Ok(End::OutOfBudget),
                Err(error) => return Err(Failure::Crashed(error.to_string())),
            }
        }
    }

    /// Makes this process a worker that searches, until its parent is gone.
    pub(crate) fn serve() -> io::Result<()> {
        let parent = ParentLink::<Self>::connect()?;
        parent.serve(|_, Self(engine, problem)| {
            let end = engine.search(&problem, None, &Budget::default(), &mut |chosen| {
                parent
                    .send(&CoverReply::Solution(chosen.to_vec()))
                    .map_or(ControlFlow::Break(()), ControlFlow::Continue)
            });
            parent.send(&CoverReply::Done(end))
        })
    }
}
