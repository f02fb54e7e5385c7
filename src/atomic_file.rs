//! A file that appears under its name only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A fully written file that still has its temporary name. Files that belong together are all
/// written before any is published. Dropping it unpublished leaves nothing behind.
#[derive(Default)]
pub(crate) struct PendingFile(Option<(TempPath, PathBuf)>);

/// Whether `path` is a device or a pipe, which is written to directly and never replaced.
pub(crate) fn is_stream(path: &Path) -> bool {
    let is_descriptor = path.starts_with("/dev/fd") || path == Path::new("/dev/stdout");
    is_descriptor || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Writes `content` to a temporary name beside `target`.
pub(crate) fn write(
    target: &Path,
    content: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<PendingFile> {
    let (file, pending) = create(target)?;
    let mut file = BufWriter::new(file);
    content(&mut file)?;
    let file = file.into_inner()?;
    // Some file systems report a full disk only now.
    pending.0.iter().try_for_each(|_| file.sync_data())?;
    Ok(pending)
}

/// Opens an empty file with a temporary name beside `target`, or `target` itself if it is a stream.
pub(crate) fn create(target: &Path) -> io::Result<(File, PendingFile)> {
    if is_stream(target) {
        return Ok((File::options().append(true).open(target)?, PendingFile(None)));
    } else if target.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // A symbolic link is resolved, so that its target is replaced and the link stays.
    let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(".trichrome-").suffix(".part");
    // With `make_in` the file gets ordinary permissions, and errors omit the temporary name.
    let folder = target.parent().unwrap_or(&target);
    let (file, path) = builder.make_in(folder, |path| File::create_new(path))?.into_parts();
    Ok((file, PendingFile(Some((path, target)))))
}

impl PendingFile {
    pub(crate) fn publish(self) -> io::Result<()> {
        let Some((temporary, target)) = self.0 else { return Ok(()) };
        temporary.persist(&target).map_err(|failure| cannot_write(&target, failure.error))
    }
}

/// Adds the file's name to an error in writing it.
pub(crate) fn cannot_write(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}
