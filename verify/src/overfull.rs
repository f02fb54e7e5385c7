//! Checks an overfull subgraph, as it shows in a line graph.
//!
//! There, the edges at a vertex are a clique, and each edge is in two such cliques. An independent set
//! has at most one vertex of a clique. So of the vertices that are in two or more of c cliques, it has
//! at most c / 2, rounded down.

use itertools::Itertools;
use trichrome_model::{Clique, Graph};

use crate::witness::vertices_of;

/// The number of colors that the vertices in two or more of the `cliques` need.
pub(crate) fn colors_needed(graph: &Graph, cliques: &[Vec<usize>]) -> Result<usize, String> {
    let mut members = Vec::new();
    for numbers in cliques {
        let vertices = vertices_of(graph, numbers)?;
        Clique::check(graph, &vertices)
            .map_err(|_| "a part of its overfull subgraph is no clique")?;
        members.extend(vertices);
    }
    let shared = members.into_iter().duplicates().count();
    Ok(if shared == 0 { 0 } else { shared.div_ceil(cliques.len() / 2) })
}
