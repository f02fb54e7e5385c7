//! `compare`.

use std::path::PathBuf;

use pyo3::prelude::*;
use trichrome::compare::{CompareError, CompareOptions, write_reports};

use crate::errors::{bad_input, choice, choices};
use crate::options::SetEach;
use crate::options::{Options, duration, meaning};
use crate::problem::Problem;

/// The keywords of a campaign. An empty list leaves a choice to the library.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct CampaignKeywords {
    task: String,
    backend: Vec<String>,
    encoding: Vec<String>,
    amo: Vec<String>,
    symmetry: Vec<String>,
    clique_clauses: Vec<bool>,
    cover: Vec<String>,
    labeled: Option<bool>,
    timeout: f64,
    memory: u64,
    limit: Option<u64>,
    seed: u64,
    repeats: usize,
    threads: usize,
}

/// It returns each run's row in JSON, with whether the runs on its instance agree. Of `options`, only
/// the worker program and the switch are used.
#[pyfunction]
pub(crate) fn compare(
    py: Python<'_>,
    problems: Vec<Py<Problem>>,
    folder: PathBuf,
    keywords: CampaignKeywords,
    options: &Options,
) -> PyResult<Vec<(String, bool)>> {
    let mut settings = CompareOptions::new(&folder, options.worker.clone())
        .cancel(options.switch.clone())
        .task(choice("task", &keywords.task)?)
        .backends(choices("backend", keywords.backend)?)
        .encodings(choices("encoding", keywords.encoding)?)
        .at_most_ones(choices("amo", keywords.amo)?)
        .symmetries(choices("symmetry", keywords.symmetry)?)
        .clique_clauses(keywords.clique_clauses)
        .covers(choices("cover", keywords.cover)?)
        .timeout(duration(keywords.timeout)?)
        .memory(keywords.memory)
        .seed(keywords.seed)
        .repeats(keywords.repeats)
        .threads(keywords.threads);
    settings = settings.set_each(keywords.labeled.map(meaning), CompareOptions::meaning);
    settings = settings.set_each(keywords.limit, CompareOptions::limit);
    py.detach(|| {
        let problems = problems.iter().map(|problem| problem.get().0.clone());
        let comparison = trichrome::compare(problems, &settings).map_err(|error| match error {
            CompareError::Io(..) | CompareError::Busy(_) | CompareError::Worker(_) => {
                std::io::Error::other(error).into()
            }
            _ => bad_input(error),
        })?;
        let Some(standings) = comparison.standings() else { return Ok(Vec::new()) };
        write_reports(&standings, &folder)?;
        let rows = standings
            .instances()
            .iter()
            .flat_map(|runs| runs.rows().iter().map(|row| (row.to_json(), runs.agree())));
        Ok(rows.collect())
    })
}
