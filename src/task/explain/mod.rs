//! Why an instance has no solution, or several, and which givens and rules a unique one can spare.
//!
//! Each step is a question about a fresh instance, with fewer givens or rules, more givens or fewer
//! vertices. So any backend serves, and no pin or clique clause is kept for an
//! instance for which it would be unsound.
//! Here a list counts as a given, and dropping it frees its vertex.

mod deletion;
pub(crate) mod diagnosis;
mod hitting_set;
pub(crate) mod open;
pub(crate) mod probe;
mod redundancy;
mod repair;
pub(crate) mod requirement;
mod subgraph;
pub(crate) mod unmet;

use trichrome_model::{Coloring, Instance, Vertex};

use self::diagnosis::{Diagnosis, PartialDiagnosis, VertexSet};
use self::open::PossibleColors;
use self::probe::{ExplainStop, Probe, UNIQUE};
use self::requirement::{Requirement, with_only};
use super::runner::Runner;
use crate::question::{Answer, Error, Options, Status};

/// Why is there no solution, why are there several, or which givens and rules are spare?
///
/// Solutions are labeled, and the timeout is for the whole explanation. A list that allows every color
/// is no part of an instance, so it is never named as spare.
///
/// ```
/// use trichrome::explain::Diagnosis;
/// use trichrome::{Options, Problem};
///
/// let misprint = Problem::parse("1..1............")?;
/// let explanation = trichrome::explain(&misprint.instance()?, &Options::new())?;
/// let Some(Diagnosis::NoSolution { core, repair, .. }) = explanation.diagnosis() else { panic!() };
/// assert!(core.vertices().iter().map(|&cell| misprint.vertex_name(cell)).eq(["a1", "a4"]));
/// assert_eq!(repair.as_ref().unwrap().dropped().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(instance: &Instance, options: &Options) -> Result<Explanation, Error> {
    let givens: Vec<_> = instance.lists().iter().map(|(vertex, _)| vertex).collect();
    diagnose(&mut Runner::new(options), instance, &givens)?.unless_faulty()
}

/// The answer to [`unique`](crate::unique) for labeled solutions, and what lies behind it.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(crate) answer: Answer,
    pub(crate) diagnosis: Option<Diagnosis>,
    /// Why it is unfinished, if it is.
    pub(crate) stop: Option<ExplainStop>,
}

impl Explanation {
    /// The answer, whose status is `None`, `Multiple`, `Unique` or `Unknown`.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// What lies behind the answer, unless its status is `Unknown`.
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.diagnosis.as_ref()
    }

    /// Whether the work finished. If time ran out or the backend gave up, the diagnosis still holds,
    /// but its sets may not be final.
    pub fn is_complete(&self) -> bool {
        self.stop.is_none()
    }

    /// The error of a backend that crashed or gave an invalid coloring on the way.
    pub(crate) fn fault(&self) -> Option<&Error> {
        match &self.stop {
            Some(ExplainStop::Failed(error)) if error.is_fault() => Some(error),
            _ => None,
        }
    }

    pub(crate) fn unless_faulty(self) -> Result<Self, Error> {
        self.fault().cloned().map_or(Ok(self), Err)
    }
}

/// Finds the status of `instance` alone, and no diagnosis.
pub(crate) fn classify(runner: &mut Runner, instance: &Instance) -> Result<Explanation, Error> {
    conclude(Probe::new(runner).ask(UNIQUE, instance), None)
}

/// Explains `instance` within one timeout of `runner`. `givens` are the vertices that the user
/// restricted, in ascending order. They include those whose list allows every color, which `instance`
/// does not keep.
pub(crate) fn diagnose(
    runner: &mut Runner,
    instance: &Instance,
    givens: &[Vertex],
) -> Result<Explanation, Error> {
    instance.graph().check_listable().map_err(Error::unsuitable)?;
    let probe = &mut Probe::new(runner);
    let answer = probe.ask(UNIQUE, instance);
    let diagnosis = match answer.as_ref().map(|answer| (answer.status(), &answer.colorings[..])) {
        Ok((Status::None, _)) => Some(why_none(probe, instance)),
        Ok((Status::Multiple, solutions)) => Some(why_several(probe, instance, solutions)),
        Ok((Status::Unique, [solution])) => {
            let mut spare = Vec::new();
            let end = redundancy::find_spare(probe, instance, solution, givens, &mut spare);
            Some((Diagnosis::of_spare(&spare, end.is_ok()), end))
        }
        _ => None,
    };
    conclude(answer, diagnosis)
}

fn conclude(
    answer: Result<Answer, Error>,
    attempt: Option<PartialDiagnosis>,
) -> Result<Explanation, Error> {
    let (diagnosis, end) = attempt.unzip();
    let error = match (answer, end.and_then(Result::err)) {
        (Err(error), _) => error,
        (Ok(_), Some(ExplainStop::Failed(error))) if error.is_fault() => error,
        (Ok(answer), stop) => {
            let stop = stop.or(answer.unknown_reason().map(ExplainStop::UnknownReason));
            return Ok(Explanation { answer, diagnosis, stop });
        }
    };
    // Nothing that a faulty backend said earlier can be trusted either.
    let Some(backend) = error.faulty_backend() else { return Err(error) };
    let answer = Answer::untrusted(UNIQUE, backend.into());
    Ok(Explanation { answer, diagnosis: None, stop: Some(ExplainStop::Failed(error)) })
}

fn why_none(probe: &mut Probe<'_>, instance: &Instance) -> PartialDiagnosis {
    let bare = &with_only(instance, &[]);
    if let Some((kind, vertices)) = subgraph::evident_core(bare) {
        return (Diagnosis::of_subgraph(kind, VertexSet { vertices, is_final: true }), Ok(()));
    }
    let is_bare = Requirement::all(instance).is_empty();
    match if is_bare { Ok(None) } else { probe.solve(bare) } {
        Ok(None) => subgraph::explain(probe, bare),
        Ok(Some(coloring)) => repair::explain(probe, instance, coloring),
        Err(stop) => (Diagnosis::of_core(&repair::first_core(instance), false, None), Err(stop)),
    }
}

fn why_several(
    probe: &mut Probe<'_>,
    instance: &Instance,
    solutions: &[Coloring],
) -> PartialDiagnosis {
    let mut possible = PossibleColors::of(instance, solutions);
    let end = possible.complete(probe, instance);
    let may_vary = |&vertex: &Vertex| match possible.is_complete() {
        true => possible.count(vertex) > 1,
        false => instance.colors_of(vertex).nth(1).is_some(),
    };
    let mut add = VertexSet::so_far(instance.graph().vertices().filter(may_vary).collect());
    let end =
        end.and_then(|()| redundancy::minimize_added(probe, instance, &solutions[0], &mut add));
    (Diagnosis::Multiple { possible, add }, end)
}
