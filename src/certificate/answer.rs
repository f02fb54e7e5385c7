//! Writes the certificate of an answer of `solve` or `unique`.

use trichrome_encodings::Pins;
use trichrome_model::{Coloring, Instance};
use trichrome_verify::{CertificateData, CertifiedClaim};

use super::bounds::write_bound;
use super::error::CertifyError;
use super::formula::ProofGoal;
use super::writer::CertificateWriter;
use crate::question::{Answer, Evidence, LowerBound, Meaning, Status};

pub(super) fn write_answer(
    writer: &CertificateWriter<'_>,
    answer: &Answer,
) -> Result<(), CertifyError> {
    let claim = match answer.status() {
        Status::Colorable => CertifiedClaim::Colorable,
        Status::Uncolorable => CertifiedClaim::Uncolorable,
        Status::None => CertifiedClaim::None,
        Status::Unique => CertifiedClaim::Unique,
        Status::Multiple => CertifiedClaim::Multiple,
        other => return Err(CertifyError::NoClaim(other)),
    };
    let mut instance = writer.problem.instance()?;
    if matches!(claim, CertifiedClaim::Uncolorable | CertifiedClaim::None) {
        // The whole formula can show what a search within limits, or by branching, has found.
        let found = answer.lower_bound.as_deref().cloned();
        let found = found.filter(|it| {
            !matches!(it.evidence, Evidence::Branched(_) | Evidence::RefutedWithinLimits)
        });
        if let Some(lower) = found.or_else(|| evident_bound(writer, &instance)) {
            return write_bound(writer, &instance, claim, &lower, None);
        }
    }
    if claim.needs_proof() {
        instance
            .graph()
            .check_listable()
            .map_err(|error| CertifyError::TooLarge(error.to_string()))?;
    }
    // A caller may pass the answer to another problem, whose coloring no formula could exclude.
    let known = answer.coloring();
    known.map(|known| Coloring::check(&instance, known.colors().to_vec())).transpose().map_err(
        |invalid| CertifyError::Contradiction(format!("its solution is invalid: {invalid}")),
    )?;
    // A clique that is too large needs no given or constraint, and without them it can be pinned.
    if instance.graph().large_clique().len() > instance.color_count() && instance.color_count() > 1
    {
        instance = instance.with_colors_alike();
    }
    let up_to_renaming = answer.meaning() == Meaning::UpToRenaming;
    let may_pin = claim.needs_proof() && (claim != CertifiedClaim::Unique || up_to_renaming);
    let pins = &if may_pin { Pins::of(&instance) } else { Pins::none() };
    let data = CertificateData {
        instance: writer.problem.to_named(instance.color_count()),
        claim,
        up_to_renaming,
        solutions: answer.colorings.iter().map(|coloring| coloring.colors().to_vec()).collect(),
        pins: pins.vertices().to_vec(),
        bound: None,
    };
    let says = &format!("{} says {claim}", answer.backend());
    let is_ordered = up_to_renaming && known.is_some();
    let goal = ProofGoal { instance: &instance, pins, known, is_ordered, claim: says };
    writer.write(&data, claim.needs_proof().then_some(goal))
}

/// A bound that rules out all colorings within limits or of a derived graph, and takes no search. A SAT
/// solver could hardly prove it.
fn evident_bound(writer: &CertificateWriter<'_>, instance: &Instance) -> Option<LowerBound> {
    (instance.limits().is_some() || writer.problem.names().derivation().is_some()).then_some(())?;
    let clique = LowerBound::clique(instance.graph().large_clique().to_vec());
    LowerBound::of_capacity(instance)
        .into_iter()
        .chain([clique])
        .find(|it| it.colors > instance.color_count())
}
