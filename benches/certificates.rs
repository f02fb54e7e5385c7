//! Proving beside checking, in whole processes.
//!
//! `cargo bench --bench certificates` sets the provers side by side. With `-- dimacs [GRAPH…]` it certifies
//! each DIMACS graph that `chromatic` proves in a minute. A `GRAPH` is the start of a name.

mod measure;

use std::time::Instant;

use measure::bounds::{dimacs, run};

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match words.split_first() {
        Some((part, graphs)) if part == "dimacs" => chromatic_numbers(graphs),
        _ => provers(),
    }
}

/// A graph is allowed five times the time of its search, or 10 s if that is more.
fn chromatic_numbers(graphs: &[String]) {
    println!("| graph | search s | with a certificate s | verify s | evidence | in time |");
    println!("| --- | ---: | ---: | ---: | --- | --- |");
    let (mut proved, mut certified) = (0, 0);
    for graph in dimacs(graphs) {
        let search = run(&graph, 60.0, &["--threads=2"]);
        if !search.proves_within(60.0) {
            continue;
        }
        let (allowed, folder) = ((5.0 * search.seconds).max(10.0), tempfile::tempdir().unwrap());
        let flag = format!("--certificate={}", folder.path().display());
        let writing = run(&graph, allowed, &["--threads=2", &flag]).seconds;
        let (start, mut verify) = (Instant::now(), measure::trichrome());
        verify.args(["verify", "--json"]).arg(folder.path()).arg("--input").arg(&graph.path);
        let output = verify.output().unwrap();
        let checking = start.elapsed().as_secs_f64();
        assert!(output.status.success(), "{verify:?}");
        let found: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let is_in_time = found["claim"] == "optimal" && writing.max(checking) <= allowed;
        (proved, certified) = (proved + 1, certified + usize::from(is_in_time));
        println!(
            "| {} | {:.2} | {writing:.2} | {checking:.2} | {} | {is_in_time} |",
            graph.name, search.seconds, found["evidence"]
        );
    }
    println!("{certified} of {proved} proved graphs are certified as optimal in time");
}

/// On one thread. Writing a certificate ends with the same check that `verify` makes, so the time of `verify` is
/// taken off it to leave that of proving alone. Starting the program counts for neither.
fn provers() {
    let mut idle = measure::trichrome();
    idle.args(["solve", "1...............", "--threads", "1"]);
    let [start_up] = measure::median_costs([idle], 9);
    println!("| claim | prover | proving s | checking s | checking ÷ proving |");
    println!("| --- | --- | ---: | ---: | ---: |");
    // Under `auto`, the Mycielskian bound would leave CaDiCaL nothing to prove.
    for (name, verb, input, colors, first) in [
        (
            "375 hardest puzzles are unique",
            "unique",
            "sudoku/sets/forum_hardest_1106.txt",
            "9",
            "auto",
        ),
        ("myciel5 needs more than 5", "solve", "dimacs/myciel5.col.gz", "5", "cadical"),
    ] {
        for (prover, backend) in [("CaDiCaL", first), ("varisat", "sat")] {
            let folder = tempfile::tempdir().unwrap();
            let (mut write, mut verify) = (measure::trichrome(), measure::trichrome());
            write.arg(verb).arg(measure::data(input)).args(["-k", colors, "--backend", backend]);
            write.args(["--threads", "1", "--certificate"]).arg(folder.path());
            verify.args(["verify", "--threads", "1"]).arg(folder.path());
            let [write, verify] = measure::median_costs([write, verify], 3);
            let (proving, checking) =
                (write.seconds - verify.seconds, verify.seconds - start_up.seconds);
            println!(
                "| {name} | {prover} | {proving:.3} | {checking:.3} | {:.2} |",
                checking / proving
            );
        }
    }
}
