//! Why there is no proof.

use std::io;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProofError {
    #[error("time ran out before the proof was complete")]
    Stopped,
    /// The formula or the proof would pass a limit on its size.
    #[error("{0}")]
    TooLarge(String),
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The prover crashed, or what it wrote does not hold.
    #[error("{0}")]
    Faulty(String),
}
