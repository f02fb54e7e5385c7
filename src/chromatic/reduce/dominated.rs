//! The dominance reduction. A vertex is dominated by another that is adjacent to all its neighbors
//! but not to it, and whose list lies inside its own. It can always take its dominator's color, so
//! it can be removed and colored last.

use trichrome_model::bit_matrix::{BitMatrix, contains};
use trichrome_model::{Graph, Instance, Vertex};

use super::reduction::Reduction;

/// Whether `vertex` is dominated. Adds the neighbors that it looked at to `work`.
pub(super) fn applies(
    rest: &Reduction,
    instance: &Instance,
    vertex: Vertex,
    work: &mut usize,
) -> bool {
    let (graph, lists) = (instance.graph(), instance.lists());
    let lies_inside = |list: &[_]| list.iter().all(|&color| lists.allowed(vertex).contains(color));
    let has_fewer_colors =
        |other| lists.get(vertex).is_none() || lists.get(other).is_some_and(lies_inside);
    match graph.stored_matrix() {
        _ if !rest.has(vertex) || rest.degree(vertex) == 0 => false,
        Some(matrix) => covering_rows(rest, matrix, vertex, work).any(has_fewer_colors),
        None => covering_lists(rest, graph, vertex, work).into_iter().any(has_fewer_colors),
    }
}

/// The other vertices that are adjacent to all neighbors of `vertex`, and so not to it.
fn covering_rows(
    rest: &Reduction,
    matrix: &BitMatrix,
    vertex: Vertex,
    work: &mut usize,
) -> impl Iterator<Item = Vertex> {
    let own = matrix.row(vertex.index());
    rest.left().filter(move |&other| {
        *work += 1;
        other != vertex
            && !contains(own, other.index())
            && rest.degree(other) >= rest.degree(vertex)
            && {
                let mut words = own.iter().zip(&rest.left).zip(matrix.row(other.index()));
                // The first word of another row is likely to miss the cache.
                *work += 10;
                words.all(|((own, left), other)| {
                    *work += 1;
                    own & left & !other == 0
                })
            }
    })
}

/// As [`covering_rows`], from the lists of neighbors.
fn covering_lists(
    rest: &Reduction,
    graph: &Graph,
    vertex: Vertex,
    work: &mut usize,
) -> Vec<Vertex> {
    let mut neighbors = graph.neighbors(vertex).iter().copied().filter(|&other| rest.has(other));
    let Some(sparsest) = neighbors.clone().min_by_key(|&other| graph.degree(other)) else {
        return Vec::new();
    };
    *work += 2 * (graph.degree(vertex) + graph.degree(sparsest));
    let may_dominate = |&other: &Vertex| {
        other != vertex
            && rest.has(other)
            && rest.degree(other) >= rest.degree(vertex)
            && !graph.adjacent(vertex, other)
    };
    let mut candidates: Vec<_> =
        graph.neighbors(sparsest).iter().copied().filter(may_dominate).collect();
    while !candidates.is_empty()
        && let Some(neighbor) = neighbors.next()
    {
        *work += candidates.len();
        candidates.retain(|&candidate| graph.adjacent(neighbor, candidate));
    }
    candidates
}
