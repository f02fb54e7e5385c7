//! Graphs from Python's containers. Any hashable is a node, and becomes the vertex of its rank in
//! the order of first appearance.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyList, PyString, PyTuple};
use trichrome::{Graph, Lists};

use crate::errors::bad_input;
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
        let problem = self.vertices.py().detach(|| build(count, edges.into_iter(), drops_loops))?;
        Ok((problem, self.vertices.keys()))
    }
}

fn build(
    count: usize,
    edges: impl Iterator<Item = (u32, u32)>,
    drops_loops: bool,
) -> PyResult<Problem> {
    let edges = edges.filter(|(u, v)| u != v || !drops_loops);
    let graph =
        Graph::new(count, edges.map(|(u, v)| (u as usize, v as usize))).map_err(bad_input)?;
    Ok(Problem(trichrome::Problem::new(graph, Lists::new()).or_any_colors()))
}

/// The items of `value`, unless it is text or has none. Text would fall apart into its letters.
fn items<'py>(value: &Bound<'py, PyAny>) -> Option<Bound<'py, pyo3::types::PyIterator>> {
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
            bad_input(format!("item {index} is {found:.60}, but an edge is a pair of nodes"))
        })?;
        builder.add(builder.vertex(&u)?, &v)?;
    }
    builder.finish(drops_loops)
}

/// The two ends of an `edge`. A dict of data or a float may follow them, but no integer, since that
/// could as well be a third node.
fn ends<'py>(edge: &Bound<'py, PyAny>) -> PyResult<Option<[Bound<'py, PyAny>; 2]>> {
    if let Some(pair) = edge.cast::<PyTuple>().ok().filter(|pair| pair.len() == 2) {
        return Ok(Some([pair.get_item(0)?, pair.get_item(1)?]));
    }
    let parts = items(edge).filter(|_| !edge.is_instance_of::<PyDict>());
    let mut parts = parts.into_iter().flatten().take(4).collect::<PyResult<Vec<_>>>()?;
    if matches!(&parts[..], [_, _, data] if data.is_instance_of::<PyDict>() || data.is_instance_of::<PyFloat>())
    {
        parts.pop();
    }
    Ok(parts.try_into().ok())
}

/// The graph on `count` vertices with an edge from each of the `sources` to its place among the
/// `targets`. Both are 32-bit integers in this machine's byte order.
#[pyfunction]
pub(crate) fn of_indices(
    py: Python<'_>,
    count: usize,
    sources: &[u8],
    targets: &[u8],
    drops_loops: bool,
) -> PyResult<Problem> {
    let [sources, targets] = [sources, targets]
        .map(|bytes| bytes.as_chunks().0.iter().map(|&index| u32::from_ne_bytes(index)));
    py.detach(|| build(count, sources.zip(targets), drops_loops))
}
