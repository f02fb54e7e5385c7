//! No edge joins two connected components, so each can be colored by itself, and the graph needs as
//! many colors as its hardest component does.

use trichrome_model::bit_matrix::{contains, toggle};
use trichrome_model::{Graph, Vertex};

use super::reduction::Reduction;

/// The components of what is left, the smallest first, each in ascending order.
pub(in crate::chromatic) fn components(rest: &Reduction, graph: &Graph) -> Vec<Vec<Vertex>> {
    let mut unclaimed = rest.left.clone();
    let mut claim = |vertex: &Vertex| {
        let is_new = contains(&unclaimed, vertex.index());
        if is_new {
            toggle(&mut unclaimed, vertex.index());
        }
        is_new
    };
    let mut components = Vec::new();
    for root in rest.left() {
        if !claim(&root) {
            continue;
        }
        let (mut vertices, mut done) = (vec![root], 0);
        while let Some(&vertex) = vertices.get(done) {
            vertices.extend(graph.each_neighbor(vertex).filter(&mut claim));
            done += 1;
        }
        vertices.sort_unstable();
        components.push(vertices);
    }
    components.sort_by_key(Vec::len);
    components
}
