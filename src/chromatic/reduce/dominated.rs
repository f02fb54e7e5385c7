//! The dominance reduction. A vertex is dominated by another that is adjacent to all its neighbors
//! but not to it, and whose list lies inside its own. It can always take its dominator's color, so
//! it can be removed and colored last.

use trichrome_model::{Instance, Vertex};

use super::reduction::Reduction;

/// Whether `vertex` is dominated. Adds the neighbors that it looked at to `work`.
pub(super) fn applies(
    rest: &Reduction,
    instance: &Instance,
    vertex: Vertex,
    work: &mut usize,
) -> bool {
    if !rest.has(vertex) {
        return false;
    }
    let graph = instance.graph();
    let mut neighbors = graph.neighbors(vertex).iter().copied().filter(|&other| rest.has(other));
    let Some(sparsest) = neighbors.clone().min_by_key(|&other| graph.degree(other)) else {
        return false;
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
    let lists = instance.lists();
    let lies_inside = |list: &[_]| list.iter().all(|&color| lists.allowed(vertex).contains(color));
    let is_free = lists.get(vertex).is_none();
    candidates.into_iter().any(|other| is_free || lists.get(other).is_some_and(lies_inside))
}
