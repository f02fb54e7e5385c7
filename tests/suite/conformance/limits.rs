//! Capacities and equitable classes against brute force.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;
use trichrome::explain::Diagnosis;
use trichrome::generate::GraphFamily;
use trichrome::verify::EvidenceKind;
use trichrome::{
    ClassLimits, Color, Coloring, Constraint, Graph, Instance, Lists, Options, Problem, Status,
    Vertex,
};

use super::backends::{all_approaches, answers_are};
use super::oracle::{Case, random_case, seeded};
use crate::program::Sandbox;

/// Limits as plain numbers. There may be more sizes than vertices.
#[derive(Clone, Debug)]
pub(super) struct Limits {
    capacity: Option<u64>,
    sizes: Vec<u64>,
    is_equitable: bool,
}

impl Limits {
    pub(super) fn hold(&self, colors: &[usize], color_count: usize) -> bool {
        let class = |color| colors.iter().positions(move |&own| own == color);
        let fits = |color| {
            self.capacity.is_none_or(|it| class(color).map(|v| self.sizes[v]).sum::<u64>() <= it)
        };
        let mut pairs = (0..color_count).cartesian_product(0..color_count);
        (0..color_count).all(fits)
            && (!self.is_equitable || pairs.all(|(a, b)| class(a).count() <= class(b).count() + 1))
    }

    pub(super) fn instance(&self, case: &Case) -> Instance {
        let limits = ClassLimits::new().with_sizes(self.sizes[..case.lists.len()].to_vec());
        let limits = self.capacity.into_iter().fold(limits, ClassLimits::with_capacity);
        case.instance()
            .with_limits(if self.is_equitable { limits.equitable() } else { limits })
            .unwrap()
    }

    fn solutions(&self, case: &Case) -> BTreeSet<Vec<usize>> {
        case.solutions().into_iter().filter(|colors| self.hold(colors, case.colors)).collect()
    }
}

pub(super) fn random_limits() -> impl Strategy<Value = Limits> {
    (prop::option::weighted(0.7, 0..9u64), prop::collection::vec(0..4u64, 8), any::<bool>())
        .prop_map(|(capacity, sizes, is_equitable)| Limits { capacity, sizes, is_equitable })
}

/// Few edges, so that the limits often decide.
fn sparse_case(most_vertices: usize) -> impl Strategy<Value = Case> {
    random_case(most_vertices, 4).prop_map(|mut case| {
        case.edges.truncate(case.edges.len() / 3);
        case
    })
}

fn problem_of(instance: &Instance) -> Problem {
    let problem = Problem::new(instance.graph().clone(), instance.lists().clone());
    problem
        .with_limits(instance.limits().cloned().unwrap_or_default())
        .with_colors(instance.color_count())
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn every_backend_keeps_the_limits(case in sparse_case(6), limits in random_limits()) {
        answers_are(&case, &limits.instance(&case), &limits.solutions(&case), &all_approaches());
    }

    #[test]
    fn the_fewest_colors_are_the_first_number_that_works(case in sparse_case(7), limits in random_limits()) {
        let works = |&colors: &usize| !limits.solutions(&Case { colors, ..case.clone() }).is_empty();
        let (fewest, instance) = ((0..=case.colors).find(works), limits.instance(&case));
        for options in all_approaches() {
            let found = trichrome::chromatic(&instance, &options).unwrap();
            let status = if fewest.is_some() { Status::Optimal } else { Status::Uncolorable };
            prop_assert_eq!((found.status(), found.upper()), (status, fewest), "{:?}", options);
        }
    }

    #[test]
    fn answers_within_limits_get_certificates(case in sparse_case(5), limits in random_limits()) {
        let (instance, options) = (limits.instance(&case), &Options::new());
        let (problem, sandbox) = (&problem_of(&instance), Sandbox::new());
        for ask in [trichrome::solve, trichrome::unique] {
            let answer = ask(&instance, options).unwrap();
            trichrome::certify(problem, &answer, sandbox.path(), options).unwrap();
            let claim = trichrome::verify(sandbox.path(), Some(problem), options).unwrap().claim();
            prop_assert_eq!(claim, answer.status());
        }
        let found = trichrome::chromatic(&instance, options).unwrap();
        let certified = trichrome::certify(problem, &found, sandbox.path(), options).unwrap();
        prop_assert!(certified.shortfall().is_none() || limits.is_equitable);
        trichrome::verify(sandbox.path(), Some(problem), options).unwrap();
    }

    #[test]
    fn a_core_has_the_capacity_if_nothing_else_is_wrong(case in sparse_case(5), limits in random_limits()) {
        let limits = Limits { is_equitable: false, ..limits };
        let found = trichrome::explain(&limits.instance(&case), &Options::new()).unwrap();
        prop_assert!(found.is_complete());
        if limits.solutions(&case).is_empty() && !case.solutions().is_empty() {
            let is_named = matches!(found.diagnosis(), Some(Diagnosis::NoSolution { rules, .. }) if rules.has_capacity());
            prop_assert!(is_named);
        }
    }
}

