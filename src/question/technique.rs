//! The techniques of the search for the chromatic number, by name, so that each can be switched
//! off.

/// A reduction, a way to prove a lower bound, a search, or a way to share the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Technique {
    Components,
    LowDegree,
    Dominated,
    Bound(BoundMethod),
    Tabu,
    Evolution,
    Annealing,
    Extraction,
    VertexWeights,
    EdgeWeights,
    Swaps,
    Packing,
    Dense,
    Sat,
    Native,
    Cover,
    /// The shares of time that strategies earn.
    Learning,
}

impl Technique {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let reductions = [Self::Components, Self::LowDegree, Self::Dominated];
        let searches = [
            Self::Tabu,
            Self::Evolution,
            Self::Annealing,
            Self::Extraction,
            Self::VertexWeights,
            Self::EdgeWeights,
            Self::Swaps,
            Self::Packing,
            Self::Dense,
            Self::Sat,
            Self::Native,
            Self::Cover,
        ];
        reductions
            .into_iter()
            .chain(BoundMethod::ALL.map(Self::Bound))
            .chain(searches)
            .chain([Self::Learning])
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Components => "components",
            Self::LowDegree => "low-degree",
            Self::Dominated => "dominated",
            Self::Bound(method) => method.name(),
            Self::Tabu => "tabu",
            Self::Evolution => "evolution",
            Self::Annealing => "annealing",
            Self::Extraction => "extraction",
            Self::VertexWeights => "vertex-weights",
            Self::EdgeWeights => "edge-weights",
            Self::Swaps => "swaps",
            Self::Packing => "packing",
            Self::Dense => "dense",
            Self::Sat => "sat",
            Self::Native => "native",
            Self::Cover => "cover",
            Self::Learning => "learning",
        }
    }
}

/// A way to prove a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoundMethod {
    Clique,
    CliqueAnnealing,
    Mycielski,
    Tower,
    Independence,
    Fractional,
    Branching,
}

impl BoundMethod {
    /// All methods, the cheapest first.
    pub(crate) const ALL: [Self; 7] = [
        Self::Clique,
        Self::CliqueAnnealing,
        Self::Mycielski,
        Self::Tower,
        Self::Independence,
        Self::Fractional,
        Self::Branching,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Clique => "clique",
            Self::CliqueAnnealing => "clique-annealing",
            Self::Mycielski => "mycielski",
            Self::Tower => "tower",
            Self::Independence => "independence",
            Self::Fractional => "fractional",
            Self::Branching => "branching",
        }
    }
}
