//! An edge clique cover: the houses, then a maximal clique around each edge that is still uncovered.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use super::grow::Grower;
use super::list::Cliques;
use crate::graph::Graph;
use crate::index::Vertex;

/// About a quarter of a second of adjacency tests. Past it, each edge left is its own clique.
const ALLOWANCE: usize = 200_000_000;

pub(crate) fn cover(graph: &Graph) -> Cliques {
    let mut covered = Covered { graph, slots: FixedBitSet::with_capacity(2 * graph.edge_count()) };
    let mut cliques = graph.houses().clone();
    cliques.iter().for_each(|house| covered.mark(&house));

    let mut grower = Grower::new(graph, ALLOWANCE);
    for (u, v) in graph.edges() {
        if u == v || covered.contains(u, v) {
            continue;
        }
        let mut clique = vec![u, v];
        if !grower.is_spent() {
            // Starting from the end with fewer neighbors keeps a hub from costing quadratic time.
            let (sparse, dense) = if graph.degree(u) < graph.degree(v) { (u, v) } else { (v, u) };
            let mut candidates = graph.neighbors(sparse).to_vec();
            grower.keep_neighbors(dense, &mut candidates);
            grower.charge_searches(candidates.len());
            candidates.sort_by_cached_key(|&w| Reverse(!covered.contains(u, w)));
            grower.grow(&mut clique, candidates);
            grower.charge_searches(clique.len().pow(2));
            clique.sort_unstable();
            covered.mark(&clique);
        }
        cliques.push_found(graph, &clique);
    }
    cliques
}

/// The edges that lie in some clique so far.
struct Covered<'a> {
    graph: &'a Graph,
    slots: FixedBitSet,
}

impl Covered<'_> {
    fn slot(&self, u: Vertex, v: Vertex) -> usize {
        self.graph.slot(u.min(v), u.max(v)).expect("only edges are covered")
    }

    fn contains(&self, u: Vertex, v: Vertex) -> bool {
        self.slots.contains(self.slot(u, v))
    }

    fn mark(&mut self, clique: &[Vertex]) {
        for (position, &v) in clique.iter().enumerate() {
            for &u in &clique[..position] {
                self.slots.insert(self.slot(u, v));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Graph;
    use crate::sudoku::{Board, BoxShape};

    #[test]
    fn the_houses_of_a_sudoku_are_found_from_its_edges_alone() {
        let board = Board::classic(BoxShape::new(3, 3).unwrap());
        let bare = Graph::from_edges(81, board.graph().edges().collect()).unwrap();
        let sizes: Vec<_> = bare.clique_cover().iter().map(|clique| clique.len()).collect();
        assert_eq!(sizes, [9; 27]);
    }

    #[test]
    fn every_edge_lies_in_some_clique() {
        let edges = (0..200).map(|step| (step * 7 % 23, step * step % 29));
        let graph = Graph::new(29, edges).unwrap();
        for (u, v) in graph.edges().filter(|(u, v)| u != v) {
            let mut cliques = graph.clique_cover().iter();
            assert!(cliques.any(|clique| clique.contains(&u) && clique.contains(&v)));
        }
    }
}
