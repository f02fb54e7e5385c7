//! trichrome's own JSON.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{PUZZLE, assert_refused, count, digits, parse, read_all};
use crate::program::{Sandbox, run};

fn puzzle(mut keys: Value) -> String {
    keys["format"] = json!("trichrome-puzzle");
    keys.to_string()
}

fn with_rule(rule: Value) -> String {
    puzzle(json!({"size": 4, "rules": ["windoku", rule]}))
}

#[test]
fn version_1_is_read_as_it_was() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/puzzles-v1.json");
    let sandbox = Sandbox::new().with("file", std::fs::read(path).unwrap());
    let found = sandbox.run("unique file --json --expect unique").exits(0).objects();
    let written: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let grid = |puzzle: &Value| {
        puzzle["solution"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row.as_str().unwrap().replace('.', "0"))
            .join("")
    };
    assert_eq!(
        found.iter().map(|it| it["grid"].as_str().unwrap()).collect_vec(),
        written.iter().map(grid).collect_vec()
    );
    sandbox.run("check file file").exits(0).prints("4 valid");
}

#[test]
fn the_example_has_one_solution() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/killer.json");
    run(&format!("unique '{path}' --expect unique")).exits(0);
}

#[test]
fn givens_may_be_written_in_many_ways() {
    let cells = digits(PUZZLE);
    let rows = (0..9).map(|row| &PUZZLE[9 * row..][..9]).collect_vec();
    let spaced = rows
        .iter()
        .map(|row| format!("{} {} | {}", &row[..3], &row[3..6], &row[6..]))
        .collect_vec();
    let givens = cells.iter().enumerate().filter(|(_, digit)| **digit > 0);
    let givens: serde_json::Map<_, _> = givens
        .map(|(at, digit)| (format!("r{}c{}", at / 9 + 1, at % 9 + 1), json!(digit)))
        .collect();
    let grids = [
        json!(PUZZLE),
        json!(rows),
        json!(spaced),
        json!(cells),
        json!(cells.chunks(9).collect_vec()),
    ];
    for keys in
        grids.map(|grid| json!({"grid": grid})).into_iter().chain([json!({"givens": givens})])
    {
        assert_eq!(read_all(puzzle(keys.clone())), [Ok(cells.clone())], "{keys}");
    }
    let large = (0..12).map(|row| format!("{} . . . . . . . . . . .", row + 1)).collect_vec();
    assert_eq!(read_all(puzzle(json!({"grid": large})))[0].as_ref().unwrap()[132], 12);
}

#[test]
fn the_board_is_as_stated() {
    let jigsaw = ["aaab", "cabb", "ccdb", "cddd"];
    for (keys, expected) in [
        (json!({"size": 4}), 288),
        (json!({"boxes": "2x2"}), 288),
        (json!({"size": 4, "boxes": "none"}), 576),
        (json!({"regions": jigsaw}), 96),
        (json!({"regions": ["....", ".aa.", ".aa.", "...."]}), 168),
        (json!({"size": 4, "pencilmarks": {"r1c1 r4c4": [1]}}), 18),
        (json!({"size": 4, "pencilmarks": {"a1": [1, 2, 4]}}), 216),
        // The shared box leaves 288 / 24 ways for the second grid.
        (json!({"size": 4, "grids": "r1c1 r3c3"}), 288 * 12),
    ] {
        assert_eq!(count(&puzzle(keys.clone())), expected, "{keys}");
    }
    assert_eq!(parse(&puzzle(json!({"grids": "samurai"}))).graph().vertex_count(), 369);
}

