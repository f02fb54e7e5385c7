//! The public way to read a certificate and to check it.

use std::path::{Path, PathBuf};

use trichrome_formats::{Problem, Source, StoredFile};
use trichrome_model::{ClassLimits, Instance};
use trichrome_verify::{
    CertificateData, CertifiedClaim, EvidenceKind, MANIFEST, StoredCertificate, VerifyError,
};

use crate::budget::Budget;
use crate::question::{Meaning, Options, Status};

/// Checks the certificate in `folder` with no solver and no encoder, and returns it if it holds.
///
/// Alone, that shows the claim for the certificate's own instance. With a problem that it should be
/// `about`, it also confirms that the two are the same. Of `options`, only the timeout, the cancel switch
/// and the threads apply. A problem with no number of colors takes that of the certificate, unless that claims
/// that there is no coloring and more colors could help.
///
/// ```
/// use trichrome::prelude::*;
/// use trichrome::verify::VerifyError;
///
/// let triangle = Problem::parse("p edge 3 3\ne 1 2\ne 2 3\ne 3 1\n")?.with_colors(2);
/// let (options, folder) = (Options::new(), tempfile::tempdir()?);
/// let answer = trichrome::solve(&triangle.instance()?, &options)?;
/// trichrome::certify(&triangle, &answer, &folder, &options)?;
///
/// let certificate = trichrome::verify(&folder, Some(&triangle), &options)?;
/// assert_eq!(certificate.claim(), Status::Uncolorable);
/// let other = trichrome::verify(&folder, Some(&triangle.with_colors(3)), &options);
/// assert!(matches!(other, Err(VerifyError::OtherProblem(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify(
    folder: impl AsRef<Path>,
    about: Option<&Problem>,
    options: &Options,
) -> Result<Certificate, VerifyError> {
    let certificate = Certificate::open(folder)?;
    certificate.verify(about, options).map(|()| certificate)
}

/// What a certificate claims. None of it is known to be true until it has been verified.
#[derive(Clone, Debug)]
pub struct Certificate {
    folder: PathBuf,
    data: CertificateData,
    problem: Problem,
}

impl Certificate {
    /// Reads the certificate in `folder`, and does not check it.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, VerifyError> {
        let source = Source::File(folder.as_ref().join(MANIFEST));
        let (format, version) = (StoredCertificate::FORMAT, StoredCertificate::VERSION);
        let data = StoredFile::read(&source)
            .and_then(|file| file.parse(format, version, "a certificate"))
            .map_err(|error| error.to_string())
            .and_then(StoredCertificate::unpack)
            .map_err(VerifyError::Unreadable)?;
        let problem = Problem::from_named(data.instance.clone());
        Ok(Self { folder: folder.as_ref().into(), data, problem })
    }

    /// Checks it, as [`verify`](crate::verify()) does.
    pub fn verify(&self, about: Option<&Problem>, options: &Options) -> Result<(), VerifyError> {
        let own = self.problem.instance().map_err(|e| VerifyError::Rejected(e.to_string()))?;
        if let Some(input) = about {
            let theirs = input.clone().with_colors_unless_set(own.color_count()).instance();
            let theirs = theirs.map_err(|error| VerifyError::OtherProblem(error.to_string()))?;
            let names =
                || (!self.problem.names().agree_with(input.names(), &own)).then_some("names");
            let kind =
                |problem: &Problem| problem.names().derivation().map(|it| (it.of, it.distance));
            let part = trichrome_verify::difference(&own, &theirs).or_else(names);
            if part.is_some() && kind(&self.problem) != kind(input) {
                let (of, distance) = kind(&self.problem).unwrap_or((Default::default(), 1));
                let cause = format!(
                    "it was made with `of={of}` and `distance={distance}`, and the input is read otherwise"
                );
                return Err(VerifyError::OtherProblem(cause));
            } else if let Some(part) = part {
                let cause = format!("it is not about {}: their {part} differ", input.name());
                return Err(VerifyError::OtherProblem(cause));
            }
            self.check_colors_suffice(input, &own)?;
        }
        self.check(options.threads.unwrap_or(1), &options.budget()).map(drop)
    }

    /// Fails if the claim that there is no coloring would pass for one about any number of colors.
    fn check_colors_suffice(&self, input: &Problem, own: &Instance) -> Result<(), VerifyError> {
        if input.has_color_count() || !matches!(self.claim(), Status::Uncolorable | Status::None) {
            return Ok(());
        }
        let unlimited = input.clone().or_any_colors().instance();
        let unlimited = unlimited.map_err(|error| VerifyError::OtherProblem(error.to_string()))?;
        // Givens that no equitable coloring with many colors keeps may be kept by one with fewer.
        let is_monotone =
            own.treats_colors_alike() || !own.limits().is_some_and(ClassLimits::is_equitable);
        let colors = own.color_count();
        if !own.graph().loops().is_empty()
            || (is_monotone && colors >= unlimited.without_spare_colors().color_count())
        {
            return Ok(());
        }
        Err(VerifyError::OtherProblem(format!(
            "it rules out only k = {colors}, which does not show that {} has no coloring at all; give \
             `k={colors}` to confirm its claim",
            input.name()
        )))
    }

    /// Checks the claim, and returns how many bytes of the proof were needed, if there is one.
    pub(super) fn check(
        &self,
        threads: usize,
        budget: &Budget,
    ) -> Result<Option<u64>, VerifyError> {
        trichrome_verify::check(&self.data, &self.folder, threads, &|| budget.is_spent())
    }

    /// The problem that it holds, under whatever name it gives it.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The status that it claims for its problem.
    pub fn claim(&self) -> Status {
        match self.data.claim {
            CertifiedClaim::Colorable => Status::Colorable,
            CertifiedClaim::Uncolorable => Status::Uncolorable,
            CertifiedClaim::None => Status::None,
            CertifiedClaim::Unique => Status::Unique,
            CertifiedClaim::Multiple => Status::Multiple,
            CertifiedClaim::Optimal => Status::Optimal,
            CertifiedClaim::Bounded => Status::Bounded,
        }
    }

    /// What counts as a different solution, if the claim is `Unique` or `Multiple`.
    pub fn meaning(&self) -> Option<Meaning> {
        let meaning =
            if self.data.up_to_renaming { Meaning::UpToRenaming } else { Meaning::Labeled };
        matches!(self.claim(), Status::Unique | Status::Multiple).then_some(meaning)
    }

    /// The lower bound on the number of colors that it claims, with the kind of its evidence.
    pub fn lower(&self) -> Option<(usize, EvidenceKind)> {
        self.data.bound.as_ref().map(|bound| (bound.colors, bound.witness.kind()))
    }

    /// The number of its cubes, if each has a proof of its own.
    pub fn cube_count(&self) -> Option<usize> {
        self.data.cubes.as_ref().map(Vec::len)
    }

    /// The last color of its first solution, counted from 1.
    pub fn upper(&self) -> Option<usize> {
        self.data.upper()
    }
}
