//! `--certificate` and `verify`.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::conformance::oracle::{random_case, seeded};
use crate::program::{Ran, Sandbox};

pub const PROVERS: [&str; 2] = ["--backend sat", "--backend auto"];

const PUZZLE: &str = "unique @puzzles/newspaper.tsv";
const ODD_CYCLE: &str = "solve @graphs/cycle5.col -k 2";
const DIAMOND: &str = "unique @graphs/diamond.col -k 3";

/// A certificate that verifies, ready to be tampered with.
struct Evidence(Sandbox);

impl Evidence {
    fn of(command: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{command} --certificate c")).exits(0);
        sandbox.run("verify c").exits(0).prints("c: verified");
        Self(sandbox)
    }

    fn edit(self, file: &str, change: impl FnOnce(String) -> String) -> Self {
        let path = self.0.path().join("c").join(file);
        let before = fs::read_to_string(&path).unwrap();
        let after = change(before.clone());
        assert_ne!(before, after);
        fs::write(path, after).unwrap();
        self
    }

    fn set(self, pointer: &str, value: Value) -> Self {
        self.edit("certificate.json", |text| {
            let mut manifest: Value = serde_json::from_str(&text).unwrap();
            *manifest.pointer_mut(pointer).unwrap() = value;
            manifest.to_string()
        })
    }

    /// Adds a clause at the end, with the header to match.
    fn add_clause(self, clause: &str) -> Self {
        self.edit("formula.cnf", |text| {
            let header = text.lines().find(|line| line.starts_with('p')).unwrap();
            let (start, count) = header.rsplit_once(' ').unwrap();
            text.replace(header, &format!("{start} {}", count.parse::<u64>().unwrap() + 1))
                + clause
                + " 0\n"
        })
    }

    #[track_caller]
    fn assert_rejected(self, reason: &str) -> Ran {
        self.0.run("verify c").exits(1).prints("c: rejected").prints(reason)
    }
}

#[test]
fn every_claim_gets_a_certificate_from_each_prover() {
    for prover in PROVERS {
        for (verb, input, claim) in [
            ("solve", "@graphs/petersen.col -k 3", "colorable"),
            ("solve", "@graphs/petersen.col -k 2", "uncolorable"),
            ("solve", "@graphs/k4.col -k 3", "uncolorable"),
            ("solve", "@graphs/k4.col -k 0", "uncolorable"),
            ("unique", "@graphs/k4.col -k 9", "unique"),
            ("unique", "@graphs/null.col -k 3", "unique"),
            (
                "unique --up-to-renaming",
                "@graphs/k4.col -k 6 --given @graphs/path3-end-is-2.given",
                "unique",
            ),
            ("unique", "@puzzles/newspaper.tsv", "unique"),
            ("unique", "@puzzles/complete.txt", "unique"),
            ("unique", "@puzzles/misprint.tsv", "none"),
            ("unique", "@puzzles/clash.txt", "none"),
            ("unique", "@puzzles/two-digits-missing.txt --rule anti-king", "none"),
            ("unique", "@puzzles/two-digits-missing.txt", "multiple"),
        ] {
            let evidence = Evidence::of(&format!("{verb} {input} {prover}"));
            let found =
                evidence.0.run(&format!("verify c --json --input {input}")).exits(0).object();
            assert_eq!([&found["status"], &found["claim"]], ["verified", claim], "{input}");
        }
    }
}

#[test]
fn a_changed_instance_is_rejected() {
    let unjustified = "nothing in the instance justifies this clause";
    Evidence::of("unique @puzzles/misprint.tsv")
        .set("/instance/lists/0/1/0", json!(1))
        .assert_rejected(unjustified);
    Evidence::of(PUZZLE)
        .set("/instance/lists/0/1/0", json!(1))
        .assert_rejected("solution 1 is invalid");
    Evidence::of(PUZZLE)
        .set("/instance/lists", json!([]))
        .assert_rejected("formula.cnf:3: nothing");
    Evidence::of(ODD_CYCLE)
        .edit("certificate.json", |text| text.replace(",[4,5]", ""))
        .assert_rejected(unjustified);
    Evidence::of(ODD_CYCLE)
        .set("/instance/colors", json!(3))
        .assert_rejected("a formula with 15 variables");
    Evidence::of(ODD_CYCLE)
        .edit("certificate.json", |text| text[..40].into())
        .assert_rejected("truncated");
}

