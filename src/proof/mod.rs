//! Refutations that the checker of certificates accepts: the [`formula`] in the one encoding that it can
//! justify, the [`prover`] that writes LRAT, and the [`room`] that a proof may take on the disk.

pub(crate) mod error;
pub(crate) mod formula;
pub(crate) mod prover;
pub(crate) mod room;
