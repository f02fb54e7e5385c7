//! A campaign and a run with cubes on a real Slurm cluster of two nodes, which the test starts on the loopback interface.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command};

use crate::cli::compare::{rows, verdicts, with_graphs};
use crate::cli::cubes::{records, with_mycielski};
use crate::cli::stopping::{signal, wait_until};
use crate::docs::{Needs, run_scripts};
use crate::program::{Ran, Sandbox, data};

/// The solver of task 0 waits for as long as there is a file `hang`.
const SOLVER: &str = "while [ -e hang ] && [ \"$SLURM_ARRAY_TASK_ID\" = 0 ]; do touch hung; sleep 0.1; done\n\
                      exec cadical \"$@\"";

struct Cluster {
    folder: Sandbox,
    daemons: Vec<Child>,
}

impl Cluster {
    fn start() -> Self {
        let folder = Sandbox::new().with("munge.key", [7; 64]);
        let (path, host) =
            (folder.path().to_owned(), Command::new("hostname").arg("-s").output().unwrap());
        let (dir, host) = (path.to_str().unwrap(), String::from_utf8(host.stdout).unwrap());
        let conf = fs::read_to_string(data("../slurm.conf")).unwrap();
        let conf = conf.replace("@DIR@", dir).replace("@HOST@", host.trim()) + "MaxArraySize=3\n";
        fs::set_permissions(path.join("munge.key"), PermissionsExt::from_mode(0o600)).unwrap();
        for own in ["state", "spool/n1", "spool/n2"] {
            fs::create_dir_all(path.join(own)).unwrap();
        }

        let mut cluster = Self { folder: folder.with("slurm.conf", conf), daemons: Vec::new() };
        let files = [
            "key-file=@/munge.key",
            "socket=@/munge.sock",
            "pid-file=@/munge.pid",
            "seed-file=@/seed",
        ];
        cluster.launch(&format!("munged -F -f --{}", files.join(" --").replace('@', dir)));
        wait_until(|| path.join("munge.sock").exists());
        for daemon in ["slurmctld -D", "slurmd -D -N n1", "slurmd -D -N n2"] {
            cluster.launch(daemon);
        }
        wait_until(|| cluster.ask("sinfo --noheader --Node --format=%T") == "idle\nidle\n");
        cluster
    }

    fn command(&self, words: &str) -> Command {
        let mut words = words.split(' ');
        let mut command = Command::new(words.next().unwrap());
        self.reach(command.args(words));
        command
    }

    fn reach<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("SLURM_CONF", self.folder.path().join("slurm.conf"))
    }

    fn launch(&mut self, daemon: &str) {
        let log =
            File::create(self.folder.path().join(format!("{}.log", self.daemons.len()))).unwrap();
        let child = self.command(daemon).stdout(log.try_clone().unwrap()).stderr(log).spawn();
        self.daemons.push(child.unwrap_or_else(|error| panic!("{daemon}: {error}")));
    }

    fn ask(&self, words: &str) -> String {
        String::from_utf8(self.command(words).output().unwrap().stdout).unwrap()
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        for mut daemon in self.daemons.drain(..).rev() {
            signal("TERM", daemon.id());
            let _ = daemon.wait();
        }
    }
}

#[test]
#[ignore = "needs Slurm, munge and cadical, and runs as root"]
fn a_slurm_campaign_gives_the_local_verdicts_though_a_task_is_canceled() {
    let (cluster, sandbox) = (Cluster::start(), with_graphs(Sandbox::new()).with("solver", SOLVER));
    let campaign =
        "compare graphs -k 2..4 --backend native --backend 'exec:sh solver' --backend dlx";
    let start = |flags: &str| {
        cluster.reach(&mut sandbox.command(&format!("{campaign} {flags}"))).spawn().unwrap()
    };
    let finish = |child: Child| Ran::of(campaign, child.wait_with_output().unwrap());
    let hang = |flags: &str| {
        let _ = fs::remove_file(sandbox.path().join("hung"));
        fs::write(sandbox.path().join("hang"), "").unwrap();
        let child = start(flags);
        wait_until(|| sandbox.path().join("hung").exists());
        child
    };
    let go_on = || fs::remove_file(sandbox.path().join("hang")).unwrap();
    finish(start("--out local")).exits(0);
    let expected = verdicts(&rows(&sandbox, "local"));

    // The array keeps to the cluster's limit, and only what was lost is submitted again.
    let waiting = hang("--out 'on slurm' --engine slurm --sbatch=--time=5");
    let tasks = cluster.ask("squeue --noheader --array --format=%i,%l");
    let first = tasks.lines().find_map(|task| task.strip_suffix("_0,5:00")).unwrap();
    cluster.ask(&format!("scancel {first}_0"));
    wait_until(|| {
        !cluster.ask("squeue --noheader --array --format=%i").contains(&format!("{first}_0"))
    });
    go_on();
    finish(waiting).exits(0).complains("submitted 3 of 3").complains("submitted 1 of 3");
    assert_eq!(verdicts(&rows(&sandbox, "on slurm")), expected);

    // A campaign that is canceled on request stays so, until the same command resumes it.
    let flags = "--out canceled --engine slurm --shards 1";
    let waiting = hang(flags);
    finish(start("--out canceled --cancel")).exits(0);
    finish(waiting).exits(3).complains("was canceled").prints("1 of 18 runs");
    go_on();
    finish(start(&format!("{flags} --no-wait"))).exits(3).complains("goes on in Slurm");
    assert!(!finish(start(flags)).exits(0).err.contains("submitted"));
    assert_eq!(verdicts(&rows(&sandbox, "canceled")), expected);

    finish(start("--out refused --engine slurm --sbatch=--partition=nowhere"))
        .exits(2)
        .complains("sbatch failed");

    // There can be only one cluster at a time.
    cubes_give_a_certificate_though_a_task_is_canceled(&cluster);
    run_scripts(Needs::Slurm, &|command| _ = cluster.reach(command));
}

fn cubes_give_a_certificate_though_a_task_is_canceled(cluster: &Cluster) {
    let sandbox = with_mycielski(Sandbox::new(), 4).with("solver", SOLVER).with("hang", "");
    let run = "solve g -k 4 --cubes 12 --cube-time 600 --backend 'exec:sh solver --lrat {} {proof}' --out run --engine slurm --certificate c";
    let waiting = cluster.reach(&mut sandbox.command(run)).spawn().unwrap();
    wait_until(|| sandbox.path().join("hung").exists() && !records(&sandbox, "run").is_empty());
    let (before, tasks) =
        (records(&sandbox, "run"), || cluster.ask("squeue --noheader --array --format=%i"));
    let first = tasks().lines().find(|task| task.ends_with("_0")).unwrap().to_owned();
    cluster.ask(&format!("scancel {first}"));
    wait_until(|| !tasks().contains(&first));
    fs::remove_file(sandbox.path().join("hang")).unwrap();
    let ran = Ran::of(run, waiting.wait_with_output().unwrap()).exits(0).prints("uncolorable");
    assert_eq!(ran.err.matches("submitted").count(), 2, "{}", ran.err);
    let after = records(&sandbox, "run");
    assert!(before.iter().all(|record| after.contains(record)));
    sandbox.run("verify c --input g -k 4").exits(0).prints("cubes");
}
