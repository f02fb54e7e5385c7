//! Cube and conquer on two cores beside plain CaDiCaL on one: whole processes, on graphs with too few colors.
//!
//! `cargo bench --bench cubes -- [GRAPH…]`, where a `GRAPH` is the start of a name. The figure for 100 cores is a
//! projection: the measured cubes are dealt out in order, each to the core that is free first, after the
//! time that the run spent outside of them.

mod measure;

use std::fs;
use std::path::{Path, PathBuf};

use measure::bounds::generate;

/// The assignment encoding with a pinned clique.
const PLAIN: [&str; 4] =
    ["--backend=cadical", "--symmetry=clique", "--clique-clauses=off", "--threads=1"];
const CUBES: &str = "--cubes=1000";

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let folder = tempfile::tempdir().unwrap();
    let generated = |kind, colors| (kind, generate((kind, 1, 1), folder.path()).path, colors);
    let graphs: [(&str, PathBuf, usize); 6] = [
        generated("random 72 0.5", 11),
        generated("random 76 0.5", 11),
        generated("random 70 0.6", 13),
        generated("random 74 0.5", 11),
        generated("queen 8", 8),
        ("heule874", measure::data("coloring/unit-distance/heule874.col"), 4),
    ];
    println!(
        "| graph | k | CaDiCaL s | cubes s | ratio | CaDiCaL cubes s | ratio | projected for 100 cores |"
    );
    println!("| --- |{}", " ---: |".repeat(7));
    let mut ratios = Vec::new();
    for (name, path, colors) in graphs {
        if !wanted.is_empty() && !wanted.iter().any(|start| name.starts_with(start)) {
            continue;
        }
        let solve = |flags: &[&str]| {
            let mut command = measure::trichrome();
            command.arg("solve").arg(&path).arg(format!("-k{colors}")).args(flags);
            measure::cost(command.arg("--expect=uncolorable")).seconds
        };
        let out = folder.path().join(name);
        let plain = solve(&PLAIN);
        let cubes = solve(&[CUBES, "--threads=2", &format!("--out={}", out.display())]);
        let by_cadical = solve(&[CUBES, "--threads=2", "--backend=cadical"]);
        let times = cube_seconds(&out);
        let outside = (cubes - span(&times, 2)).max(0.0);
        let own = [cubes, by_cadical, outside + span(&times, 100)].map(|seconds| plain / seconds);
        println!(
            "| {name} | {colors} | {plain:.1} | {cubes:.1} | {:.1} | {by_cadical:.1} | {:.1} | {:.0} |",
            own[0], own[1], own[2]
        );
        ratios.push(own);
    }
    let [cubes, by_cadical, projected] =
        [0, 1, 2].map(|column| measure::geometric_mean(ratios.iter().map(|row| row[column])));
    println!("| geometric mean | | | | {cubes:.1} | | {by_cadical:.1} | {projected:.0} |");
}

/// The time of each cube of the run in `out`, in the order of their numbers.
fn cube_seconds(out: &Path) -> Vec<f64> {
    let mut paths: Vec<_> =
        fs::read_dir(out.join("records")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    let record = |path| serde_json::from_slice::<serde_json::Value>(&fs::read(path).unwrap());
    paths.iter().map(|path| record(path).unwrap()["seconds"].as_f64().unwrap()).collect()
}

/// When the last of so many `cores` is done.
fn span(times: &[f64], cores: usize) -> f64 {
    let mut ends = vec![0.0; cores];
    for time in times {
        *ends.iter_mut().min_by(|a, b| f64::total_cmp(a, b)).unwrap() += time;
    }
    ends.into_iter().fold(0.0, f64::max)
}
