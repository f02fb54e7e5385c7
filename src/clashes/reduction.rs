//! Whether the clashes can cost at most so much, as an instance that every exact backend takes.
//!
//! An edge that may clash gives way to a new vertex, its *flag*. An automaton makes the flag take the
//! second color if the ends are alike, and the first if not. A sum holds the costs of the flags down.

use itertools::Itertools;
use trichrome_model::{Color, Constraint, Graph, Instance, ModelError, Vertex};

use crate::chromatic::limited::formula_size;
use crate::chromatic::limited::weighted_graph::WeightedGraph;

/// The most transitions of all automata together.
const MAX_TRANSITIONS: usize = 5_000_000;

/// The instance whose colorings are those of `instance` with clashes that cost at `most` so much. They
/// may go on with the colors of flags.
pub(super) fn with_cost_at_most(
    instance: &Instance,
    graph: &WeightedGraph,
    most: u64,
) -> Result<Instance, ModelError> {
    let (count, color_count) = (instance.graph().vertex_count(), instance.color_count());
    let (mut kept, mut flagged) = (Vec::new(), Vec::new());
    let is_any_cost_allowed = graph.costs.iter().sum::<u64>() <= most;
    for (&(u, v), &cost) in graph.ends.iter().zip(&graph.costs) {
        if is_any_cost_allowed || cost == 0 {
            continue;
        } else if cost > most || color_count < 2 {
            kept.push((u.index(), v.index()));
        } else {
            flagged.push(([u, v, Vertex::new(count + flagged.len())], cost));
        }
    }
    if flagged.is_empty() {
        return Ok(instance.with_other_graph(Graph::new(count, kept)?));
    } else if flagged.len().saturating_mul(color_count.pow(2)) > MAX_TRANSITIONS {
        return Err(ModelError::ConstraintTooLarge);
    }

    let (differ, alike) = (Color::new(0), Color::new(1));
    let mut lists = instance.lists().clone();
    flagged.iter().for_each(|([.., flag], _)| lists.restrict(*flag, &[differ, alike]));
    if instance.treats_colors_alike() {
        // Colors can be renamed so that the i-th of any vertices has one of the first i.
        for (vertex, most) in instance.graph().large_clique().iter().zip(1..color_count) {
            lists.restrict(*vertex, &instance.colors().take(most).collect_vec());
        }
    }
    // The state is the color of the first end, and then the color that the flag must have.
    let step = |layer, &state: &Color, color| match layer {
        0 => Some(color),
        1 => Some(if color == state { alike } else { differ }),
        _ => (color == state).then_some(differ),
    };
    let automata = flagged
        .iter()
        .map(|&(vertices, _)| Constraint::automaton(vertices, color_count, differ, step, |_| true));
    let costs = flagged.iter().map(|&([.., flag], cost)| (flag, alike, cost as i64));
    let added: Vec<_> =
        automata.chain([Constraint::linear(costs, 0..=most as i64)]).try_collect()?;
    let whole = Instance::with_lists(Graph::new(count + flagged.len(), kept)?, color_count, lists)?;
    whole.with_constraints(instance.all_constraints()?.iter().cloned().chain(added))
}

/// Roughly the work of a solver in reading that instance, in clauses.
pub(super) fn size(instance: &Instance, graph: &WeightedGraph, most: u64) -> u64 {
    let (edges, colors) = (graph.ends.len() as u64, instance.color_count() as u64);
    match most {
        // Without flags, the backend needs no formula.
        0 | u64::MAX => edges / 10,
        _ => (most.min(1 << edges.min(60)) + colors)
            .saturating_mul(edges * colors)
            .saturating_add(formula_size(instance)),
    }
}
