//! Each reduction and each search by itself, against plain backtracking.

use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;
use trichrome_model::bit_matrix::BitMatrix;
use trichrome_model::sudoku::{Board, BoxShape, Division, Shape};
use trichrome_model::{Clique, Color, Coloring, Graph, Instance, Lists, Vertex};

use super::reduce::{Reduction, components};
use super::upper::first_fit;
use super::upper::partial_coloring::UNCOLORED;
use super::*;
use crate::budget::Meter;
use crate::kernel::Kernel;
use crate::question::{BoundMethod, Evidence, LowerBound, Status, Task, Technique};

const REDUCTIONS: [Technique; 3] =
    [Technique::Components, Technique::LowDegree, Technique::Dominated];

/// The oracle: a coloring with the first `count` colors, by trying each for each vertex in turn.
fn backtrack(instance: &Instance, count: usize) -> Option<Vec<Color>> {
    fn extend(instance: &Instance, count: usize, colors: &mut Vec<Color>) -> bool {
        let vertex = Vertex::new(colors.len());
        colors.len() == instance.graph().vertex_count()
            || instance.colors_of(vertex).filter(|color| color.index() < count).any(|color| {
                let mut neighbors = instance.graph().neighbors(vertex).iter();
                neighbors.all(|other| colors.get(other.index()) != Some(&color)) && {
                    colors.truncate(vertex.index());
                    colors.push(color);
                    extend(instance, count, colors) || {
                        colors.truncate(vertex.index());
                        false
                    }
                }
            })
    }
    let mut colors = Vec::new();
    extend(instance, count, &mut colors).then_some(colors)
}

fn fewest(instance: &Instance) -> Option<usize> {
    (0..=instance.color_count()).find(|&count| backtrack(instance, count).is_some())
}

/// Of every density, and half of them with givens and lists.
fn random_instance(seed: u64) -> Instance {
    let mut random = Rng::with_seed(seed);
    let (vertices, density) = (random.usize(1..=11), 0.15 + 0.55 * random.f64());
    let pairs = (0..vertices).flat_map(|v| (0..v).map(move |u| (u, v)));
    let edges = pairs.filter(|_| random.f64() < density).collect_vec();
    let mut lists = Lists::new();
    for vertex in (0..vertices).filter(|_| seed % 2 == 1).map(Vertex::new) {
        if random.bool() {
            let list = (0..random.usize(1..=4)).map(|_| Color::new(random.usize(..5)));
            lists.restrict(vertex, &list.collect_vec());
        }
    }
    Instance::with_lists(Graph::new(vertices, edges).unwrap(), 6, lists).unwrap()
}

fn only(techniques: &[Technique]) -> Options {
    let without = Technique::all().filter(|one| !techniques.contains(one)).collect();
    Options { without, ..Options::new() }
}

fn search(instance: &Instance, enough: usize, options: &Options) -> Chromatic {
    search_bounds(instance, enough, options, &options.budget(), &mut |_| {}).unwrap()
}

fn queens(side: usize) -> Graph {
    let pairs = (0..side * side).flat_map(|v| (0..v).map(move |u| (u, v)));
    let attacks = |&(u, v): &(usize, usize)| {
        let (rows, files) = ((u / side).abs_diff(v / side), (u % side).abs_diff(v % side));
        rows == 0 || files == 0 || rows == files
    };
    Graph::new(side * side, pairs.filter(attacks)).unwrap()
}

#[test]
fn each_reduction_keeps_the_answer_as_the_colors_rise_and_its_colorings_lift() {
    for reductions in [&REDUCTIONS[1..2], &REDUCTIONS[2..], &REDUCTIONS[1..]] {
        let (without, mut removed) = (only(reductions).without, 0);
        for whole in (0..600).map(random_instance) {
            let mut rest = Reduction::new(&whole);
            for count in 1..=5 {
                rest.advance(&whole, count, &without, &Budget::default());
                let mut colors = vec![UNCOLORED; whole.graph().vertex_count()];
                let all_parts_colored = components(&rest, whole.graph()).iter().all(|component| {
                    let found = backtrack(&whole.induced(component), count);
                    let pairs = component.iter().zip(found.iter().flatten());
                    pairs.for_each(|(vertex, &color)| colors[vertex.index()] = color);
                    found.is_some()
                });
                assert_eq!(all_parts_colored, backtrack(&whole, count).is_some(), "{whole:?}");
                if all_parts_colored {
                    first_fit::extend(&whole, &rest.lifting_order(), &mut colors);
                    assert!(colors.iter().all(|color| color.index() < count), "{whole:?}");
                    Coloring::check(&whole, colors).unwrap();
                }
            }
            removed += rest.lifting_order().len();
        }
        assert!(removed > 500, "{reductions:?} removed only {removed}");
    }
}

