//! The Slurm engine, against scripts that stand in for Slurm's commands.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

use super::compare::{rows, verdicts, with_graphs};
use crate::program::{Ran, Sandbox};

/// It queues nothing, and heeds `--quiet` as sbatch does. It fails where sbatch would wait.
const SBATCH: &str = r#"#!/bin/sh
echo "$@" >>submitted
[ -z "${SBATCH_WAIT+set}" ] || { echo "this would wait" >&2; exit 1; }
for word; do case $word in --qui* | -Q* | -[!-]*Q*) exit 0 ;; esac; done
printf 'Welcome to the cluster\n42;main\nYou have 7 hours left\n'
"#;

pub fn mock_cluster() -> Sandbox {
    let sandbox = with_graphs(Sandbox::new());
    fs::create_dir(sandbox.path().join("bin")).unwrap();
    for name in ["sbatch", "squeue", "scontrol"] {
        let path = sandbox.path().join("bin").join(name);
        fs::write(&path, if name == "sbatch" { SBATCH } else { "#!/bin/sh\n" }).unwrap();
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }
    sandbox
}

/// Submits a campaign with `SBATCH_WAIT` set, and with `input` on standard input.
fn submit(sandbox: &Sandbox, arguments: &str, input: &str) -> Ran {
    let mut command = sandbox.command(&format!("compare {arguments} --engine slurm --no-wait"));
    command.env("PATH", sandbox.path().join("bin")).env("SBATCH_WAIT", "1");
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    Ran::of(arguments, child.wait_with_output().unwrap())
}

pub fn run_task(sandbox: &Sandbox, out: &str, index: usize) -> Output {
    let script = sandbox.path().join(out).join("slurm/task.sh");
    Command::new("sh").arg(script).env("SLURM_ARRAY_TASK_ID", index.to_string()).output().unwrap()
}

#[test]
fn sbatch_neither_waits_nor_hides_the_id_of_the_job() {
    let sandbox = mock_cluster();
    for option in ["--quiet", "--qui", "-Q", "-HQ"] {
        let ran = submit(&sandbox, &format!("graphs -k 3 --out out --sbatch={option}"), "");
        ran.exits(3).complains("submitted 2 of 2 shards as job 42\n").complains("goes on in Slurm");
    }
    for option in ["--wait", "-HW", "--test-only", "--version"] {
        submit(&sandbox, &format!("graphs -k 3 --out out --sbatch={option}"), "").exits(2);
    }
    let submitted = fs::read_to_string(sandbox.path().join("submitted")).unwrap();
    assert_eq!(submitted.lines().count(), 4);
    assert!(submitted.lines().last().unwrap().contains(" -H --parsable "), "{submitted}");
}

#[test]
fn the_tasks_of_an_array_read_the_plan_and_not_the_inputs() {
    let puzzle = "1234............";
    for task in ["unique -k 3..4", "chromatic"] {
        let (sandbox, inputs) = (mock_cluster(), format!("- graphs --task {task}"));
        sandbox.feed(&format!("compare {inputs} --out local"), puzzle).exits(0);
        submit(&sandbox, &format!("{inputs} --out 'on slurm' --shards 2"), puzzle).exits(3);
        fs::rename(sandbox.path().join("graphs"), sandbox.path().join("away")).unwrap();
        for index in 0..2 {
            Ran::of(task, run_task(&sandbox, "on slurm", index)).exits(0);
        }
        fs::rename(sandbox.path().join("away"), sandbox.path().join("graphs")).unwrap();
        submit(&sandbox, &format!("{inputs} --out 'on slurm'"), puzzle).exits(0);
        assert_eq!(verdicts(&rows(&sandbox, "on slurm")), verdicts(&rows(&sandbox, "local")));
    }
}

#[test]
fn a_task_refuses_a_plan_that_is_not_its_own() {
    let sandbox = mock_cluster();
    submit(&sandbox, "graphs -k 3 --out out", "").exits(3);
    let path = sandbox.path().join("out/slurm/plan.json");
    let plan = fs::read_to_string(&path).unwrap();
    for (changed, cause) in [
        (plan.replace("\"version\":1", "\"version\":99"), "version 99"),
        (plan.replace("\"repeats\":1", "\"repeats\":2"), "not the campaign"),
        (plan.replace("\"vertex_count\":4", "\"vertex_count\":3"), "damaged"),
        (plan[..100].into(), "truncated"),
    ] {
        fs::write(&path, changed).unwrap();
        Ran::of(cause, run_task(&sandbox, "out", 0)).exits(2).complains(cause);
    }
}
