//! The public way to write a certificate.

use std::path::Path;
use std::time::Duration;

use trichrome_formats::Problem;

use super::answer::write_answer;
use super::bounds::write_bounds;
use super::error::CertifyError;
use super::writer::CertificateWriter;
use crate::budget::Budget;
use crate::chromatic::Chromatic;
use crate::question::{Answer, Options};

/// The least time for the proof of a lower bound, where there is no timeout. It is otherwise ten times
/// that of the search. A SAT solver may need far longer, and its proof grows all the while.
const BOUND_PROOF_TIME: Duration = Duration::from_secs(60);

/// Writes to `folder` the evidence for what was `found` about `problem`, and checks it as
/// [`verify`](crate::verify()) will. An earlier certificate there is replaced, but no other file.
///
/// Pass the `options` of the search. The proof gets what the search has left of their timeout; without
/// one, that of a lower bound gets a minute, or ten times as long as the search. It comes from varisat with
/// [`Backend::Sat`](crate::Backend::Sat), from an outside solver whose command has `{proof}`, and otherwise
/// from the fastest embedded solver, unless the search's own tree is the better evidence.
///
/// ```
/// use trichrome::prelude::*;
///
/// let pentagon = Problem::parse("p edge 5 5\ne 1 2\ne 2 3\ne 3 4\ne 4 5\ne 5 1\n")?.or_any_colors();
/// let (options, folder) = (Options::new(), tempfile::tempdir()?);
/// let found = trichrome::chromatic(&pentagon.instance()?, &options)?;
/// let certified = trichrome::certify(&pentagon, &found, &folder, &options)?;
/// assert_eq!(certified.lower(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn certify<'a>(
    problem: &Problem,
    found: impl Into<Certifiable<'a>>,
    folder: impl AsRef<Path>,
    options: &Options,
) -> Result<Certified, CertifyError> {
    let found = found.into();
    let (searched_by, search_time, usual_time) = match found {
        Certifiable::Answer(answer) => (answer.backend(), answer.time(), None),
        Certifiable::Bounds(bounds) => {
            (bounds.lower_by(), bounds.time(), Some(BOUND_PROOF_TIME.max(10 * bounds.time())))
        }
    };
    let time = options.timeout.map(|timeout| timeout.saturating_sub(search_time)).or(usual_time);
    let budget = Budget::new(time, options.cancel.clone());
    let writer = &CertificateWriter {
        folder: folder.as_ref(),
        problem,
        options,
        budget,
        searched_by,
        search_time,
    };
    match found {
        Certifiable::Answer(answer) => {
            write_answer(writer, answer).map(|()| Certified { lower: None, shortfall: None })
        }
        Certifiable::Bounds(bounds) => write_bounds(writer, bounds)
            .map(|(lower, shortfall)| Certified { lower: Some(lower), shortfall }),
    }
}

/// What a certificate can be written for. A reference to either kind converts into it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Certifiable<'a> {
    /// A definite answer of [`solve`](crate::solve) or [`unique`](crate::unique).
    Answer(&'a Answer),
    /// The bounds that [`chromatic`](crate::chromatic()) reached, whether or not they met.
    Bounds(&'a Chromatic),
}

impl<'a> From<&'a Answer> for Certifiable<'a> {
    fn from(answer: &'a Answer) -> Self {
        Self::Answer(answer)
    }
}

impl<'a> From<&'a Chromatic> for Certifiable<'a> {
    fn from(bounds: &'a Chromatic) -> Self {
        Self::Bounds(bounds)
    }
}

/// What a certificate that was written shows.
#[derive(Debug)]
pub struct Certified {
    lower: Option<usize>,
    shortfall: Option<CertifyError>,
}

impl Certified {
    /// The lower bound in a certificate of [`Certifiable::Bounds`].
    pub fn lower(&self) -> Option<usize> {
        self.lower
    }

    /// Why the search's own lower bound has no evidence, if the certificate shows a weaker one.
    pub fn shortfall(&self) -> Option<&CertifyError> {
        self.shortfall.as_ref()
    }
}