#[test]
fn each_exact_search_finds_the_chromatic_number_with_true_evidence() {
    for (seed, technique) in (0..400).cartesian_product([Technique::Sat, Technique::Native]) {
        let instance = random_instance(seed);
        let reductions = if seed % 3 == 0 { &REDUCTIONS[..] } else { &[] };
        let found = search(&instance, 0, &only(&[&[technique], reductions].concat()));
        assert_ne!(found.status(), Status::Bounded, "{technique:?} {seed}");
        assert_eq!(found.upper(), fewest(&instance), "{technique:?} {seed}");
        if let Evidence::Refuted(vertices) = &found.lower.evidence {
            let count = found.lower() - 1;
            assert_eq!(backtrack(&instance.induced(vertices), count), None);
        }
    }
}

#[test]
fn each_local_search_reaches_the_fewest_colors() {
    let searches = [
        Technique::Tabu,
        Technique::Evolution,
        Technique::VertexWeights,
        Technique::EdgeWeights,
        Technique::Annealing,
    ];
    for technique in searches {
        let options = only(&[technique]).timeout(Duration::from_secs(60));
        let mut wins = 0;
        for instance in (0..1500).map(random_instance) {
            let is_fit = technique != Technique::Evolution || instance.is_plain();
            let Some(count) = fewest(&instance).filter(|_| is_fit) else { continue };
            let found = search(&instance, count, &options);
            assert_eq!(found.upper(), Some(count), "{technique:?} {instance:?}");
            wins += usize::from(found.best.unwrap().by == technique.name());
        }
        assert!(wins > 5, "{technique:?} was needed only {wins} times");
    }
}

#[test]
fn the_cover_decides_whether_a_side_of_colors_suits_the_queens() {
    for (side, is_colorable) in [(4, false), (5, true), (6, false), (7, true), (8, false)] {
        let instance = Instance::new(queens(side), side).unwrap();
        let found = search(&instance, side, &only(&[Technique::Cover]));
        assert_eq!(
            (found.unknown_reason, found.coloring().is_some()),
            (None, is_colorable),
            "{side}"
        );
    }
}

/// Unions of random partitions into cliques, where a class can hold one vertex of each clique.
#[test]
fn the_cover_agrees_with_backtracking() {
    let mut verdicts = Vec::new();
    for seed in 0..300 {
        let (mut random, mut edges) = (Rng::with_seed(seed), Vec::new());
        let mut order = (0..12).collect_vec();
        for size in [4, 4, random.usize(2..=3)] {
            random.shuffle(&mut order);
            let pairs = order.chunks(size).flat_map(|clique| clique.iter().array_combinations());
            edges.extend(pairs.map(|[&u, &v]| (u, v)));
        }
        let instance = Instance::new(Graph::new(12, edges).unwrap(), 4).unwrap();
        let found = search(&instance, 4, &only(&[Technique::Cover]));
        if found.unknown_reason.is_none() {
            assert_eq!(found.coloring().is_some(), backtrack(&instance, 4).is_some(), "{seed}");
            verdicts.push(found.best.map_or(found.lower_by, |best| best.by + " colors"));
        }
    }
    assert!(["cover", "cover colors"].iter().all(|verdict| verdicts.iter().any(|v| v == verdict)));
}

#[test]
fn all_techniques_together_decide_each_number_of_colors_on_any_number_of_threads() {
    let options = Options { without: vec![Technique::Native], ..Options::new() };
    for seed in 0..150 {
        let (whole, options) =
            (random_instance(seed), options.clone().threads(1 + seed as usize % 3));
        for count in 2..=4 {
            let instance = &whole.with_fewer_colors(count);
            let question = options.question(Task::Solve, instance);
            let answer = decide(question, instance, &options, &Budget::default()).unwrap();
            let is_colorable = backtrack(instance, count).is_some();
            let expected = if is_colorable { Status::Colorable } else { Status::Uncolorable };
            assert_eq!(answer.status(), expected, "{seed} {count}");
        }
    }
}

