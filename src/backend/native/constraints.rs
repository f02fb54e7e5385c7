//! Whether the constraints on a vertex can still hold. This removes no colors, so it suits any
//! number of them and keeps each step of the search simple to tell.

use foldhash::HashMap;
use itertools::Itertools;
use trichrome_model::constraint::{ConstraintKind, Linear, Relation};
use trichrome_model::{Color, Constraint, Instance, Vertex};

use crate::backend::domains::Domains;

/// The indices of the constraints on each vertex that has any.
pub(super) fn by_vertex(instance: &Instance) -> HashMap<Vertex, Vec<usize>> {
    let mut indices = HashMap::<_, Vec<_>>::default();
    for (index, constraint) in instance.constraints().iter().enumerate() {
        constraint.vertices().unique().for_each(|it| indices.entry(it).or_default().push(index));
    }
    indices
}

/// Whether `constraint` may hold within `domains`. That is exact once its vertices are colored.
pub(super) fn may_hold<const ONE_WORD: bool>(
    constraint: &Constraint,
    domains: &Domains<ONE_WORD>,
    color_count: usize,
    work: &mut usize,
) -> bool {
    let mut is_left = |vertex, color: Color| {
        *work += 2;
        color.index() < color_count && domains.contains(vertex, color)
    };
    match constraint.kind() {
        ConstraintKind::Relation(Relation { vertices: [u, v], pairs }) => {
            pairs.iter().any(|&(a, b)| is_left(*u, a) && is_left(*v, b))
        }
        ConstraintKind::Linear(Linear { terms, range, .. }) => {
            let (mut least, mut most) = (0, 0);
            for term in terms {
                let weighted =
                    term.weights.iter().filter(|(color, _)| is_left(term.vertex, *color));
                let mut weights = weighted.map(|&(_, weight)| weight).collect_vec();
                weights.extend((weights.len() < domains.size(term.vertex) as usize).then_some(0));
                let (low, high) = weights.into_iter().minmax().into_option().unwrap_or_default();
                (least, most) = (least + low, most + high);
            }
            least.max(*range.start()) <= most.min(*range.end())
        }
        ConstraintKind::Automaton(diagram) => {
            let mut reached = vec![diagram.has_path];
            for (&vertex, layer) in diagram.vertices.iter().zip(&diagram.layers) {
                let mut next = vec![false; layer.transitions.len()];
                for it in layer.transitions.iter().filter(|it| reached[it.from as usize]) {
                    next[it.to as usize] |= is_left(vertex, it.color);
                }
                reached = next;
            }
            reached.contains(&true)
        }
    }
}
