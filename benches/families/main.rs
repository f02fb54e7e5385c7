//! `chromatic` beyond the DIMACS graphs: whole processes on two threads, reading included.
//!
//! `cargo bench --bench families -- PART [SECONDS] [GRAPH…]` prints each row as it finishes. A `GRAPH`
//! is a piece of a name. The parts are `segments`, `random`, `latin`, `networks`, `unit-distance`,
//! `tiny`, `huge` and `ablation`. `$SHADOKS` and `$HEAD` are the paths of those peers' programs.
//! `tiny` needs `geng` and `countg` of nauty 2.9 on the path.

mod inputs;
#[path = "../measure/mod.rs"]
mod measure;
mod peers;

use std::fs;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;
use measure::bounds::{Known, NO_COLORING, Run, generate, run};

const OURS: &[&str] = &["--threads=2"];

/// What every part is told.
struct Bench<'a> {
    seconds: f64,
    wanted: Vec<String>,
    folder: &'a Path,
}

fn main() {
    let mut words = std::env::args().skip(1).filter(|word| word != "--bench").peekable();
    let part = words.next().unwrap_or("segments".into());
    let seconds = words.next_if(|word| word.parse::<f64>().is_ok());
    let (seconds, folder) =
        (seconds.map_or(60.0, |it| it.parse().unwrap()), tempfile::tempdir().unwrap());
    let bench = Bench { seconds, wanted: words.collect(), folder: folder.path() };
    match &*part {
        "segments" => bench.segments(),
        "random" => bench.random(),
        "latin" => bench.latin(),
        "networks" => bench.table(&[bench.family("networks"), bench.family("toronto")].concat()),
        "unit-distance" => bench.unit_distance(),
        "tiny" => bench.tiny(),
        "huge" => bench.huge(),
        "ablation" => bench.ablation(),
        _ => panic!("there is no part {part}"),
    }
}

fn bounds(run: &Run) -> String {
    match run.upper {
        NO_COLORING => "open".into(),
        upper if upper == run.lower => format!("{upper} in {:.1} s", run.seconds),
        upper => format!("{}–{upper}", run.lower),
    }
}

