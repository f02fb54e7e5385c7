//! Local search with weights on the edges, after the breakout method of Morris (1993).
//!
//! Every vertex has a color. Each step picks an edge in conflict at random, and recolors the end
//! that leaves the least weight in conflict. An edge grows heavier each time that it comes into
//! conflict, so the search learns which are hard.

use trichrome_model::{Color, Graph, Vertex};

use super::cheapest::Cheapest;
use super::partial_coloring::UNCOLORED;
use super::sparse_set::SparseSet;
use super::usable_colors::UsableColors;
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::tuning;

struct EdgeWeightSearch<'a> {
    graph: &'a Graph,
    ends: Vec<(Vertex, Vertex)>,
    /// The edge to each neighbor of vertex `v`, from `starts[v]` on.
    edges: Vec<u32>,
    starts: Vec<usize>,
    weights: Vec<i32>,
    /// For each color and vertex, the weight of its edges to neighbors with that color. Sums may
    /// wrap around, which only misleads the search.
    costs: Vec<i32>,
    colors: Vec<Color>,
    conflicts: SparseSet,
}

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    let (graph, color_count) = (attempt.instance.graph(), attempt.instance.color_count());
    let fits = graph.vertex_count() * color_count <= tuning::LOCAL_SEARCH_MAX_PAIRS
        && graph.edge_count() <= tuning::EDGE_WEIGHTS_MAX_EDGES
        && graph.stored_matrix().is_none();
    let Some(usable) = fits.then(|| UsableColors::of(attempt.instance)).flatten() else {
        return AttemptOutcome::GaveUp;
    };
    let mut state = EdgeWeightSearch::new(graph, color_count, &usable, attempt.start());
    let mut meter = Meter::new(attempt.budget);
    let mut work = 20 * graph.edge_count();
    while !meter.is_spent_after(work) {
        let Some(edge) = state.conflicts.pick(attempt.random) else {
            return AttemptOutcome::Colored(state.colors);
        };
        let mut best = Cheapest::within(i32::MAX);
        for vertex in <[_; 2]>::from(state.ends[edge]) {
            let own = state.colors[vertex.index()];
            let relief = state.cost(vertex, own);
            for &color in usable.get(vertex).iter().filter(|&&color| color != own) {
                let cost = state.cost(vertex, color).wrapping_sub(relief);
                best.offer(cost, (vertex, color), attempt.random);
            }
        }
        let Some((vertex, color)) = best.choice else { return AttemptOutcome::GaveUp };
        state.recolor(vertex, color);
        work = 80 + 2 * graph.degree(vertex) + 3 * color_count;
    }
    AttemptOutcome::Stopped
}

impl<'a> EdgeWeightSearch<'a> {
    /// Starts from `colors`, where each uncolored vertex takes the color that conflicts least.
    fn new(
        graph: &'a Graph,
        color_count: usize,
        usable: &UsableColors,
        colors: Vec<Color>,
    ) -> Self {
        let ends: Vec<_> = graph.edges().collect();
        let mut starts = vec![0];
        graph.vertices().for_each(|v| starts.push(starts[v.index()] + graph.degree(v)));
        // Edges come in ascending order, and so reach each vertex in the order of its neighbors.
        let (mut edges, mut next) = (vec![0; 2 * ends.len()], starts.clone());
        for (&(u, v), edge) in ends.iter().zip(0..) {
            for end in [u.index(), v.index()] {
                edges[next[end]] = edge;
                next[end] += 1;
            }
        }
        let (open, colored): (Vec<_>, Vec<_>) =
            graph.vertices().partition(|vertex| colors[vertex.index()] == UNCOLORED);
        let (weights, conflicts) = (vec![1; ends.len()], SparseSet::new(ends.len()));
        let costs = vec![0; color_count * colors.len()];
        let mut state = Self { graph, ends, edges, starts, weights, costs, colors, conflicts };
        for vertex in colored.into_iter().chain(open) {
            if state.colors[vertex.index()] == UNCOLORED {
                let least = usable.get(vertex).iter().min_by_key(|&&c| state.cost(vertex, c));
                state.colors[vertex.index()] = *least.expect("every vertex has a color to try");
            }
            let row = state.colors[vertex.index()].index() * state.colors.len();
            graph.neighbors(vertex).iter().for_each(|other| state.costs[row + other.index()] += 1);
        }
        for (edge, (u, v)) in state.ends.iter().enumerate() {
            if state.colors[u.index()] == state.colors[v.index()] {
                state.conflicts.insert(edge);
            }
        }
        state
    }

    #[inline]
    fn cost(&self, vertex: Vertex, color: Color) -> i32 {
        self.costs[color.index() * self.colors.len() + vertex.index()]
    }

    fn recolor(&mut self, vertex: Vertex, new: Color) {
        let old = std::mem::replace(&mut self.colors[vertex.index()], new);
        let size = self.colors.len();
        let rows = [old, new].map(|color| color.index() * size..(color.index() + 1) * size);
        let [old_costs, new_costs] = self.costs.get_disjoint_mut(rows).expect("the colors differ");
        let edges = &self.edges[self.starts[vertex.index()]..];
        for (other, &edge) in self.graph.neighbors(vertex).iter().zip(edges) {
            let (other, edge) = (other.index(), edge as usize);
            let weight = &mut self.weights[edge];
            old_costs[other] = old_costs[other].wrapping_sub(*weight);
            if self.colors[other] == old {
                self.conflicts.remove(edge);
            } else if self.colors[other] == new {
                self.conflicts.insert(edge);
                *weight = weight.wrapping_add(1);
                new_costs[vertex.index()] = new_costs[vertex.index()].wrapping_add(1);
            }
            new_costs[other] = new_costs[other].wrapping_add(*weight);
        }
    }
}
