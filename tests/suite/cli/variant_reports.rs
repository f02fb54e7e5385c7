//! What the reports and pictures say of rules, constraints and overlapping grids.

use itertools::Itertools;
use serde_json::{Value, json};
use trichrome_model::sudoku::VariantRule;

use crate::program::Sandbox;

/// The only solution of [`puzzle`] with [`GIVENS`].
const SOLUTION: &str = "4132234114233214";
const GIVENS: &str = ".....3..1.2....4";

fn puzzle(grid: &str, rules: Value) -> Sandbox {
    let puzzle = json!({"format": "trichrome-puzzle", "size": 4, "grid": grid, "rules": rules});
    Sandbox::new().with("p.json", puzzle.to_string())
}

fn cage(cells: &str, sum: u32) -> Value {
    json!({"rule": "cage", "cells": cells, "sum": sum})
}

#[test]
fn an_impossible_sum_is_an_answer_that_names_its_cage() {
    let sandbox = puzzle(GIVENS, json!([cage("r4c1 r4c2", 5), cage("r1c1 r1c2", 8)]));
    let words = "the cage of 8 at r1c1 r1c2";
    sandbox
        .run("solve p.json")
        .exits(0)
        .prints("2 cages, 4 givens")
        .prints(&format!("{words} cannot be met\n"));
    let found = sandbox.run("explain p.json --json").exits(0).object();
    assert_eq!((&found["status"], &found["core_kind"]), (&json!("none"), &json!("rules")));
    assert_eq!((&found["core"], &found["core_rules"]), (&json!([]), &json!([words])));
    assert_eq!(found["repair_rules"], json!([words]));
    sandbox.run("explain p.json --csv").exits(0).prints("core_rules").prints(words);
    for view in ["--givens", "--explain"] {
        let picture = sandbox.run(&format!("draw p.json {view}")).exits(0).prints("cannot be met");
        assert_eq!(picture.out.matches("class=\"fault\"").count(), 1);
    }
}

#[test]
fn a_clash_that_takes_a_search_points_to_explain() {
    let sandbox = puzzle(&".".repeat(16), json!([cage("r1c1 r1c2", 3), cage("r1c3 r1c4", 4)]));
    sandbox.run("unique p.json").exits(0).prints("`trichrome explain` names");
    sandbox.run("explain p.json").exits(0).prints("These 2 rules cannot stand together, though");
}

#[test]
fn givens_that_clash_by_a_cage_have_it_in_their_core() {
    let sandbox = puzzle(".....1....1.....", json!([{"rule": "cage", "cells": "r2c2 r2c3 r3c3"}]));
    let found = sandbox.run("explain p.json --json").exits(0).object();
    assert_eq!(found["core"], json!(["b2", "c3"]));
    assert_eq!(found["core_rules"], json!(["the cage at r2c2 r2c3 r3c3"]));
}

#[test]
fn a_dot_is_not_spare_where_all_dots_are_given() {
    let digit = |at: usize| SOLUTION.as_bytes()[at];
    let pairs =
        (0..16).array_combinations().filter(|&[a, b]| b == a + 4 || (b == a + 1 && b % 4 > 0));
    let dots = pairs.filter(|&[a, b]| digit(a).abs_diff(digit(b)) == 1);
    let cell = |at| format!("r{}c{}", at / 4 + 1, at % 4 + 1);
    let dots = dots.map(|pair| json!({"rule": "white-dot", "cells": pair.map(cell)}));
    let rules = dots.chain([json!({"rule": "no-other-white-dots"})]).collect();
    let found = puzzle(GIVENS, rules).run("explain p.json --json").exits(0).object();
    assert_eq!(found["spare_rules"], json!(["the rule that all white dots are given"]));
}

#[test]
fn check_names_a_broken_rule_and_draw_marks_it() {
    let rules = json!([cage("r1c1 r1c2", 5), {"rule": "thermometer", "cells": "r1c3 r1c4"}]);
    let sandbox = puzzle(GIVENS, rules).with("key", SOLUTION);
    let words = "the thermometer at r1c3 r1c4";
    sandbox.run("check p.json key").exits(1).prints(&format!("{words} is broken"));
    let conflicts = &sandbox.run("check p.json key --json").exits(1).object()["conflicts"];
    assert_eq!(conflicts, &json!([{"kind": "rule", "vertices": ["a3", "a4"], "rule": words}]));
    let picture =
        sandbox.run("draw p.json --check key").exits(0).prints(&format!("{words} is broken"));
    assert_eq!(picture.out.matches("class=\"fault\"").count(), 1);
    let found = sandbox.run("inspect p.json --json").exits(0).object();
    assert_eq!((&found["constraints"], &found["rules"][1]), (&json!(2), &json!(words)));
}

