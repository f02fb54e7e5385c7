//! Cube and conquer (Heule, Kullmann, Wieringa and Biere, 2011): a look-ahead splits one instance into
//! [`cube`]s, which are answered independently, and their answers add up to that of the whole.
//!
//! [`split`] makes the cubes, and a [`ledger`] knows which are finished, from its [`folder`] if it has
//! one. [`local`] threads or [`slurm`] tasks work off the others, each by a search or with [`proofs`].
//! An [`estimate`] tells which backend suits the cubes, and whether they may win a [`race`] with another search.

pub(crate) mod cube;
pub(crate) mod estimate;
mod folder;
mod ledger;
mod local;
mod look_ahead;
mod method;
mod proofs;
pub(crate) mod race;
mod run;
pub(crate) mod slurm;
pub(crate) mod split;

pub(crate) use method::CubeSearch;
pub(crate) use run::answer;
