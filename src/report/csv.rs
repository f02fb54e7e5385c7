//! CSV: one row for each record, in which a field that has structure holds its JSON, or a timetable.

use std::io::{self, Write};

use itertools::Itertools;
use trichrome_model::Coloring;

use super::record::{Columns, Record, Value};
use super::slot::TimetableSlot;
use super::subject::Subject;

pub(super) fn write_header(out: &mut dyn Write, columns: &Columns) -> io::Result<()> {
    let runs = columns.backends.iter().cartesian_product(columns.run_fields);
    let own = columns.fields.iter().map(|field| field.to_string());
    write_cells(out, own.chain(runs.map(|(backend, field)| format!("{backend}_{field}"))))
}

pub(super) fn write_row(
    out: &mut dyn Write,
    columns: &Columns,
    record: &Record<'_>,
) -> io::Result<()> {
    let find = |field: &str| record.iter().find(|(key, _)| *key == field).map(|(_, value)| value);
    // One cell holds the whole coloring, in which an edge goes by its name.
    let edges = match find("edge_coloring") {
        Some(&Value::EdgeColoring(names, coloring)) => Some(Value::Coloring(names, coloring)),
        _ => None,
    };
    let own = columns.fields.iter().map(|&field| {
        match edges.as_ref().filter(|_| field == "coloring").or(find(field)) {
            None => String::new(),
            Some(Value::Plain(plain)) => plain_cell(plain),
            Some(structured) => serde_json::to_string(structured).expect("its keys are strings"),
        }
    });
    let runs = (0..columns.backends.len()).cartesian_product(columns.run_fields);
    let runs = runs.map(|(run, field)| match find("runs") {
        Some(Value::Plain(runs)) => plain_cell(&runs[run][field]),
        _ => String::new(),
    });
    write_cells(out, own.chain(runs))
}

/// Writes one row for each vertex, slot by slot. `check` reads it back.
pub(crate) fn write_timetable(
    out: &mut dyn Write,
    subject: Subject<'_>,
    coloring: &Coloring,
) -> io::Result<()> {
    write_cells(out, ["color", "load", "vertex", "size"].map(String::from).into_iter())?;
    for TimetableSlot { color, load, members } in TimetableSlot::all(subject, coloring) {
        for (vertex, size) in members {
            let (color, vertex) =
                (subject.problem.color_name(color), subject.problem.vertex_name(vertex));
            write_cells(
                out,
                [color.into(), load.to_string(), vertex.into(), size.to_string()].into_iter(),
            )?;
        }
    }
    Ok(())
}

fn plain_cell(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A cell that a spreadsheet would run as a formula gets a leading apostrophe.
fn escape_formula(cell: String) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell }
}

pub(super) fn write_cells(
    out: &mut dyn Write,
    cells: impl Iterator<Item = String>,
) -> io::Result<()> {
    let mut row = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    row.write_record(cells.map(escape_formula))?;
    out.write_all(&row.into_inner().map_err(|error| error.into_error())?)
}
