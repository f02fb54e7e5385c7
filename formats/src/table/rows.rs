//! The rows of a table, without its comments.

use std::collections::{HashSet, VecDeque};

use itertools::Itertools;

use super::MAX_TITLES;
use super::dialect::{Dialect, declared_separator};
use crate::builder::Builder;
use crate::bytes::Lines;
use crate::error::{InputError, quote};
use crate::fields::is_numeric;
use crate::format::Format;
use crate::reading::Support;
use crate::rows::{Row, SEPARATORS, Separator};

/// How many rows, or fields, are read ahead.
const SAMPLE_ROWS: usize = 256;
const SAMPLE_FIELDS: usize = 1 << 18;

/// The most comments that are compared with the rows, and the most that are named in warnings.
const KEPT_COMMENTS: usize = 1000;
const NAMED_COMMENTS: usize = 5;

/// Why a table with a [`Table::first_chain`] is refused.
pub(crate) const CHAIN: &str = "the row has several arrows; give `from=adjacency` if it lists the \
                                neighbors of its first vertex, or else write one edge in each row";

pub(crate) struct Table {
    lines: Lines,
    pub(crate) dialect: Dialect,
    /// The next rows.
    pub(crate) sample: VecDeque<Row>,
    /// Whether the sample runs to the end of the file.
    pub(crate) is_whole: bool,
    /// The first line so far that has several arrows, as in `a -> b -> c`.
    pub(crate) first_chain: Option<u64>,
    /// The error that ended the sample, which is reported once the rows before it are read.
    failure: Option<InputError>,
    /// The numbers of fields that the rows of the sample have.
    widths: HashSet<usize>,
    /// The comments so far: each one's line, its text, and where the text after the mark starts.
    comments: Vec<(u64, String, usize)>,
}

impl Table {
    /// Opens a table that has at least one row.
    pub(crate) fn open(mut lines: Lines) -> Result<Self, InputError> {
        let dialect = Dialect::of(lines.head()?);
        Self::in_dialect(lines, dialect)
    }

    /// As [`Table::open`], where a row may be `name: list`.
    pub(crate) fn open_with_colons(mut lines: Lines) -> Result<Self, InputError> {
        let dialect = Dialect::with_links(lines.head()?, &[": ", "->"]);
        Self::in_dialect(lines, dialect)
    }

    fn in_dialect(lines: Lines, dialect: Dialect) -> Result<Self, InputError> {
        let (sample, is_whole, first_chain, failure, widths, comments) = Default::default();
        let mut table =
            Self { lines, dialect, sample, is_whole, first_chain, failure, widths, comments };
        let mut field_count = 0;
        while table.sample.len() < SAMPLE_ROWS && field_count < SAMPLE_FIELDS {
            let mut row = Row::default();
            match table.read(&mut row) {
                Ok(true) => field_count += row.len(),
                Ok(false) => table.is_whole = !table.is_cut(),
                Err(error) => table.failure = Some(error),
            }
            if row.len() == 0 || table.failure.is_some() {
                break;
            }
            table.widths.insert(row.len());
            table.sample.push_back(row);
        }
        match table.sample.is_empty() {
            true => Err(table.failure.unwrap_or_else(|| table.lines.error("the file has no rows"))),
            false => Ok(table),
        }
    }

    /// Whether the rows end before the file does, since the reader is only being tried.
    pub(crate) fn is_cut(&self) -> bool {
        self.lines.is_cut()
    }

    fn read(&mut self, row: &mut Row) -> Result<bool, InputError> {
        loop {
            let number = self.lines.number() + 1;
            let Some(line) = self.lines.next_text()? else {
                *row = Row::default();
                return Ok(false);
            };
            if let Some(text) = self.dialect.comment(&line) {
                if self.comments.len() < KEPT_COMMENTS {
                    self.comments.push((number, line.to_string(), line.len() - text.len()));
                }
                continue;
            } else if number == 1 && declared_separator(&line).is_some() {
                continue;
            }
            row.line = number;
            if !self.dialect.split(&line, row) {
                let start = line.to_string();
                row.finish_quoted(start, &mut self.lines, Some(self.dialect.separator))?;
            } else if row.len() > 2 && self.dialect.is_chain(&line) {
                self.first_chain.get_or_insert(number);
            }
            // A table copied from Markdown may bring its fences and its rule along.
            if !row.iter().all(|field| field.starts_with("```") || field.contains("---")) {
                return Ok(true);
            }
        }
    }

    /// Puts the next row in `row`, and its line in `builder`. Returns false at the end.
    pub(crate) fn next(
        &mut self,
        row: &mut Row,
        builder: &mut Builder,
    ) -> Result<bool, InputError> {
        match self.sample.pop_front() {
            Some(next) => *row = next,
            None if self.failure.take().map_or_else(|| self.read(row), Err)? => {}
            None => {
                self.warn_of_comments(builder);
                return Ok(false);
            }
        }
        builder.line = row.line;
        Ok(true)
    }

    /// Whether some comment starts with `text`.
    pub(crate) fn has_comment(&self, text: &str) -> bool {
        self.comments.iter().any(|(_, comment, _)| comment.starts_with(text))
    }

