//! Errors from opening and unpacking, in the user's terms.

use std::{fmt, io};

use encoding_rs_rw::MalformedError;
use itertools::Itertools;

/// A cause that is in the user's terms already.
#[derive(Debug)]
pub(super) struct OpenRefusal(String);

impl fmt::Display for OpenRefusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for OpenRefusal {}

pub(super) fn refusal(cause: impl Into<String>) -> io::Error {
    io::Error::other(OpenRefusal(cause.into()))
}

/// The most sheets or members that a message names.
pub(super) const NAMES_SHOWN: usize = 20;
/// The position of the one of `names` that is `wanted`, or else of the only one. They are those of
/// the `part`s of a `whole`, such as the sheets of a workbook.
pub(super) fn choose(
    names: &[&str],
    wanted: Option<&str>,
    whole: &str,
    part: &str,
) -> io::Result<usize> {
    let shown = names.iter().take(NAMES_SHOWN).map(|name| format!("{name:?}"));
    let list = shown.chain((names.len() > NAMES_SHOWN).then(|| "…".into())).join(", ");
    match (wanted, names.len()) {
        (_, 0) => Err(refusal(format!("the {whole} is empty"))),
        (None, 1) => Ok(0),
        (None, count) => Err(refusal(format!(
            "the {whole} has {count} {part}s with content, {list}; choose with `sheet`, or save \
             the one alone if it holds givens or a key"
        ))),
        (Some(wanted), _) => names
            .iter()
            .position(|name| *name == wanted)
            .ok_or_else(|| refusal(format!("the {whole} has no {part} {wanted:?}, only {list}"))),
    }
}

/// An error from reading, in the user's terms.
pub(crate) fn describe(error: &io::Error) -> String {
    match error.kind() {
        _ if error.get_ref().is_some_and(|cause| cause.is::<OpenRefusal>()) => error.to_string(),
        _ if MalformedError::wrapped_in(error).is_some() => {
            "the file mixes encodings, or is damaged here; save it all as UTF-8".into()
        }
        io::ErrorKind::NotFound => "there is no such file".into(),
        io::ErrorKind::IsADirectory => "this is a folder; name the files in it".into(),
        io::ErrorKind::UnexpectedEof => "the compressed file is truncated".into(),
        _ => format!("cannot be read: {error}"),
    }
}
