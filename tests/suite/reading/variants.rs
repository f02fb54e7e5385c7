//! Rules, regions and boxes.

use itertools::Itertools;
use serde_json::json;

use super::{patterned, table};
use crate::program::{Ran, Sandbox};

const EMPTY: &str = "................";
const REGIONS: &str = "aaab\ncabb\nccdb\ncddd\n";

/// How many 4×4 Latin squares have no digit twice in any of `houses`, by brute force.
fn squares_with(houses: &[Vec<usize>]) -> String {
    let squares =
        (0..4).map(|_| (0..4).permutations(4)).multi_cartesian_product().map(|rows| rows.concat());
    let columns = (0..4).map(|column| (column..16).step_by(4).collect_vec()).collect_vec();
    let holds = |square: &Vec<usize>| {
        columns.iter().chain(houses).all(|house| house.iter().map(|&at| square[at]).all_unique())
    };
    squares.filter(holds).count().to_string()
}

fn houses(map: &str) -> Vec<Vec<usize>> {
    map.replace('\n', "")
        .chars()
        .zip(0..)
        .filter(|(symbol, _)| *symbol != '.')
        .into_group_map()
        .into_values()
        .collect()
}

fn counted(content: &str, flags: &str) -> Ran {
    Sandbox::new()
        .with("file", content)
        .with("map", REGIONS)
        .run(&format!("crosscheck file --task count --json {flags}"))
}

#[test]
fn each_rule_counts_as_brute_force_does() {
    let boxes = houses("aabbaabbccddccdd");
    let pairs = |steps: [usize; 2]| {
        let is_move = |pair: &Vec<usize>| {
            let distances =
                [(pair[0] / 4).abs_diff(pair[1] / 4), (pair[0] % 4).abs_diff(pair[1] % 4)];
            distances.into_iter().sorted().eq(steps)
        };
        (0..16).combinations(2).filter(is_move).collect_vec()
    };
    for (flags, all) in [
        ("--rule latin", vec![]),
        ("--rule diagonal", [boxes.clone(), houses("a..b.ab..ba.b..a")].concat()),
        ("--rule windoku", [boxes.clone(), houses(".....aa..aa.....")].concat()),
        ("--rule anti-knight", [boxes.clone(), pairs([1, 2])].concat()),
        ("--rule anti-king --rule latin", pairs([1, 1])),
        ("--regions map", houses(REGIONS)),
    ] {
        assert_eq!(counted(EMPTY, flags).exits(0).object()["count"], squares_with(&all), "{flags}");
    }
}

#[test]
fn a_file_is_read_with_the_rules_that_it_declares() {
    let grid = "....\n".repeat(4);
    let map = REGIONS.lines().collect_vec();
    let standard = json!({"Name": "Standard"});
    for (content, flags) in [
        (format!("{grid}\n{REGIONS}"), "--regions map"),
        (format!("{REGIONS}\n{grid}"), "--regions map"),
        (format!("{EMPTY} {}", map.concat()), "--regions map"),
        (json!({"grid": EMPTY, "regions": map}).to_string(), "--regions map"),
        (format!("id,puzzle,variant\n1,{EMPTY},x\n"), "--rule diagonal"),
        (format!("Rules:\n- Normal sudoku rules apply\n- Anti-knight\n{EMPTY}"), "--rule anti-knight"),
        (format!("Rules: Fill each row, column and 2x2 box with the digits 1 to 4.\n{EMPTY}"), ""),
        (json!({"meta": {"rules": "diagonal"}, "grid": EMPTY}).to_string(), "--rule diagonal"),
        (json!({"isDiagonal": true, "grid": EMPTY}).to_string(), "--rule diagonal"),
        (format!("# Rules: Sudoku X\n{EMPTY}"), "--rule diagonal"),
        (json!({"variant": "anti-knight", "puzzles": [EMPTY]}).to_string(), "--rule anti-knight"),
        (json!({"grid": EMPTY, "diagonal+": true, "diagonal-": true, "antiking": false}).to_string(), "--rule diagonal"),
        (json!({"grid": EMPTY, "Rules": [standard, {"Name": "Regions", "Data": ["....", ".aa.", ".aa.", "...."]}]}).to_string(), "--rule windoku"),
        (json!({"grid": EMPTY, "rules": "Normal sudoku rules apply."}).to_string(), ""),
        (format!("<games><game data='{EMPTY}' variant='hyper'/></games>"), "--rule windoku"),
    ] {
        let [declared, flagged] = [counted(&content, ""), counted(EMPTY, flags)].map(|ran| ran.exits(0).object());
        assert_eq!([&declared["edges"], &declared["count"]], [&flagged["edges"], &flagged["count"]], "{content}");
    }
}

