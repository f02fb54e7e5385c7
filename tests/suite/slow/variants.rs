//! Every published variant gets its known answer, or is refused by name.

use std::fs;
use std::io::read_to_string;

use flate2::read::GzDecoder;
use itertools::Itertools;
use serde_json::Value;

use crate::program::{Sandbox, data};
use crate::reading::samurai::samurai_layouts;

fn entries(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(data(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The digits of a result's grid, side by side.
fn digits(result: &Value) -> String {
    result["grid"].as_str().unwrap().replace(' ', "")
}

#[test]
#[ignore = "needs the public data"]
fn each_f_puzzles_link_and_file_has_just_its_solution() {
    let entries = entries("variants/fpuzzles.jsonl");
    let solutions = entries.iter().map(|entry| entry["solution"].as_str().unwrap()).collect_vec();
    assert_eq!(solutions.len(), 40);
    let links = entries.iter().map(|entry| entry["link"].as_str().unwrap()).join("\n");
    for file in [links, entries.iter().map(|entry| &entry["puzzle"]).join("\n")] {
        let ran = Sandbox::new().with("file", file).run("unique file --json --expect unique");
        assert_eq!(ran.exits(0).objects().iter().map(digits).collect_vec(), solutions);
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_backends_agree_on_the_f_puzzles_and_each_has_a_certificate() {
    let links = entries("variants/fpuzzles.jsonl")
        .iter()
        .map(|it| it["link"].as_str().unwrap().to_owned())
        .join("\n");
    let sandbox = Sandbox::new().with("links", links);
    let checked = sandbox.run("crosscheck links --task unique --timeout 2 --json").objects();
    assert_eq!(
        checked.iter().filter(|it| it["agree"] == true && it["status"] == "unique").count(),
        40
    );
    sandbox.run("unique links --certificate proofs --summary --expect unique").exits(0);
    let verified = sandbox.run("verify proofs --input links --json").exits(0).objects();
    assert_eq!(verified.iter().filter(|it| it["claim"] == "unique").count(), 40);
}

#[test]
#[ignore = "needs the public data"]
fn each_iss_puzzle_gets_its_status_or_is_refused_by_name() {
    let entries = entries("variants/iss.jsonl");
    assert_eq!((entries.len(), entries.iter().filter(|it| it["core"] == true).count()), (359, 209));
    for entry in &entries {
        let (text, name) = (entry["puzzle"].as_str().unwrap(), &entry["name"]);
        let sandbox = Sandbox::new()
            .with("file", text)
            .with("key", entry["solution"].as_str().unwrap_or_default());
        let inspected = sandbox.run("inspect file");
        if entry["core"] == false && inspected.code == Some(2) {
            let mut names = text
                .split('.')
                .filter_map(|item| item.split('~').next())
                .filter(|it| !it.is_empty());
            let is_named = |it| {
                inspected.err.contains(&format!("\"{it}\""))
                    || inspected.err.contains(&format!("\".{it}~"))
            };
            assert!(names.any(is_named), "{name}: {inspected:?}");
            continue;
        }
        inspected.exits(0);
        if entry["solution"].is_string() {
            sandbox.run("check file key").exits(0);
        }
        // A valid key is the solution of a unique puzzle. ISS finished all but some of the core.
        let others = (entry["core"] == false && entry["solution"].is_string()).then_some("unique");
        if let Some(status) = entry["status"].as_str().or(others) {
            assert_eq!(
                sandbox.run("unique file --json").exits(0).object()["status"],
                status,
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn each_game_id_has_one_solution() {
    let files =
        fs::read_dir(data("variants/tatham")).unwrap().map(|file| file.unwrap().file_name());
    let files = files.map(|name| format!("%variants/tatham/{}", name.display())).join(" ");
    let ran = Sandbox::new().run(&format!("unique {files} --json --expect unique"));
    assert_eq!(ran.exits(0).objects().len(), 180);
}

#[test]
#[ignore = "needs the public data"]
fn each_samurai_has_just_its_solution_in_every_layout() {
    for number in 1..=8 {
        let name = |extension| format!("variants/samurai/{number}.{extension}");
        let [puzzle, solution] =
            ["txt", "solution"].map(|it| fs::read_to_string(data(&name(it))).unwrap());
        let cell = |cells| match cells {
            (_, "-") => " ",
            ("-", _) => ".",
            (given, _) => given,
        };
        let cells = puzzle.split_whitespace().zip(solution.split_whitespace()).skip(2).map(cell);
        let rows = cells.collect_vec().chunks(21).map(<[_]>::concat).collect_vec();
        let expected = solution.split_whitespace().skip(2).join("").replace('-', "0");
        for text in samurai_layouts(&rows).iter().chain([&puzzle]) {
            let ran = Sandbox::new().with("file", text).run("unique file --json --expect unique");
            assert_eq!(digits(&ran.exits(0).object()), expected, "{text}");
        }
        Sandbox::new().run(&format!("check %{} %{}", name("txt"), name("solution"))).exits(0);
    }
}

#[test]
#[ignore = "needs the public data"]
fn each_jigsaw_layout_gets_its_verdict() {
    let file = fs::File::open(data("variants/jigsaw_layouts.tsv.gz")).unwrap();
    let text = read_to_string(GzDecoder::new(file)).unwrap();
    let rows = text.lines().map(|row| row.split_once('\t').unwrap()).collect_vec();
    let puzzle = |(_, layout): &(&str, &str)| match layout.starts_with('.') {
        true => layout.to_string(),
        false => format!(".NoBoxes.Jigsaw~{layout}"),
    };
    let sandbox = Sandbox::new().with("file", rows.iter().map(puzzle).join("\n"));
    let found = sandbox.run("solve file --json").exits(0).objects();
    assert_eq!((rows.len(), found.len()), (10_267, 10_267));
    for ((set, layout), result) in rows.iter().zip(found) {
        let expected = if set.contains("INVALID") { "uncolorable" } else { "colorable" };
        assert_eq!(result["status"], expected, "{layout}");
    }
}
