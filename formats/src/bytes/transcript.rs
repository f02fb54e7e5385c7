//! A copy of the text that has been read, from which each problem gets its own lines.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::stream::Bytes;

/// Its clones share the text.
#[derive(Clone)]
pub(crate) struct Transcript {
    text: Arc<Mutex<VecDeque<u8>>>,
    /// The number of the first line that is left.
    line: u64,
}

impl Transcript {
    /// Starts with what has been `read` already, and goes on with what comes through the reader that
    /// it returns in place of `bytes`.
    pub(super) fn of(read: &[u8], bytes: Bytes) -> (Self, Bytes) {
        let transcript = Self { text: Arc::new(Mutex::new(read.to_vec().into())), line: 1 };
        (transcript.clone(), Box::new(CopyingReader(bytes, transcript)))
    }

    /// Takes out the lines before the one of number `end`, each with its line end.
    pub(crate) fn lines_before(&mut self, end: u64) -> Vec<Vec<u8>> {
        let (mut text, mut lines) = (self.text(), Vec::new());
        while self.line + (lines.len() as u64) < end && !text.is_empty() {
            let length = match text.iter().position(|byte| matches!(byte, b'\n' | b'\r')) {
                Some(at) if (text[at], text.get(at + 1)) == (b'\r', Some(&b'\n')) => at + 2,
                Some(at) => at + 1,
                None => text.len(),
            };
            lines.push(text.drain(..length).collect());
        }
        drop(text);
        self.line += lines.len() as u64;
        lines
    }

    fn text(&self) -> MutexGuard<'_, VecDeque<u8>> {
        self.text.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct CopyingReader(Bytes, Transcript);

impl Read for CopyingReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.text().extend(&buffer[..count]))
    }
}
