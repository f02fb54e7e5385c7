//! Knuth's benchmarks for exact cover.

use serde_json::json;

use crate::program::{data, run, table};

/// These counts take the longest, and are left to the benchmark.
const LONG: [u64; 2] = [14_772_512, 326_721_800];

#[test]
#[ignore = "needs the public data"]
fn every_file_has_its_size_and_its_count() {
    for row in table(&data("exact-cover/expected.tsv")) {
        let count = row[6].parse().ok().filter(|count| !LONG.contains(count));
        let flags = if count.is_some() { "" } else { "--timeout 0.01" };
        let found =
            run(&format!("cover '%exact-cover/{}' --task count {flags} --json", row[0])).object();
        let [primary, secondary, options] = [1, 2, 3].map(|at| row[at].parse::<u64>().unwrap());
        assert_eq!(
            found["size"],
            json!({"primary": primary, "secondary": secondary, "options": options}),
            "{row:?}"
        );
        assert!(
            count.is_none() || [&found["status"], &found["count"]] == ["exact", &row[6]],
            "{row:?}: {found}"
        );
    }
}

#[test]
#[ignore = "needs the public data and cadical"]
fn the_three_methods_agree_on_them() {
    run("cover %exact-cover/classic/queens12.dlx.gz --task count --backend xcc --backend dlx")
        .exits(0)
        .prints("all 2 backends agree");
    for name in ["mcc/Ddominating5queens.dlx-sharp.gz", "xcc/Mmacmahon-triang.dlx.gz"] {
        run(&format!(
            "cover %exact-cover/{name} --task unique --backend xcc --backend exec:cadical"
        ))
        .exits(0)
        .prints("all 2 backends agree");
    }
}
