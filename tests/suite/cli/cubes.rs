//! `--cubes`: resuming, limits on proofs, and the tasks of a job array.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use super::slurm::{mock_cluster, run_task};
use super::stopping::wait_until;
use crate::program::{Ran, Sandbox};
use crate::release::copy;

pub fn with_mycielski(sandbox: Sandbox, level: usize) -> Sandbox {
    sandbox.run(&format!("generate graph mycielski {level} -o g")).exits(0);
    sandbox
}

/// The names of the records in the folder `out`, with the times at which they were written.
pub fn records(sandbox: &Sandbox, out: &str) -> Vec<(String, SystemTime)> {
    let entries =
        fs::read_dir(sandbox.path().join(out).join("records")).into_iter().flatten().flatten();
    let records = entries.filter_map(|it| {
        Some((it.file_name().into_string().ok()?, it.metadata().ok()?.modified().ok()?))
    });
    records.filter(|(name, _)| !name.starts_with('.')).collect()
}

#[test]
fn a_killed_run_resumes_and_does_no_cube_again() {
    let sandbox = with_mycielski(Sandbox::new(), 5);
    let command = "solve g -k 5 --cubes 60 --threads 1 --out run --certificate c --json";
    let mut child = sandbox.command(command).spawn().unwrap();
    wait_until(|| records(&sandbox, "run").len() >= 3);
    child.kill().and_then(|()| child.wait()).unwrap();
    let before = records(&sandbox, "run");
    let found = sandbox.run(command).exits(0).object();
    assert_eq!((&found["status"], &found["cubes"]["open"]), (&"uncolorable".into(), &0.into()));
    let after = records(&sandbox, "run");
    assert!(before.iter().all(|record| after.contains(record)));
    sandbox.run("verify c --input g -k 5").exits(0).prints("cubes");
    sandbox
        .run("solve g -k 4 --cubes 60 --out run --certificate d")
        .exits(2)
        .complains("another instance");
    sandbox.run("solve g -k 5 --cubes 60 --out run").exits(2).complains("for a --certificate");
}

#[test]
fn a_proof_past_its_size_keeps_the_finished_cubes() {
    let sandbox = Sandbox::new();
    sandbox.run("generate graph random 55 0.5 --seed 1 -o g").exits(0);
    let command = "solve g -k 10 --cubes 60 --certificate c";
    sandbox
        .run(&format!("{command} --max-proof-size 1"))
        .exits(2)
        .complains("limit of 1 MB; --max-proof-size")
        .complains("finished cubes stay");
    sandbox.run(command).exits(0).complains("resuming");
    assert!(!sandbox.path().join("c/unfinished").exists());
    sandbox.run("verify c").exits(0);
    sandbox
        .run("solve g -k 10 --backend sat --certificate d --max-proof-size 1")
        .exits(2)
        .complains("limit of 1 MB");
}

#[test]
fn a_coloring_ends_the_other_cubes_and_a_timeout_tells_what_is_left() {
    let sandbox = with_mycielski(Sandbox::new(), 6);
    let found = sandbox.run("solve g -k 7 --cubes 500 --threads 1 --json").exits(0).object();
    assert!(
        found["status"] == "colorable" && found["cubes"]["open"].as_u64() > Some(100),
        "{found}"
    );
    let found = sandbox
        .run("solve g -k 6 --cubes 50 --backend native --timeout 0.3 --json")
        .exits(3)
        .object();
    assert!(found["status"] == "unknown" && found["cubes"]["open"].as_u64() > Some(0), "{found}");
}

#[test]
fn flags_that_do_not_go_with_cubes_are_refused() {
    let sandbox =
        with_mycielski(Sandbox::new(), 3).with("two", "................\n1...............\n");
    for (flags, cause) in [
        ("solve g -k 3 --out run", "--cubes"),
        ("solve g -k 3 --cubes 0", "not in 1..="),
        ("solve g -k 3 --cubes 4 --steps", "cannot be used with"),
        ("count g -k 3 --cubes 4 --list", "cannot be used with"),
        ("solve g -k 3 --cubes 4 --backend greedy", "exact backend"),
        ("solve g -k 3 --cubes 4 --engine slurm", "--out"),
        ("solve g -k 3 --cubes 4 --shards 2", "need --engine slurm"),
        ("solve g g -k 3 --cubes 4 --out run", "one input"),
        ("solve two --cubes 4 --out run", "holds several"),
    ] {
        sandbox.run(flags).exits(2).complains(cause);
    }
}

#[test]
fn the_tasks_of_an_array_share_out_the_cubes() {
    let sandbox = mock_cluster();
    let submit = || {
        let mut command = sandbox.command("count @graphs/petersen.col -k 4 --cubes 20 --out run --engine slurm --shards 2 --no-wait --json");
        Ran::of("count", command.env("PATH", sandbox.path().join("bin")).output().unwrap())
    };
    submit().exits(3).complains("submitted 2 of 2");
    for index in 0..2 {
        Ran::of("task", run_task(&sandbox, "run", index)).exits(0);
    }
    assert_eq!(submit().exits(0).object()["count"], "12960");
}

#[test]
fn a_run_of_version_1_resumes() {
    let sandbox = Sandbox::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/cubes-v1"), sandbox.path());
    let ran = sandbox.run("count @graphs/petersen.col -k 4 --cubes 4 --out . --json");
    assert_eq!(ran.exits(0).complains("resuming, with 2 of").object()["count"], "12960");
}

#[test]
fn a_timeout_keeps_what_a_count_has_found_and_no_half_made_plan() {
    let sandbox = with_mycielski(Sandbox::new(), 5);
    let found =
        sandbox.run("count g -k 6 --cubes 2 --backend native --timeout 1 --json").exits(3).object();
    assert!(found["count"] != "0" && found["cubes"]["finished"] == 0, "{found}");
    sandbox.run("solve g -k 6 --cubes 1000000 --timeout 0.05 --out run --certificate c").exits(3);
    assert!(!sandbox.path().join("run/cubes.json").exists());
}

#[test]
fn a_cube_that_has_lost_its_proof_is_done_again() {
    let sandbox = with_mycielski(Sandbox::new(), 4);
    let command = "solve g -k 4 --cubes 3 --out run --certificate c";
    sandbox.run(command).exits(0);
    let sandbox = sandbox.with("run/proofs/1.lrat", "");
    sandbox.run(command).exits(0).complains("resuming, with 2 of 3");
    sandbox.run("verify c").exits(0);
    sandbox.with("run/records/1.json", "").run(command).exits(2).complains("delete it");
}
