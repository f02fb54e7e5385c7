//! Constraints beyond edges and lists. There are three kinds, and no backend knows any other.
//!
//! A constraint says nothing about the number of colors, so it keeps its meaning when an instance is
//! asked with fewer. Each kind unfolds into a [`Diagram`], which is all that a reduction needs.

mod diagram;
mod linear;
mod stored;

use std::borrow::Cow;
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::{Either, Itertools};

use crate::error::ModelError;
use crate::index::{Color, Vertex};
pub use diagram::{Diagram, Layer, Transition};
pub use linear::{Linear, Term};
pub use stored::StoredConstraint;

/// A condition on the colors of some vertices: a relation, a linear sum or an automaton.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint(Arc<ConstraintKind>);

/// What a [`Constraint`] says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstraintKind {
    /// Two vertices take one of some pairs of colors.
    Relation(Relation),
    /// A sum of weights lies in a range.
    Linear(Linear),
    /// The colors along a sequence are a path through a diagram.
    Automaton(Diagram),
}

/// The pairs of colors that two vertices may take. They may be the same vertex.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Relation {
    /// The first and the second vertex.
    pub vertices: [Vertex; 2],
    /// In ascending order, each once. The relations of one rule share them.
    pub pairs: Arc<[(Color, Color)]>,
}

impl Constraint {
    /// The colors of `first` and `second` must be one of `pairs`.
    pub fn relation(
        first: Vertex,
        second: Vertex,
        pairs: impl IntoIterator<Item = (Color, Color)>,
    ) -> Self {
        let pairs = pairs.into_iter().sorted_unstable().dedup().collect();
        Self::of(ConstraintKind::Relation(Relation { vertices: [first, second], pairs }))
    }

    /// A sum must lie in `range`. Each of the `terms` adds its weight if its vertex has its color.
    ///
    /// It is an error if the weights, without their signs, add up to more than 2⁶⁰.
    pub fn linear(
        terms: impl IntoIterator<Item = (Vertex, Color, i64)>,
        range: RangeInclusive<i64>,
    ) -> Result<Self, ModelError> {
        Ok(Self::of(ConstraintKind::Linear(Linear::new(terms.into_iter().collect(), range)?)))
    }

    /// An automaton must accept the colors of `vertices`, in that order, and they must be among the
    /// first `color_count`.
    ///
    /// It begins in the state `start`. From the position of a vertex in the sequence, the state and
    /// the vertex's color, `step` gives the next state, or `None` to reject. It is an error if that
    /// takes more than two million transitions.
    pub fn automaton<State: Eq + Hash>(
        vertices: impl IntoIterator<Item = Vertex>,
        color_count: usize,
        start: State,
        step: impl Fn(usize, &State, Color) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Result<Self, ModelError> {
        let vertices = vertices.into_iter().collect();
        let diagram = Diagram::unfold(vertices, color_count, start, &step, &accepts)?;
        if diagram.layers.is_empty() && !diagram.has_path {
            // A stored automaton with no layers has no way to show that it rejects.
            return Self::linear([], 1..=1);
        }
        Ok(Self::of(ConstraintKind::Automaton(diagram)))
    }

    pub(crate) fn of(kind: ConstraintKind) -> Self {
        Self(Arc::new(kind))
    }

    /// What it says.
    #[doc(hidden)]
    pub fn kind(&self) -> &ConstraintKind {
        &self.0
    }

    /// The vertices whose colors it depends on. One may come more than once.
    pub fn vertices(&self) -> impl Iterator<Item = Vertex> + Clone {
        match self.kind() {
            ConstraintKind::Relation(relation) => Either::Left(relation.vertices.iter().copied()),
            ConstraintKind::Linear(sum) => Either::Right(sum.terms.iter().map(|term| term.vertex)),
            ConstraintKind::Automaton(diagram) => Either::Left(diagram.vertices.iter().copied()),
        }
    }

    /// Whether it holds for `colors`, which has one for each vertex of the graph.
    pub fn holds(&self, colors: &[Color]) -> bool {
        let color = |vertex: Vertex| colors[vertex.index()];
        match self.kind() {
            ConstraintKind::Relation(Relation { vertices: [first, second], pairs }) => {
                pairs.binary_search(&(color(*first), color(*second))).is_ok()
            }
            ConstraintKind::Linear(Linear { terms, range }) => {
                range.contains(&terms.iter().map(|term| term.weight(color(term.vertex))).sum())
            }
            ConstraintKind::Automaton(diagram) => diagram.accepts(self.vertices().map(color)),
        }
    }

    /// The colors that it names, some perhaps more than once. It treats all others alike.
    #[doc(hidden)]
    pub fn named_colors(&self) -> Box<dyn Iterator<Item = Color> + '_> {
        match self.kind() {
            ConstraintKind::Relation(relation) => {
                Box::new(relation.pairs.iter().flat_map(|&(first, second)| [first, second]))
            }
            ConstraintKind::Linear(sum) => {
                Box::new(sum.terms.iter().flat_map(|term| &term.weights).map(|&(color, _)| color))
            }
            ConstraintKind::Automaton(diagram) => {
                Box::new(diagram.layers.iter().flat_map(|it| &it.transitions).map(|it| it.color))
            }
        }
    }

