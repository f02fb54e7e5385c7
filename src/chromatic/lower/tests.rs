//! Each method against brute force, and on the graphs that it is made for, numbered at random.

use fastrand::Rng;
use itertools::Itertools;
use trichrome_model::{Clique, Color, Coloring, Instance, Vertex};

use super::max_weight_independent_set::SetSearchStep;
use super::weight_bound::WeightBound;
use super::*;
use crate::budget::{Budget, Meter};
use crate::question::{Evidence, LowerBound};
use crate::{Backend, Options, Status};

/// A graph as plain numbers.
#[derive(Clone, Debug)]
struct EdgeList {
    count: usize,
    edges: Vec<(usize, usize)>,
}

impl EdgeList {
    fn where_(count: usize, mut is_edge: impl FnMut(usize, usize) -> bool) -> Self {
        let pairs = (0..count).flat_map(|v| (0..v).map(move |u| (u, v)));
        Self { count, edges: pairs.filter(|&(u, v)| is_edge(u, v)).collect() }
    }

    fn clique(count: usize) -> Self {
        Self::where_(count, |_, _| true)
    }

    /// Points on a circle, adjacent if at least `gap` apart.
    fn circular(count: usize, gap: usize) -> Self {
        Self::where_(count, |u, v| (gap..=count - gap).contains(&(v - u)))
    }

    fn random(count: usize, random: &mut Rng) -> Self {
        let density = random.f64();
        Self::where_(count, |_, _| random.f64() < density)
    }

    /// Stacks `layers` of copies, with an apex for each of `tops`, a layer's number. The apexes
    /// are a clique.
    fn stacked(&self, layers: usize, tops: &[usize]) -> Self {
        let (count, mut edges) = (self.count, self.edges.clone());
        for (layer, &(u, v)) in (0..layers).cartesian_product(&self.edges) {
            let (below, above) = (layer * count, (layer + 1) * count);
            edges.extend([(below + u, above + v), (below + v, above + u)]);
        }
        let first = (layers + 1) * count;
        for (&top, apex) in tops.iter().zip(first..) {
            let layer = top * count..(top + 1) * count;
            edges.extend(layer.chain(first..apex).map(|other| (other, apex)));
        }
        Self { count: first + tops.len(), edges }
    }

    fn cone(&self, layers: usize) -> Self {
        self.stacked(layers, &[layers])
    }

    fn shuffled(&self, random: &mut Rng) -> Arc<Graph> {
        let mut places = (0..self.count).collect_vec();
        random.shuffle(&mut places);
        let edges = self.edges.iter().map(|&(u, v)| (places[u], places[v]));
        Arc::new(Graph::new(self.count, edges).unwrap())
    }
}

/// A coloring with the fewest colors, by backtracking.
fn best_coloring(graph: &Graph) -> Vec<Color> {
    fn extend(graph: &Graph, most: usize, colors: &mut Vec<Color>) -> bool {
        if colors.len() == graph.vertex_count() {
            return true;
        }
        let neighbors = graph.neighbors(Vertex::new(colors.len()));
        (0..most.min(color_count(colors) + 1)).map(Color::new).any(|color| {
            let is_free = neighbors.iter().all(|other| colors.get(other.index()) != Some(&color));
            colors.push(color);
            (is_free && extend(graph, most, colors)) || colors.pop().is_none()
        })
    }
    let mut colors = Vec::new();
    (0..).find(|&most| extend(graph, most, &mut colors));
    colors
}

fn color_count(colors: &[Color]) -> usize {
    colors.iter().max().map_or(0, |last| last.number())
}

/// The weight of the heaviest set of `vertices` in which all pairs, or none, are adjacent.
fn heaviest_set(graph: &Graph, vertices: &[(Vertex, u64)], adjacent: bool) -> u64 {
    let Some((&(first, weight), rest)) = vertices.split_first() else { return 0 };
    let fitting = rest.iter().filter(|(other, _)| graph.adjacent(first, *other) == adjacent);
    let with = weight + heaviest_set(graph, &fitting.copied().collect_vec(), adjacent);
    with.max(heaviest_set(graph, rest, adjacent))
}

