//! Which two columns below a header are the ends of the edges.

use std::collections::HashSet;

use itertools::Itertools;

use crate::builder::Builder;
use crate::error::{InputError, quote};
use crate::fields::{entry, is_mark_or_bit, is_numeric};
use crate::headings::{has_word, mentions, stem};
use crate::reading::Support;
use crate::rows::{Row, Separator};
use crate::table::lists::{self, LIST_SEPARATORS};
use crate::table::{Table, header};

const SOURCES: &[&str] = &["source", "from", "src", "origin", "tail", "parent", "home"];
const TARGETS: &[&str] = &["target", "to", "dst", "dest", "destination", "head", "child", "away"];
const EITHER: &[&str] = &["node", "vertex", "name", "id", "endpoint"];

/// The most columns that are compared with each other.
const MAX_COMPARED: usize = 16;

/// The columns of the two ends, if `row` is a header in the usual words.
pub(super) fn named(row: &Row) -> Option<(usize, usize)> {
    let pair =
        |sources, targets| header::column(row, 0, sources).zip(header::column(row, 0, targets));
    let twice = |word: &&str| {
        let first = header::column(row, 0, &[word])?;
        Some((first, header::column(row, first + 1, &[word])?))
    };
    // Beside two exams, a start and an end are times.
    let times = || pair(&["start"], &["end"]).filter(|_| header::related_columns(row).is_none());
    pair(SOURCES, TARGETS).or_else(|| EITHER.iter().find_map(twice)).or_else(times)
}

fn values(table: &Table, column: usize) -> impl Iterator<Item = &str> + Clone {
    table.sample.iter().map(move |row| row.field(column)).filter(|value| !value.is_empty())
}

/// Whether some name of column `one` is in column `other`, alone or in a list.
fn share_names(table: &Table, (one, other): (usize, usize)) -> bool {
    let names: HashSet<_> = values(table, one).collect();
    let separators =
        [None].into_iter().chain(LIST_SEPARATORS.into_iter().filter(|&it| it != ' ').map(Some));
    let mut cells = values(table, other).cartesian_product(separators);
    cells.any(|(cell, separator)| lists::items(cell, separator).any(|name| names.contains(name)))
}

/// The columns of the two ends. A header under which the others may hold edges too is refused.
pub(super) fn ends(
    header: &Row,
    table: &Table,
    builder: &mut Builder,
) -> Result<(usize, usize), InputError> {
    let (source, target) = named(header).unwrap_or_else(|| guess(header, table));
    let compared = 0..header.len().min(MAX_COMPARED);
    let words = compared.filter(|&at| !values(table, at).all(is_numeric)).collect_vec();
    let pairs = words.iter().copied().cartesian_product(words.iter().copied());
    let mut pairs = pairs.filter(|&(one, other)| one < other && share_names(table, (one, other)));
    let is_end = |at| at == source || at == target;
    let is_in_series = |at: &usize| {
        let heading = header.field(*at);
        !is_end(*at) && stem(heading) != heading && stem(heading) == stem(header.field(target))
    };
    let is_linked = share_names(table, (source, target));
    // pandas prints an index with no heading before each row.
    let has_index = table.dialect.separator == Separator::Blanks
        && table
            .sample
            .iter()
            .enumerate()
            .all(|(at, row)| row.len() > header.len() && row.field(0) == at.to_string());

    let cause = if (0..header.len()).any(|at| is_in_series(&at))
        || (is_linked && pairs.clone().any(|(a, b)| is_end(a) != is_end(b)))
    {
        "more than two columns hold vertices; choose two with `columns`, or give `from=adjacency`, \
         `from=sets` or `from=groups`"
            .into()
    } else if let Some((one, other)) =
        pairs.next().filter(|_| !is_linked && named(header).is_none())
    {
        let (one, other) = (one + 1, other + 1);
        format!(
            "the header does not say which columns are the ends; choose them, as by `columns={one},{other}`"
        )
    } else if has_index && !table.sample.is_empty() {
        "the rows have a field more than the header; choose with `columns=1,2` or `columns=2,3`"
            .into()
    } else if header.len() > 2
        && !is_linked
        && named(header).is_none()
        && values(table, target).all(is_mark_or_bit)
        && table.sample.len() > 1
    {
        "the second column has marks, not vertices; give `from=groups` if each column is an exam"
            .into()
    } else {
        warn_of_flags(header, table, is_end, builder);
        return Ok((source, target));
    };
    builder.support = Support::Plausible;
    Err(builder.error_at(header.line, cause))
}

/// The column of the weights: one that says so, or else the only other one with numbers.
pub(super) fn of_weights(
    header: &Row,
    (source, target): (usize, usize),
    table: &Table,
    builder: &mut Builder,
) -> Result<Option<usize>, InputError> {
    let others = (0..header.len()).filter(|&at| at != source && at != target);
    let named = others.clone().find(|&at| mentions(header.field(at), &["weight"]));
    let has_numbers = |&at: &usize| {
        !header.field(at).is_empty() && values(table, at).next().is_some_and(is_numeric)
    };
    let cause =
        "several columns have numbers; give the one with the weights the heading \"weight\"";
    let column = match named {
        Some(at) => Some(at),
        None => (others.filter(has_numbers).at_most_one())
            .map_err(|_| builder.error_at(header.line, cause))?,
    };
    column.inspect(|&at| {
        builder.explain(format!("the weights are under {}", quote(header.field(at))))
    });
    Ok(column)
}

/// The likeliest ends, below a header in other words than the usual ones.
fn guess(header: &Row, table: &Table) -> (usize, usize) {
    let by_neighbors = || {
        let target = header.iter().position(header::names_neighbors)?;
        Some(((0..target).find(|&source| share_names(table, (source, target)))?, target))
    };
    // pandas leaves the heading of its index empty.
    let is_index = header.field(0).is_empty()
        || (has_word(header.field(0), &["id", "index", "edge", "no"])
            && values(table, 0).all_unique());
    let first = usize::from(header.len() > 2 && is_index);
    let related = header::related_columns(header).filter(|&pair| share_names(table, pair));
    related.or_else(by_neighbors).unwrap_or((first, first + 1))
}

/// Warns of a column that says yes or no of each row, since a row that says no is an edge too.
fn warn_of_flags(
    header: &Row,
    table: &Table,
    is_end: impl Fn(usize) -> bool,
    builder: &mut Builder,
) {
    let is_flag = |&at: &usize| {
        !is_end(at) && !header.field(at).is_empty() && values(table, at).all(is_mark_or_bit)
    };
    let mut flags = (1..header.len().min(MAX_COMPARED)).filter(is_flag);
    let says_no = |row: &&Row, at| !row.field(at).is_empty() && entry(row.field(at)) == Some(0.0);
    if let Some((at, row)) =
        flags.find_map(|at| Some((at, table.sample.iter().find(|row| says_no(row, at))?)))
    {
        let (heading, value) = (quote(header.field(at)), quote(row.field(at)));
        builder
            .warn(row.line, format!("the row is an edge, though it has {value} under {heading}"));
    }
}
