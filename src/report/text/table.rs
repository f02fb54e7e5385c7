//! Columns of text, aligned.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

/// Writes the `row` at each index below `row_count`, with two spaces between columns. The rows are made
/// twice rather than held.
pub(in crate::report) fn write_table<const COLUMNS: usize>(
    out: &mut dyn Write,
    header: [&str; COLUMNS],
    row_count: usize,
    row: &dyn Fn(usize) -> [String; COLUMNS],
) -> io::Result<()> {
    let rows = std::iter::once(header.map(String::from)).chain((0..row_count).map(row));
    let mut widths = [0; COLUMNS];
    for row in rows.clone() {
        widths.iter_mut().zip(&row).for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    let mut line = String::new();
    for row in rows {
        line.clear();
        for (cell, width) in row.iter().zip(widths) {
            line.push_str(cell);
            line.extend(std::iter::repeat_n(' ', width + 2 - cell.width()));
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
