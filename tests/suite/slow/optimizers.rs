//! MaxSAT and integer programs, solved by PySAT's RC2 and by HiGHS.

use std::process::Command;

use itertools::iproduct;

use crate::program::{Ran, Sandbox};

/// Solves each file that it is given, and writes the answer beside it.
const SOLVE: &str = "
import sys, highspy
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF
for path in sys.argv[1:]:
    if path.endswith('lp'):
        solver = highspy.Highs()
        solver.setOptionValue('output_flag', False)
        assert solver.readModel(path) == highspy.HighsStatus.kOk, path
        solver.run()
        solver.writeSolution(path + '.answer', 0)
    else:
        solver = RC2(WCNF(from_file=path))
        model = solver.compute()
        text = f'o {solver.cost}\\ns OPTIMUM FOUND\\nv ' + ' '.join(map(str, model)) if model else 's UNSATISFIABLE'
        print(text, file=open(path + '.answer', 'w'))
";

const CONSTRAINTS: &str = r#"{"format": "trichrome-constraints", "version": 1, "constraints": [
    {"constraint": "relation", "vertices": [1, 3], "allowed": [[2, 4], [1, 5]]},
    {"constraint": "linear", "terms": [[5, 1, 3], [7, 2, -2], [9, 1, 4]], "min": 1, "max": 2},
    {"constraint": "automaton", "vertices": [2, 4], "start": "a", "accept": ["c"], "transitions": [["a", 3, "b"], ["b", 3, "c"]]}]}"#;

#[test]
#[ignore = "needs the public data, and python3 with python-sat and highspy"]
fn outside_solvers_find_our_chromatic_numbers_and_clash_counts() {
    let sandbox = Sandbox::new()
        .with("rules.json", CONSTRAINTS)
        .with("weights.edges", "a b 9\nb c 2.5\na c 5\nc d 0\nd d 1\n");
    let questions = [
        ("chromatic", "%dimacs/myciel3.col.gz"),
        ("chromatic", "%dimacs/queen5_5.col.gz"),
        ("chromatic", "@graphs/petersen.col --of edges"),
        ("chromatic", "@graphs/petersen.col -k 2"),
        ("chromatic", "@graphs/petersen.col -k 6 --capacity 2"),
        ("chromatic", "@graphs/petersen.col -k 5 --constraints rules.json"),
        ("chromatic", "@graphs/three-isolated.col"),
        ("chromatic", "@graphs/path3.col --given @graphs/path3-ends-differ.given"),
        ("clashes", "%dimacs/myciel3.col.gz -k 2"),
        ("clashes", "@graphs/k4.col -k 1"),
        ("clashes", "@graphs/petersen.col -k 2 --equitable"),
        ("clashes", "weights.edges -k 2 --weighted --loops keep"),
    ];
    let exports: Vec<_> = iproduct!(questions, ["wcnf", "lp"], ["assignment", "order", "hybrid"])
        .enumerate()
        .collect();
    let mut solve = Command::new("python3");
    solve.current_dir(sandbox.path()).args(["-c", SOLVE]);
    for (number, ((verb, input), to, encoding)) in &exports {
        let objective = if *verb == "clashes" { "--minimize clashes" } else { "" };
        sandbox
            .run(&format!(
                "encode {input} {objective} --to {to} --encoding {encoding} -o {number}.{to}"
            ))
            .exits(0);
        solve.arg(format!("{number}.{to}"));
    }
    Ran::of("the solvers", solve.output().unwrap()).exits(0);
    for (number, ((verb, input), to, encoding)) in &exports {
        let own = sandbox.run(&format!("{verb} {input} --json")).exits(0).object();
        let decoded = sandbox
            .run(&format!("decode {number}.{to}.map {number}.{to}.answer --json"))
            .exits(0)
            .object();
        assert_eq!(
            [&decoded["status"], &decoded["upper"]],
            [&own["status"], &own["upper"]],
            "{input} {to} {encoding}"
        );
    }
}
