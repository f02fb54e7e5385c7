//! Compares every kernel with native search on seeded puzzles.

use std::ops::ControlFlow;

use fastrand::Rng;
use fearless_simd::{Simd, u16x32};
use itertools::Itertools;
use trichrome_encodings::Renamings;
use trichrome_model::Instance;

use super::kernel::Vectorized;
use super::*;
use crate::backend::{End, Native};
use crate::budget::{Budget, Cancel};
use trichrome_model::sudoku::Solution;
use trichrome_model::sudoku::classic::{ALL, BOARD, CELLS};

fn instance(puzzle: &Candidates) -> Instance {
    Instance::with_lists(BOARD.graph().clone(), 9, puzzle.lists()).unwrap()
}

/// The first solutions that `search` finds, up to `most`.
fn solutions(search: &mut dyn Search, puzzle: &Candidates, most: usize) -> Vec<Candidates> {
    let (instance, budget) = (&instance(puzzle), &Budget::default());
    let query = Query::new(instance, Preserves::Solutions, budget);
    let (renamings, mut found) = (Renamings::of(instance), Vec::new());
    let outcome = search.search(&query, &mut |colors, stands_for| {
        let grids = match stands_for {
            StandsFor::Itself => vec![colors.to_vec()],
            StandsFor::Orbit => renamings.orbit(colors).take(most - found.len()).collect(),
        };
        found.extend(grids.iter().map(|grid| Candidates::of_colors(grid[..].try_into().unwrap())));
        if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(matches!(outcome.unwrap().end, End::Exhausted | End::StoppedByCaller));
    found
}

/// Parts of full grids, as givens or as pencilmarks. One in three then loses a digit of its grid.
fn puzzles(seed: u64, count: usize) -> Vec<Candidates> {
    let (mut random, mut native) = (Rng::with_seed(seed), Native::new(WorkLimit::Unlimited));
    let mut grid = Candidates::BLANK;
    let puzzle = |index: usize| {
        if index.is_multiple_of(20) {
            // Now and then nine givens leave no solution.
            let mut attempts = std::iter::repeat_with(|| {
                let mut start = Candidates::BLANK;
                (0..9).for_each(|digit| start.0[9 * digit + random.usize(..9)] = 1 << digit);
                solutions(&mut native, &start, 1).pop()
            });
            grid = attempts.find_map(|found| found).unwrap();
        }
        let (has_pencilmarks, givens) = (random.u8(..4) == 0, random.usize(26..50));
        let mut puzzle = Candidates(grid.0.map(|digit| match has_pencilmarks {
            true => digit | (random.u16(..=ALL) & (random.u16(..=ALL) | random.u16(..=ALL))),
            false if random.usize(..CELLS) < givens => digit,
            false => ALL,
        }));
        if random.u8(..3) == 0 {
            let cell = random.usize(..CELLS);
            puzzle.0[cell] = if random.bool() { ALL ^ grid.0[cell] } else { 1 << random.u8(..9) };
        }
        puzzle
    };
    (0..count).map(puzzle).collect()
}

/// Asks for two solutions of each puzzle.
struct Pairs<'a> {
    puzzles: &'a [Candidates],
    found: Vec<(Vec<Candidates>, Option<End>)>,
}

impl Feed for Pairs<'_> {
    fn next(&mut self) -> Option<(usize, &Candidates)> {
        let puzzle = self.puzzles.get(self.found.len())?;
        self.found.push((Vec::new(), None));
        Some((self.found.len() - 1, puzzle))
    }

    fn solution(&mut self, puzzle: usize, grid: &Candidates) -> ControlFlow<()> {
        let (grids, _) = &mut self.found[puzzle];
        grids.push(*grid);
        if grids.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn end(&mut self, puzzle: usize, end: End) {
        assert_eq!(self.found[puzzle].1.replace(end), None);
    }
}

/// The 32 lanes of AVX-512 in narrower vectors, so that any processor tests their bookkeeping.
struct Wide<'a>(&'a mut Stream, &'a mut dyn Feed);

impl Vectorized for Wide<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        self.0.run_in::<S, u16x32<S>>(simd, self.1, &Budget::default());
    }
}

