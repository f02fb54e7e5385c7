//! `trichrome chromatic`

use std::fs;

use serde_json::{Value, json};

use super::stopping::{signal, wait_until, with_hard_graph};
use crate::program::{Ran, Sandbox, run};

fn bounds(found: &Value) -> Value {
    json!([found["status"], found["lower"], found["upper"]])
}

/// The coloring is whole, and its last color is the upper bound.
fn assert_coloring_fits(found: &Value) {
    let colors = found["coloring"].as_object().unwrap();
    assert_eq!(colors.len(), found["vertices"]);
    assert_eq!(
        colors.values().map(|color| color.as_u64().unwrap()).max().unwrap_or(0),
        found["upper"]
    );
    assert_eq!(found["colors"], found["upper"]);
}

#[test]
fn small_graphs_get_their_chromatic_numbers_on_every_exact_backend() {
    let cases = [
        ("null", 0),
        ("three-isolated", 1),
        ("cycle6", 2),
        ("cycle5", 3),
        ("petersen", 3),
        ("k4", 4),
    ];
    for (name, colors) in cases {
        for backend in ["auto", "native", "sat", "dlx"] {
            let command = format!("chromatic @graphs/{name}.col --backend {backend} --json");
            let found = run(&command).exits(0).object();
            assert_eq!(bounds(&found), json!(["optimal", colors, colors]), "{command}");
            assert_coloring_fits(&found);
        }
    }
}

#[test]
fn the_text_says_where_each_bound_came_from() {
    run("chromatic @graphs/k4.col --classes")
        .exits(0)
        .prints("optimal, 4 colors\n4 vertices, 6 edges\n")
        .prints(
            "at least 4: a clique of 4 (greedy-clique)\nat most 4: the coloring below (first-fit)",
        )
        .prints("independent set");
}

#[test]
fn givens_and_lists_can_call_for_more_colors_or_rule_all_out() {
    let with_givens = |givens: &str| {
        let sandbox = Sandbox::new().with("g.txt", givens);
        sandbox.run("chromatic @graphs/path3.col --given g.txt --json").exits(0).object()
    };
    assert_eq!(bounds(&with_givens("1 1\n3 2\n")), json!(["optimal", 3, 3]));
    assert_eq!(bounds(&with_givens("1 red\n3 blue\n")), json!(["optimal", 3, 3]));
    assert_eq!(bounds(&with_givens("2 900000\n")), json!(["optimal", 900_000, 900_000]));
    assert_eq!(with_givens("2 7 9\n")["evidence"], "vertex 2 may take no earlier color");
    assert_eq!(with_givens("1 1\n2 1\n")["reason"], "the givens at 1 and 2 clash: both are 1");
    let cornered = with_givens("1 1\n2 1 2\n3 2\n");
    assert_eq!(bounds(&cornered), json!(["uncolorable", null, null]));
    assert!(cornered["reason"].as_str().unwrap().starts_with("no number of colors fits the lists"));
}

#[test]
fn a_loop_is_named() {
    let sandbox = Sandbox::new().with("loop.csv", "source,target\na,b\nb,b\n");
    sandbox
        .run("chromatic loop.csv")
        .exits(0)
        .prints("uncolorable")
        .prints("b is adjacent to itself");
}

#[test]
fn no_more_colors_are_tried_than_k_or_a_puzzles_own() {
    run("chromatic @graphs/petersen.col -k 2 --expect uncolorable").exits(0);
    run("chromatic @graphs/petersen.col -k 7").exits(0).prints("optimal, 3 colors");
    let solved = run("chromatic @puzzles/newspaper.tsv --json").exits(0).object();
    assert_eq!(bounds(&solved), json!(["optimal", 9, 9]));
    assert_eq!(solved["grid"], run("solve @puzzles/newspaper.tsv --json").object()["grid"]);
    run("chromatic @puzzles/misprint.tsv --expect uncolorable").exits(0);
}

#[test]
fn a_collection_gets_a_line_or_a_row_for_each_graph() {
    let sandbox = Sandbox::new().with("three.g6", "A_\nBw\nDhc\n");
    sandbox.run("chromatic three.g6").exits(0).prints("three.g6:3  optimal  3 colors  ");
    sandbox
        .run("chromatic three.g6 --csv")
        .prints("instance,vertices,edges,colors,status,lower,upper,")
        .prints("three.g6:2,3,3,3,optimal,3,3,");
    assert_eq!(sandbox.run("chromatic three.g6 --summary --json").object(), json!({"optimal": 3}));
    sandbox.run("chromatic three.g6 --expect bounded").exits(1);
    sandbox.run("chromatic three.g6 --expect unique").exits(2).complains("optimal, bounded");
}

