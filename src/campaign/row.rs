//! One line of `results.jsonl`: a run, with all that it takes to understand it.
//!
//! Every field here is part of a released format. Add fields with a default; change none.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use trichrome_model::{MAX_COLORS, named_choices};

use super::provenance::Machine;
use super::settings::CompareTask;
use crate::question::Status;

pub(super) const VERSION: u32 = 1;

/// One run of one approach on one instance.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ResultRow {
    pub(crate) version: u32,
    pub(crate) campaign: String,
    /// These are the run's number from 1, and how many runs the campaign has.
    pub(crate) run: usize,
    pub(crate) runs: usize,

    pub(crate) instance: String,
    pub(crate) instance_number: usize,
    pub(crate) hash: String,
    pub(crate) vertices: usize,
    pub(crate) edges: usize,
    pub(crate) colors: usize,
    pub(crate) puzzle: bool,

    pub(crate) task: CompareTask,
    pub(crate) approach: String,
    pub(crate) approach_number: usize,
    pub(crate) backend: String,
    pub(crate) repeat: usize,
    pub(crate) seed: u64,
    pub(crate) timeout: f64,
    pub(crate) memory_limit_mb: u64,

    #[serde(flatten)]
    pub(crate) result: Measurement,

    pub(crate) trichrome: String,
    pub(crate) solver: String,
    pub(crate) machine: Machine,
}

impl ResultRow {
    /// The name of the instance.
    pub fn instance(&self) -> &str {
        &self.instance
    }

    /// The number of colors, unless any number could be used.
    pub fn color_limit(&self) -> Option<usize> {
        // Stored rows spell "no limit" as the most colors that there can be.
        (self.task != CompareTask::Chromatic || self.colors != MAX_COLORS).then_some(self.colors)
    }

    /// The backend with the choices for its reduction, such as `sat order symmetry=clique`.
    pub fn approach(&self) -> &str {
        &self.approach
    }

    /// How the run ended.
    pub fn outcome(&self) -> RunOutcome {
        self.result.outcome
    }

    /// What the run found, even if too late.
    pub fn status(&self) -> Status {
        self.result.status
    }

    /// The time of the run by the wall clock.
    pub fn seconds(&self) -> f64 {
        self.result.seconds
    }

    /// The whole row as it is stored, with its counts, bounds, memory, work and provenance.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("its keys are strings")
    }

    /// The time of the run, if it solved its instance.
    pub(crate) fn solved_in(&self) -> Option<f64> {
        (self.outcome() == RunOutcome::Solved).then_some(self.seconds())
    }

    /// The name of the instance, with the number of colors where that is a choice.
    pub(crate) fn label(&self) -> String {
        match self.color_limit().filter(|_| !self.puzzle) {
            Some(colors) => format!("{}, k = {colors}", self.instance),
            None => self.instance.clone(),
        }
    }
}

named_choices! {
    /// How a run ended.
    pub enum RunOutcome {
        /// The run gave a definite answer within its limits.
        #[default]
        Solved = "solved",
        /// The run took longer than its timeout.
        Timeout = "timeout",
        /// The run used more memory than its limit.
        OutOfMemory = "out-of-memory",
        /// An incomplete backend had nothing more to try.
        GaveUp = "gave-up",
        /// The approach does not fit the instance or the task.
        Declined = "declined",
        /// The backend broke down, or gave an invalid coloring.
        Crashed = "crashed",
    }
}

/// What a worker found, and what that cost.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Measurement {
    pub(crate) outcome: RunOutcome,
    pub(crate) status: Status,
    pub(crate) reason: Option<String>,
    /// How many solutions were found, in decimal.
    pub(crate) count: Option<String>,
    pub(crate) meaning: Option<String>,
    pub(crate) lower: Option<usize>,
    pub(crate) upper: Option<usize>,
    /// The hashes of the first two solutions, which have passed the checker.
    pub(crate) solutions: Vec<String>,

    /// This time is by the wall clock.
    pub(crate) seconds: f64,
    pub(crate) cpu_seconds: Option<f64>,
    pub(crate) reduction_seconds: Option<f64>,
    pub(crate) solving_seconds: Option<f64>,
    pub(crate) peak_mb: Option<f64>,
    pub(crate) size: IndexMap<String, u64>,
    pub(crate) work: IndexMap<String, u64>,
}

impl Measurement {
    /// The measurement of a run that learned nothing.
    pub(super) fn empty(task: CompareTask, outcome: RunOutcome, reason: Option<String>) -> Self {
        Self { outcome, status: task.open_status(), reason, ..Self::default() }
    }

    /// The status, with the numbers that belong to it.
    pub(crate) fn claim(&self) -> String {
        match (self.status, &self.count, self.lower, self.upper) {
            (Status::Exact | Status::AtLeast, Some(count), ..) => {
                format!("{} {count}", self.status)
            }
            (Status::Optimal, _, Some(lower), _) => format!("optimal {lower}"),
            (Status::Bounded, _, Some(lower), Some(upper)) => format!("bounded {lower} to {upper}"),
            (status, ..) => status.to_string(),
        }
    }
}
