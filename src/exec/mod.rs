//! Work that is done outside the calling thread: in worker processes, in outside programs, on all
//! cores of this machine, or on a Slurm cluster. Nothing here knows what the work is.

mod local;
mod program;
mod protocol;
mod shard;
mod slurm;
pub(crate) mod usage;
mod worker;
mod worker_handle;
mod worker_program;

pub(crate) use local::{core_count, run_locally};
pub(crate) use program::run_to_end;
pub(crate) use protocol::{WORKER_VERB, WorkerJob, lock};
pub use shard::{Shard, ShardError};
pub use slurm::{SbatchOption, SlurmError, SlurmEvent, SlurmOptions};
pub(crate) use slurm::{ShardedWork, SlurmJob};
pub(crate) use worker::ParentLink;
pub(crate) use worker_handle::{WorkerError, WorkerHandle};
pub use worker_program::WorkerProgram;
