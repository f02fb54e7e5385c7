//! Runs of `chromatic` on graphs with known bounds.

use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

/// The upper bound of a run that found no coloring, as givens may bring about.
pub const NO_COLORING: u64 = u64::MAX;

/// A graph whose chromatic number is known to lie between two numbers.
#[derive(Clone)]
pub struct Known {
    pub name: String,
    pub path: PathBuf,
    pub lower: u64,
    pub upper: u64,
}

pub struct Run {
    pub lower: u64,
    pub upper: u64,
    /// The techniques behind the two bounds.
    pub by: [String; 2],
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub megabytes: f64,
}

impl Run {
    pub fn proves_within(&self, seconds: f64) -> bool {
        self.lower == self.upper && self.seconds <= seconds
    }

    pub fn cells(&self) -> String {
        let Self { lower, upper, seconds, by: [lower_by, upper_by], .. } = self;
        format!("{lower} | {upper} | {seconds:.2} | {lower_by} | {upper_by}")
    }
}

/// The DIMACS graphs whose names start as one of the `wanted` does, or else all.
pub fn dimacs(wanted: &[String]) -> Vec<Known> {
    let text = fs::read_to_string(super::data("dimacs/bounds.tsv")).unwrap();
    let rows = text.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    let rows = rows.filter(|row| wanted.is_empty() || wanted.iter().any(|w| row[0].starts_with(w)));
    let known = |row: Vec<&str>| Known {
        name: row[0].into(),
        path: super::data(&format!("dimacs/{}.col.gz", row[0])),
        lower: row[3].parse().unwrap(),
        upper: row[4].parse().unwrap(),
    };
    rows.map(known).collect()
}

pub fn run(graph: &Known, seconds: f64, flags: &[&str]) -> Run {
    let mut command = super::trichrome();
    command.args(["chromatic", "--json", &format!("--timeout={seconds}")]).args(flags);
    let (start, mut output) = (Instant::now(), String::new());
    let mut child = command.arg(&graph.path).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
    let used = child.wait4().unwrap().rusage;
    let (cpu_seconds, megabytes) =
        ((used.utime + used.stime).as_secs_f64(), used.maxrss as f64 / 1e6);
    let seconds = start.elapsed().as_secs_f64();
    let found: Value = serde_json::from_str(&output).unwrap_or_else(|_| panic!("{command:?}"));
    let [lower, upper] =
        ["lower", "upper"].map(|field| found[field].as_u64().unwrap_or(NO_COLORING));
    assert!(lower <= graph.upper && upper >= graph.lower, "{command:?} gave {lower} to {upper}");
    let by =
        ["lower_by", "upper_by"].map(|field| found[field].as_str().unwrap_or("nothing").into());
    Run { lower, upper, by, seconds, cpu_seconds, megabytes }
}

pub fn write(name: &str, vertex_count: usize, edges: Vec<[usize; 2]>, folder: &Path) -> Known {
    let path = folder.join(format!("{name}.col"));
    let mut file = BufWriter::new(File::create(&path).unwrap());
    writeln!(file, "p edge {vertex_count} {}", edges.len()).unwrap();
    edges.iter().for_each(|[u, v]| writeln!(file, "e {} {}", u + 1, v + 1).unwrap());
    file.flush().unwrap();
    Known { name: name.into(), path, lower: 1, upper: vertex_count as u64 }
}

pub fn generate((kind, lower, upper): (&str, u64, u64), folder: &Path) -> Known {
    let (path, mut command) = (folder.join(format!("{kind}.col")), super::trichrome());
    command.args(["generate", "graph", "--seed=77"]).args(kind.split(' ')).arg("-o").arg(&path);
    super::cost(&mut command);
    Known { name: kind.into(), path, lower, upper }
}
