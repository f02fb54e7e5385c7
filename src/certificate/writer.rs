//! Puts the files of one certificate together, checks them, and only then gives them their names.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use trichrome_formats::Problem;
use trichrome_verify::{
    CUBES, CertificateData, EvidenceKind, FORMULA, MANIFEST, PROOF, StoredCertificate, TREE,
    VerifyError, cube_files,
};

use super::error::CertifyError;
use super::folder::Staging;
use super::tree::{TreeSource, write_tree};
use super::verify::Certificate;
use crate::budget::Budget;
use crate::cubes::{self, race::race_with_cubes};
use crate::proof::error::ProofError;
use crate::proof::formula::{ProofGoal, write_formula};
use crate::proof::prover::{LratProver, ProofFiles};
use crate::proof::room::{DEFAULT_MAX_MEGABYTES, ProofRoom};
use crate::question::{CubeProofs, Meaning, Options, Question, Task};

/// The first time for a proof by SAT of what another search has found.
const FIRST_PROOF_TIME: Duration = Duration::from_secs(1);

/// Where and how a certificate is written.
pub(super) struct CertificateWriter<'a> {
    pub(super) folder: &'a Path,
    pub(super) problem: &'a Problem,
    pub(super) options: &'a Options,
    pub(super) budget: Budget,
    /// The backend or technique whose search is to be certified, and the time that it took.
    pub(super) searched_by: &'a str,
    pub(super) search_time: Duration,
}

