//! Puts the files of one certificate together, checks them, and only then gives them their names.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use trichrome_formats::Problem;
use trichrome_verify::{
    CertificateData, EvidenceKind, FORMULA, MANIFEST, PROOF, StoredCertificate, VerifyError,
};

use super::error::CertifyError;
use super::folder::Staging;
use super::formula::{ProofGoal, write_formula};
use super::verify::Certificate;
use crate::backend::proof::LratProver;
use crate::budget::Budget;

/// Where and how a certificate is written.
pub(super) struct CertificateWriter<'a> {
    pub(super) folder: &'a Path,
    pub(super) problem: &'a Problem,
    pub(super) prover: LratProver,
    pub(super) budget: Budget,
}

impl CertificateWriter<'_> {
    /// Writes the certificate that says `data`, with a proof of `goal` if the claim needs one.
    pub(super) fn write(
        &self,
        data: &CertificateData,
        goal: Option<ProofGoal<'_>>,
    ) -> Result<(), CertifyError> {
        data.instance
            .check_storable()
            .map_err(|error| CertifyError::TooLarge(error.to_string()))?;
        let staging = Staging::new(self.folder)?;
        write_manifest(&staging.path().join(MANIFEST), data)?;
        goal.map(|goal| self.prove(staging.path(), goal)).transpose()?;

        let evidence = data.bound.as_ref().map(|bound| bound.witness.kind());
        // What takes no search is quick to check, and is wanted even after a timeout.
        let is_quick = goal.is_none() && evidence.is_some_and(|kind| kind != EvidenceKind::Weights);
        let budget = if is_quick { &Budget::default() } else { &self.budget };
        match Certificate::open(staging.path()).and_then(|stored| stored.check(budget)) {
            // What a prover writes after the empty clause is no part of the proof.
            Ok(Some(length)) => {
                File::options().write(true).open(staging.path().join(PROOF))?.set_len(length)?;
            }
            Ok(None) => {}
            // The search that found the weights was finished, and only its repetition was not.
            Err(VerifyError::Stopped(_)) if evidence == Some(EvidenceKind::Weights) => {}
            Err(VerifyError::Stopped(_)) => return Err(CertifyError::Stopped),
            Err(reason) => {
                return Err(CertifyError::Contradiction(format!("its own check failed: {reason}")));
            }
        }
        Ok(staging.publish()?)
    }

    /// Writes the formula of `goal` and its refutation to `folder`.
    fn prove(&self, folder: &Path, goal: ProofGoal<'_>) -> Result<(), CertifyError> {
        let (formula, proof) = (folder.join(FORMULA), folder.join(PROOF));
        if let Some(line) = write_formula(&formula, goal, &self.budget)? {
            return Ok(fs::write(&proof, line)?);
        }
        match (self.prover)(&formula, &proof, &self.budget) {
            Ok(false) => Ok(()),
            Err(_) if self.budget.is_spent() => Err(CertifyError::Stopped),
            Err(error) => Err(error.into()),
            Ok(true) => Err(CertifyError::Contradiction(format!(
                "{}, but the prover found a solution that it denies",
                goal.claim
            ))),
        }
    }
}

fn write_manifest(path: &Path, data: &CertificateData) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    serde_json::to_writer(&mut out, &StoredCertificate::new(data))?;
    writeln!(out)?;
    out.flush()
}
