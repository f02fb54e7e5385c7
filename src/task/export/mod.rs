//! Exports a problem for another solver, and reads that solver's answer back.
//!
//! [`encode`] makes the export and its [`map`]. [`decode`] needs only the map and the answer, so it
//! can run later or on another machine.

pub(crate) mod decode;
pub(crate) mod encode;
pub(crate) mod map;
pub(crate) mod minimum;
pub(crate) mod options;
pub(crate) mod proof;
pub(crate) mod solver_output;
