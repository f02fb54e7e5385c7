//! The limits of the model, and why a graph or an instance could not be built.

use crate::index::Vertex;

/// The most vertices that a graph may have.
pub const MAX_VERTICES: usize = 50_000_000;

/// The most colors that an instance may have.
pub const MAX_COLORS: usize = 1_000_000;

/// The most transitions that a constraint may unfold into.
pub const MAX_TRANSITIONS: usize = 2_000_000;

/// The most that the sizes of all vertices may add up to.
pub const MAX_TOTAL_SIZE: u64 = 1_000_000_000_000;

/// The most edges of a derived graph whose neighbors are listed, at eight bytes each.
pub const MAX_DERIVED_EDGES: usize = 200_000_000;

/// The most steps that finding the edges of a derived graph may take: some seconds.
pub(crate) const MAX_DERIVING_STEPS: u64 = 4_000_000_000;

/// Why a graph or an instance could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// More than 50 million.
    #[error("{0} vertices are more than the limit of {MAX_VERTICES}")]
    TooManyVertices(usize),
    /// More than a million.
    #[error("{0} colors are more than the limit of {MAX_COLORS}")]
    TooManyColors(usize),
    /// An edge, a house, a list or a constraint names a vertex that the graph lacks.
    #[error("vertex index {index} is out of range for a graph of {vertex_count} vertices")]
    NoSuchVertex {
        /// The vertex, counted from 0.
        index: usize,
        /// How many the graph has.
        vertex_count: usize,
    },
    /// Two vertices of a supposed clique are not adjacent.
    #[error("the vertices at indices {} and {} share a house but no edge", .0.index(), .1.index())]
    NotAClique(Vertex, Vertex),
    /// A constraint's layered diagram would have more than two million transitions, or those of
    /// all constraints more than twenty million.
    #[error(
        "a constraint is too large to unfold: the limit is {MAX_TRANSITIONS} transitions, and ten times as many for all together"
    )]
    ConstraintTooLarge,
    /// The weights of a sum, without their signs, add up to more than 2⁶⁰.
    #[error("the weights of a sum add up to more than the limit of 2^60")]
    WeightsTooLarge,
    /// There is not one size for each vertex.
    #[error("there are {found} sizes for {vertex_count} vertices")]
    WrongSizeCount {
        /// The number of sizes.
        found: usize,
        /// The number of vertices.
        vertex_count: usize,
    },
    /// The sizes add up to more than 10¹².
    #[error("the sizes add up to more than the limit of {MAX_TOTAL_SIZE}")]
    SizesTooLarge,
    /// The weight of an edge is negative or no number, or all add up to more than 10¹².
    #[error("the weights of edges must be at least 0, and add up to at most {MAX_TOTAL_SIZE}")]
    BadEdgeWeights,
    /// Two vertices have a weight, but no edge.
    #[error("the vertices at indices {} and {} have a weight but no edge", .0.index(), .1.index())]
    NoSuchEdge(Vertex, Vertex),
    /// A derived graph would have about so many edges, which is more than 200 million.
    #[error("the derived graph would have about {0} edges, but the limit is {MAX_DERIVED_EDGES}")]
    DerivedTooLarge(u64),
    /// Finding the edges of a derived graph would take too long.
    #[error(
        "the derived graph would have up to {edges} edges, and finding them would take about \
         {steps} steps, which is too many"
    )]
    DerivedTooSlow {
        /// An estimate of its edges.
        edges: u64,
        /// An estimate of the work.
        steps: u64,
    },
}
