//! Exact covers with colors and multiplicities, against a trial of every set of options.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;
use trichrome::cover::{CoverBuilder, CoverProblem, solutions};
use trichrome::{Backend, Options, Status, Task};

use super::oracle::seeded;

/// Item i is primary if it has bounds. An option has 0 for each item that it lacks, 1 for one without a color, and
/// otherwise the color, which a primary item ignores.
#[derive(Clone, Debug)]
struct CoverCase {
    bounds: Vec<(u32, u32)>,
    options: Vec<Vec<usize>>,
}

const ITEMS: usize = 6;

impl CoverCase {
    fn solutions(&self) -> BTreeSet<Vec<usize>> {
        let usable = self
            .options
            .iter()
            .positions(|option| option[..self.bounds.len()].iter().any(|&it| it > 0));
        let holds = |chosen: &[usize], item: usize| {
            let uses = chosen
                .iter()
                .map(|&option| self.options[option][item])
                .filter(|&it| it > 0)
                .collect_vec();
            match self.bounds.get(item) {
                Some(&(least, most)) => (least..=most).contains(&(uses.len() as u32)),
                None => uses.len() <= 1 || (uses[0] > 1 && uses.iter().all_equal()),
            }
        };
        usable.powerset().filter(|chosen| (0..ITEMS).all(|item| holds(chosen, item))).collect()
    }

    fn problem(&self) -> CoverProblem {
        let mut builder = CoverBuilder::new();
        (self.bounds.len()..ITEMS).for_each(|item| builder.secondary(item));
        self.bounds
            .iter()
            .enumerate()
            .for_each(|(item, &(least, most))| builder.primary(item, least..=most));
        for option in &self.options {
            let used = option.iter().copied().enumerate().filter(|it| it.1 > 0);
            let (plain, colored): (Vec<_>, Vec<_>) =
                used.partition(|&(item, color)| item < self.bounds.len() || color == 1);
            builder.colored_option(plain.into_iter().map(|it| it.0), colored);
        }
        builder.build().unwrap()
    }
}

fn random_cover() -> impl Strategy<Value = CoverCase> {
    let bounds = prop_oneof![
        Just((1, 1)),
        (0..3u32, 0..3u32).prop_map(|(least, more)| (least, (least + more).max(1)))
    ];
    let option = prop::collection::vec(prop_oneof![3 => Just(0), 2 => 1..4usize], ITEMS);
    (prop::collection::vec(bounds, 0..=4), prop::collection::vec(option, 0..=10))
        .prop_map(|(bounds, options)| CoverCase { bounds, options })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_backend_finds_each_solution_once(case in random_cover()) {
        let (problem, expected) = (case.problem(), case.solutions());
        let cadical = cfg!(feature = "cadical").then_some(Backend::Cadical);
        for backend in [Backend::Xcc, Backend::Sat, Backend::Dlx].into_iter().chain(cadical) {
            let options = &Options::new().backend(backend);
            let listed = solutions(&problem, options).map(|it| it.unwrap().options().to_vec()).sorted().collect_vec();
            prop_assert!(listed.iter().eq(&expected), "{options:?}: {listed:?}");
            let [count, unique] = [Task::Count, Task::Unique].map(|task| trichrome::cover(&problem, task, options).unwrap());
            prop_assert_eq!((count.status(), count.count()), (Status::Exact, &(expected.len() as u64).into()));
            prop_assert_eq!(unique.status(), [Status::None, Status::Unique, Status::Multiple][expected.len().min(2)]);
        }
    }
}