#[test]
fn a_slip_is_refused_with_its_place_and_cause() {
    for (text, message) in [
        (puzzle(json!({"version": 2})), "reads up to version 1"),
        (puzzle(json!({"cages": []})), "the key \"cages\" is not known"),
        (format!("// mine\n{}", puzzle(json!({"grid": PUZZLE}))), "file:1: the JSON is malformed"),
        (puzzle(json!({"size": 1000})), "from 1 to 144"),
        (puzzle(json!({"boxes": 3})), "\"boxes\": 3 is neither"),
        (puzzle(json!({"grid": ["....", "...", "....", "...."]})), "row 2 has 3 cells, not 4"),
        (puzzle(json!({"grid": ["....", ".5..", "....", "...."]})), "r2c2 holds 5"),
        (puzzle(json!({"givens": {"r10c1": 1}})), "r10c1 is outside the grid"),
        (puzzle(json!({"size": 4, "grids": "r1c1 r2c2"})), "share whole boxes"),
        (
            puzzle(json!({"size": 4, "grids": "r1c1 r3c3", "rules": ["rising-diagonal"]})),
            "single diagonal",
        ),
        (with_rule(json!("killer")), "rule 2: there is no rule \"killer\""),
        (with_rule(json!("cage")), "rule 2: it needs \"cells\""),
        (with_rule(json!({"rule": "cage", "cells": "r1c1", "total": 3})), "unknown key \"total\""),
        (with_rule(json!({"rule": "windoku", "cells": "r1c1"})), "the key \"cells\" is not known"),
        (
            with_rule(json!({"rule": "cage", "cells": "r1c1", "sum": "x"})),
            "rule 2 (\"cage\" at \"r1c1\"): its \"sum\" is \"x\"",
        ),
        (with_rule(json!({"rule": "cage", "cells": "r1c1 r1c5"})), "r1c5 is outside the grid"),
        (with_rule(json!({"rule": "cage", "cells": "r1c1 1,2"})), "\"1\" is not a cell"),
        (
            "{\"rules\": [{\"rule\": \"windoku\"}],\n\"rules\": [{\"rule\": \"diagonal\"}]}".into(),
            "file:2: the JSON is malformed: the key \"rules\" stands twice",
        ),
        (
            "{\"format\": \"trichrome-puzzle\",\n\"size\": 4,\n}".into(),
            "file:3: the JSON is malformed",
        ),
    ] {
        assert_refused(&text, message);
    }
}

#[test]
fn the_rules_can_be_set_aside_or_added_to() {
    let counted = |rule: Value, flags: &str| {
        let ran = run(&format!("count '{}' --json {flags}", with_rule(rule)));
        ran.exits(0).object()["count"].clone()
    };
    assert_eq!(counted(json!("unheard-of"), "--ignore-file-rules"), "288");
    assert_eq!(counted(json!({"rule": "odd", "cells": "a1"}), "--ignore-file-rules"), "288");
    assert_eq!(counted(json!({"rule": "odd", "cells": "a1"}), "--rule anti-king"), "0");
}

#[test]
fn a_file_without_the_label_keeps_every_key() {
    let grid = json!(["1...", "....", "....", "...."]);
    for mut keys in [
        json!({"givens": {"r4c4": 2}}),
        json!({"pencilmarks": {"r4c4": [2, 3]}}),
        json!({"boxes": "none"}),
        json!({"rules": ["no-other-xv"]}),
        json!({"rules": ["rising-diagonal"]}),
    ] {
        keys["grid"] = grid.clone();
        let counts = [keys.to_string(), puzzle(keys), puzzle(json!({"grid": grid}))].map(|text| {
            Sandbox::new().feed("count - --json", text).exits(0).object()["count"].clone()
        });
        assert!(counts[0] == counts[1] && counts[0] != counts[2], "{counts:?}");
    }
}

#[test]
fn cells_that_look_like_a_range_or_repeat_are_refused_but_a_renban_may_be_a_loop() {
    let run = |name, cells| {
        Sandbox::new()
            .feed("count -", puzzle(json!({"size": 4, "rules": [{"rule": name, "cells": cells}]})))
    };
    run("thermometer", "r1c1-r1c4").exits(2).complains("not read as a range");
    run("thermometer", "r1c1 - r1c4").exits(2).complains("not read as a range");
    run("cage", "r1c1 r1c2 r1c1").exits(2).complains("it lists r1c1 twice");
    run("renban", "r1c1 r1c2 r2c2 r2c1 r1c1").exits(0).prints("288");
}
