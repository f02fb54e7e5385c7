//! A graph or a puzzle, and the ways to look at it and to derive another.

use pyo3::prelude::*;
use trichrome::encode::ExportMap;
use trichrome::read::{ConstraintFile, Source};
use trichrome::{Color, Coloring, Instance, Vertex};

use crate::constraints::Constraint;
use crate::errors::bad_input;
use crate::reading::Input;

/// A graph here may use any number of colors until it is given one.
#[pyclass(frozen, module = "trichrome._native")]
pub(crate) struct Problem(pub(crate) trichrome::Problem);

impl Problem {
    /// The graph of `problem` with its lists and constraints, but no names or number of colors, or
    /// else the puzzle.
    pub(crate) fn bare(problem: trichrome::Problem) -> Self {
        if problem.is_puzzle() {
            return Self(problem);
        }
        Self(
            trichrome::Problem::new(problem.graph().clone(), problem.lists().clone())
                .with_constraints(problem.constraints().iter().cloned())
                .or_any_colors(),
        )
    }

    pub(crate) fn instance(&self) -> PyResult<Instance> {
        self.0.instance().map_err(bad_input)
    }
}

#[pymethods]
impl Problem {
    #[getter]
    fn vertex_count(&self) -> usize {
        self.0.graph().vertex_count()
    }

    /// Loops are not counted.
    #[getter]
    fn edge_count(&self) -> usize {
        self.0.graph().edge_count() - self.0.graph().loops().len()
    }

    #[getter]
    fn loops(&self) -> Vec<usize> {
        indices(self.0.graph().loops())
    }

    /// Each restricted vertex with the colors that it may take.
    #[getter]
    fn lists(&self) -> Vec<(usize, Vec<usize>)> {
        let list = |colors: &[Color]| colors.iter().map(|color| color.index()).collect();
        self.0.lists().iter().map(|(vertex, colors)| (vertex.index(), list(colors))).collect()
    }

    /// A puzzle's rules in words.
    #[getter]
    fn rules(&self) -> Vec<String> {
        self.0.rules().map(|rule| rule.description).collect()
    }

    /// Those of a puzzle's rules are not counted.
    #[getter]
    fn constraint_count(&self) -> usize {
        self.0.constraints().len()
    }

    /// The last color that a list or a constraint names, or else 0.
    #[getter]
    fn last_color(&self) -> usize {
        let listed = self.0.lists().iter().flat_map(|(_, colors)| colors.last().copied());
        let named = self.0.constraints().iter().flat_map(trichrome::Constraint::named_colors);
        listed.chain(named).max().map_or(0, Color::index)
    }

    /// The vertices in each row of a puzzle, with `None` between overlapping grids.
    #[getter]
    fn rows(&self) -> Vec<Vec<Option<usize>>> {
        let row = |row: Vec<Option<Vertex>>| row.iter().map(|it| it.map(Vertex::index)).collect();
        self.0.rows().into_iter().map(row).collect()
    }

    /// The same with these `constraints` too.
    fn constrained(&self, constraints: Vec<PyRef<'_, Constraint>>) -> Self {
        Self(self.0.clone().with_constraints(constraints.iter().map(|it| it.0.clone())))
    }

    /// The same with the constraints in a `file` too, but a graph loses its names and its k.
    fn constrained_by(&self, py: Python<'_>, file: Input) -> PyResult<Self> {
        let applied = py.detach(|| ConstraintFile::read(&file.into())?.apply(self.0.clone()));
        applied.map(Self::bare).map_err(bad_input)
    }

    fn with_colors(&self, count: usize) -> Self {
        Self(self.0.clone().with_colors(count))
    }

    /// The same with these `lists` too, beside those that it has.
    fn restricted(&self, lists: Vec<(usize, Vec<usize>)>) -> Self {
        let mut all = self.0.lists().clone();
        lists
            .into_iter()
            .for_each(|(vertex, list)| all.restrict(Vertex::new(vertex), &colors(list)));
        Self(self.0.clone().with_lists(all))
    }

    /// The same under these names, for files and pictures. A puzzle keeps its cells and symbols.
    fn named(&self, name: &str, vertices: Vec<String>, colors: Vec<String>) -> PyResult<Self> {
        let mut problem = self.0.clone().with_name(name);
        if !problem.is_puzzle() {
            problem = problem.with_vertex_names(vertices).map_err(bad_input)?;
        }
        if !colors.is_empty() {
            problem = problem.with_color_names(colors).map_err(bad_input)?;
        }
        Ok(Self(problem))
    }

    /// The problem as text. That is the map of an export, a format that every later version reads.
    fn store(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| {
            let mut text = Vec::new();
            ExportMap::keeping(&self.0).map_err(bad_input)?.write(&mut text)?;
            String::from_utf8(text).map_err(bad_input)
        })
    }
}

/// The problem that was stored as `text`, without any names or number of colors of a graph.
#[pyfunction]
pub(crate) fn restore(py: Python<'_>, text: String) -> PyResult<Problem> {
    let map = py.detach(|| ExportMap::read(&Source::text(text))).map_err(bad_input)?;
    Ok(Problem::bare(map.problem().clone()))
}

pub(crate) fn indices(vertices: &[Vertex]) -> Vec<usize> {
    vertices.iter().map(|vertex| vertex.index()).collect()
}

pub(crate) fn colors(indices: Vec<usize>) -> Vec<Color> {
    indices.into_iter().map(Color::new).collect()
}

pub(crate) fn color_indices(coloring: &Coloring) -> Vec<usize> {
    coloring.colors().iter().map(|color| color.index()).collect()
}
