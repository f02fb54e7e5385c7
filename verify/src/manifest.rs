//! The manifest of a certificate: its instance, its claim and its solutions. It is a released format.

use std::fmt;

use serde::{Deserialize, Serialize};
use trichrome_model::stored::{NamedInstance, StoredForm, StoredInstance};
use trichrome_model::{Color, Vertex};

use crate::cubes::CubeColors;
use crate::witness::{StoredBound, Witness};

/// The file that holds a [`StoredCertificate`] as JSON.
pub const MANIFEST: &str = "certificate.json";
/// The file that holds the formula, in DIMACS CNF.
pub const FORMULA: &str = "formula.cnf";
/// The file that holds the refutation of the formula, in LRAT.
pub const PROOF: &str = "proof.lrat";
/// The file that holds the tree of a lower bound.
pub const TREE: &str = "tree.txt";
/// The folder that holds the files of the cubes.
pub const CUBES: &str = "cubes";

/// The files of the cube at `index`: the clauses that follow those of the formula, and the refutation of all.
pub fn cube_files(index: usize) -> [String; 2] {
    ["cnf", "lrat"].map(|extension| format!("{CUBES}/{}.{extension}", index + 1))
}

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
    /// The cubes, if each has a proof of its own.
    pub cubes: Option<Vec<CubeColors>>,
    /// The outside solver that wrote the proof, which may then be binary, or have RAT steps.
    pub prover: Option<String>,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cubes: Option<Vec<Vec<(usize, usize)>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    prover: Option<String>,
    instance: StoredInstance,
}

impl StoredCertificate {
    /// The value of the field `format`.
    pub const FORMAT: &str = "trichrome-certificate";
    /// The latest version. A certificate is written as the earliest that can hold it: 2 for a lower
    /// bound, 3 for constraints, variant rules or several grids, 4 for compact edges, 5 for limits
    /// on classes, a derived graph or an overfull subgraph, and 6 for a tree, cubes or an outside prover.
    pub const VERSION: u64 = 6;

    /// The stored form of `data`.
    pub fn new(data: &CertificateData) -> Self {
        let numbers = |colors: &Vec<Color>| colors.iter().map(|color| color.number()).collect();
        let cube = |cube: &CubeColors| {
            cube.iter().map(|(v, color)| (v.number(), color.number())).collect()
        };
        Self {
            format: Self::FORMAT.into(),
            version: match (data.instance.stored_form(), &data.bound) {
                _ if data.cubes.is_some() || data.prover.is_some() => 6,
                (_, Some(bound)) if bound.witness.has_tree() => 6,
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
            cubes: data.cubes.as_ref().map(|cubes| cubes.iter().map(cube).collect()),
            prover: data.prover.clone(),
            instance: StoredInstance::new(&data.instance),
        }
    }

    /// Returns what the certificate says, or what is wrong with its instance.
    pub fn unpack(self) -> Result<CertificateData, String> {
        // The number 0 becomes an index beyond any range, which the checker rejects.
        let index = |number: usize| number.wrapping_sub(1);
        let colors = |numbers: Vec<usize>| numbers.into_iter().map(index).map(Color::new).collect();
        let atom = |(vertex, color)| (Vertex::new(index(vertex)), Color::new(index(color)));
        let cube = |numbers: Vec<_>| numbers.into_iter().map(atom).collect();
        let damaged = |cause| format!("its instance is damaged: {cause}");
        Ok(CertificateData {
            instance: self.instance.unpack().map_err(damaged)?,
            claim: self.claim,
            up_to_renaming: self.up_to_renaming,
            solutions: self.solutions.into_iter().map(colors).collect(),
            pins: self.pins.into_iter().map(index).map(Vertex::new).collect(),
            bound: self.lower_bound,
            cubes: self.cubes.map(|cubes| cubes.into_iter().map(cube).collect()),
            prover: self.prover,
        })
    }
}
