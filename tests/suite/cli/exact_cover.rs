//! `trichrome cover`

use itertools::Itertools;
use serde_json::json;

use crate::program::Sandbox;

/// The example in the introduction of Knuth's DLX3, with longer names.
const PROBLEM: &str = "| a comment\n\nfirst second 2:3|third | x y\nfirst second x:red y:red\nfirst third x:blue y:blue\n\
                       third x:red\n  | another\nsecond x:blue\nthird y:blue\n";

#[test]
fn a_file_gives_the_same_answer_however_it_is_saved() {
    let utf16 = format!("\u{feff}{PROBLEM}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        PROBLEM.into(),
        PROBLEM.replace('\n', " \r\n").replace(' ', "\t").into_bytes(),
        PROBLEM.trim().into(),
        utf16,
    ] {
        let found =
            Sandbox::new().with("p", bytes).run("cover p --task unique --json").exits(0).object();
        assert_eq!([&found["status"], &found["options"]], [&json!("unique"), &json!([2, 4, 5])]);
        assert_eq!(found["size"], json!({"primary": 3, "secondary": 2, "options": 5}));
    }
    Sandbox::new()
        .feed("cover -", PROBLEM)
        .exits(0)
        .prints("colorable")
        .prints("first third x:blue y:blue");
}

#[test]
fn bad_input_gets_its_line_and_cause() {
    for (text, cause) in [
        ("a b\na\nb c\n", "p:3: the item \"c\" is not among those of line 1"),
        ("a b a\n", "p:1: the item \"a\" is named twice"),
        ("a | x\n| c\na x:1 x:2\n", "p:3: this option has the item \"x\" twice"),
        ("a | x\na:red\n", "p:2: \"a:red\" gives a color to a primary item"),
        ("a | x\na x:\n", "p:2: \"x:\" has no color"),
        ("| only a comment\n", "p:1: there are no items"),
        ("", "p:1: there are no items"),
        ("a | x | y\n", "p:1: the line of items has a second"),
        ("a |x\n", "needs spaces around it"),
        ("3:2|a\n", "lower bound above"),
        ("0|a\n", "at most 0 times"),
        ("x|a\n", "whole numbers"),
        ("a | 2|x\n", "cannot have a multiplicity"),
        ("# title\na b\n", "Only `|` starts a comment"),
        (&".".repeat(81), "or a puzzle"),
        ("p edge 2 1\ne 1 2\n", "this is a graph"),
    ] {
        Sandbox::new().with("p", text).run("cover p").exits(2).complains(cause);
    }
}

#[test]
fn an_item_in_no_option_is_an_answer_and_an_option_without_a_primary_item_keeps_its_number() {
    for backend in ["xcc", "sat", "dlx"] {
        let ask = |text| {
            Sandbox::new().feed(&format!("cover - --backend {backend} --json"), text).exits(0)
        };
        let found = ask("a b\na\n").object();
        assert_eq!(
            [&found["status"], &found["reason"]],
            ["uncolorable", "the item b is in no option"]
        );
        ask(" | x y\nx\n").complains("stdin:2: this line names the items, and no option follows");
        ask("3|a\na\na\n").prints("must be covered 3 times, but is in only 2 options");
        assert_eq!(
            ask("a | x\nx\na\n").complains("stdin:2: this option has no primary item").object()["options"],
            json!([2])
        );
    }
}

#[test]
fn solutions_are_listed_counted_and_cross_checked() {
    let sandbox = Sandbox::new()
        .with("p", include_str!("../../../examples/queens.dlx"))
        .with("liar", "exit 20");
    let listed = sandbox.run("cover p --list --json").exits(0).object();
    assert_eq!(
        (listed["solutions"].as_array().unwrap().iter().unique().count(), &listed["count"]),
        (92, &json!("92"))
    );
    assert_eq!(
        sandbox
            .run("cover p --limit 7 --list --csv")
            .exits(0)
            .prints("at-least,7")
            .out
            .lines()
            .count(),
        9
    );
    let found = sandbox
        .run("cover p --task count --backend xcc --backend sat --backend dlx --json")
        .exits(0)
        .object();
    assert!(
        found["agree"] == true
            && found["runs"].as_array().unwrap().iter().map(|run| &run["count"]).eq(["92"; 3])
    );
    sandbox.run("cover p p --task unique --summary --expect unique").exits(1).prints("2 multiple");
    if cfg!(unix) {
        sandbox
            .run("cover p --backend xcc --backend 'exec:sh liar'")
            .exits(4)
            .prints("THE BACKENDS DISAGREE");
    }
}

#[test]
fn a_timeout_stops_every_backend() {
    // Thirty pigeons do not fit in twenty-nine holes.
    let items = format!(
        "{} | {}",
        (0..30).map(|it| format!("p{it}")).join(" "),
        (0..29).map(|it| format!("h{it}")).join(" ")
    );
    let options = (0..30)
        .cartesian_product(0..29)
        .map(|(pigeon, hole)| format!("p{pigeon} h{hole}"))
        .join("\n");
    let sandbox = Sandbox::new().with("p", format!("{items}\n{options}"));
    for backend in ["xcc", "sat", "dlx"] {
        sandbox
            .run(&format!("cover p --backend {backend} --timeout 0.1"))
            .exits(3)
            .prints("time ran out");
    }
}

#[test]
fn an_export_is_decoded_by_its_map() {
    let sandbox = Sandbox::new()
        .with("p", PROBLEM)
        .with("stored", include_str!("../../samples/cover-map-v1.map"))
        .with(
            "reordered",
            json!({"problem": PROBLEM, "name": "p", "version": 1, "format": "trichrome-cover-map"})
                .to_string(),
        );
    sandbox.run("cover p --to cnf -o x").exits(0);
    for map in ["x.map", "stored", "reordered"] {
        let decode = |answer| sandbox.feed(&format!("decode {map} - --json"), answer);
        let found = decode("s SATISFIABLE\nv -1 2 -3 4 5 0\n").exits(0).object();
        assert_eq!([&found["options"], &found["checked"]], [&json!([2, 4, 5]), &json!(true)]);
        decode("s SATISFIABLE\nv 1 2 -3 4 5 0\n").exits(1).complains("disagree");
        assert_eq!(decode("s UNSATISFIABLE\n").exits(0).object()["checked"], false);
    }
}

#[test]
fn our_own_export_is_read_and_warns_beyond_knuths_limits() {
    let sandbox = Sandbox::new().with("large", "p edge 60000 1\ne 1 2\n");
    let ran = sandbox.run("encode @graphs/petersen.col -k 3 --to cover -o p").exits(0);
    assert_eq!(ran.err, "");
    sandbox.run("cover p --task count").exits(0).prints("exact, 120 solutions");
    sandbox.feed("decode p.map -", sandbox.run("cover p").out).exits(0).prints("colorable");
    sandbox
        .run("encode large -k 2 --to cover -o q")
        .exits(0)
        .complains("DLX1 takes fewer than 100000");
    sandbox.run("cover q --summary").exits(0).prints("1 colorable");
}
