//! `solve`, `unique`, `count`, `chromatic`, `color`, `clashes`, `polynomial` and `crosscheck`.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use trichrome::certify::{Certifiable, CertifyError};
use trichrome::{Answer, Chromatic, EdgeWeights, Status, Task, Vertex};

use crate::errors::{BackendError, bad_input, choice, choices, no_answer};
use crate::options::Options;
use crate::problem::{Problem, color_indices, indices};

const CELLS: usize = 81;

#[derive(IntoPyObject)]
pub(crate) struct AnswerData {
    status: String,
    colors: Option<Vec<usize>>,
    other: Option<Vec<usize>>,
    /// It is in decimal, since it has no limit.
    count: String,
    meaning: String,
    backend: String,
    seconds: f64,
    is_definite: bool,
}

impl From<&Answer> for AnswerData {
    fn from(answer: &Answer) -> Self {
        Self {
            status: answer.status().to_string(),
            colors: answer.coloring().map(color_indices),
            other: answer.other().map(color_indices),
            count: answer.count().to_string(),
            meaning: answer.meaning().to_string(),
            backend: answer.backend().into(),
            seconds: answer.time().as_secs_f64(),
            is_definite: answer.is_definite(),
        }
    }
}

#[derive(IntoPyObject)]
pub(crate) struct BoundsData {
    status: String,
    lower: Option<usize>,
    upper: Option<usize>,
    colors: Option<Vec<usize>>,
    lower_by: String,
    upper_by: Option<String>,
    evidence: String,
    seconds: f64,
}

impl From<&Chromatic> for BoundsData {
    fn from(found: &Chromatic) -> Self {
        Self {
            status: found.status().to_string(),
            lower: (found.status() != Status::Uncolorable).then(|| found.lower()),
            upper: found.upper(),
            colors: found.coloring().map(color_indices),
            lower_by: found.lower_by().into(),
            upper_by: found.upper_by().map(String::from),
            evidence: found.evidence(),
            seconds: found.time().as_secs_f64(),
        }
    }
}

/// Whether a certificate was written, and why there is none or it shows less than was found.
type Certification = (bool, Option<String>);

fn certify<'a>(
    problem: &Problem,
    found: impl Into<Certifiable<'a>>,
    folder: Option<&Path>,
    options: &Options,
) -> PyResult<Certification> {
    let Some(folder) = folder else { return Ok((false, None)) };
    match trichrome::certify(&problem.0, found, folder, &options.search) {
        Ok(certified) => Ok((true, certified.shortfall().map(ToString::to_string))),
        Err(CertifyError::Io(error)) => Err(error.into()),
        Err(CertifyError::Contradiction(cause)) => Err(BackendError::new_err(cause)),
        Err(error) => Ok((false, Some(error.to_string()))),
    }
}

#[pyfunction]
pub(crate) fn answer(
    py: Python<'_>,
    problem: &Problem,
    task: &str,
    options: &Options,
    certificate: Option<PathBuf>,
) -> PyResult<(AnswerData, Certification)> {
    let ask = match choice("task", task)? {
        Task::Solve => trichrome::solve,
        Task::Unique => trichrome::unique,
        Task::Count => trichrome::count,
        _ => return Err(bad_input(format!("the task {task} has no function"))),
    };
    py.detach(|| {
        let answer = ask(&problem.instance()?, &options.search).map_err(no_answer)?;
        Ok(((&answer).into(), certify(problem, &answer, certificate.as_deref(), options)?))
    })
}

#[pyfunction]
pub(crate) fn answer_all(
    py: Python<'_>,
    problems: Vec<Py<Problem>>,
    task: &str,
    options: &Options,
) -> PyResult<Vec<AnswerData>> {
    let task = choice("task", task)?;
    py.detach(|| {
        let instances = problems.iter().map(|problem| problem.get().instance());
        let answers =
            trichrome::answer_all(&instances.collect::<PyResult<Vec<_>>>()?, task, &options.search);
        answers.into_iter().map(|answer| Ok((&answer.map_err(no_answer)?).into())).collect()
    })
}

/// For puzzles of 81 digits each, it returns the place of each one's status in `statuses`, its count
/// in 8 bytes of this machine's order, and its first solution or else zeros.
#[pyfunction]
pub(crate) fn answer_grids(
    py: Python<'_>,
    digits: &[u8],
    task: &str,
    statuses: Vec<String>,
    options: &Options,
) -> PyResult<(Vec<u8>, Vec<u8>, Vec<u8>)> {
    let task = choice("task", task)?;
    let statuses: Vec<Status> = choices("status", statuses)?;
    py.detach(|| {
        let (mut places, mut counts, mut grids) =
            (vec![], vec![], Vec::with_capacity(digits.len()));
        for answer in trichrome::answer_grids(digits.as_chunks().0, task, &options.search) {
            let answer = answer.map_err(no_answer)?;
            let place = statuses.iter().position(|status| *status == answer.status);
            places.push(place.ok_or_else(|| bad_input("a status is not listed"))? as u8);
            counts.extend(answer.count.to_ne_bytes());
            grids.extend_from_slice(&answer.grid.unwrap_or([0; CELLS]));
        }
        Ok((places, counts, grids))
    })
}

