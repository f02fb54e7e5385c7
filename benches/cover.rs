//! Counting all solutions of an exact cover, beside Knuth's programs: whole processes, reading included.
//!
//! `cargo bench --bench cover -- [--seconds=S] [--only=PART]… [PEER…]`. A peer is the path of a program that reads a
//! problem from standard input and prints `Altogether N solutions`, as DLX2, SSXCC, DLX3 and SSMCC do. A problem is
//! listed if a peer finishes it within S seconds, 120 by default, and its file has a `PART` in its name.

mod measure;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use flate2::read::GzDecoder;
use itertools::Itertools;

fn main() {
    let (flags, peers): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let values = |name| flags.iter().filter_map(move |flag| flag.strip_prefix(name)).collect_vec();
    let limit = values("--seconds=").last().map_or(120.0, |seconds| seconds.parse().unwrap());
    let (parts, folder) = (values("--only="), tempfile::tempdir().unwrap());
    let path = &folder.path().join("problem.dlx");
    println!(
        "| problem | solutions | fastest peer | its s | xcc s | ratio | two threads | with the memo |"
    );
    println!("| --- | ---: | --- |{}", " ---: |".repeat(5));
    let mut ratios = Vec::new();
    for row in
        fs::read_to_string(measure::data("exact-cover/expected.tsv")).unwrap().lines().skip(1)
    {
        let (file, _) = row.split_once('\t').unwrap();
        if !parts.is_empty() && !parts.iter().any(|part| file.contains(part)) {
            continue;
        }
        let packed = File::open(measure::data(&format!("exact-cover/{file}"))).unwrap();
        io::copy(&mut GzDecoder::new(packed), &mut File::create(path).unwrap()).unwrap();
        let mut best: Option<(&str, f64, String)> = None;
        for peer in &peers {
            let found = count_by(peer, path, best.as_ref().map_or(limit, |best| best.1));
            best = found.map(|(seconds, count)| (&**peer, seconds, count)).or(best);
        }
        let Some((peer, seconds, count)) = best else { continue };
        let [one, two, memo] = [("1", "off"), ("2", "off"), ("1", "on")].map(|(threads, memo)| {
            let (start, mut ours) = (Instant::now(), measure::trichrome());
            ours.args(["cover", "--task=count", "--json", "--threads", threads, "--memo", memo]);
            let output = ours.arg(path).output().unwrap().stdout;
            let found: serde_json::Value = serde_json::from_slice(&output).unwrap();
            assert_eq!([&found["status"], &found["count"]], ["exact", &count], "{file}");
            start.elapsed().as_secs_f64()
        });
        let peer = Path::new(peer).file_name().unwrap().display();
        println!(
            "| {file} | {count} | {peer} | {seconds:.2} | {one:.2} | {:.1} | {:.2} | {:.2} |",
            seconds / one,
            one / two,
            one / memo
        );
        ratios.push(seconds / one);
    }
    println!("| geometric mean | | | | | {:.1} | | |", measure::geometric_mean(ratios));
    million_options(path);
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
        std::thread::sleep(Duration::from_millis(1));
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
