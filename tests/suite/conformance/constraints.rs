//! Graphs with random constraints of the three kinds, against brute force.

use std::collections::BTreeSet;
use std::error::Error as StdError;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use trichrome::{Backend, Color, Constraint, Ending, Error, Graph, Instance, Lists, Meaning};
use trichrome::{Options, Problem, Solver, Status, Vertex, Visitor, certify, verify};
use trichrome_encodings::Preserves;
use trichrome_encodings::cnf::Formula;

use super::oracle::Case;
use super::reductions::{decoded_models, recipes};
use crate::program::Sandbox;

/// A test of colors, written without the library.
type Test = Box<dyn Fn(&[usize]) -> bool>;

/// A constraint on some of `vertices`, which names only the first `colors`, and its meaning.
fn random_constraint(random: &mut Rng, vertices: usize, colors: usize) -> (Constraint, Test) {
    let scope = (0..random.usize(..6)).map(|_| random.usize(..vertices)).collect_vec();
    match random.u8(..4) {
        0 => {
            let [u, v] = [0; 2].map(|_| random.usize(..vertices));
            let pairs =
                iproduct!(0..colors, 0..colors).filter(|_| random.u8(..3) > 0).collect_vec();
            let own = pairs.iter().map(|&(a, b)| (Color::new(a), Color::new(b)));
            let constraint = Constraint::relation(Vertex::new(u), Vertex::new(v), own);
            (constraint, Box::new(move |all| pairs.contains(&(all[u], all[v]))))
        }
        kind @ (1 | 2) => {
            // One kind is an equation on digits, which native search treats apart.
            let mut terms = Vec::new();
            for &vertex in &scope {
                let coefficient = [1, 1, 1, -1, -1, 2, -3][random.usize(..7)];
                for color in 0..colors {
                    let weight = if kind == 1 {
                        coefficient * (color as i64 + 1)
                    } else {
                        random.i64(-2..4)
                    };
                    terms.push((vertex, color, weight));
                }
            }
            let own =
                terms.iter().map(|it| (Vertex::new(it.0), Color::new(it.1), it.2)).collect_vec();
            let sum = move |all: &[usize]| {
                terms.iter().filter(|it| all[it.0] == it.1).map(|it| it.2).sum::<i64>()
            };
            let low = sum(&(0..vertices).map(|_| random.usize(..colors)).collect_vec());
            let range = low..=low + if kind == 1 { 0 } else { random.i64(-1..4) };
            (
                Constraint::linear(own, range.clone()).unwrap(),
                Box::new(move |all| range.contains(&sum(all))),
            )
        }
        _ => {
            let table =
                (0..3 * colors).map(|_| Some(random.usize(..4)).filter(|&to| to < 3)).collect_vec();
            let step =
                move |state: usize, color: usize| table.get(3 * color + state).copied().flatten();
            let (sequence, rejected) = (scope.iter().copied().map(Vertex::new), random.usize(..3));
            let own = |_, &state: &usize, color: Color| step(state, color.index());
            let constraint =
                Constraint::automaton(sequence, colors, 0, own, |&end| end != rejected);
            let run =
                move |all: &[usize]| scope.iter().try_fold(0, |state, &at| step(state, all[at]));
            (constraint.unwrap(), Box::new(move |all| run(all).is_some_and(|end| end != rejected)))
        }
    }
}

/// A small problem with its solutions. Often its constraints leave some colors interchangeable.
fn random_problem(seed: u64) -> (Problem, BTreeSet<Vec<usize>>) {
    let random = &mut Rng::with_seed(seed);
    let (vertices, colors, density) = (random.usize(1..7), random.usize(1..6), random.u8(1..5));
    let edges = (0..vertices).array_combinations().filter(|_| random.u8(..5) < density);
    let edges = edges.map(|[u, v]| (u, v)).collect();
    let mut list = |_| (random.u8(..9) == 0).then(|| [0; 3].map(|_| random.usize(..colors)).into());
    let case = Case { edges, colors, lists: (0..vertices).map(&mut list).collect() };
    let named = [colors, colors, colors + 1, colors.div_ceil(3)][random.usize(..4)];
    let (constraints, tests): (Vec<_>, Vec<_>) =
        (0..random.usize(1..4)).map(|_| random_constraint(random, vertices, named)).unzip();
    let solutions = case.solutions().into_iter().filter(|it| tests.iter().all(|test| test(it)));
    let plain = case.instance();
    let problem = Problem::new(plain.graph().clone(), plain.lists().clone()).with_colors(colors);
    (problem.with_constraints(constraints), solutions.collect())
}

#[test]
fn every_backend_counts_as_brute_force_does() {
    for seed in 0..1500 {
        let (problem, solutions) = random_problem(seed);
        let (instance, mut orbits) = (problem.instance().unwrap(), Vec::new());
        for backend in [Backend::Auto, Backend::Native, Backend::Sat, Backend::Dlx] {
            let options = Options::new().backend(backend.clone());
            let counted = trichrome::count(&instance, &options).unwrap();
            assert_eq!(counted.count(), &(solutions.len() as u64), "seed {seed}, {backend}");
            let solved = trichrome::solve(&instance, &options).unwrap();
            assert_eq!(solved.coloring().is_none(), solutions.is_empty(), "seed {seed}, {backend}");
            let renamed = trichrome::count(&instance, &options.meaning(Meaning::UpToRenaming));
            orbits.push(renamed.unwrap().count().to_u64());
        }
        assert!(orbits.iter().all_equal(), "seed {seed}: {orbits:?}");
    }
}

