//! Counting all solutions of an exact cover, beside Knuth's programs: whole processes, reading included.
//!
//! `cargo bench --bench cover -- [--seconds=S] [--only=PART]… [PEER…]`. A peer is the path of a program that reads a
//! problem from standard input and prints `Altogether N solutions`, as DLX2, SSXCC, DLX3 and SSMCC do. A problem is
//! listed if a peer finishes it within S seconds, 120 by default, and its file has a `PART` in its name.
//!
//! Without peers, it measures the gains from a second thread and from the memo, and then a million options.

mod measure;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use flate2::read::GzDecoder;
use itertools::Itertools;
use serde_json::Value;

fn main() {
    let (flags, peers): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let values = |name| flags.iter().filter_map(move |flag| flag.strip_prefix(name)).collect_vec();
    let limit = values("--seconds=").last().map_or(120.0, |seconds| seconds.parse().unwrap());
    let (parts, folder) = (values("--only="), tempfile::tempdir().unwrap());
    let path = &folder.path().join("problem.dlx");
    let table = fs::read_to_string(measure::data("exact-cover/expected.tsv")).unwrap();
    // Each is unpacked into `path` when its turn comes.
    let files = table
        .lines()
        .skip(1)
        .map(|row| row.split_once('\t').unwrap().0)
        .filter(|file| parts.is_empty() || parts.iter().any(|part| file.contains(part)))
        .inspect(|file| {
            let packed = File::open(measure::data(&format!("exact-cover/{file}"))).unwrap();
            io::copy(&mut GzDecoder::new(packed), &mut File::create(path).unwrap()).unwrap();
        });
    if peers.is_empty() {
        threads_and_memo(files, path, limit);
        million_options(path);
    } else {
        beside_peers(files, path, &peers, limit);
    }
}

fn beside_peers<'a>(
    files: impl Iterator<Item = &'a str>,
    path: &Path,
    peers: &[String],
    limit: f64,
) {
    println!("| problem | solutions | fastest peer | its s | xcc s | ratio |");
    println!("| --- | ---: | --- | ---: | ---: | ---: |");
    let mut ratios = Vec::new();
    for file in files {
        let mut best: Option<(&str, f64, String)> = None;
        for peer in peers {
            let found = count_by(peer, path, best.as_ref().map_or(limit, |best| best.1));
            best = found.map(|(seconds, count)| (&**peer, seconds, count)).or(best);
        }
        let Some((peer, seconds, count)) = best else { continue };
        let (own_seconds, own_count) = count_by_xcc(path, "1", "off", 10.0 * limit).expect(file);
        assert_eq!(own_count, count, "{file}");
        let (peer, ratio) = (Path::new(peer).file_name().unwrap().display(), seconds / own_seconds);
        println!("| {file} | {count} | {peer} | {seconds:.2} | {own_seconds:.2} | {ratio:.1} |");
        ratios.push(ratio);
    }
    println!("| geometric mean | | | | | {:.1} |", measure::geometric_mean(ratios));
}

/// The gains are over one thread without the memo. Two separate processes at once show how real the second core is.
fn threads_and_memo<'a>(files: impl Iterator<Item = &'a str>, path: &Path, limit: f64) {
    println!("| problem | one thread s | two threads | two processes | with the memo |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    let mut rows = Vec::new();
    for file in files {
        let Some((one, count)) = count_by_xcc(path, "1", "off", limit) else { continue };
        let gain = |threads, memo| {
            let (seconds, own) = count_by_xcc(path, threads, memo, 10.0 * limit).expect(file);
            assert_eq!(own, count, "{file}");
            one / seconds
        };
        let processes = thread::scope(|scope| {
            let other = scope.spawn(|| gain("1", "off"));
            gain("1", "off") + other.join().unwrap()
        });
        let gains = [gain("2", "off"), processes, gain("1", "on")];
        println!("| {file} | {one:.2} | {:.2} |", gains.iter().format(" | "));
        rows.push(gains);
    }
    let means = (0..3).map(|at| measure::geometric_mean(rows.iter().map(|gains| gains[at])));
    println!("| geometric mean | | {:.2} |", means.format(" | "));
}

/// The seconds that trichrome takes and its count, if it finishes within `limit`.
fn count_by_xcc(problem: &Path, threads: &str, memo: &str, limit: f64) -> Option<(f64, String)> {
    let (start, mut command) = (Instant::now(), measure::trichrome());
    command.args(["cover", "--task=count", "--json", "--threads", threads, "--memo", memo]);
    let output = command.arg(format!("--timeout={limit}")).arg(problem).output().unwrap().stdout;
    let (seconds, found) =
        (start.elapsed().as_secs_f64(), serde_json::from_slice::<Value>(&output).unwrap());
    (found["status"] == "exact").then(|| (seconds, found["count"].as_str().unwrap().into()))
}

/// The seconds that `peer` takes and its count, if it finishes within `limit`. It fails at once on a kind of
/// problem that it does not know.
fn count_by(peer: &str, problem: &Path, limit: f64) -> Option<(f64, String)> {
    let (start, log) = (Instant::now(), problem.with_extension("log"));
    let mut command = Command::new(peer);
    command.stdin(File::open(problem).unwrap()).stderr(File::create(&log).unwrap());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{peer}: {error}"));
    while child.try_wait().unwrap().is_none() {
        if start.elapsed().as_secs_f64() > limit {
            child.kill().unwrap();
        }
        thread::sleep(Duration::from_millis(1));
    }
    let (seconds, log) = (start.elapsed().as_secs_f64(), fs::read_to_string(log).unwrap());
    Some((seconds, log.split_once("Altogether ")?.1.split(' ').next()?.into()))
}

/// Dominoes on a board of 708×708.
fn million_options(path: &Path) {
    const SIDE: usize = 708;
    let mut file = BufWriter::new(File::create(path).unwrap());
    let cells = || (0..SIDE).cartesian_product(0..SIDE);
    writeln!(file, "{}", cells().map(|(row, column)| format!("{row},{column}")).join(" ")).unwrap();
    for (along, at) in cells().filter(|&(_, at)| at > 0) {
        let before = at - 1;
        writeln!(file, "{along},{before} {along},{at}\n{before},{along} {at},{along}").unwrap();
    }
    file.flush().unwrap();
    let cost = measure::cost(measure::trichrome().arg("cover").arg(path).arg("--expect=colorable"));
    let (options, measure::Cost { seconds, megabytes, .. }) = (2 * SIDE * (SIDE - 1), cost);
    println!("\nA tiling from {options} options takes {seconds:.1} s and {megabytes:.0} MB.");
}
