//! What a search found, and what may be concluded from it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;
use trichrome_model::{Coloring, Vertex, named_choices};

use super::cubes::{CubeProgress, CubeProofs};
use super::lower_bound::LowerBound;
use super::{Meaning, Question, Task};
use crate::backend::Work;

named_choices! {
    /// The verdict on one instance.
    pub enum Status {
        /// There is a coloring.
        Colorable = "colorable",
        /// A finished search found no coloring.
        Uncolorable = "uncolorable",
        /// A finished search found exactly one solution.
        Unique = "unique",
        /// There are at least two solutions.
        Multiple = "multiple",
        /// A finished search for a unique solution found none at all.
        None = "none",
        /// A finished search counted all colorings.
        Exact = "exact",
        /// The count stopped early.
        AtLeast = "at-least",
        /// A coloring has as few colors as a lower bound allows.
        Optimal = "optimal",
        /// The search ended before the bounds on the chromatic number met.
        Bounded = "bounded",
        /// The search ended before it could tell.
        #[default]
        Unknown = "unknown",
        /// The checker passed a coloring that came from elsewhere.
        #[doc(hidden)]
        Valid = "valid",
        /// The checker rejected a coloring that came from elsewhere.
        #[doc(hidden)]
        Invalid = "invalid",
        /// A certificate holds.
        #[doc(hidden)]
        Verified = "verified",
        /// A certificate does not hold.
        #[doc(hidden)]
        Rejected = "rejected",
    }
}

impl Task {
    /// The statuses that its answers can have.
    pub(crate) fn statuses(self) -> &'static [Status] {
        match self {
            Self::Solve => &[Status::Colorable, Status::Uncolorable, Status::Unknown],
            Self::Unique => &[Status::Unique, Status::Multiple, Status::None, Status::Unknown],
            Self::Count => &[Status::Exact, Status::AtLeast],
        }
    }

    /// The number of solutions at which its search stops.
    pub(crate) fn limit(self, count_limit: Option<u64>) -> Option<u64> {
        match self {
            Self::Solve => Some(1),
            Self::Unique => Some(2),
            Self::Count => count_limit,
        }
    }

    /// The status of a search that has `found` this many solutions.
    pub(crate) fn status(self, found: usize, is_exhausted: bool) -> Status {
        match (self, found, is_exhausted) {
            (Self::Solve, 1.., _) => Status::Colorable,
            (Self::Solve, 0, true) => Status::Uncolorable,
            (Self::Unique, 2.., _) => Status::Multiple,
            (Self::Unique, 1, true) => Status::Unique,
            (Self::Unique, 0, true) => Status::None,
            (Self::Solve | Self::Unique, _, false) => Status::Unknown,
            (Self::Count, _, true) => Status::Exact,
            (Self::Count, _, false) => Status::AtLeast,
        }
    }
}

/// A number of colorings, of any size.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, number: &u64) -> bool {
        self.to_u64() == Some(*number)
    }
}

/// Why a search stopped where it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// It found every solution.
    Exhausted,
    /// It found as many as the question needs.
    Enough,
    Unfinished(UnknownReason),
}

/// Why an answer is not definite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnknownReason {
    TimedOut,
    Interrupted,
    /// An incomplete backend had no color left for this vertex.
    Stuck(Vertex),
    /// An incomplete backend had nothing more to try.
    GaveUp,
    /// No answer can be trusted, because the backends disagree or have failed.
    Untrusted,
}

/// One backend's answer to one question.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) question: Question,
    pub(crate) count: Count,
    /// The first two different solutions.
    pub(crate) colorings: Vec<Coloring>,
    pub(crate) progress: Progress,
    pub(crate) backend: String,
    pub(crate) time: Duration,
    pub(crate) reduction_time: Option<Duration>,
    pub(crate) work: Work,
    /// The bound that rules out a coloring, where one does.
    pub(crate) lower_bound: Option<Arc<LowerBound>>,
    /// How far its cubes have come, if it was split, and any proofs of them.
    pub(crate) cubes: Option<CubeProgress>,
    pub(crate) cube_proofs: Option<Arc<CubeProofs>>,
}

impl Answer {
    /// An `unknown` answer, for a backend whose claims cannot be trusted.
    pub(crate) fn untrusted(question: Question, backend: String) -> Self {
        Self {
            question,
            count: Count::default(),
            colorings: Vec::new(),
            progress: Progress::Unfinished(UnknownReason::Untrusted),
            backend,
            time: Duration::ZERO,
            reduction_time: None,
            work: Work::new(),
            lower_bound: None,
            cubes: None,
            cube_proofs: None,
        }
    }

    /// The verdict. One that denies further solutions rests on a finished search.
    pub fn status(&self) -> Status {
        self.question.task.status(self.colorings.len(), self.progress == Progress::Exhausted)
    }

    /// Whether the question was answered. A count that reached its limit is definite.
    pub fn is_definite(&self) -> bool {
        self.unknown_reason().is_none()
    }

    /// The first solution found.
    pub fn coloring(&self) -> Option<&Coloring> {
        self.colorings.first()
    }

    /// A second solution, different from the first in the sense of [`Answer::meaning`].
    pub fn other(&self) -> Option<&Coloring> {
        self.colorings.get(1)
    }

    /// How many solutions were found. A search stops at one for `solve`, and two for `unique`.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// What counted as a different solution.
    pub fn meaning(&self) -> Meaning {
        self.question.meaning
    }

    /// The name of the backend that answered.
    pub fn backend(&self) -> &str {
        &self.backend
    }

    /// The wall-clock time of the reduction and the search.
    pub fn time(&self) -> Duration {
        self.time
    }

    pub(crate) fn unknown_reason(&self) -> Option<UnknownReason> {
        match self.progress {
            Progress::Unfinished(reason) => Some(reason),
            _ => None,
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
