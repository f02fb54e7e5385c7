//! Lists of neighbors with a colon after each vertex, as in `a: b, c.`

use std::collections::HashSet;

use itertools::Itertools;

use super::lists::{MUTUAL, add, mutual_count};
use crate::builder::Builder;
use crate::bytes::{Lines, MAX_LINE};
use crate::error::{InputError, quote};
use crate::reading::Support;
use crate::rows::{Row, Separator, outside_groups};
use crate::table::counts::plain_number;
use crate::table::dialect::{self, Dialect};
use crate::table::{MAX_TITLES, check_sides, has_letters, header};

/// Whether most records are a name and a colon.
pub(super) fn are_in_most(records: &[String]) -> bool {
    // `10:30 11:00` and `chr1:5,chr2:7` are edges between names that have colons.
    let is_list = |record: &&String| {
        let record = outside_groups(record);
        match spaced_colons(&record).count() {
            0 => record.split_once(':').is_some_and(|(name, rest)| {
                !rest.contains(':') && !name.contains([' ', '\t', ',', ';'])
            }),
            count => count == 1,
        }
    };
    2 * records.iter().filter(is_list).count() > records.len()
}

/// The positions of the colons outside quotes.
fn colons(line: &str) -> impl Iterator<Item = usize> {
    let mut is_quoted = false;
    line.bytes().positions(move |byte| {
        is_quoted ^= byte == b'"';
        byte == b':' && !is_quoted
    })
}

/// The colons before a blank or the end of the line. Unlike that of `GO:0001`, they are in no name.
fn spaced_colons(line: &str) -> impl Iterator<Item = usize> {
    colons(line).filter(|at| line.as_bytes().get(at + 1).is_none_or(u8::is_ascii_whitespace))
}

fn split_at_colon(line: &str) -> Option<(&str, &str)> {
    let at = spaced_colons(line).chain(colons(line)).next()?;
    Some((&line[..at], &line[at + 1..]))
}

/// The list after a colon, without brackets around it or the `end` mark after it.
fn bare_list(list: &str, end: Option<char>) -> &str {
    let list = list.trim();
    let list = end.and_then(|end| list.strip_suffix(end)).unwrap_or(list);
    let list = list.trim_end().trim_end_matches([',', ';']);
    let inside = |(open, close)| list.strip_prefix(open)?.strip_suffix(close);
    [('[', ']'), ('{', '}')].into_iter().find_map(inside).unwrap_or(list)
}

/// What separates neighbors. Where vertices have blanks in their names, blanks do not.
fn neighbor_separator(parts: &[(&str, &str)], end: Option<char>) -> Separator {
    let is_phrase = |name: &str| !name.contains(['"', '(']) && name.trim().contains(' ');
    let phrases = || parts.iter().map(|(name, _)| name.trim()).filter(|name| is_phrase(name));
    let lists = parts.iter().map(|(_, list)| bare_list(list, end).to_owned()).collect_vec();
    match dialect::separator(&lists) {
        Separator::Blanks if phrases().any(|name| lists.iter().any(|it| it.contains(name))) => {
            Separator::Char(',')
        }
        Separator::Char('\t') if phrases().next().is_none() => Separator::Blanks,
        separator => separator,
    }
}

