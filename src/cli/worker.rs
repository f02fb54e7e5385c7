//! `trichrome worker KIND`, the hidden verb by which the program works for another process.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

use super::exit::{Exit, Fatal, finish_output};
use crate::backend::SearchJob;
use crate::budget::Cancel;
use crate::campaign::{self, ARRAY_TASK, CompareOptions, Executor, MeasureJob};
use crate::exec::WorkerJob;

/// A path by which this process can start the very build that it runs. On Linux it holds even after
/// the program's file has been replaced, as may happen in a long campaign.
pub(super) fn own_executable() -> PathBuf {
    let own = PathBuf::from("/proc/self/exe");
    if own.exists() { own } else { std::env::current_exe().unwrap_or("trichrome".into()) }
}

/// Does the work that the `arguments` after the verb name.
pub(super) fn serve(arguments: &[OsString], on_signal: fn() -> Cancel) -> Result<Exit, Fatal> {
    // Without this, a process started through `own_executable` would be listed as "exe".
    let _ = fs::write("/proc/self/comm", "trichrome");
    let served = match arguments {
        [kind] if kind == SearchJob::KIND => SearchJob::serve(),
        [kind] if kind == MeasureJob::KIND => MeasureJob::serve(&own_executable()),
        [kind, folder, id, threads, shard] if kind == ARRAY_TASK => {
            let (submitted_id, cancel) = (Some(id.to_string_lossy().into()), on_signal());
            let options = CompareOptions::new(folder, own_executable())
                .executor(Executor::Shard(shard.to_string_lossy().parse()?))
                .threads(threads.to_string_lossy().parse()?)
                .cancel(cancel.clone());
            campaign::run_array_task(&CompareOptions { submitted_id, ..options })?;
            return finish_output(Ok(()), Exit::Definite, &cancel);
        }
        _ => return Err("this verb is for trichrome's own use, by the same version".into()),
    };
    // Serving jobs fails only when the parent is gone, and then nobody is listening.
    Ok(if served.is_ok() { Exit::Definite } else { Exit::BadInput })
}