impl Bench<'_> {
    fn wants(&self, name: &str) -> bool {
        self.wanted.is_empty() || self.wanted.iter().any(|piece| name.contains(piece))
    }

    fn family(&self, folder: &str) -> Vec<Known> {
        let text = fs::read_to_string(measure::data("coloring/bounds.tsv")).unwrap();
        let rows = text.lines().map(|row| row.split('\t').collect_vec());
        let known = |row: Vec<&str>| Known {
            name: row[0][folder.len() + 1..].into(),
            path: measure::data(&format!("coloring/{}", row[0])),
            lower: row[3].parse().unwrap_or(1),
            upper: row[4].parse().unwrap(),
        };
        rows.filter(|row| row[0].starts_with(folder) && self.wants(row[0])).map(known).collect()
    }

    fn table(&self, graphs: &[Known]) {
        println!("| graph | best known | trichrome | by |\n| --- | ---: | --- | --- |");
        for graph in graphs {
            let run = run(graph, self.seconds, OURS);
            println!("| {} | {} | {} | {} |", graph.name, graph.upper, bounds(&run), run.by[1]);
        }
    }

    fn segments(&self) {
        let graphs = self.family("cgshop2022");
        println!(
            "| graph | best known | trichrome | seconds | MB |\n| --- | --- | --- | ---: | ---: |"
        );
        let mut logs = [0.0; 2];
        for graph in &graphs {
            let run = run(graph, self.seconds, OURS);
            let Known { name, lower, upper, .. } = graph;
            println!(
                "| {name} | {lower}–{upper} | {} | {:.1} | {:.0} |",
                bounds(&run),
                run.seconds,
                run.megabytes
            );
            logs[0] += (run.lower as f64 / *lower as f64).ln();
            logs[1] += (run.upper as f64 / *upper as f64).ln();
        }
        let [lower, upper] = logs.map(|sum| (sum / graphs.len() as f64).exp());
        println!("In geometric mean, lower is {lower:.3} of the best known, and upper {upper:.3}.");
        // The peer has one thread, so it gets twice the time, on two graphs at once.
        let Some(program) = std::env::var_os("SHADOKS") else { return };
        for pair in graphs.chunks(2) {
            std::thread::scope(|scope| {
                for graph in pair {
                    let colors = || peers::shadoks(&program, &graph.path, 2.0 * self.seconds);
                    scope.spawn(move || println!("Shadoks on {}: {}", graph.name, colors()));
                }
            });
        }
    }

    /// HEAD is asked for as many colors as trichrome ended with.
    fn random(&self) {
        let names = ["DSJC500.5", "DSJC1000.5", "flat1000_60_0", "latin_square_10"];
        let files = names.map(|name| (name, format!("dimacs/{name}.col.gz")));
        let files =
            files.into_iter().chain([("C2000.9", "coloring/dimacs-rest/C2000.9.col.b".into())]);
        println!(
            "| graph | trichrome | by | HEAD with as many colors |\n| --- | --- | --- | --- |"
        );
        for (name, file) in files.filter(|(name, _)| self.wants(name)) {
            let graph =
                Known { name: name.into(), path: measure::data(&file), lower: 1, upper: 2000 };
            let run = run(&graph, self.seconds, OURS);
            let head = std::env::var_os("HEAD").map(|program| {
                let seconds = peers::head(&program, &graph.path, run.upper, self.seconds);
                seconds.map_or("not found".into(), |seconds| format!("{seconds:.1} s"))
            });
            println!(
                "| {name} | {} | {} | {} |",
                bounds(&run),
                run.by[1],
                head.unwrap_or_default()
            );
        }
    }

    fn latin(&self) {
        let puzzles = [(6, 50), (7, 45)].into_iter().cartesian_product(1..=3);
        let puzzles = puzzles.filter(|_| self.wants("sudoku"));
        let puzzles =
            puzzles.map(|((side, given), seed)| inputs::sudoku(side, given, seed, self.folder));
        self.table(&self.family("quasigroup").into_iter().chain(puzzles).collect_vec());
    }

    fn unit_distance(&self) {
        println!(
            "| graph | chromatic, CPU s | solve -k 4, CPU s | ratio |\n| --- | ---: | ---: | ---: |"
        );
        for graph in self.family("unit-distance") {
            let run = run(&graph, self.seconds, OURS);
            assert_eq!((run.lower, run.upper), (5, 5));
            let mut solve = measure::trichrome();
            let solve = measure::cost(solve.args(["solve", "-k4"]).args(OURS).arg(&graph.path));
            let (ours, solve) = (run.cpu_seconds, solve.cpu_seconds);
            println!("| {} | {ours:.1} | {solve:.1} | {:.2} |", graph.name, ours / solve);
        }
    }

    fn tiny(&self) {
        let path = self.folder.join("ten.g6");
        measure::cost(Command::new("geng").args(["-q", "10"]).arg(&path));
        let (mut ours, mut countg) = (measure::trichrome(), Command::new("countg"));
        ours.args(["chromatic", "--summary", "--threads=1"]).arg(&path);
        countg.args(["-q", "--N"]).arg(&path);
        let totals = [&mut ours, &mut countg].map(|command| {
            let text = String::from_utf8(command.output().unwrap().stdout).unwrap();
            let counts = text.lines().filter(|it| it.contains(" with ") || it.contains("chrom"));
            counts.map(|line| line.split_whitespace().next().unwrap().to_owned()).collect_vec()
        });
        assert!(totals[0].len() == 10 && totals[0] == totals[1], "{totals:?}");
        let seconds = measure::shortest_seconds(&mut [ours, countg], 1);
        println!("trichrome {:.1} s, countg {:.1} s, with the same totals", seconds[0], seconds[1]);
    }

    /// The timeout is in proportion to the size.
    fn huge(&self) {
        println!("| edges | timeout | bounds | chromatic, s | MB | verify, s | MB |");
        println!("| ---: | ---: | --- | ---: | ---: | ---: | ---: |");
        for (edges, timeout) in [(10_000_000, self.seconds / 10.0), (100_000_000, self.seconds)] {
            let (graph, proof) = (inputs::power_law(edges, self.folder), self.folder.join("proof"));
            let run =
                run(&graph, timeout, &[OURS[0], &format!("--certificate={}", proof.display())]);
            let mut verify = measure::trichrome();
            let verify =
                measure::cost(verify.arg("verify").arg(&proof).arg("--input").arg(&graph.path));
            println!(
                "| {edges} | {timeout} | {} | {:.1} | {:.0} | {:.1} | {:.0} |",
                bounds(&run),
                run.seconds,
                run.megabytes,
                verify.seconds,
                verify.megabytes
            );
        }
    }

    /// Switches techniques off on generated graphs that played no part in tuning, and on one that did.
    fn ablation(&self) {
        let folder = self.folder;
        let path = measure::data("dimacs/latin_square_10.col.gz");
        let tuned = Known { name: "latin_square_10".into(), path, lower: 90, upper: 97 };
        let cases: [(&str, &dyn Fn() -> Known, f64); 7] = [
            ("dense", &|| inputs::segments(400, 12_000, folder), 5.0),
            ("clique-annealing", &|| inputs::segments(300, 7000, folder), 3.0),
            ("extraction", &|| generate(("random 3000 0.6", 1, 3000), folder), 10.0),
            ("annealing", &|| tuned.clone(), 15.0),
            ("packing", &|| inputs::sudoku(6, 49, 4, folder), 10.0),
            ("swaps", &|| inputs::diagonal_sudoku(7, folder), 5.0),
            ("learning", &|| inputs::segments(1200, 60_000, folder), 5.0),
        ];
        println!(
            "| technique | graph | timeout | with | without |\n| --- | --- | ---: | --- | --- |"
        );
        for (technique, graph, seconds) in cases.into_iter().filter(|case| self.wants(case.0)) {
            let graph = &graph();
            let found = [&[][..], &["--without", technique]].map(|without| {
                let run = |seed| run(graph, seconds, &[OURS, without, &["--seed", seed]].concat());
                ["1", "2"].map(|seed| bounds(&run(seed))).join(", ")
            });
            println!("| {technique} | {} | {seconds} | {} |", graph.name, found.join(" | "));
        }
    }
}
