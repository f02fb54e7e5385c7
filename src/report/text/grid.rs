//! A puzzle's grid, boxed and labeled.

use std::io::{self, Write};

use itertools::Itertools;
use trichrome_model::Vertex;
use trichrome_model::sudoku::{Board, Cell};
use unicode_width::UnicodeWidthStr;

use super::phrases::row_label;

/// The box-drawing characters, indexed by their arms. From the highest bit, those are up, down,
/// left and right.
const JUNCTIONS: [char; 16] =
    [' ', '╶', '╴', '─', '╷', '┌', '┐', '┬', '╵', '└', '┘', '┴', '│', '├', '┤', '┼'];

/// What a cell shows, and whether it is set apart by brackets.
pub(super) type CellText = (String, bool);

pub(super) fn write_grid(
    out: &mut dyn Write,
    board: &Board,
    cell: &dyn Fn(Vertex) -> CellText,
) -> io::Result<()> {
    let (rows, columns) = (board.height(), board.width());
    let cells = board.graph().vertices().map(cell).collect_vec();
    let widths = cells.iter().map(|(text, _)| text.width());
    let width = widths.fold(columns.to_string().len(), usize::max);
    let margin = row_label(board, rows).len();

    // Rows and columns count from 1 here, so that the outside is a region all around.
    let region = |row: usize, column: usize| {
        let cell = Cell::new(row, column);
        board.vertex(cell).map(|_| board.region(cell))
    };
    let wall_after = |row, column| region(row, column) != region(row, column + 1);
    let floor_under = |row, column| region(row, column) != region(row + 1, column);
    // A gap is left after each column that has a wall anywhere.
    let has_gap =
        (0..=columns).map(|column| (1..=rows).any(|row| wall_after(row, column))).collect_vec();
    let mut write_line =
        |label: &str, content: &dyn Fn(usize) -> String, gap: &dyn Fn(usize) -> char| {
            let mut line = format!("{label:>margin$} {}", gap(0));
            for (column, &has_gap) in has_gap.iter().enumerate().skip(1) {
                line += &content(column);
                line.extend(has_gap.then(|| gap(column)));
            }
            writeln!(out, "{}", line.trim_end())
        };
    let padded = |(text, bracketed): &CellText| {
        let (open, close) = if *bracketed { ('[', ']') } else { (' ', ' ') };
        format!("{}{open}{text}{close}", " ".repeat(width - text.width()))
    };

    write_line("", &|column| padded(&(column.to_string(), false)), &|_| ' ')?;
    for row in 0..=rows {
        if row > 0 {
            let wall = |column| if wall_after(row, column) { '│' } else { ' ' };
            let content = |column| match board.vertex(Cell::new(row, column)) {
                Some(vertex) => padded(&cells[vertex.index()]),
                None => padded(&CellText::default()),
            };
            write_line(&row_label(board, row), &content, &wall)?;
        }
        if (1..=columns).any(|column| floor_under(row, column)) {
            let floor = |column| if floor_under(row, column) { "─" } else { " " }.repeat(width + 2);
            let junction = |column| {
                let arms = [
                    wall_after(row, column),
                    wall_after(row + 1, column),
                    floor_under(row, column),
                    floor_under(row, column + 1),
                ];
                JUNCTIONS[arms.into_iter().fold(0, |bits, arm| 2 * bits + usize::from(arm))]
            };
            write_line("", &floor, &junction)?;
        }
    }
    Ok(())
}
