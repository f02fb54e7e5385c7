//! The low-degree reduction. A vertex with fewer neighbors than colors of its own always has one of
//! them left, so it can be removed and colored last. That lowers the degrees of its neighbors,
//! which may then go too.

use trichrome_model::{Instance, Vertex};

use super::reduction::Reduction;

pub(super) fn applies(
    rest: &Reduction,
    instance: &Instance,
    colors: usize,
    vertex: Vertex,
) -> bool {
    let list = instance.lists().get(vertex);
    let own = list.map_or(colors, |list| list.partition_point(|color| color.index() < colors));
    rest.has(vertex) && rest.degree(vertex) < own
}
