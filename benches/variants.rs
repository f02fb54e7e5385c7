//! Variants and jigsaw layouts beside the Interactive Sudoku Solver (ISS), from text to verdict on one
//! thread, counting to two. The two take turns on each puzzle, each in one process that is warmed up.
//! For a variant that takes both under 0.1 s, the shortest of three runs counts.
//!
//! `ISS` names a copy of its source, which `node` runs. The arguments choose among the parts `finished`,
//! `layouts` and `open`. With `VERBOSE` set, each puzzle that takes over 0.1 s gets a line.

mod measure;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use flate2::read::GzDecoder;
use itertools::Itertools;
use serde_json::{Value, json};
use trichrome::{Options, Problem};

const SECONDS: u64 = 60;

struct Puzzle {
    set: String,
    name: String,
    text: String,
    is_layout: bool,
}

/// A status and the seconds that it took.
type Timed = (String, f64);

struct Peer {
    process: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Peer {
    fn start() -> Self {
        let mut node = Command::new("node");
        node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/iss.mjs"));
        node.arg(std::env::var_os("ISS").expect("ISS must name the source of that solver"));
        let mut process = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap()).lines();
        Self { process, replies }
    }

    fn solve(&mut self, puzzle: &Puzzle, seconds: f64) -> Timed {
        let request =
            json!({"puzzle": puzzle.text, "seconds": seconds, "layout": puzzle.is_layout});
        writeln!(self.process.stdin.as_ref().unwrap(), "{request}").unwrap();
        let reply = self.replies.next().expect("ISS has stopped").unwrap();
        let (status, seconds) = reply.split_once(' ').unwrap();
        (status.into(), seconds.parse().unwrap())
    }
}

fn solve(puzzle: &Puzzle, seconds: f64) -> Timed {
    let (start, options) =
        (Instant::now(), Options::new().timeout(Duration::from_secs_f64(seconds)));
    let instance = Problem::parse(&puzzle.text).unwrap().instance().unwrap();
    let status = trichrome::unique(&instance, &options).unwrap().status();
    (status.to_string(), start.elapsed().as_secs_f64())
}

/// The core puzzles that ISS has finished, or the others.
fn core_puzzles(is_finished: bool) -> Vec<Puzzle> {
    let text = fs::read_to_string(measure::data("variants/iss.jsonl")).unwrap();
    let rows = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let puzzle = |row: Value| {
        let [set, name, text] =
            ["set", "name", "puzzle"].map(|key| row[key].as_str().unwrap().into());
        Puzzle { set, name, text, is_layout: false }
    };
    rows.filter(|row| row["core"] == true && row["status"].is_string() == is_finished)
        .map(puzzle)
        .collect()
}

fn layouts() -> Vec<Puzzle> {
    let file = File::open(measure::data("variants/jigsaw_layouts.tsv.gz")).unwrap();
    let layout = |line: String| {
        let (set, regions) = line.split_once('\t').unwrap();
        let start = if regions.starts_with('.') { "" } else { ".NoBoxes.Jigsaw~" };
        Puzzle {
            set: set.into(),
            name: regions.into(),
            text: format!("{start}{regions}"),
            is_layout: true,
        }
    };
    BufReader::new(GzDecoder::new(file)).lines().map(Result::unwrap).map(layout).collect()
}

fn compare(peer: &mut Peer, puzzles: &[Puzzle]) {
    for puzzle in puzzles.iter().take(400) {
        peer.solve(puzzle, 0.05);
        solve(puzzle, 0.05);
    }
    let run = |puzzle: &Puzzle| {
        let mut turn = || [solve(puzzle, SECONDS as f64), peer.solve(puzzle, SECONDS as f64)];
        let mut both = turn();
        let is_short = !puzzle.is_layout && both.iter().all(|timed| timed.1 < 0.1);
        for _ in 0..if is_short { 2 } else { 0 } {
            both.iter_mut().zip(turn()).for_each(|(best, again)| best.1 = best.1.min(again.1));
        }
        let statuses = both.iter().map(|timed| &timed.0);
        assert!(statuses.filter(|it| *it != "unknown").all_equal(), "{}: {both:?}", puzzle.name);
        if std::env::var_os("VERBOSE").is_some() && both.iter().any(|timed| timed.1 > 0.1) {
            eprintln!("{}: {both:.2?}", puzzle.name);
        }
        both
    };
    let runs = puzzles.iter().map(run).collect_vec();
    println!(
        "| set | puzzles | decided | by ISS | total s | ISS ÷ ours | median ms | ISS ÷ ours |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for set in puzzles.iter().map(|puzzle| Some(&*puzzle.set)).unique().chain([None]) {
        let own =
            runs.iter().zip(puzzles).filter(|(_, puzzle)| set.is_none_or(|set| set == puzzle.set));
        let [(decided, total, median), (peer_decided, peer_total, peer_median)] =
            [0, 1].map(|side| {
                let seconds =
                    own.clone().map(|(run, _)| run[side].1).sorted_by(f64::total_cmp).collect_vec();
                let decided = own.clone().filter(|(run, _)| run[side].0 != "unknown").count();
                (decided, seconds.iter().sum::<f64>(), seconds[seconds.len() / 2])
            });
        println!(
            "| {} | {} | {decided} | {peer_decided} | {total:.3} | {:.1} | {:.2} | {:.1} |",
            set.unwrap_or("all"),
            own.count(),
            peer_total / total,
            1e3 * median,
            peer_median / median
        );
    }
    println!();
}

fn main() {
    let chosen = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect_vec();
    let mut peer = Peer::start();
    for (part, puzzles) in
        [("finished", core_puzzles(true)), ("layouts", layouts()), ("open", core_puzzles(false))]
    {
        if chosen.is_empty() || chosen.iter().any(|it| it == part) {
            compare(&mut peer, &puzzles);
        }
    }
    peer.process.wait().unwrap();
}