#[test]
fn an_equitable_coloring_may_have_fewer_colors_than_a_number_that_fails() {
    let bipartite = Graph::new(14, (0..7).cartesian_product(7..14)).unwrap();
    let with = |colors| {
        Instance::new(bipartite.clone(), colors)
            .unwrap()
            .with_limits(ClassLimits::new().equitable())
            .unwrap()
    };
    let works = |&colors: &usize| {
        trichrome::solve(&with(colors), &Options::new()).unwrap().coloring().is_some()
    };
    assert_eq!((1..=9).filter(works).collect_vec(), [2, 4, 6, 8, 9]);
    assert_eq!(trichrome::chromatic(&with(7), &Options::new()).unwrap().upper(), Some(2));
}

#[test]
fn the_local_search_keeps_limits_and_constraints_on_a_large_graph() {
    let graph = trichrome::generate_graph(&GraphFamily::Queen { rows: 20, columns: 20 }).unwrap();
    let limits = ClassLimits::new()
        .with_sizes((0..400).map(|it| 10 + it * it % 90))
        .with_capacity(900)
        .equitable();
    let same = Constraint::relation(
        Vertex::new(0),
        Vertex::new(22),
        (0..26).map(Color::new).map(|it| (it, it)),
    );
    let instance = Instance::new(graph, 26)
        .unwrap()
        .with_limits(limits)
        .unwrap()
        .with_constraints([same])
        .unwrap();
    let answer = trichrome::unique(&instance, &Options::new()).unwrap();
    assert_eq!((answer.status(), answer.backend()), (Status::Multiple, "breakout"));
    Coloring::check(&instance, answer.other().unwrap().colors().to_vec()).unwrap();
}

#[test]
fn the_total_size_is_a_lower_bound_with_evidence() {
    let problem = Problem::new(Graph::new(1000, []).unwrap(), Lists::new()).or_any_colors();
    let (problem, options) =
        (problem.with_limits(ClassLimits::new().with_capacity(30)), &Options::new());
    let (found, sandbox) =
        (trichrome::chromatic(&problem.instance().unwrap(), options).unwrap(), Sandbox::new());
    trichrome::certify(&problem, &found, sandbox.path(), options).unwrap();
    let certificate = trichrome::verify(sandbox.path(), Some(&problem), options).unwrap();
    assert_eq!(
        (certificate.claim(), certificate.lower()),
        (Status::Optimal, Some((34, EvidenceKind::Capacity)))
    );
}

#[test]
fn a_long_path_is_balanced_among_many_colors() {
    let path =
        Instance::new(Graph::new(30_000, (0..30_000).tuple_windows()).unwrap(), 3000).unwrap();
    let instance = path.with_limits(ClassLimits::new().equitable()).unwrap();
    assert_eq!(trichrome::solve(&instance, &Options::new()).unwrap().status(), Status::Colorable);
}
