//! Which form of a graph a technique should read: its lists of neighbors, or its bit matrix.

use trichrome_model::Graph;
use trichrome_model::bit_matrix::BitMatrix;

use super::tuning;

/// Whether reading a row of the graph's matrix takes no longer than reading a list of neighbors.
pub(super) fn is_dense(graph: &Graph) -> bool {
    let count = graph.vertex_count();
    graph.stored_matrix().is_some()
        || (count <= tuning::DENSE_MAX_VERTICES
            && count * count / tuning::DENSE_MAX_BITS_PER_EDGE <= graph.edge_count())
}

/// The matrix of a dense graph.
pub(super) fn dense_matrix(graph: &Graph) -> Option<&BitMatrix> {
    is_dense(graph).then(|| graph.matrix())
}

/// Roughly the work of reading the whole graph once, in the form that it is stored in.
pub(super) fn stored_size(graph: &Graph) -> usize {
    let matrix = graph.stored_matrix();
    graph.vertex_count() + matrix.map_or(graph.edge_count(), |matrix| matrix.words().len() / 4)
}

/// Whether the graph has lists of neighbors, or they would take little memory.
pub(crate) fn affords_lists(graph: &Graph) -> bool {
    graph.stored_matrix().is_none() || graph.edge_count() <= tuning::EXPANDED_MAX_EDGES
}
