//! Writes the certificate of a lower bound: for `chromatic` with the best coloring, or as the reason
//! why an instance has none.

use trichrome_encodings::Pins;
use trichrome_model::{ClassLimits, Color, Instance, MAX_COLORS, ModelError, Vertex};
use trichrome_verify::{
    CertificateData, CertifiedClaim, StoredBound, StoredCone, Witness, searched_color_counts,
};

use super::error::CertifyError;
use super::tree::TreeSource;
use super::writer::{Backing, CertificateWriter};
use crate::chromatic::{Chromatic, clique_to_pin};
use crate::proof::formula::{MAX_ORDERED_VERTICES, ProofGoal};
use crate::question::{BranchingTree, Evidence, LowerBound, Status};

/// Writes the certificate of the bounds, with the best lower one that has evidence. Returns that
/// bound, and if it is weaker than the one found, the reason.
pub(super) fn write_bounds(
    writer: &CertificateWriter<'_>,
    found: &Chromatic,
) -> Result<(usize, Option<CertifyError>), CertifyError> {
    let (claim, needed) = match found.status() {
        Status::Optimal => (CertifiedClaim::Optimal, found.lower()),
        Status::Uncolorable => (CertifiedClaim::Uncolorable, found.ceiling),
        _ => (CertifiedClaim::Bounded, found.upper().unwrap_or(found.lower())),
    };
    // A stored instance always has a number of colors, so one without gets as many as it needs.
    let instance = writer.problem.clone().or_any_colors().instance()?;
    let color_count =
        instance.color_limit().unwrap_or_else(|| needed.max(writer.problem.last_listed_color()));
    if color_count > MAX_COLORS {
        return Err(CertifyError::TooLarge(ModelError::TooManyColors(color_count).to_string()));
    }
    let instance = &instance.with_fewer_colors(color_count);
    let coloring = found.coloring().map(|coloring| coloring.colors());
    match write_bound(writer, instance, claim, &found.lower, coloring) {
        Err(
            cause @ (CertifyError::Stopped | CertifyError::TooLarge(_) | CertifyError::NoEvidence),
        ) => {
            let clique = LowerBound::clique(instance.graph().large_clique().to_vec());
            let weaker = found.witnessed.as_deref().unwrap_or(&clique);
            write_bound(writer, instance, CertifiedClaim::Bounded, weaker, coloring)?;
            Ok((weaker.colors, Some(cause)))
        }
        result => result.map(|()| (found.lower(), None)),
    }
}

