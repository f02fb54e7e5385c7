//! Exports with an objective or with cubes, the answers of their solvers, and `decode --proof`.

use std::fs;

use serde_json::json;

use crate::program::Sandbox;

/// An edge, which is exported with three colors and no pins.
fn exported(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new().with("g", "p edge 2 1\ne 1 2\n");
    sandbox.run(&format!("encode g -k 3 --symmetry none {flags} -o x")).exits(0);
    sandbox
}

#[test]
fn maxsat_output_is_read_in_both_styles() {
    let sandbox = exported("--to wcnf");
    for (answer, status, upper, exit) in [
        ("o 2\ns OPTIMUM FOUND\nv 100010110\n", "optimal", json!(2), 0),
        ("s OPTIMUM FOUND\no 2\nv 1 -2 -3 -4\nv 5 -6 7 8 -9\n", "optimal", json!(2), 0),
        ("o 3\nv 100001111\no 2\nv 100010110\ns SATISFIABLE\n", "bounded", json!(2), 3),
        ("o 3\ns UNKNOWN\nv 100010111\n", "bounded", json!(2), 3),
        ("s UNSATISFIABLE\n", "uncolorable", json!(null), 0),
        ("s UNKNOWN\n", "unknown", json!(null), 3),
        ("o 1\ns OPTIMUM FOUND\nv 100010110\n", "unknown", json!(null), 1),
        ("o 1\ns OPTIMUM FOUND\nv 100100100\n", "unknown", json!(null), 1),
    ] {
        let found = sandbox.feed("decode x.map - --json", answer).exits(exit).object();
        assert_eq!(
            [&found["status"], &found["upper"], &found["checked"]],
            [&json!(status), &upper, &json!(status == "bounded")],
            "{answer}"
        );
    }
    sandbox.feed("decode x.map -", "s OPTIMUM FOUND\nv 10001").exits(2).complains("truncated");
    sandbox.feed("decode x.map -", "o 2\ns OPTIMUM FOUND\n").exits(2).complains("no model");
    sandbox.run("decode x.map x").exits(2).complains("not a solver's answer");
}

#[test]
fn the_solution_files_of_six_solvers_are_read() {
    let sandbox = exported("--to lp");
    let cplex = "<CPLEXSolution version=\"1.2\">\n <header\n   objectiveValue=\"2\"\n   solutionStatusString=\"integer optimal solution\"/>\n\
                 <variable name=\"x1_1\" index=\"3\" value=\"1\"/>\n<variable name=\"x1_2\" index=\"1\" value=\"0\"/>\n\
                 <variable name=\"x2_2\" index=\"7\" value=\"0.9999999\"/>\n";
    for (answer, status) in [
        (
            "Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 2\n# Columns 9\nx1_1 1\nx1_2 -0\nx2_2 1\n",
            "optimal",
        ),
        ("Model status\nTime limit reached\n\n# Primal solution values\nNone\n", "unknown"),
        (
            "Model status\nTime limit reached\n\n# Primal solution values\nInfeasible\nx1_1 0.5\n",
            "unknown",
        ),
        ("Optimal - objective value 2.00000000\n  3 x1_1  1  0\n  7 x2_2  1  0\n", "optimal"),
        (
            "Stopped on time - objective value 2.00000000\n  3 x1_1  1  0\n  7 x2_2  1  0\n",
            "bounded",
        ),
        (
            "Stopped on time (no integer solution - continuous used) - objective value 2.0\n  3 x1_1  0.5  0\n",
            "unknown",
        ),
        ("Integer infeasible - objective value 2.6\n  3 x1_1  0.5  0\n", "uncolorable"),
        (
            "solution status: optimal solution found\nobjective value: 2\nx1_1 1 \t(obj:0)\nx2_2 1 \t(obj:0)\n",
            "optimal",
        ),
        (
            "Status:     INTEGER NON-OPTIMAL\nObjective:  colors = 2 (MINimum)\n 4 x1_1  *  1  0  1\n 8 x2_2\n   *  1  0  1\n",
            "bounded",
        ),
        ("# Objective value = 2\nx1_1 1\nx2_2 1\n", "bounded"),
        (cplex, "optimal"),
    ] {
        let found = sandbox.feed("decode x.map - --json", answer).object();
        let coloring = if ["optimal", "bounded"].contains(&status) {
            json!({"1": 1, "2": 2})
        } else {
            json!(null)
        };
        assert_eq!([&found["status"], &found["coloring"]], [&json!(status), &coloring], "{answer}");
    }
    sandbox
        .feed("decode x.map -", "Optimal - objective value 2\n 3 x1_1 0.5 0\n")
        .exits(2)
        .complains("relaxation");
    sandbox
        .feed("decode x.map -", "Optimal - objective value 2\n 3 x1_1 1 0\n")
        .exits(1)
        .complains("invalid");
    sandbox.feed("decode x.map -", "x9_1 1\n").exits(2).complains("another export");
    sandbox.run("decode x.map x").exits(2).complains("not a solver's answer");
}

