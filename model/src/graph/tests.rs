//! Graphs in both forms, however they were built.

use itertools::Itertools;

use super::*;
use crate::{Color, Coloring, Conflict, Instance, ModelError, gap_code};

#[test]
fn a_graph_that_is_stored_as_a_matrix_answers_as_its_lists_would() {
    // Vertices are adjacent unless they agree modulo 50, and the first has a loop.
    let (count, is_edge) = (2100, |u: usize, v: usize| u % 50 != v % 50);
    let list = |u| (0..count).filter(move |&v| is_edge(u, v) || u + v == 0);
    let pairs = || (0..count).flat_map(|u| list(u).filter(move |&v| v > u).map(move |v| (u, v)));
    let listed = Graph::from_neighbors((0..count).map(list)).unwrap();
    let decoded = gap_code::decode(count, &gap_code::encode(&listed)).unwrap();
    for graph in [Graph::new(count, pairs().chain([(0, 0)])).unwrap(), listed, decoded] {
        assert!(graph.stored_matrix().is_some());
        assert!(graph.edges().map(|(u, v)| (u.index(), v.index())).eq(pairs().chain([(0, 0)])));
        assert_eq!((graph.edge_count(), graph.max_degree()), (2100 * 1029 + 1, 2058));
        assert_eq!(graph.large_clique().len(), 50);
        let part = graph.induced(&[0, 1, 50].map(Vertex::new));
        assert!(part.edges().map(|(u, v)| (u.index(), v.index())).eq([(0, 1), (1, 2), (0, 0)]));

        let instance = Instance::new(graph.without_loops(), 51).unwrap();
        let mut colors = (0..count).map(|index| Color::new(index % 50)).collect_vec();
        assert!(Coloring::check(&instance, colors.clone()).is_ok());
        (colors[7], colors[2099]) = (Color::new(50), Color::new(50));
        let clash = Conflict::SameColor(Vertex::new(7), Vertex::new(2099), Color::new(50));
        assert_eq!(Coloring::check(&instance, colors).unwrap_err().conflicts(), [clash]);

        assert!(!instance.graph().is_expanded());
        assert!(instance.graph().neighbors(Vertex::new(9)).iter().map(|v| v.index()).eq(list(9)));
    }
}

#[test]
fn repeated_and_reversed_edges_count_once() {
    let graph = Graph::new(4, [(2, 0), (0, 2), (0, 1), (2, 0), (3, 3), (3, 3)]).unwrap();
    let edges: Vec<_> = graph.edges().map(|(u, v)| (u.index(), v.index())).collect();
    assert_eq!(edges, [(0, 1), (0, 2), (3, 3)]);
    assert_eq!((graph.edge_count(), graph.max_degree()), (3, 2));
}

#[test]
fn any_lists_of_neighbors_give_the_graph_of_their_pairs() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let count = random.usize(1..6);
        let mut lists = vec![Vec::new(); count];
        for _ in 0..random.usize(..8) {
            // Now and then an end is out of range, or an edge is listed at one end only.
            let (u, v) = (random.usize(..count), random.usize(..count * 20 + 2) / 20);
            lists[u].push(v);
            lists.get_mut(v).filter(|_| random.u8(..6) > 0).into_iter().for_each(|it| it.push(u));
        }
        if random.u8(..4) > 0 {
            lists
                .iter_mut()
                .for_each(|list| *list = list.iter().copied().sorted().dedup().collect());
        }
        let pairs =
            lists.iter().enumerate().flat_map(|(u, list)| list.iter().map(move |&v| (u, v)));
        let parts = |graph: Graph| (graph.starts, graph.neighbors, graph.loops);
        let expected = Graph::new(count, pairs).map(parts);
        assert_eq!(Graph::from_neighbors(lists.clone()).map(parts), expected, "{lists:?}");
    }
}

#[test]
fn an_induced_subgraph_keeps_the_edges_and_loops_of_its_vertices() {
    let graph = Graph::new(5, [(0, 1), (1, 3), (3, 4), (2, 2), (4, 4)]).unwrap();
    let part = graph.induced(&[1, 3, 4].map(Vertex::new));
    assert!(part.edges().map(|(u, v)| (u.index(), v.index())).eq([(0, 1), (1, 2), (2, 2)]));
}

#[test]
fn an_edge_must_stay_inside_the_graph() {
    assert_eq!(
        Graph::new(2, [(0, 2)]).unwrap_err(),
        ModelError::NoSuchVertex { index: 2, vertex_count: 2 }
    );
    assert!(Graph::new(2, [(0, usize::MAX)]).is_err());
}

#[test]
fn a_house_must_be_a_clique() {
    let path = Graph::new(3, [(0, 1), (1, 2)]).unwrap();
    let error = path.with_houses([[0, 1, 2].map(Vertex::new)]).unwrap_err();
    assert_eq!(error, ModelError::NotAClique(Vertex::new(0), Vertex::new(2)));
}
