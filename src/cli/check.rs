//! `trichrome check`

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::batch::Batch;
use super::batch_writer::{BatchWriter, Handled};
use super::flags::{InputFlags, OutputFlags};
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::check::{CheckedKey, check_all};
use crate::report::{CHECK_FIELDS, Columns, Subject};
use crate::task::Status;
use trichrome_formats::{Problem, Source};

/// Is this coloring or answer key right? If not, name the conflicts
#[derive(Args)]
#[command(after_help = "Example:\n  trichrome check examples/book.txt examples/answers.txt")]
pub(super) struct CheckVerb {
    /// A graph, or any number of puzzles. Without -k, a graph may use any number of colors
    input: PathBuf,

    /// A filled grid for each puzzle, or rows of `vertex color`
    solution: PathBuf,

    #[command(flatten)]
    flags: InputFlags,

    #[command(flatten)]
    output: OutputFlags,
}

impl CheckVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let source = Source::from_argument(self.solution);
        let problems = self.flags.problems(&[self.input], Some(&source), None)?;
        let items = &mut check_all(problems, &source)?.map_ok(|key| (key.problem().clone(), key));
        let statuses = [Status::Valid, Status::Invalid];
        let batch = Batch::new(&self.output, &statuses, Columns::with(CHECK_FIELDS), cancel)?;
        Batch { is_check: true, ..batch }.run(items, &|| Box::new(report))
    }
}

fn report(problem: &Problem, key: CheckedKey, out: &mut BatchWriter<'_>) -> Handled {
    out.report(Subject { problem, instance: &key.instance }).finish(&key.conflicts())?;
    Ok(match key.coloring() {
        Some(_) => (Status::Valid, Exit::Definite),
        None => (Status::Invalid, Exit::Unexpected),
    })
}
