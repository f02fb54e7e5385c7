//! Lines as rows of fields: between blanks or separators, with CSV's quoting in either case.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use crate::bytes::{Lines, MAX_LINE};
use crate::error::InputError;

/// The separators of tables, the least likely to be part of a name first.
pub(crate) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Any run of white space.
    Blanks,
    /// One ASCII character.
    Char(char),
}

impl Separator {
    /// The separator that `line` has outside of quotes and brackets.
    pub(crate) fn of_line(line: &str) -> Self {
        let outside = outside_groups(line.trim());
        SEPARATORS.into_iter().find(|&it| outside.contains(it)).map_or(Self::Blanks, Self::Char)
    }

    fn ends_field(self, character: char) -> bool {
        self == Self::Char(character) || (self == Self::Blanks && character.is_whitespace())
    }
}

/// The length of the bracketed group that `text` starts with, such as the name `(0, 1)`.
pub(crate) fn group_length(text: &str) -> Option<usize> {
    /// No name is longer, and so a line of unclosed brackets takes linear time.
    const LONGEST: usize = 256;
    text.starts_with(['(', '[', '{']).then_some(())?;
    let mut depth = 0;
    let is_closed = |byte: u8| {
        depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        depth == 0
    };
    text.bytes().take(LONGEST).position(is_closed).map(|last| last + 1)
}

/// `line` with an `x` in place of each quoted or bracketed part, whose separators part no fields.
pub(crate) fn outside_groups(line: &str) -> String {
    let unquoted: Vec<_> = line.split('"').step_by(2).collect();
    let (unquoted, mut outside) = (unquoted.join("x"), String::new());
    let mut rest = unquoted.as_str();
    while let Some(start) = rest.find(['(', '[', '{']) {
        outside.extend([&rest[..start], "x"]);
        rest = &rest[start + group_length(&rest[start..]).unwrap_or(1)..];
    }
    outside + rest
}

/// The fields of one row, trimmed and unquoted. Empty fields at its end are dropped.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// The line where it starts.
    pub(crate) line: u64,
    text: String,
    fields: Vec<Range<usize>>,
    /// The number of fields, with the empty ones at the end.
    cell_count: usize,
    has_quotes: bool,
}

thread_local! {
    /// A CSV parser for each separator, since building one takes longer than parsing a line.
    static PARSERS: RefCell<HashMap<u8, Reader>> = RefCell::default();
}

impl Row {
    pub(crate) fn len(&self) -> usize {
        self.fields.len()
    }

    /// The number of fields, with the empty ones at the end.
    pub(crate) fn cell_count(&self) -> usize {
        self.cell_count
    }

    pub(crate) fn has_quotes(&self) -> bool {
        self.has_quotes
    }

    /// Drops commas and semicolons from the end of a row that they do not separate.
    pub(crate) fn trim_separators(&mut self) {
        if let Some(last) = self.fields.last_mut().filter(|_| !self.has_quotes) {
            last.end = last.start + self.text[last.clone()].trim_end_matches([',', ';']).len();
            self.fields.pop_if(|field| field.start == field.end);
        }
    }

    /// Puts one `field` in place of the first two.
    pub(crate) fn replace_first_two(&mut self, field: &str) {
        self.text.push_str(field);
        self.fields.remove(0);
        self.fields[0] = self.text.len() - field.len()..self.text.len();
        self.cell_count -= 1;
    }

    /// Drops the single quotes that Python prints around each field.
    pub(crate) fn trim_apostrophes(&mut self) {
        for field in &mut self.fields {
            let text = &self.text[field.clone()];
            if text.len() > 1 && text.starts_with('\'') && text.ends_with('\'') {
                *field = field.start + 1..field.end - 1;
            }
        }
    }

    pub(crate) fn get(&self, index: usize) -> Option<&str> {
        Some(&self.text[self.fields.get(index)?.clone()])
    }

    /// The field at `index`, which is empty beyond the end of the row.
    pub(crate) fn field(&self, index: usize) -> &str {
        self.get(index).unwrap_or_default()
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.fields.iter().map(|field| &self.text[field.clone()])
    }

    /// Reads the next row that has a field and is no `#` comment. Each line shows its own
    /// separator. Returns false at the end.
    pub(crate) fn read(&mut self, lines: &mut Lines) -> Result<bool, InputError> {
        self.read_noting(lines, &mut Vec::new())
    }

