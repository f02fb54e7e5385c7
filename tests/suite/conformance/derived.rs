//! Colorings of edges, at a distance, and of the columns of a matrix, against their definitions.

use itertools::Itertools;
use proptest::prelude::*;
use trichrome::verify::EvidenceKind;
use trichrome::{Elements, Options, Problem, Status};

use super::backends::{all_approaches, answers_are};
use super::oracle::{Case, seeded};
use crate::program::Sandbox;

/// Holds `problem` to a graph on so many `elements`, in which those that `meet` within `distance` steps differ.
fn conforms(
    problem: Problem,
    elements: usize,
    distance: usize,
    meet: impl Fn(usize, usize) -> bool,
) {
    let step = |near: Vec<usize>, _| {
        (0..elements).filter(|&b| near.iter().any(|&a| a == b || meet(a, b))).collect()
    };
    let near = |a: usize| {
        (0..distance).fold(vec![a], step).into_iter().filter(move |&b| a < b).map(move |b| (a, b))
    };
    let edges = (0..elements).flat_map(near).collect_vec();
    let with = |colors| Case { edges: edges.clone(), colors, lists: vec![None; elements] };
    answers_are(
        &with(3),
        &problem.clone().with_colors(3).instance().unwrap(),
        &with(3).solutions(),
        &all_approaches(),
    );

    let fewest = (0..).find(|&colors| !with(colors).solutions().is_empty());
    let (problem, options, sandbox) = (&problem.or_any_colors(), &Options::new(), Sandbox::new());
    let found = trichrome::chromatic(&problem.instance().unwrap(), options).unwrap();
    assert_eq!((found.status(), found.upper()), (Status::Optimal, fewest));
    trichrome::certify(problem, &found, sandbox.path(), options).unwrap();
    assert_eq!(
        trichrome::verify(sandbox.path(), Some(problem), options).unwrap().claim(),
        Status::Optimal
    );
}

/// Edges without loops, of which some are parallel.
fn multigraph(vertices: usize, most_edges: usize) -> impl Strategy<Value = Vec<(usize, usize)>> {
    prop::collection::vec(
        (0..vertices, 1..vertices).prop_map(move |(u, step)| (u, (u + step) % vertices)),
        0..=most_edges,
    )
}

fn share_an_end((a, b): (usize, usize), (c, d): (usize, usize)) -> bool {
    [a, b].contains(&c) || [a, b].contains(&d)
}

fn edge_colors(vertices: usize, edges: Vec<(usize, usize)>) -> Problem {
    Problem::of_edges(vertices, edges, Elements::Edges, 1).unwrap().or_any_colors()
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn edges_differ_within_a_distance(edges in multigraph(7, 6), distance in 1..=3usize) {
        let problem = Problem::of_edges(7, edges.clone(), Elements::Edges, distance).unwrap();
        conforms(problem, edges.len(), distance, |a, b| share_an_end(edges[a], edges[b]));
    }

    #[test]
    fn vertices_differ_within_a_distance(edges in multigraph(6, 7), distance in 1..=4usize) {
        let problem = Problem::of_edges(6, edges.clone(), Elements::Vertices, distance).unwrap();
        conforms(problem, 6, distance, |u, v| edges.contains(&(u, v)) || edges.contains(&(v, u)));
    }

    #[test]
    fn a_total_coloring_has_vertices_and_edges(edges in multigraph(4, 3)) {
        let ends = |element: usize| element.checked_sub(4).map_or((element, element), |it| edges[it]);
        let meet = |a, b| share_an_end(ends(a), ends(b)) || edges.contains(&(a, b)) || edges.contains(&(b, a));
        conforms(Problem::of_edges(4, edges.clone(), Elements::Total, 1).unwrap(), 4 + edges.len(), 1, meet);
    }

    #[test]
    fn columns_and_rows_differ_where_they_share_a_line(entries in prop::collection::vec((0..4usize, 0..6usize), 0..12)) {
        let has = |row, column| entries.contains(&(row, column));
        let of = |elements| Problem::of_matrix([4, 6], entries.clone(), elements).unwrap();
        conforms(of(Elements::Columns), 6, 1, |a, b| (0..4).any(|row| has(row, a) && has(row, b)));
        conforms(of(Elements::Rows), 4, 1, |a, b| (0..6).any(|column| has(a, column) && has(b, column)));
    }

    #[test]
    fn edges_get_the_colors_of_konig_and_vizing_with_no_search(edges in multigraph(30, 600)) {
        let bipartite = edges.iter().map(|&(u, v)| (u, 30 + v)).collect_vec();
        let simple = edges.iter().map(|&(u, v)| (u.min(v), u.max(v))).unique().collect_vec();
        for (edges, spare) in [(bipartite, 0), (simple, 1)] {
            let degree = edges.iter().flat_map(|&(u, v)| [u, v]).counts().into_values().max().unwrap_or(0);
            let instance = edge_colors(60, edges).with_colors(degree + spare).instance().unwrap();
            let found = trichrome::color(&instance, &Options::new()).unwrap();
            prop_assert!(matches!(found.upper_by(), Some("alternating-paths" | "fans" | "first-fit")), "{:?}", found.upper_by());
        }
    }
}

#[test]
fn an_overfull_subgraph_is_evidence_wherever_it_lies() {
    // A complete graph on 21 vertices lacks an edge, and two paths lead from there to a long cycle.
    let complete = (0..21).array_combinations().map(|[u, v]| (u, v)).skip(1);
    let cycle = (0..500).map(|at| (21 + at, 21 + (at + 1) % 500));
    let problem = &edge_colors(521, complete.chain(cycle).chain([(0, 21), (1, 200)]).collect());
    let (options, sandbox) = (&Options::new(), Sandbox::new());
    let found = trichrome::chromatic(&problem.instance().unwrap(), options).unwrap();
    assert_eq!(found.evidence(), "an overfull subgraph of 209 edges on 21 vertices");
    trichrome::certify(problem, &found, sandbox.path(), options).unwrap();
    let certificate = trichrome::verify(sandbox.path(), Some(problem), options).unwrap();
    assert_eq!(
        (certificate.claim(), certificate.lower()),
        (Status::Optimal, Some((21, EvidenceKind::Overfull)))
    );
}

#[test]
fn a_star_is_colored_though_its_line_graph_is_too_large_to_list() {
    let instance =
        edge_colors(30_001, (1..=30_000).map(|leaf| (0, leaf)).collect()).instance().unwrap();
    assert_eq!(trichrome::chromatic(&instance, &Options::new()).unwrap().upper(), Some(30_000));
    let refusal = trichrome::count(&instance, &Options::new()).unwrap_err().to_string();
    assert!(refusal.contains("449985000 edges"), "{refusal}");
}
