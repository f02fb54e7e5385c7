//! Overlapping grids as text. A samurai is read, and nothing is solved as something else.

use itertools::Itertools;
use serde_json::json;

use super::{Cells, assert_refused, digits, read_all};
use crate::program::{Sandbox, run};

/// The top left cells of a samurai's grids.
const SAMURAI: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

/// The rows of a board of 9×9 grids at `corners`, with a space outside of them. One cell in `sparsity`
/// shows its digit of a solution.
fn board(corners: &[(usize, usize)], sparsity: u8) -> Vec<String> {
    let side = corners.iter().map(|corner| corner.0 + 9).max().unwrap();
    let mut random = fastrand::Rng::with_seed(3);
    let mut cell = |row: usize, column: usize| {
        let holds = |at: &(usize, usize)| {
            (at.0..at.0 + 9).contains(&row) && (at.1..at.1 + 9).contains(&column)
        };
        match corners.iter().any(holds) {
            false => ' ',
            true if random.u8(..sparsity) > 0 => '.',
            true => char::from(b"518273946"[(row % 3 * 3 + row / 3 + column) % 9]),
        }
    };
    (0..side).map(|row| (0..side).map(|column| cell(row, column)).collect()).collect()
}

/// The board of these `rows` in each layout that shows it whole.
fn layouts(rows: &[String]) -> Vec<String> {
    let spaced = |gap: &str| rows.iter().map(|row| row.chars().join(gap)).join("\n");
    let plain = rows.join("\n");
    vec![
        plain.clone(),
        plain.replace(' ', ""),
        plain.replace(' ', "."),
        plain.replace(' ', "*"),
        plain.replace([' ', '.'], "0"),
        rows.iter().map(|row| row.trim_end()).join("\n"),
        rows.concat().replace(' ', "."),
        spaced(" "),
        spaced(",").replace([' ', '.'], ""),
        spaced("\t").replace([' ', '.'], "0"),
        format!("{0} {0}\n{1}", rows.len(), spaced(",").replace([' ', '.'], "-").replace(',', " ")),
        json!({"grid": rows.iter().map(|row| row.replace(' ', ".")).collect_vec()}).to_string(),
    ]
}

/// A samurai in those layouts and in its own.
pub fn samurai_layouts(rows: &[String]) -> Vec<String> {
    let boxed = |row: &String| row.as_bytes().chunks(3).map(String::from_utf8_lossy).join(" | ");
    let ruled =
        rows.chunks(3).map(|band| band.iter().map(boxed).join("\n")).join("\n----+-----+----\n");
    let own = [
        rows.concat().replace(' ', ""),
        format!("Samurai 7\n21 21\n{ruled}"),
        rows.join("\r\n").replace(' ', "#"),
    ];
    layouts(rows).into_iter().chain(own).collect()
}

fn cells(rows: &[String]) -> Cells {
    digits(&rows.concat().replace(' ', ""))
}

#[test]
fn a_samurai_is_read_in_any_layout() {
    let rows = board(&SAMURAI, 3);
    for text in samurai_layouts(&rows) {
        assert_eq!(read_all(&text), [Ok(cells(&rows))], "in\n{text}");
    }
    let two = format!("{0}\n\n{0}\n", rows.join("\n"));
    assert_eq!(read_all(two), [Ok(cells(&rows)), Ok(cells(&rows))]);
    let typed = rows.concat().replace(' ', ".");
    assert_eq!(run(&format!("inspect {typed} --json")).exits(0).object()["vertices"], 369);
    assert_eq!(
        run(&format!("inspect {typed} --box 3x7 --json")).exits(0).object()["vertices"],
        441
    );
    let empty = rows.join("\n").replace(char::is_numeric, ".");
    assert_eq!(read_all(format!("Rules: samurai\n{empty}")), [Ok(vec![0; 369])]);
}

#[test]
fn keys_and_givens_fit_a_samurai() {
    let solution = board(&SAMURAI, 1);
    let sandbox = || Sandbox::new().with("file", board(&SAMURAI, 3).join("\n"));
    for key in samurai_layouts(&solution) {
        sandbox().with("key", &key).run("check file key").exits(0);
    }
    let wrong = solution.join("\n").replacen('5', "1", 1);
    sandbox().with("key", wrong).run("check file key").exits(1);
    sandbox()
        .with("key", solution[..20].join("\n"))
        .run("check file key")
        .exits(2)
        .complains("20 rows");

    let sandbox =
        sandbox().with("last", format!("u21 {}", &solution[20][20..])).with("gap", "r1c10 1");
    let result = sandbox.run("solve file --given last --json").exits(0);
    assert_eq!(result.object()["grid"].as_str().unwrap()[440..], solution[20][20..]);
    sandbox.feed("check file -", result.out).exits(0);
    sandbox.run("solve file --given gap").exits(2).complains("no vertex \"r1c10\"");
}

#[test]
fn a_damaged_samurai_is_refused_with_its_cause() {
    let rows = board(&SAMURAI, 3);
    let with =
        |row: usize, text: String| [&rows[..row], &[text], &rows[row + 1..]].concat().join("\n");
    assert_refused(&with(7, rows[7][1..].into()), "file:8: in this samurai, row 8 has 20 cells");
    assert_refused(&rows[..20].join("\n"), "ends after 20 of its 21 rows");
    assert_refused(
        &with(0, rows[0].replacen(' ', "4", 1)).replace(' ', "."),
        "a 4 in r1c10, which is in no grid",
    );
}

#[test]
fn other_overlapping_grids_are_refused_in_any_layout() {
    let butterfly = board(&[(0, 0), (0, 3), (3, 0), (3, 3)], 3);
    let boards =
        [board(&[(0, 0), (6, 6)], 3), board(&[(0, 0), (6, 6), (12, 12)], 3), butterfly.clone()];
    let rows = board(&SAMURAI, 3);
    let grids = SAMURAI
        .map(|(top, left)| rows[top..top + 9].iter().map(|row| &row[left..left + 9]).join("\n"));
    let lines = grids.clone().map(|grid| grid.replace('\n', ""));
    let one_by_one = [grids.join("\n\n"), lines.join("\n"), lines.concat()];
    for text in boards.iter().flat_map(|rows| layouts(rows)).chain(one_by_one) {
        assert_refused(&text, "overlapping grids");
    }
    Sandbox::new().feed("inspect - --box 3x4", butterfly.join("\n")).exits(0);
}
