//! `trichrome worker KIND`, the hidden verb by which the program works for another process.

use std::ffi::OsString;
use std::fs;

use super::exit::{Exit, Fatal, finish_output};
use super::own_program;
use crate::backend::{CoverJob, SearchJob};
use crate::budget::Cancel;
use crate::campaign::{self, ARRAY_TASK, CompareOptions, Executor, MeasureJob};
use crate::cubes::slurm::{CUBE_TASK, run_task};
use crate::exec::WorkerJob;
use crate::task::{Options, search_for_cubes};

/// Does the work that the `arguments` after the verb name.
pub(super) fn serve(arguments: &[OsString], on_signal: fn() -> Cancel) -> Result<Exit, Fatal> {
    // Without this, a process started through /proc/self/exe would be listed as "exe".
    let _ = fs::write("/proc/self/comm", "trichrome");
    let served = match arguments {
        [kind] if kind == SearchJob::KIND => SearchJob::serve(),
        [kind] if kind == CoverJob::KIND => CoverJob::serve(),
        [kind] if kind == MeasureJob::KIND => MeasureJob::serve(&own_program::running()),
        [kind, folder, id, threads, shard] if kind == ARRAY_TASK => {
            let (submitted_id, cancel) = (Some(id.to_string_lossy().into()), on_signal());
            let options = CompareOptions::new(folder, own_program::running())
                .executor(Executor::Shard(shard.to_string_lossy().parse()?))
                .threads(threads.to_string_lossy().parse()?)
                .cancel(cancel.clone());
            campaign::run_array_task(&CompareOptions { submitted_id, ..options })?;
            return finish_output(Ok(()), Exit::Definite, &cancel);
        }
        [kind, folder, threads, shard] if kind == CUBE_TASK => {
            let cancel = on_signal();
            let options =
                Options::new().worker_program(own_program::running()).cancel(cancel.clone());
            let options = &options.threads(threads.to_string_lossy().parse()?);
            run_task(folder.into(), shard.to_string_lossy().parse()?, options, search_for_cubes)?;
            return finish_output(Ok(()), Exit::Definite, &cancel);
        }
        _ => return Err("this verb is for trichrome's own use, by the same version".into()),
    };
    // Serving jobs fails only when the parent is gone, and then nobody is listening.
    Ok(if served.is_ok() { Exit::Definite } else { Exit::BadInput })
}
