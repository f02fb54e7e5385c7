//! Solutions: as a grid or a table, as color classes, two side by side, or on one line.

use std::io::{self, Write};

use itertools::{Itertools, iproduct};
use trichrome_model::sudoku::{Board, Cell};
use trichrome_model::{Allowed, Color, Coloring, Vertex};

use super::grid::write_grid;
use super::table::write_table;
use crate::report::Subject;
use crate::report::slot::TimetableSlot;

/// Writes a solution as a grid or a table, or else as its color classes.
pub(in crate::report) fn write_one(
    out: &mut dyn Write,
    subject: Subject<'_>,
    coloring: &Coloring,
    as_classes: bool,
) -> io::Result<()> {
    writeln!(out)?;
    match subject.problem.names().board() {
        None if subject.instance.limits().is_some() => write_by_slot(out, subject, coloring),
        _ if as_classes => {
            let classes = coloring.classes();
            write_table(out, ["color", "size", "independent set"], classes.len(), &|at| {
                let (color, vertices) = &classes[at];
                [subject.color(*color), vertices.len().to_string(), subject.vertices(vertices)]
            })
        }
        Some(board) => {
            write_grid(out, board, &|v| (subject.color(coloring[v]), is_given(subject, v)))
        }
        None => write_table(out, [subject.noun()[0], "color"], coloring.colors().len(), &|at| {
            [subject.vertex(Vertex::new(at)), subject.color(coloring.colors()[at])]
        }),
    }
}

/// Writes a timetable: each color in use, with its load and its members.
pub(in crate::report) fn write_by_slot(
    out: &mut dyn Write,
    subject: Subject<'_>,
    coloring: &Coloring,
) -> io::Result<()> {
    let slots = TimetableSlot::all(subject, coloring);
    write_table(out, ["color", "load", subject.noun()[1]], slots.len(), &|at| {
        let TimetableSlot { color, load, members } = &slots[at];
        // A name may have spaces of its own.
        let names = members.iter().map(|&(vertex, _)| subject.vertex(vertex)).join(", ");
        [subject.color(*color), load.to_string(), names]
    })
}

/// Two solutions, and where they differ.
pub(in crate::report) fn write_pair(
    out: &mut dyn Write,
    subject: Subject<'_>,
    first: &Coloring,
    second: &Coloring,
) -> io::Result<()> {
    let vertices = subject.instance.graph().vertices();
    let differing = vertices.filter(|&v| first[v] != second[v]).collect_vec();
    let count = subject.counted_vertices(differing.len());
    let Some(board) = subject.problem.names().board() else {
        writeln!(out, "\nTwo colorings, which differ at {count}:")?;
        let row = |at| {
            let v = Vertex::new(at);
            let mark = if first[v] == second[v] { "" } else { "*" };
            [subject.vertex(v), subject.color(first[v]), subject.color(second[v]), mark.into()]
        };
        return write_table(
            out,
            [subject.noun()[0], "first", "second", "differs"],
            first.colors().len(),
            &row,
        );
    };
    writeln!(out, "\nTwo solutions, shown as first/second in the {count} where they differ:")?;
    writeln!(out, "{}\n", subject.vertices(&differing))?;
    write_grid(out, board, &|v| {
        let text = [first[v], second[v]].into_iter().dedup().map(|c| subject.color(c)).join("/");
        (text, is_given(subject, v))
    })
}

/// A puzzle's symbols row by row, with dots between overlapping grids, or `vertex=color` for a graph.
pub(in crate::report) fn one_line(subject: Subject<'_>, coloring: &Coloring) -> String {
    let Some(board) = subject.problem.names().board() else {
        let pair = |(vertex, color)| format!("{}={}", subject.vertex(vertex), subject.color(color));
        return coloring.iter().map(pair).join(" ");
    };
    let symbols = subject.instance.colors().map(|color| subject.color(color)).collect_vec();
    let gap = if symbols.iter().all(|symbol| symbol.len() == 1) { "" } else { " " };
    let symbol = |color: Option<Color>| color.map_or(".", |color| &symbols[color.index()]);
    colors_by_place(board, coloring).map(symbol).collect_vec().join(gap)
}

/// The color at each place of the rows of `board`. A place between overlapping grids has none.
pub(in crate::report) fn colors_by_place(
    board: &Board,
    coloring: &Coloring,
) -> impl Iterator<Item = Option<Color>> {
    let places = iproduct!(1..=board.height(), 1..=board.width());
    places.map(|(row, column)| board.vertex(Cell::new(row, column)).map(|cell| coloring[cell]))
}

fn is_given(subject: Subject<'_>, vertex: Vertex) -> bool {
    matches!(subject.instance.lists().allowed(vertex), Allowed::Given(_))
}
