//! A lower bound, and what it rests on.

use std::fmt;
use std::sync::Arc;

use trichrome_model::{Instance, Vertex};

/// No coloring has fewer than `colors`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LowerBound {
    pub(crate) colors: usize,
    pub(crate) evidence: Evidence,
}

/// What proves a lower bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    Clique(Vec<Vertex>),
    Tower(Tower),
    /// With these `weights` on the `vertices`, a finished search found no independent set that
    /// weighs more than `heaviest`.
    Weights {
        vertices: Vec<Vertex>,
        weights: Vec<u64>,
        heaviest: u64,
    },
    /// A finished search found that the subgraph on these vertices has no coloring with one color
    /// fewer than the bound.
    Refuted(Vec<Vertex>),
    /// Like `Refuted`, but shown by branching on the fractional bound, which a SAT solver could
    /// hardly repeat. The tree is kept unless it is too large.
    Branched(Vec<Vertex>, Option<Arc<BranchingTree>>),
    /// In a line graph, the edges at each of an odd number of vertices, among which they all run.
    Overfull(Vec<Vec<Vertex>>),
    /// The sizes of all vertices, or of one alone, against the capacity.
    Capacity {
        size: u64,
        capacity: u64,
    },
    /// A finished search found no coloring within the limits on classes.
    RefutedWithinLimits,
}

/// A finished search by Ryan and Foster's rule. Its vertices go by their positions in its subgraph.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct BranchingTree {
    /// The weights by which its sets were listed, and the most that any independent set weighs.
    pub(crate) weights: Vec<u64>,
    pub(crate) heaviest: u64,
    /// In preorder.
    pub(crate) steps: Vec<BranchingStep>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum BranchingStep {
    /// These weights strike out the sets that are too light, or end the branch.
    Weigh(Box<[i32]>),
    /// Two vertices share a class or are apart.
    Split { pair: (u16, u16), is_shared_first: bool },
}

/// A clique under generalized Mycielskians, each of which needs one more color.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tower {
    pub(crate) clique: Vec<Vertex>,
    pub(crate) cones: Vec<Cone>,
}

/// One generalized Mycielskian over the part of a tower below it, its base.
///
/// A layer names a copy for each vertex of the base, in the order in which the tower first names
/// those. Where the base has an edge, each end's copy is adjacent to the other end's copy in the layer
/// before, the base itself coming before the first. The apex is adjacent to all of the last layer.
/// Copies need not be distinct or new.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cone {
    pub(crate) layers: Vec<Vec<Vertex>>,
    pub(crate) apex: Vertex,
}

impl LowerBound {
    pub(crate) fn clique(vertices: Vec<Vertex>) -> Self {
        Self { colors: vertices.len(), evidence: Evidence::Clique(vertices) }
    }

    /// The bound from the capacity of `instance`, if it has one.
    pub(crate) fn of_capacity(instance: &Instance) -> Option<Self> {
        let (limits, graph) = (instance.limits()?, instance.graph());
        let (capacity, total) = (limits.capacity()?, limits.total_size(graph.vertex_count()));
        let (size, colors) = match graph.vertices().map(|vertex| limits.size(vertex)).max()? {
            largest if largest > capacity => (largest, instance.color_count() + 1),
            _ => (total, total.div_ceil(capacity.max(1)) as usize),
        };
        Some(Self { colors, evidence: Evidence::Capacity { size, capacity } })
    }

    /// Maps the bound into a larger graph, in which each vertex is `place(vertex)`.
    pub(crate) fn renumbered(mut self, place: impl Fn(Vertex) -> Vertex) -> Self {
        let renumber = |vertex: &mut Vertex| *vertex = place(*vertex);
        match &mut self.evidence {
            Evidence::Clique(vertices)
            | Evidence::Weights { vertices, .. }
            | Evidence::Refuted(vertices)
            | Evidence::Branched(vertices, _) => vertices.iter_mut().for_each(renumber),
            Evidence::Overfull(cliques) => cliques.iter_mut().flatten().for_each(renumber),
            Evidence::Capacity { .. } | Evidence::RefutedWithinLimits => {}
            Evidence::Tower(Tower { clique, cones }) => {
                clique.iter_mut().for_each(renumber);
                for Cone { layers, apex } in cones {
                    layers.iter_mut().flatten().chain([apex]).for_each(renumber);
                }
            }
        }
        self
    }
}

impl Evidence {
    /// The clique that the evidence is, or stands on.
    pub(crate) fn clique(&self) -> Option<&[Vertex]> {
        match self {
            Self::Clique(clique) | Self::Tower(Tower { clique, .. }) => Some(clique),
            _ => None,
        }
    }

    /// Whether it is only the word of a finished search, so that a certificate needs another search.
    pub(crate) fn is_search(&self) -> bool {
        matches!(self, Self::Refuted(_) | Self::Branched(_, None) | Self::RefutedWithinLimits)
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clique(clique) => write!(out, "a clique of {}", clique.len()),
            Self::Tower(Tower { clique, cones }) => match cones.len() {
                1 => write!(out, "a Mycielskian over a clique of {}", clique.len()),
                count => write!(out, "{count} Mycielskians over a clique of {}", clique.len()),
            },
            Self::Weights { weights, heaviest, .. }
                if weights.iter().all(|&weight| weight == 1) =>
            {
                write!(out, "{} vertices with no independent set above {heaviest}", weights.len())
            }
            Self::Weights { vertices, weights, heaviest } => {
                // Rounded up, so that a bound just above a whole number does not read as that number.
                let hundredths = (100 * weights.iter().sum::<u64>()).div_ceil(*heaviest);
                let (whole, part) = (hundredths / 100, hundredths % 100);
                write!(
                    out,
                    "a fractional bound of {whole}.{part:02} on {} vertices",
                    vertices.len()
                )
            }
            Self::Overfull(cliques) => {
                let (edges, vertices) =
                    (cliques.iter().map(Vec::len).sum::<usize>() / 2, cliques.len());
                write!(out, "an overfull subgraph of {edges} edges on {vertices} vertices")
            }
            Self::Capacity { size, capacity } => {
                write!(out, "a load of {size}, against a capacity of {capacity}")
            }
            Self::RefutedWithinLimits => {
                write!(out, "a finished search within the limits on classes")
            }
            Self::Refuted(vertices) | Self::Branched(vertices, _) => {
                write!(out, "a finished search on {} vertices", vertices.len())
            }
        }
    }
}
