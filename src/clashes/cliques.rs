//! A lower bound on the cost of clashes, from cliques that have more vertices than there are colors.
//!
//! Such a clique has the fewest clashes when its classes are equal in size (Turán, 1941), and each costs
//! at least as much as its cheapest edge. That much is taken off all its edges, and what is left of
//! their costs serves further cliques.

use itertools::Itertools;
use trichrome_model::{Instance, Vertex};

use crate::budget::Meter;
use crate::chromatic::limited::weighted_graph::WeightedGraph;

/// The best bound of some random packings of cliques, of which there is one at least.
pub(super) fn bound(
    instance: &Instance,
    graph: &WeightedGraph,
    random: &mut fastrand::Rng,
    meter: &mut Meter<'_>,
) -> u64 {
    /// Further packings of a small graph would only repeat these.
    const MOST_PACKINGS: usize = 50;

    let (color_count, mut best) = (instance.color_count().max(1), 0);
    let mut starts =
        instance.graph().vertices().filter(|&it| graph.arcs(it).len() >= color_count).collect_vec();
    for round in 0..MOST_PACKINGS {
        let mut packing =
            CliquePacking { graph, color_count, costs: graph.costs.clone(), bound: 0 };
        if round % 2 == 0 {
            instance.graph().houses().iter().for_each(|house| _ = packing.take(house.vertices()));
        }
        // Cliques of costly edges go first, since one cheap edge makes a whole clique cheap.
        let mut least = graph.costs.iter().copied().max().unwrap_or(0);
        while least > 0 {
            random.shuffle(&mut starts);
            for &start in &starts {
                while !meter.is_spent() && packing.take(&packing.grow(start, least, random, meter))
                {
                }
            }
            least /= 2;
        }
        packing.take(&instance.graph().large_clique());
        best = best.max(packing.bound);
        if meter.is_spent_after(graph.costs.len()) {
            break;
        }
    }
    best
}

struct CliquePacking<'a> {
    graph: &'a WeightedGraph,
    color_count: usize,
    /// What is left of the cost of each edge.
    costs: Vec<u64>,
    bound: u64,
}

impl CliquePacking<'_> {
    /// A greedy clique around `start`, whose edges each have at `least` so much cost left.
    fn grow(
        &self,
        start: Vertex,
        least: u64,
        random: &mut fastrand::Rng,
        meter: &mut Meter<'_>,
    ) -> Vec<Vertex> {
        let around = |vertex| {
            let arcs = self.graph.arcs(vertex).iter();
            arcs.filter(|arc| self.costs[arc.1 as usize] >= least).map(|arc| arc.0)
        };
        let (mut clique, mut candidates) = (vec![start], around(start).collect_vec());
        meter.charge(2 * self.graph.arcs(start).len());
        while !candidates.is_empty() && clique.len() + candidates.len() > self.color_count {
            // Of a few candidates, the one that leaves the most.
            let tried = (0..candidates.len().min(4)).map(|_| {
                let vertex = candidates[random.usize(..candidates.len())];
                meter.charge(8 * self.graph.arcs(vertex).len());
                (
                    vertex,
                    around(vertex).filter(|it| candidates.binary_search(it).is_ok()).collect_vec(),
                )
            });
            let (vertex, left) =
                tried.max_by_key(|(_, left)| left.len()).expect("there are candidates");
            clique.push(vertex);
            candidates = left;
        }
        clique
    }

    /// Adds what `clique` must cost to the bound, and says whether that is anything.
    fn take(&mut self, clique: &[Vertex]) -> bool {
        let (size, larger) = (clique.len() / self.color_count, clique.len() % self.color_count);
        let clashes = self.color_count * (size * size.saturating_sub(1) / 2) + larger * size;
        if clashes == 0 {
            return false;
        }
        let edge = |[&u, &v]: [&Vertex; 2]| self.graph.edge(u, v).expect("it is a clique");
        let edges = clique.iter().array_combinations().map(edge).collect_vec();
        let cheapest = edges.iter().map(|&edge| self.costs[edge]).min().unwrap_or(0);
        edges.iter().for_each(|&edge| self.costs[edge] -= cheapest);
        self.bound += cheapest * clashes as u64;
        cheapest > 0
    }
}
