//! Exact cover in its own right: a [`builder`] for problems, the questions in [`answer`] and [`crosscheck`], an
//! iterator of [`solutions`], and the [`export`] as a CNF.

pub(crate) mod answer;
pub(crate) mod builder;
pub(crate) mod crosscheck;
pub(crate) mod export;
pub(crate) mod solutions;
