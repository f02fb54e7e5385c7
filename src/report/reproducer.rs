//! An instance on which a backend goes wrong, saved with the command that shows it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use trichrome_encodings::col;
use trichrome_model::Instance;

use crate::atomic_file;

/// Saves `instance` in `folder`, under a name taken from its content. `arguments` are those that
/// `trichrome` needs beside the file and `-k`.
pub(crate) fn save_reproducer(
    folder: &Path,
    origin: &str,
    instance: &Instance,
    arguments: &[String],
) -> io::Result<PathBuf> {
    let mut graph = Vec::new();
    col::write(&mut graph, instance, &[])?;
    let mut hasher = DefaultHasher::new();
    (&graph, instance.color_count(), arguments).hash(&mut hasher);
    let name = format!("trichrome-fault-{:016x}.col", hasher.finish());

    let colors = instance.color_count().to_string();
    let words = arguments.iter().map(String::as_str).chain([&name, "-k", &colors]);
    let command = shlex::try_join(words).map_err(io::Error::other)?;
    let path = folder.join(&name);
    let comments = [
        format!("A backend went wrong on {origin}. To see it again:"),
        format!("trichrome {command}"),
    ];
    atomic_file::write(&path, |file| col::write(file, instance, &comments))?.publish()?;
    Ok(path)
}
