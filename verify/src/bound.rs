//! Checks a lower bound on the number of colors, and that it is the one which the claim needs.

use itertools::Itertools;
use trichrome_model::Instance;

use crate::manifest::{CertificateData, CertifiedClaim as Claim};
use crate::stop::StopSignal;
use crate::witness::{StoredBound, Witness, vertices_of};
use crate::{capacity, overfull, tower, weights};

/// Checks the `bound` of a certificate whose solutions have passed. If it rests on a subgraph, returns
/// that, for the proof to refute.
pub(crate) fn check(
    data: &CertificateData,
    instance: &Instance,
    bound: &StoredBound,
    stop: &StopSignal<'_>,
) -> Result<Option<Instance>, String> {
    let (graph, lower, available) = (instance.graph(), bound.colors, instance.color_count());
    match (data.claim, data.upper()) {
        (Claim::Optimal, Some(upper)) if upper != lower => {
            return Err(format!("its coloring has {upper} colors, but its bound is {lower}"));
        }
        (Claim::Uncolorable | Claim::None, _) if lower != available + 1 => {
            return Err(format!("to rule out {available} colors, its bound cannot be {lower}"));
        }
        // The instance has no lists beyond its colors, so it says nothing about more.
        (Claim::Bounded, _) if lower > available => {
            return Err(format!("its bound is {lower}, but it has only {available} colors"));
        }
        (Claim::Optimal | Claim::Bounded | Claim::Uncolorable | Claim::None, _) => {}
        (claim, _) => return Err(format!("the claim \"{claim}\" takes no bound")),
    }
    let Some(too_few) = lower.checked_sub(1) else { return Ok(None) };
    let needed = match &bound.witness {
        Witness::Clique(clique) => tower::colors_needed(graph, clique, &[], stop)?,
        Witness::Tower { clique, cones } => tower::colors_needed(graph, clique, cones, stop)?,
        Witness::Weights(weights) => {
            return weights::rule_out(graph, weights, too_few, stop).map(|()| None);
        }
        Witness::Overfull(cliques) => overfull::colors_needed(graph, cliques)?,
        Witness::Capacity {} => capacity::colors_needed(instance)?,
        // With fewer classes a balance may be possible again, so only a capacity counts here.
        Witness::Refutation {} => {
            let limits = instance.limits().map(|limits| limits.with_only(true, false));
            let fewer = instance.with_fewer_colors(too_few).with_limits(limits.unwrap_or_default());
            return fewer.map(Some).map_err(|error| error.to_string());
        }
        Witness::Subgraph(numbers) => return subgraph(instance, numbers, too_few).map(Some),
    };
    match needed >= lower {
        true => Ok(None),
        false => Err(format!("its {} needs {needed} colors, not {lower}", bound.witness.kind())),
    }
}

/// The instance that the formula of a [`Witness::Subgraph`] is about: the vertices with these
/// `numbers`, in this order, with the first `colors` colors and no limits on classes.
pub fn subgraph(instance: &Instance, numbers: &[usize], colors: usize) -> Result<Instance, String> {
    instance.graph().check_listable().map_err(|error| error.to_string())?;
    let vertices = vertices_of(instance.graph(), numbers)?;
    if !vertices.iter().all_unique() {
        return Err("its subgraph names a vertex twice".into());
    }
    Ok(instance.induced_in_order(&vertices).with_fewer_colors(colors))
}