/// What a certificate rests on, beyond its manifest.
#[derive(Clone, Copy)]
pub(super) enum Backing<'a> {
    Nothing,
    /// A proof of this goal, which is yet to be found.
    Proof(ProofGoal<'a>),
    Cubes(&'a CubeProofs),
    Tree(TreeSource<'a>),
}

/// One way to write a certificate.
pub(super) type CertificateDraft<'a> = (&'a CertificateData, Backing<'a>);

impl CertificateWriter<'_> {
    pub(super) fn write(&self, draft: CertificateDraft<'_>) -> Result<(), CertifyError> {
        self.write_within(draft, &self.budget)
    }

    /// Writes the certificate with a `proof` by SAT, which outside checkers can read too, or the one with the
    /// `tree` of native search. They take turns, with ever more time, since either may be out of reach.
    pub(super) fn write_either(
        &self,
        proof: CertificateDraft<'_>,
        tree: CertificateDraft<'_>,
    ) -> Result<(), CertifyError> {
        let mut turns =
            vec![(proof, FIRST_PROOF_TIME), (tree, 4 * self.search_time.max(FIRST_PROOF_TIME))];
        while let [(draft, time), (_, _)] = turns[..] {
            turns.remove(0);
            match self.write_within(draft, &self.budget.for_time(time)) {
                Err(CertifyError::Stopped) if !self.budget.is_spent() => {
                    turns.push((draft, time.saturating_mul(4)))
                }
                Err(CertifyError::TooLarge(_) | CertifyError::NoEvidence) => {}
                result => return result,
            }
        }
        self.write(turns[0].0)
    }

    /// The search for the evidence has `budget`, and its check has that of the writer.
    fn write_within(
        &self,
        (data, backing): CertificateDraft<'_>,
        budget: &Budget,
    ) -> Result<(), CertifyError> {
        data.instance
            .check_storable()
            .map_err(|error| CertifyError::TooLarge(error.to_string()))?;
        let (staging, mut data) = (Staging::new(self.folder)?, data.clone());
        let folder = staging.path();
        match backing {
            Backing::Nothing => {}
            Backing::Proof(goal) => self.prove(folder, &mut data, goal, budget)?,
            Backing::Cubes(proofs) => add_cubes(folder, &mut data, proofs)?,
            Backing::Tree(source) => {
                let path = &folder.join(TREE);
                let is_refuted =
                    self.room().guard(path, budget, |budget| write_tree(path, source, budget))?;
                is_refuted.then_some(()).ok_or(CertifyError::NoEvidence)?;
            }
        }
        write_manifest(&folder.join(MANIFEST), &data)?;

        let has_weights =
            data.bound.as_ref().is_some_and(|it| it.witness.kind() == EvidenceKind::Weights);
        // What takes no search is quick to check, and is wanted even after a timeout.
        let is_quick = matches!(backing, Backing::Nothing) && data.bound.is_some() && !has_weights;
        let budget = if is_quick { &Budget::default() } else { &self.budget };
        match Certificate::open(folder).and_then(|stored| stored.check(self.threads(), budget)) {
            // What a prover writes after the empty clause is no part of the proof.
            Ok(Some(length)) => {
                File::options().write(true).open(folder.join(PROOF))?.set_len(length)?
            }
            Ok(None) => {}
            // Those searches were finished and those proofs replayed, and only the repetition was not.
            Err(VerifyError::Stopped(_))
                if has_weights || data.cubes.is_some() || matches!(backing, Backing::Tree(_)) => {}
            Err(VerifyError::Stopped(_)) => return Err(CertifyError::Stopped),
            Err(reason) if data.prover.is_some() => {
                return Err(io::Error::other(format!(
                    "the solver's proof does not hold: {reason}"
                ))
                .into());
            }
            Err(reason) => {
                return Err(CertifyError::Contradiction(format!("its own check failed: {reason}")));
            }
        }
        Ok(staging.publish()?)
    }

    fn threads(&self) -> usize {
        self.options.threads.unwrap_or(1)
    }

    fn room(&self) -> ProofRoom {
        ProofRoom {
            max_megabytes: self.options.max_proof_megabytes.unwrap_or(DEFAULT_MAX_MEGABYTES),
            used_bytes: 0,
        }
    }

    /// Writes the formula of `goal` and its refutation to `folder`, or cubes if those finish first.
    fn prove(
        &self,
        folder: &Path,
        data: &mut CertificateData,
        goal: ProofGoal<'_>,
        budget: &Budget,
    ) -> Result<(), CertifyError> {
        let (formula, proof, prover) =
            (&folder.join(FORMULA), &folder.join(PROOF), LratProver::of(self.options));
        let (variable_count, short_proof) = write_formula(formula, goal, budget)?;
        if let Some(line) = short_proof {
            return Ok(fs::write(proof, line)?);
        }
        let denied = || {
            CertifyError::Contradiction(format!(
                "{} says {}, but the prover found a solution that it denies",
                self.searched_by, data.claim
            ))
        };
        let question = Question { task: Task::Solve, meaning: Meaning::Labeled };
        // Only `auto` may change the method.
        let may_split =
            goal.known.is_none() && self.options.is_free_to_choose(self.options.chosen_backend());
        let threads = if may_split { self.threads() } else { 1 };
        let (options, run) = (self.options, tempfile::tempdir_in(folder)?);
        let files = ProofFiles { formula, variable_count, proof, is_binary: false };
        match race_with_cubes(
            (goal.instance, question),
            (threads, true),
            budget,
            |budget| prover.prove(files, self.room(), budget),
            |estimate, budget| {
                let own = &estimate.options(threads).with_proofs().out(run.path());
                cubes::answer((goal.instance, question), (options, own), budget, |_| {
                    unreachable!("a prover answers the cubes")
                })
            },
        ) {
            (Err(ProofError::Stopped), Some(answer)) => {
                let answer =
                    answer.map_err(|fault| CertifyError::Contradiction(fault.to_string()))?;
                [formula, proof].into_iter().try_for_each(fs::remove_file)?;
                Ok(add_cubes(folder, data, answer.cube_proofs.as_ref().ok_or_else(denied)?)?)
            }
            (result, _) => {
                result?.map_or(Ok(()), |_| Err(denied()))?;
                data.prover =
                    matches!(prover, LratProver::Outside(_)).then(|| prover.backend().to_string());
                Ok(())
            }
        }
    }
}

/// Gives the certificate in `folder` the files of `proofs`, as links where the file system allows.
fn add_cubes(folder: &Path, data: &mut CertificateData, proofs: &CubeProofs) -> io::Result<()> {
    let link = |from: &Path, name: &str| {
        let linked = fs::hard_link(from, folder.join(name))
            .or_else(|_| fs::copy(from, folder.join(name)).map(drop));
        linked.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", from.display())))
    };
    fs::create_dir(folder.join(CUBES))?;
    link(&proofs.formula, FORMULA)?;
    for (index, (_, files)) in proofs.cubes.iter().enumerate() {
        files.iter().zip(cube_files(index)).try_for_each(|(from, name)| link(from, &name))?;
    }
    data.pins.clear();
    data.cubes = Some(proofs.cubes.iter().map(|(cube, _)| cube.clone()).collect());
    Ok(())
}

fn write_manifest(path: &Path, data: &CertificateData) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    serde_json::to_writer(&mut out, &StoredCertificate::new(data))?;
    writeln!(out)?;
    out.flush()
}
