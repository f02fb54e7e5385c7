//! Holds the explanations of puzzles with rules, and of graphs with constraints, to brute force.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use trichrome::explain::{CoreKind, Diagnosis, RuleSet};
use trichrome::{Backend, Color, Constraint, Graph, Instance, Lists, Options, Problem, Vertex};
use trichrome_model::sudoku::{Board, BoxShape, Shape, VariantRule};

use super::variants::{fillings, random_rule};

/// Something that an explanation can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Given(Vertex),
    Rule(usize),
    Constraint(usize),
}

fn parts(vertices: &[Vertex], set: &RuleSet) -> Vec<Part> {
    let rules = set.rules().iter().copied().map(Part::Rule);
    let constraints = set.constraints().iter().copied().map(Part::Constraint);
    vertices.iter().copied().map(Part::Given).chain(rules).chain(constraints).collect()
}

struct Truth {
    instance: Instance,
    board: Option<Arc<Board>>,
    /// Every coloring of the graph or of the empty grid. There is one.
    colorings: Vec<Vec<Color>>,
    parts: Vec<Part>,
}

impl Truth {
    fn holds(&self, part: Part, colors: &[Color]) -> bool {
        match (part, &self.board) {
            (Part::Given(vertex), _) => {
                self.instance.lists().allowed(vertex).contains(colors[vertex.index()])
            }
            (Part::Rule(index), board) => {
                board.iter().all(|board| board.shape().variant_rules[index].holds(board, colors))
            }
            (Part::Constraint(index), _) => self.instance.constraints()[index].holds(colors),
        }
    }

    /// The solutions once `erased` is gone. A puzzle is built anew without that rule.
    fn solutions_without(&self, erased: Part) -> Vec<&Vec<Color>> {
        let board = self.board.as_ref().map(|board| {
            let mut shape = board.shape().clone();
            if let Part::Rule(index) = erased {
                shape.variant_rules.remove(index);
            }
            Board::new(shape).unwrap()
        });
        let others = self.parts.iter().filter(|&&it| it != erased && !matches!(it, Part::Rule(_)));
        let is_solution = |colors: &&Vec<Color>| {
            others.clone().all(|&part| self.holds(part, colors))
                && board
                    .iter()
                    .all(|it| it.shape().variant_rules.iter().all(|rule| rule.holds(it, colors)))
        };
        self.colorings.iter().filter(is_solution).collect()
    }

    /// Checks the explanation, and returns what kind of finding it was.
    fn check(&self, backend: Backend) -> &'static str {
        let about =
            format!("{:?} {:?}", self.board.as_ref().map(|it| it.shape()), self.instance.lists());
        let broken_by = |colors: &[Color]| {
            self.parts.iter().copied().filter(|&it| !self.holds(it, colors)).collect_vec()
        };
        let broken = self.colorings.iter().map(|colors| broken_by(colors)).collect_vec();
        let solutions =
            broken.iter().positions(Vec::is_empty).map(|at| &self.colorings[at]).collect_vec();
        let found = trichrome::explain(&self.instance, &Options::new().backend(backend)).unwrap();
        assert!(found.is_complete(), "{about}");
        match found.diagnosis().unwrap() {
            Diagnosis::NoSolution { kind, core, rules, repair, .. } => {
                let (core, repair) = (parts(core.vertices(), rules), repair.as_ref().unwrap());
                let in_core = broken
                    .iter()
                    .map(|all| all.iter().filter(|it| core.contains(it)).collect_vec());
                assert!(
                    in_core.clone().all(|own| !own.is_empty()),
                    "{core:?} is no core of {about}"
                );
                let is_needed = |part| in_core.clone().any(|own| own == [part]);
                assert!(core.iter().all(is_needed), "{core:?} is not minimal in {about}");
                assert_eq!(*kind == CoreKind::Rules, !rules.is_empty());

                let dropped = parts(repair.dropped(), repair.dropped_rules());
                assert_eq!(dropped, broken_by(repair.coloring().colors()), "{about}");
                assert_eq!(Some(dropped.len()), broken.iter().map(Vec::len).min(), "{about}");
                assert!(repair.is_smallest());
                if rules.is_empty() || core.len() == rules.len() {
                    "pure core"
                } else {
                    "mixed core"
                }
            }
            Diagnosis::Multiple { possible, add, .. } => {
                for vertex in self.instance.graph().vertices() {
                    let taken = solutions.iter().map(|it| it[vertex.index()]).sorted().dedup();
                    assert_eq!(
                        possible.colors(vertex).collect_vec(),
                        taken.collect_vec(),
                        "{about}"
                    );
                }
                let first = found.answer().coloring().unwrap();
                let count = |added: &[Vertex]| {
                    solutions
                        .iter()
                        .filter(|it| added.iter().all(|&v| it[v.index()] == first[v]))
                        .count()
                };
                let mut fewer =
                    add.vertices().iter().copied().combinations(add.vertices().len() - 1);
                assert!(count(add.vertices()) == 1 && fewer.all(|it| count(&it) > 1), "{about}");
                "open"
            }
            Diagnosis::Unique { spare, rules, .. } => {
                assert_eq!(solutions.len(), 1, "{about}");
                let expected = self
                    .parts
                    .iter()
                    .copied()
                    .filter(|&it| self.solutions_without(it) == solutions);
                assert_eq!(parts(spare.vertices(), rules), expected.collect_vec(), "{about}");
                if rules.is_empty() { "no spare rule" } else { "spare rule" }
            }
            other => panic!("{other:?}"),
        }
    }
}

