//! What a reduction keeps of an instance's solutions.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a reduction keeps, from the least to the most. Each implies that the answers needing
/// only an earlier one can be recovered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preserves {
    /// It has a solution exactly when the instance has one.
    Existence,
    /// It has exactly one solution for each coloring up to renaming.
    Orbits,
    /// It has exactly one solution for each coloring.
    Solutions,
}

/// Writes the word that stored files have for it.
impl fmt::Display for Preserves {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}
