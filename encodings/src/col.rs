//! An instance as a DIMACS `.col` file, with givens and lists as `f` lines.

use std::collections::HashMap;
use std::io::{self, Write};

use trichrome_model::{Color, Graph, Instance, ModelError, Restrictions, Vertex};

use crate::comment::write_comment;

/// Why an instance with constraints cannot be written.
pub const NO_CONSTRAINTS: &str = "a .col file cannot state constraints, limits or the rules of a variant; a CNF or an exact cover can";

/// Writes `comments`, the header, the edges and the `f` lines. The format has no place for k.
pub fn write(out: &mut impl Write, instance: &Instance, comments: &[String]) -> io::Result<()> {
    comments.iter().try_for_each(|comment| write_comment(out, 'c', comment))?;
    let Restrictions { graph, color_count, lists, constraints, limits } = instance.restrictions();
    if !constraints.is_empty() || limits.is_some() {
        return Err(io::Error::other(NO_CONSTRAINTS));
    }
    let edges = graph.edge_count() - graph.loops().len();
    writeln!(out, "p edge {} {edges}", graph.vertex_count())?;
    for (u, v) in graph.edges().take(edges) {
        writeln!(out, "e {} {}", u.number(), v.number())?;
    }
    // Readers drop loops and refuse empty lists, so a vertex that can take no color is written
    // as one that needs a color beyond the last.
    let unavailable = color_count + 1;
    for &vertex in graph.loops() {
        writeln!(out, "f {} {unavailable}", vertex.number())?;
    }
    for (vertex, colors) in lists.iter() {
        if graph.loops().binary_search(&vertex).is_ok() {
            continue;
        }
        write!(out, "f {}", vertex.number())?;
        if colors.is_empty() {
            write!(out, " {unavailable}")?;
        }
        colors.iter().try_for_each(|color| write!(out, " {}", color.number()))?;
        writeln!(out)?;
    }
    Ok(())
}

/// The number of edges of [`plain`], which can be far more than the instance has.
pub fn plain_edge_count(instance: &Instance) -> u128 {
    let (graph, colors) = (instance.graph(), instance.color_count() as u128);
    let has_loop = |vertex: &Vertex| graph.loops().binary_search(vertex).is_ok();
    let lists = instance.lists().iter().filter(|(vertex, _)| !has_loop(vertex));
    let ruled_out: u128 = lists.map(|(_, list)| colors - list.len() as u128).sum();
    let loops = graph.loops().len() as u128;
    graph.edge_count() as u128 - loops
        + loops * colors
        + ruled_out
        + colors * colors.saturating_sub(1) / 2
}

/// The same question with no givens or lists, for programs that know only graphs. A clique of k
/// more vertices stands for the colors, and each vertex is adjacent to those that it may not take.
/// The instance must have no constraints.
pub fn plain(instance: &Instance) -> Result<Instance, ModelError> {
    let Restrictions { graph, color_count, lists, constraints, limits } = instance.restrictions();
    assert!(constraints.is_empty() && limits.is_none(), "{NO_CONSTRAINTS}");
    let stand_in = |color: Color| Vertex::new(graph.vertex_count() + color.index());
    let mut edges: Vec<_> = graph.edges().filter(|(u, v)| u != v).collect();
    for color in instance.colors() {
        edges
            .extend((0..color.index()).map(|lower| (stand_in(Color::new(lower)), stand_in(color))));
    }
    let loops = graph.loops().iter().map(|&vertex| (vertex, &[][..]));
    for (vertex, list) in lists.iter().chain(loops) {
        let ruled_out = instance.colors().filter(|color| list.binary_search(color).is_err());
        edges.extend(ruled_out.map(|color| (vertex, stand_in(color))));
    }
    let graph = Graph::from_edges(graph.vertex_count() + color_count, edges)?;
    Instance::new(graph, color_count)
}

/// The colors of the instance's own vertices in a coloring of [`plain`], unchecked. A color that
/// none of the added clique has becomes one beyond the last.
pub fn from_plain(instance: &Instance, colors: &[Color]) -> Vec<Color> {
    let (own, clique) = colors.split_at(instance.graph().vertex_count().min(colors.len()));
    let meanings: HashMap<_, _> = clique.iter().zip(instance.colors()).collect();
    let beyond = Color::new(instance.color_count());
    own.iter().map(|color| meanings.get(color).copied().unwrap_or(beyond)).collect()
}
