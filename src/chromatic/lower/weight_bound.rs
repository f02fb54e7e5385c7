//! The bound that any weights on the vertices give. Color classes are independent sets that
//! together carry all the weight, so there are at least the total divided by the heaviest
//! independent set.
//!
//! The weights are integers and the search is exhaustive, so the bound holds wherever they came
//! from.

use std::cmp::Reverse;

use trichrome_model::{Graph, Vertex};

use super::max_weight_independent_set::{MaxWeightSearch, SetSearchStep};
use crate::budget::Meter;
use crate::question::{Evidence, LowerBound};

/// The integer that stands for a weight of one.
pub(super) const UNIT: u64 = 1 << 30;

pub(super) struct WeightBound {
    /// The vertices with any weight, in the order of the search.
    vertices: Vec<Vertex>,
    total: u64,
    search: MaxWeightSearch,
}

impl WeightBound {
    /// There is a weight for each vertex, of at most [`UNIT`].
    pub(super) fn new(graph: &Graph, weights: &[u64], meter: &mut Meter<'_>) -> Self {
        let vertices = graph.vertices().filter(|vertex| weights[vertex.index()] > 0).collect();
        Self::among(graph, vertices, weights, meter)
    }

    /// A search that finds every set above its floor, with the vertices that weigh nothing too.
    pub(super) fn of_every_set(graph: &Graph, weights: &[u64], meter: &mut Meter<'_>) -> Self {
        let all = Self::among(graph, graph.vertices().collect(), weights, meter);
        Self { search: all.search.for_every_set(), ..all }
    }

    fn among(
        graph: &Graph,
        mut vertices: Vec<Vertex>,
        weights: &[u64],
        meter: &mut Meter<'_>,
    ) -> Self {
        debug_assert_eq!(weights.len(), graph.vertex_count());
        let weight = |vertex: &Vertex| weights[vertex.index()];
        vertices.sort_by_key(|vertex| (Reverse(weight(vertex)), graph.degree(*vertex)));
        let indices: Vec<_> = vertices.iter().map(|vertex| vertex.index()).collect();
        let compatible = graph.matrix().among(&indices).complement();
        meter.charge(100 * graph.vertex_count() + indices.len().pow(2));
        let search = MaxWeightSearch::new(compatible, vertices.iter().map(weight).collect());
        Self { vertices, total: weights.iter().sum(), search }
    }

    /// Goes on to the next independent set that weighs more than `floor` and all earlier floors.
    pub(super) fn above(&mut self, floor: u64, meter: &mut Meter<'_>) -> SetSearchStep<Vertex> {
        match self.search.above(floor, meter) {
            SetSearchStep::Found(set, weight) => {
                SetSearchStep::Found(set.iter().map(|&at| self.vertices[at]).collect(), weight)
            }
            SetSearchStep::Paused => SetSearchStep::Paused,
            SetSearchStep::Exhausted => SetSearchStep::Exhausted,
        }
    }

    /// The bound, once the search is exhausted with a floor no lower than any set that it found.
    pub(super) fn into_bound(self) -> LowerBound {
        let (total, heaviest) = (self.total, self.search.floor().max(1));
        let weights = self.search.into_weights();
        let evidence = Evidence::Weights { vertices: self.vertices, weights, heaviest };
        LowerBound { colors: total.div_ceil(heaviest) as usize, evidence }
    }
}
