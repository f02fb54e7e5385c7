//! A large clique: the best of the houses and of greedy growth from vertices of high degree.

use std::cmp::Reverse;

use super::grow::Grower;
use super::list::Cliques;
use crate::graph::Graph;
use crate::index::Vertex;

/// About twenty milliseconds of adjacency tests.
const ALLOWANCE: usize = 20_000_000;

/// The most vertices that growth starts from.
const STARTS: usize = 1024;

/// Beyond so many edges, a graph that is stored as its houses is not given lists just for this.
const MAX_LISTED_EDGES: usize = 1_000_000;

/// Returns exactly one clique, which is empty only if the graph is.
pub(crate) fn large(graph: &Graph) -> Cliques {
    let by_degree = |&vertex: &Vertex| (Reverse(graph.degree(vertex)), vertex);
    let mut starts: Vec<_> = graph.vertices().collect();
    if starts.len() > STARTS {
        starts.select_nth_unstable_by_key(STARTS, by_degree);
        starts.truncate(STARTS);
    }
    starts.sort_unstable_by_key(by_degree);

    let house = graph.houses().iter().min_by_key(|house| Reverse(house.len()));
    let mut best = house.map_or(Vec::new(), |house| house.to_vec());
    let mut grower = Grower::new(graph, ALLOWANCE);
    if graph.memberships().is_some() && graph.edge_count() > MAX_LISTED_EDGES {
        starts.clear();
    }
    for start in starts {
        let could_improve = |vertex: &Vertex| graph.degree(*vertex) >= best.len();
        if grower.is_spent() || !could_improve(&start) {
            break;
        }
        let mut candidates: Vec<_> = graph.each_neighbor(start).filter(could_improve).collect();
        grower.charge_searches(graph.degree(start));
        candidates.sort_unstable_by_key(by_degree);
        let mut clique = vec![start];
        grower.grow(&mut clique, candidates);
        if clique.len() > best.len() {
            best = clique;
        }
    }
    let mut found = Cliques::default();
    found.push_found(graph, &best);
    found
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use crate::Graph;

    #[test]
    fn a_clique_is_found_beside_a_hub_of_higher_degree() {
        let star = (6..30).map(|leaf| (5, leaf));
        let clique = (0..5).cartesian_product(0..5).filter(|(u, v)| u < v);
        assert_eq!(Graph::new(30, star.chain(clique)).unwrap().large_clique().len(), 5);
        assert_eq!(Graph::new(0, []).unwrap().large_clique().len(), 0);
    }
}
