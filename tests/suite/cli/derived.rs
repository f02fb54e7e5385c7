//! `--of`, `--distance` and `count --polynomial`.

use serde_json::json;

use crate::program::{Sandbox, run};

const MATCHES: &str =
    "home,away\nAjax,Bayern\nBayern,Celtic\nAjax,Celtic\nCeltic,Dynamo\nAjax,Bayern\n";
const JACOBIAN: &str =
    "%%MatrixMarket matrix coordinate real general\n2 4 5\n1 1 1\n1 2 1\n2 2 1\n2 3 0\n2 4 1\n";

fn sandbox() -> Sandbox {
    Sandbox::new().with("matches.csv", MATCHES).with("jacobian.mtx", JACOBIAN)
}

#[test]
fn parallel_edges_count_and_come_back_by_their_ends() {
    let sandbox = sandbox().with("fixed", "Celtic Dynamo 4\nBayern Ajax 1\n");
    let found = sandbox.run("chromatic matches.csv --of edges --given fixed --json");
    let found = found.exits(0).complains("parallel edges").object();
    assert_eq!([&found["vertices"], &found["edges"], &found["upper"]], [4, 5, 4]);
    assert_eq!(found["edge_coloring"][0], json!(["Ajax", "Bayern", 1]));
    assert_eq!(found["edge_coloring"][3], json!(["Celtic", "Dynamo", 4]));
    assert!(found.get("coloring").is_none());
}

#[test]
fn check_reads_back_every_form_of_an_answer() {
    for input in [
        "matches.csv --of edges",
        "matches.csv --of total",
        "matches.csv --distance 2",
        "jacobian.mtx --of columns",
    ] {
        for form in ["", "--json", "--csv"] {
            let answer = sandbox().run(&format!("solve {input} -k 5 {form}")).exits(0).out;
            let sandbox = sandbox().with("answer", answer);
            sandbox.run(&format!("check {input} answer -k 5")).exits(0).prints("valid");
        }
    }
    let rows = "Ajax Bayern 1\nAjax Bayern 2\nBayern Celtic 3\nAjax Celtic 4\nCeltic Dynamo 3\n";
    let checked = sandbox().with("answer", rows).run("check matches.csv answer --of edges");
    checked.exits(1).prints("edge Bayern--Celtic and edge Celtic--Dynamo are both 3");
}

#[test]
fn the_columns_and_rows_of_any_shape_are_colored() {
    let upper = |of| {
        sandbox().run(&format!("chromatic jacobian.mtx --of {of} --json")).exits(0).object()["upper"].clone()
    };
    assert_eq!([upper("columns"), upper("rows")], [3, 2]);
}

#[test]
fn an_export_comes_back_in_the_users_terms() {
    let sandbox = Sandbox::new().with("map", include_str!("../../samples/map-v4.map"));
    let sandbox = sandbox.with("answer", include_str!("../../samples/map-v4.answer"));
    let found = sandbox.run("decode map answer --json").exits(0).object();
    assert_eq!(found["edge_coloring"][4], json!(["Ajax", "Bayern", 4]));
}

#[test]
fn a_certificate_is_about_one_derivation_and_its_evidence_is_checked() {
    let text = include_str!("../../samples/certificates-v5/certificate.json");
    let verify = |text: &str, flags: &str| {
        sandbox().with("certificate.json", text).run(&format!("verify . {flags}"))
    };
    verify(text, "").exits(0).prints("overfull");
    verify(text, "--input matches.csv --of edges").exits(1);
    verify(&text.replace("\"overfull\":[[1,", "\"overfull\":[["), "")
        .exits(1)
        .prints("needs 4 colors");
}

#[test]
fn flags_that_do_not_go_together_are_named() {
    for (arguments, cause) in [
        ("solve jacobian.mtx -k 3 --of columns --distance 2", "--distance is for graphs"),
        ("solve .....3..1.2....4 --of edges", "puzzle"),
        ("clashes matches.csv -k 3 --of edges --weighted", "--weighted needs the file's own edges"),
        ("solve matches.csv -k 3 --distance 0", "--distance"),
        ("count matches.csv --polynomial --capacity 2", "cannot be used with"),
    ] {
        sandbox().run(arguments).exits(2).complains(cause);
    }
}

#[test]
fn the_polynomial_needs_no_number_of_colors() {
    let found = run("count @graphs/petersen.col --polynomial --json").exits(0).object();
    let expected =
        [0, -704, 2606, -4305, 4275, -2861, 1353, -455, 105, -15, 1].map(|it| it.to_string());
    assert_eq!(found["polynomial"], json!(expected));
    run("count @graphs/petersen.col --polynomial -k 3")
        .exits(0)
        .prints("120 colorings")
        .prints("k^10 - 15k^9 + 105k^8");
}

#[test]
fn what_could_be_misread_is_read_right_or_named() {
    let upper = |text: &str, flags: &str| {
        let run =
            Sandbox::new().with("input", text).run(&format!("chromatic input --json {flags}"));
        run.exits(0).object()["upper"].clone()
    };
    assert_eq!(upper("1.5,inf,0,0\nnan,0,2.5,0\n0,1.5,1.5,0\n", "--of columns"), 3);
    assert_eq!(upper("graph { a -- b; b -- a }", "--of edges"), 2);
    assert_eq!(upper("from,to\na,b\nb,a\n", "--of edges"), 1);
    let refuses = |text: &str, command: &str, cause: &str| {
        sandbox().with("input", text).run(command).exits(2).complains(cause);
    };
    refuses("0,1,2,3\n1.5,0,0,2\n", "chromatic input --of columns", "--header");
    refuses("1 2 3\n", "solve @graphs/petersen.col -k 4 --of total --given input", "1--2");
}