#[test]
fn a_timeout_prints_both_bounds_and_the_best_coloring() {
    for backend in ["auto", "native", "sat"] {
        let command = format!("chromatic hard.col --timeout 0.3 --json --backend {backend}");
        let ran = with_hard_graph().run(&command).exits(3);
        let found = ran.object();
        assert_eq!([&found["status"], &found["reason"]], ["bounded", "time ran out"]);
        assert!(found["lower"].as_u64() < found["upper"].as_u64());
        assert!(found["lower_by"].is_string() && found["upper_by"].is_string());
        assert_coloring_fits(&found);
        assert_eq!(ran.err, "", "the live bounds are only for a terminal");
    }
}

#[test]
fn ctrl_c_prints_both_bounds_and_the_best_coloring() {
    let sandbox = with_hard_graph();
    let child = sandbox.command("chromatic hard.col --threads 1 --json").spawn().unwrap();
    wait_until(|| fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() > 10);
    signal("INT", child.id());
    let found = Ran::of("chromatic", child.wait_with_output().unwrap()).exits(130).object();
    assert_eq!([&found["status"], &found["reason"]], ["bounded", "interrupted"]);
    assert_coloring_fits(&found);
}

#[test]
fn greedy_cannot_close_a_gap() {
    run("chromatic @graphs/cycle5.col --backend greedy").exits(3).prints("bounded, 2 to 3 colors");
}

#[test]
fn a_technique_can_be_switched_off() {
    let lower_by = |flags: &str| {
        let command = format!("chromatic @graphs/petersen.col --threads 1 --json {flags}");
        run(&command).exits(0).object()["lower_by"].clone()
    };
    assert_eq!(lower_by(""), "native");
    assert_ne!(lower_by("--without native"), "native");
    run("chromatic @graphs/petersen.col --without luck").exits(2).complains("low-degree");
}

#[test]
fn solve_has_the_same_techniques() {
    let sandbox = Sandbox::new();
    sandbox.run("generate graph mycielski 7 -o m.col").exits(0);
    sandbox.run("solve m.col -k 7 --timeout 60 --expect uncolorable").exits(0);
    sandbox.run("generate graph planted 300 0.5 -k 15 -o p.col").exits(0);
    sandbox.run("solve p.col -k 15 --timeout 60 --expect colorable").exits(0);
}

#[test]
fn a_quick_search_ends_by_itself_and_repeats_exactly() {
    let sandbox = Sandbox::new();
    sandbox.run("generate graph random 300 0.5 --seed 1 -o dense.col").exits(0);
    let quick = |flags| {
        sandbox.run(&format!("chromatic dense.col --quick --json {flags}")).exits(3).object()
    };
    let (found, greedy) = (quick(""), quick("--without tabu,vertex-weights,edge-weights"));
    assert_coloring_fits(&found);
    assert_eq!(found["coloring"], quick("--threads 1")["coloring"]);
    // networkx takes 47 colors largest first, and 42 by DSATUR.
    assert_eq!(greedy["upper_by"], "dsatur");
    assert_eq!(greedy["upper"], 42);
    assert!(found["upper"].as_u64() < greedy["upper"].as_u64());
    sandbox.run("chromatic dense.col --quick --backend sat").exits(2);
}

#[test]
fn a_summary_of_many_tiny_graphs_has_the_totals_of_their_single_answers() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut lines = Vec::new();
    for count in (0..3000usize).map(|at| if at % 100 == 50 { 30 } else { 1 + at % 12 }) {
        let mut bits = (0..count * (count - 1) / 2).map(|_| random.u8(..2)).collect::<Vec<_>>();
        bits.resize(bits.len().next_multiple_of(6), 0);
        let matrix = bits.chunks(6).map(|six| six.iter().fold(0, |all, bit| 2 * all + bit));
        lines.push(String::from_iter(
            [count as u8].into_iter().chain(matrix).map(|it| char::from(it + 63)),
        ));
    }
    // These end a batch: a comment, sparse6, a line that is too short, and one with stray bits.
    lines.splice(500..500, ["# more", ":Fa@x^", "D?", "A@"].map(String::from));
    let sandbox = Sandbox::new().with("many.g6", lines.join("\r\n"));
    let [singly, summary] =
        ["", "--summary"].map(|flag| sandbox.run(&format!("chromatic many.g6 {flag}")).exits(2));
    assert!(
        summary.out.starts_with("3001 instances: 3001 optimal\n  ")
            && summary.out.contains(" with 4 colors\n")
    );
    assert!(singly.out.ends_with(&summary.out), "{}", summary.out);
    assert_eq!(summary.complains("many.g6:504").err, singly.err);
}