fn agrees_with_native_search(seed: u64, count: usize) {
    let (puzzles, mut native) = (puzzles(seed, count), Native::new(WorkLimit::Unlimited));
    let expected = puzzles.iter().map(|puzzle| solutions(&mut native, puzzle, 2)).collect_vec();
    let kinds = expected.iter().counts_by(Vec::len);
    assert!((0..=2).all(|kind| kinds[&kind] > count / 10), "{kinds:?}");

    let kernels = Kernel::supported().map(|kernel| (kernel, false));
    let runs = kernels.chain([(Kernel::fastest(), true)]).map(|(kernel, is_wide)| {
        let (mut stream, mut rest, mut found) = (Stream::new(kernel), &puzzles[..], Vec::new());
        for size in [1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 0, 500].into_iter().cycle() {
            let batch = rest.split_off(..size.min(rest.len())).unwrap();
            let mut feed = Pairs { puzzles: batch, found: Vec::new() };
            match is_wide {
                true => kernel.run(Wide(&mut stream, &mut feed)),
                false => stream.run(&mut feed, &Budget::default()),
            }
            found.extend(feed.found);
            if rest.is_empty() {
                break;
            }
        }
        found
    });
    let found = runs.into_iter().all_equal_value().expect("the kernels differ");
    for ((puzzle, expected), (grids, end)) in puzzles.iter().zip(expected).zip_eq(found) {
        assert!(grids.iter().all(|grid| Solution::check(puzzle, grid).is_some()), "{puzzle:?}");
        match expected.len() {
            2 => assert!(end == Some(End::StoppedByCaller) && grids[0] != grids[1], "{puzzle:?}"),
            _ => assert_eq!((grids, end), (expected, Some(End::Exhausted)), "{puzzle:?}"),
        }
    }
}

#[test]
fn every_kernel_agrees_with_native_search() {
    agrees_with_native_search(1, 2000);
}

#[test]
#[ignore = "takes ten seconds"]
fn every_kernel_agrees_with_native_search_on_100_000_puzzles() {
    agrees_with_native_search(2, 100_000);
}

#[test]
fn a_lone_puzzle_gets_all_its_solutions_in_one_order_that_starts_as_a_stream_does() {
    const MOST: usize = 300;
    let (puzzles, mut native) = (puzzles(3, 200), Native::new(WorkLimit::Unlimited));
    let mut feed = Pairs { puzzles: &puzzles, found: Vec::new() };
    Stream::new(Kernel::fastest()).run(&mut feed, &Budget::default());
    let mut shared = 0;
    for (puzzle, (pair, _)) in puzzles.iter().zip(feed.found) {
        let listed = |kernel| solutions(&mut Vector(kernel, WorkLimit::Unlimited), puzzle, MOST);
        let listed = Kernel::supported().map(listed).all_equal_value().unwrap();
        assert!(listed.starts_with(&pair));
        if listed.len() < MOST {
            let sorted =
                |grids: &[Candidates]| grids.iter().map(|grid| grid.0).sorted().collect_vec();
            assert_eq!(sorted(&listed), sorted(&solutions(&mut native, puzzle, MOST)));
            shared += usize::from(listed.len() > 10);
        }
    }
    assert!(shared > 10);
}

#[test]
fn a_stream_gives_up_a_slow_puzzle_and_stops_when_canceled() {
    let text = include_str!("../../../tests/cases/puzzles/impossible-slowly.txt");
    let slow = crate::Problem::parse(text).unwrap().instance().unwrap();
    let slow = Candidates::of_instance(&slow).unwrap();
    let puzzles = [slow, Candidates::BLANK];
    let ends = |budget: &Budget| {
        let mut feed = Pairs { puzzles: &puzzles, found: Vec::new() };
        Stream::new(Kernel::fastest()).run(&mut feed, budget);
        feed.found.into_iter().map(|(_, end)| end).collect_vec()
    };
    assert_eq!(ends(&Budget::default()), [Some(End::GaveUp(None)), Some(End::StoppedByCaller)]);
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(ends(&Budget::new(None, Some(cancel)))[0], None);
}
