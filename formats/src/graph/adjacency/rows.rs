//! Lists of neighbors as plain rows, in which the first name is the vertex.

use std::collections::HashSet;

use itertools::Itertools;

use super::lists::{MUTUAL, add, mutual_count};
use crate::builder::Builder;
use crate::error::{InputError, quote};
use crate::fields::is_numeric;
use crate::reading::Support;
use crate::rows::{Row, Separator};
use crate::table::counts::{Counts, plain_number};
use crate::table::{CHAIN, Table, has_letters, header, is_lone_phrase, lists};

/// Any row fits this format, so a title shows only if all of the file or only numbers are below.
fn title_count(table: &Table) -> usize {
    let count = table.title_count(|row| row.len() == 1 && !is_lone_phrase(row));
    let below = || table.sample.range(count..);
    let starts: HashSet<_> = below().map(|row| row.field(0)).collect();
    let is_closed = below().flat_map(Row::iter).all(|name| starts.contains(name));
    if is_closed || !below().any(has_letters) { count } else { 0 }
}

/// Reads rows with no colon. Nearly any table could be those, so unless the user names the format,
/// each vertex must start one row and no row may have a name twice.
pub(super) fn read(mut table: Table, builder: &mut Builder) -> Result<(), InputError> {
    let answer = builder.options.header;
    let is_known = |row: &Row| match row.len() {
        2 => header::related_columns(row).is_some(),
        length => length > 2 && row.iter().skip(1).all(header::names_neighbors),
    };
    if answer != Some(false) && !is_known(&table.sample[0]) {
        table.skip_titles(title_count(&table), builder);
    }
    let first = table.sample[0].clone();
    let counts = Counts::take(&mut table, answer.filter(|&is_header| !is_header));
    let answer = answer.filter(|_| counts.is_none());
    let header = header::take(&mut table, builder, answer, is_known(&first) && counts.is_none())?;
    let has_cells = table.dialect.separator != Separator::Blanks;
    let may_list = has_cells && table.sample.iter().all(|row| row.len() <= 2);
    let list_separator = may_list.then(|| lists::of_vertices(&table, 0, 1)).flatten();
    let shape = RowShape::of(&table);
    let has_end_mark = table.sample.iter().all(|row| row.iter().next_back() == Some("-1"));
    let is_from_networkx = table.has_comment("# GMT ");
    let names_other_columns = header.as_ref().is_some_and(|row| row.len() > 2 && !is_known(row));
    builder.support = match shape {
        _ if is_from_networkx || list_separator.is_some() => Support::Likely,
        _ if header.as_ref().is_some_and(is_known) && shape != RowShape::Pairs => Support::Likely,
        _ if names_other_columns || table.sample.iter().any(|row| row.field(0).is_empty()) => {
            Support::Unlike
        }
        RowShape::Pairs | RowShape::Data => Support::Unlike,
        RowShape::EvenNumbers | RowShape::Lists => Support::Plausible,
        RowShape::CountedLists => Support::Doubtful,
    };
    if builder.support == Support::Unlike && !builder.is_told() {
        return Err(builder.error("the rows are no lists of neighbors"));
    }

    let (mut row, mut has_row) = (Row::default(), Vec::new());
    while table.next(&mut row, builder)? {
        // Programs end a list with -1.
        let count = row.len() - usize::from(has_end_mark && row.iter().next_back() == Some("-1"));
        let neighbors =
            row.iter().take(count).skip(1).flat_map(|cell| lists::items(cell, list_separator));
        let vertex = add(row.field(0), neighbors, &row, builder)?;
        has_row.resize(builder.names().len(), false);
        let has_repeat = !row.iter().filter(|name| !name.is_empty()).all_unique();
        let starts_again = std::mem::replace(&mut has_row[vertex.index()], true);
        if starts_again || (has_repeat && !is_from_networkx) {
            let is_told = builder.is_told();
            let may_be_sets = shape == RowShape::Lists && !has_repeat;
            builder.support =
                if is_told || may_be_sets { Support::Doubtful } else { Support::Unlike };
            if !is_told {
                return Err(builder.error(format!(
                    "{} starts a second row; give `from=sets` if all names of a row conflict, or \
                     `from=adjacency` if the first conflicts with the others",
                    quote(row.field(0))
                )));
            }
        }
    }
    // A row `a -> b -> c` may also be a path, unless the lists agree with each other.
    if let Some(line) = table.first_chain.filter(|_| !builder.is_told())
        && mutual_count(builder) < builder.edges().len()
    {
        builder.support = builder.support.min(Support::Doubtful);
        return Err(builder.error_at(line, CHAIN));
    } else if table.is_cut() {
        if shape == RowShape::Lists && builder.support == Support::Plausible {
            builder.support = Support::Likely;
        }
        return Ok(());
    }
    if let Some(counts) = counts {
        resolve_first_rows(&counts, &mut has_row, builder)?;
    }
    let (mutual, listed) = (mutual_count(builder), builder.edges().len());
    let without_row = has_row.iter().position(|has| !has);
    if builder.support >= Support::Plausible {
        // Each row of a Latin square lists all names too.
        let is_complete = listed == has_row.len() * has_row.len().saturating_sub(1);
        builder.support = match without_row {
            None if is_from_networkx => Support::Confirmed,
            None if mutual == listed && is_complete => Support::Likely,
            None if mutual == listed => Support::Confirmed,
            None if shape == RowShape::EvenNumbers && !are_all_listed_last(builder) => {
                Support::Plausible
            }
            None => builder.support.max(Support::Likely),
            Some(_) if 2 * mutual > listed && shape != RowShape::EvenNumbers => Support::Likely,
            Some(_) => builder.support,
        };
        builder.explain(match without_row {
            None if mutual == listed => MUTUAL,
            None => "each vertex has a row",
            Some(_) => "not every vertex has a row",
        });
    }
    if let Some(vertex) =
        without_row.filter(|_| builder.support < Support::Likely && !builder.is_told())
    {
        return Err(builder.error_at(
            first.line,
            format!(
                "the rows look like lists of neighbors, but {} has no row of its own; choose with \
             `from=adjacency`, `from=edges` or `from=sets`",
                quote(&builder.names()[vertex])
            ),
        ));
    }
    if header.is_none() && answer.is_none() && without_row.is_some() {
        header::warn_if_apart(&first, builder);
    }
    Ok(())
}

