//! How a table is written: what separates its fields, and what starts a comment.

use std::borrow::Cow;
use std::collections::HashSet;

use itertools::Itertools;

use super::MAX_TITLES;
use crate::fields::is_numeric;
use crate::rows::{Row, SEPARATORS, Separator, group_length, outside_groups};

const COMMENT_MARKS: [&str; 3] = ["#", "%", "//"];

/// What people draw between the two ends of an edge. A mark that is part of another comes after it.
const LINKS: [&str; 11] = ["<->", "<-->", "-->", "->", "=>", "→", "↔", "--", " - ", " – ", "-"];

pub(crate) struct Dialect {
    pub(crate) separator: Separator,
    /// The mark that stands between the two ends in place of a separator, as in `a -> b`.
    pub(crate) link: Option<&'static str>,
    /// Whether each row stands in brackets, as a program prints a pair or a list.
    is_bracketed: bool,
    comment_marks: Vec<&'static str>,
}

impl Dialect {
    /// The dialect of the table that starts with `head`.
    pub(crate) fn of(head: &[u8]) -> Self {
        Self::with_links(head, &LINKS)
    }

    /// The same, where only these `links` may stand between a row's first field and the rest.
    pub(crate) fn with_links(head: &[u8], links: &[&'static str]) -> Self {
        let lines = lines(head).collect_vec();
        let comment_marks =
            COMMENT_MARKS.into_iter().filter(|mark| !starts_names(mark, &lines)).collect_vec();
        let mut records = join_quoted(&lines, &comment_marks);
        let first_bracketed = records.iter().position(|record| unbracket(record).is_some());
        // The last line of the head may be cut short.
        let is_bracketed =
            first_bracketed.filter(|&first| first <= MAX_TITLES).is_some_and(|first| {
                records[first..].iter().rev().skip(1).all(|record| unbracket(record).is_some())
                    && 2 * first < records.len()
            });
        if is_bracketed {
            records = records.iter().filter_map(|it| unbracket(it)).map(String::from).collect();
        }
        let declared = lines.first().and_then(|line| declared_separator(line));
        let separator = declared.unwrap_or_else(|| separator(&records));
        let link = link(&records, links).filter(|_| declared.is_none());
        let separator = if link.is_some() { Separator::Char('\t') } else { separator };
        Self { separator, link, is_bracketed, comment_marks }
    }

    /// Whether `line` has several arrows, as in `a -> b -> c`.
    pub(crate) fn is_chain(&self, line: &str) -> bool {
        self.link.is_some_and(|link| has_arrows(&outside_groups(line), link))
    }

    /// The text of `line` after its mark, if it is a comment.
    #[inline]
    pub(crate) fn comment<'a>(&self, line: &'a str) -> Option<&'a str> {
        let line = line.trim_start();
        line.starts_with(['#', '%', '/']).then_some(())?;
        self.comment_marks.iter().find_map(|mark| line.strip_prefix(mark))
    }

    /// Puts the fields of `line` in `row`. Returns false if it ends inside quotes.
    #[inline]
    pub(crate) fn split(&self, line: &str, row: &mut Row) -> bool {
        let line = if self.is_bracketed { unbracket(line).unwrap_or(line) } else { line };
        let line = self.link.map_or(Cow::from(line), |link| line.replace(link, "\t").into());
        let mut is_whole = row.split(&line, self.separator);
        // An editor turns a tab into blanks, and no name is several numbers.
        if self.separator == Separator::Char('\t')
            && row.len() == 1
            && line.split_whitespace().all(is_numeric)
            && !line.contains('\t')
        {
            is_whole = row.split(&line, Separator::Blanks);
        }
        if self.separator == Separator::Blanks || self.link.is_some() {
            row.trim_separators();
        }
        if self.is_bracketed {
            row.trim_apostrophes();
        }
        is_whole
    }

    /// The lines of `head` that are no comments, joined where a quoted name runs over a line end.
    pub(crate) fn records(&self, head: &[u8]) -> Vec<String> {
        join_quoted(&lines(head).collect_vec(), &self.comment_marks)
    }
}

/// The separator that Excel's first line `sep=;` declares.
pub(crate) fn declared_separator(line: &str) -> Option<Separator> {
    match line.trim_matches(['"', ' ']).strip_prefix("sep=")?.as_bytes() {
        [] => Some(Separator::Char('\t')),
        [separator, rest @ ..] if rest.iter().all_equal() && separator.is_ascii() => {
            Some(Separator::Char(char::from(*separator)))
        }
        _ => None,
    }
}

fn lines(head: &[u8]) -> impl Iterator<Item = Cow<'_, str>> {
    let lines = head.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    lines.filter(|line| !line.is_empty()).map(String::from_utf8_lossy)
}

