//! The peers' programs, which are built by hand outside the project.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::measure::bounds::write;

/// Runs `command` for at most so many `seconds`, and returns how long it took if it ended by itself.
fn run_within(command: &mut Command, seconds: f64) -> Option<f64> {
    let (start, mut child) = (Instant::now(), command.stderr(Stdio::null()).spawn().unwrap());
    while start.elapsed().as_secs_f64() < seconds {
        if child.try_wait().unwrap().is_some() {
            return Some(start.elapsed().as_secs_f64());
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    None
}

/// The fewest colors that the program of gfonsecabr/shadoks-CGSHOP2022 reaches, as its authors use it:
/// the conflict optimizer, from a coloring by their geometric heuristic `bad`.
pub fn shadoks(program: &OsStr, instance: &Path, seconds: f64) -> u64 {
    let (folder, instance) = (tempfile::tempdir().unwrap(), instance.canonicalize().unwrap());
    let command = || {
        let mut command = Command::new(program);
        command.current_dir(&folder).stdout(Stdio::null());
        command
    };
    let best = || {
        let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let solutions = files.filter_map(|path| {
            let solution: Value = serde_json::from_slice(&fs::read(&path).unwrap()).ok()?;
            Some((solution["num_colors"].as_u64()?, path))
        });
        solutions.min().expect("it has written a solution")
    };
    let first = run_within(command().args(["-a", "bad", "-r", "1", "-i"]).arg(&instance), seconds);
    let parameters = json!({"instance": instance, "solution": best().1, "algorithm": "conflict"});
    fs::write(folder.path().join("parameters"), parameters.to_string()).unwrap();
    run_within(command().args(["-p", "parameters"]), seconds - first.unwrap_or(seconds));
    best().0
}

/// How long the program of graphcoloring/HEAD takes on its two threads to find so many `colors`, if it does.
pub fn head(program: &OsStr, graph: &Path, colors: u64, seconds: f64) -> Option<f64> {
    let (folder, problem) = (tempfile::tempdir().unwrap(), trichrome::Problems::open(graph));
    let graph = problem.unwrap().next().unwrap().unwrap().graph().clone();
    let edges = graph.edges().map(|(u, v)| [u.index(), v.index()]).collect();
    let graph = write("graph", graph.vertex_count(), edges, folder.path());
    let mut command = Command::new(program);
    command.args(["-q", "-r", "-1", "-i", "8000"]).arg(graph.path).arg(colors.to_string());
    run_within(command.stdout(Stdio::null()), seconds)
}
