//! Generated members of the families.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use fastrand::Rng;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::measure::bounds::Known;
use crate::measure::trichrome;

fn save(name: String, content: String, colors: Option<usize>, folder: &Path) -> Known {
    let path = folder.join(&name);
    fs::write(&path, content).unwrap();
    let (lower, upper) = colors.map_or((1, u64::MAX), |colors| (colors as u64, colors as u64));
    Known { name, path, lower, upper }
}

/// Distinct random segments between random points of a square.
pub fn segments(points: usize, count: usize, folder: &Path) -> Known {
    let mut random = Rng::with_seed(1);
    let [x, y] = [(); 2].map(|()| (0..points).map(|_| random.u32(..100_000)).collect_vec());
    let pairs =
        random.choose_multiple((0..points).array_combinations().map(|[u, v]| (u, v)), count);
    let (first, second): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    let file = json!({"edge_i": first, "edge_j": second, "x": x, "y": y});
    save(format!("{count} random segments"), file.to_string(), None, folder)
}

fn rows(cells: &[u64], side: usize) -> Vec<&[u64]> {
    cells.chunks(side).collect()
}

/// A Sudoku with boxes of `box_side`, and so many `percent` of a random solution given.
pub fn sudoku(box_side: usize, percent: usize, seed: u64, folder: &Path) -> Known {
    let (side, mut random) = (box_side * box_side, Rng::with_seed(seed));
    let text = |cells: &[u64]| rows(cells, side).iter().map(|row| row.iter().join(" ")).join("\n");
    let empty = save("empty".into(), text(&vec![0; side * side]), None, folder);
    let mut solve = trichrome();
    solve.args(["chromatic", "--from=grid", "--json", "--threads=1", &format!("--seed={seed}")]);
    // Only a local search gives a solution with no pattern to it.
    let solved = solve.arg("--without=sat,native").arg(empty.path).output().unwrap().stdout;
    let solved: Value = serde_json::from_slice(&solved).unwrap();
    let mut cells: Vec<u64> =
        solved["grid"].as_str().unwrap().split(' ').map(|it| it.parse().unwrap()).collect();
    for blank in random.choose_multiple(0..cells.len(), cells.len() * (100 - percent) / 100) {
        cells[blank] = 0;
    }
    let name = format!("sudoku {side}×{side}, {percent}% given, seed {seed}");
    save(name, json!({"grid": rows(&cells, side)}).to_string(), Some(side), folder)
}

/// A Sudoku whose long diagonals are houses too, with only its first row given.
pub fn diagonal_sudoku(box_side: usize, folder: &Path) -> Known {
    let side = box_side * box_side;
    let cells = (1..=side as u64).pad_using(side * side, |_| 0).collect_vec();
    let file = json!({"grid": rows(&cells, side), "rules": ["diagonal"]});
    save(format!("diagonal sudoku {side}×{side}"), file.to_string(), Some(side), folder)
}

/// A Chung–Lu graph whose degrees follow a power law with the exponent 2.5, and average 20.
pub fn power_law(edges: usize, folder: &Path) -> Known {
    let (count, mut random, path) = (edges / 10, Rng::with_seed(1), folder.join("power-law.col"));
    let mut numbers = (1..=count).collect_vec();
    random.shuffle(&mut numbers);
    let mut file = BufWriter::new(File::create(&path).unwrap());
    writeln!(file, "p edge {count} {edges}").unwrap();
    let mut end = || numbers[(random.f64().powi(3) * count as f64) as usize];
    for [u, v] in std::iter::repeat_with(|| [end(), end()]).filter(|[u, v]| u != v).take(edges) {
        writeln!(file, "e {u} {v}").unwrap();
    }
    file.flush().unwrap();
    Known { name: "power law".into(), path, lower: 1, upper: count as u64 }
}
