//! Why a campaign cannot go on.

use std::io;
use std::path::{Path, PathBuf};

use trichrome_formats::InputError;

use crate::exec::SlurmError;

/// Why a campaign cannot go on. A run that crashes or runs out of time is a row, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CompareError {
    /// The options do not fit each other, the instances or this machine.
    #[error("{0}")]
    Unsuitable(String),
    /// An input, a stored plan or a line of the results is not what it should be.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The folder belongs to a campaign with other instances or options.
    #[error(transparent)]
    DifferentCampaign(InputError),
    /// Another process is writing to this file of results.
    #[error("{}: another campaign is writing to it", .0.display())]
    Busy(PathBuf),
    /// This file or folder cannot be read or written.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// A worker process cannot be started.
    #[error("cannot start a worker: {0}")]
    Worker(io::Error),
    /// Slurm cannot be reached, or has refused or lost the job.
    #[error(transparent)]
    Slurm(#[from] SlurmError),
}

impl CompareError {
    /// Returns a function that makes an error about `path` of an I/O error.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |error| Self::Io(path.into(), error)
    }
}

/// Says what is wrong with the file at `path`.
pub(super) fn file_error(path: &Path, line: Option<u64>, cause: impl ToString) -> InputError {
    InputError::new(&path.to_string_lossy().into(), line, cause)
}