#[test]
fn an_extra_clause_is_rejected() {
    // A unit, a false edge, a false clique, part of a vertex, part of a row, and the empty clause.
    let false_clique = [0, 1, 2, 3, 4, 5, 6, 7, 80].map(|cell| 9 * cell + 1).iter().join(" ");
    for clause in ["1", "-1", "-1 -721", &false_clique, "1 2 3", "1 10 19", "-1 -1", "-1 2", ""] {
        Evidence::of(PUZZLE)
            .add_clause(clause)
            .assert_rejected("nothing in the instance justifies this clause");
    }
    Evidence::of(PUZZLE)
        .edit("formula.cnf", |text| text + "-1 -2 0\n")
        .assert_rejected("the header declares");
}

#[test]
fn a_damaged_proof_is_rejected() {
    for prover in PROVERS {
        let with = |change: fn(String) -> String| {
            Evidence::of(&format!("{PUZZLE} {prover}")).edit("proof.lrat", change)
        };
        with(|text| text[..text.len() - 3].into()).assert_rejected("cut short");
        with(|text| text.lines().dropping_back(1).join("\n"))
            .assert_rejected("without the empty clause");
        with(|_| String::new()).assert_rejected("without the empty clause");
        with(|_| "99999 0 0\n".into()).assert_rejected("its hints end without a conflict");
        with(|text| text.trim_end().rsplitn(3, ' ').last().unwrap().to_owned() + " 1 0\n")
            .assert_rejected("does not follow");
        with(|text| text.trim_end().rsplitn(3, ' ').last().unwrap().to_owned() + " 9999999 0\n")
            .assert_rejected("names no clause");
        with(|text| format!("1 5 0 1 0\n{text}")).assert_rejected("not free");
    }
    let evidence = Evidence::of(PUZZLE);
    fs::remove_file(evidence.0.path().join("c/proof.lrat")).unwrap();
    evidence.assert_rejected("proof.lrat");
}

#[test]
fn a_swapped_solution_is_rejected() {
    Evidence::of(PUZZLE).set("/solutions/0/0", json!(6)).assert_rejected("solution 1 is invalid");
    let two = "unique @graphs/path3.col -k 3";
    Evidence::of(two)
        .set("/solutions", json!([[1, 2, 1], [3, 1, 3]]))
        .assert_rejected("two solutions are the same");
}

#[test]
fn a_false_claim_is_rejected() {
    Evidence::of(PUZZLE).set("/claim", json!("none")).assert_rejected("the number of solutions");
    Evidence::of(PUZZLE)
        .set("/claim", json!("none"))
        .set("/solutions", json!([]))
        .assert_rejected("nothing in the instance");
    Evidence::of(ODD_CYCLE)
        .set("/claim", json!("colorable"))
        .assert_rejected("the number of solutions");
    Evidence::of("solve @graphs/path3.col -k 3")
        .set("/claim", json!("unique"))
        .assert_rejected("formula.cnf");
    Evidence::of(DIAMOND)
        .set("/up_to_renaming", json!(false))
        .assert_rejected("pins are not sound for a labeled claim");
    let beside_a_given =
        format!("{DIAMOND} --up-to-renaming --given @graphs/diamond-tip-is-3.given");
    Evidence::of(&beside_a_given)
        .set("/up_to_renaming", json!(false))
        .assert_rejected("nothing in the instance");
}

#[test]
fn unsound_pins_are_rejected() {
    Evidence::of(ODD_CYCLE)
        .set("/pins", json!([1, 3]))
        .assert_rejected("its pins are not a clique");
    Evidence::of(ODD_CYCLE).set("/pins", json!([])).assert_rejected("nothing in the instance");
    let with_given =
        Evidence::of(DIAMOND).set("/instance/lists", json!([[2, [1, 2, 3, 4]], [4, [1, 2]]]));
    with_given.set("/solutions", json!([[1, 2, 3, 1]])).assert_rejected("not sound beside givens");
    // With pins, the givens that make this uncolorable may not be used.
    let ends_differ = "solve @graphs/path3.col -k 2 --given @graphs/path3-ends-differ.given";
    Evidence::of(ends_differ)
        .set("/pins", json!([1, 2]))
        .assert_rejected("nothing in the instance");
}

