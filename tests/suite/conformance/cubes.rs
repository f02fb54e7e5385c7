//! Cubes against brute force, with and without proofs.

use std::time::Duration;

use proptest::prelude::*;
use trichrome::generate::GraphFamily;
use trichrome::{Backend, CubeOptions, Instance, Meaning, Options, Problem, Status, Task};

use super::backends::{all_approaches, answers_are, conforms};
use super::limits::random_limits;
use super::oracle::{random_case, seeded};
use crate::program::Sandbox;

fn with_cubes(count: usize) -> Vec<Options> {
    all_approaches().into_iter().map(|options| options.cubes(CubeOptions::new(count))).collect()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn cubes_add_up_to_the_oracles_answers(case in random_case(6, 4), count in 1..30usize) {
        conforms(&case, &with_cubes(count));
    }

    #[test]
    fn cubes_allow_for_limits_on_classes(case in random_case(6, 3), limits in random_limits(), count in 2..20usize) {
        let mut solutions = case.solutions();
        solutions.retain(|colors| limits.hold(colors, case.colors));
        answers_are(&case, &limits.instance(&case), &solutions, &with_cubes(count)[..2]);
    }

    #[test]
    fn cubes_with_proofs_give_a_certificate_of_the_oracles_answer(
        case in random_case(6, 4),
        meaning in prop::sample::select(&[Meaning::Labeled, Meaning::UpToRenaming][..]),
        count in 1..8usize,
    ) {
        let (instance, sandbox) = (case.instance(), Sandbox::new());
        let problem = Problem::new(instance.graph().clone(), instance.lists().clone()).with_colors(case.colors);
        let options = Options::new().meaning(meaning).threads(2).cubes(CubeOptions::new(count).with_proofs());
        let answer = trichrome::unique(&instance, &options).unwrap();
        prop_assert_eq!(answer.status(), [Status::None, Status::Unique, Status::Multiple][case.count(meaning).min(2) as usize]);
        trichrome::certify(&problem, &answer, sandbox.path(), &options).unwrap();
        let certificate = trichrome::verify(sandbox.path(), Some(&problem), &options).unwrap();
        prop_assert_eq!(certificate.claim(), answer.status());
        let is_split = instance.graph().large_clique().len() <= case.colors;
        prop_assert_eq!(certificate.cube_count().is_some(), is_split && answer.status() != Status::Multiple);
    }
}

#[test]
fn cubes_that_outlast_their_time_are_split_and_lose_no_coloring() {
    let graph = trichrome::generate_graph(&GraphFamily::Queen { rows: 4, columns: 5 }).unwrap();
    let (instance, sandbox) = (Instance::new(graph, 7).unwrap(), Sandbox::new());
    let cubes = CubeOptions::new(1).cube_time(Duration::from_millis(1)).out(sandbox.path());
    let options = Options::new().backend(Backend::Native).threads(2);
    let (whole, split) =
        (trichrome::count(&instance, &options), trichrome::count(&instance, &options.cubes(cubes)));
    assert_eq!(split.unwrap().count(), whole.unwrap().count());
    assert!(sandbox.path().join("records/1.1.json").exists());
}

#[test]
fn the_backends_of_a_crosscheck_share_no_cubes() {
    let (sandbox, puzzle) =
        (Sandbox::new(), Problem::parse("................").unwrap().instance().unwrap());
    let options = Options::new().cubes(CubeOptions::new(4).out(sandbox.path().join("run")));
    assert!(trichrome::crosscheck(&puzzle, Task::Count, &options).unwrap().agree());
    assert!(!sandbox.path().join("run").exists());
}
