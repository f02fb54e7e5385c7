//! What is the same for all runs of a campaign: the question and the limits. Stored plans hold these.

use serde::{Deserialize, Serialize};
use trichrome_model::named_choices;

use crate::question::{Meaning, Status, Task};

named_choices! {
    /// The question that is put to each approach.
    pub enum CompareTask {
        /// Is there a coloring?
        #[default]
        Solve = "solve",
        /// Is there exactly one?
        Unique = "unique",
        /// How many are there?
        Count = "count",
        /// How few colors suffice?
        Chromatic = "chromatic",
    }
}

impl CompareTask {
    /// The same question as a [`Task`], unless it is the search for the fewest colors.
    pub(super) fn as_task(self) -> Option<Task> {
        match self {
            Self::Solve => Some(Task::Solve),
            Self::Unique => Some(Task::Unique),
            Self::Count => Some(Task::Count),
            Self::Chromatic => None,
        }
    }

    pub(crate) fn statuses(self) -> &'static [Status] {
        let bounds = &[Status::Optimal, Status::Bounded, Status::Uncolorable];
        self.as_task().map_or(bounds, Task::statuses)
    }

    /// The status of a run that learned nothing.
    pub(super) fn open_status(self) -> Status {
        self.as_task().map_or(Status::Bounded, |task| task.status(0, false))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RunSettings {
    pub(crate) task: CompareTask,
    pub(crate) meaning: Option<Meaning>,
    pub(crate) limits: RunLimits,
    /// In a plan, this is the seed of the first repeat, and each further repeat adds 1.
    pub(crate) seed: u64,
}

/// When a run is stopped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RunLimits {
    pub(crate) seconds: f64,
    pub(crate) megabytes: u64,
    /// The number of colorings at which a count stops.
    pub(crate) count: Option<u64>,
}
