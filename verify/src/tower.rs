//! Checks a clique, and a tower of generalized Mycielskians on it.
//!
//! Each cone adds a color by Stiebitz's theorem (1985), which needs the graph below the cone to be
//! such a tower itself. So a cone copies the tower's own edges, from the clique up, and no others.
//! Copies may coincide: a coloring of the graph still gives one of the tower that maps into it.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use trichrome_model::stored::NamedInstance;
use trichrome_model::{Clique, Vertex};

use crate::stop::StopSignal;
use crate::witness::{StoredCone, vertices_of};

/// The number of colors that the tower needs, if the graph holds it.
pub(crate) fn colors_needed(
    NamedInstance { graph, names, .. }: &NamedInstance,
    clique: &[usize],
    cones: &[StoredCone],
    stop: &StopSignal<'_>,
) -> Result<usize, String> {
    let require = |u: Vertex, v: Vertex| match graph.adjacent(u, v) {
        true => Ok((u.min(v), u.max(v))),
        false => {
            Err(format!("vertices {} and {} are not adjacent", names.vertex(u), names.vertex(v)))
        }
    };
    let members = vertices_of(graph, clique)?;
    if cones.is_empty() && Clique::check(graph, &members).is_ok() {
        return Ok(members.len());
    }
    let mut edges = BTreeSet::new();
    for (count, &member) in members.iter().enumerate() {
        for &earlier in &members[..count] {
            let edge =
                require(earlier, member).map_err(|cause| format!("in its clique, {cause}"))?;
            edges.extend((!cones.is_empty()).then_some(edge));
        }
    }
    let mut named: IndexSet<Vertex> = members.into_iter().collect();
    for (cone, number) in cones.iter().zip(1..) {
        let locate = |cause: String| format!("in cone {number}, {cause}");
        let position = |end| named.get_index_of(end).expect("the ends of its edges are named");
        let base: Vec<_> = edges.iter().map(|(u, v)| (position(u), position(v))).collect();
        let mut below: Vec<_> = named.iter().copied().collect();
        for layer in &cone.layers {
            let above = vertices_of(graph, layer)?;
            if above.len() != below.len() {
                let (found, wanted) = (above.len(), below.len());
                return Err(locate(format!("a layer has {found} copies for {wanted} vertices")));
            }
            stop.allow(base.len()).map_err(|cause| locate(cause.into()))?;
            for &(u, v) in &base {
                edges.insert(require(below[u], above[v]).map_err(locate)?);
                edges.insert(require(below[v], above[u]).map_err(locate)?);
            }
            named.extend(&above);
            below = above;
        }
        let apex = vertices_of(graph, &[cone.apex])?[0];
        for copy in below {
            edges.insert(require(copy, apex).map_err(locate)?);
        }
        named.insert(apex);
    }
    Ok(clique.len() + cones.len())
}
