//! A matrix of any shape in a table, whose columns or rows are to be colored. The table has every
//! entry, or else a row, a column and perhaps a value for each entry that is not zero.

use std::sync::Arc;

use itertools::Itertools;
use trichrome_model::Vertex;
use trichrome_model::derived::{Derivation, Elements};
use trichrome_model::names::NameSet;

use crate::builder::{Builder, MAX_ISOLATED};
use crate::bytes::Lines;
use crate::error::{InputError, quote};
use crate::fields::{entry, is_mark_or_bit, is_numeric, number, weight};
use crate::rows::Row;
use crate::table::{Table, has_letters, header, text};

/// Hands `builder` a matrix of this `shape`, with any `names` of what is colored.
pub(super) fn set(
    builder: &mut Builder,
    shape: [usize; 2],
    entries: Vec<(Vertex, Vertex)>,
    names: Option<NameSet>,
) -> Result<(), InputError> {
    let [rows, columns] = shape;
    if rows.max(columns) > MAX_ISOLATED + entries.len() {
        return Err(builder.error(format!(
            "the matrix is {rows} by {columns}, with {} entries; the limit is {MAX_ISOLATED} empty \
             rows or columns",
            entries.len()
        )));
    }
    let matrix = Derivation::new((builder.options.of, 1), shape, entries, names.map(Arc::new));
    builder.matrix = Some(matrix.map_err(|error| builder.error(error))?);
    Ok(())
}

/// Whether `field` is an entry other than zero. In a derivative, `inf` and `nan` are such, though in an
/// adjacency matrix they stand for no edge.
fn is_nonzero(field: &str) -> Option<bool> {
    let value = if field == "∞" { Some(f64::INFINITY) } else { field.parse().ok() };
    value.or_else(|| entry(field)).map(|value| value != 0.0)
}

/// Reads every entry. The columns and the rows may have labels.
pub(super) fn read_entries(lines: Lines, builder: &mut Builder) -> Result<(), InputError> {
    let mut table = Table::open(lines)?;
    table.skip_titles(table.title_count(|row| row.iter().skip(1).any(is_numeric)), builder);
    builder.line = table.sample[0].line;
    let is_entry = |field: &str| is_nonzero(field).is_some();
    let has_corner =
        |row: &Row| row.field(0).is_empty() && row.len() > 2 && row.iter().all_unique();
    let first = &table.sample[0];
    let is_header = has_corner(first) || !first.iter().skip(1).all(is_entry);
    let counts_up =
        first.len() > 2 && first.iter().enumerate().all(|(at, it)| it == at.to_string());
    if counts_up && builder.options.header.is_none() {
        let cause = "the first row counts up from 0, as the labels of columns may; say which it is \
                     with `header=yes` or `header=no`";
        return Err(builder.error(cause));
    }
    let header = builder.options.header.unwrap_or(is_header).then(|| table.sample.pop_front());
    let header = header.flatten();
    let has_labels = header.as_ref().is_some_and(|header| header.field(0).is_empty())
        || !table.sample.iter().all(|row| is_entry(row.field(0)));
    let cells = table.sample.front().ok_or_else(|| builder.error("the matrix has no rows"))?;
    let (cells, labels) = (cells.cell_count(), usize::from(has_labels));
    if !builder.is_told() && (cells < 2 || (cells < 4 && may_be_coordinates(&table))) {
        let cause = "the rows may hold every entry, or the row and the column of each; choose with \
                     `from=matrix` or `from=edges`";
        return Err(builder.error(cause));
    }

    let (mut row, mut entries) = (Row::default(), Vec::new());
    let (mut row_names, mut height) = (Vec::new(), 0);
    while table.next(&mut row, builder)? {
        if row.len() > cells || row.cell_count() < cells {
            let found = row.cell_count();
            return Err(
                builder.error(format!("the row has {found} cells, but the first has {cells}"))
            );
        }
        for (column, field) in row.iter().skip(labels).enumerate() {
            let cause =
                || format!("{} is no number or mark, as a matrix entry must be", quote(field));
            if is_nonzero(field).ok_or_else(|| builder.error(cause()))? {
                entries.push((Vertex::new(height), Vertex::new(column)));
            }
        }
        row_names.extend(has_labels.then(|| row.field(0).to_owned()));
        height += 1;
    }
    let shape = [height, cells - labels];
    let (names, count) = match builder.options.of {
        Elements::Rows => (has_labels.then_some(row_names), shape[0]),
        _ => {
            let headings = |row: Row| {
                row.iter()
                    .skip(labels.min(row.len().saturating_sub(shape[1])))
                    .map(String::from)
                    .collect()
            };
            (header.map(headings), shape[1])
        }
    };
    let names = names.map(NameSet::from_iter);
    if names.as_ref().is_some_and(|names| names.len() != count) {
        let of = builder.options.of;
        return Err(
            builder.error_at(1, format!("the {count} {of} need one label each, and none twice"))
        );
    }
    set(builder, shape, entries, names)
}

/// Whether the first two columns hold indices or names, and are no mere pattern of zeros and ones.
fn may_be_coordinates(table: &Table) -> bool {
    let is_index = |field: &str| weight(field).is_none_or(|it| it >= 0.0 && it.fract() == 0.0);
    table.sample.iter().all(|row| row.iter().take(2).all(is_index))
        && !table.sample.iter().all(|row| is_mark_or_bit(row.field(1)))
}

/// Reads a row and a column for each entry. They go by these names, and any value is passed over.
pub(super) fn read_coordinates(lines: Lines, builder: &mut Builder) -> Result<(), InputError> {
    let mut table = Table::open(lines)?;
    let chosen = header::chosen_columns(&table, builder)?;
    let is_header = has_letters(&table.sample[0])
        && header::column(&table.sample[0], 0, &["row", "i", "col", "column", "j"]).is_some();
    let answer = builder.options.header.or(chosen.filter(|it| it.are_headings).map(|_| true));
    header::take(&mut table, builder, answer, is_header)?;
    let (first, second) = chosen.map_or((0, 1), |chosen| chosen.columns);
    let (mut row, mut entries) = (Row::default(), Vec::new());
    let [mut rows, mut columns]: [NameSet; 2] = Default::default();
    while table.next(&mut row, builder)? {
        let place = [first, second].map(|at| row.field(at));
        if place.contains(&"") || (chosen.is_none() && row.len() > 4) {
            let cause = format!("{} is not a row, a column and perhaps a value", quote(text(&row)));
            return Err(builder.error(cause));
        }
        let index = |names: &mut NameSet, name: &str| {
            Vertex::new(
                names.get_index_of(name).unwrap_or_else(|| names.insert_full(name.into()).0),
            )
        };
        entries.push((index(&mut rows, place[0]), index(&mut columns, place[1])));
    }
    let (shape, of_rows) = ([rows.len(), columns.len()], builder.options.of == Elements::Rows);
    let before = if of_rows { rows } else { columns };
    let mut names = before.clone();
    names.sort_by_cached_key(|name| number(name.as_bytes()));
    let places = before.iter().filter_map(|name| names.get_index_of(name)).collect_vec();
    for colored in entries.iter_mut().map(|(row, column)| if of_rows { row } else { column }) {
        *colored = Vertex::new(places[colored.index()]);
    }
    set(builder, shape, entries, Some(names))
}