fn largest_set(graph: &Graph, adjacent: bool) -> usize {
    heaviest_set(graph, &graph.vertices().map(|vertex| (vertex, 1)).collect_vec(), adjacent)
        as usize
}

/// The last bound of `method`, in steps so short that it must pause often.
fn prove(method: BoundMethod, graph: &Arc<Graph>, coloring: Option<&[Color]>) -> usize {
    let budget = Budget::default();
    let mut lower = if method == BoundMethod::Branching { graph.large_clique().len() } else { 0 };
    let upper = coloring.map_or(graph.vertex_count(), color_count);
    let mut prover = start(method, graph, Kernel::fastest(), 1).unwrap();
    loop {
        // Branching waits for a close gap, and takes no other notice of the upper bound.
        let upper = if method == BoundMethod::Branching { lower + 2 } else { upper };
        let known = KnownBounds { lower, upper, coloring };
        match prover.advance(known, &mut Meter::limited(500, &budget)) {
            ProverStatus::Raised(bound) => {
                assert!(bound.colors > lower, "{method:?}");
                check_evidence(graph, &bound);
                lower = bound.colors;
            }
            ProverStatus::Colored(colors) => {
                let instance = Instance::new(Arc::clone(graph), lower).unwrap();
                assert!(Coloring::check(&instance, colors).is_ok());
                break;
            }
            ProverStatus::Working => {}
            ProverStatus::Waiting | ProverStatus::Finished => break,
        }
    }
    lower
}

fn check_evidence(graph: &Graph, bound: &LowerBound) {
    if let Some(clique) = bound.evidence.clique() {
        assert!(Clique::check(graph, clique).is_ok());
    }
    if let Evidence::Weights { vertices, weights, heaviest } = &bound.evidence {
        let weighted = vertices.iter().copied().zip(weights.iter().copied()).collect_vec();
        assert!(heaviest_set(graph, &weighted, false) <= *heaviest);
        assert_eq!(weights.iter().sum::<u64>().div_ceil(*heaviest), bound.colors as u64);
    }
}

#[test]
fn no_method_passes_the_chromatic_number() {
    let random = &mut Rng::with_seed(1);
    for round in 0..240 {
        // Cones over any graph are the likeliest to tempt a tower too far.
        let edges = match round % 3 {
            0 => EdgeList::random(random.usize(1..6), random).cone(random.usize(1..3)),
            _ => EdgeList::random(random.usize(..15), random),
        };
        let graph = edges.shuffled(random);
        let coloring = best_coloring(&graph);
        for method in BoundMethod::ALL {
            let lower = prove(method, &graph, Some(&coloring[..]).filter(|_| round % 2 == 0));
            assert!(lower <= color_count(&coloring), "{method:?} on {edges:?}");
        }
    }
}

#[test]
fn the_exact_searches_reach_the_clique_and_independence_numbers() {
    let random = &mut Rng::with_seed(2);
    for _ in 0..100 {
        let graph = EdgeList::random(random.usize(1..20), random).shuffled(random);
        let (clique, quotient) =
            (largest_set(&graph, true), graph.vertex_count().div_ceil(largest_set(&graph, false)));
        assert_eq!(prove(BoundMethod::Independence, &graph, None), quotient);
        assert!(prove(BoundMethod::Fractional, &graph, None) >= clique.max(quotient));
    }
}

#[test]
fn the_searches_are_right_where_a_bit_set_takes_several_words() {
    let random = &mut Rng::with_seed(3);
    let graph = EdgeList::where_(200, |_, _| random.bool()).shuffled(random);
    let found = large_clique(&graph, 1, &mut Meter::limited(20_000_000, &Budget::default()));
    assert_eq!(found.len(), largest_set(&graph, true));
    let quotient = graph.vertex_count().div_ceil(largest_set(&graph, false));
    assert_eq!(prove(BoundMethod::Independence, &graph, None), quotient);
}

