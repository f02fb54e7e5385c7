//! The flags that shape a formula.

use serde::{Deserialize, Serialize};
use trichrome_encodings::cnf::{AtMostOne, Encoding, Recipe, Symmetry};

/// What the user chose of a [`Recipe`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CnfChoices {
    pub(crate) encoding: Option<Encoding>,
    pub(crate) at_most_one: Option<AtMostOne>,
    pub(crate) symmetry: Option<Symmetry>,
    pub(crate) clique_clauses: Option<bool>,
}

impl CnfChoices {
    /// The recipe, with the usual choice for each that is open, and `symmetry` for that one.
    pub(crate) fn recipe(self, symmetry: Symmetry) -> Recipe {
        Recipe {
            encoding: self.encoding.unwrap_or_default(),
            at_most_one: self.at_most_one.unwrap_or_default(),
            symmetry: self.symmetry.unwrap_or(symmetry),
            clique_clauses: self.clique_clauses.unwrap_or(true),
        }
    }
}
