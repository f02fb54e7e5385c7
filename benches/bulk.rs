//! Verifying 9×9 puzzles in bulk, against other programs: whole processes, reading included.
//!
//! `cargo bench --bench bulk -- [--kernel=K] [PEER…]`. A peer is a command that is given the path of a
//! list, counts each puzzle's solutions up to two on one thread, and prints three numbers: how many
//! have none, one and several. A line of the list starts with 81 cells, and a blank is `.` or `0`.

mod measure;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use flate2::read::GzDecoder;
use itertools::Itertools;
use wait4::Wait4;

const SETS: [(&str, &str); 6] = [
    ("kaggle", "kaggle_10000.csv.gz"),
    ("17-clue", "17_clue.txt.gz"),
    ("top1465", "top1465.txt"),
    ("hardest 11+", "forum_hardest_1905_11plus.txt.gz"),
    ("hardest 1106", "forum_hardest_1106.txt"),
    ("serg", "serg_benchmark.txt.gz"),
];

const ROUNDS: usize = 5;
const PIPED: usize = 10_000_000;

fn main() {
    let arguments = std::env::args().skip(1).filter(|word| word != "--bench");
    let (flags, peers): (Vec<_>, Vec<_>) = arguments.partition(|word| word.starts_with("--"));
    let ours = |path: &Path, more: &[&str]| {
        let mut command = measure::trichrome();
        command.arg("unique").arg(path).args(&flags).args(more);
        command
    };
    io::stdout().write_all(&output(measure::trichrome().arg("--version"))).unwrap();
    let names = (1..=peers.len()).map(|peer| format!(" peer {peer} µs |")).join("");
    println!(
        "| set | puzzles | trichrome µs |{names} ratio | printing | two threads | two processes |"
    );
    println!("| --- |{}", " ---: |".repeat(6 + peers.len()));

    let (folder, mut ratios) = (tempfile::tempdir().unwrap(), Vec::new());
    let path = &folder.path().join("list.txt");
    for (name, file) in SETS {
        let summary = || ours(path, &["--threads", "1", "--summary", "--json"]);
        let puzzles = repeat_to_a_second(&list(file), path, summary());
        let totals: serde_json::Value = serde_json::from_slice(&output(&mut summary())).unwrap();
        let totals = ["none", "unique", "multiple"].map(|key| totals[key].as_u64().unwrap_or(0));

        let mut commands = vec![
            summary(),
            ours(path, &["--threads", "1"]),
            ours(path, &["--threads", "2", "--summary"]),
            twice_at_once(&summary()),
        ];
        for peer in &peers {
            let words = shlex::split(peer).expect("a peer's quotes are closed");
            let mut command = Command::new(&words[0]);
            let said = String::from_utf8(output(command.args(&words[1..]).arg(path))).unwrap();
            assert_eq!(
                said.split_whitespace().join(" "),
                totals.iter().join(" "),
                "{peer}: {name}"
            );
            commands.push(command);
        }
        let seconds = measure::shortest_seconds(&mut commands, ROUNDS);
        let (one, theirs) = (seconds[0], &seconds[4..]);
        let ratio = theirs.iter().copied().fold(f64::NAN, f64::min) / one;
        let each = [one].into_iter().chain(theirs.iter().copied());
        let each = each.map(|seconds| format!("{:.2}", seconds * 1e6 / puzzles as f64)).join(" | ");
        let others = [seconds[1] / one, one / seconds[2], 2.0 * one / seconds[3]];
        println!(
            "| {name} | {puzzles} | {each} | {ratio:.2} | {:.2} |",
            others.iter().format(" | ")
        );
        ratios.push(ratio);
    }
    if !peers.is_empty() {
        let mean = measure::geometric_mean(ratios);
        println!("The geometric mean of the ratios is {mean:.2}.");
    }
    through_a_pipe(&list(SETS[1].1), ours(Path::new("-"), &["--json"]));
}

/// It shows how much of a second core there is to gain.
fn twice_at_once(command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", r#""$@" & "$@"; wait"#, "sh"])
        .arg(command.get_program())
        .args(command.get_args());
    shell
}

fn output(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", output.status);
    output.stdout
}

/// The lines of a set that hold puzzles.
fn list(file: &str) -> String {
    let (path, mut text) = (measure::data(&format!("sudoku/sets/{file}")), String::new());
    match file.ends_with(".gz") {
        true => drop(GzDecoder::new(File::open(path).unwrap()).read_to_string(&mut text).unwrap()),
        false => text = fs::read_to_string(path).unwrap(),
    }
    let puzzles = text.lines().filter(|line| line.len() >= 81 && !line.starts_with('#'));
    puzzles.flat_map(|line| [line, "\n"]).collect()
}

/// Writes as many copies of `list` as keep `command` busy for a second. Returns the number of puzzles.
fn repeat_to_a_second(list: &str, path: &Path, mut command: Command) -> usize {
    let mut copies = 1;
    loop {
        let mut file = File::create(path).unwrap();
        (0..copies).for_each(|_| file.write_all(list.as_bytes()).unwrap());
        file.sync_all().unwrap();
        match measure::cost(&mut command).seconds {
            1.0.. => return copies * list.lines().count(),
            seconds => copies = (1.1 * copies as f64 / seconds).ceil() as usize,
        }
    }
}

fn through_a_pipe(list: &str, mut command: Command) {
    let (start, copies) = (Instant::now(), PIPED.div_ceil(list.lines().count()));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    (0..copies).for_each(|_| pipe.write_all(list.as_bytes()).unwrap());
    drop(pipe);
    let used = child.wait4().unwrap();
    assert!(used.status.success());
    let (seconds, megabytes) = (start.elapsed().as_secs_f64(), used.rusage.maxrss as f64 / 1e6);
    let puzzles = copies * list.lines().count();
    println!(
        "{puzzles} puzzles from a pipe, as JSON on all cores: {seconds:.1} s, {megabytes:.0} MB."
    );
}