#[test]
fn a_map_of_version_5_is_read() {
    let sandbox = Sandbox::new().with("map", include_str!("../../samples/map-v5.map"));
    let found = sandbox
        .feed("decode map - --json", include_str!("../../samples/map-v5.answer"))
        .exits(0)
        .object();
    assert_eq!([&found["upper"], &found["clashes"]], [&json!(2.5), &json!([["b", "c"]])]);
}

#[test]
fn flags_that_do_not_fit_the_format_are_refused() {
    for (flags, cause) in [
        ("-k 3 --minimize clashes", "--minimize needs"),
        ("--to wcnf --minimize clashes", "-k"),
        ("--to wcnf --weighted", "--weighted needs"),
        ("--to lp -k 3 --equitable", "for each k"),
        ("--to lp --encoding log", "--encoding log"),
        ("-k 3 --cubes 5", "--cubes needs"),
        ("-k 3 --to icnf --symmetry clique", "no other --symmetry"),
    ] {
        Sandbox::new()
            .run(&format!("encode @graphs/petersen.col {flags}"))
            .exits(2)
            .complains(cause);
    }
}

#[test]
fn an_icnf_has_the_cubes_of_a_run() {
    let sandbox = Sandbox::new();
    let text = sandbox
        .run("encode @graphs/petersen.col -k 4 --to icnf --cubes 12")
        .exits(0)
        .prints("p inccnf")
        .out;
    sandbox.run("solve @graphs/petersen.col -k 4 --cubes 12 --out run").exits(0);
    let plan: serde_json::Value =
        serde_json::from_slice(&fs::read(sandbox.path().join("run/cubes.json")).unwrap()).unwrap();
    let cubes: Vec<Vec<(usize, usize)>> = serde_json::from_value(plan["cubes"].clone()).unwrap();
    let line = |cube: &Vec<_>| {
        cube.iter().fold("a".to_owned(), |line, (vertex, color)| {
            format!("{line} {}", 4 * vertex + color + 1)
        }) + " 0"
    };
    assert!(
        cubes.len() >= 12
            && text.lines().filter(|line| line.starts_with('a')).eq(cubes.iter().map(line))
    );
}

#[test]
fn a_proof_makes_unsatisfiable_checked() {
    let sandbox =
        Sandbox::new().with("g", "p edge 2 1\ne 1 2\n").with("answer", "s UNSATISFIABLE\n");
    sandbox.run("encode g -k 1 -o x").exits(0).prints("2 variables");
    assert!(
        fs::read_to_string(sandbox.path().join("x"))
            .unwrap()
            .contains("\nc t pmc\nc p show 1 2 0\n")
    );
    let decode = |proof: &[u8]| sandbox.feed("decode x.map answer --proof - --json", proof);
    for proof in [&b"9 0 1 2 3 0\n"[..], b"a\x12\0\x02\x04\x06\0"] {
        assert_eq!(decode(proof).exits(0).object()["checked"], true);
    }
    assert_eq!(
        decode(b"9 0 1 2 0\n").exits(1).complains("does not follow").object()["status"],
        "unknown"
    );
    decode(b"-2 0\n0\n").exits(2).complains("drat-trim");
}
