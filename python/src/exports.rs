//! `encode` and `decode`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use pyo3::prelude::*;
use trichrome::decode::{check_proof, decode_minimum};
use trichrome::encode::{EncodeOptions, ExportFormat, ExportMap, Objective};
use trichrome::{Coloring, Status};

use crate::errors::{bad_input, choices};
use crate::options::Options;
use crate::options::SetEach;
use crate::problem::{Problem, colors};
use crate::questions::{AnswerData, edge_weights};
use crate::reading::{Input, ReadProblem};

#[pyclass(frozen, module = "trichrome._native")]
pub(crate) struct Export(trichrome::encode::Export);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct ExportSettings {
    is_plain: bool,
    max_size: Option<u64>,
    minimize: Option<String>,
    weights: Option<Vec<(usize, usize, f64)>>,
    cubes: Option<usize>,
}

#[pymethods]
impl Export {
    #[new]
    fn new(
        py: Python<'_>,
        problem: &Problem,
        to: &str,
        options: &Options,
        exclude: Option<Vec<usize>>,
        settings: ExportSettings,
    ) -> PyResult<Self> {
        let ExportSettings { is_plain, max_size, minimize, weights, cubes } = settings;
        let objective: Vec<Objective> = choices("minimize", minimize)?;
        let format = match to {
            "cnf" => ExportFormat::Cnf,
            "cover" => ExportFormat::Cover,
            "col" if is_plain => ExportFormat::PlainCol,
            "col" => ExportFormat::Col,
            "icnf" => ExportFormat::Icnf,
            "wcnf" => ExportFormat::Wcnf,
            "lp" => ExportFormat::Lp,
            _ => {
                return Err(bad_input(format!(
                    "to: {to:?} is not one of cnf, cover, col, icnf, wcnf, lp"
                )));
            }
        };
        py.detach(|| {
            let mut settings =
                EncodeOptions::new().format(format).reduction(options.search.clone());
            settings = settings.set_each(max_size, EncodeOptions::max_size);
            settings = settings
                .set_each(objective, EncodeOptions::minimize)
                .set_each(cubes, EncodeOptions::cubes);
            settings = settings.set_each(edge_weights(problem, weights)?, EncodeOptions::weights);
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

    fn decode(
        &self,
        py: Python<'_>,
        output: Input,
        proof: Option<Input>,
        options: &Options,
    ) -> PyResult<DecodedData> {
        py.detach(|| decode_with(self.0.map(), output, proof, options))
    }
}

#[derive(IntoPyObject)]
pub(crate) struct MinimumData {
    status: String,
    upper: Option<f64>,
    colors: Option<Vec<usize>>,
    pairs: Vec<(usize, usize)>,
    seconds: f64,
}

/// An answer, or for an export with an objective a minimum, and whether its status has been checked.
type DecodedData = (Option<AnswerData>, Option<MinimumData>, bool);

fn decode_with(
    map: &ExportMap,
    output: Input,
    proof: Option<Input>,
    options: &Options,
) -> PyResult<DecodedData> {
    if map.objective().is_some() && proof.is_some() {
        return Err(bad_input("only the answer to a CNF can have a proof"));
    } else if map.objective().is_some() {
        let found = decode_minimum(map, &output.into()).map_err(bad_input)?;
        let data = MinimumData {
            status: found.status().to_string(),
            upper: found.upper(),
            colors: found.colors().map(|colors| colors.iter().map(|color| color.index()).collect()),
            pairs: found.pairs().iter().map(|(u, v)| (u.index(), v.index())).collect(),
            seconds: 0.0,
        };
        return Ok((None, Some(data), found.status() == Status::Bounded));
    }
    let answer = trichrome::decode(map, &output.into()).map_err(bad_input)?;
    let is_checked = match (answer.status(), proof) {
        (Status::Uncolorable | Status::Unique, Some(proof)) => {
            check_proof(map, &proof.into(), &options.search).map(|()| true).map_err(bad_input)?
        }
        (status, _) => matches!(status, Status::Colorable | Status::Multiple),
    };
    Ok((Some((&answer).into()), None, is_checked))
}

/// The problem in a stored `map`, and the answer to it in a solver's `output`.
#[pyfunction]
pub(crate) fn decode(
    py: Python<'_>,
    map: Input,
    output: Input,
    proof: Option<Input>,
    options: &Options,
) -> PyResult<(ReadProblem, DecodedData)> {
    py.detach(|| {
        let map = ExportMap::read(&map.into()).map_err(bad_input)?;
        Ok((map.problem().clone().into(), decode_with(&map, output, proof, options)?))
    })
}
