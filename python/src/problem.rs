//! A graph or a puzzle, and the ways to look at it and to derive another.

use pyo3::prelude::*;
use trichrome::encode::ExportMap;
use trichrome::read::{ConstraintFile, Sizes, Source};
use trichrome::{ClassLimits, Color, Coloring, Instance, Vertex};

use crate::constraints::Constraint;
use crate::errors::{bad_input, choice};
use crate::options::SetEach;
use crate::reading::Input;

/// A graph here may use any number of colors until it is given one.
#[pyclass(frozen, module = "trichrome._native")]
pub(crate) struct Problem(pub(crate) trichrome::Problem);

impl Problem {
    /// A graph without its names and its number of colors, or else the puzzle.
    pub(crate) fn bare(problem: trichrome::Problem) -> Self {
        Self(if problem.is_puzzle() { problem } else { problem.without_names() })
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

    /// How many vertices a picture has. An edge that is colored counts as one.
    #[getter]
    fn drawn_count(&self) -> usize {
        self.0
            .names()
            .of_edges()
            .map_or(self.vertex_count(), |own| own.base_count() + own.pairs.len())
    }

    /// Whether its graph is derived from the user's, whose names it then has.
    #[getter]
    fn is_derived(&self) -> bool {
        self.0.names().derivation().is_some()
    }

    /// The problem of coloring one `kind` of elements at a distance, in its graph or in the one with the
    /// `listed` edges. The vertices have these `names`. It returns the edges too.
    fn derived(
        &self,
        py: Python<'_>,
        kind: (String, usize),
        listed: Option<Vec<(usize, usize)>>,
        names: Vec<String>,
    ) -> PyResult<(Self, Vec<(usize, usize)>)> {
        let (of, distance, graph) = (choice("of", &kind.0)?, kind.1, self.0.graph());
        py.detach(|| {
            let edges = listed
                .unwrap_or_else(|| graph.edges().map(|(u, v)| (u.index(), v.index())).collect());
            let derived = trichrome::Problem::of_edges(
                graph.vertex_count(),
                edges.iter().copied(),
                of,
                distance,
            );
            let derived = derived.and_then(|it| it.with_vertex_names(names)).map_err(bad_input)?;
            Ok((Self(derived.or_any_colors()), edges))
        })
    }

    /// The sizes in a `file`, or else the numbers of students.
    fn sizes(&self, file: Option<Input>) -> PyResult<Vec<u64>> {
        let sizes = file.map_or(Ok(Sizes::students()), |file| Sizes::read(&file.into()));
        sizes.and_then(|sizes| sizes.of(&self.0)).map_err(bad_input)
    }

    /// The same with these limits on classes, beside those that it has.
    fn limited(&self, capacity: Option<u64>, sizes: Option<Vec<u64>>, equitable: bool) -> Self {
        let limits = self.0.limits().clone().set_each(capacity, ClassLimits::with_capacity);
        let limits = limits.set_each(sizes, ClassLimits::with_sizes);
        Self(self.0.clone().with_limits(if equitable { limits.equitable() } else { limits }))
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

    /// The same under these names, for files and pictures. A puzzle keeps its cells and symbols,
    /// and a derived graph its vertices.
    fn named(&self, name: &str, vertices: Vec<String>, colors: Vec<String>) -> PyResult<Self> {
        let mut problem = self.0.clone().with_name(name);
        if !problem.is_puzzle() && !self.is_derived() {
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