    /// As [`Row::read`], and adds the comments that it passes to `comments`, as rows without their mark.
    pub(crate) fn read_noting(
        &mut self,
        lines: &mut Lines,
        comments: &mut Vec<Self>,
    ) -> Result<bool, InputError> {
        while let Some(line) = lines.next_text()? {
            if let Some(comment) = line.trim_start().strip_prefix('#') {
                self.split(comment, Separator::of_line(comment));
                self.line = lines.number();
                comments.push(self.clone());
                continue;
            }
            let unfinished =
                (!self.split(&line, Separator::of_line(&line))).then(|| line.to_string());
            self.line = lines.number();
            if let Some(start) = unfinished {
                self.finish_quoted(start, lines, None)?;
            }
            if self.len() > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Goes on through the lines of a quoted field that has line ends in it. `text` is the row so far.
    pub(crate) fn finish_quoted(
        &mut self,
        mut text: String,
        lines: &mut Lines,
        separator: Option<Separator>,
    ) -> Result<(), InputError> {
        while text.len() <= MAX_LINE
            && let Some(line) = lines.next_text()?
        {
            text.push('\n');
            text.push_str(&line);
            if line.matches('"').count() % 2 == 1
                && self.split(&text, separator.unwrap_or_else(|| Separator::of_line(&text)))
            {
                return Ok(());
            }
        }
        Err(InputError::new(lines.name(), Some(self.line), "a quote is opened and never closed"))
    }

    /// Takes the fields of `line`. Returns false if it ends inside quotes.
    pub(crate) fn split(&mut self, line: &str, separator: Separator) -> bool {
        self.text.clear();
        self.fields.clear();
        self.has_quotes = line.as_bytes().contains(&b'"');
        if !self.has_quotes {
            self.split_plain(line, separator);
        } else if !self.split_quoted(line, separator) {
            return false;
        }
        self.cell_count = self.fields.len();
        while self.fields.pop_if(|field| field.start == field.end).is_some() {}
        true
    }

    /// Splits a line without quotes, as nearly all lines of a large file are. Unlike in CSV, a field
    /// may stand in brackets with separators inside, and a comment may follow blanks.
    fn split_plain(&mut self, line: &str, separator: Separator) {
        self.text.push_str(line);
        let is_padding = |c: char| c.is_whitespace() && separator != Separator::Char(c);
        let mut rest = Some(line);
        while let Some(text) = rest.map(|rest| rest.trim_start_matches(is_padding)) {
            if separator == Separator::Blanks && (text.is_empty() || text.starts_with("# ")) {
                break;
            }
            let group = group_length(text).unwrap_or(0);
            let split = text[group..].split_once(|c| separator.ends_field(c));
            let length = split.map_or(text.len(), |(before, _)| group + before.len());
            let start = line.len() - text.len();
            self.fields.push(start..start + text[..length].trim_end().len());
            rest = split.map(|(_, after)| after);
        }
    }

    fn split_quoted(&mut self, line: &str, separator: Separator) -> bool {
        let (delimiter, line) = match separator {
            Separator::Blanks => (b' ', line.replace('\t', " ") + "\n"),
            Separator::Char(delimiter) => (delimiter as u8, format!("{line}\n")),
        };
        let build =
            || ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build();
        let is_padding =
            |c: char| c != '\n' && c.is_whitespace() && separator != Separator::Char(c);
        let (mut rest, mut field) = (line.as_str(), vec![0; line.len()]);
        PARSERS.with_borrow_mut(|parsers| {
            let parser = parsers.entry(delimiter).or_insert_with(build);
            parser.reset();
            loop {
                rest = rest.trim_start_matches(is_padding);
                if separator == Separator::Blanks && (rest == "\n" || rest.starts_with("# ")) {
                    return true;
                }
                let (result, taken, length) = parser.read_field(rest.as_bytes(), &mut field);
                let ReadFieldResult::Field { record_end } = result else { return false };
                let padding = taken - 1 - rest[..taken - 1].trim_end().len();
                let start = self.text.len();
                self.text
                    .push_str(&String::from_utf8_lossy(&field[..length.saturating_sub(padding)]));
                self.fields.push(start..self.text.len());
                rest = &rest[taken..];
                if record_end {
                    return true;
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_are_found_between_any_separator() {
        for (line, expected) in [
            ("  a   b # note", &["a", "b"][..]),
            ("\"New York\" Ohio", &["New York", "Ohio"]),
            ("New York , \"a, \"\"b\"\"\" ,,", &["New York", "a, \"b\""]),
            ("a,b\t\tc\t", &["a,b", "", "c"]),
            ("1,5;5\" disk", &["1,5", "5\" disk"]),
            ("(0, 1) (1, (2, 3)) {'weight': 2}", &["(0, 1)", "(1, (2, 3))", "{'weight': 2}"]),
            ("(a, b", &["(a", "b"]),
        ] {
            let mut row = Row::default();
            assert!(row.split(line, Separator::of_line(line)));
            assert_eq!(row.iter().collect::<Vec<_>>(), expected, "{line}");
        }
    }
}
