//! The manifest of a certificate: its instance, its claim and its solutions. It is a released format.

use std::fmt;

use serde::{Deserialize, Serialize};
use trichrome_model::stored::{NamedInstance, StoredForm, StoredInstance};
use trichrome_model::{Color, Vertex};

use crate::witness::{StoredBound, Witness};

/// The file that holds a [`StoredCertificate`] as JSON.
pub const MANIFEST: &str = "certificate.json";
/// The file that holds the formula, in DIMACS CNF.
pub const FORMULA: &str = "formula.cnf";
/// The file that holds the refutation of the formula, in text LRAT.
pub const PROOF: &str = "proof.lrat";

/// What a certificate claims about its instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CertifiedClaim {
    /// It has a coloring.
    Colorable,
    /// It has no coloring.
    Uncolorable,
    /// It has no coloring, in answer to the question whether it has exactly one.
    None,
    /// It has exactly one solution.
    Unique,
    /// It has at least two solutions.
    Multiple,
    /// A coloring has as few colors as a lower bound allows.
    Optimal,
    /// A lower bound holds, and a coloring may come with it.
    Bounded,
}

/// Writes the word that the manifest has for it.
impl fmt::Display for CertifiedClaim {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

impl CertifiedClaim {
    /// The numbers of solutions that a certificate with this claim may show.
    pub(crate) fn solution_counts(self) -> &'static [usize] {
        match self {
            Self::Uncolorable | Self::None => &[0],
            Self::Bounded => &[0, 1],
            Self::Colorable | Self::Unique | Self::Optimal => &[1],
            Self::Multiple => &[2],
        }
    }

    /// Whether it says that there are no other solutions, which takes a proof.
    pub fn needs_proof(self) -> bool {
        matches!(self, Self::Uncolorable | Self::None | Self::Unique)
    }
}

/// What a certificate says. None of it is known to be true.
#[derive(Clone, Debug)]
pub struct CertificateData {
    /// The instance that the claim is about.
    pub instance: NamedInstance,
    /// The claim.
    pub claim: CertifiedClaim,
    /// Whether renamings of a solution count as the same.
    pub up_to_renaming: bool,
    /// The solutions that it shows, each with a color for every vertex.
    pub solutions: Vec<Vec<Color>>,
    /// The vertices that the formula fixes to the first colors.
    pub pins: Vec<Vertex>,
    /// The lower bound on the number of colors, if the claim rests on one.
    pub bound: Option<StoredBound>,
}

impl CertificateData {
    /// The last color of its first solution, counted from 1.
    pub fn upper(&self) -> Option<usize> {
        Some(self.solutions.first()?.iter().max().map_or(0, |last| last.number()))
    }
}

/// [`CertificateData`] as the manifest spells it, with vertices and colors counted from 1.
#[derive(Serialize, Deserialize)]
pub struct StoredCertificate {
    format: String,
    version: u64,
    claim: CertifiedClaim,
    up_to_renaming: bool,
    solutions: Vec<Vec<usize>>,
    pins: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lower_bound: Option<StoredBound>,
    instance: StoredInstance,
}

impl StoredCertificate {
    /// The value of the field `format`.
    pub const FORMAT: &str = "trichrome-certificate";
    /// The latest version. A certificate is written as the earliest that can hold it: 2 for a lower
    /// bound, 3 for constraints, variant rules or several grids, 4 for compact edges, and 5 for limits
    /// on classes, a derived graph, or an overfull subgraph.
    pub const VERSION: u64 = 5;

    /// The stored form of `data`.
    pub fn new(data: &CertificateData) -> Self {
        let numbers = |colors: &Vec<Color>| colors.iter().map(|color| color.number()).collect();
        Self {
            format: Self::FORMAT.into(),
            version: match (data.instance.stored_form(), &data.bound) {
                (StoredForm::LimitsOrDerivation, _) => 5,
                (_, Some(StoredBound { witness: Witness::Overfull(_), .. })) => 5,
                (_, Some(_)) if data.claim == CertifiedClaim::None => 5,
                (StoredForm::CompactEdges, _) => 4,
                (StoredForm::Constraints, _) => 3,
                (StoredForm::EdgesAndLists, Some(_)) => 2,
                (StoredForm::EdgesAndLists, None) => 1,
            },
            claim: data.claim,
            up_to_renaming: data.up_to_renaming,
            solutions: data.solutions.iter().map(numbers).collect(),
            pins: data.pins.iter().map(|vertex| vertex.number()).collect(),
            lower_bound: data.bound.clone(),
            instance: StoredInstance::new(&data.instance),
        }
    }

    /// Returns what the certificate says, or what is wrong with its instance.
    pub fn unpack(self) -> Result<CertificateData, String> {
        // The number 0 becomes an index beyond any range, which the checker rejects.
        let index = |number: usize| number.wrapping_sub(1);
        let colors = |numbers: Vec<usize>| numbers.into_iter().map(index).map(Color::new).collect();
        let damaged = |cause| format!("its instance is damaged: {cause}");
        Ok(CertificateData {
            instance: self.instance.unpack().map_err(damaged)?,
            claim: self.claim,
            up_to_renaming: self.up_to_renaming,
            solutions: self.solutions.into_iter().map(colors).collect(),
            pins: self.pins.into_iter().map(index).map(Vertex::new).collect(),
            bound: self.lower_bound,
        })
    }
}
