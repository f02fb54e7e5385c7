//! Deliberately wrong backends, and how a crosscheck catches each.

use std::ops::ControlFlow;

use trichrome_model::{Color, Graph};

use super::*;
use crate::backend::{End, Failure, Native, OnSolution, Outcome, Query, Search, StandsFor};
use crate::budget::WorkLimit;
use crate::{Meaning, Problem, Status};

#[derive(Clone, Copy)]
enum Wrong {
    /// Denies that any graph with a triangle can be colored.
    FearsTriangles,
    /// Skips this many solutions, and claims to be done after the next.
    ShowsOnlyOne(usize),
    /// Skips the fifth solution.
    LosesOne,
    ColorsAllAlike,
    Stutters,
    Panics,
}

impl Search for Wrong {
    fn search(
        &mut self,
        query: &Query<'_>,
        visit: &mut OnSolution<'_>,
    ) -> Result<Outcome, Failure> {
        let graph = query.instance.graph();
        let mut solutions = Vec::new();
        Native::new(WorkLimit::Unlimited).search(query, &mut |colors, stands_for| {
            solutions.push((colors.to_vec(), stands_for));
            ControlFlow::Continue(())
        })?;
        match *self {
            Self::FearsTriangles if graph.large_clique().len() >= 3 => solutions.clear(),
            Self::FearsTriangles => {}
            Self::ShowsOnlyOne(skipped) => solutions = vec![solutions.remove(skipped)],
            Self::LosesOne => drop(solutions.remove(4)),
            Self::ColorsAllAlike => {
                solutions = vec![(vec![Color::new(0); graph.vertex_count()], StandsFor::Itself)];
            }
            Self::Stutters => solutions.insert(0, solutions[0].clone()),
            Self::Panics => panic!("deliberately"),
        }
        let _ = solutions.iter().try_for_each(|(colors, stands_for)| visit(colors, *stands_for));
        Ok(Outcome::new(End::Exhausted, &[]))
    }
}

fn crosschecker(runners: impl IntoIterator<Item = Runner>) -> Crosschecker {
    Crosschecker { runners: runners.into_iter().collect(), options: Options::new() }
}

fn beside_sat(wrong: Wrong) -> Crosschecker {
    crosschecker([Runner::new(&Options::new().backend(Backend::Sat)), Runner::impostor(wrong)])
}

fn labeled(task: Task) -> Question {
    Question { task, meaning: Meaning::Labeled }
}

/// A 4×4 puzzle with 12 solutions, none a renaming of another.
fn loose_puzzle() -> Instance {
    Problem::parse("1234............").unwrap().instance().unwrap()
}

#[test]
fn a_false_none_is_refuted_by_a_checked_coloring() {
    let verdict = beside_sat(Wrong::FearsTriangles)
        .ask(labeled(Task::Solve), &loose_puzzle(), false)
        .unwrap();
    assert!(!verdict.agree());
    assert_eq!(verdict.disputes, [Dispute::Refuted { wrong: 1, by: 0 }]);
    assert_eq!(verdict.answer().status(), Status::Colorable);
}

#[test]
fn a_false_unique_is_refuted_by_a_second_solution() {
    let mut crosschecker = beside_sat(Wrong::ShowsOnlyOne(0));
    let verdict = crosschecker.ask(labeled(Task::Unique), &loose_puzzle(), false).unwrap();
    assert_eq!(verdict.disputes, [Dispute::Refuted { wrong: 1, by: 0 }]);
    assert_eq!(verdict.answer().status(), Status::Multiple);
}

#[test]
fn equal_verdicts_with_different_unique_solutions_refute_each_other() {
    let mut crosschecker =
        crosschecker([0, 1].map(|skipped| Runner::impostor(Wrong::ShowsOnlyOne(skipped))));
    let verdict = crosschecker.ask(labeled(Task::Unique), &loose_puzzle(), false).unwrap();
    assert_eq!(verdict.disputes.len(), 2);
    assert_eq!(verdict.answer().status(), Status::Unknown);
}

#[test]
fn a_count_that_is_one_short_is_caught_and_neither_count_is_believed() {
    let verdict =
        beside_sat(Wrong::LosesOne).ask(labeled(Task::Count), &loose_puzzle(), false).unwrap();
    assert_eq!(verdict.disputes, [Dispute::Counts { fewer: 1, more: 0 }]);
    assert_eq!(verdict.answer().status(), Status::AtLeast);
}

#[test]
fn a_partial_count_above_an_exact_one_is_a_conflict() {
    let limited = Runner::new(&Options::new().backend(Backend::Dlx).limit(12));
    let mut crosschecker = crosschecker([limited, Runner::impostor(Wrong::LosesOne)]);
    let verdict = crosschecker.ask(labeled(Task::Count), &loose_puzzle(), false).unwrap();
    assert_eq!(verdict.disputes, [Dispute::Counts { fewer: 1, more: 0 }]);
}

#[test]
fn a_backend_that_breaks_the_rules_fails_alone() {
    for (wrong, message) in [
        (Wrong::ColorsAllAlike, "greedy gave an invalid coloring: vertex 2 may not take color 1"),
        (Wrong::Stutters, "greedy crashed: it gave the same solution twice"),
        (Wrong::Panics, "greedy crashed: deliberately"),
    ] {
        let verdict = beside_sat(wrong).ask(labeled(Task::Count), &loose_puzzle(), false).unwrap();
        assert!(!verdict.agree());
        assert_eq!(verdict.runs()[1].result().unwrap_err().to_string(), message);
        assert_eq!(verdict.answer().count(), &12);
    }
}

#[test]
fn a_fault_shrinks_to_the_smallest_instance_that_shows_it() {
    let question = labeled(Task::Solve);
    let mut crosschecker = beside_sat(Wrong::FearsTriangles);
    let small = crosschecker.shrink(question, &loose_puzzle()).unwrap();
    let graph = small.graph();
    assert_eq!((graph.vertex_count(), graph.edge_count(), small.color_count()), (3, 3, 3));
    assert!(small.lists().is_empty());

    let harmless = Instance::new(Graph::new(2, [(0, 1)]).unwrap(), 2).unwrap();
    assert!(crosschecker.shrink(question, &harmless).is_none());
}
