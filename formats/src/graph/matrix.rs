//! Adjacency matrices: any entry but zero is an edge. Rows and columns may have labels.

use itertools::Itertools;
use trichrome_model::Vertex;

use crate::builder::{Builder, check_vertex_count};
use crate::bytes::Lines;
use crate::error::{InputError, quote};
use crate::fields::{entry, is_numeric, number};
use crate::options::InstanceKind;
use crate::reading::Support;
use crate::rows::Row;
use crate::table::{MAX_TITLES, Table, has_letters};

/// Where the entries are.
struct MatrixLayout {
    side: usize,
    column_labels: Option<Vec<String>>,
    has_row_labels: bool,
    /// Whether an empty cell at the end of a row is an entry.
    has_gaps: bool,
    /// Whether a row's entries are one run of digits.
    is_packed: bool,
}

impl MatrixLayout {
    /// Finds the layout, and takes what stands above the entries out of `table`.
    fn take(table: &mut Table, builder: &mut Builder, has_header: Option<bool>) -> Self {
        let is_packed = is_packed(&table.sample[table.sample.len() / 2]);
        let width = |row: &Row| match (is_packed, row.iter().next_back()) {
            (true, Some(digits)) if self::is_packed(row) => row.len() - 1 + digits.len(),
            _ => row.len(),
        };
        let widest =
            table.sample.iter().filter(|row| is_entries(row)).map(width).max().unwrap_or(0);
        let is_title = |row: &&Row| {
            let is_labels = row.len() > 1 && (row.len() + 1 == widest || row.len() == widest);
            let has_corner = row.get(0) == Some("");
            let is_data = is_entries(row) && row.len() > 1;
            has_letters(row) && !(is_labels || has_corner || is_data)
        };
        let candidates = table.sample.iter().take(MAX_TITLES.min(table.sample.len() - 1));
        table.skip_titles(candidates.take_while(is_title).count(), builder);
        let is_size = |row: &Row| row.len() <= 2 && row.get(0) == Some(&widest.to_string());
        if table.sample.len() > 1
            && widest > 1
            && is_size(&table.sample[0])
            && width(&table.sample[0]) != widest
        {
            table.sample.pop_front();
        }

        let first = &table.sample[0];
        let is_short = table.sample.len() > 1
            && first.len() + 1 == widest
            && (is_series(first.iter(), 2)
                || first.iter().take(3).eq(table
                    .sample
                    .range(1..)
                    .take(3)
                    .map(|row| row.field(0))));
        let is_extra =
            is_series(first.iter(), 3) && (table.sample.len() > widest || !table.is_whole);
        let has_corner = first.get(0) == Some("") && first.iter().skip(1).all_unique();
        let names_below = table.sample.get(1).and_then(|row| row.get(0)) == first.get(1);
        let is_header = !is_entries(first)
            || (has_corner
                && first.iter().skip(1).all(|label| !is_numeric(label))
                && table.sample.get(1).is_some_and(|row| row.field(0) == first.field(1)))
            || is_short
            || is_extra
            || (names_below && (has_corner || has_letters(first)) && first.iter().all_unique());
        let header = has_header.unwrap_or(is_header).then(|| table.sample.pop_front()).flatten();

        let starts = || table.sample.iter().filter_map(|row| row.get(0));
        let has_row_labels =
            starts().next().is_some_and(|start| !start.is_empty() && !is_numeric(start))
                || match &header {
                    Some(header) => {
                        header.len() + 1 == widest
                            || header.get(0) == Some("")
                            || starts().take(2).eq(header.iter().skip(1).take(2))
                                && table.sample.len() < widest
                    }
                    None => is_series(starts(), 3) && table.sample.len() < widest,
                };
        let column_labels = header.map(|header| {
            let has_corner =
                has_row_labels && (header.len() >= widest || header.get(0) == Some(""));
            header.iter().skip(has_corner.into()).map(String::from).collect_vec()
        });
        let cells = table.sample.front().map_or(0, width).saturating_sub(has_row_labels.into());
        // Where an empty cell means zero, a row's last entries are not among its fields.
        let has_gaps = table.sample.iter().any(|row| row.iter().contains(""));
        let is_square = table.sample.iter().all(|row| row.cell_count() == table.sample.len());
        let cells =
            if has_gaps && is_square && !has_row_labels { table.sample.len() } else { cells };
        let side = column_labels.as_ref().map_or(cells, Vec::len);
        let has_gaps = has_gaps || column_labels.is_some();
        Self { side, has_gaps, column_labels, has_row_labels, is_packed }
    }

