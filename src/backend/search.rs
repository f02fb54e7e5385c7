//! The one interface that every backend implements.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use trichrome_encodings::Preserves;
use trichrome_model::{Color, Instance, Vertex};

use super::step::OnStep;
use crate::budget::{Budget, Meter};

/// Visits solutions until there are no more, the visitor has had enough, or time is up.
pub(crate) trait Search {
    fn search(&mut self, query: &Query<'_>, visit: &mut OnSolution<'_>) -> SearchResult;
}

pub(crate) type SearchResult = Result<Outcome, Failure>;

/// What a search is asked.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub(crate) instance: &'a Instance,
    /// What the visits of an exhausted search must add up to:
    /// - `Existence`: at least one, if there is a solution;
    /// - `Orbits`: exactly one for each coloring up to renaming;
    /// - `Solutions`: visits that stand for each coloring exactly once.
    pub(crate) need: Preserves,
    /// The visitor will stop after this many visits at the latest.
    pub(crate) most_visits: Option<u64>,
    pub(crate) budget: &'a Budget,
    /// It is told each step of a search that colors one vertex at a time. Other searches ignore it.
    pub(crate) tell: Option<&'a OnStep<'a>>,
}

impl<'a> Query<'a> {
    pub(crate) fn new(instance: &'a Instance, need: Preserves, budget: &'a Budget) -> Self {
        Self { instance, need, most_visits: None, budget, tell: None }
    }
}

/// Receives the colors of each solution. They are unchecked.
pub(crate) type OnSolution<'a> = dyn FnMut(&[Color], StandsFor) -> ControlFlow<()> + 'a;

/// The colorings that one visit accounts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum StandsFor {
    Itself,
    /// Itself and all its renamings, none of which will be visited.
    Orbit,
}

/// How a search ended. Only `Exhausted` supports "none", "exact" or "unique".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum End {
    Exhausted,
    StoppedByCaller,
    OutOfBudget,
    /// An incomplete method has nothing more to try, perhaps for want of a color for this vertex.
    GaveUp(Option<Vertex>),
}

impl End {
    /// How a search ends once its `meter` is spent.
    pub(crate) fn of_spent(meter: &Meter<'_>) -> Self {
        if meter.is_out_of_budget() { Self::OutOfBudget } else { Self::GaveUp(None) }
    }
}

/// What a backend did, in its own units: (1204, "nodes").
pub(crate) type Work = Vec<(u64, Cow<'static, str>)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) end: End,
    pub(crate) work: Work,
    /// The time that the search took by its own clock, where the caller's would add start-up.
    pub(crate) own_time: Option<Duration>,
    /// How much of the time went into making a reduction and loading it into the solver.
    pub(crate) reduction_time: Option<Duration>,
}

impl Outcome {
    pub(crate) fn new(end: End, work: &[(u64, &'static str)]) -> Self {
        let work = work.iter().map(|&(amount, unit)| (amount, unit.into())).collect();
        Self { end, work, own_time: None, reduction_time: None }
    }

    pub(crate) fn after_reduction(self, time: Duration) -> Self {
        Self { reduction_time: Some(time), ..self }
    }
}

/// Why a search gave no outcome.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Failure {
    /// The settings do not fit the query, or this machine.
    Unsuitable(String),
    /// The instance is too large for this backend.
    Declined(String),
    /// This backend takes no instance or query of this kind, whatever its size.
    Unsupported(String),
    Crashed(String),
}
