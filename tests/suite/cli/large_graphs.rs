//! Graphs of a million edges and more: their compact maps and certificates, and what is refused.

use std::fs;

use serde_json::Value;

use crate::program::Sandbox;

const CERTIFICATE: &str = include_str!("../../samples/certificates-v4/certificate.json");

/// `count` level segments, each of which crosses `count` upright ones.
fn lattice(count: usize) -> String {
    let (mut x, mut y) = (Vec::new(), Vec::new());
    for at in 1..=count {
        x.extend([0, count + 1, at, at]);
        y.extend([at, at, 0, count + 1]);
    }
    let ends = |first: usize| Vec::from_iter((first..4 * count).step_by(2));
    serde_json::json!({"edge_i": ends(0), "edge_j": ends(1), "x": x, "y": y}).to_string()
}

fn stored(sandbox: &Sandbox, name: &str) -> (Value, usize) {
    let bytes = fs::read(sandbox.path().join(name)).unwrap();
    (serde_json::from_slice(&bytes).unwrap(), bytes.len())
}

/// The first graph is stored as lists, and the second as a matrix.
#[test]
fn a_large_graph_gets_a_compact_certificate_that_verifies_against_its_input() {
    for count in [1001, 1500] {
        let sandbox =
            Sandbox::new().with("in.json", lattice(count)).with("other.json", lattice(count + 1));
        sandbox.run("chromatic in.json --certificate proof --summary --expect optimal").exits(0);
        let (manifest, length) = stored(&sandbox, "proof/certificate.json");
        assert_eq!(manifest["version"], 4);
        assert!(length < count * count * 11 / 10, "{length}");
        sandbox.run("verify proof --input in.json").exits(0).prints("verified");
        sandbox.run("verify proof --input other.json").exits(1);
    }
}

#[test]
fn a_large_graph_gets_a_compact_map_that_decodes() {
    let model = (0..2002).map(|vertex| format!("{} ", 2 * vertex + 1 + vertex % 2));
    let answer = format!("s SATISFIABLE\nv {}0\n", String::from_iter(model));
    let sandbox = Sandbox::new().with("in.json", lattice(1001)).with("answer", answer);
    sandbox.run("encode in.json -k 2 --encoding assignment --symmetry none -o out.cnf").exits(0);
    assert_eq!(stored(&sandbox, "out.cnf.map").0["version"], 3);
    sandbox.run("decode out.cnf.map answer").exits(0).prints("colorable");
}

#[test]
fn the_samples_with_compact_edges_are_read_and_damage_to_them_is_noticed() {
    let verify = |text: &str| {
        Sandbox::new().with("certificate.json", text).run("verify . --input @graphs/petersen.col")
    };
    verify(CERTIFICATE).exits(0).prints("verified");
    let gaps =
        serde_json::from_str::<Value>(CERTIFICATE).unwrap()["instance"]["graph"]["edge_gaps"]
            .clone();
    let gaps = gaps.as_str().unwrap();
    verify(&CERTIFICATE.replace(gaps, &gaps[1..])).exits(1).prints("no graph of 10 vertices");
    let sandbox = Sandbox::new().with("map", include_str!("../../samples/map-v3.map"));
    let sandbox = sandbox.with("answer", include_str!("../../samples/map-v3.answer"));
    let found = sandbox.run("decode map answer --json").exits(0).object();
    assert_eq!((found["status"].as_str(), found["edges"].as_u64()), (Some("colorable"), Some(15)));
}

#[test]
fn tens_of_millions_of_isolated_vertices_are_refused() {
    let sandbox = Sandbox::new()
        .with("eight.s6", ":~~?Ayy~?\n".repeat(8))
        .with("one.col", "p edge 49000000 1\ne 1 2\n");
    sandbox.run("chromatic eight.s6").exits(2).complains("eight.s6:8: the graph declares");
    sandbox.run("solve one.col -k 2").exits(2).complains("at least 48999998 have no edge");
}

#[test]
fn a_solution_in_the_format_of_the_segments_is_checked() {
    let check = |colors: &str| {
        let solution =
            format!(r#"{{"type": "Solution_CGSHOP2022", "num_colors": 2, "colors": {colors}}}"#);
        Sandbox::new()
            .with("in.json", lattice(2))
            .with("out.json", solution)
            .run("check in.json out.json -k 2")
    };
    check("[0, 1, 0, 1]").exits(0);
    check("[0, 1, 1, 0]").exits(1);
}
