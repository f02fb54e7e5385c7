//! `--timetable`, for the verbs that find one coloring of a graph.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::Args;
use trichrome_formats::InputError;
use trichrome_model::Coloring;

use crate::atomic_file::{self, PendingFile, cannot_write};
use crate::cli::exit::print_warning;
use crate::cli::{Fatal, writable};
use crate::report::{Subject, write_timetable};

#[derive(Args, Default)]
pub(in crate::cli) struct TimetableFlag {
    /// Also write the coloring slot by slot, as CSV that `check` reads back
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    timetable: Option<PathBuf>,
}

impl TimetableFlag {
    pub(in crate::cli) fn is_given(&self) -> bool {
        self.timetable.is_some()
    }

    /// Checks that the file can be written, for these `inputs` and the `others` that are read.
    pub(in crate::cli) fn check<'a>(
        &self,
        inputs: &'a [PathBuf],
        others: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<(), Fatal> {
        match self.timetable.as_deref() {
            None => Ok(()),
            Some(path) if path == "-" => {
                Err("--timetable needs a file, since the report is on standard output".into())
            }
            Some(path) if path.extension().is_some_and(is_workbook) => {
                Err("--timetable writes CSV, which spreadsheets open; name the file .csv".into())
            }
            Some(_) if inputs.len() > 1 => Err("--timetable takes one input".into()),
            Some(path) => writable::check_outputs(inputs.iter().chain(others), &[path]),
        }
    }

    /// Writes the file, if one is named and there is a `coloring`.
    pub(in crate::cli) fn write(
        &self,
        subject: Subject<'_>,
        coloring: Option<&Coloring>,
    ) -> Result<(), InputError> {
        let Some(path) = self.timetable.as_deref() else { return Ok(()) };
        let Some(coloring) = coloring else {
            let kept = if path.is_file() { "is left as it was" } else { "is not written" };
            print_warning(format!("there is no coloring, so {} {kept}", path.display()));
            return Ok(());
        };
        if subject.problem.is_one_of_many() {
            return Err(subject
                .problem
                .error("--timetable takes one graph, but the file holds several"));
        }
        let pending = atomic_file::write(path, |file| write_timetable(file, subject, coloring));
        pending
            .and_then(PendingFile::publish)
            .map_err(|error| subject.problem.error(cannot_write(path, error)))
    }
}

fn is_workbook(extension: &OsStr) -> bool {
    ["xlsx", "xls", "ods"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
