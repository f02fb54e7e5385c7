//! Writes the certificate of an answer of `solve` or `unique`.

use trichrome_encodings::Pins;
use trichrome_model::{Coloring, Instance};
use trichrome_verify::{CertificateData, CertifiedClaim, StoredBound, Witness};

use super::bounds::{is_by_cover, write_bound};
use super::error::CertifyError;
use super::tree::TreeSource;
use super::writer::{Backing, CertificateWriter};
use crate::proof::formula::ProofGoal;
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
    let instance = &writer.problem.instance()?;
    let has_none = matches!(claim, CertifiedClaim::Uncolorable | CertifiedClaim::None);
    if has_none && answer.cube_proofs.is_none() {
        // The whole formula can show what a search within limits has found.
        let found = answer.lower_bound.as_deref().cloned();
        let found = found.filter(|it| {
            !matches!(it.evidence, Evidence::Branched(_, None) | Evidence::RefutedWithinLimits)
        });
        if let Some(lower) = evident_bound(instance).or(found) {
            return write_bound(writer, instance, claim, &lower, None);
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
    known.map(|known| Coloring::check(instance, known.colors().to_vec())).transpose().map_err(
        |invalid| CertifyError::Contradiction(format!("its solution is invalid: {invalid}")),
    )?;
    let up_to_renaming = answer.meaning() == Meaning::UpToRenaming;
    let may_pin = claim.needs_proof() && (claim != CertifiedClaim::Unique || up_to_renaming);
    let pins = &if may_pin { Pins::of(instance) } else { Pins::none() };
    let data = CertificateData {
        instance: writer.problem.to_named(instance.color_count()),
        claim,
        up_to_renaming,
        solutions: answer.colorings.iter().map(|coloring| coloring.colors().to_vec()).collect(),
        pins: pins.vertices().to_vec(),
        bound: None,
        cubes: None,
        prover: None,
    };
    let is_ordered = up_to_renaming && known.is_some();
    let proof = (&data, Backing::Proof(ProofGoal { instance, pins, known, is_ordered }));
    let with_tree = |witness| {
        let bound = Some(StoredBound { colors: instance.color_count() + 1, witness });
        CertificateData { pins: Vec::new(), bound, ..data.clone() }
    };
    if let Some(proofs) = answer.cube_proofs.as_deref().filter(|_| claim.needs_proof()) {
        return writer.write((&data, Backing::Cubes(proofs)));
    } else if !claim.needs_proof() {
        return writer.write((&data, Backing::Nothing));
    } else if has_none && is_by_cover(writer) {
        let all = Witness::Cover((1..=instance.graph().vertex_count()).collect());
        match writer.write((&with_tree(all), Backing::Tree(TreeSource::Cover(instance)))) {
            Err(CertifyError::NoEvidence) => {}
            result => return result,
        }
    }
    if has_none && writer.searched_by == "native" && instance.constraints().is_empty() {
        let tree = Backing::Tree(TreeSource::Search(std::slice::from_ref(instance)));
        return writer.write_either(proof, (&with_tree(Witness::Search(None)), tree));
    }
    writer.write(proof)
}

/// A bound that rules out all colorings and takes no search. A SAT solver could hardly prove it.
fn evident_bound(instance: &Instance) -> Option<LowerBound> {
    let clique = LowerBound::clique(instance.graph().large_clique().to_vec());
    LowerBound::of_capacity(instance)
        .into_iter()
        .chain([clique])
        .find(|it| it.colors > instance.color_count())
}
