//! A constraint as files and workers get it, with vertices, colors and nodes numbered from 1.
//!
//! Every field here is part of a released format. Add fields with a default; change none.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Constraint, ConstraintKind, Diagram, Layer, Transition};
use crate::index::{Color, Vertex};

/// A [`Constraint`] as the files spell it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum StoredConstraint {
    Relation {
        vertices: [u32; 2],
        pairs: Vec<[u32; 2]>,
    },
    /// A term is a vertex, a color and a weight.
    Linear {
        terms: Vec<(u32, u32, i64)>,
        min: i64,
        max: i64,
    },
    /// A transition is a node, a color and a node of the next layer. Paths start and end at node 1.
    Automaton {
        vertices: Vec<u32>,
        layers: Vec<Vec<[u32; 3]>>,
    },
}

impl StoredConstraint {
    /// The stored form of `constraint`.
    pub fn new(constraint: &Constraint) -> Self {
        let vertex = |vertex: Vertex| vertex.number() as u32;
        let color = |color: Color| color.number() as u32;
        match constraint.kind() {
            ConstraintKind::Relation(relation) => Self::Relation {
                vertices: relation.vertices.map(vertex),
                pairs: relation.pairs.iter().map(|&(a, b)| [a, b].map(color)).collect(),
            },
            ConstraintKind::Linear(sum) => Self::Linear {
                terms: (sum.terms.iter())
                    .flat_map(|term| {
                        term.weights.iter().map(|it| (vertex(term.vertex), color(it.0), it.1))
                    })
                    .collect(),
                min: *sum.range.start(),
                max: *sum.range.end(),
            },
            ConstraintKind::Automaton(diagram) => {
                let arc = |it: &Transition| [it.from + 1, color(it.color), it.to + 1];
                let layer = |layer: &Layer| layer.transitions.iter().map(arc).collect();
                let vertices = constraint.vertices().map(vertex).collect();
                Self::Automaton { vertices, layers: diagram.layers.iter().map(layer).collect() }
            }
        }
    }

    /// Returns the constraint, or what is wrong with what was stored.
    pub fn unpack(self) -> Result<Constraint, String> {
        // The number 0 becomes an index that no instance has.
        let vertex = |number: u32| Vertex::new((number as usize).wrapping_sub(1));
        let color = |number: u32| Color::new((number as usize).wrapping_sub(1));
        match self {
            Self::Relation { vertices: [first, second], pairs } => {
                let pairs = pairs.into_iter().map(|[a, b]| (color(a), color(b)));
                Ok(Constraint::relation(vertex(first), vertex(second), pairs))
            }
            Self::Linear { terms, min, max } => {
                let terms = terms.into_iter().map(|it| (vertex(it.0), color(it.1), it.2));
                Constraint::linear(terms, min..=max).map_err(|error| error.to_string())
            }
            Self::Automaton { vertices, layers } => {
                let (mut node_count, mut checked) = (1, Vec::new());
                for arcs in layers.iter().map(|arcs| arcs.iter().sorted_unstable().collect_vec()) {
                    let fits = |&&[from, _, to]: &&[u32; 3]| {
                        (1..=node_count).contains(&(from as usize))
                            && (1..=arcs.len()).contains(&(to as usize))
                    };
                    if !arcs.iter().all(fits) || !arcs.is_sorted_by(|a, b| a[..2] < b[..2]) {
                        return Err(
                            "an automaton has a repeated transition or an unknown node".into()
                        );
                    }
                    let transitions = (arcs.iter())
                        .map(|it| Transition {
                            from: it[0] - 1,
                            color: color(it[1]),
                            to: it[2] - 1,
                        })
                        .sorted_unstable();
                    checked.push(Layer { node_count, transitions: transitions.collect() });
                    node_count = arcs.len();
                }
                if vertices.len() != layers.len() {
                    return Err("an automaton needs one layer for each vertex".into());
                }
                let vertices = vertices.into_iter().map(vertex).collect();
                let accepting = (0..node_count).map(|node| node == 0).collect();
                let diagram = Diagram::reduced(vertices, checked, accepting);
                Ok(Constraint::of(ConstraintKind::Automaton(diagram)))
            }
        }
    }
}