pub(super) fn read(
    mut lines: Lines,
    dialect: &Dialect,
    records: &[String],
    builder: &mut Builder,
) -> Result<(), InputError> {
    let parts = records.iter().filter_map(|record| split_at_colon(record)).collect_vec();
    let ends_most = |&mark: &char| {
        4 * parts.iter().filter(|(_, list)| list.ends_with(mark)).count() > 3 * parts.len()
    };
    let end = ['.', '#'].into_iter().find(ends_most);
    let separator = neighbor_separator(&parts, end);
    builder.support = Support::Likely;
    let (mut text, mut name, mut list) = (String::new(), Row::default(), Row::default());
    let (mut first, mut titles, mut starts) = (None, Vec::new(), HashSet::new());
    let mut skips = builder.options.header == Some(true);
    while next_record(&mut lines, dialect, &mut text, builder)? {
        if std::mem::take(&mut skips) {
            continue;
        }
        let Some((start, rest)) = split_at_colon(&text) else {
            if first.is_some() || titles.len() == MAX_TITLES {
                return Err(
                    builder.error(format!("{} has no colon after its vertex", quote(&text)))
                );
            }
            titles.push((builder.line, text.clone()));
            continue;
        };
        let rest = bare_list(rest, end);
        let is_count =
            ["nodes", "vertices", "edges"].contains(&start.trim().to_lowercase().as_str());
        if first.is_none() && is_count && plain_number(rest).is_some() {
            builder.skip(builder.line);
            continue;
        }
        let rest = if ["none", "-"].contains(&rest.to_lowercase().as_str()) { "" } else { rest };
        let own = if separator == Separator::Blanks { Separator::of_line(rest) } else { separator };
        // The name is one field, so it is split at a character that no text has.
        if !name.split(start, Separator::Char('\0')) || !list.split(rest, own) {
            return Err(builder.error("a quote is opened and never closed"));
        }
        name.trim_apostrophes();
        list.trim_apostrophes();
        let quoted = if name.has_quotes() { &name } else { &list };
        starts.insert(add(name.field(0), list.iter(), quoted, builder)?);
        first.get_or_insert_with(|| (builder.line, quote(&text), has_letters(&list)));
    }
    if builder.may_be_prose() {
        builder.support = Support::Plausible;
        if !builder.is_told() {
            let cause =
                "no name comes twice, so this may be no graph; give `from=adjacency` if it is";
            return Err(builder.error(cause));
        }
    } else if builder.listed_edges() > 0 && starts.len() == builder.names().len() {
        builder.support = Support::Confirmed;
    }
    let has_words =
        builder.names().iter().any(|name| !name.bytes().all(|byte| byte.is_ascii_digit()));
    check_sides(first.as_ref().map_or(1, |(line, ..)| *line), has_words, builder)?;
    if mutual_count(builder) == builder.listed_edges() {
        builder.explain(MUTUAL);
    }
    for (line, title) in titles {
        match title.split_whitespace().next().and_then(plain_number) {
            Some(count) if count == starts.len() => {
                builder.explain(format!("line {line} counts the vertices"))
            }
            _ => builder.skip_title(line, title),
        }
    }
    if let (Some((line, shown, true)), None) = (first, builder.options.header)
        && builder.first_row_is_apart()
    {
        builder.warn(line, header::taken_as_data(&shown));
    }
    Ok(())
}

/// Puts the next line that is no comment in `text`, with any more that a quoted name runs over.
fn next_record(
    lines: &mut Lines,
    dialect: &Dialect,
    text: &mut String,
    builder: &mut Builder,
) -> Result<bool, InputError> {
    text.clear();
    builder.line = lines.number() + 1;
    while let Some(line) = lines.next_text()? {
        let is_odd = line.matches('"').count() % 2 == 1;
        let is_first = text.is_empty();
        let content = line.trim_start_matches([' ', '\t', ',', ';']);
        let comment = dialect.comment(content).filter(|_| is_first);
        if let Some((name, _)) = comment.and_then(split_at_colon)
            && (builder.names().contains(name.trim()) || !name.contains(' '))
        {
            builder.skip(builder.line);
            let cause =
                format!("{} is dropped as a comment, but has the shape of a row", quote(content));
            builder.warn(builder.line, cause);
        }
        if comment.is_some() || (is_first && content.is_empty()) {
            builder.line += 1;
            continue;
        }
        text.push_str(&line);
        if is_first != is_odd {
            return Ok(true);
        } else if text.len() > MAX_LINE {
            break;
        }
        text.push('\n');
    }
    if text.is_empty() {
        Ok(false)
    } else {
        Err(builder.error("a quote is opened and never closed"))
    }
}