    fn entries(&self, row: &Row, entries: &mut Vec<f64>) -> Result<(), String> {
        entries.clear();
        for field in row.iter().skip(self.has_row_labels.into()) {
            match field {
                _ if self.is_packed && is_bits(field) => {
                    entries.extend(field.bytes().map(|digit| f64::from(digit - b'0')));
                }
                "" | "0" => entries.push(0.0),
                _ => entries.push(entry(field).ok_or_else(|| {
                    format!("{} is no number or mark, as a matrix entry must be", quote(field))
                })?),
            }
        }
        let cell_count = row.cell_count().saturating_sub(self.has_row_labels.into());
        if entries.len() < self.side && cell_count >= self.side && self.has_gaps {
            entries.resize(self.side, 0.0);
        }
        match entries.len() {
            count if count == self.side => Ok(()),
            count => Err(format!(
                "the row has {count} entries, but the matrix has {} columns",
                self.side
            )),
        }
    }
}

fn is_bits(field: &str) -> bool {
    field.len() > 1 && field.bytes().all(|digit| matches!(digit, b'0' | b'1'))
}

fn is_packed(row: &Row) -> bool {
    let is_labeled = row.len() == 2 && has_letters(row);
    (row.len() == 1 || is_labeled) && row.iter().next_back().is_some_and(is_bits)
}

/// Whether all fields of `row` are numbers or empty, but perhaps a label.
fn is_entries(row: &Row) -> bool {
    row.iter().skip(1).all(|field| entry(field).is_some()) && (row.len() > 1 || !has_letters(row))
}

/// Whether `fields` count up from 0 or 1, and are at least `least`.
fn is_series<'a>(fields: impl Iterator<Item = &'a str>, least: usize) -> bool {
    let values: Option<Vec<_>> = fields.map(|field| number(field.as_bytes())).collect();
    values.is_some_and(|values| {
        values.len() >= least
            && (0..2).any(|base| values.iter().copied().eq(base..base + values.len()))
    })
}

