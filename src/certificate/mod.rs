//! Certificates: folders of evidence for an answer, which can be checked without trusting any solver.
//!
//! [`certify`] makes one from a proof by SAT, or from the tree of a search. [`verify`] reads one, and hands it to the
//! crate `trichrome-verify`, which can use neither.

mod answer;
mod bounds;
pub(crate) mod certify;
pub(crate) mod error;
pub(crate) mod folder;
mod tree;
pub(crate) mod verify;
mod writer;
