//! What is wrong with an input, and where.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

/// An input that cannot be read: the file, the line and the cause.
///
/// Where an option would help, the message names it in backticks, as in `` `from=edges` ``.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    file: Arc<str>,
    line: Option<u64>,
    cause: String,
}

impl InputError {
    #[doc(hidden)]
    pub fn new(file: &Arc<str>, line: Option<u64>, cause: impl ToString) -> Self {
        Self { file: file.clone(), line, cause: cause.to_string() }
    }

    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    /// The same error, with `more` said after its cause.
    pub(crate) fn followed_by(self, more: &str) -> Self {
        Self { cause: format!("{}; {more}", self.cause), ..self }
    }

    /// The line at fault, counted from 1, unless the file as a whole is.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "{}:{line}: {}", self.file, self.cause),
            None => write!(out, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for InputError {}

/// Some of the user's text, short and harmless enough to quote in a message.
pub(crate) fn quote(text: impl AsRef<[u8]>) -> String {
    const SHOWN: usize = 40;
    let text = String::from_utf8_lossy(text.as_ref().trim_ascii());
    let shown: String = text.chars().take(SHOWN).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

/// A value of the user's JSON, likewise.
pub(crate) fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => quote(text),
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "an object".into(),
        _ => value.to_string(),
    }
}