/// Writes the certificate of a `claim` that rests on the `lower` bound.
pub(super) fn write_bound(
    writer: &CertificateWriter<'_>,
    instance: &Instance,
    claim: CertifiedClaim,
    lower: &LowerBound,
    coloring: Option<&[Color]>,
) -> Result<(), CertifyError> {
    let colors = match claim {
        CertifiedClaim::Uncolorable | CertifiedClaim::None => instance.color_count() + 1,
        _ => lower.colors,
    };
    let data = |witness, pins: &Pins| CertificateData {
        instance: writer.problem.to_named(instance.color_count()),
        claim,
        up_to_renaming: false,
        solutions: coloring.map(<[Color]>::to_vec).into_iter().collect(),
        pins: pins.vertices().to_vec(),
        bound: Some(StoredBound { colors, witness }),
        cubes: None,
        prover: None,
    };
    let witness = witness(&lower.evidence).ok_or(CertifyError::NoEvidence)?;
    // What a search has refuted, and the vertices of that unless it is the whole instance.
    let (part, numbers) = match (&witness, &lower.evidence) {
        (Witness::Subgraph(numbers), _)
            if numbers.len() > MAX_ORDERED_VERTICES && writer.budget.is_spent() =>
        {
            return Err(CertifyError::Stopped);
        }
        (Witness::Subgraph(numbers), _) => (
            refutable(instance, numbers, colors - 1).map_err(CertifyError::Contradiction)?,
            Some(numbers.clone()),
        ),
        (Witness::Refutation {}, _) => (instance.with_fewer_colors(colors - 1), None),
        (_, Evidence::Branched(_, Some(tree))) => {
            return writer.write((
                &data(witness, &Pins::none()),
                Backing::Tree(TreeSource::Branching(tree)),
            ));
        }
        _ => return writer.write((&data(witness, &Pins::none()), Backing::Nothing)),
    };
    if let Some(numbers) = numbers.clone().filter(|_| is_by_cover(writer)) {
        match writer.write((
            &data(Witness::Cover(numbers), &Pins::none()),
            Backing::Tree(TreeSource::Cover(&part)),
        )) {
            Err(CertifyError::NoEvidence) => {}
            result => return result,
        }
    }
    let searched: Vec<_> = match numbers {
        Some(_) => vec![part.clone()],
        None => searched_color_counts(instance, claim, colors - 1)
            .map(|it| instance.with_fewer_colors(it))
            .collect(),
    };
    let tree = (
        &data(Witness::Search(numbers), &Pins::none()),
        Backing::Tree(TreeSource::Search(&searched)),
    );
    let (pins, is_ordered) =
        (&Pins::of(&part), part.graph().vertex_count() <= MAX_ORDERED_VERTICES);
    let proof = (
        &data(witness, pins),
        Backing::Proof(ProofGoal { instance: &part, pins, known: None, is_ordered }),
    );
    match part.limits().is_some_and(ClassLimits::is_equitable) {
        // The formula of a bound has no such limit, since it would say nothing about fewer colors.
        true => writer.write(tree),
        false if writer.searched_by == "native" => writer.write_either(proof, tree),
        false => writer.write(proof),
    }
}

/// Whether the search may have been an independent-set cover, which a SAT solver could hardly repeat.
pub(super) fn is_by_cover(writer: &CertificateWriter<'_>) -> bool {
    ["cover", "dlx", "xcc"].contains(&writer.searched_by)
}

/// The subgraph that a proof is to be about, with a large clique to pin.
fn refutable(instance: &Instance, numbers: &[usize], colors: usize) -> Result<Instance, String> {
    let part = trichrome_verify::subgraph(instance, numbers, colors)?;
    let graph = (**part.graph()).clone().with_houses([clique_to_pin(part.graph())]);
    Ok(part.with_other_graph(graph.map_err(|error| error.to_string())?))
}

fn witness(evidence: &Evidence) -> Option<Witness> {
    let numbers = |vertices: &[Vertex]| vertices.iter().map(|vertex| vertex.number()).collect();
    Some(match evidence {
        Evidence::Clique(clique) => Witness::Clique(numbers(clique)),
        Evidence::Tower(tower) => {
            let cones = tower.cones.iter().map(|cone| StoredCone {
                layers: cone.layers.iter().map(|layer| numbers(layer)).collect(),
                apex: cone.apex.number(),
            });
            Witness::Tower { clique: numbers(&tower.clique), cones: cones.collect() }
        }
        Evidence::Weights { vertices, weights, .. } => {
            Witness::Weights(weighted(vertices, weights)?)
        }
        Evidence::Refuted(vertices) => Witness::Subgraph(numbers(vertices)),
        Evidence::Branched(vertices, tree) => {
            let BranchingTree { weights, heaviest, .. } = tree.as_deref()?;
            Witness::Branching {
                weights: weighted(vertices, weights)?,
                heaviest: (*heaviest).try_into().ok()?,
            }
        }
        Evidence::Overfull(cliques) => {
            Witness::Overfull(cliques.iter().map(|it| numbers(it)).collect())
        }
        Evidence::Capacity { .. } => Witness::Capacity {},
        Evidence::RefutedWithinLimits => Witness::Refutation {},
    })
}

fn weighted(vertices: &[Vertex], weights: &[u64]) -> Option<Vec<(usize, u32)>> {
    vertices
        .iter()
        .zip(weights)
        .map(|(vertex, &weight)| Some((vertex.number(), weight.try_into().ok()?)))
        .collect()
}
