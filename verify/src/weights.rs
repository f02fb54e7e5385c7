//! Checks weights on the vertices. The classes of a coloring carry all the weight between them, so
//! k colors cannot do if no independent set carries a k-th of it.

use itertools::Itertools;
use trichrome_model::Vertex;
use trichrome_model::stored::NamedInstance;

use crate::heavy_sets;
use crate::stop::StopSignal;
use crate::witness::vertices_of;

/// The vertices that a witness names, each with its weight, and the total of those.
pub(crate) fn weighted_vertices(
    named: &NamedInstance,
    weights: &[(usize, u32)],
) -> Result<(Vec<(Vertex, u64)>, u64), String> {
    let (numbers, weights): (Vec<_>, Vec<_>) =
        weights.iter().map(|&(number, weight)| (number, u64::from(weight))).unzip();
    let (vertices, total) = (vertices_of(&named.graph, &numbers)?, weights.iter().sum());
    if !vertices.iter().all_unique() {
        return Err("a vertex has two weights".into());
    } else if total == 0 {
        return Err("its weights add up to nothing".into());
    }
    Ok((vertices.into_iter().zip(weights).collect(), total))
}

/// Says that the `set` of positions among `vertices` is independent, and has this `weight`.
pub(crate) fn heavy_set(
    named: &NamedInstance,
    vertices: &[(Vertex, u64)],
    set: &[usize],
    weight: u64,
) -> String {
    let names = set.iter().map(|&at| vertices[at].0).sorted().map(|it| named.names.vertex(it));
    format!("vertices {} are independent and weigh {weight}", names.format(", "))
}

/// Succeeds if `weights` show that the graph has no coloring with `colors`.
pub(crate) fn rule_out(
    named: &NamedInstance,
    weights: &[(usize, u32)],
    colors: usize,
    stop: &StopSignal<'_>,
) -> Result<(), String> {
    let (vertices, total) = weighted_vertices(named, weights)?;
    if colors == 0 {
        return Ok(());
    }
    heavy_sets::for_each(
        &named.graph,
        &vertices,
        total.div_ceil(colors as u64),
        stop,
        &mut |set, weight| {
            let set = heavy_set(named, &vertices, set, weight);
            Err(format!("its weights add up to {total}, which {colors} sets could carry: {set}"))
        },
    )
}
