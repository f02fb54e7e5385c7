//! What a parent and its worker process say to each other over the worker's standard streams.
//!
//! The parent starts `trichrome worker KIND`, and the worker writes a greeting. The parent then sends
//! one packed instance and one job at a time, and the worker sends one or more replies to each.
//!
//! Both sides block on their pipes directly, since waking a second thread for each message would
//! cost more than solving a puzzle. Each side has a slow watchdog thread instead.

use std::io::{self, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The hidden verb that makes the `trichrome` program a worker.
pub(crate) const WORKER_VERB: &str = "worker";

/// The worker's output starts with this, so that another program or version is never misread.
pub(super) const GREETING: &str = concat!("trichrome ", env!("CARGO_PKG_VERSION"), " worker\n");

/// What a worker is asked to do with an instance. One worker does jobs of one kind.
pub(crate) trait WorkerJob: Serialize + DeserializeOwned {
    /// The word that follows [`WORKER_VERB`] for a worker that does such jobs.
    const KIND: &'static str;

    /// Whether each worker gets a folder for its standard error and for its temporary files, which a
    /// killed worker cannot remove. A failure then quotes the last line of its standard error.
    const USES_SCRATCH_FOLDER: bool = false;

    type Reply: Serialize + DeserializeOwned;
}

pub(super) fn expect_greeting(input: &mut impl Read) -> io::Result<()> {
    let mut greeting = [0; GREETING.len()];
    match input.read_exact(&mut greeting) {
        Ok(()) if greeting == GREETING.as_bytes() => Ok(()),
        _ => Err(io::Error::other(format!("it did not start as \"{}\"", GREETING.trim_end()))),
    }
}

/// A message is its length in eight bytes, then its `postcard` encoding.
pub(super) fn write_message(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut bytes = postcard::to_extend(message, vec![0; 8]).map_err(io::Error::other)?;
    let length = bytes.len() as u64 - 8;
    bytes[..8].copy_from_slice(&length.to_le_bytes());
    output.write_all(&bytes)
}

pub(super) fn read_message<Message: DeserializeOwned>(
    input: &mut impl Read,
) -> io::Result<Message> {
    let mut length = [0; 8];
    input.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    let mut bytes = Vec::with_capacity(length.min(1 << 16) as usize);
    input.take(length).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

/// Locks what a thread shares with its watchdog, even after a panic.
pub(crate) fn lock<Shared>(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
