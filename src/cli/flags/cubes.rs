//! The flags that split one instance into cubes.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{RangedU64ValueParser, TypedValueParser};

use super::slurm::SlurmFlags;
use super::values::seconds;
use crate::cli::exit::print_note;
use crate::cli::{Exit, Fatal, writable};
use crate::cubes;
use crate::question::{CubeOptions, MAX_CUBES};

pub(in crate::cli) fn cube_count() -> impl TypedValueParser<Value = usize> {
    RangedU64ValueParser::new().range(1..=MAX_CUBES as u64)
}

#[derive(Args)]
#[command(next_help_heading = "Cube and conquer")]
pub(in crate::cli) struct CubeFlags {
    /// Split the instance into about N parts, for all cores or a cluster
    #[arg(long, value_name = "N", value_parser = cube_count())]
    cubes: Option<usize>,

    /// Keep the finished cubes here, so that the same command resumes
    #[arg(long, value_name = "DIR", requires = "cubes")]
    out: Option<PathBuf>,

    /// Split a cube again after this long; its parts get twice the time [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "cubes")]
    cube_time: Option<Duration>,

    #[command(flatten)]
    slurm: SlurmFlags,
}

impl CubeFlags {
    /// Cancels the Slurm job, if that is all that is asked.
    pub(in crate::cli) fn cancel_job(&self) -> Result<Option<Exit>, Fatal> {
        let Some(folder) = self.out.as_deref().filter(|_| self.slurm.cancel) else {
            return Ok(None);
        };
        print_note(format!("tasks canceled: {}", cubes::slurm::job_of(folder)?.cancel()?));
        Ok(Some(Exit::Definite))
    }

    /// The cubes that are asked for, of so many inputs.
    pub(in crate::cli) fn options(&self, input_count: usize) -> Result<Option<CubeOptions>, Fatal> {
        let slurm = self.slurm.options()?;
        if slurm.is_some() && self.out.is_none() {
            return Err(
                "--engine slurm needs --cubes, and --out with a folder that the nodes share".into(),
            );
        } else if self.out.is_some() && input_count > 1 {
            return Err("--out keeps the cubes of one input".into());
        }
        self.out.as_deref().map(writable::check_folder).transpose()?;
        Ok(self.cubes.map(CubeOptions::new).map(|usual| CubeOptions {
            folder: self.out.clone(),
            time_limit: self.cube_time.unwrap_or(usual.time_limit),
            slurm,
            ..usual
        }))
    }
}
