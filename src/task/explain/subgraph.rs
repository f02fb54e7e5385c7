//! A subgraph that needs more than k colors, but no longer does without any one of its vertices.

use itertools::Itertools;
use trichrome_model::{Color, Coloring, Graph, Instance, Vertex};

use super::deletion::{Deletion, minimize};
use super::diagnosis::{CoreKind, Diagnosis, PartialDiagnosis, VertexSet};
use super::probe::Probe;
use crate::chromatic::without_low_degrees;

/// A minimal subgraph that takes no search: a loop, or a clique of k + 1 vertices.
pub(super) fn evident_core(instance: &Instance) -> Option<(CoreKind, Vec<Vertex>)> {
    if let Some(&vertex) = instance.graph().loops().first() {
        return Some((CoreKind::Loop, vec![vertex]));
    }
    let clique = instance.graph().large_clique().vertices().get(..=instance.color_count())?;
    Some((CoreKind::Clique, clique.iter().copied().sorted_unstable().collect()))
}

/// Finds the subgraph. `instance` is plain, has no loop, and is known to need more colors than there are.
pub(super) fn explain(probe: &mut Probe<'_>, instance: &Instance) -> PartialDiagnosis {
    let (graph, color_count) = (instance.graph(), instance.color_count());
    debug_assert!(instance.is_plain());
    // A vertex with fewer than k neighbors could be colored last, so it is in no core.
    let mut core = VertexSet::so_far(without_low_degrees(instance));
    // Dropping low degrees first tends to leave a small, dense core.
    let by_degree = core.vertices.iter().copied().sorted_by_cached_key(|&v| graph.degree(v)).rev();
    let end = minimize(&mut core.vertices, by_degree.collect(), |kept, dropped| {
        let subgraph = instance.induced(&kept);
        Ok(match (probe.solve(&subgraph)?, dropped) {
            (None, _) => Deletion::Holds(
                without_low_degrees(&subgraph).iter().map(|v| kept[v.index()]).collect(),
            ),
            (Some(coloring), &[missing]) => {
                Deletion::Fails(rotate(graph, &kept, &coloring, missing))
            }
            (Some(_), _) => Deletion::Fails(Vec::new()),
        })
    });
    core.is_final = end.is_ok();
    // Only if all are adjacent do k + 1 vertices need more than k colors.
    let kind =
        if core.vertices.len() == color_count + 1 { CoreKind::Clique } else { CoreKind::Subgraph };
    (Diagnosis::of_subgraph(kind, core), end)
}

/// More vertices that are needed, by model rotation. `coloring` colors `kept`, which is the core but
/// for `missing`. If only one neighbor has some color, `missing` can take it from that neighbor,
/// and then the core is colored but for the neighbor.
fn rotate(graph: &Graph, kept: &[Vertex], coloring: &Coloring, missing: Vertex) -> Vec<Vertex> {
    let mut colors = vec![None; graph.vertex_count()];
    kept.iter().zip(coloring.colors()).for_each(|(v, &color)| colors[v.index()] = Some(color));
    let uniquely_colored_neighbors = |vertex, colors: &[Option<Color>]| {
        let held = graph.neighbors(vertex).iter().filter_map(|&v| Some((colors[v.index()]?, v)));
        let runs = held.sorted_unstable().dedup_by_with_count(|a, b| a.0 == b.0);
        runs.filter(|&(count, _)| count == 1).map(|(_, (_, holder))| holder).collect_vec()
    };
    let mut is_needed = vec![false; graph.vertex_count()];
    is_needed[missing.index()] = true;
    // The last vertex on the path is the one without a color.
    let mut path = vec![(missing, uniquely_colored_neighbors(missing, &colors))];
    while let Some((vertex, holders)) = path.last_mut() {
        let vertex = *vertex;
        match holders.pop() {
            Some(holder) if is_needed[holder.index()] => {}
            Some(holder) => {
                is_needed[holder.index()] = true;
                colors.swap(vertex.index(), holder.index());
                path.push((holder, uniquely_colored_neighbors(holder, &colors)));
            }
            None => {
                path.pop();
                if let Some((previous, _)) = path.last() {
                    colors.swap(vertex.index(), previous.index());
                }
            }
        }
    }
    graph.vertices().filter(|vertex| is_needed[vertex.index()]).collect()
}
