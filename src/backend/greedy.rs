//! The textbook greedy procedure, by saturation degree (Brélaz, 1979), with no backtracking.
//!
//! 1. Every colored vertex rules its color out for its neighbors.
//! 2. Take the uncolored vertices with the most colors ruled out.
//! 3. If they have one color left, color one of them; with none left, it is stuck.
//! 4. Otherwise the one with the most uncolored neighbors takes its lowest free color.
//!
//! Being stuck proves nothing, so this search never ends `Exhausted`.

use std::cmp::Reverse;

use trichrome_model::{Color, Vertex};

use super::domains::Domains;
use super::search::{End, Failure, OnSolution, Outcome, Query, Search, SearchResult, StandsFor};
use super::step::{Reason, Step};
use super::tournament::Tournament;
use crate::budget::Meter;

/// The procedure, by how it chooses among the vertices of step 2.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Greedy {
    /// As in step 4, and then at random.
    Textbook { seed: u64 },
    /// It takes the first with the most neighbors, colored or not, as networkx does.
    ByDegree,
}

/// The vertex with the least rank is colored next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GreedyKey {
    colored: bool,
    colors_left: u32,
    neighbors: Reverse<u32>,
    tie_break: u32,
    vertex: Vertex,
}

impl Search for Greedy {
    fn search(&mut self, query: &Query<'_>, visit: &mut OnSolution<'_>) -> SearchResult {
        let (instance, graph) = (query.instance, query.instance.graph());
        if !instance.has_only_edges_and_lists() {
            return Err(Failure::Unsupported(
                "it knows no constraints, no limits on classes, and no rules but those that cells differ".into(),
            ));
        }
        let mut domains = Domains::<false>::new(instance)?;
        let mut random = match *self {
            Self::Textbook { seed } => Some(fastrand::Rng::with_seed(seed)),
            Self::ByDegree => None,
        };
        let first_rank = |vertex| GreedyKey {
            colored: false,
            colors_left: domains.size(vertex),
            neighbors: Reverse(graph.degree(vertex) as u32),
            tie_break: random.as_mut().map_or(0, |random| random.u32(..)),
            vertex,
        };
        let mut ranks = Tournament::new(graph.vertices().map(first_rank).collect());
        let mut givens = instance.lists().givens();
        let mut colors = vec![Color::new(0); graph.vertex_count()];
        let mut pruned = vec![Vertex::new(0); graph.max_degree()];
        let mut meter = Meter::new(query.budget);
        let mut choices = 0;

        let end = loop {
            let Some(next) = ranks.least().filter(|rank| !rank.colored) else {
                let stopped = visit(&colors, StandsFor::Itself).is_break();
                break if stopped { End::StoppedByCaller } else { End::GaveUp(None) };
            };
            let (vertex, reason) = match givens.next() {
                Some((vertex, _)) => (vertex, Reason::Given),
                None if next.colors_left == 1 => (next.vertex, Reason::OnlyColor),
                None => (next.vertex, Reason::Chosen),
            };
            let Some(color) = domains.first_from(vertex, 0) else {
                query.tell.inspect(|tell| tell(Step::NoColor(vertex)));
                break End::GaveUp(Some(vertex));
            };
            if let Some(tell) = query.tell {
                let is_left = |color| domains.contains(vertex, color);
                tell(Step::color(instance, (vertex, color), reason, is_left));
            }
            choices += u64::from(matches!(reason, Reason::Chosen));

            colors[vertex.index()] = color;
            ranks.set(vertex.index(), GreedyKey { colored: true, ..ranks.get(vertex.index()) });
            domains.rule_out(color, graph.neighbors(vertex), &mut pruned);
            for &neighbor in graph.neighbors(vertex) {
                let mut rank = ranks.get(neighbor.index());
                rank.colors_left = domains.size(neighbor);
                rank.neighbors.0 -= u32::from(*self != Self::ByDegree);
                ranks.set(neighbor.index(), rank);
            }
            if meter.is_spent_after(1 + graph.degree(vertex)) {
                break End::OutOfBudget;
            }
        };
        Ok(Outcome::new(end, &[(choices, "choices")]))
    }
}
