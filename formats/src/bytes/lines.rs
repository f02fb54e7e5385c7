//! A stream as numbered lines, with any line ends, in memory bounded by the longest line.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};
use std::ops::Range;
use std::sync::Arc;

use super::refusal::describe;
use super::stream::{Bytes, CHUNK};
use super::transcript::Transcript;
use super::workbook::SHEET_NAME;
use crate::error::InputError;

/// The longest line, in bytes.
pub(crate) const MAX_LINE: usize = 256 << 20;

/// The longest text that is held whole, in bytes.
const MAX_WHOLE: usize = 1 << 30;

/// The number of lines that is enough to recognize a format. A slow pipe is not awaited for more.
const HEAD_LINES: usize = 256;

/// The lines of one input.
pub struct Lines {
    name: Arc<str>,
    file_name: String,
    /// Whether these are only the first lines of a file, on which a reader is being tried.
    is_cut: bool,
    bytes: Bytes,
    /// Whether the bytes come from a pipe or a terminal.
    is_stream: bool,
    /// `buffer[start..end]` has been read and not yet handed out.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    at_end: bool,
    /// An error that looking ahead ran into, kept until the lines before it are handed out.
    failure: Option<io::Error>,
    number: u64,
}

impl Lines {
    pub(crate) fn new(name: Arc<str>, bytes: Bytes, is_stream: bool) -> Self {
        Self { name, bytes, is_stream, end: 0, at_end: false, ..Self::of_bytes(vec![0; CHUNK]) }
    }

    /// The lines of some text that is already in hand.
    pub(crate) fn of_bytes(buffer: Vec<u8>) -> Self {
        Self::of_sample("".into(), buffer, false)
    }

    pub(crate) fn of_sample(name: Arc<str>, buffer: Vec<u8>, is_cut: bool) -> Self {
        let (bytes, end, is_stream, at_end) = (Box::new(io::empty()), buffer.len(), false, true);
        Self {
            file_name: name.to_string(),
            name,
            is_cut,
            bytes,
            is_stream,
            buffer,
            start: 0,
            end,
            at_end,
            failure: None,
            number: 0,
        }
    }

    /// Whether the lines end before the file does, since the reader is only being tried on them.
    pub(crate) fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// Whether the bytes come from a pipe or a terminal.
    pub(crate) fn is_stream(&self) -> bool {
        self.is_stream
    }

    /// The name whose extension may tell the format: that of the member of an archive, or the path
    /// without a suffix such as `.gz`.
    pub(crate) fn file_name(&self) -> &str {
        &self.file_name
    }

    /// Whether the lines are the rows of a workbook's sheet.
    pub(crate) fn is_sheet(&self) -> bool {
        self.file_name == SHEET_NAME
    }

    pub(super) fn with_file_name(self, file_name: String) -> Self {
        Self { file_name, ..self }
    }

    /// Keeps a copy of all text. No line has been handed out yet.
    pub(crate) fn transcribe(&mut self) -> Transcript {
        let bytes = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
        let (transcript, bytes) = Transcript::of(self.unread(), bytes);
        self.bytes = bytes;
        transcript
    }

    /// Reads until `size` bytes are left, if there are so many. Returns whether more may follow, and
    /// whether reading failed after them.
    pub(super) fn look_ahead(&mut self, size: usize) -> (bool, bool) {
        while !self.at_end && self.unread().len() < size {
            self.fill();
        }
        (!self.at_end || self.failure.is_some(), self.failure.is_some())
    }

    pub(crate) fn name(&self) -> &Arc<str> {
        &self.name
    }

    /// The number of the line last handed out.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// An error at the line last handed out.
    pub fn error(&self, cause: impl ToString) -> InputError {
        InputError::new(&self.name, Some(self.number.max(1)), cause)
    }

    /// Returns the start of the unread input, without consuming it. Its last line may be cut short.
    pub(crate) fn head(&mut self) -> Result<&[u8], InputError> {
        self.head_until(|_| false)
    }

    /// Works like [`Lines::head`], but stops reading as soon as `is_enough` accepts the bytes so
    /// far.
    pub(crate) fn head_until(&mut self, is_enough: fn(&[u8]) -> bool) -> Result<&[u8], InputError> {
        while !self.at_end
            && !is_enough(self.unread())
            && self.end - self.start < CHUNK
            && memchr::memchr_iter(b'\n', self.unread()).count() < HEAD_LINES
        {
            self.fill();
        }
        if self.unread().is_empty() {
            self.check_failure()?;
        }
        Ok(&self.unread()[..CHUNK.min(self.end - self.start)])
    }

    /// The next line, without its line end.
    #[inline]
    pub(crate) fn next(&mut self) -> Result<Option<&[u8]>, InputError> {
        Ok(self.next_range()?.map(|line| &self.buffer[line]))
    }

