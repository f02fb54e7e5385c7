//! Edge colorings against nauty, polynomials against networkx, and the Toronto timetables.

use std::process::Command;

use itertools::Itertools;
use serde_json::json;

use crate::program::{Ran, Sandbox, run};

fn outside(command: &str) -> Ran {
    Ran::of(
        command,
        Command::new("bash").args(["-eo", "pipefail", "-c", command]).output().unwrap(),
    )
    .exits(0)
}

#[test]
#[ignore = "needs nauty"]
fn edge_colorings_of_cubic_graphs_agree_with_their_line_graphs() {
    for (vertices, expected) in [(4, 1), (6, 2), (8, 6), (10, 21), (12, 94), (14, 540)] {
        let geng = format!("nauty-geng -q -d3 -D3 {vertices}");
        let (graphs, lines) =
            (outside(&geng).out, outside(&format!("{geng} | nauty-linegraphg -q")).out);
        for (verb, field) in [("chromatic", "upper"), ("count -k 3", "count")] {
            let values = |flags: &str, input: &str| {
                let found = Sandbox::new()
                    .feed(&format!("{verb} - --json {flags}"), input)
                    .exits(0)
                    .objects();
                found.iter().map(|it| it[field].clone()).collect_vec()
            };
            let own = values("--of edges", &graphs);
            assert_eq!((own.len(), own), (expected, values("", &lines)));
        }
    }
}

#[test]
#[ignore = "needs Python with networkx and SymPy"]
fn polynomials_agree_with_networkx() {
    let script = "import json, networkx as nx, sympy
for graph in [it for it in nx.graph_atlas_g()[2::9] if it.number_of_edges() < 10]:
    terms = sympy.Poly(nx.chromatic_polynomial(graph)).all_coeffs()[::-1]
    print(json.dumps([nx.to_graph6_bytes(graph, header=False).decode(), list(map(str, terms))]))";
    let expected = outside(&format!("python3 -c '{script}'")).objects();
    let graphs = expected.iter().map(|it| it[0].as_str().unwrap()).join("");
    let found = Sandbox::new().feed("count - --polynomial --json", graphs).exits(0).objects();
    assert!(
        expected.len() > 50
            && found.iter().map(|it| &it["polynomial"]).eq(expected.iter().map(|it| &it[1]))
    );
}

#[test]
#[ignore = "needs the public data"]
fn a_university_gets_a_timetable_within_its_seats() {
    // Its 55,522 enrollments are 1,735 for each of 32 slots.
    let (sandbox, flags) = (Sandbox::new(), "-k 32 --sizes students --capacity 1908");
    let exams = "%coloring/toronto/car-f-92.stu.gz";
    sandbox.run(&format!("solve {exams} {flags} --timetable plan.csv --expect colorable")).exits(0);
    sandbox.run(&format!("check {exams} plan.csv {flags}")).exits(0);
    let found =
        run("clashes %coloring/toronto/ear-f-83.stu.gz -k 21 --weighted --timeout 600 --json")
            .exits(0)
            .object();
    assert_eq!((&found["upper"], found["affected"].as_array().unwrap().len()), (&json!(1), 1));
}