/// Whether `mark` starts names, as in `%rax` or `#general`, rather than comments. It does if a word
/// that starts a line with it also ends a line that is a pair or no comment.
fn starts_names(mark: &str, lines: &[Cow<'_, str>]) -> bool {
    let is_marked = |word: &str| {
        word.strip_prefix(mark).is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
    };
    let is_gap = |c: char| c.is_whitespace() || c == ':' || SEPARATORS.contains(&c);
    let words = |line| str::split(line, is_gap).filter(|word| !word.is_empty());
    let starts: HashSet<_> =
        lines.iter().filter_map(|line| words(line).next()).filter(|it| is_marked(it)).collect();
    let shows_it = |line: &Cow<'_, str>| {
        let words = line.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
        let may_be_row = words.first().is_some_and(|it| is_marked(it) || !it.starts_with(mark));
        may_be_row
            && (words[1..].iter().any(|word| starts.contains(word))
                || (words.len() == 2 && words.iter().all(|word| is_marked(word))))
    };
    !starts.is_empty() && lines.iter().any(shows_it)
}

/// The inside of a line that is one group in brackets. NumPy doubles those of the first and last row.
fn unbracket(line: &str) -> Option<&str> {
    let line = line.trim().trim_end_matches([',', ';']);
    let numbers = line.trim_start_matches('[').trim_end_matches(']');
    match group_length(line) {
        // A row of a Markdown table.
        _ if line.len() > 1 && line.starts_with('|') && line.ends_with('|') => {
            Some(&line[1..line.len() - 1])
        }
        _ if line.starts_with('[') && line.ends_with(']') && !numbers.contains('[') => {
            Some(numbers)
        }
        Some(length) if length == line.len() => Some(&line[1..length - 1]),
        _ => None,
    }
}

/// Whether `record` has `link` several times, drawn as an arrow or a line. Dashes without blanks
/// around them may be part of a name, or the empty cells of a puzzle.
fn has_arrows(record: &str, link: &str) -> bool {
    let arrow = if link == "--" { " -- " } else { link };
    (link == "--" || link.contains(['>', '→', '↔'])) && record.matches(arrow).count() > 1
}

/// The mark that most records have between two names. Only an arrow may come again after them.
fn link(records: &[String], links: &[&'static str]) -> Option<&'static str> {
    let outside = records.iter().map(|record| outside_groups(record)).collect_vec();
    links.iter().copied().find(|&link| {
        let has_ends = |(source, target): &(&str, &str)| {
            // A hyphen is part of the names wherever something else parts them.
            let is_sole = link != "-" || !target.contains([' ', '\t', ',', ';', '|']);
            let has_gap = |c: char| SEPARATORS.contains(&c) || (link == "-" && c == ' ');
            is_sole && !source.trim_end().contains(has_gap) && !source.is_empty()
        };
        let linked =
            outside.iter().filter(|it| it.matches(link).count() == 1 || has_arrows(it, link));
        let pairs =
            linked.filter_map(|it| it.split(link).next_tuple()).filter(has_ends).collect_vec();
        // In `1 -> 2 5`, the last number may be a weight or a neighbor.
        let has_number = |(source, target): &(&str, &str)| {
            let words = target.split([' ', '\t', ',']).filter(|it| !it.is_empty()).collect_vec();
            words.len() == source.split_whitespace().count() + 1
                && words.last().is_some_and(|last| last.parse::<f64>().is_ok())
        };
        2 * pairs.len() > records.len() && (link == ": " || !pairs.iter().all(has_number))
    })
}

/// The separator that most records have, outside of quotes and brackets.
pub(crate) fn separator(records: &[String]) -> Separator {
    let (mut votes, mut blank_votes) = ([0; SEPARATORS.len()], 0);
    for record in records {
        let outside = outside_groups(record);
        let outside = outside.split_once(" # ").map_or(&*outside, |(before, _)| before);
        // A separator at the end may follow fields of any kind, so it is no evidence.
        let inner = outside.trim_end_matches([',', ';', ' ']);
        let has = SEPARATORS.map(|separator| inner.contains(separator));
        votes.iter_mut().zip(has).for_each(|(count, has)| *count += usize::from(has));
        if has.contains(&true) {
            // What stands above the first separated line is likely a title.
            if votes.iter().max() == Some(&1) && blank_votes <= MAX_TITLES {
                blank_votes = blank_votes.min(1);
            }
        } else {
            blank_votes +=
                usize::from(inner.contains(' ') && !outside.trim_end().ends_with([',', ';']));
        }
    }
    match SEPARATORS.into_iter().zip(votes).rev().max_by_key(|&(_, count)| count) {
        Some((separator, count)) if count >= blank_votes.max(1) => Separator::Char(separator),
        _ => Separator::Blanks,
    }
}

fn join_quoted(lines: &[Cow<'_, str>], comment_marks: &[&str]) -> Vec<String> {
    let (mut records, mut is_quoted) = (Vec::<String>::new(), false);
    for line in lines.iter().filter(|line| !comment_marks.iter().any(|it| line.starts_with(it))) {
        match records.last_mut().filter(|_| is_quoted) {
            Some(record) => record.extend(["\n", line]),
            None => records.push(line.to_string()),
        }
        is_quoted ^= line.matches('"').count() % 2 == 1 && (is_quoted || opens_quote(line));
    }
    records
}

/// Whether a field of `line` starts with a quote, which an inch mark does not.
fn opens_quote(line: &str) -> bool {
    let before = line.split('"').next().unwrap_or_default();
    before.chars().next_back().is_none_or(|c| " :".contains(c) || SEPARATORS.contains(&c))
}