    /// The smallest diagram along [`Constraint::vertices`] that says the same of the first
    /// `color_count` colors, and has no others.
    #[doc(hidden)]
    pub fn unfold(&self, color_count: usize) -> Result<Cow<'_, Diagram>, ModelError> {
        match self.kind() {
            ConstraintKind::Relation(Relation { vertices, pairs }) => {
                let step = |position, &first: &Color, color| match position {
                    0 => Some(color),
                    _ => pairs.binary_search(&(first, color)).is_ok().then_some(Color::new(0)),
                };
                let named = self.named_colors().max().map_or(0, Color::number).min(color_count);
                Diagram::unfold(vertices.to_vec(), named, Color::new(0), &step, &|_| true)
                    .map(Cow::Owned)
            }
            ConstraintKind::Linear(sum) => sum.unfold(color_count).map(Cow::Owned),
            ConstraintKind::Automaton(diagram) => Ok(diagram.within(color_count)),
        }
    }

    /// The same constraint on other vertices, unless `renumber` has none for one of its own.
    #[doc(hidden)]
    pub fn renumbered(&self, renumber: impl Fn(Vertex) -> Option<Vertex>) -> Option<Self> {
        let mut kind = self.kind().clone();
        let replace = |vertex: &mut Vertex| renumber(*vertex).map(|new| *vertex = new);
        match &mut kind {
            ConstraintKind::Relation(it) => it.vertices.iter_mut().try_for_each(replace)?,
            ConstraintKind::Linear(it) => {
                it.terms.iter_mut().map(|term| &mut term.vertex).try_for_each(replace)?;
                it.terms.sort_by_key(|term| term.vertex);
            }
            ConstraintKind::Automaton(it) => it.vertices.iter_mut().try_for_each(replace)?,
        }
        Some(Self::of(kind))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagram_and_a_stored_form_say_what_their_constraint_says() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..600 {
            let mut vertex = || Vertex::new(random.usize(..4));
            let vertices = [vertex(), vertex(), vertex(), vertex()];
            let mut color = || Color::new(random.usize(..4));
            let pairs = (0..7).map(|_| (color(), color())).collect_vec();
            let terms = pairs.iter().map(|&(at, color)| (vertices[at.index()], color));
            let terms =
                terms.map(|(vertex, color)| (vertex, color, random.i64(-3..6))).collect_vec();
            let (low, modulus) = (random.i64(-4..8), random.usize(1..6));
            let step = |at, sum: &usize, color: Color| Some((sum * at + color.index()) % modulus);
            for constraint in [
                Constraint::relation(vertices[0], vertices[1], pairs),
                Constraint::linear(terms, low..=low + random.i64(-1..5)).unwrap(),
                Constraint::automaton(vertices, 4, 0, step, |&sum| sum == 1).unwrap(),
            ] {
                assert_eq!(StoredConstraint::new(&constraint).unpack().as_ref(), Ok(&constraint));
                let color_count = random.usize(1..6);
                let diagram = constraint.unfold(color_count).unwrap();
                for colors in (0..4).map(|_| (0..5).map(Color::new)).multi_cartesian_product() {
                    let own = constraint.vertices().map(|vertex| colors[vertex.index()]);
                    let fits = own.clone().all(|color| color.index() < color_count);
                    assert_eq!(diagram.accepts(own), fits && constraint.holds(&colors));
                }
            }
        }
    }

    #[test]
    fn a_sum_with_too_many_partial_sums_does_not_unfold() {
        let terms = (0..60).map(|at| (Vertex::new(at), Color::new(0), 3 << (at % 30) | at as i64));
        let sum = Constraint::linear(terms, 1 << 31..=1 << 31).unwrap();
        assert_eq!(sum.unfold(2).unwrap_err(), ModelError::ConstraintTooLarge);
    }
}