/// Checks `count` cases, among which every kind of finding must come up several times.
fn check_all(count: usize, mut case: impl FnMut(&mut Rng) -> Truth) {
    let (mut random, mut seen) = (Rng::with_seed(7), HashMap::<_, usize>::new());
    for number in 0..count {
        let backend = if number % 5 == 0 { Backend::Sat } else { Backend::Auto };
        *seen.entry(case(&mut random).check(backend)).or_default() += 1;
    }
    assert!(seen.len() == 5 && seen.values().all(|&times| times >= 2), "{seen:?}");
}

/// Up to `most` givens and lists, most of which allow the `hidden` solution.
fn random_lists(random: &mut Rng, hidden: &[Color], color_count: usize, most: usize) -> Lists {
    let mut lists = Lists::new();
    for _ in 0..random.usize(..=most) {
        let (at, other) = (random.usize(..hidden.len()), Color::new(random.usize(..color_count)));
        let colors = [hidden[at], other];
        lists.restrict(
            Vertex::new(at),
            [&colors[..1], &colors[..1], &colors[..1], &colors[..], &colors[1..]]
                [random.usize(..5)],
        );
    }
    lists
}

fn all_parts(instance: &Instance, rule_count: usize) -> Vec<Part> {
    let count = instance.constraints().len();
    let own = (count - instance.own_constraints().len()..count).map(Part::Constraint);
    let givens = instance.lists().iter().map(|(vertex, _)| Part::Given(vertex));
    givens.chain((0..rule_count).map(Part::Rule)).chain(own).collect()
}

/// A constraint that allows the `hidden` solution, unless it is one of the few that are left to chance.
fn random_constraint(random: &mut Rng, hidden: &[Color], color_count: usize) -> Constraint {
    let is_honest = random.u8(..6) > 0;
    let draw = |_| {
        let vertices = [0; 3].map(|_| Vertex::new(random.usize(..hidden.len())));
        let colors = || (0..color_count).map(Color::new);
        match random.u8(..3) {
            0 => Constraint::relation(
                vertices[0],
                vertices[1],
                iproduct!(colors(), colors()).filter(|_| random.bool()),
            ),
            1 => {
                let (low, is_alike) = (random.i64(0..7), random.bool());
                let weight = |(v, c): (_, Color)| {
                    (v, c, if is_alike { c.index() as i64 } else { random.i64(-1..4) })
                };
                Constraint::linear(iproduct!(vertices, colors()).map(weight), low..=low + 1)
                    .unwrap()
            }
            _ => {
                let (step, wanted) = (
                    |at, sum: &usize, c: Color| Some((sum * (at + 1) + c.index()) % 3),
                    random.usize(..3),
                );
                Constraint::automaton(vertices, color_count, 0, step, |&sum| sum == wanted).unwrap()
            }
        }
    };
    (0..30).map(draw).find_or_last(|it| !is_honest || it.holds(hidden)).unwrap()
}

#[test]
fn puzzles_with_random_rules_are_explained_exactly() {
    let (classic, mut grids) = (Board::classic(BoxShape::usual(4).unwrap()), Vec::new());
    fillings(&classic, &mut [None; 16], usize::MAX, &mut grids);
    check_all(150, |random| {
        let (hidden, mut board) = (random.choice(&grids).unwrap(), classic.clone());
        for _ in 0..random.usize(1..6) {
            let (name, is_honest) =
                (random.choice(VariantRule::NAMES).unwrap(), random.u8(..8) > 0);
            let with_rule = |_| {
                let mut shape: Shape = board.shape().clone();
                shape.variant_rules.push(random_rule(random, name, 4));
                Board::new(shape).ok()
            };
            let fits = |it: &Board| {
                !is_honest || it.shape().variant_rules.last().unwrap().holds(it, hidden)
            };
            board = (0..20).filter_map(with_rule).find(fits).unwrap_or(board);
        }
        let (board, lists) = (Arc::new(board), random_lists(random, hidden, 4, 8));
        let own = (random.u8(..5) == 0).then(|| random_constraint(random, hidden, 4));
        let problem =
            Problem::of_puzzle(&"puzzle".into(), 1, board.clone(), lists).with_constraints(own);
        let instance = problem.instance().unwrap();
        let parts = all_parts(&instance, board.shape().variant_rules.len());
        Truth { instance, board: Some(board), colorings: grids.clone(), parts }
    });
}

#[test]
fn graphs_with_random_constraints_are_explained_exactly() {
    check_all(400, |random| {
        let hidden = (0..5).map(|_| Color::new(random.usize(..3))).collect_vec();
        let pairs = (0..5)
            .array_combinations()
            .filter(|&[u, v]| hidden[u] != hidden[v] && random.u8(..4) > 0);
        let edges = pairs.map(|[u, v]| (u, v)).collect_vec();
        let all = (0..5).map(|_| (0..3).map(Color::new)).multi_cartesian_product();
        let colorings = all.filter(|it| edges.iter().all(|&(u, v)| it[u] != it[v])).collect();
        let instance = Instance::with_lists(
            Graph::new(5, edges).unwrap(),
            3,
            random_lists(random, &hidden, 3, 3),
        );
        let constraints = (0..random.usize(1..5)).map(|_| random_constraint(random, &hidden, 3));
        let instance = instance.unwrap().with_constraints(constraints).unwrap();
        Truth { parts: all_parts(&instance, 0), instance, board: None, colorings }
    });
}
