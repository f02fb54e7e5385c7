//! `chromatic` on the DIMACS graphs: whole processes on two threads, reading included.
//!
//! `cargo bench --bench chromatic -- [PART] [SECONDS] [GRAPH…]` prints each row as it finishes. A
//! `GRAPH` is the start of a name. The parts are `compare` (the default, which takes an hour),
//! `renumbered`, `generated`, `ablation`, `niches` and `limits`.

mod measure;

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use itertools::Itertools;
use measure::bounds::{Known, Run, dimacs, generate, run, write};

const OURS: &[&str] = &["--threads=2"];
const BASELINE: &[&str] = &[
    "--threads=1",
    "--backend=cadical",
    "--encoding=assignment",
    "--symmetry=clique",
    "--clique-clauses=off",
];
const REDUCTIONS: [&str; 3] = ["components", "low-degree", "dominated"];

fn main() {
    let mut words = std::env::args().skip(1).filter(|word| word != "--bench").peekable();
    let parts = ["compare", "renumbered", "generated", "ablation", "niches", "limits"];
    let part = words.next_if(|word| parts.contains(&&**word)).unwrap_or("compare".into());
    let seconds =
        words.next_if(|word| word.parse::<f64>().is_ok()).map(|word| word.parse().unwrap());
    let seconds = seconds.unwrap_or(if part == "compare" { 60.0 } else { 5.0 });
    let (graphs, folder) = (dimacs(&words.collect_vec()), tempfile::tempdir().unwrap());
    match &*part {
        "compare" => compare(&graphs, seconds),
        "renumbered" => {
            let graphs = graphs.into_iter().map(|graph| renumbered(graph, folder.path()));
            table("renumbered", &graphs.collect_vec(), seconds, OURS, 1);
        }
        "generated" => compare(&generated(folder.path()), seconds),
        "ablation" => ablation(&graphs, seconds),
        "niches" => niches(&graphs, folder.path()),
        _ => limits(&graphs, seconds, folder.path()),
    }
}

/// Runs so many graphs `at_once`. With one, the runs are in the order of the graphs.
fn table(title: &str, graphs: &[Known], seconds: f64, flags: &[&str], at_once: usize) -> Vec<Run> {
    println!("\n| {title} | lower | upper | seconds | lower by | upper by |");
    println!("| --- | ---: | ---: | ---: | --- | --- |");
    let (queue, runs) = (Mutex::new(graphs.iter()), Mutex::new(Vec::new()));
    let work = || {
        for graph in std::iter::from_fn(|| queue.lock().unwrap().next()) {
            let run = run(graph, seconds, flags);
            println!("| {} | {} |", graph.name, run.cells());
            runs.lock().unwrap().push(run);
        }
    };
    std::thread::scope(|scope| (0..at_once).for_each(|_| drop(scope.spawn(work))));
    let runs = runs.into_inner().unwrap();
    for limit in [1.0, 5.0].into_iter().filter(|&limit| limit < seconds).chain([seconds]) {
        let proved = runs.iter().filter(|run| run.proves_within(limit)).count();
        println!("{title}: {proved} of {} proved within {limit} s", runs.len());
    }
    runs
}

/// The baseline has one thread, and so takes two graphs at a time.
fn compare(graphs: &[Known], seconds: f64) {
    table("trichrome", graphs, seconds, OURS, 1);
    table("baseline", graphs, seconds, BASELINE, 2);
}

/// Switches each technique off on the graphs where it gave a final bound, and each reduction on
/// all that were proved. Lists the graphs that lose a bound, or take three times as long.
fn ablation(graphs: &[Known], seconds: f64) {
    let runs = table("trichrome", graphs, seconds, OURS, 1);
    let credited = runs.iter().flat_map(|run| &run.by).map(String::as_str).sorted().dedup();
    let fixed = ["greedy-clique", "first-fit", "reductions"];
    println!("\n| without | graphs | changes |\n| --- | ---: | --- |");
    for technique in REDUCTIONS.into_iter().chain(credited.filter(|name| !fixed.contains(name))) {
        let has_part = |(_, full): &(_, &Run)| match REDUCTIONS.contains(&technique) {
            true => full.proves_within(seconds / 3.0),
            false => full.by.iter().any(|by| by == technique),
        };
        let change = |(graph, full): (&Known, &Run)| {
            let run = run(graph, seconds, &[OURS, &["--without", technique]].concat());
            let (name, [old, new]) = (&graph.name, [full, &run].map(|run| (run.lower, run.upper)));
            if new != old {
                return Some(format!("{name} {}–{} → {}–{}", old.0, old.1, new.0, new.1));
            }
            let is_slower = run.seconds > 3.0 * full.seconds + 0.1;
            is_slower.then(|| format!("{name} {:.2} → {:.2} s", full.seconds, run.seconds))
        };
        let tried = graphs.iter().zip(&runs).filter(has_part).collect_vec();
        println!(
            "| {technique} | {} | {} |",
            tried.len(),
            tried.into_iter().filter_map(change).join(", ")
        );
    }
}