#[test]
fn nested_mycielskians_are_found_even_among_other_layers() {
    let random = &mut Rng::with_seed(4);
    let plain = (0..5).fold(EdgeList::clique(2), |edges, _| edges.cone(1));
    assert_eq!(prove(BoundMethod::Mycielski, &plain.shuffled(random), None), 7);
    let full = (0..2).fold(EdgeList::clique(4), |edges, _| edges.stacked(3, &[1, 2, 3, 3]));
    assert_eq!(prove(BoundMethod::Mycielski, &full.shuffled(random), None), 6);
}

#[test]
fn each_cone_of_a_tower_adds_a_color() {
    let random = &mut Rng::with_seed(5);
    for depths in [&[2, 2, 2][..], &[4, 1, 3], &[3, 3], &[1, 2, 1, 2]] {
        let tower = depths.iter().fold(EdgeList::clique(2), |edges, &layers| edges.cone(layers));
        assert_eq!(prove(BoundMethod::Tower, &tower.shuffled(random), None), 2 + depths.len());
    }
}

#[test]
fn a_deep_cone_over_another_graph_may_add_no_color() {
    let random = &mut Rng::with_seed(6);
    let base = EdgeList::circular(7, 2);
    let graph = base.cone(2).shuffled(random);
    assert_eq!(color_count(&best_coloring(&base.shuffled(random))), 4);
    assert_eq!(color_count(&best_coloring(&graph)), 4);
    assert_eq!(prove(BoundMethod::Tower, &graph, None), 4);
}

#[test]
fn a_whole_fractional_number_is_not_rounded_up() {
    let random = &mut Rng::with_seed(7);
    for (count, gap) in [(21, 3), (22, 3), (35, 7), (36, 7)] {
        // An apex makes equal weights fall short.
        let graph = EdgeList::circular(count, gap).cone(0).shuffled(random);
        assert_eq!(prove(BoundMethod::Fractional, &graph, None), count.div_ceil(gap) + 1);
    }
}

#[test]
fn every_set_above_a_floor_is_listed_once_even_by_inner_searches() {
    let (random, budget) = (&mut Rng::with_seed(8), Budget::default());
    let graph = EdgeList::where_(260, |_, _| random.f64() < 0.68).shuffled(random);
    let mut sets: Vec<Vec<Vertex>> = graph.vertices().map(|vertex| vec![vertex]).collect();
    let mut done = 0;
    while let Some(set) = sets.get(done).cloned() {
        let later = graph.vertices().skip(set[set.len() - 1].number());
        let fitting = later.filter(|&vertex| set.iter().all(|&own| !graph.adjacent(own, vertex)));
        sets.extend(fitting.map(|vertex| [&set[..], &[vertex]].concat()));
        done += 1;
    }
    for (range, floor) in [(3..4, 13), (0..9, 27)] {
        let weights = graph.vertices().map(|_| random.u64(range.clone())).collect_vec();
        let weigh = |set: &[Vertex]| set.iter().map(|vertex| weights[vertex.index()]).sum::<u64>();
        let meter = &mut Meter::limited(u64::MAX, &budget);
        let (mut search, mut found) =
            (WeightBound::of_every_set(&graph, &weights, meter), Vec::new());
        while let SetSearchStep::Found(set, weight) = search.above(floor, meter) {
            assert_eq!(weight, weigh(&set));
            found.push(set.into_iter().sorted().collect_vec());
        }
        let heavy = sets.iter().filter(|set| weigh(set) > floor).sorted();
        assert!(found.len() > 1000 && found.iter().sorted().eq(heavy));
    }
}

#[test]
fn branching_passes_the_fractional_bound_but_never_the_chromatic_number() {
    let (random, mut gains) = (&mut Rng::with_seed(9), 0);
    let native = Options::new().backend(Backend::Native);
    for _ in 0..60 {
        let (count, density) = (random.usize(40..48), 0.55 + 0.25 * random.f64());
        let graph = EdgeList::where_(count, |_, _| random.f64() < density).shuffled(random);
        let lower = prove(BoundMethod::Branching, &graph, None);
        gains += lower - prove(BoundMethod::Fractional, &graph, None);
        let fewer = crate::solve(&Instance::new(graph, lower - 1).unwrap(), &native).unwrap();
        assert_eq!(fewer.status(), Status::Uncolorable);
    }
    assert!(gains >= 3, "{gains}");
}
