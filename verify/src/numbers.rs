//! The files of a certificate as streams of whole numbers, in text or in the binary form of proofs.

use std::fmt::Display;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use crate::stop::StopSignal;

const BUFFER_BYTES: usize = 1 << 16;

/// A word of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Word {
    Number(i64),
    /// A word of letters, by its first.
    Keyword(u8),
    End,
}

pub(crate) struct NumberReader<'a> {
    name: String,
    source: Box<dyn Read + 'a>,
    stop: &'a StopSignal<'a>,
    buffer: Vec<u8>,
    /// The next byte of `buffer`, and how many bytes of the file came before that buffer.
    at: usize,
    earlier: u64,
    /// The line of the last word, or 0 in a binary file.
    line: u64,
    is_line_start: bool,
}

impl<'a> NumberReader<'a> {
    pub(crate) fn open(
        folder: &Path,
        name: &str,
        stop: &'a StopSignal<'a>,
    ) -> Result<Self, String> {
        let file = File::open(folder.join(name)).map_err(|error| format!("{name}: {error}"))?;
        Ok(Self::new(name, Box::new(file), stop))
    }

    pub(crate) fn new(name: &str, source: Box<dyn Read + 'a>, stop: &'a StopSignal<'a>) -> Self {
        let (name, buffer) = (name.into(), Vec::new());
        Self { name, source, stop, buffer, at: 0, earlier: 0, line: 0, is_line_start: true }
    }

    /// How much of the file has been read.
    pub(crate) fn position(&self) -> u64 {
        self.earlier + self.at as u64
    }

    /// Returns a message that places `cause` at what was last read.
    pub(crate) fn error(&self, cause: impl Display) -> String {
        match self.line {
            0 => format!("{}: at byte {}: {cause}", self.name, self.position()),
            line => format!("{}:{line}: {cause}", self.name),
        }
    }

    /// The next bytes, which are none only at the end. They stay unread.
    #[inline]
    pub(crate) fn ahead(&mut self) -> Result<&[u8], String> {
        if self.at == self.buffer.len() {
            self.refill()?;
        }
        Ok(&self.buffer[self.at..])
    }

    #[cold]
    fn refill(&mut self) -> Result<(), String> {
        self.stop.allow(self.at).map_err(|cause| self.error(cause))?;
        self.earlier += std::mem::take(&mut self.at) as u64;
        self.buffer.clear();
        match self.source.by_ref().take(BUFFER_BYTES as u64).read_to_end(&mut self.buffer) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Err(self.error("the file is truncated"))
            }
            result => result.map(drop).map_err(|error| self.error(error)),
        }
    }

    #[inline]
    pub(crate) fn byte(&mut self) -> Result<Option<u8>, String> {
        let byte = self.ahead()?.first().copied();
        self.at += usize::from(byte.is_some());
        Ok(byte)
    }

    /// Reads a number of a binary proof: twice its size, plus one if it is negative, in groups of seven bits.
    #[inline]
    pub(crate) fn binary_number(&mut self) -> Result<Option<i64>, String> {
        let mut bits = 0;
        for shift in (0..63).step_by(7) {
            let Some(byte) = self.byte()? else { return Ok(None) };
            bits |= i64::from(byte & 127) << shift;
            if byte < 128 {
                return Ok(Some(if bits & 1 == 1 { -(bits >> 1) } else { bits >> 1 }));
            }
        }
        Err(self.error("a number here is too large"))
    }

    /// Reads the next word of a text. A line that starts with `c` is a comment.
    #[inline]
    pub(crate) fn word(&mut self) -> Result<Word, String> {
        let mut lines = u64::from(self.line == 0);
        let first = loop {
            match self.byte()? {
                None => return Ok(Word::End),
                Some(b'\n') => (lines, self.is_line_start) = (lines + 1, true),
                Some(b'c') if self.is_line_start => self.skip_while(|byte| byte != b'\n')?,
                Some(byte) if byte.is_ascii_whitespace() => {}
                Some(byte) => break byte,
            }
        };
        (self.line, self.is_line_start) = (self.line + lines, false);
        if first.is_ascii_alphabetic() {
            return self
                .skip_while(|byte| byte.is_ascii_alphabetic())
                .map(|()| Word::Keyword(first));
        }
        self.at -= usize::from(first != b'-');
        let (mut value, mut digits) = (0, 0);
        loop {
            match self.ahead()?.first().copied() {
                // Eighteen digits cannot overflow.
                Some(digit @ b'0'..=b'9') if digits < 18 => {
                    value = 10 * value + i64::from(digit - b'0')
                }
                None if digits == 0 => return Ok(Word::End),
                next if digits > 0 && next.is_none_or(|byte| byte.is_ascii_whitespace()) => {
                    return Ok(Word::Number(if first == b'-' { -value } else { value }));
                }
                _ => return Err(self.error("a word here is not a number")),
            }
            (self.at, digits) = (self.at + 1, digits + 1);
        }
    }

    fn skip_while(&mut self, skips: impl Fn(u8) -> bool) -> Result<(), String> {
        while self.ahead()?.first().is_some_and(|&byte| skips(byte)) {
            self.at += 1;
        }
        Ok(())
    }

    /// Reads a number of a text, unless that ends first.
    #[inline]
    pub(crate) fn number(&mut self) -> Result<Option<i64>, String> {
        match self.word()? {
            Word::Number(number) => Ok(Some(number)),
            Word::Keyword(_) => Err(self.error("a word here is not a number")),
            Word::End => Ok(None),
        }
    }
}
