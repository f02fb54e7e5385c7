//! Graphs from Python's containers. Any hashable is a node, and becomes the vertex of its rank in
//! the order of first appearance.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyInt, PyIterator, PyList, PyString, PyTuple};
use trichrome::{Graph, Lists, ModelError};

use crate::errors::{bad_input, choice};
use crate::problem::Problem;

/// So many edges are taken in between two looks for Ctrl-C.
const SIGNAL_INTERVAL: usize = 1 << 16;

/// A graph's problem, and its nodes in the order of its vertices.
type NodeGraph<'py> = (Problem, Bound<'py, PyList>);

struct GraphBuilder<'py> {
    /// It maps each node to its vertex.
    vertices: Bound<'py, PyDict>,
    edges: Vec<(u32, u32)>,
}

impl<'py> GraphBuilder<'py> {
    fn new(nodes: &Bound<'py, PyAny>) -> PyResult<Self> {
        let builder = Self { vertices: PyDict::new(nodes.py()), edges: Vec::new() };
        nodes.try_iter()?.try_for_each(|node| builder.vertex(&node?).map(drop))?;
        Ok(builder)
    }

    fn vertex(&self, node: &Bound<'py, PyAny>) -> PyResult<u32> {
        if let Some(vertex) = self.vertices.get_item(node)? {
            return vertex.extract();
        }
        let vertex = self.vertices.len() as u32;
        self.vertices.set_item(node, vertex).map(|()| vertex)
    }

    fn add(&mut self, u: u32, v: &Bound<'py, PyAny>) -> PyResult<()> {
        self.edges.push((u, self.vertex(v)?));
        if self.edges.len().is_multiple_of(SIGNAL_INTERVAL) {
            v.py().check_signals()
        } else {
            Ok(())
        }
    }

    fn finish(self, drops_loops: bool) -> PyResult<NodeGraph<'py>> {
        let (count, edges) = (self.vertices.len(), self.edges);
        let edges = edges.into_iter().map(|(u, v)| (u as usize, v as usize));
        let graph = self.vertices.py().detach(|| Graph::new(count, edges));
        Ok((problem_of(graph, drops_loops)?, self.vertices.keys()))
    }
}

fn problem_of(graph: Result<Graph, ModelError>, drops_loops: bool) -> PyResult<Problem> {
    let graph = graph.map_err(bad_input)?;
    let graph = if drops_loops { graph.without_loops() } else { graph };
    Ok(Problem(trichrome::Problem::new(graph, Lists::new()).or_any_colors()))
}

/// The items of `value`, unless it is text or has none. Text would fall apart into its letters.
fn items<'py>(value: &Bound<'py, PyAny>) -> Option<Bound<'py, PyIterator>> {
    let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    if is_text { None } else { value.try_iter().ok() }
}

/// The graph on `nodes` whose `adjacency` gives each node with its neighbors.
#[pyfunction]
pub(crate) fn of_neighbors<'py>(
    nodes: &Bound<'py, PyAny>,
    adjacency: &Bound<'py, PyAny>,
    drops_loops: bool,
) -> PyResult<NodeGraph<'py>> {
    let mut builder = GraphBuilder::new(nodes)?;
    for entry in adjacency.try_iter()? {
        let (node, neighbors): (Bound<'_, PyAny>, Bound<'_, PyAny>) = entry?.extract()?;
        let neighbors = items(&neighbors).ok_or_else(|| {
            let found = format!("{neighbors:?}");
            PyTypeError::new_err(format!(
                "the neighbors of {node:?} must be a list, a set or a dict, not {found:.60}"
            ))
        })?;
        let vertex = builder.vertex(&node)?;
        for neighbor in neighbors {
            builder.add(vertex, &neighbor?)?;
        }
    }
    builder.finish(drops_loops)
}

