//! Layered diagrams, known in the literature as multi-valued decision diagrams.
//!
//! A diagram reads the colors of a sequence of vertices. Each vertex has a layer of nodes, and its
//! color leads from a node of its layer to one of the next, or nowhere. The colors are accepted if
//! they lead from the only node of the first layer to the only node beyond the last.
//!
//! Diagrams are kept reduced: every node lies on such a path, and no two nodes of a layer accept the
//! same continuations. Nodes are numbered in the order in which the layer before first leads to them.
//! So a constraint has exactly one diagram, however it was built.

use std::borrow::Cow;
use std::hash::Hash;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use itertools::Itertools;

use crate::error::{MAX_TRANSITIONS, ModelError};
use crate::index::{Color, Vertex};

/// The most pairs of a state and a color that unfolding tries.
const MAX_STEPS: usize = 20 * MAX_TRANSITIONS;

/// A reduced layered diagram.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagram {
    /// The sequence that it reads. A vertex may come more than once.
    pub vertices: Vec<Vertex>,
    /// One for each vertex of the sequence.
    pub layers: Vec<Layer>,
    /// Whether it accepts anything. If not, it has no nodes.
    pub has_path: bool,
}

/// The nodes at which one vertex is read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layer {
    /// How many there are.
    pub node_count: usize,
    /// In ascending order, with at most one for each node and color.
    pub transitions: Vec<Transition>,
}

/// An arc of a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Transition {
    /// A node of its own layer.
    pub from: u32,
    /// The color that is read.
    pub color: Color,
    /// A node of the next layer.
    pub to: u32,
}

impl Layer {
    /// The node to which `color` leads from the node `from`.
    pub fn next(&self, from: u32, color: Color) -> Option<u32> {
        let found = self.transitions.binary_search_by_key(&(from, color), |it| (it.from, it.color));
        found.ok().map(|at| self.transitions[at].to)
    }
}

impl Diagram {
    /// Runs an automaton on all sequences of the first `color_count` colors at once.
    pub fn unfold<State: Eq + Hash>(
        vertices: Vec<Vertex>,
        color_count: usize,
        start: State,
        step: &dyn Fn(usize, &State, Color) -> Option<State>,
        accepts: &dyn Fn(&State) -> bool,
    ) -> Result<Self, ModelError> {
        let mut states = IndexSet::<_, RandomState>::from_iter([start]);
        let (mut layers, mut steps, mut room) = (Vec::new(), 0usize, MAX_TRANSITIONS);
        for position in 0..vertices.len() {
            steps = steps.saturating_add(states.len().saturating_mul(color_count));
            if steps > MAX_STEPS {
                return Err(ModelError::ConstraintTooLarge);
            }
            let (mut next, mut transitions) = (IndexSet::default(), Vec::new());
            for (state, from) in states.iter().zip(0..) {
                for color in (0..color_count).map(Color::new) {
                    let Some(state) = step(position, state, color) else { continue };
                    room = room.checked_sub(1).ok_or(ModelError::ConstraintTooLarge)?;
                    let to = next.insert_full(state).0 as u32;
                    transitions.push(Transition { from, color, to });
                }
            }
            layers.push(Layer { node_count: states.len(), transitions });
            states = next;
        }
        Ok(Self::reduced(vertices, layers, states.iter().map(accepts).collect()))
    }

    /// Reduces `layers`, which start at node 0 and end at nodes that are `accepting` or not.
    pub(super) fn reduced(
        vertices: Vec<Vertex>,
        mut layers: Vec<Layer>,
        accepting: Vec<bool>,
    ) -> Self {
        // From the end, each node is replaced by the first that has the same transitions.
        let end = accepting.iter().position(|&accepts| accepts).map(|node| node as u32);
        let mut merged = accepting.iter().map(|&accepts| end.filter(|_| accepts)).collect_vec();
        for Layer { node_count, transitions } in layers.iter_mut().rev() {
            transitions.retain_mut(|it| merged[it.to as usize].map(|to| it.to = to).is_some());
            merged = vec![None; *node_count];
            let arcs = transitions.iter().map(|it| (it.color, it.to)).collect_vec();
            let (mut firsts, mut rest) = (foldhash::HashMap::default(), &arcs[..]);
            for own in transitions.chunk_by(|a, b| a.from == b.from) {
                let key = rest.split_off(..own.len());
                merged[own[0].from as usize] = Some(*firsts.entry(key).or_insert(own[0].from));
            }
        }
        // From the start, the nodes that are still reached are numbered anew.
        let has_path = merged.first().is_some_and(Option::is_some);
        let mut reached = IndexSet::<u32, RandomState>::from_iter(has_path.then_some(0));
        for layer in &mut layers {
            let (mut next, mut transitions) = (IndexSet::default(), Vec::new());
            for (&old, from) in reached.iter().zip(0..) {
                let own =
                    &layer.transitions[layer.transitions.partition_point(|it| it.from < old)..];
                for &Transition { color, to, .. } in own.iter().take_while(|it| it.from == old) {
                    transitions.push(Transition { from, color, to: next.insert_full(to).0 as u32 });
                }
            }
            *layer = Layer { node_count: reached.len(), transitions };
            reached = next;
        }
        Self { vertices, layers, has_path }
    }

    /// The same diagram without the colors beyond `color_count`.
    pub(super) fn within(&self, color_count: usize) -> Cow<'_, Self> {
        let fits = |transition: &Transition| transition.color.index() < color_count;
        if self.layers.iter().all(|layer| layer.transitions.iter().all(fits)) {
            return Cow::Borrowed(self);
        }
        let mut layers = self.layers.clone();
        layers.iter_mut().for_each(|layer| layer.transitions.retain(fits));
        Cow::Owned(Self::reduced(self.vertices.clone(), layers, vec![true]))
    }

    /// Whether it accepts `colors`, one for each layer.
    pub fn accepts(&self, colors: impl Iterator<Item = Color>) -> bool {
        let mut steps = self.layers.iter().zip(colors);
        self.has_path && steps.try_fold(0, |node, (layer, color)| layer.next(node, color)).is_some()
    }

    /// The number of transitions in all layers.
    pub fn transition_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.transitions.len()).sum()
    }
}
