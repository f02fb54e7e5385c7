//! How the library starts the `trichrome` program, which does its work in other processes.

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use super::protocol::WORKER_VERB;

/// The command that starts the `trichrome` program of this version. Its path converts into one.
#[derive(Clone, Debug)]
pub struct WorkerProgram {
    path: PathBuf,
    arguments: Vec<OsString>,
}

impl WorkerProgram {
    /// A program that acts as `trichrome` after these first `arguments`, such as an interpreter
    /// with its script.
    pub fn new(
        path: impl Into<PathBuf>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        Self { path: path.into(), arguments: arguments.into_iter().map(Into::into).collect() }
    }

    /// The words of the command line that starts a worker of this `kind`.
    pub(crate) fn words(&self, kind: &str) -> Vec<OsString> {
        [&[self.path.clone().into()], &self.arguments[..], &[WORKER_VERB.into(), kind.into()]]
            .concat()
    }

    pub(super) fn command(&self, kind: &str) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.words(kind)[1..]);
        command
    }
}

impl<Path: Into<PathBuf>> From<Path> for WorkerProgram {
    fn from(path: Path) -> Self {
        Self { path: path.into(), arguments: Vec::new() }
    }
}

impl fmt::Display for WorkerProgram {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(out)
    }
}
