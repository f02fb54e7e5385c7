//! Matrix Market files: a banner, a size, and entries by coordinates or column by column.
//!
//! A listed coordinate is an edge whatever its value, since it is part of the sparsity pattern.
//! In an array, any value but zero is. Files from the Network Repository may have the size in a
//! comment, weights under `pattern`, or no banner, and then only their counts tell what they are.

mod banner;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use trichrome_model::Vertex;

use self::banner::{BANNER, Banner, fields, is_banner};
use super::pattern;
use crate::builder::{Builder, MAX_EDGES, check_vertex_count};
use crate::bytes::Lines;
use crate::error::{InputError, quote};
use crate::fields::{Fields, is_title, number, weight};
use crate::reading::Support;

pub(super) fn has_signature(head: &[u8]) -> bool {
    head.split(|byte| matches!(byte, b'\n' | b'\r')).any(is_banner)
}

pub(super) fn read(mut lines: Lines, builder: &mut Builder) -> Result<(), InputError> {
    let (mut banner, mut commented, mut body) = (None, None, None);
    builder.line = 0;
    while let Some(line) = lines.next()? {
        builder.line += 1;
        match (line.trim_ascii(), &mut body) {
            ([] | [b'%' | b'#', ..], Some(_)) => {}
            (line, Some(body)) => MatrixBody::entry(body, line, builder)?,
            (line, None) if banner.is_none() && is_banner(line) => {
                builder.support = Support::Confirmed;
                banner = Some(Banner::parse(line).ok_or_else(|| builder.error(BANNER))?);
            }
            ([b'%' | b'#', comment @ ..], None) => {
                commented = MatrixSize::of_comment(comment, builder.line).or(commented);
            }
            (line, None) if fields(line).next().is_none() => {}
            (line, None) if banner.is_none() && is_title(line) && builder.line < 10 => {
                builder.skip_title(builder.line, line);
            }
            (line, None) => {
                // An edge list may have its counts in a comment too.
                let commented = commented.filter(|_| banner.is_some() || builder.is_told());
                let size = MatrixSize::choose(line, banner, commented, builder)?;
                let body = body.insert(MatrixBody::new(banner, size, builder)?);
                if size.line < builder.line {
                    body.entry(line, builder)?;
                }
            }
        }
    }
    builder.line = builder.line.max(1);
    match body {
        Some(body) => body.finish(builder, lines.is_cut()),
        None if banner.is_none() => Err(builder.error(BANNER)),
        None => Err(builder.error("the file ends before the size of its matrix; it is truncated")),
    }
}

fn numbers(line: &[u8]) -> Option<Vec<usize>> {
    fields(line).take(4).map(number).collect()
}

#[derive(Clone, Copy)]
struct MatrixSize {
    line: u64,
    rows: usize,
    columns: usize,
    entries: usize,
}

impl MatrixSize {
    /// The size of a square matrix. Files that come from KONECT have the entries first.
    fn of_comment(comment: &[u8], line: u64) -> Option<Self> {
        let comment = comment.strip_prefix(b"%").unwrap_or(comment).trim_ascii_start();
        let (side, entries) = match numbers(comment)?[..] {
            [rows, columns, entries] if rows == columns => (rows, entries),
            [entries, rows, columns] if rows == columns => (rows, entries),
            _ => return None,
        };
        Some(Self { line, rows: side, columns: side, entries })
    }

    /// The size on `text`, the first line of data, or the `commented` one if that line is an entry.
    fn choose(
        text: &[u8],
        banner: Option<Banner>,
        commented: Option<Self>,
        builder: &Builder,
    ) -> Result<Self, InputError> {
        let (line, array) = (builder.line, banner.filter(|banner| banner.is_array));
        match (numbers(text).as_deref(), array, commented) {
            (Some(&[rows, columns]), Some(array), _) => {
                Ok(Self { line, rows, columns, entries: array.array_length(rows, columns) })
            }
            (_, Some(_), _) => Err(builder.error(format!("{} is not `ROWS COLUMNS`", quote(text)))),
            (Some(&[rows, columns, entries]), _, _)
                if commented.is_none_or(|size| rows == columns && (rows > 1 || size.rows == 1)) =>
            {
                Ok(Self { line, rows, columns, entries })
            }
            (_, _, Some(size)) => Ok(size),
            _ => Err(builder.error(format!("{} is not `ROWS COLUMNS ENTRIES`", quote(text)))),
        }
    }

    /// Only a matrix whose columns or rows are colored may have another shape, if it is listed whole.
    fn check_square(self, banner: Banner, builder: &Builder) -> Result<(), InputError> {
        let Self { line, rows, columns, .. } = self;
        let cause = match builder.options.of.is_of_matrix() {
            _ if rows == columns => return Ok(()),
            true if banner.triangle.is_none() => return Ok(()),
            true => "a symmetric one is square",
            false => "that of a graph is square; `of=columns` colors its columns",
        };
        Err(builder.error_at(line, format!("the matrix is {rows} by {columns}, but {cause}")))
    }
}

struct MatrixBody {
    banner: Banner,
    has_banner: bool,
    size: MatrixSize,
    listed: usize,
    /// Whether every entry so far lacks a value.
    is_pattern: bool,
    /// The place of an array's next entry.
    row: usize,
    column: usize,
    /// The rows and columns of the entries, if those are colored.
    pattern: Option<Vec<(Vertex, Vertex)>>,
}

