//! The JSON and the links of f-puzzles, beyond what each rule means.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{PUZZLE, assert_refused, count, digits, parse, read_all};
use crate::program::{Sandbox, case, run, table};

/// An empty 4×4 puzzle with these keys, and with `first` as its first cell.
pub fn fpuzzle(keys: Value, first: Value) -> String {
    let mut puzzle = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    puzzle["grid"][0][0] = first;
    puzzle.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    puzzle.to_string()
}

pub fn link(puzzle: &str) -> String {
    format!("https://www.f-puzzles.com/?load={}", lz_str::compress_to_base64(puzzle))
}

fn with_cage(cage: Value) -> String {
    fpuzzle(json!({"title": "Für Zoë ~ ??? ~", "killercage": [cage]}), json!({}))
}

#[test]
fn the_cases_get_their_statuses() {
    for row in table(&case("variants/expected.tsv")) {
        assert_eq!(run(&format!("unique @variants/{} --json", row[0])).object()["status"], row[1]);
    }
    run("unique @variants/fpuzzles-nongiven.json").complains("player's entry");
}

#[test]
fn a_cell_may_have_rules_of_its_own() {
    for (keys, first, expected) in [
        (
            json!({"title": "A", "xv": [], "antiking": false}),
            json!({"centerPencilMarks": [1]}),
            288,
        ),
        (json!({}), json!({"givenPencilMarks": [1, 2, 4]}), 216),
        (json!({"odd": [{"cell": "R1C1"}]}), json!({"givenPencilMarks": [1, 3, 4]}), 144),
        (json!({}), json!({"givenPencilMarks": [1, 3, 4], "parity": "Even"}), 72),
    ] {
        assert_eq!(count(&fpuzzle(keys, first)), expected);
    }
    let without_region = parse(&fpuzzle(json!({}), json!({"region": null})));
    assert_eq!(without_region.graph().edge_count(), 55);
}

#[test]
fn a_link_is_read_in_each_wrapping() {
    let packed =
        lz_str::compress_to_base64(&with_cage(json!({"cells": ["R1C1", "R1C2"], "value": "3"})));
    let encoded = packed.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    let links = [
        format!("https://www.f-puzzles.com/?load={packed}"),
        format!("f-puzzles.com/?load={encoded}&x=1"),
        format!("https://sudokupad.app/fpuzzles{packed}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{encoded}"),
        format!("fpuzzles{packed}"),
        packed.clone(),
    ];
    for link in &links {
        assert_eq!(run(&format!("count '{link}' --json")).exits(0).object()["count"], "48");
        assert_eq!(count(&json!({"puzzle": link}).to_string()), 48);
    }
    let file =
        format!("# mine\n{}\nfpuzzles{}\nMonday, {}\n", links.join("\n"), &packed[..30], links[0]);
    let ran =
        Sandbox::new().with("file", file).run("count file --json").exits(2).complains("file:8: ");
    assert_eq!(
        ran.objects().iter().map(|it| it["count"].clone()).collect_vec(),
        vec![json!("48"); 7]
    );
}

#[test]
fn other_links_and_damage_are_refused() {
    let whole = link(&with_cage(json!({"cells": ["R1C1"]})));
    for (text, message) in [
        (&whole[..whole.len() - 20], "the f-puzzles link is damaged: it is cut short"),
        (&whole.replace("N4Ig", "N4Ig!"), "it has a '!'"),
        (&link("[1]"), "does not unpack to a puzzle's JSON"),
        (&format!("{whole}{}", "A".repeat(40_000)), "longer than 32000 characters"),
        ("f-puzzles.com/?id=abc123", "a short f-puzzles link"),
        ("https://sudokupad.app/abcdefghij", "a short SudokuPad link"),
        ("https://sudokupad.app/sclN4IgzglgXg", "holds a drawing and not the rules"),
        ("https://sudokumaker.app/?puzzle=N4Ig", "a SudokuMaker link"),
        ("https://tinyurl.com/abc", "no link is fetched"),
    ] {
        assert_refused(text, message);
        run(&format!("solve '{text}'")).exits(2).complains(message);
    }
    // Beside a puzzle, a link only says where it is from.
    let link = "https://sudokupad.app/abcdefghij";
    for text in [format!("{link}\n{PUZZLE}\n"), json!({"url": link, "puzzle": PUZZLE}).to_string()]
    {
        assert_eq!(read_all(text), [Ok(digits(PUZZLE))]);
    }
}