#[test]
fn a_certificate_about_something_else_is_rejected() {
    let against =
        |command, input: &str| Evidence::of(command).0.run(&format!("verify c --input {input}"));
    against(PUZZLE, "@puzzles/complete.txt").exits(1).prints("their givens differ");
    against(PUZZLE, "@puzzles/newspaper.tsv --rule diagonal").exits(1).prints("their edges differ");
    against(ODD_CYCLE, "@graphs/cycle5.col -k 3").exits(1).prints("numbers of colors differ");
    against(ODD_CYCLE, "@graphs/cycle5.col").exits(1).prints("give -k 2");
    against(ODD_CYCLE, "@graphs/cycle5.col -k 2").exits(0).prints("uncolorable holds for");
}

#[test]
fn a_collection_has_a_certificate_for_each_puzzle() {
    let book = ".....3..1.2....4\n11..............\n................\n";
    let sandbox = Sandbox::new().with("book", book).with("longer", format!("{book}{book}"));
    sandbox.run("unique book --certificate c").exits(0);
    let claims = sandbox.run("verify c --input book --json").exits(0).objects();
    assert!(claims.iter().map(|found| &found["claim"]).eq(["unique", "none", "multiple"]));
    sandbox.run("verify c --input longer --summary").exits(1).prints("3 verified, 3 rejected");
    fs::remove_dir_all(sandbox.path().join("c/000002")).unwrap();
    sandbox
        .run("verify c --input book")
        .exits(1)
        .prints("000002: rejected: there is no certificate");
    sandbox.run("verify .").exits(2).complains("no certificate in this folder");
}

#[test]
fn no_certificate_is_left_without_evidence_and_no_other_file_is_replaced() {
    let sandbox = Sandbox::new().with("formula.cnf", "mine").with("liar", "exit 20");
    sandbox.run("solve @graphs/k4.col -k 3 --backend greedy --certificate c").exits(3);
    sandbox
        .run("solve @graphs/k4.col -k 4 --backend 'exec:sh liar' --certificate c")
        .exits(4)
        .complains("the prover found a solution");
    assert!(!sandbox.path().join("c").exists());
    sandbox
        .run("solve @graphs/k4.col -k 3 --certificate .")
        .exits(2)
        .complains("no part of a certificate");
    assert_eq!(fs::read_to_string(sandbox.path().join("formula.cnf")).unwrap(), "mine");
}

#[test]
fn certificates_of_version_1_still_verify() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/certificates-v1");
    let command = format!("verify {} --json", shlex::try_quote(samples.to_str().unwrap()).unwrap());
    let claims = Sandbox::new().run(&command).exits(0).objects();
    assert!(
        claims.iter().map(|found| &found["claim"]).eq(["unique", "none", "unique", "multiple"])
    );
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn any_answer_gets_a_certificate(case in random_case(6, 4), up_to_renaming: bool, prover in prop::sample::select(&PROVERS)) {
        let mut graph = Vec::new();
        trichrome_encodings::col::write(&mut graph, &case.instance(), &[]).unwrap();
        let meaning = if up_to_renaming { "--up-to-renaming" } else { "--labeled" };
        let sandbox = Sandbox::new().with("g", graph);
        let answer = sandbox.run(&format!("unique g -k {} {meaning} {prover} --certificate c --json", case.colors)).exits(0);
        prop_assert_eq!(&sandbox.run(&format!("verify c --input g -k {} --json", case.colors)).exits(0).object()["claim"], &answer.object()["status"]);
    }
}

#[test]
fn a_clique_that_is_too_large_is_certified_beside_a_given() {
    let edges = (1..=30).flat_map(|v| (1..v).map(move |u| format!("e {u} {v}\n"))).join("");
    let sandbox = Sandbox::new().with("g", format!("p edge 30 435\n{edges}f 7 2\n"));
    sandbox.run("solve g -k 29 --certificate c --timeout 60").exits(0);
    sandbox.run("verify c --input g -k 29").exits(0).prints("uncolorable");
}

#[test]
fn what_a_folder_held_before_is_respected() {
    let sandbox = Sandbox::new().with("certificate.json", "{}").with("liar", "exit 20");
    let write =
        |inputs, folder| sandbox.run(&format!("solve {inputs} -k 4 --certificate {folder}"));
    write("@graphs/k4.col", ".").exits(2).complains("no part of a certificate");
    write("@graphs/k4.col @graphs/path3.col", "c").exits(0);
    write("@graphs/k4.col", "c").exits(2).complains("cannot hold both");
    write("@graphs/path3.col @graphs/k4.col", "c").exits(0).complains("earlier certificates");
    fs::create_dir(sandbox.path().join("mine")).unwrap();
    write("@graphs/k4.col --backend 'exec:sh liar'", "mine").exits(4);
    assert!(sandbox.path().join("mine").exists());
}