#[test]
fn the_worst_of_many_components_decides() {
    let (hard, copies) = (queens(6), 40);
    let copy =
        |at: usize| hard.edges().map(move |(u, v)| (36 * at + u.index(), 36 * at + v.index()));
    let graph = Graph::new(36 * copies, (0..copies).flat_map(copy)).unwrap();
    let found = search(&Instance::new(graph, 100).unwrap(), 0, &Options::new().threads(2));
    assert_eq!((found.status(), found.lower()), (Status::Optimal, 7));
}

#[test]
fn one_thread_repeats_exactly() {
    let instance = Instance::new(queens(8), 64).unwrap();
    let [first, second] = [(); 2].map(|()| search(&instance, 0, &Options::new().seed(5)));
    assert_eq!(first.upper(), Some(9));
    assert_eq!((first.coloring(), &first.lower), (second.coloring(), &second.lower));
}

#[test]
fn a_bound_that_a_coloring_refutes_and_an_improper_coloring_are_faults() {
    let instance = Instance::new(queens(6), 36).unwrap();
    let instance = Arc::new(instance.without_spare_colors().into_owned());
    let start = (Arc::clone(&instance), Chromatic::initial(&instance));
    let shared = SharedBounds::new(start, 0, &Options::new(), &Budget::default()).unwrap();
    let component = shared.hardest_component().unwrap().component;
    let improper = shared.improve(&component, vec![Color::new(0); 36], Technique::Tabu);
    assert!(matches!(improper, Err(Error::InvalidColoring { backend, .. }) if backend == "tabu"));
    let lie = LowerBound { colors: 30, evidence: Evidence::Refuted(Vec::new()) };
    assert_eq!(
        shared.raise(&component, lie, Technique::Cover).unwrap_err().faulty_backend(),
        Some("cover")
    );
}

#[test]
fn swaps_and_packing_each_complete_latin_squares_and_sudokus() {
    let mut random = Rng::with_seed(1);
    let shapes = [(23, Division::None), (25, Division::Boxes(BoxShape::new(5, 5).unwrap()))];
    let techniques = [Technique::Swaps, Technique::Packing];
    for ((side, division), technique) in shapes.into_iter().cartesian_product(techniques) {
        let (board, options) =
            (Board::new(Shape::new(side, division)).unwrap(), only(&[technique]));
        let mut lists = Lists::new();
        // The second round keeps some of the first one's coloring as givens.
        for _ in 0..2 {
            let instance = Instance::with_lists(board.graph().clone(), side, lists).unwrap();
            let found =
                search_bounds(&instance, 0, &options, &options.budget(), &mut |_| {}).unwrap();
            assert_eq!((found.upper(), found.upper_by()), (Some(side), Some(technique.name())));
            let kept = found.coloring().unwrap().iter().filter(|_| random.u8(..10) < 4);
            lists = kept.map(|(vertex, color)| (vertex, [color])).collect();
        }
    }
}

/// A random graph with no edge within a class, where a vertex's class is its index modulo `classes`.
fn planted(vertex_count: usize, classes: usize, density: f64) -> Graph {
    let mut random = Rng::with_seed(1);
    let pairs = (0..vertex_count).flat_map(|v| (0..v).map(move |u| (u, v)));
    let edges = pairs.filter(|(u, v)| u % classes != v % classes && random.f64() < density);
    Graph::new(vertex_count, edges).unwrap()
}

#[test]
fn extraction_finds_hidden_classes() {
    let instance = Instance::new(planted(1000, 25, 0.5), 1000).unwrap();
    assert_eq!(search(&instance, 25, &only(&[Technique::Extraction])).upper(), Some(25));
}

#[test]
fn annealing_finds_a_hidden_clique_with_every_kernel() {
    let (background, clique) = (planted(300, 300, 0.5), (0..300).step_by(18).collect_vec());
    let hidden = clique.iter().array_combinations().map(|[&u, &v]| (u, v));
    let edges = background.edges().map(|(u, v)| (u.index(), v.index()));
    let instance = Instance::new(Graph::new(300, edges.chain(hidden)).unwrap(), 16).unwrap();
    for kernel in Kernel::supported() {
        let graph = instance.graph();
        let mut prover = lower::start(BoundMethod::CliqueAnnealing, graph, kernel, 1).unwrap();
        let known = lower::KnownBounds { lower: 16, upper: 300, coloring: None };
        let status = prover.advance(known, &mut Meter::limited(50_000_000, &Budget::default()));
        let lower::ProverStatus::Raised(bound) = status else { panic!("{kernel}: {status:?}") };
        assert_eq!(bound.colors, 17);
        Clique::check(graph, bound.evidence.clique().unwrap()).unwrap();
    }
}

