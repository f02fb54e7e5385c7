//! What stands above the edges of a list, and in which columns their ends are.

use super::columns;

use itertools::Itertools;

use crate::builder::Builder;
use crate::error::{InputError, quote};
use crate::fields::is_numeric;
use crate::reading::Support;
use crate::rows::{Row, Separator};
use crate::table::counts::Counts;
use crate::table::{MAX_TITLES, Table, has_letters, header, is_lone_phrase, lists};

/// Where the edges are in the rows.
pub(super) struct EdgeLayout {
    pub(super) source: usize,
    pub(super) target: usize,
    /// The column of the weights, if they are wanted and there is one.
    pub(super) weight: Option<usize>,
    /// What separates the names in the target's cell, if that lists several.
    pub(super) list_separator: Option<char>,
    /// How many fields a row may have without their being looked at.
    pub(super) free_width: usize,
    /// Whether a header or the user says what the columns are.
    pub(super) is_described: bool,
    pub(super) counts: Option<Counts>,
}

impl EdgeLayout {
    /// Finds the layout, and takes what stands above the edges out of `table`.
    pub(super) fn take(table: &mut Table, builder: &mut Builder) -> Result<Self, InputError> {
        let answer = builder.options.header;
        let mut counts = Counts::take(table, answer);
        if answer != Some(false) && counts.is_none() {
            table.skip_titles(title_count(table, builder.options.columns.as_ref()), builder);
            counts = Counts::take(table, answer);
        }
        builder.support = shape_support(table);
        if builder.options.columns.is_some() {
            builder.support = Support::Likely;
        }
        let chosen = header::chosen_columns(table, builder)?;
        let named = table.sample.front().and_then(columns::named);
        // Counts stand in the place of a header, unless one follows them.
        let answer = answer.filter(|_| counts.is_none());
        let answer = answer.or(chosen.filter(|chosen| chosen.are_headings).map(|_| true));
        let header = header::take(table, builder, answer, named.is_some())?;
        let (source, target) = match (chosen, &header) {
            (Some(chosen), _) => chosen.columns,
            (None, Some(header)) => columns::ends(header, table, builder)?,
            (None, None) => (0, 1),
        };
        if let Some(header) = &header {
            let is_usual =
                named.is_some() || (source == 0 && header::related_columns(header).is_some());
            builder.support = if is_usual { Support::Confirmed } else { builder.support };
            if header.len() > 2 {
                let [source, target] = [source, target].map(|at| quote(header.field(at)));
                builder.explain(format!("the ends are in the columns {source} and {target}"));
            }
        }
        if table.dialect.link.is_some_and(|link| link != "-") {
            builder.support = Support::Confirmed;
        }

        let weight = match &header {
            _ if !builder.is_weighted() => None,
            Some(header) => columns::of_weights(header, (source, target), table, builder)?,
            None => Some(source.max(target) + 1),
        };
        let is_described = header.is_some() || chosen.is_some();
        let widths = || table.sample.iter().map(Row::len).filter(|&width| width > 1);
        let has_cells = table.dialect.separator != Separator::Blanks;
        let free_width = match &header {
            _ if chosen.is_some() => usize::MAX,
            Some(header) => header.len(),
            // Between blanks, a third word is more likely half of a name than a label.
            None if builder.is_told() && has_cells => widths().min().unwrap_or(0),
            None => 0,
        };
        if free_width > 2 && !is_described {
            builder.support = builder.support.min(Support::Doubtful);
        } else if is_described && widths().all(|width| width <= free_width) {
            builder.support = builder.support.max(Support::Plausible);
        }
        let may_list = has_cells && (is_described || widths().all(|width| width == 2));
        let list_separator = may_list.then(|| lists::of_vertices(table, source, target)).flatten();
        if list_separator.is_some() {
            builder.explain("a cell may list several vertices");
        }
        Ok(Self { source, target, weight, list_separator, free_width, is_described, counts })
    }
}

/// How much the rows of the sample look like edges.
fn shape_support(table: &Table) -> Support {
    let rows = || table.sample.iter();
    let edges = rows().filter(|row| row.len() > 1 && fits(row)).count();
    let misfits = rows().filter(|row| !fits(row)).count();
    // A puzzle in a field, beside a rating or its solution, would pass for a name.
    let is_puzzle = |name: &str| {
        name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
            && (name.len() > 35 || (name.len() > 15 && name.contains("..")))
    };
    let has_data = |row: &Row| row.field(2).starts_with('{');
    if edges <= misfits {
        let has_columns = table.dialect.separator != Separator::Blanks
            && table.sample.len() > 1
            && rows().map(Row::cell_count).all_equal()
            && rows().all(has_letters);
        if has_columns && misfits > 0 { Support::Doubtful } else { Support::Unlike }
    } else if rows().filter(|row| has_data(row)).count() > misfits {
        Support::Confirmed
    } else if rows().any(|row| row.iter().any(is_puzzle))
        || rows().skip(1).any(|row| row.field(0).is_empty())
    {
        Support::Doubtful
    } else if rows().any(|row| row.len() == 4) || 2 * edges < table.sample.len() {
        Support::Plausible
    } else {
        Support::Likely
    }
}

/// Whether `row` is a vertex, or an edge with at most two numbers or networkx's data after it.
pub(super) fn fits(row: &Row) -> bool {
    let has_data = || {
        row.field(2).starts_with('{') && row.iter().next_back().is_some_and(|it| it.ends_with('}'))
    };
    // Ids are padded with zeros, and weights are not.
    let is_weight =
        |field: &str| is_numeric(field) && !matches!(field.as_bytes(), [b'0', b'0'..=b'9', ..]);
    match row.len() {
        1 => !is_lone_phrase(row),
        2 => true,
        length => (length <= 4 && row.iter().skip(2).all(is_weight)) || has_data(),
    }
}

fn title_count(table: &Table, chosen: Option<&[String; 2]>) -> usize {
    // "Flights from Oslo to Rome" has the words of a header, but not the width of the table.
    let is_header = |at: &usize| {
        let row = &table.sample[*at];
        let is_chosen = |name: &String| row.iter().any(|it| it.eq_ignore_ascii_case(name));
        let has_words = columns::named(row).or_else(|| header::related_columns(row)).is_some()
            || chosen.is_some_and(|names| has_letters(row) && names.iter().all(is_chosen));
        has_words
            && (row.len() <= 3 || table.sample.range(at + 1..).any(|next| next.len() == row.len()))
    };
    let below_numbers = |count: usize| {
        table.sample.len() > count + 1 && !table.sample.range(count..).any(has_letters)
    };
    let last = table.sample.len().min(MAX_TITLES + 1);
    // A row as wide as the header is an edge, even one that shares no name with the others.
    let is_apart = |&count: &usize| {
        let width = table.sample[count].len();
        let is_usual = columns::named(&table.sample[count]).is_some();
        table.title_count(|row| !is_usual && row.len() == width) >= count
    };
    if let Some(count) = (0..last).find(is_header).filter(is_apart) {
        return count;
    }
    let width = table.sample.iter().skip(last - 1).map(Row::len).max().unwrap_or(0);
    let is_numbered = (1..last).any(below_numbers);
    table.title_count(|row| {
        // A row of words as wide as the table is left for the test of headers.
        (row.len() == width && width > 2)
            || (fits(row) && row.len() <= width.max(2) && !(is_numbered && row.len() == 1))
    })
}
