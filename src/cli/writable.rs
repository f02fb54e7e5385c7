//! Tries the paths that a verb will write to, before it does any work. Nothing is left behind.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

use super::Fatal;
use crate::atomic_file::{self, cannot_write, is_stream};

/// Each of the `outputs` must be writable, and none may be another file that is read or written.
pub(super) fn check_outputs<'a>(
    inputs: impl Iterator<Item = &'a PathBuf>,
    outputs: &[&Path],
) -> Result<(), Fatal> {
    let identity = |path: &Path| path.canonicalize().or_else(|_| path::absolute(path)).ok();
    let mut taken: Vec<_> = inputs.map(|path| identity(path)).collect();
    for output in outputs.iter().filter(|&&path| path != "-" && !is_stream(path)) {
        if taken.contains(&identity(output)) {
            let output = output.display();
            return Err(format!("{output} is in use as another file of this command").into());
        }
        taken.push(identity(output));
    }
    Ok(outputs.iter().copied().try_for_each(check_file)?)
}

/// Checks that a file can be written at `path`. `-` stands for standard output.
pub(super) fn check_file(path: &Path) -> io::Result<()> {
    let attempt = || match fs::metadata(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        // Opening a named pipe would wait for its reader, and closing it would end that reader.
        found if is_stream(path) => found.map(drop),
        _ if path.to_string_lossy().ends_with(path::is_separator) => {
            Err(ErrorKind::IsADirectory.into())
        }
        _ => atomic_file::create(path).map(drop),
    };
    if path == "-" { Ok(()) } else { attempt().map_err(|error| cannot_write(path, error)) }
}

/// Checks that files can be written in the folder `path`. It and its parents need not exist yet.
pub(super) fn check_folder(path: &Path) -> io::Result<()> {
    let attempt = || {
        for folder in path::absolute(path)?.ancestors() {
            match fs::symlink_metadata(folder) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(error),
                Ok(_) if !folder.is_dir() => return Err(ErrorKind::NotADirectory.into()),
                Ok(_) => return atomic_file::create(&folder.join(".trichrome-trial")).map(drop),
            }
        }
        Err(ErrorKind::NotFound.into())
    };
    attempt().map_err(|error| cannot_write(path, error))
}