#[test]
fn rules_of_the_whole_board_need_only_their_names() {
    assert_eq!(super::count(&format!("Rules: disjoint groups\n{EMPTY}")), 168);
    assert_eq!(super::count(&json!({"grid": EMPTY, "nonconsecutive": true}).to_string()), 0);
}

#[test]
fn rules_without_their_clues_are_refused_by_name() {
    for (content, message) in [
        (
            json!({"grid": EMPTY, "Rules": [{"Name": "Standard"}, {"Name": "Thermo"}]}).to_string(),
            "\"Thermo\"",
        ),
        (json!({"grid": EMPTY, "killercage": [{"value": 7}]}).to_string(), "\"killercage\""),
        (format!("Variant: killer\n{EMPTY}"), "\"killer\""),
        (format!("Rules: samurai\n{EMPTY}"), "declares a samurai"),
        (format!("Rules: jigsaw\n{EMPTY}"), "has no regions"),
    ] {
        counted(&content, "").exits(2).complains(message);
        assert_eq!(counted(&content, "--ignore-file-rules").exits(0).object()["count"], "288");
    }
    counted(&format!("Sunday's windoku\n{EMPTY}"), "")
        .exits(0)
        .complains("file:1: the text mentions \"windoku\"");
    counted(&format!("{}\n{}", "....\n".repeat(4), REGIONS.replacen('b', "a", 1)), "")
        .exits(2)
        .complains("region a has 5 cells");
}

#[test]
fn boxes_come_from_the_borders_or_are_suggested() {
    let tall = patterned(3, 2, 1);
    Sandbox::new()
        .feed("solve -", table(&tall, ".", ""))
        .exits(0)
        .prints("uncolorable")
        .prints("but not with --box 3x2");
    let walled = table(&tall, ".", "")
        .lines()
        .map(|row| format!("{}|{}|{}\n", &row[..2], &row[2..4], &row[4..]))
        .join("");
    Sandbox::new().feed("solve - --expect colorable", walled).exits(0).prints("3x2 boxes");
    Sandbox::new().feed("solve -", "1....\n".repeat(5)).exits(2).complains("--rule latin");
}

#[test]
fn a_variant_is_drawn_and_survives_the_map() {
    let sandbox = Sandbox::new().with("file", format!("1234\n....\n....\n....\n\n{REGIONS}"));
    sandbox
        .run("solve file")
        .prints("  ┌───────────┬───┐\na │[1] [2] [3]│[4]│\n  ├───┐   ┌───┘   │\n");
    sandbox.run("encode file --rule anti-king -o x").exits(0);
    let edges = sandbox.run("solve file --rule anti-king --json").object()["edges"].clone();
    assert_eq!(sandbox.feed("decode x.map - --json", "UNSAT").exits(0).object()["edges"], edges);
}

#[test]
fn a_key_that_names_cells_stops_the_reading() {
    for rule in [
        json!([{"cells": ["R1C1", "R1C2"]}]),
        json!("r1c1<r1c2"),
        json!({"R1C1": "odd"}),
        json!([["a1", "a2"]]),
        json!([[[0, 0], [0, 1]]]),
        json!([{"cells": [0, 1]}]),
    ] {
        let content = json!({"puzzles": [{"grid": EMPTY, "dots": rule}]}).to_string();
        counted(&content, "").exits(2).complains("not read: \"dots\";");
        assert_eq!(counted(&content, "--ignore-file-rules").exits(0).object()["count"], "288");
    }
    counted(&json!({"grid": EMPTY, "hint": "Start at R1C1", "dots": []}).to_string(), "").exits(0);
}