/// The techniques that others stand in for on the DIMACS graphs, each switched off where it is at home.
fn niches(graphs: &[Known], folder: &Path) {
    let named = |name: &str| graphs.iter().find(|graph| graph.name == name).unwrap();
    let [(count, small), (more, large)] =
        ["queen10_10", "queen11_11"].map(|name| read(named(name)));
    let both = small.into_iter().chain(large.iter().map(|ends| ends.map(|end| count + end)));
    let both = write("queen10_10 beside queen11_11", count + more, both.collect(), folder);

    let given = folder.join("given");
    fs::write(&given, "1 1\n").unwrap();
    let given = format!("--given={}", given.display());
    let cases: [(&str, &Known, f64, &[&str]); 5] = [
        ("components", &both, 3.0, &[]),
        ("mycielski", &generate(("mycielski 13", 14, 14), folder), 5.0, &[]),
        ("independence", named("flat1000_50_0"), 5.0, &[]),
        ("native", named("DSJC1000.1"), 3.0, &[]),
        ("tabu", named("DSJC1000.5"), 3.0, &[&given]),
    ];
    println!("| technique | graph | timeout | with | without |\n| --- | --- | ---: | --- | --- |");
    for (technique, graph, seconds, flags) in cases {
        let bounds = [&[][..], &["--without", technique]].map(|without| {
            let bounds = |seed: &str| {
                let run = run(graph, seconds, &[OURS, flags, without, &["--seed", seed]].concat());
                format!("{}–{}", run.lower, run.upper)
            };
            ["1", "2", "3"].map(bounds).join(", ")
        });
        println!("| {technique} | {} | {seconds} | {} |", graph.name, bounds.join(" | "));
    }
}

/// The number of vertices, and the edges.
fn read(known: &Known) -> (usize, Vec<[usize; 2]>) {
    let problem = trichrome::Problems::open(&known.path).unwrap().next().unwrap().unwrap();
    let edges = problem.graph().edges().map(|(u, v)| [u.index(), v.index()]);
    (problem.graph().vertex_count(), edges.collect())
}

fn renumbered(known: Known, folder: &Path) -> Known {
    let (vertex_count, edges) = read(&known);
    let mut places = (0..vertex_count).collect_vec();
    fastrand::Rng::with_seed(1).shuffle(&mut places);
    let edges = edges.iter().map(|ends| ends.map(|end| places[end])).collect();
    Known { path: write(&known.name, vertex_count, edges, folder).path, ..known }
}

/// Graphs from `generate graph`, with the bounds that their construction gives.
fn generated(folder: &Path) -> Vec<Known> {
    let kinds = [
        ("mycielski 9", 10, 10),
        ("kneser 9 3", 5, 5),
        ("kneser 11 4", 5, 5),
        ("kneser 12 2", 10, 10),
        ("grid 300 300", 2, 2),
        ("queen 9 11", 11, 99),
        ("queen 10 14", 14, 140),
        ("random 70 0.5", 1, 70),
        ("random 90 0.3", 1, 90),
        ("random 100 0.9", 1, 100),
        ("random 150 0.1", 1, 150),
        ("random 5000 0.001", 1, 5000),
        ("planted 200 0.5 -k 12", 1, 12),
        ("planted 400 0.2 -k 8", 1, 8),
        ("planted 500 0.5 -k 25", 1, 25),
        ("planted 2000 0.01 -k 4", 1, 4),
    ];
    kinds.map(|kind| generate(kind, folder)).into()
}

/// The timeout and the memory, on the largest graphs and on sparse ones of a million vertices.
fn limits(graphs: &[Known], seconds: f64, folder: &Path) {
    println!("| graph | timeout | MB | lower | upper | seconds | lower by | upper by |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | --- | --- |");
    let row = |graph: &Known| {
        let run = run(graph, seconds, OURS);
        println!("| {} | {seconds} | {:.0} | {} |", graph.name, run.megabytes, run.cells());
    };
    graphs
        .iter()
        .filter(|graph| ["wap04a", "DSJC1000.5", "r1000.5"].contains(&&*graph.name))
        .for_each(row);
    let path = measure::data("dimacs-binary/DSJC1000.9.col.b");
    row(&Known { name: "DSJC1000.9".into(), path, lower: 1, upper: 223 });
    for millions in [3, 5] {
        let path = folder.join("sparse.col");
        measure::write_random_graph(&path, 1_000_000, millions * 1_000_000);
        let name = format!("a million vertices, {millions} million edges");
        row(&Known { name, path, lower: 1, upper: 1_000_000 });
    }
}