/// What the rows of the sample look like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowShape {
    /// None has more than two fields, as in an edge list.
    Pairs,
    /// Some have fractions or networkx's data, which are no names.
    Data,
    /// All have three or four fields that end in numbers, as weighted edges do.
    EvenNumbers,
    /// The second field counts the others, so it may be a degree.
    CountedLists,
    Lists,
}

impl RowShape {
    fn of(table: &Table) -> Self {
        let rows = || table.sample.iter();
        let extras = || rows().flat_map(|row| row.iter().skip(2));
        let is_data = |field: &str| {
            field.starts_with('{')
                || (field.contains('.')
                    && is_numeric(field)
                    && !rows().any(|row| row.field(0) == field))
        };
        let is_even = rows().map(Row::len).all_equal();
        if extras().next().is_none() {
            Self::Pairs
        } else if extras().any(is_data) {
            Self::Data
        } else if is_even && table.sample[0].len() <= 4 && extras().all(is_numeric) {
            Self::EvenNumbers
        } else if !is_even
            && table.sample.len() > 4
            && rows().all(|row| plain_number(row.field(1)) == row.len().checked_sub(2))
        {
            Self::CountedLists
        } else {
            Self::Lists
        }
    }
}

/// Whether every vertex is the last name of some row, in rows of one length. Weights seldom are.
fn are_all_listed_last(builder: &Builder) -> bool {
    let degree = (builder.edges().len() / builder.names().len().max(1)).max(1);
    builder.edges().chunks(degree).filter_map(<[_]>::last).map(|&(_, v)| v).all_unique()
}

/// Decides, now that the other rows are known, whether the first are `counts` or lists.
fn resolve_first_rows(
    counts: &Counts,
    has_row: &mut Vec<bool>,
    builder: &mut Builder,
) -> Result<(), InputError> {
    let listed = builder.listed_edges();
    let fit_edges = counts.edges.is_none_or(|edges| edges == listed || 2 * edges == listed);
    let row_count = has_row.iter().filter(|&&has| has).count();
    if counts.is_certain
        || builder.options.header == Some(true)
        || (counts.vertices == row_count && row_count == has_row.len() && fit_edges)
    {
        let support = builder.support;
        counts.accept(builder)?;
        builder.support = support;
        return Ok(());
    }
    for row in &counts.rows {
        builder.line = row.line;
        let vertex = add(row.field(0), row.iter().skip(1), row, builder)?;
        has_row.resize(builder.names().len(), false);
        if std::mem::replace(&mut has_row[vertex.index()], true) {
            builder.support = builder.support.min(Support::Doubtful);
        }
    }
    Ok(())
}
