//! A puzzle's grid, boxed and labeled.

use std::io::{self, Write};

use itertools::Itertools;
use trichrome_model::Vertex;
use trichrome_model::sudoku::Board;
use unicode_width::UnicodeWidthStr;

use trichrome_model::names::row_name;

/// The box-drawing characters, indexed by their arms. From the highest bit, those are up, down,
/// left and right.
const JUNCTIONS: [char; 16] =
    [' ', '╶', '╴', '─', '╷', '┌', '┐', '┬', '╵', '└', '┘', '┴', '│', '├', '┤', '┼'];

/// What a cell shows, and whether it is set apart by brackets.
pub(super) type Cell = (String, bool);

pub(super) fn write_grid(
    out: &mut dyn Write,
    board: &Board,
    cell: &dyn Fn(Vertex) -> Cell,
) -> io::Result<()> {
    let (side, shape) = (board.side(), board.shape());
    let cells = board.graph().vertices().map(cell).collect_vec();
    let widths = cells.iter().map(|(text, _)| text.width());
    let width = widths.fold(side.to_string().len(), usize::max);
    let margin = row_name(side, side - 1).len();

    // Rows and columns count from 1 here, so that the outside is a region all around.
    let region = |row: usize, column: usize| {
        let is_inside = (1..=side).contains(&row) && (1..=side).contains(&column);
        is_inside.then(|| shape.region_of((row - 1) * side + column - 1))
    };
    let wall_after = |row, column| region(row, column) != region(row, column + 1);
    let floor_under = |row, column| region(row, column) != region(row + 1, column);
    // A gap is left after each column that has a wall anywhere.
    let has_gap =
        (0..=side).map(|column| (1..=side).any(|row| wall_after(row, column))).collect_vec();
    let mut write_line =
        |label: &str, content: &dyn Fn(usize) -> String, gap: &dyn Fn(usize) -> char| {
            let mut line = format!("{label:>margin$} {}", gap(0));
            for (column, &has_gap) in has_gap.iter().enumerate().skip(1) {
                line += &content(column);
                line.extend(has_gap.then(|| gap(column)));
            }
            writeln!(out, "{}", line.trim_end())
        };
    let padded = |(text, bracketed): &Cell| {
        let (open, close) = if *bracketed { ('[', ']') } else { (' ', ' ') };
        format!("{}{open}{text}{close}", " ".repeat(width - text.width()))
    };

    write_line("", &|column| padded(&(column.to_string(), false)), &|_| ' ')?;
    for row in 0..=side {
        if row > 0 {
            let wall = |column| if wall_after(row, column) { '│' } else { ' ' };
            write_line(
                &row_name(side, row - 1),
                &|column| padded(&cells[(row - 1) * side + column - 1]),
                &wall,
            )?;
        }
        if (1..=side).any(|column| floor_under(row, column)) {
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