#[test]
fn a_graph_that_is_stored_as_a_matrix_is_colored_without_lists_of_neighbors() {
    let (mut matrix, mut random) = (BitMatrix::new(9600), Rng::with_seed(1));
    (0..9600).for_each(|row| matrix.row_mut(row).fill_with(|| random.u64(..)));
    matrix.symmetrize(|own, mirrored| own & mirrored);
    let graph = Arc::new(Graph::from_matrix(matrix));
    assert!(!affords_lists(&graph));
    let givens =
        Lists::from_iter([(Vertex::new(0), [Color::new(3)]), (Vertex::new(1), [Color::new(0)])]);
    for lists in [Lists::new(), givens] {
        let instance = Instance::with_lists(graph.clone(), 9600, lists).unwrap();
        let first_fit = search(&instance, 0, &only(&[])).upper().unwrap();
        for options in [only(&[Technique::Dense]), Options::new().threads(3)] {
            let found = search(&instance, first_fit - 2, &options);
            assert!(found.upper().unwrap() <= first_fit - 2);
        }
    }
    assert!(!graph.is_expanded());
}

/// Its core is a queen graph, which first fit colors badly, and the rest peels off.
#[test]
fn a_large_sparse_graph_is_peeled_to_its_core_and_its_coloring_is_lifted() {
    let (core, count, mut random) = (queens(8), 700_000, Rng::with_seed(1));
    let core_edges = core.edges().map(|(u, v)| (u.index(), v.index()));
    let fringe = (64..count).flat_map(|v| [(); 3].map(|()| (random.usize(..v), v)));
    let instance =
        Instance::new(Graph::new(count, core_edges.chain(fringe)).unwrap(), 100).unwrap();
    let mut rest = Reduction::new(&instance);
    rest.advance(&instance, 8, &[Technique::Dominated], &Budget::default());
    assert!(rest.left().eq(core.vertices()));
    let found = search(&instance, 0, &Options::new());
    assert_eq!((found.status(), found.upper()), (Status::Optimal, Some(9)));
    // With the lower bound left open, the last coloring is lifted only when the search ends.
    let quick = Options { is_quick: true, ..only(&[Technique::LowDegree, Technique::Tabu]) };
    let found = search(&instance, 0, &quick);
    assert_eq!((found.lower(), found.upper(), found.upper_by()), (8, Some(9), Some("tabu")));
}

/// Each vertex of a 5-cycle is replaced by many with the same neighbors.
#[test]
fn dominance_reduces_a_matrix_too() {
    let neighbors = |u: usize| (0..3500).filter(move |v| matches!((u + 5 - v % 5) % 5, 1 | 4));
    let instance =
        Instance::new(Graph::from_neighbors((0..3500).map(neighbors)).unwrap(), 9).unwrap();
    assert!(instance.graph().stored_matrix().is_some());
    let mut rest = Reduction::new(&instance);
    rest.advance(&instance, 2, &[], &Budget::default());
    assert!(rest.left().map(|vertex| vertex.index() % 5).sorted().eq(0..5));
}

/// The searches that keep their state must not carry it from one component to the other.
#[test]
fn components_of_one_size_are_not_taken_for_each_other() {
    let (count, graph) = (1000, planted(1000, 25, 0.5));
    let edges = graph.edges().map(|(u, v)| (u.index(), v.index()));
    let renumbered =
        |index: usize| if index < count / 2 { index } else { 3 * count / 2 - 1 - index };
    let twice = edges.flat_map(|(u, v)| [(u, v), (count + renumbered(u), count + renumbered(v))]);
    let instance = Instance::new(Graph::new(2 * count, twice).unwrap(), count).unwrap();
    for technique in
        [Technique::Annealing, Technique::Extraction, Technique::Evolution, Technique::Dense]
    {
        let found = search(&instance, 90, &only(&[Technique::Components, technique]));
        assert!(found.upper().unwrap() <= 90, "{technique:?}");
    }
}
