//! What the release wrote opens whole: its maps, its certificates and the results of its campaigns.

use std::fs;
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Deserialize;
use serde_json::Value;

use crate::program::Sandbox;

/// A row of `expected.jsonl`: two commands, and what the release itself printed for the second.
#[derive(Deserialize)]
struct ReleasedFile {
    written_by: String,
    read_by: String,
    exit: i32,
    output: Vec<Value>,
}

pub fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        fs::copy(from, to).unwrap();
    }
}

fn with_samples() -> Sandbox {
    let sandbox = Sandbox::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/release-0.1"), sandbox.path());
    sandbox
}

/// Whether `found` is `expected`, apart from fields that later versions have added.
fn has_all_of(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => (expected.iter())
            .all(|(key, value)| found.get(key).is_some_and(|own| has_all_of(own, value))),
        (Value::Array(found), Value::Array(expected)) => {
            found.len() == expected.len()
                && found.iter().zip(expected).all(|(a, b)| has_all_of(a, b))
        }
        _ => found == expected,
    }
}

/// Reads each sample that `verb` reads, expects what the release found in it, and returns them all.
fn read_as_the_release_did(sandbox: &Sandbox, verb: &str) -> Vec<ReleasedFile> {
    let rows = include_str!("../samples/release-0.1/expected.jsonl").lines();
    let mut samples: Vec<ReleasedFile> =
        rows.map(|row| serde_json::from_str(row).unwrap()).collect();
    samples.retain(|sample| sample.read_by.starts_with(verb));
    assert!(!samples.is_empty());
    for sample in &samples {
        let found = sandbox.run(&sample.read_by).exits(sample.exit).objects().into();
        let expected = sample.output.clone().into();
        assert!(has_all_of(&found, &expected), "{}:\n{found}\n{expected}", sample.read_by);
    }
    samples
}

#[test]
fn maps_decode_to_the_same_answers() {
    read_as_the_release_did(&with_samples(), "decode");
}

#[test]
fn certificates_verify_against_their_inputs() {
    read_as_the_release_did(&with_samples(), "verify");
}

#[test]
fn campaigns_are_reported_alike_and_resume_with_nothing_left_to_run() {
    let sandbox = with_samples();
    for sample in read_as_the_release_did(&sandbox, "compare") {
        let (_, folder) = sample.written_by.rsplit_once(' ').unwrap();
        let results = || fs::read_to_string(sandbox.path().join(folder).join("results.jsonl"));
        let before = results().unwrap();
        sandbox.run(&sample.written_by).exits(sample.exit);
        assert_eq!(results().unwrap(), before, "{}", sample.written_by);
    }
}

#[test]
fn a_manifest_may_be_gzipped_or_saved_again_by_an_editor() {
    let (sandbox, name) = (with_samples(), "certificates/colorable/certificate.json");
    let manifest: Value =
        serde_json::from_slice(&fs::read(sandbox.path().join(name)).unwrap()).unwrap();
    let edited = format!("\u{feff}{manifest:#}\n").replace('\n', "\r\n");
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(manifest.to_string().as_bytes()).unwrap();
    let utf16 = edited.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [gzip.finish().unwrap(), utf16, edited.into_bytes()] {
        fs::write(sandbox.path().join(name), bytes).unwrap();
        sandbox.run("verify certificates/colorable").exits(0).prints("verified");
    }
}

/// The count comes from a walk through varisat's proof, which the release left to varisat's own parser.
#[test]
fn varisat_reports_as_many_learned_clauses_as_in_the_release() {
    let command =
        "crosscheck @graphs/petersen.col -k 4 --task count --limit 3000 --backend sat --json";
    assert_eq!(Sandbox::new().run(command).exits(0).object()["runs"][0]["work"]["learned"], 215);
}
