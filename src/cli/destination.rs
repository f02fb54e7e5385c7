//! Where a generated file goes: standard output or a file, gzipped by its extension.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Exit, Fatal};
use crate::atomic_file::{self, PendingFile, cannot_write};
use crate::budget::Cancel;

/// What the content is written to.
pub(super) type Out<'a> = BufWriter<Interruptible<'a>>;

type WriteContent<'a> = Box<dyn FnOnce(&mut Out<'_>) -> io::Result<()> + 'a>;

/// Writes to `path`, which gets its name on being published, or else to standard output. An error
/// names the file.
pub(super) fn write_pending(
    path: Option<&Path>,
    cancel: &Cancel,
    content: WriteContent<'_>,
) -> io::Result<PendingFile> {
    let write_to = |inner: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(1 << 16, Interruptible { inner, cancel });
        content(&mut out).and_then(|()| out.flush())
    };
    let pending = match path {
        None => write_to(&mut io::stdout().lock()).map(|()| PendingFile::default()),
        Some(path) if path.extension() == Some("gz".as_ref()) => atomic_file::write(path, |file| {
            let mut packed = GzEncoder::new(file, Compression::new(3));
            write_to(&mut packed).and_then(|()| packed.try_finish())
        }),
        Some(path) => atomic_file::write(path, |file| write_to(file)),
    };
    pending.map_err(|error| cannot_write(path.unwrap_or("the output".as_ref()), error))
}

/// Writes an export and any map. Neither gets its name until both are whole. For a stream, the map
/// comes first, since the solver at the other end may finish before this program does.
pub(super) fn write_with_map(
    (file, export): (Option<&Path>, WriteContent<'_>),
    (map_file, map): (Option<&Path>, WriteContent<'_>),
    cancel: &Cancel,
) -> io::Result<()> {
    let mut pending_map =
        map_file.map(|path| write_pending(Some(path), cancel, map)).transpose()?;
    if file.is_none_or(atomic_file::is_stream) {
        pending_map.take().map(PendingFile::publish).transpose()?;
    }
    let pending = write_pending(file, cancel, export)?;
    [pending].into_iter().chain(pending_map).try_for_each(PendingFile::publish)
}

/// Writes `content` to the file, or else to standard output. A closed pipe is not an error.
pub(super) fn write_output(
    file: Option<&Path>,
    cancel: &Cancel,
    content: impl FnOnce(&mut Out<'_>) -> io::Result<()>,
) -> Result<Exit, Fatal> {
    let file = file.filter(|path| *path != "-");
    match write_pending(file, cancel, Box::new(content)).and_then(PendingFile::publish) {
        _ if cancel.is_canceled() => Ok(Exit::Interrupted),
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(Exit::Definite),
    }
}

/// A writer that fails after Ctrl-C, so that a temporary file is cleaned up as after any error.
pub(super) struct Interruptible<'a> {
    inner: &'a mut dyn Write,
    cancel: &'a Cancel,
}

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.cancel.is_canceled() {
            Err(io::Error::other("interrupted"))
        } else {
            self.inner.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
