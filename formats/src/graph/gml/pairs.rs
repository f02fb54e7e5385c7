//! The keys and values of GML, which come in pairs and nest in lists.

use std::borrow::Cow;

use crate::bytes::Lines;
use crate::error::{InputError, quote};
use crate::graph::entities;
use crate::scanner::{MAX_DEPTH, Scanner};

#[derive(Clone, Copy, PartialEq, Eq)]
enum GmlToken {
    Word,
    String,
    Open,
    Close,
    End,
}

/// Reads one pair of a key and its value after the other.
pub(super) struct GmlPairs {
    scanner: Scanner,
    /// The line of the key.
    pub(super) line: u64,
    pub(super) key: Vec<u8>,
    value: GmlToken,
    text: Vec<u8>,
    /// How many lists are open.
    depth: usize,
}

impl GmlPairs {
    pub(super) fn new(lines: Lines) -> Self {
        let (scanner, key, text) = (Scanner::new(lines), Vec::new(), Vec::new());
        Self { scanner, line: 1, key, value: GmlToken::End, text, depth: 0 }
    }

    pub(super) fn error(&self, cause: impl ToString) -> InputError {
        self.scanner.error_at(self.line, cause)
    }

    /// Moves to the next pair, and returns false at the end of the innermost open list or of the
    /// file. After a pair whose value is a list come the pairs of that list.
    pub(super) fn advance(&mut self) -> Result<bool, InputError> {
        const TRUNCATED: &str = "the file ends inside a list; it is truncated or lacks a `]`";
        self.skip_blanks()?;
        self.line = self.scanner.line();
        match self.token()? {
            GmlToken::Word if is_key(&self.text) => std::mem::swap(&mut self.key, &mut self.text),
            GmlToken::End if self.depth == 0 => return Ok(false),
            GmlToken::End => return Err(self.error(TRUNCATED)),
            GmlToken::Close if self.depth == 0 => return Err(self.error("this `]` closes no list")),
            GmlToken::Close => {
                self.depth -= 1;
                return Ok(false);
            }
            _ => return Err(self.error(format!("expected a key, but found {}", quote(&self.text)))),
        }
        self.skip_blanks()?;
        self.value = self.token()?;
        match self.value {
            GmlToken::Word | GmlToken::String => {}
            GmlToken::Open if self.depth == MAX_DEPTH => {
                return Err(self.error(format!("lists are nested more than {MAX_DEPTH} deep")));
            }
            GmlToken::Open => self.depth += 1,
            GmlToken::End if self.depth > 0 => return Err(self.error(TRUNCATED)),
            GmlToken::Close | GmlToken::End => {
                return Err(self.error(format!("the key {} has no value", quote(&self.key))));
            }
        }
        Ok(true)
    }

    pub(super) fn is_list(&self) -> bool {
        self.value == GmlToken::Open
    }

    /// Whether the pair is a list whose key is `key`, in any case.
    pub(super) fn is_list_called(&self, key: &str) -> bool {
        self.is_list() && self.key.eq_ignore_ascii_case(key.as_bytes())
    }

    /// The value, if it is no list.
    pub(super) fn value(&self) -> Result<Cow<'_, str>, InputError> {
        let text = str::from_utf8(&self.text).map_err(|_| self.error("the text is not UTF-8"))?;
        Ok(match text.as_bytes() {
            _ if self.value == GmlToken::String => entities::expand(text),
            // An integer is the same id however it is written.
            [b'+' | b'-' | b'0', _, ..] => {
                text.parse::<i64>().map_or(text.into(), |value| value.to_string().into())
            }
            _ => text.into(),
        })
    }

    #[inline]
    fn skip_blanks(&mut self) -> Result<(), InputError> {
        loop {
            self.scanner.start_part();
            self.scanner.skip_while(|byte| byte.is_ascii_whitespace())?;
            if self.scanner.peek()? != Some(b'#') {
                return Ok(());
            }
            self.scanner.skip_line()?;
        }
    }

    #[inline]
    fn token(&mut self) -> Result<GmlToken, InputError> {
        self.text.clear();
        match self.scanner.peek()? {
            None => {
                self.line = self.scanner.last_line();
                Ok(GmlToken::End)
            }
            Some(bracket @ (b'[' | b']')) => {
                self.text.extend(self.scanner.next()?);
                Ok(if bracket == b'[' { GmlToken::Open } else { GmlToken::Close })
            }
            Some(b'"') => {
                self.scanner.next()?;
                self.scanner.take_while(&mut self.text, |byte| byte != b'"')?;
                match self.scanner.next()? {
                    Some(_) => Ok(GmlToken::String),
                    None => Err(self.error("the string that starts here has no closing quote")),
                }
            }
            Some(_) => {
                let ends = |byte: u8| byte.is_ascii_whitespace() || b"[]\"#".contains(&byte);
                self.scanner.take_while(&mut self.text, |byte| !ends(byte))?;
                Ok(GmlToken::Word)
            }
        }
    }
}

/// The specification allows only ASCII letters and digits, but programs write the names of their
/// attributes as they are.
fn is_key(word: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii() || *byte == b'_';
    word.first().is_some_and(is_letter)
        && word.iter().all(|byte| is_letter(byte) || matches!(byte, b'0'..=b'9' | b'.' | b'-'))
}