impl MatrixBody {
    fn new(
        banner: Option<Banner>,
        size: MatrixSize,
        builder: &mut Builder,
    ) -> Result<Self, InputError> {
        let fail = |cause| builder.error_at(size.line, cause);
        if let Some(banner) = banner {
            size.check_square(banner, builder)?;
        } else if (size.rows < 2 || size.entries == 0) && !builder.is_told() {
            return Err(fail(BANNER.into()));
        }
        let side = check_vertex_count(size.rows.max(size.columns)).map_err(fail)?;
        if size.entries > MAX_EDGES {
            return Err(fail(format!(
                "the matrix has {} entries, but the limit is {MAX_EDGES}",
                size.entries
            )));
        }
        builder.number_vertices(side)?;
        if size.line < builder.line {
            builder.explain(format!("its size is in the comment on line {}", size.line));
        }
        let (has_banner, banner) = (banner.is_some(), banner.unwrap_or_default());
        let row = banner.triangle.unwrap_or(0);
        let pattern = builder.options.of.is_of_matrix().then(Vec::new);
        Ok(Self { banner, has_banner, size, listed: 0, is_pattern: true, row, column: 0, pattern })
    }

    /// Adds the entry in a `row` and a `column`, which count from 0, with its first `value`.
    #[inline]
    fn add(
        &mut self,
        (row, column): (usize, usize),
        value: Option<f64>,
        builder: &mut Builder,
    ) -> Result<(), InputError> {
        let (row, column) = (Vertex::new(row), Vertex::new(column));
        let Some(entries) = &mut self.pattern else {
            builder.edge(row, column)?;
            return value.filter(|_| row != column).map_or(Ok(()), |value| builder.weigh(1, value));
        };
        entries.push((row, column));
        entries.extend((self.banner.triangle.is_some() && row != column).then_some((column, row)));
        Ok(())
    }

    fn entry(&mut self, line: &[u8], builder: &mut Builder) -> Result<(), InputError> {
        let MatrixSize { rows, columns, entries, .. } = self.size;
        let mut fields = fields(line).peekable();
        if self.banner.is_array {
            return self.array_entry(line, builder);
        } else if fields.peek().is_none() {
            return Ok(());
        }
        let place = fields.next_tuple().and_then(|(i, j)| number(i).zip(number(j)));
        let mut first = None;
        let values = fields.try_fold(0, |count, field| {
            first.get_or_insert(value(field)?);
            Some(count + 1)
        });
        self.is_pattern &= values == Some(0);
        if !self.has_banner && (place.is_some() || self.listed < 3) {
            // A weighted edge list that starts with a loop has three fields in every row.
            let looks_so = place.is_some() && self.is_pattern && rows == columns;
            builder.support = if looks_so { Support::Likely } else { Support::Unlike };
        }
        self.count_entry(builder)?;
        let Some((i, j)) =
            place.filter(|(i, j)| (1..=rows).contains(i) && (1..=columns).contains(j))
        else {
            let cause = match rows == columns {
                true => format!("entry {} needs a row and a column from 1 to {rows}", quote(line)),
                false => {
                    format!("entry {} lies outside {rows} rows and {columns} columns", quote(line))
                }
            };
            return Err(builder.error(cause));
        };
        // A pattern may have weights and times, and a file that declares values may have none at all.
        let fits = |count| match self.banner.value_count {
            0 => count <= 2,
            declared => count == declared || (self.is_pattern && entries > 1),
        };
        if !values.is_some_and(fits) {
            return Err(lacks_value(line, builder));
        }
        self.add((i - 1, j - 1), first, builder)
    }

    fn array_entry(&mut self, line: &[u8], builder: &mut Builder) -> Result<(), InputError> {
        self.count_entry(builder)?;
        let values: Option<Vec<_>> = Fields(line).take(3).map(value).collect();
        let values = values.filter(|values| values.len() == self.banner.value_count);
        let values = values.ok_or_else(|| lacks_value(line, builder))?;
        if values.iter().any(|&value| value != 0.0) {
            self.add((self.row, self.column), Some(values[0]), builder)?;
        }
        self.row += 1;
        if self.row == self.size.rows {
            self.column += 1;
            self.row = self.banner.triangle.map_or(0, |below| self.column + below);
        }
        Ok(())
    }

    fn count_entry(&mut self, builder: &Builder) -> Result<(), InputError> {
        let MatrixSize { line, entries, .. } = self.size;
        if self.listed == entries {
            return Err(builder
                .error(format!("an entry beyond the {entries} that are declared on line {line}")));
        }
        self.listed += 1;
        Ok(())
    }

    fn finish(self, builder: &mut Builder, is_cut: bool) -> Result<(), InputError> {
        let (listed, MatrixSize { rows, columns, entries, .. }) = (self.listed, self.size);
        if listed < entries && !is_cut {
            return Err(builder.error(format!(
                "the file ends after {listed} of its {entries} entries; it is truncated"
            )));
        }
        if !self.has_banner && rows == columns {
            builder.support = Support::Confirmed;
            builder.explain("its first row is the size of a square matrix, and the entries fit it");
        } else if !self.has_banner && self.is_pattern && listed == entries && listed >= 3 {
            builder.support = Support::Likely;
        }
        self.size.check_square(self.banner, builder)?;
        match self.pattern {
            Some(entries) => pattern::set(builder, [rows, columns], entries, None),
            None => Ok(()),
        }
    }
}

fn value(field: &[u8]) -> Option<f64> {
    let field = str::from_utf8(field).ok()?;
    // `inf` and `nan` are values here, where no name can stand.
    field.parse().ok().or_else(|| weight(field))
}

fn lacks_value(line: &[u8], builder: &Builder) -> InputError {
    builder.error(format!("entry {} lacks the kind of value that the banner declares", quote(line)))
}
