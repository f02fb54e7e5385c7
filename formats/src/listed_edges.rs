//! The edges as a file lists them, for the questions to which repeats and weights matter.
//!
//! An edge that comes twice may be two parallel edges, or one that is seen from both its ends.

use itertools::Itertools;
use trichrome_model::Vertex;

use crate::format::Format;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ListedEdge {
    pub(crate) ends: (Vertex, Vertex),
    pub(crate) weight: Option<f64>,
}

/// What it means if a pair of vertices comes again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RepeatedEdge {
    /// It is another edge, unless every edge of the file comes once in each direction.
    Parallel,
    /// It is another edge in any case, since the format has an element for each.
    Distinct,
    /// Each vertex lists its neighbors, so the two directions are one edge.
    BothEnds,
    /// It is the same edge, and its weights add up.
    Same,
}

impl RepeatedEdge {
    pub(crate) fn of(format: Format) -> Self {
        match format {
            Format::Groups | Format::Sets => Self::Same,
            Format::Adjacency | Format::Matrix | Format::Mtx | Format::ColBinary => Self::BothEnds,
            Format::Gml | Format::Graphml | Format::Gexf | Format::Dot => Self::Distinct,
            _ => Self::Parallel,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ListedEdges {
    /// In the order of the file, with any loops that are kept.
    pub(crate) edges: Vec<ListedEdge>,
    pub(crate) repeats: RepeatedEdge,
}

/// The edges that count, and what the user should hear about the others.
pub(crate) struct CountedEdges {
    pub(crate) edges: Vec<ListedEdge>,
    /// Whether the file has every edge in both directions, though its format does not call for that.
    pub(crate) is_mirrored: bool,
    /// How many of those that count have the ends of an earlier one.
    pub(crate) repeated: usize,
}

impl ListedEdges {
    /// The edges without those that only state another again. Where weights matter, two directions
    /// are one edge only if they weigh the same.
    pub(crate) fn counted(&self, by_weight: bool) -> CountedEdges {
        let key = |(index, &ListedEdge { ends: (u, v), .. })| (u.min(v), u.max(v), u > v, index);
        let order = self.edges.iter().enumerate().map(key).sorted_unstable().collect_vec();
        let pairs = order.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
        let pairs = pairs.map(|pair| pair.split_at(pair.partition_point(|it| !it.2)));
        let total = |direction: &[(Vertex, Vertex, bool, usize)]| -> f64 {
            let weight = |index: usize| self.edges[index].weight.filter(|_| by_weight);
            direction.iter().map(|it| weight(it.3).unwrap_or(1.0)).sum()
        };
        let is_loop =
            |up: &[(Vertex, Vertex, bool, usize)]| up.first().is_some_and(|it| it.0 == it.1);
        let mut proper = pairs.clone().filter(|(up, _)| !is_loop(up)).peekable();
        let is_mirrored = self.repeats == RepeatedEdge::Parallel
            && proper.peek().is_some()
            && proper.all(|(up, down)| total(up) == total(down));

        let (mut counts, mut repeated) = (vec![true; self.edges.len()], 0);
        for (up, down) in pairs {
            let mut all = up.iter().chain(down).map(|it| it.3);
            let (first, mut kept) = (all.clone().min(), up.len() + down.len());
            let is_one = !by_weight || total(up) == total(down);
            if self.repeats == RepeatedEdge::Same && !by_weight {
                all.by_ref().for_each(|index| counts[index] = Some(index) == first);
                kept = 1;
            } else if is_one && (is_mirrored || self.repeats == RepeatedEdge::BothEnds) {
                let rank = |side: &[(_, _, _, usize)]| {
                    (side.len(), side.iter().any(|it| Some(it.3) == first))
                };
                let dropped = if rank(up) > rank(down) { down } else { up };
                dropped.iter().for_each(|it| counts[it.3] = false);
                kept -= dropped.len();
            }
            repeated += if self.repeats == RepeatedEdge::Same { 0 } else { kept - 1 };
        }
        let edges =
            self.edges.iter().zip(counts).filter_map(|(&edge, counts)| counts.then_some(edge));
        CountedEdges { edges: edges.collect(), is_mirrored, repeated }
    }
}
