//! The notation of the Interactive Sudoku Solver.

use serde_json::json;

use super::{assert_refused, count, parse, read_all};
use crate::program::{Sandbox, run};

/// The counts are those of ISS.
#[test]
fn boards_mean_what_they_mean_to_iss() {
    for (text, expected) in [
        ("4x4.NoBoxes.DisjointSets", 288),
        ("4x4.NoBoxes.Jigsaw~aaabcabbccdbcddd", 96),
        ("4x4.Jigsaw~aabbabbacdcdcdcd", 0),
        ("4x4.NoBoxes.Jigsaw~aaabcabbccdbcddd.RegionSumLine~R1C2~R2C2~R2C3~R3C3~R4C3", 12),
        ("4x4.NoBoxes.Jigsaw~aaa00a0000000000.RegionSumLine~R1C3~R1C4~R2C4", 24),
        ("4x4.NoBoxes.RegionSumLine~R1C2~R1C3", 576),
        ("4x4~1-4.~R1C1_1_2~r1c1_2_3", 72),
        ("6x6.Windoku.~R1C1_1~R1C2_2~R1C3_3~R1C4_4~R1C5_5~R1C6_6~R2C1_4~R2C2_5", 588),
        ("5x5.~R1C1_1~R1C2_2~R1C3_3~R1C4_4~R2C1_2", 336),
        ("4x4.Binary~-_~_~R1C1~R2C3", 204),
        ("4x4.Pair~-_~_~R1C1~R2C3", 180),
    ] {
        assert_eq!(count(&format!(".Shape~{text}")), expected, "{text}");
    }
    assert_eq!(read_all(".Shape~16x16.~RaCg_11")[0].as_ref().unwrap()[9 * 16 + 15], 11);
}

#[test]
fn a_puzzle_is_read_wherever_it_stands() {
    let text = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R1C1~R1C2";
    let link =
        format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", text.replace('~', "%7E"));
    for argument in [text, &link] {
        assert_eq!(run(&format!("count '{argument}' --json")).exits(0).object()["count"], "24");
    }
    for content in [
        format!("# mine\n{}\n", text.replace('.', "\r\n.")),
        format!("{}\n{}", &text[..19], &text[19..]),
        format!("Sunday's killer\n\n\"{text}\"\n"),
        format!("name,puzzle\nSunday,{text}\n"),
        json!({"name": "Sunday", "puzzle": text}).to_string(),
    ] {
        assert_eq!(count(&content), 24, "{content}");
    }
    assert_eq!(run(&format!("inspect {text} --json")).object()["format"], "iss");
    run(&format!("inspect {text} --from edges")).exits(2).complains("--from iss");
}

#[test]
fn lines_are_one_puzzle_or_a_collection() {
    let read = |text: &str, flags: &str| {
        Sandbox::new().with("file", text).run(&format!("inspect file --json {flags}"))
    };
    let collection = ".Shape~4x4.~R1C1_1\n.Shape~4x4.Sudoku~1\n.Shape~6x6.~R1C1_2\n";
    assert_eq!(
        read(collection, "").exits(2).complains("file:2: ").complains("\"Sudoku\"").objects().len(),
        2
    );
    let cages = ".Cage~3~R1C1~R1C2\n.Cage~7~R1C3~R1C4\n.AntiKnight\n";
    assert_eq!((read(cages, "").objects().len(), &read(cages, "").err[..]), (1, ""));
    assert_eq!(read(cages, "--from lines").objects().len(), 3);
    let either = ".AntiKing.~R1C1_1\n.AntiKnight.~R2C2_2\n";
    assert_eq!(read(either, "").complains("--from lines").objects().len(), 1);
    assert_eq!(read(either, "--from iss").err, "");
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    for (text, message) in [
        (".Lunchbox~3~R1C1~R1C2", "not read: \"Lunchbox\";"),
        (".Or.~R1C1_1.~R1C1_2.End", "not read: \"Or\";"),
        (".Var~A.~VA_1.Arrow~VA~R1C1~R1C2", "not read: \"Var\";"),
        (".Shape~6x6~9", "\".Shape~6x6~9\": only the digits 1 to 6"),
        (".Shape~4x6", "only square grids"),
        (
            ".AntiKing\n.Cage~3~R1C1~RaC1",
            "file:2: ISS's \".Cage~3~R1C1~RaC1\": RaC1 is outside the 9×9 grid",
        ),
        (".Cage~x~R1C1~R1C2", "\"x\" is not a number"),
        (".~R1C1_10", "\"10\" in r1c1 is not a digit"),
        (".WhiteDot~R1C1~R2C2", "share a side"),
        (".LittleKiller~5~R5C5", "no diagonal starts at r5c5"),
        (".Quad~R9C9~1", "outside the grid"),
        (".SameValues~0~R1C1~R1C2", "do not make 0 sets"),
        (".Cage~3~R1C1~R1C2\n\n1........\n", "file:3: \"1........\" is not in ISS's notation"),
        ("Rules: anti-king\n.Cage~3~R1C1~R1C2", "rules cannot be declared"),
    ] {
        assert_refused(text, message);
    }
    let ran =
        run("count .Shape~4x4.Or.~R1C1_1.~R1C1_2.End.Cage~x.~R4C4_1 --ignore-file-rules --json");
    assert_eq!(ran.exits(0).object()["count"], "72");
}

#[test]
fn the_later_cells_of_a_pill_hold_decimal_digits() {
    let problem = parse(".Shape~12x12.PillArrow~2~R1C2~R1C1~R2C2~R3C3");
    assert_eq!(problem.restricted_vertices(), [problem.find_vertex("r1c2").unwrap()]);
    assert_eq!(problem.last_listed_color(), 9);
}
