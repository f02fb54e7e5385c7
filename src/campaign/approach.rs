//! An approach is a backend with its reduction.

use std::fmt;

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};
use trichrome_encodings::cnf::{AtMostOne, Encoding, Symmetry};
use trichrome_encodings::cover::CoverKind;

use super::error::CompareError;
use crate::backend::CnfChoices;
use crate::question::{Backend, Options};
use crate::task::check_backends;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Approach {
    /// The backend goes by its name, which can be stored and sent to a worker.
    pub(super) backend: String,
    cnf: CnfChoices,
    cover: Option<CoverKind>,
}

/// What the user wants to have tried. An empty list leaves the usual choice.
#[derive(Clone, Debug, Default)]
pub(crate) struct ApproachChoices {
    pub(crate) backends: Vec<Backend>,
    pub(crate) encodings: Vec<Encoding>,
    pub(crate) at_most_ones: Vec<AtMostOne>,
    pub(crate) symmetries: Vec<Symmetry>,
    pub(crate) clique_clauses: Vec<bool>,
    pub(crate) covers: Vec<CoverKind>,
}

fn or_usual<Choice: Copy>(choices: &[Choice]) -> Vec<Option<Choice>> {
    if choices.is_empty() { vec![None] } else { choices.iter().copied().map(Some).collect() }
}

impl ApproachChoices {
    /// Each backend with each combination of the choices that apply to it, if all can run here.
    pub(crate) fn approaches(&self) -> Result<Vec<Approach>, CompareError> {
        if self.backends.iter().any(|backend| matches!(backend, Backend::Custom(_))) {
            let cause = "a custom backend cannot be compared, since it cannot go to a worker";
            return Err(CompareError::Unsuitable(cause.into()));
        }
        let cnfs = iproduct!(
            or_usual(&self.encodings),
            or_usual(&self.at_most_ones),
            or_usual(&self.symmetries),
            or_usual(&self.clique_clauses)
        );
        let cnfs = cnfs.map(|(encoding, at_most_one, symmetry, clique_clauses)| {
            let takes_one = encoding.unwrap_or_default() == Encoding::Assignment;
            let at_most_one = at_most_one.filter(|_| takes_one);
            (CnfChoices { encoding, at_most_one, symmetry, clique_clauses }, None)
        });
        let (cnfs, usual) = (cnfs.collect_vec(), CnfChoices::default());
        let of_backend = |backend: Backend| {
            let reductions = match backend {
                Backend::Sat | Backend::Cadical | Backend::Exec(_) => cnfs.clone(),
                Backend::Dlx | Backend::Xcc => {
                    or_usual(&self.covers).into_iter().map(|it| (usual, it)).collect()
                }
                _ => vec![(usual, None)],
            };
            let named = move |(cnf, cover)| Approach { backend: backend.to_string(), cnf, cover };
            reductions.into_iter().map(named)
        };
        let backends =
            Options { backends: self.backends.clone(), ..Options::new() }.compared_backends();
        let approaches = backends.into_iter().flat_map(of_backend).unique_by(Approach::to_string);
        approaches.map(|approach| approach.check().map(|()| approach)).collect()
    }

    /// The names of the kinds of choice that were made, and that apply to none of the `approaches`.
    pub(crate) fn unused(&self, approaches: &[Approach]) -> Vec<&'static str> {
        let none = |has: fn(&CnfChoices) -> bool| !approaches.iter().any(|it| has(&it.cnf));
        let kinds = [
            ("encoding", self.encodings.len(), none(|cnf| cnf.encoding.is_some())),
            ("amo", self.at_most_ones.len(), none(|cnf| cnf.at_most_one.is_some())),
            ("symmetry", self.symmetries.len(), none(|cnf| cnf.symmetry.is_some())),
            ("clique-clauses", self.clique_clauses.len(), none(|cnf| cnf.clique_clauses.is_some())),
            ("cover", self.covers.len(), approaches.iter().all(|it| it.cover.is_none())),
        ];
        kinds.into_iter().filter(|&(_, made, idle)| made > 0 && idle).map(|kind| kind.0).collect()
    }
}

impl Approach {
    /// Fails unless its backend is known, and can run on this machine.
    pub(super) fn check(&self) -> Result<(), CompareError> {
        let checked = self.backend.parse::<Backend>().and_then(|_| check_backends(&self.options()));
        checked.map(drop).map_err(|error| CompareError::Unsuitable(error.to_string()))
    }

    pub(super) fn options(&self) -> Options {
        let backend = self.backend.parse().expect("the approach has been checked");
        Options { cnf: self.cnf, cover: self.cover, ..Options::new().backend(backend) }
    }
}

/// The backend, and then each choice that was made: `sat order symmetry=clique`.
impl fmt::Display for Approach {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let CnfChoices { encoding, at_most_one, symmetry, clique_clauses } = self.cnf;
        let words = [
            Some(self.backend.clone()),
            encoding.map(|choice| choice.to_string()),
            at_most_one.map(|choice| format!("amo={choice}")),
            symmetry.map(|choice| format!("symmetry={choice}")),
            clique_clauses.map(|on| format!("clique-clauses={}", if on { "on" } else { "off" })),
            self.cover.map(|choice| choice.to_string()),
        ];
        words.into_iter().flatten().format(" ").fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_multiplies_only_the_backends_that_it_applies_to() {
        let choices = ApproachChoices {
            encodings: vec![Encoding::Assignment, Encoding::Log],
            at_most_ones: vec![AtMostOne::Pairwise, AtMostOne::Commander],
            ..ApproachChoices::default()
        };
        assert_eq!(
            choices.approaches().unwrap().iter().join(", "),
            "native, sat assignment amo=pairwise, sat assignment amo=commander, sat log, dlx"
        );
        let choices = ApproachChoices { backends: vec![Backend::Dlx], ..choices };
        assert_eq!(choices.unused(&choices.approaches().unwrap()), ["encoding", "amo"]);
    }
}
