//! `trichrome crosscheck`

use std::time::Duration;

use clap::{Args, value_parser};

use super::flags::{BACKENDS, BatchFlags, MeaningFlags, choice};
use super::job::{Job, Show};
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::task::{Backend, Options, Task};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// Do native search, SAT and dancing links give the same answer?
#[derive(Args)]
#[command(after_help = "Example:\n  trichrome crosscheck examples/newspaper.tsv --task unique")]
pub(super) struct CrosscheckVerb {
    /// The question to put to each backend
    #[arg(long, value_name = "T", default_value = "solve", value_parser = choice::<Task>())]
    task: Task,

    #[arg(long = "backend", value_name = "B")]
    #[arg(help = format!("{BACKENDS}; repeat it for each [default: native, sat and dlx]"))]
    backends: Vec<Backend>,

    /// Stop a count at this many
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,

    #[command(flatten)]
    meaning: MeaningFlags,

    #[command(flatten)]
    flags: BatchFlags,
}

impl CrosscheckVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        if self.limit.is_some() && self.task != Task::Count {
            return Err("--limit needs --task count".into());
        }
        let options = self.flags.options(self.backends, cancel);
        let timeout = options.timeout.or(Some(DEFAULT_TIMEOUT));
        let options =
            Options { meaning: self.meaning.meaning(), limit: self.limit, timeout, ..options };
        Job { task: self.task, options, show: Show::Runs, ..Job::default() }
            .run(&self.flags, cancel)
    }
}