    /// Hands out the next line, and returns where it stands in the buffer.
    #[inline]
    fn next_range(&mut self) -> Result<Option<Range<usize>>, InputError> {
        let mut searched = 0;
        let (length, ending) = loop {
            let unread = self.unread();
            match memchr::memchr2(b'\n', b'\r', &unread[searched..]).map(|at| searched + at) {
                Some(at) if unread[at] == b'\n' => break (at, 1),
                Some(at) if at + 1 < unread.len() || self.at_end => {
                    break (at, 1 + usize::from(unread.get(at + 1) == Some(&b'\n')));
                }
                found => searched = found.unwrap_or(unread.len()),
            }
            if searched > MAX_LINE {
                (self.number, self.start, self.at_end) = (self.number + 1, self.end, true);
                return Err(self.error(format!("the line is longer than {} MB", MAX_LINE >> 20)));
            } else if self.at_end {
                self.check_failure()?;
                match searched {
                    0 => return Ok(None),
                    _ => break (searched, 0),
                }
            }
            self.fill();
        };
        let line = self.start..self.start + length;
        self.start = line.end + ending;
        self.number += 1;
        Ok(Some(line))
    }

    /// Hands whole lines to `take` for as long as it accepts them, without waiting for more to come.
    /// A line that it refuses stays the next.
    #[inline]
    pub(crate) fn take_while_ready(&mut self, mut take: impl FnMut(u64, &[u8]) -> bool) {
        while let Some(end) = memchr::memchr(b'\n', self.unread()) {
            let line = &self.unread()[..end];
            if !take(self.number + 1, line.strip_suffix(b"\r").unwrap_or(line)) {
                break;
            }
            (self.start, self.number) = (self.start + end + 1, self.number + 1);
        }
    }

    /// Reads more input, unless the buffer already holds a whole line.
    pub(crate) fn await_line(&mut self) {
        if !self.at_end
            && self.unread().len() < CHUNK / 2
            && memchr::memchr2(b'\n', b'\r', self.unread()).is_none()
        {
            self.fill();
        }
    }

    /// Whether the next line that is not empty or a comment may have to be waited for.
    pub(crate) fn may_wait(&self) -> bool {
        let has_text = |line: &[u8]| line.trim_ascii().first().is_some_and(|first| *first != b'#');
        let mut lines = self.unread().split_inclusive(|byte| *byte == b'\n');
        self.is_stream && !self.at_end && !lines.any(|line| line.ends_with(b"\n") && has_text(line))
    }

    /// The next line as text.
    pub fn next_text(&mut self) -> Result<Option<Cow<'_, str>>, InputError> {
        let Some(line) = self.next_range()? else { return Ok(None) };
        let text = str::from_utf8(&self.buffer[line]);
        Ok(Some(text.map_err(|_| self.error("this is binary data, not text"))?.into()))
    }

    /// The next `count` bytes, whatever they are, or fewer at the end.
    pub(crate) fn next_bytes(&mut self, count: usize) -> Result<&[u8], InputError> {
        while !self.at_end && self.unread().len() < count {
            self.fill();
        }
        if self.unread().len() < count {
            self.check_failure()?;
        }
        let taken = self.start..self.end.min(self.start + count);
        self.start = taken.end;
        Ok(&self.buffer[taken])
    }

    /// All that is left, as text, for formats that do not go by lines.
    pub(crate) fn rest(&mut self) -> Result<String, InputError> {
        let mut text = String::new();
        while let Some(line) = self.next_text()? {
            text.push_str(&line);
            text.push('\n');
            if text.len() > MAX_WHOLE {
                return Err(self.error(format!("the file is larger than {} MB", MAX_WHOLE >> 20)));
            }
        }
        Ok(text)
    }

    pub(super) fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    fn check_failure(&mut self) -> Result<(), InputError> {
        let Some(failure) = self.failure.take() else { return Ok(()) };
        (self.number, self.start) = (self.number + 1, self.end);
        Err(self.error(describe(&failure)))
    }

    #[cold]
    fn fill(&mut self) {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        match self.bytes.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.at_end = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => (self.at_end, self.failure) = (true, Some(error)),
        }
    }
}

/// Formats that do not go by lines read the bytes directly. Line ends are still counted, so
/// that an error can name the last line that was consumed in full.
impl BufRead for Lines {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while !self.at_end && self.unread().is_empty() {
            self.fill();
        }
        match self.failure.take_if(|_| self.start == self.end) {
            Some(failure) => Err(io::Error::other(describe(&failure))),
            None => Ok(self.unread()),
        }
    }

    fn consume(&mut self, count: usize) {
        self.number += self.unread()[..count].iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.start += count;
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands out one byte at a time, so that every line end is split across reads.
    struct Trickle(&'static [u8]);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    #[test]
    fn any_mix_of_line_ends_gives_the_same_lines() {
        let mut lines = Lines::new("test".into(), Box::new(Trickle(b"a\r\nb\rc\n\r\nd")), true);
        for expected in ["a", "b", "c", "", "d"] {
            assert_eq!(lines.next().unwrap(), Some(expected.as_bytes()));
        }
        assert_eq!((lines.number(), lines.next()), (5, Ok(None)));
    }

    #[test]
    fn an_endless_line_is_refused() {
        let mut lines = Lines::new("test".into(), Box::new(io::repeat(b'1')), true);
        assert_eq!(lines.next().unwrap_err().to_string(), "test:1: the line is longer than 256 MB");
    }
}
