//! Writes the certificate of a lower bound: for `chromatic` with the best coloring, or as the reason
//! why an instance has none.

use trichrome_encodings::Pins;
use trichrome_model::{ClassLimits, Color, Instance, MAX_COLORS, ModelError, Vertex};
use trichrome_verify::{CertificateData, CertifiedClaim, StoredBound, StoredCone, Witness};

use super::error::CertifyError;
use super::formula::ProofGoal;
use super::writer::CertificateWriter;
use crate::chromatic::{Chromatic, clique_to_pin};
use crate::question::{Evidence, LowerBound, Status};

/// The most vertices of a subgraph that is still tried after a timeout, and whose formula puts the
/// colors in order, which takes a clause of linear length for each vertex and color.
const SMALL: usize = 500;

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
    let witness = witness(&lower.evidence).ok_or(CertifyError::NoEvidence)?;
    let part = match &witness {
        Witness::Subgraph(numbers) if numbers.len() > SMALL && writer.budget.is_spent() => {
            return Err(CertifyError::Stopped);
        }
        Witness::Subgraph(numbers) => {
            Some(refutable(instance, numbers, colors - 1).map_err(CertifyError::Contradiction)?)
        }
        // That k colors cannot be equitable says nothing about fewer.
        Witness::Refutation {} if instance.limits().is_some_and(ClassLimits::is_equitable) => {
            return Err(CertifyError::NoEvidence);
        }
        Witness::Refutation {} => Some(instance.with_fewer_colors(colors - 1)),
        _ => None,
    };
    let pins = &part.as_ref().map_or_else(Pins::none, Pins::of);
    let data = CertificateData {
        instance: writer.problem.to_named(instance.color_count()),
        claim,
        up_to_renaming: false,
        solutions: coloring.map(<[Color]>::to_vec).into_iter().collect(),
        pins: pins.vertices().to_vec(),
        bound: Some(StoredBound { colors, witness }),
    };
    let claim = &format!("the bound is {colors}");
    let goal = part.as_ref().map(|instance| {
        let is_ordered = instance.graph().vertex_count() <= SMALL;
        ProofGoal { instance, pins, known: None, is_ordered, claim }
    });
    writer.write(&data, goal)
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
            let weigh = |(vertex, &weight): (&Vertex, _)| {
                Some((vertex.number(), u32::try_from(weight).ok()?))
            };
            Witness::Weights(vertices.iter().zip(weights).map(weigh).collect::<Option<_>>()?)
        }
        Evidence::Refuted(vertices) => Witness::Subgraph(numbers(vertices)),
        Evidence::Branched(_) => return None,
        Evidence::Overfull(cliques) => {
            Witness::Overfull(cliques.iter().map(|it| numbers(it)).collect())
        }
        Evidence::Capacity { .. } => Witness::Capacity {},
        Evidence::RefutedWithinLimits => Witness::Refutation {},
    })
}
