//! The results of a campaign, as a caller gets them.

use std::path::Path;

use super::error::{CompareError, file_error};
use super::row::ResultRow;
use super::standings::Standings;
use super::store::read_results;

/// The rows that a campaign, or the shard that was run, has so far.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(super) rows: Vec<ResultRow>,
    pub(super) run_count: usize,
}

impl Comparison {
    /// Reads the results in `folder`, even while their campaign is under way, and runs nothing.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, CompareError> {
        let rows = read_results(folder.as_ref())?;
        let first =
            rows.first().ok_or_else(|| file_error(folder.as_ref(), None, "it holds no results"));
        Ok(Self { run_count: first?.runs, rows })
    }

    /// One row for each run that is done, in the order of the runs.
    pub fn rows(&self) -> &[ResultRow] {
        &self.rows
    }

    /// How many runs there are, done or not.
    pub fn run_count(&self) -> usize {
        self.run_count
    }

    /// Works out who solved what and how fast, unless there is no row yet.
    pub fn standings(&self) -> Option<Standings<'_>> {
        Standings::new(&self.rows)
    }
}
