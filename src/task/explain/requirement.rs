//! The parts of an instance that an explanation can drop: givens, rules, constraints and limits.

use std::sync::Arc;

use itertools::Itertools;
use trichrome_model::sudoku::{Board, Shape};
use trichrome_model::{ClassLimits, Coloring, Instance, Vertex};

/// What an instance asks of a coloring, beside the edges of its graph or of its empty grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Requirement {
    /// The given or the list of this vertex.
    Given(Vertex),
    /// The variant rule at this index of the board's shape.
    Rule(usize),
    /// The constraint at this index of the instance, which comes from no rule.
    Constraint(usize),
    /// The two limits on classes.
    Capacity,
    Equitable,
}

impl Requirement {
    /// All those of `instance`, in ascending order.
    pub(super) fn all(instance: &Instance) -> Vec<Self> {
        let givens = instance.lists().iter().map(|(vertex, _)| Self::Given(vertex));
        givens.chain(Self::rules(instance)).collect()
    }

    /// The rules, constraints and limits of `instance`, in ascending order.
    pub(crate) fn rules(instance: &Instance) -> impl Iterator<Item = Self> {
        let rules = instance.rules_in_force().into_iter().flat_map(|(_, indices)| indices);
        let count = instance.constraints().len();
        let own = count - instance.own_constraints().len()..count;
        let capacity = instance.limits().and_then(ClassLimits::capacity).map(|_| Self::Capacity);
        let equitable =
            instance.limits().is_some_and(ClassLimits::is_equitable).then_some(Self::Equitable);
        rules
            .copied()
            .map(Self::Rule)
            .chain(own.map(Self::Constraint))
            .chain(capacity)
            .chain(equitable)
    }

    /// Whether `coloring`, which may have been found without it, meets it.
    pub(super) fn is_met(self, instance: &Instance, coloring: &Coloring) -> bool {
        match self {
            Self::Given(vertex) => instance.lists().allowed(vertex).contains(coloring[vertex]),
            Self::Rule(index) => {
                let board = board_of(instance);
                board.shape().variant_rules[index].holds(board, coloring.colors())
            }
            Self::Constraint(index) => instance.constraints()[index].holds(coloring.colors()),
            Self::Capacity | Self::Equitable => {
                Coloring::check(&with_only(instance, &[self]), coloring.colors().to_vec()).is_ok()
            }
        }
    }

    /// The vertices that it speaks of, each once.
    pub(crate) fn vertices(self, instance: &Instance) -> Vec<Vertex> {
        match self {
            Self::Given(vertex) => vec![vertex],
            Self::Rule(index) => {
                let board = board_of(instance);
                let cells = board.shape().variant_rules[index].cells(board);
                cells.iter().filter_map(|&cell| board.vertex(cell)).unique().collect()
            }
            Self::Constraint(index) => instance.constraints()[index].vertices().unique().collect(),
            Self::Capacity | Self::Equitable => Vec::new(),
        }
    }

    /// The instance that its author would have by erasing it. That can ask more than before, since a
    /// rule that all dots are given then covers the place of an erased dot. There is none if that takes
    /// the board past its limit on size.
    pub(super) fn erased_from(self, instance: &Instance) -> Option<Instance> {
        let Self::Rule(index) = self else {
            let others = Self::all(instance).into_iter().filter(|&other| other != self);
            return Some(with_only(instance, &others.collect_vec()));
        };
        let mut shape = Shape::clone(board_of(instance).shape());
        shape.variant_rules.remove(index);
        let board = Arc::new(Board::new(shape).ok()?);
        let bare = instance.with_other_constraints(instance.own_constraints().to_vec());
        Some(bare.with_other_graph(board.graph().clone()).with_rules_of(&board))
    }
}

fn board_of(instance: &Instance) -> &Arc<Board> {
    instance.rules_in_force().expect("an instance with rules has a board").0
}

/// `instance` with only the requirements in `kept`, which ascend. Keeping fewer never loses a coloring.
pub(super) fn with_only(instance: &Instance, kept: &[Requirement]) -> Instance {
    let is_kept = |requirement| kept.binary_search(&requirement).is_ok();
    let lists = instance.lists().iter().filter(|&(vertex, _)| is_kept(Requirement::Given(vertex)));
    let relaxed = instance.with_other_lists(lists.collect());
    if Requirement::rules(instance).all(is_kept) {
        return relaxed;
    }
    let (mut rules, mut own) = (Vec::new(), Vec::new());
    for &requirement in kept {
        match requirement {
            Requirement::Given(_) | Requirement::Capacity | Requirement::Equitable => {}
            Requirement::Rule(index) => rules.push(index),
            Requirement::Constraint(index) => own.push(instance.constraints()[index].clone()),
        }
    }
    let limits = instance
        .limits()
        .map(|it| it.with_only(is_kept(Requirement::Capacity), is_kept(Requirement::Equitable)));
    let relaxed = relaxed.with_other_constraints(own).with_limits(limits.unwrap_or_default());
    let relaxed = relaxed.expect("the sizes are the same");
    match instance.rules_in_force() {
        Some((board, _)) => relaxed.with_rules_of(board).with_only_rules(rules),
        None => relaxed,
    }
}
