use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use trichrome::{Backend, Coloring, Graph, Instance, Meaning, Options, Status};

use super::oracle::{Case, all_graphs, random_case, seeded};
use crate::program::PROGRAM;

const EXACT: [Backend; 4] = [Backend::Native, Backend::Sat, Backend::Dlx, Backend::Xcc];

pub(super) fn indices(coloring: &Coloring) -> Vec<usize> {
    coloring.colors().iter().map(|color| color.index()).collect()
}

/// Asks every question of each of `approaches`, and compares with brute force.
pub(super) fn conforms(case: &Case, approaches: &[Options]) {
    answers_are(case, &case.instance(), &case.solutions(), approaches);
}

/// As [`conforms`], for an `instance` that has the lists of `case` and these `solutions`.
pub(super) fn answers_are(
    case: &Case,
    instance: &Instance,
    solutions: &BTreeSet<Vec<usize>>,
    approaches: &[Options],
) {
    let counts = [
        (Meaning::Labeled, solutions.len() as u64),
        (Meaning::UpToRenaming, case.orbits(solutions).len() as u64),
    ];
    for options in approaches {
        let context = (case, instance.limits(), options);
        let solved = trichrome::solve(instance, options).unwrap();
        let expected = if solutions.is_empty() { Status::Uncolorable } else { Status::Colorable };
        assert_eq!(solved.status(), expected, "{context:?}");
        assert!(solved.coloring().is_none_or(|found| solutions.contains(&indices(found))));

        for (meaning, count) in counts {
            let options = &options.clone().meaning(meaning);
            let counted = trichrome::count(instance, options).unwrap();
            let claim = (counted.status(), counted.count().to_u64());
            assert_eq!(claim, (Status::Exact, Some(count)), "{context:?}");

            let unique = trichrome::unique(instance, options).unwrap();
            let expected = [Status::None, Status::Unique, Status::Multiple][count.min(2) as usize];
            assert_eq!(unique.status(), expected, "{context:?}");
            let shown =
                unique.coloring().into_iter().chain(unique.other()).map(indices).collect_vec();
            assert!(shown.iter().all_unique() && shown.iter().all(|one| solutions.contains(one)));
            assert!(meaning == Meaning::Labeled || case.orbits(&shown).len() == shown.len());
        }
    }
}

/// `auto`, and each exact backend of this build.
pub(super) fn all_approaches() -> Vec<Options> {
    let cadical = cfg!(feature = "cadical").then_some(Backend::Cadical);
    EXACT
        .into_iter()
        .chain([Backend::Auto])
        .chain(cadical)
        .map(|it| Options::new().backend(it))
        .collect()
}

fn exact_backends() -> [Options; 4] {
    EXACT.map(|backend| Options::new().backend(backend))
}

#[test]
fn every_graph_of_up_to_five_vertices_gets_the_oracles_answers() {
    for (vertices, colors) in (0..=5).cartesian_product(0..=5) {
        all_graphs(vertices, colors).for_each(|case| conforms(&case, &exact_backends()));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn instances_with_givens_and_lists_get_the_oracles_answers(case in random_case(7, 4)) {
        conforms(&case, &exact_backends());
    }

    #[test]
    fn auto_and_cadical_get_the_oracles_answers(case in random_case(5, 4)) {
        conforms(&case, &[Options::new()]);
        if cfg!(feature = "cadical") {
            conforms(&case, &[Options::new().backend(Backend::Cadical)]);
        }
    }

    #[test]
    fn greedy_finds_a_true_coloring_or_says_unknown(case in random_case(7, 4), seed: u64) {
        let options = Options::new().backend(Backend::Greedy).seed(seed);
        let answer = trichrome::solve(&case.instance(), &options).unwrap();
        match answer.coloring() {
            Some(found) => prop_assert!(case.solutions().contains(&indices(found))),
            None => prop_assert_eq!(answer.status(), Status::Unknown),
        }
        prop_assert!(!trichrome::count(&case.instance(), &options).unwrap().is_definite());
    }

    #[test]
    fn a_limit_caps_the_count(case in random_case(5, 4), limit in 1..20u64) {
        let total = case.count(Meaning::Labeled);
        for options in exact_backends() {
            let answer = trichrome::count(&case.instance(), &options.limit(limit)).unwrap();
            prop_assert_eq!(answer.count(), &total.min(limit));
            prop_assert_eq!(answer.status() == Status::Exact, total < limit);
        }
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn a_worker_process_gives_the_oracles_answers(case in random_case(6, 4)) {
        let options = Options::new().backend(Backend::Dlx).worker_program(PROGRAM);
        conforms(&case, &[options.timeout(Duration::from_secs(600))]);
    }
}

#[test]
fn colors_beyond_one_word_are_counted_right() {
    let pentagon = Graph::new(5, (0..5).map(|v| (v, (v + 1) % 5))).unwrap();
    let answer = trichrome::count(&Instance::new(pentagon, 130).unwrap(), &Options::new()).unwrap();
    assert_eq!(answer.count(), &(129u64.pow(5) - 129));

    let complete = Graph::new(70, (0..70).flat_map(|v| (0..v).map(move |u| (u, v)))).unwrap();
    let options = Options::new().meaning(Meaning::UpToRenaming);
    assert_eq!(
        trichrome::count(&Instance::new(complete, 70).unwrap(), &options).unwrap().count(),
        &1
    );
}

#[test]
fn a_long_search_path_needs_no_stack() {
    let length = 300_001;
    let cycle = std::sync::Arc::new(
        Graph::new(length, (0..length).map(|v| (v, (v + 1) % length))).unwrap(),
    );
    for (colors, status) in
        [(2, Status::Uncolorable), (3, Status::Colorable), (900_000, Status::Colorable)]
    {
        let instance = Instance::new(cycle.clone(), colors).unwrap();
        let answer = trichrome::solve(&instance, &Options::new().backend(Backend::Native)).unwrap();
        assert_eq!(answer.status(), status);
    }
}

/// Large graphs are searched in another order, with a structure that backtracking must restore.
#[test]
fn backtracking_in_a_large_graph_loses_no_coloring() {
    let strip = (2..2000).flat_map(|v| [(v - 1, v), (v - 2, v)]).chain([(0, 1)]);
    let tail = (2000..2008).map(|v| (v - 1, v));
    let instance = Instance::new(Graph::new(2008, strip.chain(tail)).unwrap(), 3).unwrap();
    let answer = trichrome::count(&instance, &Options::new().backend(Backend::Native)).unwrap();
    assert_eq!(answer.count(), &(6 << 8));
}

#[test]
fn a_failing_component_does_not_reopen_the_finished_ones() {
    let squares = (0..400).map(|v| (v, v / 4 * 4 + (v + 1) % 4));
    let pentagon = (0..5).map(|v| (400 + v, 400 + (v + 1) % 5));
    let instance = Instance::new(Graph::new(405, squares.chain(pentagon)).unwrap(), 2).unwrap();
    let options = Options::new().backend(Backend::Native).timeout(Duration::from_secs(60));
    assert_eq!(trichrome::solve(&instance, &options).unwrap().status(), Status::Uncolorable);
}

#[test]
fn a_hub_does_not_need_a_color_for_each_neighbor() {
    let star = Graph::new(200_000, (1..200_000).map(|leaf| (0, leaf))).unwrap();
    let answer = trichrome::solve(&Instance::new(star, 200_000).unwrap(), &Options::new()).unwrap();
    assert_eq!(answer.coloring().unwrap().classes().len(), 2);
}
