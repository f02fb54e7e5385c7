//! Which givens and rules it takes to keep one solution the only one.

use std::collections::HashSet;

use itertools::Itertools;
use trichrome_model::{Color, Coloring, Constraint, Instance, Lists, Vertex};

use super::deletion::{Deletion, minimize};
use super::diagnosis::VertexSet;
use super::probe::{ExplainStop, Probe};
use super::requirement::Requirement;

/// Adds to `spare` each of `givens`, and each rule, without which `solution` is still the only one.
pub(super) fn find_spare(
    probe: &mut Probe<'_>,
    instance: &Instance,
    solution: &Coloring,
    givens: &[Vertex],
    spare: &mut Vec<Requirement>,
) -> Result<(), ExplainStop> {
    let constrained = constrained_vertices(instance);
    for &given in givens {
        if !constrained.contains(&given)
            && can_change_alone(instance, solution, given, instance.colors())
        {
            continue;
        }
        // Any other solution would have to break this given.
        let allowed = instance.lists().allowed(given);
        let excluded = instance.colors().filter(|&color| !allowed.contains(color)).collect_vec();
        let others = instance.lists().iter().filter(|&(vertex, _)| vertex != given);
        let lists: Lists = others.chain([(given, &excluded[..])]).collect();
        if probe.solve(&instance.with_other_lists(lists))?.is_none() {
            spare.push(Requirement::Given(given));
        }
    }
    for rule in Requirement::rules(instance) {
        probe.check_budget()?;
        let Some(erased) = rule.erased_from(instance) else { continue };
        let keeps_solution = Coloring::check(&erased, solution.colors().to_vec()).is_ok();
        if keeps_solution && probe.another(&erased, solution)?.is_none() {
            spare.push(rule);
        }
    }
    Ok(())
}

/// Makes `add` minimal. With its vertices fixed to their colors in `solution`, there is no other.
pub(super) fn minimize_added(
    probe: &mut Probe<'_>,
    instance: &Instance,
    solution: &Coloring,
    add: &mut VertexSet,
) -> Result<(), ExplainStop> {
    let constrained = constrained_vertices(instance);
    let may_go = |&v: &Vertex| {
        constrained.contains(&v) || !can_change_alone(instance, solution, v, instance.colors_of(v))
    };
    let mut untested = add.vertices.iter().copied().filter(may_go).collect_vec();
    // In a grid's own order, whole rows would go first, which leaves more givens and harder searches.
    fastrand::Rng::with_seed(probe.seed()).shuffle(&mut untested);
    minimize(&mut add.vertices, untested, |kept, dropped| {
        let mut lists = instance.lists().clone();
        kept.iter().for_each(|&vertex| lists.restrict(vertex, &[solution[vertex]]));
        Ok(match probe.another(&instance.with_other_lists(lists), solution)? {
            None => Deletion::Holds(kept),
            Some(other) => Deletion::fails_without(
                dropped.iter().copied().filter(|&v| other[v] != solution[v]),
            ),
        })
    })?;
    add.is_final = true;
    Ok(())
}

fn constrained_vertices(instance: &Instance) -> HashSet<Vertex> {
    match instance.limits() {
        Some(_) => instance.graph().vertices().collect(),
        None => instance.constraints().iter().flat_map(Constraint::vertices).collect(),
    }
}

/// Whether `vertex`, which is in no constraint, could take another of `colors` while the rest of
/// `solution` stays as it is.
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
