//! `check`, `explain` and `verify`, which each look into a claim or a flaw.

use std::path::PathBuf;

use pyo3::prelude::*;
use trichrome::explain::{CoreKind, Diagnosis, RuleSet};
use trichrome::verify::{Certificate, VerifyError};
use trichrome::{Color, Coloring, Conflict, Instance, Vertex};

use crate::errors::{bad_input, no_answer};
use crate::options::Options;
use crate::problem::{self, Problem, color_indices, indices};
use crate::questions::AnswerData;
use crate::reading::Input;

#[derive(Default, IntoPyObject)]
pub(crate) struct ConflictData {
    kind: &'static str,
    vertices: Vec<usize>,
    color: Option<usize>,
    /// The words for a puzzle's rule.
    rule: Option<String>,
    /// The position of a constraint among the problem's own.
    constraint: Option<usize>,
}

/// How many constraints of `instance` come from the rules of `problem`, and so precede its own.
fn translated_count(problem: &Problem, instance: &Instance) -> usize {
    instance.constraints().len() - problem.0.constraints().len()
}

fn conflict_data(problem: &Problem, conflicts: &[Conflict]) -> PyResult<Vec<ConflictData>> {
    let instance = problem.instance()?;
    let at = |kind, vertices: &[Vertex], color: Option<Color>| {
        let vertices = indices(vertices);
        ConflictData { kind, vertices, color: color.map(Color::index), ..Default::default() }
    };
    let data = |conflict: &Conflict| match *conflict {
        Conflict::SameColor(u, v, color) => at("same-color", &[u, v], Some(color)),
        Conflict::NotAllowed(v, color) => at("not-allowed", &[v], Some(color)),
        Conflict::Uncolored(v) => at("uncolored", &[v], None),
        Conflict::Rule(index) => {
            let rule = problem.0.rule(index).expect("it is the problem's");
            ConflictData { rule: Some(rule.description), ..at("rule", &rule.cells, None) }
        }
        Conflict::Constraint(index) => {
            let vertices: Vec<_> = instance.constraints()[index].vertices().collect();
            let constraint = Some(index - translated_count(problem, &instance));
            ConflictData { constraint, ..at("constraint", &vertices, None) }
        }
        Conflict::OverCapacity(color, _) => at("over-capacity", &[], Some(color)),
        Conflict::Unequal { largest, .. } => at("unequal", &[], Some(largest)),
        _ => at("wrong-size", &[], None),
    };
    Ok(conflicts.iter().map(data).collect())
}

#[pyfunction]
pub(crate) fn check(
    py: Python<'_>,
    problem: &Problem,
    colors: Vec<usize>,
) -> PyResult<Vec<ConflictData>> {
    py.detach(|| match Coloring::check(&problem.instance()?, problem::colors(colors)) {
        Ok(_) => Ok(Vec::new()),
        Err(invalid) => conflict_data(problem, invalid.conflicts()),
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
    conflict_data(problem, checked.conflicts())
}

/// A puzzle's rules in words with the keywords of any limits, and the positions of constraints among the problem's own.
type RuleSetData = (Vec<String>, Vec<usize>);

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
    core_rules: Option<RuleSetData>,
    repair_rules: Option<RuleSetData>,
    spare_rules: Option<RuleSetData>,
}

#[pyfunction]
pub(crate) fn explain(
    py: Python<'_>,
    problem: &Problem,
    options: &Options,
) -> PyResult<(AnswerData, DiagnosisData)> {
    py.detach(|| {
        let instance = problem.instance()?;
        let found = trichrome::explain(&instance, &options.search).map_err(no_answer)?;
        let rule_data = |set: &RuleSet| {
            let rules = set.rules().iter().filter_map(|&index| problem.0.rule(index));
            let own = set.constraints().iter().map(|it| it - translated_count(problem, &instance));
            let limits = [(set.has_capacity(), "capacity"), (set.has_equitable(), "equitable")];
            let limits = limits.into_iter().filter(|it| it.0).map(|it| it.1.into());
            (rules.map(|rule| rule.description).chain(limits).collect(), own.collect())
        };
        let mut data = DiagnosisData { is_complete: found.is_complete(), ..Default::default() };
        match found.diagnosis() {
            Some(Diagnosis::NoSolution { kind, core, rules, repair, .. }) => {
                data.core_kind = Some(match kind {
                    CoreKind::Givens => "givens",
                    CoreKind::Rules => "rules",
                    CoreKind::Clique => "clique",
                    _ => "subgraph",
                });
                data.core = Some(indices(core.vertices()));
                data.repair = repair.as_ref().map(|repair| indices(repair.dropped()));
                data.core_rules = Some(rule_data(rules));
                data.repair_rules = repair.as_ref().map(|it| rule_data(it.dropped_rules()));
                data.repaired = repair.as_ref().map(|repair| color_indices(repair.coloring()));
            }
            Some(Diagnosis::Multiple { possible, add, .. }) => {
                let row =
                    |v: Vertex| (v.index(), possible.colors(v).map(|it| it.index()).collect());
                data.values = Some(possible.open().into_iter().map(row).collect());
                data.add = Some(indices(add.vertices()));
            }
            Some(Diagnosis::Unique { spare, rules, .. }) => {
                data.spare = Some(indices(spare.vertices()));
                data.spare_rules = Some(rule_data(rules));
            }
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
