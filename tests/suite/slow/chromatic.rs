use std::process::Command;

use itertools::Itertools;

use crate::program::{Sandbox, data, run, table};

/// The fewest independent sets that cover a graph of 8 vertices in graph6, over all its subsets.
fn brute_force(line: &str) -> u64 {
    let mut bits =
        line.bytes().skip(1).flat_map(|byte| (0..6).rev().map(move |at| (byte - 63) >> at & 1));
    let pairs = (0..8).flat_map(|v| (0..v).map(move |u| 1 << u | 1 << v));
    let edges: Vec<usize> = pairs.filter(|_| bits.next() == Some(1)).collect();
    let independent =
        (1..256).filter(|set| edges.iter().all(|&edge| set & edge != edge)).collect_vec();
    let mut fewest = [0; 256];
    for set in 1..256 {
        let classes = independent.iter().filter(|&&class| set & class == class);
        fewest[set] = 1 + classes.map(|class| fewest[set & !class]).min().unwrap();
    }
    fewest[255]
}

#[test]
#[ignore = "needs nauty"]
fn the_connected_graphs_on_eight_vertices_split_as_by_brute_force() {
    let graphs = Command::new("nauty-geng").args(["-q", "-c", "8"]).output().unwrap().stdout;
    let expected = str::from_utf8(&graphs).unwrap().lines().map(brute_force).collect_vec();
    assert_eq!(expected.len(), 11_117);
    for flags in ["", "--without native"] {
        let command = format!("chromatic - --json --expect optimal {flags}");
        let found = Sandbox::new().feed(&command, &graphs).exits(0).objects();
        assert!(found.iter().map(|one| one["upper"].as_u64().unwrap()).eq(expected.clone()));
    }
}

#[test]
#[ignore = "needs the public data"]
fn no_bound_contradicts_the_known_ones() {
    for row in table(&data("dimacs/bounds.tsv")) {
        let found =
            run(&format!("chromatic %dimacs/{}.col.gz --timeout 0.3 --json", row[0])).object();
        let [lower, upper] = ["lower", "upper"].map(|bound| found[bound].as_u64().unwrap());
        assert!(lower <= row[4].parse().unwrap() && upper >= row[3].parse().unwrap(), "{row:?}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn graphs_that_each_need_another_technique_are_proved() {
    let names =
        "4-FullIns_5 myciel7 le450_15c queen9_9 queen11_11 flat300_20_0 ash958GPIA qg.order40";
    for name in names.split(' ') {
        run(&format!("chromatic %dimacs/{name}.col.gz --timeout 120 --expect optimal")).exits(0);
    }
}

/// The counts of edges are published ones, so they also check the crossings of the segments.
#[test]
#[ignore = "needs the public data"]
fn the_other_families_have_their_sizes_and_keep_within_their_known_bounds() {
    for row in table(&data("coloring/bounds.tsv")) {
        let found = run(&format!("chromatic %coloring/{} --timeout 0.5 --json", row[0])).object();
        let known = |at: usize| row[at].parse::<u64>().ok();
        let [vertices, edges, lower, upper] =
            ["vertices", "edges", "lower", "upper"].map(|field| found[field].as_u64());
        assert_eq!([vertices, edges], [known(1), known(2)], "{row:?}");
        assert!(lower <= known(4) && upper.is_none_or(|it| Some(it) >= known(3)), "{row:?}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn crossing_segments_and_a_latin_square_get_certificates_of_their_best_known_bounds() {
    let names =
        ["cgshop2022/rsqrp4637.instance.json", "quasigroup/qwhdec.order40.holes528.1.col.gz"];
    for name in names {
        let sandbox = Sandbox::new();
        let flags = "--threads 1 --timeout 300 --expect optimal --certificate proof";
        sandbox.run(&format!("chromatic %coloring/{name} {flags}")).exits(0);
        sandbox.run(&format!("verify proof --input %coloring/{name}")).exits(0);
    }
}
