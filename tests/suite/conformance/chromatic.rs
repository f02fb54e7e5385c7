use std::cell::Cell;

use itertools::Itertools;
use proptest::prelude::*;
use trichrome::{Backend, Options, Status};

use super::oracle::{Case, all_graphs, random_case, seeded};

fn used(colors: &[usize]) -> usize {
    colors.iter().max().map_or(0, |last| last + 1)
}

fn conforms(case: &Case) {
    let solutions = case.solutions();
    let fewest = solutions.iter().map(|colors| used(colors)).min();
    for backend in [Backend::Auto, Backend::Native, Backend::Sat, Backend::Dlx] {
        let options = Options::new().backend(backend);
        let found = trichrome::chromatic(&case.instance(), &options).unwrap();
        let expected = if fewest.is_some() { Status::Optimal } else { Status::Uncolorable };
        assert_eq!((found.status(), found.upper()), (expected, fewest), "{case:?} {options:?}");
        if let Some(coloring) = found.coloring() {
            let colors = coloring.colors().iter().map(|color| color.index()).collect_vec();
            assert!(solutions.contains(&colors), "{case:?} {options:?}");
            assert_eq!([found.lower(), used(&colors)].map(Some), [fewest; 2]);
        }
    }
    // On a graph this small, even the quick search is exact.
    let quick = trichrome::color(&case.instance(), &Options::new()).unwrap();
    assert_eq!(quick.upper(), fewest, "{case:?}");
}

#[test]
fn every_graph_of_up_to_five_vertices_gets_its_chromatic_number() {
    for (vertices, colors) in (0..=5).cartesian_product([0, 2, 5]) {
        all_graphs(vertices, colors).for_each(|case| conforms(&case));
    }
}

thread_local! {
    static PORTFOLIO_STARTS: Cell<usize> = const { Cell::new(0) };
}

/// A logger that counts how often each thread has started the portfolio.
struct StartCounter;

impl log::Log for StartCounter {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target() == "trichrome::chromatic::portfolio"
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) && record.args().to_string().contains("starts") {
            PORTFOLIO_STARTS.set(PORTFOLIO_STARTS.get() + 1);
        }
    }

    fn flush(&self) {}
}

/// Many copies of `case`, with random edges between copies of adjacent vertices. It holds `case`,
/// and each copy can take the color of its original, so it needs exactly as many colors.
fn enlarged(case: &Case, random: &mut fastrand::Rng) -> Case {
    let (size, copies) = (case.lists.len(), 30);
    let pairs = case.edges.iter().cartesian_product((0..copies).cartesian_product(0..copies));
    let kept = pairs.filter(|&(_, (a, b))| a == b || random.f64() < 0.2);
    let edges = kept.map(|(&(u, v), (a, b))| (a * size + u, b * size + v)).collect();
    let lists = (0..copies).flat_map(|_| case.lists.clone()).collect();
    Case { edges, colors: case.colors, lists }
}

#[test]
fn the_portfolio_finds_the_chromatic_number_of_graphs_too_large_for_the_presolve() {
    log::set_logger(&StartCounter).unwrap();
    log::set_max_level(log::LevelFilter::Info);
    let random = &mut fastrand::Rng::with_seed(1);
    for round in 0..24 {
        // A wheel with five spokes needs a color more than its largest clique has vertices, and so
        // does its rim.
        let rim = (0..5).map(|vertex| (vertex, (vertex + 1) % 5));
        let spokes = (0..5).filter(|_| random.f64() < 0.8).map(|vertex| (vertex, 5));
        let edges = rim.chain(spokes).collect();
        let list =
            |_| (round % 2 == 1).then(|| random.choose_multiple(0..4, 3).into_iter().collect());
        let case = Case { edges, lists: (0..6).map(list).collect(), colors: 3 + round % 3 };
        let fewest = case.solutions().iter().map(|colors| used(colors)).min();
        let options = Options::new().seed(round as u64).threads(1 + round / 12);
        let found = trichrome::chromatic(&enlarged(&case, random).instance(), &options).unwrap();
        let expected = if fewest.is_some() { Status::Optimal } else { Status::Uncolorable };
        assert_eq!((found.status(), found.upper()), (expected, fewest), "{case:?}");
    }
    assert!(PORTFOLIO_STARTS.get() >= 16, "it started {} times", PORTFOLIO_STARTS.get());
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn with_givens_and_lists_it_is_the_fewest_first_colors_that_suffice(case in random_case(6, 5)) {
        conforms(&case);
    }
}
