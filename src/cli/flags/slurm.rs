//! The flags that send work to a Slurm cluster, and the notes on how its job goes.

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;

use crate::cli::exit::print_note;
use crate::exec::{SbatchOption, SlurmEvent, SlurmOptions};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum EngineFlag {
    /// On this machine
    Local,
    /// As a Slurm job array, over a folder that the nodes share
    Slurm,
}

#[derive(Args)]
#[command(next_help_heading = "Clusters")]
pub(in crate::cli) struct SlurmFlags {
    /// Where the work is done
    #[arg(long, value_name = "ENGINE", default_value = "local")]
    engine: EngineFlag,

    /// The tasks of the job array [default: 100, or what the work and the cluster allow]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    shards: Option<usize>,

    /// An option for sbatch, such as --sbatch=--time=2:00:00; repeat it for more
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    sbatch: Vec<SbatchOption>,

    /// The most tasks of the array that run at a time
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    max_running: Option<usize>,

    /// Return once the job is submitted
    #[arg(long)]
    no_wait: bool,

    /// Cancel the Slurm job that works in the folder of --out
    #[arg(long, requires = "out")]
    pub(in crate::cli) cancel: bool,
}

impl SlurmFlags {
    /// It is `None` for work on this machine.
    pub(in crate::cli) fn options(&self) -> Result<Option<SlurmOptions>, &'static str> {
        let Self { shards, max_running, no_wait, .. } = *self;
        let options = SlurmOptions { sbatch: self.sbatch.clone(), shards, max_running, no_wait };
        match self.engine {
            EngineFlag::Slurm => Ok(Some(options)),
            EngineFlag::Local if options == SlurmOptions::new() => Ok(None),
            EngineFlag::Local => {
                Err("--shards, --max-running, --sbatch and --no-wait need --engine slurm")
            }
        }
    }
}

/// Tells of an `event` of the job for some `work`, such as "the campaign", above its progress `bar`.
pub(in crate::cli) fn note_slurm_event(event: &SlurmEvent, work: &str, bar: &ProgressBar) {
    let note = match event {
        SlurmEvent::Collected(_) => return,
        SlurmEvent::Submitted { job, tasks, shards } => {
            format!("submitted {tasks} of {shards} shards as job {job}")
        }
        SlurmEvent::Canceled => format!("{work} was canceled; the same command resumes it"),
        SlurmEvent::LeftRunning => {
            "the job goes on in Slurm; the same command collects its results, and --cancel ends it"
                .into()
        }
    };
    bar.suspend(|| print_note(note));
}
