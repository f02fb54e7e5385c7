//! The proofs of an outside CaDiCaL, from version 2 on, and a disk that fills up.

use std::fs;
use std::process::Command;

use itertools::iproduct;

use crate::program::{PROGRAM, Ran, Sandbox};

fn cadical(sandbox: &Sandbox, arguments: &str) -> String {
    let output =
        Command::new("cadical").current_dir(sandbox.path()).args(arguments.split(' ')).output();
    Ran::of(arguments, output.unwrap()).exits(20).out
}

#[test]
#[ignore = "needs the public data, and a cadical that writes LRAT"]
fn lrat_is_accepted_whole_and_rejected_when_truncated() {
    let inputs = [
        "%dimacs/myciel4.col.gz -k 4",
        "%dimacs/queen6_6.col.gz -k 6 --symmetry clique --encoding order",
        "@graphs/petersen.col --of edges -k 3 --symmetry precedence",
        "@puzzles/impossible-slowly.txt --amo sequential",
    ];
    for (input, is_binary) in iproduct!(inputs, [true, false]) {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("encode {input} -o x.cnf")).exits(0);
        let answer = cadical(&sandbox, &format!("--lrat --binary={is_binary} x.cnf proof"));
        let decode = || sandbox.feed("decode x.cnf.map - --proof proof --json", &answer);
        assert_eq!(decode().exits(0).object()["checked"], true, "{input}");
        let proof = fs::read(sandbox.path().join("proof")).unwrap();
        fs::write(sandbox.path().join("proof"), &proof[..proof.len() / 3]).unwrap();
        assert_eq!(decode().exits(1).object()["checked"], false, "{input}");
        cadical(&sandbox, &format!("--binary={is_binary} x.cnf proof"));
        decode().exits(2).complains("DRAT");
    }
}

#[test]
#[ignore = "needs the public data, and a cadical that writes LRAT"]
fn an_outside_solver_backs_a_certificate_and_solves_an_icnf() {
    let (sandbox, input) = (Sandbox::new(), "%dimacs/myciel4.col.gz -k 4");
    for cubes in ["", "--cubes 8"] {
        sandbox.run(&format!("solve {input} --backend 'exec:cadical --lrat {{}} {{proof}}' {cubes} --certificate c")).exits(0);
        sandbox.run(&format!("verify c --input {input}")).exits(0).prints("verified: uncolorable");
    }
    sandbox.run(&format!("encode {input} --to icnf --cubes 20 -o x.icnf")).exits(0);
    sandbox.feed("decode x.icnf.map -", cadical(&sandbox, "x.icnf")).exits(0).prints("uncolorable");
}

/// A limit on the size of files makes writes fail as a full disk does, and needs no rights to set.
#[test]
#[ignore = "needs the public data and bash"]
fn a_proof_that_cannot_be_written_keeps_the_finished_cubes() {
    let sandbox = Sandbox::new();
    fs::copy(crate::program::data("dimacs/myciel5.col.gz"), sandbox.path().join("g")).unwrap();
    let command = "solve g -k 5 --cubes 60 --threads 1 --backend sat --out run --certificate c";
    let mut bash = Command::new("bash");
    bash.current_dir(sandbox.path()).args([
        "-c",
        &format!("trap '' XFSZ; ulimit -f 28; exec \"$0\" {command}"),
        PROGRAM,
    ]);
    Ran::of(command, bash.output().unwrap())
        .exits(2)
        .complains("File too large")
        .complains("finished cubes stay");
    sandbox.run(command).exits(0).complains("resuming");
    sandbox.run("verify c").exits(0);
}
