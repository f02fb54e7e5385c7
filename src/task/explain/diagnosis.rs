//! What an explanation finds: a core and a repair, the open vertices, or the spare givens and rules.

use trichrome_model::{Coloring, Vertex};

use super::open::PossibleColors;
use super::probe::ExplainStop;
use super::requirement::Requirement;

/// What lies behind the number of labeled solutions. A list counts as a given here.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Diagnosis {
    /// There is no solution.
    #[non_exhaustive]
    NoSolution {
        /// What the vertices of the core are.
        kind: CoreKind,
        /// Vertices that rule out a solution by themselves, or together with `rules`.
        core: VertexSet,
        /// The rules and constraints in the core. There are some only if its kind is `Rules`.
        rules: RuleSet,
        /// There is a repair once the graph is known to be colorable without givens and rules.
        repair: Option<Repair>,
    },
    /// There are several solutions.
    #[non_exhaustive]
    Multiple {
        /// The colors that each vertex takes in some solution.
        possible: PossibleColors,
        /// Giving these vertices their colors in the first solution leaves only that solution.
        add: VertexSet,
    },
    /// There is exactly one solution.
    #[non_exhaustive]
    Unique {
        /// The solution stays unique without any one of these givens.
        spare: VertexSet,
        /// It also stays the only solution if any one of these rules and constraints is erased.
        rules: RuleSet,
    },
}

impl Diagnosis {
    /// The diagnosis of a `core` of givens and rules.
    pub(super) fn of_core(core: &[Requirement], is_final: bool, repair: Option<Repair>) -> Self {
        let (vertices, rules) = split(core);
        let kind = if rules.is_empty() { CoreKind::Givens } else { CoreKind::Rules };
        Self::NoSolution { kind, core: VertexSet { vertices, is_final }, rules, repair }
    }

    /// The diagnosis of a `core` that the graph has whatever is given.
    pub(super) fn of_subgraph(kind: CoreKind, core: VertexSet) -> Self {
        Self::NoSolution { kind, core, rules: RuleSet::default(), repair: None }
    }

    /// The diagnosis of a unique solution, with the givens and rules that it can `spare`.
    pub(super) fn of_spare(spare: &[Requirement], is_final: bool) -> Self {
        let (vertices, rules) = split(spare);
        Self::Unique { spare: VertexSet { vertices, is_final }, rules }
    }
}

/// The vertices of the givens among `requirements`, and the others.
fn split(requirements: &[Requirement]) -> (Vec<Vertex>, RuleSet) {
    let (mut vertices, mut set) = (Vec::new(), RuleSet::default());
    for &requirement in requirements {
        match requirement {
            Requirement::Given(vertex) => vertices.push(vertex),
            Requirement::Rule(index) => set.rules.push(index),
            Requirement::Constraint(index) => set.constraints.push(index),
            Requirement::Capacity | Requirement::Equitable => set.limits.push(requirement),
        }
    }
    (vertices, set)
}

/// A diagnosis as far as the work on it got, and why the work stopped if it did not finish.
pub(super) type PartialDiagnosis = (Diagnosis, Result<(), ExplainStop>);

/// What the vertices of a core are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CoreKind {
    /// Their givens cannot stand together.
    Givens,
    /// They need more than k colors, whatever is given.
    Subgraph,
    /// They are a clique of more than k vertices.
    Clique,
    /// It is one vertex, adjacent to itself.
    Loop,
    /// Their givens cannot stand together with the rules of the core. There may be no vertex.
    Rules,
}

/// Vertices that a diagnosis names. What it says of them holds even if the work was cut short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VertexSet {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) is_final: bool,
}

impl VertexSet {
    pub(super) fn so_far(vertices: Vec<Vertex>) -> Self {
        Self { vertices, is_final: false }
    }

    /// The vertices, in ascending order.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Whether the set is known to be minimal, or for spare givens, to be all of them. That goes for
    /// the rules beside it too.
    pub fn is_final(&self) -> bool {
        self.is_final
    }
}

/// Rules of a puzzle, constraints that come from no rule, and limits on classes, that a diagnosis names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleSet {
    rules: Vec<usize>,
    constraints: Vec<usize>,
    pub(crate) limits: Vec<Requirement>,
}

impl RuleSet {
    /// The indices of the rules for [`Problem::rule`](crate::Problem::rule), in ascending order.
    pub fn rules(&self) -> &[usize] {
        &self.rules
    }

    /// The indices in [`Instance::constraints`](crate::Instance::constraints), in ascending order.
    pub fn constraints(&self) -> &[usize] {
        &self.constraints
    }

    /// Whether it has the capacity.
    pub fn has_capacity(&self) -> bool {
        self.limits.contains(&Requirement::Capacity)
    }

    /// Whether it has the limit that classes are equitable.
    pub fn has_equitable(&self) -> bool {
        self.limits.contains(&Requirement::Equitable)
    }

    /// The number of rules, constraints and limits together.
    pub fn len(&self) -> usize {
        self.rules.len() + self.constraints.len() + self.limits.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Requirement> {
        let rules = self.rules.iter().copied().map(Requirement::Rule);
        rules
            .chain(self.constraints.iter().copied().map(Requirement::Constraint))
            .chain(self.limits.iter().copied())
    }
}

/// Givens and rules without which there is a solution.
#[derive(Clone, Debug)]
pub struct Repair {
    pub(crate) dropped: Vec<Vertex>,
    pub(crate) rules: RuleSet,
    pub(crate) coloring: Coloring,
    pub(crate) at_least: usize,
}

impl Repair {
    pub(super) fn new(dropped: &[Requirement], coloring: Coloring, at_least: usize) -> Self {
        let (dropped, rules) = split(dropped);
        Self { dropped, rules, coloring, at_least }
    }

    /// The vertices whose givens are dropped, in ascending order.
    pub fn dropped(&self) -> &[Vertex] {
        &self.dropped
    }

    /// The rules and constraints that are dropped.
    pub fn dropped_rules(&self) -> &RuleSet {
        &self.rules
    }

    /// A coloring that keeps every other given and rule.
    pub fn coloring(&self) -> &Coloring {
        &self.coloring
    }

    /// A lower bound on the number of givens and rules that any repair drops.
    pub fn at_least(&self) -> usize {
        self.at_least
    }

    /// Whether it is proved that no repair drops fewer.
    pub fn is_smallest(&self) -> bool {
        self.dropped.len() + self.rules.len() <= self.at_least
    }
}