/// The graph on `nodes`, and on any other ends of its `pairs`.
#[pyfunction]
pub(crate) fn of_pairs<'py>(
    nodes: &Bound<'py, PyAny>,
    pairs: &Bound<'py, PyAny>,
    drops_loops: bool,
) -> PyResult<NodeGraph<'py>> {
    let mut builder = GraphBuilder::new(nodes)?;
    for (index, pair) in pairs.try_iter()?.enumerate() {
        let pair = pair?;
        let [u, v] = ends(&pair)?.ok_or_else(|| {
            let found = format!("{pair:?}");
            bad_input(format!("item {index} is {found:.60}, but an edge is a pair of nodes; drop any weight, or put lists of neighbors in a dict"))
        })?;
        builder.add(builder.vertex(&u)?, &v)?;
    }
    builder.finish(drops_loops)
}

/// The two ends of an `edge`. A dict of data or a weight may follow them, but an integer after
/// integers could as well be a third node.
fn ends<'py>(edge: &Bound<'py, PyAny>) -> PyResult<Option<[Bound<'py, PyAny>; 2]>> {
    if let Some(pair) = edge.cast::<PyTuple>().ok().filter(|pair| pair.len() == 2) {
        return Ok(Some([pair.get_item(0)?, pair.get_item(1)?]));
    }
    let parts = items(edge).filter(|_| !edge.is_instance_of::<PyDict>());
    let mut parts = parts.into_iter().flatten().take(4).collect::<PyResult<Vec<_>>>()?;
    if let [u, v, data] = &parts[..] {
        let is_integer = |part: &Bound<'_, PyAny>| part.is_instance_of::<PyInt>();
        let is_weight = data.is_instance_of::<PyFloat>()
            || (is_integer(data) && !is_integer(u) && !is_integer(v));
        if is_weight || data.is_instance_of::<PyDict>() {
            parts.pop();
        }
    }
    Ok(parts.try_into().ok())
}

/// The 32-bit integers in `bytes`, which are in this machine's order.
fn integers(bytes: &[u8]) -> impl Iterator<Item = usize> {
    bytes.as_chunks().0.iter().map(|&integer| u32::from_ne_bytes(integer) as usize)
}

/// The graph of a square matrix with entries at these `rows` and `columns`, which are [`integers`].
#[pyfunction]
pub(crate) fn of_entries(
    py: Python<'_>,
    side: usize,
    rows: &[u8],
    columns: &[u8],
    drops_loops: bool,
) -> PyResult<Problem> {
    problem_of(py.detach(|| Graph::new(side, integers(rows).zip(integers(columns)))), drops_loops)
}

/// The graph of a matrix in compressed rows: where each row `starts` among the `columns` of all
/// entries, and where the last one ends. Both are [`integers`].
#[pyfunction]
pub(crate) fn of_compressed_rows(
    py: Python<'_>,
    starts: &[u8],
    columns: &[u8],
    drops_loops: bool,
) -> PyResult<Problem> {
    let rows = integers(starts).zip(integers(starts).skip(1));
    let rows: Option<Vec<_>> = rows.map(|(start, end)| columns.get(4 * start..4 * end)).collect();
    let rows =
        rows.ok_or_else(|| bad_input("the matrix is damaged: its indptr is out of order"))?;
    problem_of(py.detach(|| Graph::from_neighbors(rows.into_iter().map(integers))), drops_loops)
}

/// The problem of coloring the columns or the rows of a matrix with entries at these `rows` and `columns`,
/// which are [`integers`].
#[pyfunction]
pub(crate) fn of_pattern(
    py: Python<'_>,
    shape: [usize; 2],
    rows: &[u8],
    columns: &[u8],
    of: &str,
) -> PyResult<Problem> {
    let (entries, of) = (integers(rows).zip(integers(columns)), choice("of", of)?);
    let problem =
        py.detach(|| trichrome::Problem::of_matrix(shape, entries.collect::<Vec<_>>(), of));
    Ok(Problem(problem.map_err(bad_input)?.or_any_colors()))
}
