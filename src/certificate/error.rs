//! Why no certificate was written.

use std::io;

use trichrome_formats::InputError;

use crate::proof::error::ProofError;
use crate::question::Status;

/// Why there is no certificate, or why it shows less than was found.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertifyError {
    /// The answer has this status, which is no definite one of `solve` or `unique`.
    #[error("an answer with the status \"{0}\" cannot be certified")]
    NoClaim(Status),
    /// The problem is no whole instance.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The timeout passed, or the work was canceled.
    #[error("time ran out before the proof was complete")]
    Stopped,
    /// No kind of evidence fits the lower bound, or its tree was too large to keep.
    #[error("its search has left nothing that can be checked")]
    NoEvidence,
    /// The formula or the proof would pass a limit on its size.
    #[error("{0}")]
    TooLarge(String),
    /// The folder cannot be written, or has other files that would be replaced.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The evidence goes against the answer, which is wrong or is about another problem.
    #[error("{0}")]
    Contradiction(String),
}

impl From<ProofError> for CertifyError {
    fn from(error: ProofError) -> Self {
        match error {
            ProofError::Stopped => Self::Stopped,
            ProofError::TooLarge(cause) => Self::TooLarge(cause),
            ProofError::Io(error) => Self::Io(error),
            ProofError::Faulty(cause) => Self::Contradiction(cause),
        }
    }
}
