//! Which givens it takes to keep one solution the only one.

use itertools::Itertools;
use trichrome_model::{Color, Coloring, Instance, Lists, Vertex};

use super::deletion::{Deletion, minimize};
use super::diagnosis::VertexSet;
use super::probe::{ExplainStop, Probe};

/// Adds to `spare` each of `givens` without which `solution` is still the only one.
pub(super) fn find_spare(
    probe: &mut Probe<'_>,
    instance: &Instance,
    solution: &Coloring,
    givens: &[Vertex],
    spare: &mut VertexSet,
) -> Result<(), ExplainStop> {
    for &given in givens {
        if can_change_alone(instance, solution, given, instance.colors()) {
            continue;
        }
        // Any other solution would have to break this given.
        let allowed = instance.lists().allowed(given);
        let excluded = instance.colors().filter(|&color| !allowed.contains(color)).collect_vec();
        let others = instance.lists().iter().filter(|&(vertex, _)| vertex != given);
        let lists: Lists = others.chain([(given, &excluded[..])]).collect();
        if probe.solve(&instance.with_other_lists(lists))?.is_none() {
            spare.vertices.push(given);
        }
    }
    spare.is_final = true;
    Ok(())
}

/// Makes `add` minimal. With its vertices fixed to their colors in `solution`, there is no other.
pub(super) fn minimize_added(
    probe: &mut Probe<'_>,
    instance: &Instance,
    solution: &Coloring,
    add: &mut VertexSet,
) -> Result<(), ExplainStop> {
    let may_go = |&v: &Vertex| !can_change_alone(instance, solution, v, instance.colors_of(v));
    let mut untested = add.vertices.iter().copied().filter(may_go).collect_vec();
    // In a grid's own order, whole rows would go first, which leaves more givens and harder searches.
    fastrand::Rng::with_seed(probe.seed()).shuffle(&mut untested);
    minimize(add, untested, |kept, dropped| {
        let mut lists = instance.lists().clone();
        kept.iter().for_each(|&vertex| lists.restrict(vertex, &[solution[vertex]]));
        Ok(match probe.another(&instance.with_other_lists(lists), solution)? {
            None => Deletion::Holds(kept),
            Some(other) => Deletion::fails_without(
                dropped.iter().copied().filter(|&v| other[v] != solution[v]),
            ),
        })
    })
}

/// Whether `vertex` could take another of `colors` while the rest of `solution` stays as it is.
fn can_change_alone(
    instance: &Instance,
    solution: &Coloring,
    vertex: Vertex,
    mut colors: impl Iterator<Item = Color>,
) -> bool {
    let around = instance.graph().neighbors(vertex).iter().chain([&vertex]);
    let taken = around.map(|&other| solution[other]).sorted_unstable().collect_vec();
    colors.any(|color| taken.binary_search(&color).is_err())
}
