//! A campaign for programs: a CSV row for each run, and a JSON object for each instance.

use std::io::{self, Write};

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::json;

use crate::campaign::{ResultRow, Standings};
use crate::report::csv::write_cells;
use crate::report::escape_records;

type RunColumn = (&'static str, fn(&ResultRow) -> String);

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

const COLUMNS: &[RunColumn] = &[
    ("instance", |row| row.instance.clone()),
    ("vertices", |row| row.vertices.to_string()),
    ("edges", |row| row.edges.to_string()),
    ("colors", |row| row.colors.to_string()),
    ("status", |row| row.result.status.to_string()),
    ("approach", |row| row.approach.clone()),
    ("backend", |row| row.backend.clone()),
    ("task", |row| row.task.to_string()),
    ("repeat", |row| row.repeat.to_string()),
    ("seed", |row| row.seed.to_string()),
    ("outcome", |row| row.result.outcome.to_string()),
    ("count", |row| or_empty(row.result.count.as_ref())),
    ("lower", |row| or_empty(row.result.lower)),
    ("upper", |row| or_empty(row.result.upper)),
    ("seconds", |row| row.result.seconds.to_string()),
    ("cpu_seconds", |row| or_empty(row.result.cpu_seconds)),
    ("reduction_seconds", |row| or_empty(row.result.reduction_seconds)),
    ("solving_seconds", |row| or_empty(row.result.solving_seconds)),
    ("peak_mb", |row| or_empty(row.result.peak_mb)),
    ("reason", |row| or_empty(row.result.reason.as_ref())),
    ("hash", |row| row.hash.clone()),
    ("host", |row| row.machine.host.clone()),
];

/// After the fixed columns come `agree`, and one for each unit of size or work that any run has.
pub(super) fn write_runs(out: &mut dyn Write, standings: &Standings<'_>) -> io::Result<()> {
    let rows = standings.rows;
    let units = |of: fn(&ResultRow) -> &IndexMap<String, u64>| {
        rows.iter().flat_map(move |row| of(row).keys())
    };
    let units =
        units(|row| &row.result.size).chain(units(|row| &row.result.work)).unique().collect_vec();
    let names = COLUMNS.iter().map(|(name, _)| *name).chain(["agree"]);
    write_cells(out, names.chain(units.iter().map(|unit| unit.as_str())).map(String::from))?;
    for runs in &standings.instances {
        let agree = runs.agree();
        for row @ ResultRow { result, .. } in runs.rows {
            let amounts =
                units.iter().map(|&it| or_empty(result.size.get(it).or(result.work.get(it))));
            let cells = COLUMNS.iter().map(|(_, cell)| cell(row)).chain([agree.to_string()]);
            write_cells(out, cells.chain(amounts))?;
        }
    }
    Ok(())
}

pub(super) fn write_instances(out: &mut dyn Write, standings: &Standings<'_>) -> io::Result<()> {
    for runs in &standings.instances {
        let run = |row: &ResultRow| {
            let mut run =
                json!({"approach": row.approach, "backend": row.backend, "repeat": row.repeat});
            let result = json!(row.result);
            let fields = result.as_object().into_iter().flatten().filter(|(_, it)| !it.is_null());
            fields.for_each(|(key, value)| run[key] = value.clone());
            run
        };
        let first = &runs.rows[0];
        let object = json!({
            "instance": first.instance,
            "vertices": first.vertices,
            "edges": first.edges,
            "colors": first.colors,
            "status": runs.status(),
            "runs": runs.rows.iter().map(run).collect_vec(),
            "agree": runs.agree(),
        });
        writeln!(out, "{}", escape_records(&object.to_string()))?;
    }
    Ok(())
}
