//! The certificates that hold a tree or cubes, and what tampering does to them.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::program::Sandbox;
use crate::release::copy;

const BRANCHING: &str = "000001";
const COVER: &str = "000002";
const SEARCH: &str = "000003";
const CUBES: &str = "000004";

/// A copy of a stored sample.
struct Sample(Sandbox);

impl Sample {
    fn of(name: &str) -> Self {
        let sandbox = Sandbox::new();
        copy(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/certificates-v6").join(name),
            sandbox.path(),
        );
        Self(sandbox)
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn manifest(&self) -> Value {
        serde_json::from_str(&self.text("certificate.json")).unwrap()
    }

    fn with(self, file: &str, content: impl AsRef<[u8]>) -> Self {
        Self(self.0.with(file, content))
    }

    fn with_manifest(self, change: impl FnOnce(&mut Value)) -> Self {
        let mut manifest = self.manifest();
        change(&mut manifest);
        self.with("certificate.json", manifest.to_string())
    }

    fn holds(&self) -> bool {
        trichrome::verify(self.0.path(), None, &trichrome::Options::new()).is_ok()
    }

    #[track_caller]
    fn assert_rejected(self, reason: &str) {
        self.0.run("verify .").exits(1).prints(reason);
    }
}

#[test]
fn certificates_of_version_6_still_verify() {
    let found = Sample::of("").0.run("verify . --json").exits(0).objects();
    let evidence =
        found.iter().map(|one| format!("{} {}", one["claim"], one["evidence"]).replace('"', ""));
    assert_eq!(
        evidence.collect_vec(),
        [
            "optimal branching",
            "uncolorable cover",
            "optimal search",
            "uncolorable null",
            "uncolorable null"
        ]
    );
}

#[test]
fn a_tree_that_lacks_a_branch_is_rejected() {
    for name in [BRANCHING, COVER, SEARCH] {
        let tree = Sample::of(name).text("tree.txt");
        let body = tree.trim_end().strip_suffix('0').unwrap().trim_end();
        let (shorter, _) =
            body.rsplit_once(if name == BRANCHING { &['\n'][..] } else { &[' ', '\n'] }).unwrap();
        Sample::of(name)
            .with("tree.txt", format!("{shorter}\n0\n"))
            .assert_rejected("a branch is still open");
        Sample::of(name).with("tree.txt", "").assert_rejected("tree.txt");
    }
}

#[test]
fn changed_weights_are_rejected() {
    let first = |manifest: &mut Value| {
        manifest["lower_bound"]["branching"]["weights"][0][1] = json!(u32::MAX)
    };
    Sample::of(BRANCHING).with_manifest(first).assert_rejected("no set is to weigh over");
    let tree = Sample::of(BRANCHING).text("tree.txt");
    let leaf = tree.lines().rfind(|line| line.starts_with('w')).unwrap();
    let flat = format!("w{}", " 1".repeat(leaf.split(' ').count() - 1));
    Sample::of(BRANCHING).with("tree.txt", tree.replace(leaf, &flat)).assert_rejected("tree.txt");
}

#[test]
fn a_missing_cube_or_the_proof_of_another_is_rejected() {
    let count = Sample::of(CUBES).manifest()["cubes"].as_array().unwrap().len();
    let drop_last = |manifest: &mut Value| drop(manifest["cubes"].as_array_mut().unwrap().pop());
    Sample::of(CUBES).with_manifest(drop_last).assert_rejected("no cube covers the case in which");
    Sample::of(CUBES).with_manifest(|it| it["cubes"] = json!([])).assert_rejected("no cube covers");
    for (files, reason) in
        [(&["lrat"][..], "cubes/1.lrat"), (&["cnf", "lrat"], "nothing in the instance justifies")]
    {
        let sample = Sample::of(CUBES);
        let path = |number, extension| sample.0.path().join(format!("cubes/{number}.{extension}"));
        for extension in files {
            fs::copy(path(count, extension), path(1, extension)).unwrap();
        }
        sample.assert_rejected(reason);
    }
}

/// Edges are taken away until the claim is false, and then the evidence is changed at random.
#[test]
fn no_false_claim_is_accepted() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in [BRANCHING, COVER, SEARCH, CUBES].repeat(6) {
        let mut sample = Sample::of(name);
        let manifest = sample.manifest();
        let too_few = manifest["lower_bound"]["colors"]
            .as_u64()
            .map_or(manifest["instance"]["colors"].as_u64().unwrap(), |it| it - 1);
        let is_false = |sample: &Sample| {
            let problem =
                trichrome::verify::Certificate::open(sample.0.path()).unwrap().problem().clone();
            let instance = problem.with_colors(too_few as usize).instance().unwrap();
            trichrome::solve(&instance, &trichrome::Options::new()).unwrap().coloring().is_some()
        };
        while !is_false(&sample) {
            sample = sample.with_manifest(|manifest| {
                let edges = manifest["instance"]["graph"]["edges"].as_array_mut().unwrap();
                (0..edges.len().div_ceil(40))
                    .for_each(|_| drop(edges.swap_remove(random.usize(..edges.len()))));
            });
        }
        assert!(!sample.holds(), "{name}");
        let file = if name == CUBES { "formula.cnf" } else { "tree.txt" };
        let mut words = sample.text(file).split(' ').map(String::from).collect_vec();
        for _ in 0..10 {
            let (from, to) = (random.usize(..words.len()), random.usize(..words.len()));
            words[to] = words[from].clone();
            sample = sample.with(file, words.join(" "));
            assert!(!sample.holds(), "{name}");
        }
    }
}

#[test]
fn a_clique_comes_before_any_formula() {
    let edges = (1..=600).array_combinations().map(|[u, v]| format!("e {u} {v}\n")).join("");
    let sandbox = Sandbox::new().with("g", format!("p edge 600 179700\n{edges}"));
    sandbox.run("solve g -k 599 --certificate c").exits(0);
    sandbox.run("solve g -k 599 --certificate d --cubes 10").exits(0);
    sandbox.run("verify c --input g -k 599").exits(0).prints("clique");
    sandbox.run("verify c --input g").exits(1).prints("rules out only k = 599");
}

#[test]
fn messages_name_vertices_as_the_user_does() {
    let sandbox = Sandbox::new().with("g.edges", "ann bo\nbo cy\ncy ann\ncy di\n");
    sandbox.run("chromatic g.edges --certificate .").exits(0);
    Sample(sandbox)
        .with_manifest(|it| it["lower_bound"]["clique"] = json!([1, 2, 4]))
        .assert_rejected("ann and di");
}
