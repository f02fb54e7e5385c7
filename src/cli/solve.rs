//! `trichrome solve`

use std::path::PathBuf;

use clap::Args;

use super::flags::{
    BACKENDS, BatchFlags, CubeFlags, ProofSizeFlag, TimetableFlag, check_tells_steps,
};
use super::job::{Job, Show};
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::task::{Backend, Task};

/// Is there a coloring? Show one
#[derive(Args)]
#[command(after_help = "Example:\n  trichrome solve examples/petersen.col -k 3")]
pub(super) struct SolveVerb {
    #[arg(long, value_name = "B", default_value = "auto", help = BACKENDS)]
    backend: Backend,

    /// Print the solution as its independent sets, one for each color
    #[arg(long, conflicts_with_all = ["summary", "select"])]
    classes: bool,

    /// Tell each step of the search (native and greedy)
    #[arg(long, conflicts_with_all = ["summary", "csv", "select", "cubes"])]
    steps: bool,

    /// Write evidence that `verify` checks; a collection gets a folder for each instance
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,

    #[command(flatten)]
    proof: ProofSizeFlag,

    #[command(flatten)]
    flags: BatchFlags,

    #[command(flatten)]
    cubes: CubeFlags,

    #[command(flatten)]
    timetable: TimetableFlag,
}

impl SolveVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        if self.steps {
            check_tells_steps(&self.backend)?;
        }
        let mut options = self.flags.options(vec![self.backend], cancel);
        options.max_proof_megabytes = self.proof.max_proof_size;
        let show = if self.steps { Show::Steps } else { Show::Answer };
        let Self { certificate, classes, flags, timetable, cubes, .. } = self;
        Job { task: Task::Solve, options, show, certificate, classes, timetable, ..Job::default() }
            .run_with_cubes(&flags, &cubes, cancel)
    }
}
