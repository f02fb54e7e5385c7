//! What a report is about, and in which format it is.

use trichrome_formats::Problem;
use trichrome_model::Instance;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutputFormat {
    Text,
    Json,
    Csv,
}

/// What a report is about.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) instance: &'a Instance,
}