/// With more colors than a word holds, native search only checks the constraints as it goes.
#[test]
fn native_search_counts_right_with_many_colors() {
    for seed in 0..500 {
        let (problem, solutions) = random_problem(seed);
        let few = problem.instance().unwrap();
        let lists = few.graph().vertices().map(|it| (it, few.colors_of(it).collect_vec()));
        let many = problem.with_lists(lists.collect()).with_colors(70).instance().unwrap();
        let counted = trichrome::count(&many, &Options::new().backend(Backend::Native)).unwrap();
        assert_eq!(counted.count(), &(solutions.len() as u64), "seed {seed}");
    }
}

#[test]
fn every_formula_has_one_model_for_each_solution() {
    for (seed, recipe) in (0..1500).zip(recipes().collect_vec().into_iter().cycle()) {
        let (problem, solutions) = random_problem(seed);
        let instance = problem.instance().unwrap();
        let formula = Formula::new(&instance, recipe, None).unwrap();
        let models = decoded_models(&formula);
        assert!(models.iter().all(|it| solutions.contains(it)), "seed {seed}");
        assert_eq!(models.is_empty(), solutions.is_empty(), "seed {seed}");
        if formula.preserves() == Preserves::Solutions {
            assert_eq!(models.len(), solutions.len(), "seed {seed}");
        }
    }
}

#[test]
fn the_fewest_colors_allow_for_constraints_and_every_answer_is_certified() {
    for seed in 0..150 {
        let ((problem, solutions), options) = (random_problem(seed), Options::new());
        let (instance, sandbox) = (problem.instance().unwrap(), Sandbox::new());
        let found = trichrome::chromatic(&instance, &options).unwrap();
        let fewest = solutions.iter().filter_map(|it| it.iter().max()).min().map(|last| last + 1);
        assert_eq!(found.upper(), fewest, "seed {seed}");
        certify(&problem, &found, sandbox.path(), &options).unwrap();
        assert_eq!(
            verify(sandbox.path(), Some(&problem), &options).unwrap().claim(),
            found.status()
        );
        for meaning in [Meaning::Labeled, Meaning::UpToRenaming] {
            let answer = trichrome::unique(&instance, &Options::new().meaning(meaning)).unwrap();
            certify(&problem, &answer, sandbox.path(), &options).unwrap();
            let certificate = verify(sandbox.path(), Some(&problem), &options).unwrap();
            assert_eq!(certificate.claim(), answer.status(), "seed {seed}");
        }
    }
}

/// It takes every assignment for a solution.
struct Careless {
    claims_support: bool,
}

impl Solver for Careless {
    fn name(&self) -> &str {
        "careless"
    }

    fn supports_constraints(&self) -> bool {
        self.claims_support
    }

    fn search(&self, _: &Instance, visitor: &mut Visitor<'_>) -> Result<Ending, Box<dyn StdError>> {
        let _ = visitor.visit(&[Color::new(0)]);
        Ok(Ending::Exhausted)
    }
}

#[test]
fn whatever_does_not_know_constraints_declines_them() {
    let second = Constraint::linear([(Vertex::new(0), Color::new(1), 1)], 1..=1).unwrap();
    let problem = Problem::new(Graph::new(1, []).unwrap(), Lists::new()).with_constraints([second]);
    let instance = problem.with_colors(2).instance().unwrap();
    let solve = |backend| trichrome::solve(&instance, &Options::new().backend(backend));
    for backend in
        [Backend::Greedy, Backend::Vector, Backend::custom(Careless { claims_support: false })]
    {
        assert!(matches!(solve(backend), Err(Error::Declined { .. })));
    }
    let trusted = solve(Backend::custom(Careless { claims_support: true }));
    assert!(matches!(trusted, Err(Error::InvalidColoring { .. })));
    assert!(matches!(trichrome::color(&instance, &Options::new()), Err(Error::Unsuitable(_))));
    assert_eq!(solve(Backend::Auto).unwrap().status(), Status::Colorable);
}

/// These take thousands of dead ends, so that native search restarts, learns and forgets.
#[test]
fn a_long_search_loses_no_solution_and_repeats_none() {
    let mut total = 0;
    for seed in 0..12 {
        let (random, vertices, colors) = (&mut Rng::with_seed(seed), 24, 6);
        let mut pair = || [0; 2].map(|_| random.usize(..vertices));
        let edges = (0..60).map(|_| pair()).filter(|[u, v]| u != v).map(|[u, v]| (u, v));
        let plain = Instance::new(Graph::new(vertices, edges).unwrap(), colors).unwrap();
        let relation = |_| {
            let [u, v] =
                [0, 1].map(|parity| Vertex::new(2 * random.usize(..vertices / 2) + parity));
            let pairs = iproduct!(plain.colors(), plain.colors()).filter(|_| random.u8(..100) < 81);
            Constraint::relation(u, v, pairs)
        };
        let instance = plain.clone().with_constraints((0..115).map(relation)).unwrap();
        let [native, sat] = [Backend::Native, Backend::Sat].map(|it| {
            trichrome::count(&instance, &Options::new().backend(it)).unwrap().count().to_u64()
        });
        assert_eq!(native, sat, "seed {seed}");
        total += native.unwrap();
    }
    assert!(total > 100, "the instances have too few solutions to show anything: {total}");
}
