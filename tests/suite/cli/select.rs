//! `--select`, which makes a verb a filter.

use crate::program::Sandbox;

#[test]
fn the_inputs_that_end_so_are_printed_as_they_were_written() {
    // The complete graphs on three to five vertices, and Petersen's.
    let graphs = "Bw\nC~\nD~{\nIheA@GUAo\n";
    let select = |flags: &str, input| Sandbox::new().feed(flags, input).exits(0).out;
    assert_eq!(select("solve - --of edges -k 3 --select uncolorable", graphs), "D~{\nIheA@GUAo\n");
    assert_eq!(select("chromatic - -k 3 --select optimal", graphs), "Bw\nIheA@GUAo\n");
    let puzzles = ".....3..1.2....4 # first\n0000030010200000\n1000020000300004 third\n";
    for flags in ["unique - --select unique", "explain - --select unique"] {
        assert_eq!(select(flags, puzzles), ".....3..1.2....4 # first\n");
    }
    let grids = "....\n.3..\n1.2.\n....\n\n....\n.3..\n1.2.\n...4\n";
    assert_eq!(select("unique - --select unique", grids).trim(), "....\n.3..\n1.2.\n...4");
}

#[test]
fn a_status_of_another_verb_or_another_output_is_refused() {
    let run = |flags: &str| Sandbox::new().feed(flags, "Bw\n").exits(2);
    run("solve - -k 3 --select unique").complains("the statuses here are colorable");
    run("solve - -k 3 --select colorable --json").complains("cannot be used with");
}
