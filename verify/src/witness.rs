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
        }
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