/// How much the rows of the sample look like the matrix of a graph.
fn support(table: &Table, layout: &MatrixLayout, builder: &mut Builder) -> Support {
    let entries = |row| {
        let mut entries = Vec::new();
        layout.entries(row, &mut entries).ok().map(|()| entries)
    };
    let (rows, side) = (table.sample.iter().map_while(entries).collect_vec(), layout.side);
    let is_square = rows.len() == table.sample.len()
        && (rows.len() == side || (!table.is_whole && (1..side).contains(&rows.len())));
    let all = || rows.iter().flatten().copied();
    let is_zero_one = all().all(|entry| entry == 0.0 || entry == 1.0);
    let label = table.sample.back().map(|row| row.field(0));
    let is_labeled = layout.has_row_labels
        && (rows.len() > 1 || (side > 2 && !label.is_some_and(is_numeric)))
        && layout.column_labels.iter().flatten().any(|column| Some(column.as_str()) == label);
    let has_words =
        is_labeled && label.is_some_and(|it| (it.len() > 1 || !is_square) && !is_numeric(it));
    if side < 2 || (side == 2 && !is_labeled && !(is_square && is_zero_one)) {
        return Support::Unlike;
    } else if !is_square {
        // Too many or too few runs of digits are more likely puzzles, one on each line.
        let is_bare = !layout.has_row_labels && layout.column_labels.is_none();
        let has_bits = rows.len() > 1 && is_zero_one && !layout.is_packed && (is_bare || side > 3);
        return match () {
            () if has_bits || has_words => Support::Likely,
            () if is_labeled => Support::Plausible,
            () => Support::Unlike,
        };
    }

    let diagonal = || rows.iter().enumerate().map(|(at, row)| row[at]);
    let is_symmetric = (0..rows.len()).all(|i| (0..i).all(|j| rows[i][j] == rows[j][i]));
    // No puzzle has an entry beyond its side, or a fraction.
    let has_weights = all().any(|entry| entry > side as f64 || entry < 0.0 || entry.fract() != 0.0);
    if all().all(|entry| entry == 0.0) && table.is_whole && side > 3 && !is_labeled {
        // An empty grid is far more common than a graph without edges.
        let is_asked_for = builder.options.expected(Some(side)) == Some(InstanceKind::Graph);
        if is_asked_for { Support::Likely } else { Support::Plausible }
    } else if is_symmetric && rows.len() > 1 && (side > 3 || is_labeled || diagonal().all_equal()) {
        builder.explain("it is symmetric");
        // A Latin square may be symmetric too, but has no zeros.
        let is_chance =
            side > 3 && all().filter(|&entry| entry != 0.0).count() <= 2 && table.is_whole;
        if has_weights || (all().contains(&0.0) && !is_chance) {
            Support::Confirmed
        } else {
            Support::Likely
        }
    } else if has_words || (is_zero_one && (side > 2 || is_labeled)) {
        Support::Likely
    } else if is_labeled || diagonal().all(|entry| entry == 0.0) {
        let is_triangle = (0..rows.len()).all(|i| (0..i).all(|j| rows[i][j] == 0.0));
        if (has_weights || is_triangle) && side > 3 { Support::Likely } else { Support::Plausible }
    } else {
        Support::Doubtful
    }
}

pub(super) fn read(lines: Lines, builder: &mut Builder) -> Result<(), InputError> {
    let mut table = Table::open(lines)?;
    builder.line = table.sample[0].line;
    let layout = MatrixLayout::take(&mut table, builder, builder.options.header);
    builder.support = support(&table, &layout, builder);
    let side = check_vertex_count(layout.side).map_err(|cause| builder.error(cause))?;
    for label in layout.column_labels.iter().flatten() {
        add_label(label, builder)?;
    }
    let (mut row, mut entries, mut row_count) = (Row::default(), Vec::new(), 0);
    let (mut has_row, mut has_minus_one) = (vec![false; side], false);
    while table.next(&mut row, builder)? {
        layout.entries(&row, &mut entries).map_err(|cause| builder.error(cause))?;
        if row_count == side {
            let cause = format!("the matrix has {side} columns but more rows; it must be square");
            return Err(builder.error(cause));
        }
        let label = row.get(0).unwrap_or_default();
        let vertex = match (layout.has_row_labels, &layout.column_labels) {
            (false, _) => row_count,
            (true, None) => add_label(label, builder)?,
            (true, Some(_)) => builder.names().get_index_of(label).ok_or_else(|| {
                builder.error(format!("row {} has no column of that name", quote(label)))
            })?,
        };
        if std::mem::replace(&mut has_row[vertex], true) {
            return Err(builder.error(format!("a second row for {}", quote(label))));
        }
        if entries.contains(&-1.0) && !std::mem::replace(&mut has_minus_one, true) {
            builder.warn(row.line, "-1 is taken as an edge; write 0 where there is none");
        }
        for column in entries.iter().positions(|&entry| entry != 0.0) {
            builder.edge(Vertex::new(vertex), Vertex::new(column))?;
            builder.weigh(1, entries[column])?;
        }
        row_count += 1;
    }
    if table.is_cut() {
        return builder.number_vertices(side);
    } else if row_count < side || side == 0 {
        return Err(builder.error(format!(
            "the matrix has {side} columns but ends after {row_count} rows; it must be square"
        )));
    }
    if builder.names().is_empty() { builder.number_vertices(side) } else { Ok(()) }
}

fn add_label(label: &str, builder: &mut Builder) -> Result<usize, InputError> {
    if builder.names().contains(label) {
        return Err(builder.error(format!("the label {} comes twice", quote(label))));
    }
    Ok(builder.vertex(label)?.index())
}
