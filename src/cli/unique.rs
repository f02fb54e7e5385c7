//! `trichrome unique`

use std::path::PathBuf;

use clap::Args;

use super::flags::{BACKENDS, BatchFlags, CubeFlags, MeaningFlags, ProofSizeFlag};
use super::job::Job;
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::task::{Backend, Options, Task};

/// Is there exactly one solution? If more, show two and where they differ
#[derive(Args)]
#[command(after_help = "Example:\n  trichrome unique examples/book.txt --summary --expect unique")]
pub(super) struct UniqueVerb {
    #[arg(long, value_name = "B", default_value = "auto", help = BACKENDS)]
    backend: Backend,

    /// Write evidence that `verify` checks; a collection gets a folder for each instance
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,

    #[command(flatten)]
    proof: ProofSizeFlag,

    #[command(flatten)]
    meaning: MeaningFlags,

    #[command(flatten)]
    flags: BatchFlags,

    #[command(flatten)]
    cubes: CubeFlags,
}

impl UniqueVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let options = self.flags.options(vec![self.backend], cancel);
        let options = Options {
            meaning: self.meaning.meaning(),
            max_proof_megabytes: self.proof.max_proof_size,
            ..options
        };
        let (task, certificate) = (Task::Unique, self.certificate);
        Job { task, options, certificate, ..Job::default() }.run_with_cubes(
            &self.flags,
            &self.cubes,
            cancel,
        )
    }
}
