//! A lower bound as the manifest holds it. It is a released format, and vertices count from 1.

use serde::{Deserialize, Serialize};
use trichrome_model::{Graph, Vertex, named_choices};

/// A lower bound on the number of colors, with its evidence.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredBound {
    /// No coloring has fewer colors than this.
    pub colors: usize,
    /// The evidence.
    #[serde(flatten)]
    pub witness: Witness,
}

/// The evidence for a lower bound.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Witness {
    /// Vertices that are all adjacent.
    Clique(Vec<usize>),
    /// A clique under generalized Mycielskians, each of which needs one more color.
    Tower {
        /// The clique at the bottom.
        clique: Vec<usize>,
        /// The Mycielskians, from the lowest up.
        cones: Vec<StoredCone>,
    },
    /// Vertices with their weights. The others weigh nothing.
    Weights(Vec<(usize, u32)>),
    /// The formula and its proof are about the subgraph on these vertices, renumbered in this order.
    Subgraph(Vec<usize>),
    /// Cliques that share more vertices than so few colors could serve.
    Overfull(Vec<Vec<usize>>),
    /// The sizes of all vertices, against the capacity.
    Capacity {},
    /// The formula and its proof are about the whole instance with its capacity, and one color fewer.
    Refutation {},
    /// The tree asks whether pairs of vertices share a class.
    Branching {
        /// The vertices of a subgraph, in the order of the tree, with their first weights.
        weights: Vec<(usize, u32)>,
        /// No independent set of them weighs more.
        heaviest: u32,
    },
    /// The tree covers these vertices with their largest independent sets.
    Cover(Vec<usize>),
    /// The tree colors these vertices one at a time, or else the whole instance with its limits on classes.
    Search(Option<Vec<usize>>),
}

/// One generalized Mycielskian over the part of a tower below it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredCone {
    /// Each layer has a copy for each vertex that the tower has named before, in that order.
    pub layers: Vec<Vec<usize>>,
    /// The vertex that is adjacent to all of the last layer.
    pub apex: usize,
}

named_choices! {
    /// The kind of evidence that a certificate has for a lower bound.
    pub enum EvidenceKind {
        /// Vertices that are all adjacent.
        #[default]
        Clique = "clique",
        /// A clique under generalized Mycielskians.
        Tower = "tower",
        /// Weights on the vertices, of which no independent set carries enough.
        Weights = "weights",
        /// A subgraph, with a proof that fewer colors do not suffice for it.
        Subgraph = "subgraph",
        /// An odd number of vertices with more edges among them than so few matchings hold.
        Overfull = "overfull",
        /// The total size, against the capacity.
        Capacity = "capacity",
        /// A proof that fewer colors do not suffice within the capacity.
        Refutation = "refutation",
        /// A tree of pairs of vertices that share a class or not, with weights that end each branch.
        Branching = "branching",
        /// A tree that tries every cover by largest independent sets.
        Cover = "cover",
        /// A tree that tries every color of one vertex after another.
        Search = "search",
    }
}

impl Witness {
    /// Which kind of evidence it is.
    pub fn kind(&self) -> EvidenceKind {
        match self {
            Self::Clique(_) => EvidenceKind::Clique,
            Self::Tower { .. } => EvidenceKind::Tower,
            Self::Weights(_) => EvidenceKind::Weights,
            Self::Subgraph(_) => EvidenceKind::Subgraph,
            Self::Overfull(_) => EvidenceKind::Overfull,
            Self::Capacity {} => EvidenceKind::Capacity,
            Self::Refutation {} => EvidenceKind::Refutation,
            Self::Branching { .. } => EvidenceKind::Branching,
            Self::Cover(_) => EvidenceKind::Cover,
            Self::Search(_) => EvidenceKind::Search,
        }
    }

    /// Whether it goes on in the file of a tree.
    pub fn has_tree(&self) -> bool {
        matches!(self, Self::Branching { .. } | Self::Cover(_) | Self::Search(_))
    }
}

/// The vertices of `graph` that a witness names by these `numbers`.
pub(crate) fn vertices_of(graph: &Graph, numbers: &[usize]) -> Result<Vec<Vertex>, String> {
    let vertex = |&number: &usize| match (1..=graph.vertex_count()).contains(&number) {
        true => Ok(Vertex::new(number - 1)),
        false => Err(format!("its bound names vertex {number}, which does not exist")),
    };
    numbers.iter().map(vertex).collect()
}
