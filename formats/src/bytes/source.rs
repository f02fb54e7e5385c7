//! Where bytes come from.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;

use super::container::unpack;
use super::lines::Lines;
use super::monitor::ReadMonitor;
use super::refusal::describe;
use super::stream::Bytes;
use super::text::to_utf8;
use crate::error::InputError;
use crate::puzzle::notation;

/// An input that has yet to be opened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// A file, or a named pipe.
    File(PathBuf),
    /// The standard input.
    StandardInput,
    /// Text that is in hand.
    Text {
        /// What messages call it.
        name: String,
        /// The text itself.
        content: String,
    },
}

impl Source {
    /// The file at `path`.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self::File(path.into())
    }

    /// Text that is in hand. Messages call it `text`.
    pub fn text(content: impl Into<String>) -> Self {
        Self::Text { name: "text".into(), content: content.into() }
    }

    /// What a command-line argument means: `-`, a puzzle, a link or JSON typed in place, or else a file.
    pub fn from_argument(argument: PathBuf) -> Self {
        match argument.to_str() {
            Some("-") => Self::StandardInput,
            Some(text)
                if (looks_typed(text) || notation::format_of(text).is_some())
                    && !argument.exists() =>
            {
                Self::Text { name: "puzzle".into(), content: text.into() }
            }
            _ => Self::File(argument),
        }
    }

    /// Standard input can be read only once.
    #[doc(hidden)]
    pub fn check_standard_input<'a>(
        sources: impl Iterator<Item = &'a Self>,
    ) -> Result<(), InputError> {
        match sources.filter(|source| **source == Self::StandardInput).nth(1) {
            Some(again) => Err(again.error("`-` can be read only once")),
            None => Ok(()),
        }
    }

    /// What messages call it.
    pub fn name(&self) -> Arc<str> {
        match self {
            Self::File(path) => path.to_string_lossy().into(),
            Self::StandardInput => "stdin".into(),
            Self::Text { name, .. } => name.as_str().into(),
        }
    }

    /// The same content, but for standard input only once all of it has come.
    #[doc(hidden)]
    pub fn awaited(self) -> Result<Self, InputError> {
        match self {
            Self::StandardInput => {
                Ok(Self::Text { name: self.name().to_string(), content: self.open()?.rest()? })
            }
            other => Ok(other),
        }
    }

    /// An error about the source as a whole.
    #[doc(hidden)]
    pub fn error(&self, cause: impl ToString) -> InputError {
        InputError::new(&self.name(), None, cause)
    }

    /// Its lines, unpacked and decoded.
    #[doc(hidden)]
    pub fn open(&self) -> Result<Lines, InputError> {
        self.open_with(&ReadMonitor::default(), None)
    }

    pub(crate) fn open_with(
        &self,
        monitor: &ReadMonitor,
        sheet: Option<&str>,
    ) -> Result<Lines, InputError> {
        let open = || {
            let (bytes, may_pause) = self.stored_bytes(monitor)?;
            let (file_name, bytes) = unpack(&self.name(), monitor.count(bytes), sheet)?;
            Ok(Lines::new(self.name(), to_utf8(bytes)?, may_pause).with_file_name(file_name))
        };
        open().map_err(|error| self.error(describe(&error)))
    }

    /// Its bytes, unpacked but not decoded.
    #[doc(hidden)]
    pub fn open_bytes(&self) -> Result<Box<dyn Read + Send>, InputError> {
        let unpacked = self
            .stored_bytes(&ReadMonitor::default())
            .and_then(|(bytes, _)| unpack(&self.name(), bytes, None));
        unpacked.map(|(_, bytes)| bytes).map_err(|error| self.error(describe(&error)))
    }

    /// The bytes as they are, and whether they come from a pipe or a terminal.
    fn stored_bytes(&self, monitor: &ReadMonitor) -> io::Result<(Bytes, bool)> {
        Ok(match self {
            Self::File(path) => monitor.file(File::open(path)?),
            Self::StandardInput => monitor.standard_input()?,
            Self::Text { content, .. } => (Box::new(Cursor::new(content.clone())), false),
        })
    }
}

/// Whether a command-line argument is meant as a puzzle rather than as the name of a file.
fn looks_typed(text: &str) -> bool {
    let is_cell = |c: char| c.is_ascii_digit() || "._*-".contains(c);
    let cells = text.chars().filter(|&c| is_cell(c)).count();
    text.strip_prefix(['{', '[']).is_some_and(|rest| rest.trim_start().starts_with(['"', '{']))
        || (cells >= 15 && text.chars().all(|c| is_cell(c) || " ,|".contains(c)))
        || (text.len() >= 81 && text.chars().all(|c| c.is_ascii_alphanumeric() || is_cell(c)))
}
