//! The chromatic polynomial against deletion and contraction.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;
use trichrome::generate::GraphFamily;
use trichrome::{Instance, Options};

use super::backends::all_approaches;
use super::oracle::{Case, random_case, seeded};

/// The coefficients from the lowest power up to `degree`, for a graph with so many `vertices` left.
fn by_recurrence(mut edges: BTreeSet<(usize, usize)>, vertices: usize, degree: usize) -> Vec<i64> {
    let Some((u, v)) = edges.pop_last() else {
        return (0..=degree).map(|it| (it == vertices).into()).collect();
    };
    if u == v {
        return vec![0; degree + 1];
    }
    let merged = |end| if end == v { u } else { end };
    let contracted =
        edges.iter().map(|&(a, b)| (merged(a).min(merged(b)), merged(a).max(merged(b))));
    let contracted = by_recurrence(contracted.collect(), vertices - 1, degree);
    by_recurrence(edges, vertices, degree).iter().zip(contracted).map(|(a, b)| a - b).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_backend_finds_the_polynomial(case in random_case(7, 1)) {
        let (count, edges) = (case.lists.len(), case.edges.iter().map(|&(u, v)| (u.min(v), u.max(v))));
        let expected = by_recurrence(edges.collect(), count, count).iter().map(i64::to_string).collect_vec();
        let instance = Case { lists: vec![None; count], ..case }.instance();
        for options in all_approaches() {
            let found = trichrome::polynomial(&instance, &options).unwrap();
            prop_assert_eq!(found.coefficients().unwrap(), expected.clone());
        }
    }
}

#[test]
fn the_polynomial_of_a_grid_gives_its_counts() {
    let grid = trichrome::generate_graph(&GraphFamily::Grid { rows: 6, columns: 7 }).unwrap();
    let with = |colors| Instance::new(grid.clone(), colors).unwrap();
    let found = trichrome::polynomial(&with(0), &Options::new()).unwrap();
    for colors in [0, 1, 2, 3, 10, 1000] {
        assert_eq!(
            &found.at(colors).unwrap(),
            trichrome::count(&with(colors), &Options::new()).unwrap().count()
        );
    }
}
