//! Graphs and puzzles from files and text.

use std::path::PathBuf;

use pyo3::prelude::*;
use trichrome::read::{InstanceKind, Loops, ReadOptions, Regions, Source};
use trichrome::{Color, Problems};

use crate::errors::{bad_input, choice, choices};
use crate::options::SetEach;
use crate::problem::Problem;

/// The rule that drops a puzzle's boxes.
pub(crate) const LATIN: &str = "latin";

/// Where text comes from, as Python names it: by the one key of a dict.
#[derive(FromPyObject)]
pub(crate) enum Input {
    Path {
        #[pyo3(item)]
        path: PathBuf,
    },
    Text {
        #[pyo3(item)]
        text: String,
    },
    /// A puzzle or a link on one line, or else a path.
    Argument {
        #[pyo3(item)]
        argument: PathBuf,
    },
}

impl From<Input> for Source {
    fn from(input: Input) -> Self {
        match input {
            Input::Path { path } => Self::file(path),
            Input::Text { text } => Self::text(text),
            Input::Argument { argument } => Self::from_argument(argument),
        }
    }
}

/// A problem, with what its file says of it.
#[derive(IntoPyObject)]
pub(crate) struct ReadProblem {
    problem: Problem,
    name: String,
    /// Without those that stand for edges, which come last.
    nodes: Vec<String>,
    /// The ends of the edges that are colored, one after the other.
    ends: Vec<String>,
    /// A graph has none.
    symbols: Vec<String>,
    format: Option<String>,
    reasons: Vec<String>,
    skipped: Vec<u64>,
    warnings: Vec<String>,
}

impl From<trichrome::Problem> for ReadProblem {
    fn from(problem: trichrome::Problem) -> Self {
        let (graph, reading) = (problem.graph(), problem.reading());
        let puzzle = problem.is_puzzle().then(|| problem.instance().ok()).flatten();
        let side = puzzle.map_or(0, |instance| instance.color_count());
        let nodes = graph.vertices().filter(|&vertex| problem.edge_ends(vertex).is_none());
        Self {
            name: problem.name(),
            nodes: nodes.map(|vertex| problem.vertex_name(vertex).into()).collect(),
            ends: graph
                .vertices()
                .filter_map(|it| problem.edge_ends(it))
                .flatten()
                .map(String::from)
                .collect(),
            symbols: (0..side).map(|color| problem.color_name(Color::new(color)).into()).collect(),
            format: reading.map(|reading| reading.format.to_string()),
            reasons: reading.map(|reading| reading.reasons.clone()).unwrap_or_default(),
            skipped: reading.map(|reading| reading.skipped.clone()).unwrap_or_default(),
            warnings: problem.warnings().iter().map(ToString::to_string).collect(),
            problem: Problem::bare(problem),
        }
    }
}

/// The first problems in `input`, up to the `most`. It fails at the first that cannot be read.
#[pyfunction]
#[pyo3(signature = (
    input, most, prefer, k, *, from_ = None, columns = None, sheet = None, header = None,
    loops = None, r#box = None, rule = Vec::new(), regions = None, symbols = None,
    ignore_file_rules = false, of = None, distance = None, weighted = false,
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub(crate) fn read(
    py: Python<'_>,
    input: Input,
    most: usize,
    prefer: Option<&str>,
    k: Option<usize>,
    from_: Option<String>,
    columns: Option<(String, String)>,
    sheet: Option<String>,
    header: Option<bool>,
    loops: Option<String>,
    r#box: Option<String>,
    rule: Vec<String>,
    regions: Option<Input>,
    symbols: Option<String>,
    ignore_file_rules: bool,
    of: Option<String>,
    distance: Option<usize>,
    weighted: bool,
) -> PyResult<Vec<ReadProblem>> {
    let kind =
        prefer.map(|kind| if kind == "graph" { InstanceKind::Graph } else { InstanceKind::Puzzle });
    let loops = loops.map(|what| if what == "drop" { Loops::Drop } else { Loops::Keep });
    let mut options = ReadOptions::new().set_each(kind, ReadOptions::prefer);
    options = options.set_each(k, ReadOptions::colors);
    options = options.set_each(choices("from_", from_)?, ReadOptions::from);
    options = options.set_each(columns, |options, (a, b)| options.columns(a, b));
    options = options.set_each(sheet, ReadOptions::sheet);
    options = options.set_each(header, ReadOptions::header);
    options = options.set_each(loops, ReadOptions::loops);
    options = options.set_each(choices("box", r#box)?, ReadOptions::boxes);
    options = options.set_each(read_regions(regions)?, ReadOptions::regions);
    options = options.set_each(choices("symbols", symbols)?, ReadOptions::symbols);
    options = options.set_each(choices("of", of)?, ReadOptions::of);
    options = options.set_each(distance, ReadOptions::distance);
    options = if weighted { options.weighted() } else { options };
    for name in rule {
        options =
            if name == LATIN { options.latin() } else { options.rule(choice("rule", &name)?) };
    }
    if ignore_file_rules {
        options = options.ignore_file_rules();
    }
    py.detach(|| {
        let problems = Problems::open_with(&input.into(), &options).map_err(bad_input)?;
        problems
            .take(most)
            .map(|problem| problem.map(ReadProblem::from).map_err(bad_input))
            .collect()
    })
}

pub(crate) fn read_regions(input: Option<Input>) -> PyResult<Option<Regions>> {
    input.map(|input| Regions::read(&input.into())).transpose().map_err(bad_input)
}