    /// Warns of the comments that could be rows: they have as many fields as some row, and either
    /// names that the rows have or a mark that runs into the first of several cells.
    fn warn_of_comments(&mut self, builder: &mut Builder) {
        let (mut row, mut count) = (Row::default(), 0);
        for (line, comment, start) in self.comments.drain(..) {
            let text = &comment[start..];
            let has_width = self.dialect.split(text, &mut row) && self.widths.contains(&row.len());
            let is_known = |name: &str| builder.names().contains(name);
            let is_like_row = match self.dialect.separator {
                Separator::Blanks if text.starts_with(' ') => row.iter().take(2).all(is_known),
                Separator::Blanks => row.iter().any(is_known),
                Separator::Char(_) => !text.starts_with(' ') || row.iter().any(is_known),
            };
            if has_width && row.len() > 1 && is_like_row {
                builder.skip(line);
                count += 1;
                if count <= NAMED_COMMENTS {
                    let advice = "if it is one, put its first field in quotes";
                    let shown = quote(&comment);
                    builder.warn(
                        line,
                        format!(
                            "{shown} is dropped as a comment, but has the shape of a row; {advice}"
                        ),
                    );
                }
            }
        }
    }

    /// Skips the first `count` rows, each with a warning.
    pub(crate) fn skip_titles(&mut self, count: usize, builder: &mut Builder) {
        self.sample.drain(..count).for_each(|row| builder.skip_title(row.line, text(&row)));
    }

    /// How many of the first rows are titles: they are in words, do not `fit` the format, and
    /// are mostly not about the vertices below them.
    pub(crate) fn title_count(&self, fits: impl Fn(&Row) -> bool) -> usize {
        let is_title = |&(at, row): &(usize, &Row)| {
            if fits(row) || !has_letters(row) {
                return false;
            }
            let below: HashSet<_> = self.sample.range(at + 1..).flat_map(Row::iter).collect();
            let words = row.iter().flat_map(str::split_whitespace).collect_vec();
            let known = words.iter().filter(|word| below.contains(**word)).count();
            let known_fields = row.iter().filter(|field| below.contains(field)).count();
            2 * known < words.len() && 2 * known_fields < row.len()
        };
        let most = MAX_TITLES.min(self.sample.len().saturating_sub(1));
        self.sample.iter().enumerate().take(most).take_while(is_title).count()
    }
}

/// Refuses a `name` of `row` that is the punctuation of some other language, unless the user has
/// named the format or the name is in quotes.
pub(crate) fn check_name(name: &str, row: &Row, builder: &mut Builder) -> Result<(), InputError> {
    let count = |brackets: [char; 3]| name.matches(brackets).count();
    let is_syntax = !name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && (name.bytes().all(|byte| byte.is_ascii_punctuation())
            || name.ends_with([',', ';', '=', ':'])
            || name.contains(" = ")
            || count(['(', '[', '{']) != count([')', ']', '}']));
    if is_syntax && !row.has_quotes() {
        builder.support = builder.support.min(Support::Doubtful);
        if !builder.is_told() {
            let (name, format) = (quote(name), builder.format());
            return Err(builder.error(format!(
                "as {}, the file would have the punctuation {name} for a vertex; if that is right, \
                 give `from={format}`",
                format.description()
            )));
        }
    }
    Ok(())
}

/// Questions a graph in which no name that starts a row is ever a neighbor. Two colors always suffice
/// for it, and it is what comes of reading `A-B 3` or `Vertex 0: 1 2` as names. It is refused if the
/// names `are_suspect`, and otherwise gets a warning.
pub(crate) fn check_sides(
    line: u64,
    are_suspect: bool,
    builder: &mut Builder,
) -> Result<(), InputError> {
    let mut is_source = vec![false; builder.names().len()];
    builder.edges().iter().for_each(|(u, _)| is_source[u.index()] = true);
    let source_count = is_source.iter().filter(|&&is| is).count();
    // In `1-2 2-3`, each name is itself an edge.
    let are_pairs = builder.names().iter().all(|name| name.trim_start_matches('-').contains('-'));
    let is_too_small = source_count < 2 || builder.listed_edges() < 3;
    if builder.is_told()
        || source_count == 0
        || (is_too_small && !(are_suspect && are_pairs))
        || builder.edges().iter().any(|(_, v)| is_source[v.index()])
    {
        return Ok(());
    }
    let (u, v) = builder.edges()[0];
    let [u, v] = [u, v].map(|vertex| &builder.names()[vertex.index()]);
    let has_syntax = [u, v].iter().any(|name| !name.chars().all(char::is_alphanumeric));
    let cause = format!(
        "no name that starts a row, such as {}, is ever a neighbor, such as {}; give `from={}` if that \
         is right, or `from=groups` for rows of a student and exams",
        quote(u),
        quote(v),
        builder.format()
    );
    if are_suspect && (has_syntax || builder.format() == Format::Adjacency) {
        builder.support = builder.support.min(Support::Likely);
        return Err(builder.error_at(line, cause));
    }
    builder.warn(line, cause);
    Ok(())
}

/// The fields of `row`, for a message.
pub(crate) fn text(row: &Row) -> String {
    row.iter().take(20).join(" ")
}

pub(crate) fn has_letters(row: &Row) -> bool {
    row.iter().any(|field| !is_numeric(field) && field.contains(char::is_alphabetic))
}

/// Whether `row` is one name with blanks or separators in it and with no quotes or brackets around it.
pub(crate) fn is_lone_phrase(row: &Row) -> bool {
    let splits = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    let name = row.field(0);
    row.len() == 1 && !row.has_quotes() && name.contains(splits) && !name.starts_with(['(', '['])
}
