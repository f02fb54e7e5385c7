//! The solvers, behind one search interface.

mod by_cover;
mod cover_engine;
pub(crate) mod custom;
mod dlx;
mod domains;
mod greedy;
mod isolated;
mod native;
mod orbits;
mod propagation;
mod sat;
mod search;
mod step;
mod tournament;
pub(crate) mod xcc;

use serde::{Deserialize, Serialize};
use trichrome_encodings::cover::CoverKind;

use crate::budget::WorkLimit;
pub(crate) use by_cover::CoverSolver;
pub(crate) use cover_engine::{CoverEngine, CoverJob};
pub(crate) use greedy::Greedy;
pub(crate) use isolated::{Isolated, SearchJob};
pub(crate) use native::{Native, TreeSink, record_refutation};
#[cfg(feature = "cadical")]
pub(crate) use sat::AssumingSolver;
pub(crate) use sat::{
    CnfChoices, IncrementalSolver, SatSolver, best_solver, solve_with_proof, split_command,
};
pub(crate) use search::{End, Failure, OnSolution, Outcome, Query, Search, StandsFor, Work};
pub(crate) use step::{Reason, Step};

/// A solver with its settings: all that it takes to start one, here or in a worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Engine {
    Native(WorkLimit),
    Greedy {
        seed: u64,
    },
    Sat(SatSolver, CnfChoices),
    Cover(CoverSolver, CoverKind),
    /// It never goes to a worker.
    #[serde(skip)]
    Custom(custom::Custom),
}

impl Engine {
    pub(crate) fn start(&self) -> Box<dyn Search + Send> {
        match *self {
            Self::Native(work_limit) => Box::new(Native::new(work_limit)),
            Self::Greedy { seed } => Box::new(Greedy::Textbook { seed }),
            Self::Sat(ref solver, choices) => Box::new(sat::Sat::new(solver.clone(), choices)),
            Self::Cover(solver, kind) => Box::new(by_cover::ByCover(solver, kind)),
            Self::Custom(ref solver) => Box::new(solver.clone()),
        }
    }

    /// Whether only a worker process can stop it promptly on a problem of this size.
    pub(crate) fn needs_worker(&self, query: &Query<'_>) -> bool {
        let (graph, colors) = (query.instance.graph(), query.instance.color_count());
        let size = (graph.edge_count() + graph.vertex_count() * colors / 2).saturating_mul(colors);
        match self {
            Self::Native(_) | Self::Greedy { .. } | Self::Custom(_) => false,
            Self::Sat(SatSolver::External(_), _) => false,
            Self::Sat(..) => size > sat::PROMPT_CLAUSES,
            Self::Cover(solver, _) => *solver == CoverSolver::Dlx,
        }
    }
}
