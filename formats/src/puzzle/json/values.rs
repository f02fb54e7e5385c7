//! The top-level values of JSON text, or the elements of a top-level list of puzzles, one at a time.
//!
//! serde_json finds where each value ends. Only the punctuation of a top-level list is read here.

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::own;
use crate::bytes::Lines;
use crate::handwritten::check_repeats;
use crate::puzzle::draft::ParseError;

/// The most text that is parsed as one value. Parsed, it takes up to sixteen times as much.
const MAX_VALUE: usize = 64 << 20;
const MAX_DEPTH: usize = 100;

/// Yields each value with the line where it starts, and whether it is one of a collection.
pub(super) struct JsonValues {
    lines: Lines,
    /// Whole lines, and how much of them is done.
    text: String,
    done: usize,
    /// The line at which `done` stands.
    line: u64,
    /// Whether the elements of a top-level list are being handed out.
    in_collection: bool,
    yielded_any: bool,
    ended: bool,
}

impl JsonValues {
    pub(super) fn new(lines: Lines) -> Self {
        let (text, line) = (String::new(), lines.number() + 1);
        Self { lines, text, done: 0, line, in_collection: false, yielded_any: false, ended: false }
    }

    fn rest(&self) -> &str {
        &self.text[self.done..]
    }

    fn advance(&mut self, length: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.rest().as_bytes()[..length]).count() as u64;
        self.done += length;
    }

    /// Reads lines until the rest is twice as long, so that parsing it anew each time takes linear
    /// time in all. Returns whether there were any.
    fn read_on(&mut self) -> Result<bool, ParseError> {
        self.text.drain(..std::mem::take(&mut self.done));
        let before = self.text.len();
        while self.text.len() <= 2 * before
            && let Some(line) = self.lines.next_text()?
        {
            self.text.extend([&line, "\n"]);
        }
        Ok(self.text.len() > before)
    }

    /// The next byte that is neither white space nor a comma, which is not taken.
    fn next_sign(&mut self) -> Result<Option<u8>, ParseError> {
        loop {
            let is_gap = |byte: &u8| byte.is_ascii_whitespace() || *byte == b',';
            self.advance(self.rest().bytes().take_while(is_gap).count());
            if !self.rest().is_empty() || !self.read_on()? {
                return Ok(self.rest().bytes().next());
            }
        }
    }

    /// Parses the value that starts here.
    fn value(&mut self) -> Result<Value, ParseError> {
        // Its end is found first, without building it, so that one that is too large costs nothing.
        let length = loop {
            let mut values = Deserializer::from_str(self.rest()).into_iter::<IgnoredAny>();
            let error = values.next().and_then(Result::err);
            let length = if error.is_some() { self.rest().len() } else { values.byte_offset() };
            let is_open = error.as_ref().is_some_and(serde_json::Error::is_eof);
            match error {
                Some(error) if !is_open => return Err(self.malformed(&error)),
                _ if length > MAX_VALUE => {
                    let cause = format!(
                        "a JSON value is larger than {} MB; make the puzzles a top-level list",
                        MAX_VALUE >> 20
                    );
                    return Err(ParseError::new(self.line, cause));
                }
                _ if is_open && self.read_on()? => {}
                _ => break length,
            }
        };
        let value: Value = serde_json::from_str(self.rest()[..length].trim_ascii_end())
            .map_err(|error| self.malformed(&error))?;
        if depth(&value) > MAX_DEPTH {
            return Err(too_deep(self.line));
        } else if value.as_object().is_some_and(own::recognize) {
            check_repeats(&self.rest()[..length]).map_err(|error| self.malformed(&error))?;
        }
        self.advance(length);
        Ok(value)
    }

    fn malformed(&self, error: &serde_json::Error) -> ParseError {
        let (line, cause) = (self.line + error.line().saturating_sub(1) as u64, error.to_string());
        match cause.split(" at line ").next().unwrap_or_default() {
            "recursion limit exceeded" => too_deep(line),
            cause => ParseError::new(line, format!("the JSON is malformed: {cause}")),
        }
    }

    /// As [`JsonValues::next_sign`], where the file must not end.
    fn next_sign_in_list(&mut self) -> Result<u8, ParseError> {
        self.next_sign()?.ok_or_else(|| {
            ParseError::new(self.lines.number(), "the JSON ends inside a list; it is truncated")
        })
    }

    fn read(&mut self) -> Result<Option<(u64, Value, bool)>, ParseError> {
        if self.in_collection && self.next_sign_in_list()? == b']' {
            self.advance(1);
            self.in_collection = false;
        }
        let Some(sign) = self.next_sign()? else { return Ok(None) };
        let line = self.line;
        if sign != b'[' || self.in_collection {
            return Ok(Some((line, self.value()?, self.in_collection || self.yielded_any)));
        }
        self.advance(1);
        let mut elements = Vec::new();
        while self.next_sign_in_list()? != b']' {
            let (own_line, element) = (self.line, self.value()?);
            if elements.is_empty() && is_whole_puzzle(&element) {
                self.in_collection = true;
                return Ok(Some((own_line, element, true)));
            } else if elements.len() > MAX_VALUE / 64 {
                return Err(ParseError::new(
                    line,
                    "this JSON list is too long for a board, and is no list of puzzles",
                ));
            }
            elements.push(element);
        }
        self.advance(1);
        Ok(Some((line, Value::Array(elements), self.yielded_any)))
    }
}

fn too_deep(line: u64) -> ParseError {
    ParseError::new(line, format!("the JSON is nested more than {MAX_DEPTH} deep"))
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(all) => 1 + all.iter().map(depth).max().unwrap_or(0),
        Value::Object(all) => 1 + all.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Whether the first element of a list is too much to be a cell or a row.
fn is_whole_puzzle(element: &Value) -> bool {
    match element {
        Value::Object(fields) => {
            own::recognize(fields)
                || fields.values().any(is_whole_puzzle)
                || fields.values().any(|field| field.as_str().is_some_and(|text| text.len() >= 16))
        }
        Value::String(text) => text.len() == 81 || text.len() > 144,
        Value::Array(parts) => {
            parts.len() == 81
                || parts
                    .iter()
                    .any(|part| part.is_array() || part.as_str().is_some_and(|text| text.len() > 3))
        }
        _ => false,
    }
}

impl Iterator for JsonValues {
    type Item = Result<(u64, Value, bool), ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = (!self.ended).then(|| self.read().transpose())??;
        // After an error, there is no telling where the next value starts.
        self.ended = read.is_err();
        self.yielded_any = true;
        Some(read)
    }
}
