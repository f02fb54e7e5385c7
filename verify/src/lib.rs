//! The certificate format, and a checker that trusts nothing in a certificate.
//!
//! A certificate is a folder. Its [`MANIFEST`] holds the instance, the claim and the solutions, and a
//! claim that there are no others comes with a [`FORMULA`] and a [`PROOF`] that refutes it. A lower
//! bound may come with a [`TREE`] instead.
//!
//! This crate depends on the model alone, so that a bug in a solver, an encoder or a reader cannot
//! hide itself from the check, and so that a stored certificate outlives any change to them. It is an inner
//! part of `trichrome`, which re-exports the names that stay stable from release to release.

mod bound;
mod capacity;
mod check;
mod classes;
mod clauses;
mod cubes;
mod diagrams;
mod heavy_sets;
mod interchangeable;
mod lrat;
mod manifest;
mod numbers;
mod overfull;
mod partial;
mod proof_steps;
mod search_tree;
mod stop;
mod tower;
mod tree_file;
mod weights;
mod witness;

pub use bound::{searched_color_counts, subgraph};
pub use check::{VerifyError, check, difference};
pub use cubes::CubeColors;
pub use lrat::{ProofFault, StoredFormula};
pub use manifest::{
    CUBES, CertificateData, CertifiedClaim, FORMULA, MANIFEST, PROOF, StoredCertificate, TREE,
    cube_files,
};
pub use witness::{EvidenceKind, StoredBound, StoredCone, Witness};
