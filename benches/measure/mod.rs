//! What the benchmarks share: the public data, generated graphs, and timing whole processes.

#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod bounds;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub fn data(name: &str) -> PathBuf {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let path = std::env::var_os("TRICHROME_DATA").map_or_else(beside, PathBuf::from).join(name);
    assert!(path.exists(), "{} is missing; set TRICHROME_DATA to the data folder", path.display());
    path
}

pub fn trichrome() -> Command {
    Command::new(env!("CARGO_BIN_EXE_trichrome"))
}

/// Writes a DIMACS graph whose edges are drawn at random.
pub fn write_random_graph(path: &Path, vertices: usize, edges: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut file = BufWriter::new(File::create(path).unwrap());
    writeln!(file, "p edge {vertices} {edges}").unwrap();
    for _ in 0..edges {
        let u = random.usize(..vertices);
        let v = (u + random.usize(1..vertices)) % vertices;
        writeln!(file, "e {} {}", u + 1, v + 1).unwrap();
    }
    file.flush().unwrap();
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub megabytes: f64,
}

/// The wall-clock time and peak memory of one successful run, with its output discarded.
pub fn cost(command: &mut Command) -> Cost {
    cost_ending(command, 0)
}

/// As [`cost`], for a run that must end with this exit `code`.
pub fn cost_ending(command: &mut Command, code: i32) -> Cost {
    let start = Instant::now();
    let used = command.stdout(Stdio::null()).spawn().and_then(|mut child| child.wait4());
    let used = used.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert_eq!(used.status.code(), Some(code), "{command:?}");
    let cpu_seconds = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    Cost {
        seconds: start.elapsed().as_secs_f64(),
        cpu_seconds,
        megabytes: used.rusage.maxrss as f64 / 1e6,
    }
}

/// Runs the commands in turn, `rounds` times over, and gives each one's median run.
pub fn median_costs<const N: usize>(mut commands: [Command; N], rounds: usize) -> [Cost; N] {
    let runs: Vec<_> = (0..rounds).map(|_| commands.each_mut().map(cost)).collect();
    std::array::from_fn(|command| {
        let mut own: Vec<_> = runs.iter().map(|round| round[command]).collect();
        own.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        own[rounds / 2]
    })
}

/// Runs the commands in turn, `rounds` times over, and gives each one's shortest time. That is the
/// least disturbed where a virtual machine shares its cores.
pub fn shortest_seconds(commands: &mut [Command], rounds: usize) -> Vec<f64> {
    let mut shortest = vec![f64::INFINITY; commands.len()];
    for _ in 0..rounds {
        for (command, seconds) in commands.iter_mut().zip(&mut shortest) {
            *seconds = seconds.min(cost(command).seconds);
        }
    }
    shortest
}

pub fn geometric_mean(ratios: impl IntoIterator<Item = f64>) -> f64 {
    let logarithms: Vec<_> = ratios.into_iter().map(f64::ln).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}
