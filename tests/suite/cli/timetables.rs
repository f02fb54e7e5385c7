//! Limits on classes, `clashes`, and timetables.

use std::fs;

use serde_json::json;

use crate::program::Sandbox;

const ENROLLMENT: &str = "student,exam\nAnn,Art\nAnn,=Bio\nBo,Art\nBo,=Bio\nCy,=Bio\nCy,Chem\n\
                          Di,Art\nDi,Chem\nEd,Art\nEd,Chem\nFay,Dance\n";

fn sandbox() -> Sandbox {
    Sandbox::new().with("exams.csv", ENROLLMENT)
}

#[test]
fn solve_points_to_clashes_which_names_who_is_affected() {
    sandbox().run("solve exams.csv -k 2").exits(0).prints("`trichrome clashes`");
    let found = sandbox().run("clashes exams.csv -k 2 --weighted --json").exits(0).object();
    assert_eq!([&found["lower"], &found["upper"]], [1, 1]);
    assert_eq!(
        (&found["status"], &found["clashes"]),
        (&json!("optimal"), &json!([["=Bio", "Chem"]]))
    );
    assert_eq!(found["affected"], json!([{"name": "Cy", "vertices": ["=Bio", "Chem"]}]));
    sandbox().run("clashes exams.csv -k 2 --weighted").exits(0).prints("Cy        =Bio, Chem");
}

#[test]
fn givens_and_capacities_stay_hard() {
    let flags =
        "clashes exams.csv -k 2 --weighted --sizes students --given fixed --json --capacity";
    let sandbox = sandbox().with("fixed", "Art 1\nChem 1\n");
    let found = sandbox.run(&format!("{flags} 7")).exits(0).object();
    assert_eq!((&found["upper"], &found["loads"]), (&json!(2), &json!({"1": 7, "2": 4})));
    assert_eq!(sandbox.run(&format!("{flags} 6")).exits(0).object()["status"], "uncolorable");
}

#[test]
fn a_timetable_is_printed_by_slot_and_its_csv_is_read_back() {
    let (sandbox, limits) = (sandbox(), "--sizes students --capacity 4");
    let solved = sandbox.run(&format!("solve exams.csv -k 3 {limits} --timetable plan.csv"));
    solved.exits(0).prints("color  load  vertices\n1      4     Art\n");
    let plan = fs::read_to_string(sandbox.path().join("plan.csv")).unwrap();
    assert!(
        plan.starts_with("color,load,vertex,size\n1,4,Art,4\n") && plan.contains("'=Bio"),
        "{plan}"
    );
    sandbox.run(&format!("check exams.csv plan.csv {limits}")).exits(0);
    let tight = sandbox.run("check exams.csv plan.csv --sizes students --capacity 3 --json");
    assert_eq!(tight.exits(1).object()["conflicts"][0]["kind"], "over-capacity");
    sandbox.run("clashes exams.csv -k 2 --timetable plan.csv").exits(0);
    sandbox.run("check exams.csv plan.csv").exits(1).prints("1 conflict");
    sandbox.run("solve exams.csv -k 3 --timetable exams.csv").exits(2).complains("in use");
}

#[test]
fn a_capacity_that_is_too_small_is_an_answer_with_its_cause() {
    let run = |flags: &str| sandbox().run(&format!("{flags} exams.csv --sizes students")).exits(0);
    run("solve -k 9 --capacity 3").prints("vertex Art has size 4, more than the capacity of 3");
    run("chromatic --capacity 3").prints("uncolorable");
    run("clashes -k 2 --capacity 5").prints("the sizes add up to 11");
    let explained = sandbox().with("sizes", "Art 2\n=Bio 2\nChem 2\nDance 2\n");
    explained
        .run("explain exams.csv -k 3 --sizes sizes --capacity 3")
        .exits(0)
        .prints("The cause is the capacity of 3");
}

#[test]
fn bad_sizes_are_refused_with_their_line() {
    for (sizes, cause) in [
        ("Art 2\n=Bio -2\n", "sizes:2: the size of \"=Bio\" is negative"),
        ("Art 2\n=Bio 2\nChem 2\n", "\"Dance\" has no size"),
        ("Art 2\nChem\n", "sizes:2: \"Chem\" has no size"),
        ("Art 2.5\n", "whole number"),
        ("Art 2\nLatin 3\n", "sizes:2: exams.csv has no vertex \"Latin\""),
    ] {
        sandbox()
            .with("sizes", sizes)
            .run("solve exams.csv -k 3 --capacity 9 --sizes sizes")
            .exits(2)
            .complains(cause);
    }
    sandbox()
        .run("solve exams.csv -k 3 --sizes students")
        .exits(2)
        .complains("--sizes needs a --capacity");
    sandbox().run("solve exams.csv -k 3 --capacity -1").exits(2).complains("not negative");
    sandbox()
        .run("solve @graphs/petersen.col -k 3 --capacity 4 --sizes students")
        .exits(2)
        .complains("groups or sets");
}

#[test]
fn weights_come_from_an_edge_list() {
    let sandbox = Sandbox::new().with("links.csv", "from,to,weight\na,b,2.5\nb,c,0.25\na,c,7\n");
    let found = sandbox.run("clashes links.csv -k 2 --weighted --json").exits(0).object();
    assert_eq!((&found["upper"], &found["clashes"]), (&json!(0.25), &json!([["b", "c"]])));
}

#[cfg(target_os = "linux")]
#[test]
fn workers_and_campaigns_keep_the_limits() {
    let counted = sandbox()
        .run("crosscheck exams.csv -k 3 --task count --sizes students --capacity 4 --json");
    assert_eq!(counted.exits(0).object()["count"], "12");
    sandbox().run("compare exams.csv -k 3 --capacity 1 --out study --expect uncolorable").exits(0);
}

#[test]
fn weights_and_sizes_are_taken_from_the_right_column() {
    let pairs = "exam1,exam2,students\nArt,Bio,20\nBio,Chem,3\nArt,Chem,7\n";
    let sandbox = Sandbox::new().with("pairs.csv", pairs);
    assert_eq!(
        sandbox.run("clashes pairs.csv -k 2 --weighted --json").exits(0).object()["upper"],
        3
    );
    for sizes in
        ["exam,code,students\nArt,11,4\nBio,12,5\nChem,13,6\n", "size,exam\n4,Art\n5,Bio\n6,Chem\n"]
    {
        let sandbox = Sandbox::new().with("pairs.csv", pairs).with("sizes", sizes);
        sandbox
            .run("solve pairs.csv -k 3 --sizes sizes --capacity 5")
            .exits(0)
            .prints("Chem has size 6");
    }
    let sandbox = sandbox.with("links.csv", "from;to;weight\na;b;1,500\n");
    sandbox.run("clashes links.csv -k 1 --weighted").exits(2).complains("1500 or 1.500");
    sandbox.run("solve pairs.csv -k 3 --timetable plan.xlsx").exits(2).complains("CSV");
    sandbox.run("solve pairs.csv -k 2 --timetable plan.csv").exits(0).complains("is not written");
}
