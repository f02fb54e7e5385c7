//! A graph that was found in a literal, before it is chosen and handed to the builder.

use trichrome_model::names::NameSet;

use super::keys::{DATA, WEIGHT};
use super::value::Literal;
use crate::fields::number;
use crate::reading::Support;

/// A graph, or why a value that looks like one is not read.
pub(super) type GraphAttempt = Result<GraphDraft, GraphRefusal>;

pub(super) struct GraphRefusal {
    pub(super) support: Support,
    pub(super) offset: usize,
    pub(super) cause: String,
}

impl GraphRefusal {
    pub(super) fn new(support: Support, value: Literal<'_>, cause: impl ToString) -> Self {
        Self { support, offset: value.offset(), cause: cause.to_string() }
    }
}

#[derive(Default)]
pub(super) struct GraphDraft {
    /// What it is, as the user is told.
    pub(super) shape: &'static str,
    pub(super) support: Support,
    pub(super) names: NameSet,
    /// Pairs of indices into `names`.
    pub(super) edges: Vec<(u32, u32)>,
    /// The index of each edge that has a weight, with the weight.
    pub(super) weights: Vec<(usize, f64)>,
    /// Whether each vertex lists its neighbors.
    pub(super) has_rows: bool,
    /// Whether its loops are the diagonal of a matrix.
    pub(super) is_matrix: bool,
    /// Where the first loop stands in the text.
    pub(super) first_loop: Option<usize>,
    pub(super) warnings: Vec<(usize, String)>,
}

impl GraphDraft {
    pub(super) fn new(shape: &'static str, support: Support, names: NameSet) -> Self {
        Self { shape, support, names, ..Self::default() }
    }

    /// The vertex that `value` names, which is added if it is new.
    pub(super) fn vertex(&mut self, value: Literal<'_>) -> Result<usize, GraphRefusal> {
        let name = value.name().ok_or_else(|| self.refuse(value, "is not the name of a vertex"))?;
        Ok(self.names.get_index_of(&*name).unwrap_or_else(|| self.names.insert_full(name.into()).0))
    }

    /// Adds the edge that `value` states.
    pub(super) fn edge(&mut self, u: usize, v: usize, value: Literal<'_>) {
        if u == v {
            self.first_loop.get_or_insert(value.offset());
        }
        self.edges.push((u as u32, v as u32));
    }

    /// Gives the last edge the weight that `value` is, or that it has as a field.
    pub(super) fn weigh(&mut self, value: Option<Literal<'_>>) {
        let weight =
            value.and_then(|it| it.field(DATA).unwrap_or(it).field(WEIGHT).unwrap_or(it).weight());
        self.weights.extend(weight.map(|weight| (self.edges.len() - 1, weight)));
    }

    /// A refusal that starts with the text of `value`, with the support that there is so far.
    pub(super) fn refuse(&self, value: Literal<'_>, fault: &str) -> GraphRefusal {
        GraphRefusal::new(self.support, value, format!("{} {fault}", value.quoted()))
    }

    pub(super) fn has_numbers_as_names(&self) -> bool {
        self.names.iter().all(|name| number(name.as_bytes()).is_some())
    }

    /// Whether the first `count` vertices have an edge among them, and both ends list each such edge.
    pub(super) fn is_symmetric(&self, count: usize) -> bool {
        let among = self.edges.iter().filter(|(u, v)| (*u.max(v) as usize) < count);
        let mut up: Vec<_> = among.clone().filter(|(u, v)| u < v).copied().collect();
        let mut down: Vec<_> = among.filter(|(u, v)| u > v).map(|&(u, v)| (v, u)).collect();
        up.sort_unstable();
        down.sort_unstable();
        !up.is_empty() && up == down
    }
}

/// The names of `count` vertices that go by their numbers from `first`.
pub(super) fn numbered(first: usize, count: usize) -> NameSet {
    (first..first + count).map(|number| number.to_string()).collect()
}
