//! How this process starts another of itself.

use std::path::Path;
use std::sync::OnceLock;

use crate::exec::WorkerProgram;

/// The command by which a host, such as Python, runs this program, if it has one.
pub(super) static HOST: OnceLock<WorkerProgram> = OnceLock::new();

/// A command that also holds on other machines that share its files.
pub(super) fn installed() -> WorkerProgram {
    let own = || std::env::current_exe().unwrap_or("trichrome".into()).into();
    HOST.get().cloned().unwrap_or_else(own)
}

/// A command for the very build that is running. On Linux it holds even after the program's file
/// has been replaced, as may happen in a long campaign.
pub(super) fn running() -> WorkerProgram {
    let own = Path::new("/proc/self/exe");
    if HOST.get().is_none() && own.exists() { own.into() } else { installed() }
}