/// `watch` is called with the bounds whenever they have moved.
#[pyfunction]
pub(crate) fn chromatic(
    py: Python<'_>,
    problem: &Problem,
    options: &Options,
    certificate: Option<PathBuf>,
    watch: Option<Py<PyAny>>,
) -> PyResult<(BoundsData, Certification)> {
    py.detach(|| {
        let mut watched = Ok(());
        let report = |bounds: &Chromatic| {
            let Some(watch) = watch.as_ref().filter(|_| watched.is_ok()) else { return };
            let bounds = BoundsData::from(bounds);
            watched = Python::attach(|py| watch.call1(py, (bounds,)).map(drop));
            if watched.is_err() {
                options.switch.cancel();
            }
        };
        let found =
            trichrome::chromatic_with_progress(&problem.instance()?, &options.search, report);
        let found = watched.and(found.map_err(no_answer))?;
        Ok(((&found).into(), certify(problem, &found, certificate.as_deref(), options)?))
    })
}

#[pyfunction]
pub(crate) fn color(py: Python<'_>, problem: &Problem, options: &Options) -> PyResult<BoundsData> {
    py.detach(|| {
        Ok((&trichrome::color(&problem.instance()?, &options.search).map_err(no_answer)?).into())
    })
}

#[derive(IntoPyObject)]
pub(crate) struct ClashData {
    status: String,
    lower: f64,
    upper: Option<f64>,
    colors: Option<Vec<usize>>,
    pairs: Vec<(usize, usize)>,
    affected: Option<Vec<(String, Vec<usize>)>>,
    seconds: f64,
}

pub(crate) fn edge_weights(
    problem: &Problem,
    weights: Option<Vec<(usize, usize, f64)>>,
) -> PyResult<Option<EdgeWeights>> {
    let triple = |(u, v, weight)| (Vertex::new(u), Vertex::new(v), weight);
    let weights =
        weights.map(|all| EdgeWeights::new(problem.0.graph(), all.into_iter().map(triple)));
    weights.transpose().map_err(bad_input)
}

/// Without `weights`, it takes any that were read with the problem.
#[pyfunction]
pub(crate) fn clashes(
    py: Python<'_>,
    problem: &Problem,
    weights: Option<Vec<(usize, usize, f64)>>,
    options: &Options,
) -> PyResult<ClashData> {
    py.detach(|| {
        let weights = edge_weights(problem, weights)?;
        let weights = weights.as_ref().or(problem.0.edge_weights());
        let found = trichrome::clashes(&problem.instance()?, weights, &options.search)
            .map_err(no_answer)?;
        let affected = found.colors().and_then(|colors| problem.0.affected(colors));
        Ok(ClashData {
            status: found.status().to_string(),
            lower: found.lower(),
            upper: found.upper(),
            colors: found.colors().map(|colors| colors.iter().map(|color| color.index()).collect()),
            pairs: found.pairs().iter().map(|(u, v)| (u.index(), v.index())).collect(),
            affected: affected
                .map(|all| all.into_iter().map(|(name, own)| (name, indices(&own))).collect()),
            seconds: found.time().as_secs_f64(),
        })
    })
}

/// The coefficients in decimal, unless the count did not finish.
#[pyfunction]
pub(crate) fn polynomial(
    py: Python<'_>,
    problem: &Problem,
    options: &Options,
) -> PyResult<Option<Vec<String>>> {
    py.detach(|| {
        Ok(trichrome::polynomial(&problem.instance()?, &options.search)
            .map_err(no_answer)?
            .coefficients())
    })
}

#[derive(IntoPyObject)]
pub(crate) struct RunData {
    backend: String,
    status: Option<String>,
    count: Option<String>,
    seconds: f64,
    error: Option<String>,
}

impl RunData {
    /// `status` and `count` read them from the run's kind of answer.
    pub(crate) fn of<Found>(
        run: &trichrome::Run<Found>,
        status: fn(&Found) -> trichrome::Status,
        count: fn(&Found) -> &trichrome::Count,
    ) -> Self {
        Self {
            backend: run.backend().into(),
            status: run.result().ok().map(|answer| status(answer).to_string()),
            count: run.result().ok().map(|answer| count(answer).to_string()),
            seconds: run.time().as_secs_f64(),
            error: run.result().err().map(ToString::to_string),
        }
    }
}

/// It returns the strongest answer, whether the backends agree, and each one's part.
#[pyfunction]
pub(crate) fn crosscheck(
    py: Python<'_>,
    problem: &Problem,
    task: &str,
    options: &Options,
) -> PyResult<(AnswerData, bool, Vec<RunData>)> {
    let task = choice("task", task)?;
    py.detach(|| {
        let found = trichrome::crosscheck(&problem.instance()?, task, &options.search)
            .map_err(no_answer)?;
        let runs = found.runs().iter().map(|run| RunData::of(run, Answer::status, Answer::count));
        Ok((found.answer().into(), found.agree(), runs.collect()))
    })
}
