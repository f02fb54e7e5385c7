//! Checks a lower bound on the number of colors, and that it is the one which the claim needs.

use std::path::Path;

use itertools::Itertools;
use trichrome_model::{ClassLimits, Instance};

use crate::classes::PossibleClasses;
use crate::manifest::{CertificateData, CertifiedClaim as Claim, TREE};
use crate::numbers::NumberReader;
use crate::stop::StopSignal;
use crate::tree_file::TreeReader;
use crate::witness::{StoredBound, Witness, vertices_of};
use crate::{capacity, overfull, search_tree, tower, weights};

/// Checks the `bound` of a certificate whose solutions have passed. If it rests on a subgraph, returns
/// that, for the proof to refute.
pub(crate) fn check(
    data: &CertificateData,
    instance: &Instance,
    bound: &StoredBound,
    folder: &Path,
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
    let (named, tree) = (&data.instance, || NumberReader::open(folder, TREE, stop).map(TreeReader));
    let needed = match &bound.witness {
        Witness::Clique(clique) => tower::colors_needed(named, clique, &[], stop)?,
        Witness::Tower { clique, cones } => tower::colors_needed(named, clique, cones, stop)?,
        Witness::Weights(weights) => {
            return weights::rule_out(named, weights, too_few, stop).map(|()| None);
        }
        Witness::Branching { weights, heaviest } => {
            let (vertices, _) = weights::weighted_vertices(named, weights)?;
            let classes =
                PossibleClasses::list(named, &vertices, (*heaviest).into(), too_few, stop)?;
            let part = subgraph(instance, &weights.iter().map(|it| it.0).collect_vec(), too_few)?;
            return classes.check_pair_tree(part.graph(), &mut tree()?, stop).map(|()| None);
        }
        Witness::Cover(numbers) => {
            let part = subgraph(instance, numbers, too_few)?;
            if numbers.is_empty() || !numbers.len().is_multiple_of(too_few) {
                return Err(format!(
                    "{too_few} equal classes cannot have its {} vertices",
                    numbers.len()
                ));
            }
            let vertices = vertices_of(graph, numbers)?.into_iter().map(|it| (it, 1)).collect_vec();
            let classes = PossibleClasses::list(
                named,
                &vertices,
                (numbers.len() / too_few) as u64,
                too_few,
                stop,
            )?;
            return classes.check_cover_tree(part.graph(), &mut tree()?, stop).map(|()| None);
        }
        Witness::Search(Some(numbers)) => {
            return search_tree::rule_out(
                &subgraph(instance, numbers, too_few)?,
                &mut tree()?,
                stop,
            )
            .map(|()| None);
        }
        Witness::Search(None) => {
            let mut file = tree()?;
            for colors in searched_color_counts(instance, data.claim, too_few) {
                search_tree::rule_out(&instance.with_fewer_colors(colors), &mut file, stop)?;
            }
            return Ok(None);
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

/// The numbers of colors that have a tree in a [`Witness::Search`] of the whole `instance`. That so many
/// colors as are `too_few` cannot be equitable says nothing about fewer, so those need trees too.
pub fn searched_color_counts(
    instance: &Instance,
    claim: Claim,
    too_few: usize,
) -> std::ops::RangeInclusive<usize> {
    let is_about_fewer = matches!(claim, Claim::Optimal | Claim::Bounded);
    let is_equitable = instance.limits().is_some_and(ClassLimits::is_equitable);
    (if is_equitable && is_about_fewer { 0 } else { too_few })..=too_few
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
