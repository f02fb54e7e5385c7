//! The library's errors as Python's exceptions.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use trichrome::Error;

pyo3::create_exception!(
    trichrome,
    BackendError,
    PyRuntimeError,
    "A backend crashed, or gave a coloring that the checker rejected."
);

pub(crate) fn bad_input(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(crate) fn no_answer(error: Error) -> PyErr {
    match error {
        Error::Unsuitable(_)
        | Error::InvalidProblem(_)
        | Error::Storage(_)
        | Error::Declined { .. } => bad_input(error),
        _ => BackendError::new_err(error.to_string()),
    }
}

/// The choice that the `text` of a `keyword` names.
pub(crate) fn choice<Choice: FromStr<Err: Display>>(keyword: &str, text: &str) -> PyResult<Choice> {
    text.parse().map_err(|error| bad_input(format!("{keyword}: {error}")))
}

/// As [`choice`], for each text of a keyword that may have none or several.
pub(crate) fn choices<Choice: FromStr<Err: Display>>(
    keyword: &str,
    texts: impl IntoIterator<Item = String>,
) -> PyResult<Vec<Choice>> {
    texts.into_iter().map(|text| choice(keyword, &text)).collect()
}
