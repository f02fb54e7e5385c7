//! Puzzles in every layout, on samples made here.

mod constraints;
mod containers;
mod fpuzzles;
mod game_ids;
mod iss;
mod layouts;
mod own_json;
mod refusals;
mod resaved;
mod rules;
pub mod samurai;
mod structured;
mod variants;
mod workbooks;

use itertools::Itertools;
use trichrome::{Allowed, Options, Problem, Problems};

use crate::program::Sandbox;

pub use self::layouts::SOLVED;

/// Its last row is blank, and so is the top left corner.
pub const PUZZLE: &str =
    "..2.......5...7.1..732.98....8..5..2..64.19..2..9..7....17.358..9.1...2..........";

/// Each cell's given from 1, or 0. A list is its digits side by side.
pub type Cells = Vec<usize>;

pub fn digits(text: &str) -> Cells {
    text.chars().map(|cell| cell.to_digit(36).unwrap_or(0) as usize).collect()
}

pub fn cells_of(problem: &Problem) -> Cells {
    let instance = problem.instance().unwrap();
    let cell = |vertex| match instance.lists().allowed(vertex) {
        Allowed::Any => 0,
        Allowed::Given(color) => color.number(),
        Allowed::List(list) => list.iter().fold(0, |digits, color| 10 * digits + color.number()),
    };
    instance.graph().vertices().map(cell).collect()
}

/// Each puzzle of a file, or the error in its place.
pub fn read_all(content: impl AsRef<[u8]>) -> Vec<Result<Cells, String>> {
    let sandbox = Sandbox::new().with("file", content);
    let message = |error: trichrome::InputError| {
        error.to_string().replace(&format!("{}/", sandbox.path().display()), "")
    };
    let cells =
        |problem: Problem| problem.is_puzzle().then(|| cells_of(&problem)).ok_or("a graph".into());
    match Problems::open(sandbox.path().join("file")) {
        Ok(problems) => problems.map(|problem| problem.map_err(message).and_then(cells)).collect(),
        Err(error) => vec![Err(message(error))],
    }
}

#[track_caller]
pub fn assert_reads(text: &str, expected: &[&Cells]) {
    assert_eq!(
        read_all(text),
        expected.iter().map(|&cells| Ok(cells.clone())).collect_vec(),
        "in\n{text}"
    );
}

/// The one puzzle of `text`.
#[track_caller]
pub fn parse(text: &str) -> Problem {
    Problem::parse(text).unwrap_or_else(|error| panic!("{error}\nin {text}"))
}

/// How many solutions the one puzzle of `text` has.
#[track_caller]
pub fn count(text: &str) -> u64 {
    let answer = trichrome::count(&parse(text).instance().unwrap(), &Options::new()).unwrap();
    answer.count().to_string().parse().unwrap()
}

#[track_caller]
pub fn assert_refused(text: &str, message: &str) {
    let found = read_all(text);
    assert!(matches!(&found[..], [Err(error)] if error.contains(message)), "{found:?}\nin {text}");
}

/// The rows of `cells`, with each cell shown by `show`.
pub fn rows(cells: &[usize], show: impl Fn(usize) -> String) -> Vec<Vec<String>> {
    cells
        .chunks(cells.len().isqrt())
        .map(|row| row.iter().map(|&cell| show(cell)).collect())
        .collect()
}

/// Numbers, with `blank` for a blank.
pub fn numbers(blank: &str) -> impl Fn(usize) -> String {
    move |cell| if cell == 0 { blank.into() } else { cell.to_string() }
}

pub fn table(cells: &[usize], blank: &str, separator: &str) -> String {
    rows(cells, numbers(blank)).iter().map(|row| row.join(separator) + "\n").collect()
}

/// A solvable puzzle with boxes of `height` by `width`, in which every symbol and a blank occur.
pub fn patterned(height: usize, width: usize, seed: u64) -> Cells {
    let (side, mut random) = (height * width, fastrand::Rng::with_seed(seed));
    let solved =
        |at: usize| (at / side % height * width + at / side / height + at % side) % side + 1;
    let is_blank = |at: usize, random: &mut fastrand::Rng| {
        at / side == 2 && at % side < 2 || (at / side != 1 && random.bool())
    };
    let mut symbols = (1..=side).collect_vec();
    random.shuffle(&mut symbols);
    (0..side * side)
        .map(|at| if is_blank(at, &mut random) { 0 } else { symbols[solved(at) - 1] })
        .collect()
}
