//! Linear constraints: a sum of weights, one for each vertex and its color, lies in a range.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::diagram::Diagram;
use crate::error::ModelError;
use crate::index::{Color, Vertex};

/// The most that the weights may add up to without their signs. Below it, no sum or difference of
/// partial sums overflows.
const MAX_TOTAL: i64 = 1 << 60;

/// A sum of terms that must lie in a range.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Linear {
    /// One for each vertex, in ascending order.
    pub terms: Vec<Term>,
    /// It may be empty. Its ends are within ±2⁶¹.
    pub range: RangeInclusive<i64>,
}

/// What one vertex adds to a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    /// The vertex.
    pub vertex: Vertex,
    /// The colors whose weight is not 0, in ascending order. There is at least one.
    pub weights: Vec<(Color, i64)>,
}

impl Term {
    /// What it adds if its vertex has `color`.
    pub fn weight(&self, color: Color) -> i64 {
        let found = self.weights.binary_search_by_key(&color, |&(color, _)| color);
        found.map_or(0, |at| self.weights[at].1)
    }

    /// The least and the most that it adds with one of the first `color_count` colors.
    fn extremes(&self, color_count: usize) -> (i64, i64) {
        let weights = self.weights.iter().filter(|(color, _)| color.index() < color_count);
        let zero = (weights.clone().count() < color_count).then_some(0);
        weights.map(|&(_, weight)| weight).chain(zero).minmax().into_option().unwrap_or_default()
    }
}

impl Linear {
    pub(super) fn new(
        mut entries: Vec<(Vertex, Color, i64)>,
        range: RangeInclusive<i64>,
    ) -> Result<Self, ModelError> {
        if entries.iter().map(|entry| i128::from(entry.2).abs()).sum::<i128>() > MAX_TOTAL.into() {
            return Err(ModelError::WeightsTooLarge);
        }
        entries.sort_unstable();
        let term = |entries: &[(Vertex, Color, i64)]| {
            let by_color = entries.chunk_by(|a, b| a.1 == b.1);
            let weights = by_color.map(|same| (same[0].1, same.iter().map(|it| it.2).sum()));
            Term { vertex: entries[0].0, weights: weights.filter(|it| it.1 != 0).collect() }
        };
        let terms = entries.chunk_by(|a, b| a.0 == b.0).map(term);
        let [low, high] =
            [range.start(), range.end()].map(|&end| end.clamp(-2 * MAX_TOTAL, 2 * MAX_TOTAL));
        Ok(Self { terms: terms.filter(|it| !it.weights.is_empty()).collect(), range: low..=high })
    }

    /// A state is the sum so far, or `None` once the range is met whatever follows.
    pub(super) fn unfold(&self, color_count: usize) -> Result<Diagram, ModelError> {
        let mut rest = vec![(0, 0); self.terms.len() + 1];
        for (at, term) in self.terms.iter().enumerate().rev() {
            let (least, most) = term.extremes(color_count);
            rest[at] = (rest[at + 1].0 + least, rest[at + 1].1 + most);
        }
        let (low, high) = (*self.range.start(), *self.range.end());
        let step = |at: usize, sum: &Option<i64>, color| {
            let Some(sum) = sum.map(|sum| sum + self.terms[at].weight(color)) else {
                return Some(None);
            };
            let (least, most) = (sum + rest[at + 1].0, sum + rest[at + 1].1);
            (least <= high && most >= low).then_some((least < low || most > high).then_some(sum))
        };
        let vertices = self.terms.iter().map(|term| term.vertex).collect();
        let accepts = |sum: &Option<i64>| sum.is_none_or(|sum| self.range.contains(&sum));
        Diagram::unfold(vertices, color_count, Some(0), &step, &accepts)
    }
}