#[test]
fn a_rule_that_is_unknown_or_damaged_is_refused_by_name() {
    let with = |keys| fpuzzle(keys, json!({}));
    let killer = json!([{"cell": "R0C1", "direction": "DR", "cells": ["R1C1"], "value": "3"}]);
    for (text, message) in [
        (with(json!({"nabner": [{"lines": [["R1C1", "R1C2"]]}]})), "not read: \"nabner\";"),
        (with(json!({"fog": true})), "not read: \"fog\";"),
        (with(json!({"negative": ["quadruple"]})), "not read: \"negative.quadruple\";"),
        (
            with_cage(json!({"cells": ["R1C1"], "unique": false})),
            "not read: \"killercage.unique\";",
        ),
        (
            with_cage(json!({"cells": ["R1C1"], "value": "<5"})),
            "\"killercage\" 1: its clue \"<5\" is no number",
        ),
        (with_cage(json!({"cells": ["R1C1", "R5C1"]})), "r5c1 is outside the grid"),
        (with(json!({"xv": [{"cells": ["R1C1", "R1C2"], "value": "XV"}]})), "neither X nor V"),
        (with(json!({"littlekillersum": killer})), "not the diagonal"),
    ] {
        assert_refused(&text, message);
        let ran = Sandbox::new().feed("count - --ignore-file-rules --json", link(&text));
        assert_eq!(ran.exits(0).object()["count"], "288");
    }
    assert_refused(&fpuzzle(json!({}), json!({"value": 5, "given": true})), "R1C1");
    let other = json!({"grid": PUZZLE}).to_string();
    Sandbox::new().feed("solve - --from fpuzzles", other).exits(2).complains("--from json");
}

#[test]
fn a_drawing_warns_unless_it_shows_a_stated_rule() {
    let warnings = |keys| parse(&fpuzzle(keys, json!({}))).warnings().iter().join("\n");
    let line = json!([{"lines": [["R1C1", "R1C2"]]}]);
    let circle = |from: &str| json!([{"cells": ["R1C1"], "fromConstraint": from}]);
    assert_eq!(warnings(json!({"renban": line, "line": line})), "");
    assert_eq!(
        warnings(json!({"slowthermometer": line, "circle": circle("Slow Thermometer")})),
        ""
    );
    for (keys, message) in [
        (json!({"line": line}), "the drawing \"line\""),
        (json!({"thermometer": line, "line": line}), "the drawing \"line\""),
        (json!({"renban": line, "circle": circle("Nabner")}), "the drawing \"circle\""),
        (json!({"ruleset": "Neighbors never add up to 5."}), "the prose of \"ruleset\""),
        (json!({"sandwichsum": [{"cell": "R0C1"}]}), "has no value"),
        (
            json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C3"]]}]}),
            "another order",
        ),
    ] {
        assert!(warnings(keys.clone()).contains(message), "{keys}");
    }
}

#[test]
fn a_stray_arrow_is_refused_and_each_puzzle_of_a_collection_has_its_warning() {
    let mut puzzle = serde_json::json!({"size": 4, "grid": [[{}, {}, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}]]});
    puzzle["ruleset"] = "Shaded cells are prime.".into();
    let ran = crate::program::Sandbox::new().feed("solve -", format!("{puzzle}\n{puzzle}\n"));
    assert_eq!(ran.exits(0).err.matches("may add a rule").count(), 2);
    puzzle["arrow"] = serde_json::json!([{"cells": ["R1C1"], "lines": [["R1C2", "R2C2"]]}]);
    let ran = crate::program::Sandbox::new().feed("solve -", puzzle.to_string());
    ran.exits(2).complains("a line starts at r1c2, outside its circle");
}
