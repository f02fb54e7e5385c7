//! Writes the certificate of an answer of `solve` or `unique`.

use trichrome_encodings::Pins;
use trichrome_model::Coloring;
use trichrome_verify::{CertificateData, CertifiedClaim};

use super::bounds::write_bound;
use super::error::CertifyError;
use super::formula::ProofGoal;
use super::writer::CertificateWriter;
use crate::question::{Answer, Evidence, Meaning, Status};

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
    if let (CertifiedClaim::Uncolorable, Some(lower)) = (claim, &answer.lower_bound)
        && !matches!(lower.evidence, Evidence::Branched(_))
    {
        return write_bound(writer, &instance, claim, lower, None);
    }
    // A caller may pass the answer to another problem, whose coloring no formula could exclude.
    let known = answer.coloring();
    known.map(|known| Coloring::check(&instance, known.colors().to_vec())).transpose().map_err(
        |invalid| CertifyError::Contradiction(format!("its solution is invalid: {invalid}")),
    )?;
    // A clique that is too large needs no given or constraint, and without them it can be pinned.
    if instance.graph().large_clique().len() > instance.color_count() && instance.color_count() > 1
    {
        instance = instance.with_edges_only();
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
