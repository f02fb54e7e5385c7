//! `--constraints`: relations, sums and automata on any graph.

use itertools::Itertools;
use serde_json::{Value, json};

use super::PUZZLE;
use crate::program::{Ran, Sandbox};

fn counted(constraints: &Value, flags: &str) -> Ran {
    let sandbox =
        Sandbox::new().with("path.edges", "a b\nb c\nc d\n").with("file", constraints.to_string());
    sandbox
        .with("fixed", "a,Wed\n")
        .run(&format!("count path.edges -k 3 --constraints file --json {flags}"))
}

/// How many colorings of that path pass `test`, by brute force.
fn colorings_with(test: fn(&[usize]) -> bool) -> String {
    let all = (0..4).map(|_| 1..=3).multi_cartesian_product();
    all.filter(|it| it.windows(2).all(|pair| pair[0] != pair[1]) && test(it)).count().to_string()
}

#[test]
fn each_kind_counts_as_brute_force_does() {
    let all = ["a", "b", "c", "d"];
    type Test = fn(&[usize]) -> bool;
    let cases: [(Value, Test); 4] = [
        (
            json!({"constraint": "relation", "vertices": ["d", "a"], "allowed": [[1, 2], [3, 3]]}),
            |it| [(1, 2), (3, 3)].contains(&(it[3], it[0])),
        ),
        (
            json!({"constraint": "linear", "vertices": all, "weights": {"1": 1}, "max": 1, "comment": "one room"}),
            |it| it.iter().filter(|&&color| color == 1).count() <= 1,
        ),
        (
            json!({"constraint": "linear", "terms": [["a", 2, 5], ["c", 2, -3], ["d", 1, 2]], "min": 2, "max": 4}),
            |it| {
                (2..=4).contains(
                    &(5 * i32::from(it[0] == 2) - 3 * i32::from(it[2] == 2)
                        + 2 * i32::from(it[3] == 1)),
                )
            },
        ),
        (
            json!({"constraint": "automaton", "vertices": all, "start": "low", "accept": ["high"],
                "transitions": [["low", 1, "low"], ["low", 2, "low"], ["low", 3, "high"], ["high", 2, "high"], ["high", 3, "high"]]}),
            |it| it.contains(&3) && !it.iter().skip_while(|&&color| color != 3).contains(&1),
        ),
    ];
    for (constraint, test) in cases {
        let file =
            json!({"format": "trichrome-constraints", "version": 1, "constraints": [constraint]});
        assert_eq!(counted(&file, "").exits(0).object()["count"], colorings_with(test), "{file}");
    }
}

#[test]
fn colors_share_their_names_with_the_givens() {
    let file = json!([{"constraint": "relation", "vertices": ["a", "b"], "allowed": [["Mon", "Tue"], ["Wed", "Mon"]]}]);
    let found = counted(&file, "--given fixed --list").exits(0).object();
    assert_eq!(found["count"], "4");
    assert!(
        found["solutions"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["a"] == "Wed" && it["b"] == "Mon")
    );
}

#[test]
fn each_puzzle_of_a_list_gets_the_constraints() {
    let never =
        json!([{"constraint": "relation", "vertices": ["a1", "r1c2"], "allowed": [[1, 1]]}]);
    let sandbox = Sandbox::new().with("list", format!("{PUZZLE}\n").repeat(40));
    sandbox.run(&format!("solve list --constraints '{never}'")).prints("40 uncolorable");
}

#[test]
fn a_slip_is_refused_with_its_place_and_cause() {
    let relation = |vertex: &str, allowed: Value| json!([{"constraint": "relation", "vertices": ["a", vertex], "allowed": allowed}]);
    let automaton = |transitions: Value| json!([{"constraint": "automaton", "vertices": ["a"], "start": 0, "accept": [1], "transitions": transitions}]);
    for (file, message) in [
        (relation("e", json!([[1, 2]])), "file: constraint 1: path.edges has no vertex \"e\""),
        (relation("b", json!([[0, 2]])), "\"0\" is not a color"),
        (relation("b", json!([["Mon", 1]])), "color 1 is a number"),
        (relation("b", json!([["Mon", "Tue"], ["Wed", "Mno"]])), "the last is \"Mno\", but k is 3"),
        (
            json!({"colors": ["Mon"], "constraints": relation("b", json!([["Mon", "Tue"]]))}),
            "\"Tue\" is not among",
        ),
        (json!([{"constraint": "sum"}]), "unknown choice \"sum\""),
        (
            json!([{"constraint": "linear", "terms": [["a", 1, 1]], "most": 1}]),
            "unknown key \"most\"",
        ),
        (json!([{"constraint": "linear", "terms": [["a", 1, 1]]}]), "a \"min\" or a \"max\""),
        (automaton(json!([[0, 1, 1], [0, 1, 0]])), "two transitions"),
        (automaton(json!([[0, 1, 0]])), "state \"1\" is in no transition"),
        (json!({"version": 7, "constraints": []}), "version 7"),
    ] {
        counted(&file, "").exits(2).complains(message);
    }
}
