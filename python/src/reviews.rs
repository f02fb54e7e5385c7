//! `check`, `explain` and `verify`, which each look into a claim or a flaw.

use std::path::PathBuf;

use pyo3::prelude::*;
use trichrome::explain::{CoreKind, Diagnosis};
use trichrome::verify::{Certificate, VerifyError};
use trichrome::{Coloring, Conflict, Vertex};

use crate::errors::{bad_input, no_answer};
use crate::options::Options;
use crate::problem::{self, Problem, color_indices, indices};
use crate::questions::AnswerData;
use crate::reading::Input;

/// The kind of a conflict, with its vertices and its color.
type ConflictData = (&'static str, Vec<usize>, Option<usize>);

fn conflict_data(conflicts: &[Conflict]) -> Vec<ConflictData> {
    let data = |conflict: &Conflict| match *conflict {
        Conflict::SameColor(u, v, color) => ("same-color", indices(&[u, v]), Some(color.index())),
        Conflict::NotAllowed(v, color) => ("not-allowed", indices(&[v]), Some(color.index())),
        Conflict::Uncolored(v) => ("uncolored", indices(&[v]), None),
        _ => ("wrong-size", Vec::new(), None),
    };
    conflicts.iter().map(data).collect()
}

#[pyfunction]
pub(crate) fn check(
    py: Python<'_>,
    problem: &Problem,
    colors: Vec<usize>,
) -> PyResult<Vec<ConflictData>> {
    py.detach(|| {
        let invalid = Coloring::check(&problem.instance()?, problem::colors(colors)).err();
        Ok(invalid.map(|invalid| conflict_data(invalid.conflicts())).unwrap_or_default())
    })
}

/// As [`check`], for a solution in a file or in text.
#[pyfunction]
pub(crate) fn check_key(
    py: Python<'_>,
    problem: &Problem,
    key: Input,
) -> PyResult<Vec<ConflictData>> {
    let checked = py.detach(|| trichrome::check(&problem.0, &key.into())).map_err(bad_input)?;
    Ok(conflict_data(checked.conflicts()))
}

/// The parts of a diagnosis, of which each status has only some.
#[derive(Default, IntoPyObject)]
pub(crate) struct DiagnosisData {
    is_complete: bool,
    core_kind: Option<&'static str>,
    core: Option<Vec<usize>>,
    repair: Option<Vec<usize>>,
    repaired: Option<Vec<usize>>,
    values: Option<Vec<(usize, Vec<usize>)>>,
    add: Option<Vec<usize>>,
    spare: Option<Vec<usize>>,
}

#[pyfunction]
pub(crate) fn explain(
    py: Python<'_>,
    problem: &Problem,
    options: &Options,
) -> PyResult<(AnswerData, DiagnosisData)> {
    py.detach(|| {
        let found = trichrome::explain(&problem.instance()?, &options.search).map_err(no_answer)?;
        let mut data = DiagnosisData { is_complete: found.is_complete(), ..Default::default() };
        match found.diagnosis() {
            Some(Diagnosis::NoSolution { kind, core, repair, .. }) => {
                data.core_kind = Some(match kind {
                    CoreKind::Givens => "givens",
                    CoreKind::Clique => "clique",
                    _ => "subgraph",
                });
                data.core = Some(indices(core.vertices()));
                data.repair = repair.as_ref().map(|repair| indices(repair.dropped()));
                data.repaired = repair.as_ref().map(|repair| color_indices(repair.coloring()));
            }
            Some(Diagnosis::Multiple { values, add, .. }) => {
                let row = |v: Vertex| (v.index(), values.colors(v).map(|it| it.index()).collect());
                data.values = Some(values.open().into_iter().map(row).collect());
                data.add = Some(indices(add.vertices()));
            }
            Some(Diagnosis::Unique { spare, .. }) => data.spare = Some(indices(spare.vertices())),
            _ => {}
        }
        Ok((found.answer().into(), data))
    })
}

#[derive(IntoPyObject)]
pub(crate) struct VerificationData {
    status: &'static str,
    claim: String,
    lower: Option<usize>,
    upper: Option<usize>,
    reason: Option<String>,
}

#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    folder: PathBuf,
    about: Option<&Problem>,
    options: &Options,
) -> PyResult<VerificationData> {
    py.detach(|| {
        let certificate = Certificate::open(folder).map_err(bad_input)?;
        let error = certificate.verify(about.map(|problem| &problem.0), &options.search).err();
        Ok(VerificationData {
            status: match error {
                None => "verified",
                Some(VerifyError::Stopped(_)) => "unknown",
                Some(_) => "rejected",
            },
            claim: certificate.claim().to_string(),
            lower: certificate.lower().map(|(colors, _)| colors),
            upper: certificate.upper(),
            reason: error.map(|error| error.to_string()),
        })
    })
}
