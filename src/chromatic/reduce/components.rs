//! No edge joins two connected components, so each can be colored by itself, and the graph needs as
//! many colors as its hardest component does.

use trichrome_model::{Graph, Vertex};

use super::reduction::Reduction;

/// The components of what is left, the smallest first, each in ascending order.
pub(in crate::chromatic) fn components(rest: &Reduction, graph: &Graph) -> Vec<Vec<Vertex>> {
    let mut is_new = rest.is_left.clone();
    let mut claim = |vertex: &Vertex| std::mem::take(&mut is_new[vertex.index()]);
    let mut components = Vec::new();
    for root in graph.vertices() {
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
