//! Exact cover, on items and colors that are numbers.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Mutex;
use std::task::Poll;
use std::time::Duration;

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use trichrome::Error;
use trichrome::cover::{self, CoverAnswer, CoverBuilder, CoverSolutions};

use crate::errors::{bad_input, choice, no_answer};
use crate::options::Options;
use crate::questions::RunData;
use crate::reading::Input;

/// The longest wait for a solution before Ctrl-C is looked for.
const POLL: Duration = Duration::from_millis(50);

#[pyclass(frozen, module = "trichrome._native")]
pub(crate) struct CoverProblem(cover::CoverProblem);

#[derive(IntoPyObject)]
pub(crate) struct CoverData {
    status: String,
    count: String,
    solutions: Vec<Vec<usize>>,
    is_definite: bool,
    seconds: f64,
    agree: Option<bool>,
    runs: Vec<RunData>,
}

impl From<&CoverAnswer> for CoverData {
    fn from(answer: &CoverAnswer) -> Self {
        Self {
            status: answer.status().to_string(),
            count: answer.count().to_string(),
            solutions: answer
                .solution()
                .into_iter()
                .chain(answer.other())
                .map(|it| it.options().to_vec())
                .collect(),
            is_definite: answer.is_definite(),
            seconds: answer.time().as_secs_f64(),
            agree: None,
            runs: Vec::new(),
        }
    }
}

/// The items of an option that have no color, and those that have one.
type OptionEntries = (Vec<usize>, Vec<(usize, usize)>);

/// An item by its place in the caller's list of them. An error shows it as Python does.
struct ListedItem<'a>(usize, &'a [Py<PyAny>]);

impl PartialEq for ListedItem<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for ListedItem<'_> {}

impl Hash for ListedItem<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl fmt::Debug for ListedItem<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Python::attach(|py| fmt::Debug::fmt(self.1[self.0].bind(py), out))
    }
}

#[pymethods]
impl CoverProblem {
    /// The other arguments give `items` by their places. `primary` has the least and the most times for each.
    #[new]
    fn new(
        py: Python<'_>,
        items: Vec<Py<PyAny>>,
        primary: Vec<(usize, u32, u32)>,
        secondary: Vec<usize>,
        options: Vec<OptionEntries>,
    ) -> PyResult<Self> {
        py.detach(|| {
            let (mut builder, item) = (CoverBuilder::new(), |at| ListedItem(at, &items));
            primary
                .into_iter()
                .for_each(|(at, least, most)| builder.primary(item(at), least..=most));
            secondary.into_iter().for_each(|at| builder.secondary(item(at)));
            for (plain, colored) in options {
                let colored = colored.into_iter().map(|(at, color)| (item(at), color));
                builder.colored_option(plain.into_iter().map(item), colored);
            }
            builder.build().map(Self).map_err(bad_input)
        })
    }

    /// Returns the warnings about the file too.
    #[staticmethod]
    fn read(py: Python<'_>, input: Input) -> PyResult<(Self, Vec<String>)> {
        let problem = py.detach(|| cover::CoverProblem::read(&input.into())).map_err(bad_input)?;
        let warnings = problem.warnings().iter().map(ToString::to_string).collect();
        Ok((Self(problem), warnings))
    }

    fn answer(
        &self,
        py: Python<'_>,
        task: &str,
        is_crosscheck: bool,
        options: &Options,
    ) -> PyResult<CoverData> {
        let task = choice("task", task)?;
        py.detach(|| {
            if !is_crosscheck {
                return Ok((&trichrome::cover(&self.0, task, &options.search)
                    .map_err(no_answer)?)
                    .into());
            }
            let all = cover::crosscheck(&self.0, task, &options.search).map_err(no_answer)?;
            let runs = all
                .runs()
                .iter()
                .map(|run| RunData::of(run, CoverAnswer::status, CoverAnswer::count));
            Ok(CoverData { agree: Some(all.agree()), runs: runs.collect(), ..all.answer().into() })
        })
    }

    #[getter]
    fn shortfall(&self) -> Option<&str> {
        self.0.shortfall()
    }

    fn solutions(&self, options: &Options) -> CoverIterator {
        CoverIterator(cover::solutions(&self.0, &options.search).into())
    }
}

#[pyclass(frozen, module = "trichrome._native")]
pub(crate) struct CoverIterator(Mutex<CoverSolutions>);

#[pymethods]
impl CoverIterator {
    /// The options of the next solution, or `None` after the last.
    fn next(&self, py: Python<'_>) -> PyResult<Option<Vec<usize>>> {
        loop {
            match py.detach(|| self.0.lock().expect("waiting does not panic").next_within(POLL)) {
                Poll::Pending => py.check_signals()?,
                Poll::Ready(Some(Err(error @ Error::Unfinished))) => {
                    return Err(PyTimeoutError::new_err(error.to_string()));
                }
                Poll::Ready(next) => {
                    return Ok(next
                        .transpose()
                        .map_err(no_answer)?
                        .map(|it| it.options().to_vec()));
                }
            }
        }
    }
}
