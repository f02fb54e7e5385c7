//! Every form, kernel and shortcut of the engine against a plain search that tries each option in and out.

use std::ops::ControlFlow;

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use trichrome_model::exact_cover::{CoverSolution, ExactCover, Item, ItemColor, Multiplicity};

use super::{XccSettings, search};
use crate::backend::search::End;
use crate::budget::Budget;
use crate::kernel::Kernel;

/// The solutions that have the `chosen` options, and others only of those that are `left`.
fn plain_count(problem: &ExactCover, chosen: &mut Vec<usize>, left: &[usize]) -> u64 {
    let times = |options: &[usize], item| {
        options.iter().filter(|&&it| problem.option(it).contains(&Item::new(item))).count() as u32
    };
    let lacking = (0..problem.primary_count())
        .find(|&item| times(chosen, item) < problem.multiplicities()[item].least);
    let Some(&next) =
        left.iter().find(|&&option| lacking.is_none_or(|item| times(&[option], item) == 1))
    else {
        return lacking.is_none().into();
    };
    let mut others = left.iter().copied().filter(|&it| it != next).collect_vec();
    let without = plain_count(problem, chosen, &others);
    chosen.push(next);
    let fits =
        |(item, color): (Item, Option<ItemColor>)| match problem.multiplicities().get(item.index())
        {
            Some(bounds) => times(chosen, item.index()) < bounds.most,
            None => problem
                .entries(next)
                .all(|own| own.0 != item || (color.is_some() && own.1 == color)),
        };
    others.retain(|&option| problem.entries(option).all(fits));
    let with = plain_count(problem, chosen, &others);
    chosen.pop();
    without + with
}

/// Its items come in runs that always go together, so that there can be many of them and yet some solutions.
/// Options that are in no solution may spread the others over many words. Those others are returned too.
fn random_problem(random: &mut fastrand::Rng, option_count: usize) -> (ExactCover, Vec<usize>) {
    let (runs, length, secondary) =
        (random.usize(1..6), random.choice([1, 1, 9, 70]).unwrap(), random.usize(..4));
    let has_slack = option_count < 40 && random.bool();
    let lone = random.choice([0, 0, 2, 2, 400]).unwrap();
    let bounds = (0..runs).map(|_| match random.u32(..3) {
        least if has_slack => Multiplicity { least, most: (least + random.u32(..3)).max(1) },
        _ => Multiplicity::ONCE,
    });
    let mut multiplicities = bounds.flat_map(|it| vec![it; length]).collect_vec();
    multiplicities.resize(runs * length + lone, Multiplicity::ONCE);
    let mut problem = ExactCover::new(multiplicities, secondary);
    problem.add_plain_option(runs * length..runs * length + lone);
    let mut candidates = vec![0];
    for _ in 0..option_count {
        for _ in 0..if lone > 0 { random.usize(..=500 / option_count) } else { 0 } {
            problem.add_plain_option([runs * length]);
        }
        candidates.push(problem.option_count());
        let own = (0..runs)
            .filter(|&run| (run == 0 && option_count > 300) || random.u8(..5) < 2)
            .collect_vec();
        let primary = own
            .iter()
            .flat_map(|run| run * length..(run + 1) * length)
            .map(|it| (Item::new(it), None));
        let others = (0..secondary).filter_map(|at| {
            let color =
                [None, Some(None), Some(Some(2 * at)), Some(Some(2 * at + 1))][random.usize(..4)]?;
            Some((Item::new(runs * length + lone + at), color.map(ItemColor::new)))
        });
        problem.add_option(primary.chain(others).collect_vec());
    }
    candidates.retain(|&option| problem.is_usable(option));
    (problem, candidates)
}

fn count(problem: &ExactCover, settings: XccSettings) -> (BigUint, Vec<CoverSolution>) {
    let mut visited = Vec::new();
    let outcome = search(problem, settings, &Budget::default(), &mut |options| {
        visited.push(CoverSolution::check(problem, options.to_vec()).unwrap());
        ControlFlow::Continue(())
    });
    assert_eq!(outcome.end, End::Exhausted);
    (outcome.count, visited)
}

#[test]
fn every_way_to_search_counts_as_the_plain_search_does() {
    let (mut random, mut total) = (fastrand::Rng::with_seed(1), 0);
    for option_count in [0, 3, 8, 14, 14, 22, 22, 70].repeat(25).into_iter().chain([320; 6]) {
        let (problem, candidates) = &random_problem(&mut random, option_count);
        let expected = plain_count(problem, &mut Vec::new(), candidates);
        total += expected;
        let kernel = random.choice(Kernel::supported().collect_vec()).unwrap();
        let ways = iproduct!(
            [0, 700, 1 << 22],
            [0, 1000, 1 << 20],
            [(u64::MAX, 1), (2, 1), (2, 3)],
            [false, true]
        );
        let mut in_order = None;
        for (table_bytes, memo_bytes, (visits, threads), is_eager) in ways {
            let settings = XccSettings {
                table_bytes,
                memo_bytes,
                visits,
                threads,
                is_eager,
                ..XccSettings::new(kernel)
            };
            let (found, visited) = count(problem, settings);
            assert_eq!(found, expected.into(), "{settings:?} {problem:?}");
            assert!(visited.len() as u64 == expected.min(visits) && visited.iter().all_unique());
            if visits == u64::MAX {
                assert_eq!(in_order.get_or_insert_with(|| visited.clone()), &visited);
            }
        }
    }
    assert!(total > 10_000, "{total}");
}

/// Dominoes on a board of two rows, of which there are a Fibonacci number of tilings.
fn dominoes(columns: usize) -> ExactCover {
    let mut problem = ExactCover::new(vec![Multiplicity::ONCE; 2 * columns], 0);
    (0..columns).for_each(|at| problem.add_plain_option([2 * at, 2 * at + 1]));
    (2..2 * columns).for_each(|at| problem.add_plain_option([at - 2, at]));
    problem
}

#[test]
fn the_memo_counts_beyond_any_machine_word() {
    let fibonacci =
        (0..300).fold((BigUint::ZERO, BigUint::from(1u8)), |(a, b), _| (b.clone(), a + b)).1;
    for threads in [1, 2] {
        let settings = XccSettings { visits: 2, threads, ..XccSettings::new(Kernel::fastest()) };
        assert_eq!(count(&dominoes(300), settings).0, fibonacci);
    }
}

#[test]
fn a_limit_or_a_budget_ends_the_search() {
    for threads in [1, 2] {
        let settings = XccSettings {
            visits: 0,
            threads,
            memo_bytes: 0,
            is_eager: true,
            ..XccSettings::new(Kernel::fastest())
        };
        let run =
            |settings, budget| search(&dominoes(80), settings, &budget, &mut |_| unreachable!());
        let limited = run(XccSettings { limit: Some(5000), ..settings }, Budget::default());
        assert!(limited.end == End::StoppedByCaller && limited.count >= 5000u32.into());
        assert_eq!(
            run(settings, Budget::new(Some(std::time::Duration::from_millis(20)), None)).end,
            End::OutOfBudget
        );
    }
}
