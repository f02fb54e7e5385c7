//! `encode` and `decode`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use pyo3::prelude::*;
use trichrome::Coloring;
use trichrome::encode::{EncodeOptions, ExportFormat, ExportMap};

use crate::errors::bad_input;
use crate::options::Options;
use crate::options::SetEach;
use crate::problem::{Problem, colors};
use crate::questions::AnswerData;
use crate::reading::{Input, ReadProblem};

#[pyclass(frozen, module = "trichrome._native")]
pub(crate) struct Export(trichrome::encode::Export);

#[pymethods]
impl Export {
    #[new]
    fn new(
        py: Python<'_>,
        problem: &Problem,
        to: &str,
        options: &Options,
        exclude: Option<Vec<usize>>,
        max_size: Option<u64>,
    ) -> PyResult<Self> {
        let format = match to {
            "cnf" => ExportFormat::Cnf,
            "cover" => ExportFormat::Cover,
            "col" => ExportFormat::Col,
            "plain-col" => ExportFormat::PlainCol,
            _ => {
                return Err(bad_input(format!(
                    "to: {to:?} is not one of cnf, cover, col, plain-col"
                )));
            }
        };
        py.detach(|| {
            let mut settings =
                EncodeOptions::new().format(format).reduction(options.search.clone());
            settings = settings.set_each(max_size, EncodeOptions::max_size);
            if let Some(exclude) = exclude {
                let solution = Coloring::check(&problem.instance()?, colors(exclude));
                settings = settings
                    .exclude(solution.map_err(|error| bad_input(format!("exclude: {error}")))?);
            }
            trichrome::encode(&problem.0, &settings).map(Self).map_err(bad_input)
        })
    }

    #[getter]
    fn size(&self) -> Vec<(&'static str, u128)> {
        self.0.size().measures().map(|(count, unit)| (unit, count)).into()
    }

    #[getter]
    fn preserves(&self) -> String {
        self.0.size().preserves().to_string()
    }

    fn clauses(&self, py: Python<'_>) -> Option<Vec<Vec<i32>>> {
        py.detach(|| self.0.clauses())
    }

    fn text(&self, py: Python<'_>) -> PyResult<String> {
        let mut text = Vec::new();
        py.detach(|| self.0.write(&mut text))?;
        String::from_utf8(text).map_err(bad_input)
    }

    /// Writes the export to `path`, and its map to `map_path`.
    fn write(&self, py: Python<'_>, path: PathBuf, map_path: PathBuf) -> std::io::Result<()> {
        py.detach(|| {
            let mut out = BufWriter::new(File::create(path)?);
            let mut map = BufWriter::new(File::create(map_path)?);
            self.0.write(&mut out)?;
            self.0.map().write(&mut map)?;
            out.flush().and(map.flush())
        })
    }

    fn decode(&self, py: Python<'_>, output: Input) -> PyResult<AnswerData> {
        let answer = py.detach(|| trichrome::decode(self.0.map(), &output.into()));
        Ok((&answer.map_err(bad_input)?).into())
    }
}

/// The problem in a stored `map`, and the answer to it in a solver's `output`.
#[pyfunction]
pub(crate) fn decode(
    py: Python<'_>,
    map: Input,
    output: Input,
) -> PyResult<(ReadProblem, AnswerData)> {
    py.detach(|| {
        let map = ExportMap::read(&map.into()).map_err(bad_input)?;
        let answer = trichrome::decode(&map, &output.into()).map_err(bad_input)?;
        Ok((map.problem().clone().into(), (&answer).into()))
    })
}
