//! Edge lists: two vertex names in each row, and perhaps a weight or other data.

mod columns;
mod counts;
mod layout;

use std::collections::HashSet;

use self::layout::{EdgeLayout, fits};
use crate::builder::Builder;
use crate::bytes::Lines;
use crate::error::{InputError, quote};
use crate::fields::weight;
use crate::reading::Support;
use crate::rows::Row;
use crate::table::{CHAIN, Table, check_name, check_sides, header, is_lone_phrase, lists, text};

pub(super) fn read(lines: Lines, builder: &mut Builder) -> Result<(), InputError> {
    let mut table = Table::open(lines)?;
    let layout = EdgeLayout::take(&mut table, builder)?;
    let first = table.sample.front().cloned().unwrap_or_default();
    let (mut row, mut rest) = (Row::default(), OtherFields::default());
    while table.next(&mut row, builder)? {
        if let Some(line) = table.first_chain {
            builder.support = builder.support.min(Support::Doubtful);
            return Err(builder.error_at(line, CHAIN));
        } else if is_lone_phrase(&row) && row.cell_count() == 1 {
            rest.phrases.push((row.line, text(&row)));
        } else if row.len() > layout.free_width && !fits(&row) {
            return Err(builder.error(too_wide(&row)));
        }
        let vertex = |name: &str, builder: &mut Builder| {
            let known = builder.names().len();
            let vertex = builder.vertex(name)?;
            if vertex.index() == known {
                check_name(name, &row, builder)?;
            }
            Ok(vertex)
        };
        let u = vertex(row.field(layout.source), builder)?;
        for name in lists::items(row.field(layout.target), layout.list_separator) {
            let v = vertex(name, builder)?;
            builder.edge(u, v)?;
            if let Some(column) = layout.weight {
                builder.weigh_as(1, weight_text(row.field(column)))?;
            }
        }
        if !layout.is_described {
            rest.note(&row, u.index(), builder);
        }
        builder.end_row();
    }

    let has_marks = !layout.is_described
        && first.iter().take(2).any(|name| name.ends_with(['.', ')']) || name.contains('-'));
    rest.check(first.line, builder)?;
    check_names(first.line, layout.is_described, builder)?;
    check_sides(first.line, table.dialect.link.is_some() || has_marks, builder)?;
    lists::warn_of_unsplit(builder);
    match layout.counts {
        Some(counts) if !table.is_cut() => counts::resolve_first_rows(&counts, builder)?,
        None if !layout.is_described && builder.options.header.is_none() => {
            header::warn_if_apart(&first, builder);
        }
        _ => {}
    }
    Ok(())
}

/// The weight in a `field`, which may be a dict of data as networkx writes it.
fn weight_text(field: &str) -> &str {
    match field.starts_with('{') {
        true => {
            field.split_once("'weight':").and_then(|it| it.1.split([',', '}']).next()).unwrap_or("")
        }
        false => field,
    }
}

fn too_wide(row: &Row) -> String {
    format!(
        "{} is more than two vertices and a weight; quote a name that has blanks, choose two \
         columns with `columns`, or give `from=adjacency` or `from=sets` for rows of several names",
        quote(text(row))
    )
}

/// What the rows have beside two names, as evidence of whether they are edges at all.
#[derive(Default)]
struct OtherFields {
    /// The rows of one name with blanks in it.
    phrases: Vec<(u64, String)>,
    /// Whether the first edge has a third field, and the first line where that is otherwise.
    has_weights: Option<bool>,
    first_uneven: Option<u64>,
    /// The vertices that have started a row, and the weights, until some vertex starts a second row.
    starts: HashSet<usize>,
    weights: HashSet<String>,
    start_recurs: bool,
}

impl OtherFields {
    fn note(&mut self, row: &Row, start: usize, builder: &mut Builder) {
        if row.len() > 1 && *self.has_weights.get_or_insert(row.len() > 2) != (row.len() > 2) {
            self.first_uneven.get_or_insert(row.line);
        }
        self.start_recurs = self.start_recurs || !self.starts.insert(start);
        if !self.start_recurs {
            self.weights.extend(row.iter().skip(2).map(String::from));
        }
        // Zeros stand in matrices and puzzles far more often than among weights.
        if builder.support == Support::Likely && row.get(2).and_then(weight) == Some(0.0) {
            builder.support = Support::Plausible;
        }
    }

    fn check(&self, first_line: u64, builder: &mut Builder) -> Result<(), InputError> {
        if let Some(line) = self.first_uneven {
            builder.support = builder.support.min(Support::Plausible);
            let are_vertices = self.weights.iter().all(|weight| builder.names().contains(weight));
            if !self.start_recurs && are_vertices {
                builder.support = builder.support.min(Support::Doubtful);
                if !builder.is_told() {
                    let cause = "the rows may be weighted edges or lists of neighbors; choose \
                                 with `from=edges` or `from=adjacency`";
                    return Err(builder.error_at(first_line, cause));
                }
            }
            builder.warn(line, "only some rows have a third field; it is taken as a weight");
        }
        // A lone `a b` in a table with commas is a vertex, or else an edge that lost its separator.
        for (line, phrase) in &self.phrases {
            if phrase.split([' ', '\t', ',', ';', '|']).any(|word| builder.names().contains(word)) {
                let cause = format!(
                    "{} lacks the separator of the other rows; quote it if it is one vertex",
                    quote(phrase)
                );
                return Err(builder.error_at(*line, cause));
            }
        }
        if let Some((line, phrase)) = self.phrases.first() {
            builder.warn(*line, format!("{} is taken as the name of one vertex", quote(phrase)));
        }
        Ok(())
    }
}

/// Weighs the names once all are known: in a graph they recur, and in prose they do not.
fn check_names(line: u64, is_described: bool, builder: &mut Builder) -> Result<(), InputError> {
    let is_twin = |name: &&String| {
        name.strip_suffix(".0").is_some_and(|whole| builder.names().contains(whole))
    };
    if let Some(name) = builder.names().iter().find(is_twin).map(quote) {
        let cause = format!("{name} and the same number without \".0\" are taken as two vertices");
        builder.warn(line, cause);
    }
    let is_scattered = 2 * builder.names().len() > 3 * builder.listed_edges();
    let has_many_loops =
        20 * (builder.listed_edges() - builder.edges().len()) > builder.listed_edges();
    if builder.support == Support::Likely && (is_scattered || has_many_loops) {
        builder.support = Support::Plausible;
    }
    if has_many_loops && builder.is_told() {
        builder.support = builder.support.min(Support::Doubtful);
    }
    if !is_described && !builder.is_told() && builder.may_be_prose() {
        let cause = "no name comes twice, so this may be prose; give `from=edges` if it is a graph";
        if builder.names().iter().any(|name| name.split(' ').count() > 2) {
            return Err(builder.error_at(line, cause));
        }
        builder.warn(line, cause);
    }
    Ok(())
}