#[test]
fn the_constraints_of_a_graph_are_named() {
    let same =
        json!({"constraint": "relation", "vertices": ["a", "c"], "allowed": [[1, 2], [2, 1]]});
    let sandbox = Sandbox::new()
        .with("g.csv", "from,to\na,b\nb,c\n")
        .with("c.json", json!([same]).to_string());
    let (sandbox, flags) = (sandbox.with("key", "a 1\nb 2\nc 1\n"), "-k 2 --constraints c.json");
    let words = "constraint 1 (the relation on a c)";
    let conflicts =
        &sandbox.run(&format!("check g.csv key {flags} --json")).exits(1).object()["conflicts"];
    assert_eq!(conflicts, &json!([{"kind": "constraint", "vertices": ["a", "c"], "rule": words}]));
    sandbox
        .run(&format!("explain g.csv {flags}"))
        .exits(0)
        .prints("1 constraint\n")
        .prints(&format!("This constraint cannot be met:\n  {words}"));
    sandbox
        .run(&format!("draw g.csv {flags} --explain --to dot"))
        .exits(0)
        .prints(words)
        .prints("penwidth=4");
}

#[test]
fn overlapping_grids_keep_their_gaps_in_every_report() {
    let board = json!({"format": "trichrome-puzzle", "size": 4, "grids": "r1c1 r3c3", "givens": {"r6c6": 2}});
    let sandbox = Sandbox::new().with("p.json", board.to_string());
    let solved = sandbox.run("solve p.json --json").exits(0);
    let grid = solved.object()["grid"].as_str().unwrap().to_owned();
    assert_eq!((grid.len(), &grid[35..]), (36, "2"));
    assert_eq!(
        grid.chars().positions(|digit| digit == '0').collect_vec(),
        [4, 5, 10, 11, 24, 25, 30, 31]
    );
    let sandbox = sandbox.with("key", solved.out);
    sandbox.run("check p.json key").exits(0);
    sandbox
        .run("solve p.json")
        .prints("2 overlapping 4×4 grids")
        .prints("  └──────┼──────┼──────┤\ne        │");
    assert_eq!(
        sandbox
            .run("count p.json --list --limit 1")
            .out
            .lines()
            .next()
            .unwrap()
            .matches('.')
            .count(),
        8
    );
    sandbox.run("draw p.json").exits(0).prints("M122 122h192v192h-192z");
    sandbox.run("draw p.json --to dot").exits(0).prints("label=\"f6\\n[2]\"");
}

#[test]
fn an_unfinished_explanation_of_rules_says_so() {
    let rules = json!([cage("r1c1 r1c2", 3), cage("r1c3 r1c4", 4), cage("r4c1 r4c2", 5)]);
    // It shows that there is no solution, and then cannot answer.
    let solver = "--backend \"exec:sh -c 'test -e asked || { touch asked; echo s UNSATISFIABLE; exit; }; sleep 5'\"";
    if cfg!(target_os = "linux") {
        let command = format!("explain p.json {solver} --timeout 1 --json");
        let found = puzzle(&".".repeat(16), rules).run(&command).exits(3).object();
        assert_eq!((&found["status"], &found["core_minimal"]), (&json!("none"), &json!(false)));
        assert_eq!(found["core_rules"].as_array().unwrap().len(), 3);
    }
}

#[test]
fn every_rule_has_a_mark_or_a_caption() {
    let (pair, line) = ("r1c1 r1c2", "r1c1 r1c2 r2c3 r2c4");
    for &name in VariantRule::NAMES {
        let mut rule = match name {
            "cage" | "sum" => json!({"cells": line, "sum": 12}),
            "little-killer" => json!({"at": "r0c0", "direction": "down-right", "sum": 20}),
            "kenken" => json!({"cells": pair, "operation": "*", "result": 12}),
            "arrow" => json!({"circle": pair, "line": "r2c3 r2c4"}),
            "white-dot" | "black-dot" | "x" | "v" | "greater-than" => json!({"cells": pair}),
            "quadruple" => json!({"cells": line, "digits": [1, 2]}),
            "clones" | "same-digits" => json!({"sets": [pair, "r4c4 r4c5"]}),
            "indexer" => json!({"cells": pair, "of": "row"}),
            "sandwich" | "x-sum" => json!({"at": "r7c2", "sum": 9}),
            "skyscraper" => json!({"at": "r2c7", "count": 2}),
            "pairs" => json!({"cells": line, "allowed": [[1, 2]], "name": "<script>"}),
            _ if name.starts_with("no") || name == "disjoint-groups" => json!({}),
            _ => json!({"cells": line}),
        };
        let has_mark = rule != json!({});
        rule["rule"] = name.into();
        let sandbox =
            Sandbox::new().with("p.json", json!({"size": 6, "rules": [rule]}).to_string());
        let picture = sandbox.run("draw p.json").exits(0).out;
        let shown = if has_mark { format!("class=\"rule {name}\"") } else { ".</text>".into() };
        assert!(picture.contains(&shown), "{name}: {picture}");
        assert!(!picture.contains("NaN") && !picture.contains("<script"), "{name}: {picture}");
    }
}
