//! `trichrome count`

use clap::{Args, value_parser};

use super::flags::{BACKENDS, BatchFlags, MeaningFlags};
use super::job::{Job, Show};
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::task::{Backend, Options, Task};

/// How many colorings are there?
#[derive(Args)]
#[command(after_help = "Example:\n  trichrome count examples/petersen.col -k 3 --up-to-renaming")]
pub(super) struct CountVerb {
    #[arg(long, value_name = "B", default_value = "auto", help = BACKENDS)]
    backend: Backend,

    /// Print each coloring as it is found
    #[arg(long, conflicts_with = "summary")]
    list: bool,

    /// Stop at this many
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,

    #[command(flatten)]
    meaning: MeaningFlags,

    #[command(flatten)]
    flags: BatchFlags,
}

impl CountVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let options = self.flags.options(vec![self.backend], cancel);
        let options = Options { meaning: self.meaning.meaning(), limit: self.limit, ..options };
        let show = if self.list { Show::Solutions } else { Show::Answer };
        Job { task: Task::Count, options, show, ..Job::default() }.run(&self.flags, cancel)
    }
}
