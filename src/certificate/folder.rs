//! The files of a certificate, and the numbered folders of a collection's.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use trichrome_verify::{CUBES, FORMULA, MANIFEST, PROOF, StoredCertificate, TREE};

/// All that a certificate may have in its folder, with the manifest first.
const PARTS: [&str; 5] = [MANIFEST, FORMULA, PROOF, TREE, CUBES];

/// Where the certificates of one run go.
pub(crate) struct OutputDir {
    root: PathBuf,
    /// The folders that held a certificate before.
    earlier: Vec<(u64, PathBuf)>,
}

impl OutputDir {
    pub(crate) fn new(root: &Path) -> Self {
        Self { root: root.into(), earlier: list_folders(root).unwrap_or_default() }
    }

    /// A warning, if certificates of an earlier run may outlast this one.
    pub(crate) fn warning(&self) -> Option<String> {
        let is_ours = |(_, folder): &(u64, PathBuf)| has_manifest(folder);
        let root = self.root.display();
        (self.earlier.iter().any(is_ours))
            .then(|| format!("{root} holds earlier certificates; any that is not replaced stays"))
    }

    /// The folder for an instance at `position`, or for one that stands alone.
    pub(crate) fn folder(&self, position: Option<u64>) -> Result<PathBuf, String> {
        let had_one = self.earlier.first().map(|(_, folder)| *folder == self.root);
        if had_one == Some(position.is_some()) {
            let root = self.root.display();
            return Err(format!(
                "{root} cannot hold both one certificate and those of a collection"
            ));
        }
        let folder =
            position.map_or_else(|| self.root.clone(), |at| numbered_folder(&self.root, at));
        check_is_free(&folder)
            .map_err(|error| format!("no certificate in {}: {error}", folder.display()))?;
        Ok(folder)
    }
}

/// The folder in `root` for the instance at `position` of a collection, counted from 1.
pub fn numbered_folder(root: &Path, position: u64) -> PathBuf {
    root.join(format!("{position:06}"))
}

/// The folders of the certificates in `root`, in order and with their positions: either `root` itself,
/// or the numbered folders of a collection.
pub fn list_folders(root: &Path) -> io::Result<Vec<(u64, PathBuf)>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(root)? {
        let path = entry?.path();
        let position = path.file_name().and_then(|name| name.to_str()?.parse().ok());
        folders
            .extend(position.filter(|&at| path == numbered_folder(root, at)).map(|at| (at, path)));
    }
    folders.sort_unstable();
    let is_one = PARTS.iter().any(|name| root.join(name).exists());
    match (root.join(MANIFEST).exists(), folders.is_empty()) {
        (true, false) => {
            Err(io::Error::other("it holds both a certificate and those of a collection"))
        }
        (_, true) if is_one => Ok(vec![(1, root.into())]),
        _ => Ok(folders),
    }
}

/// Whether `folder` has a manifest that starts as ours do, whatever state the rest is in.
fn has_manifest(folder: &Path) -> bool {
    let (file, mut start) = (File::open(folder.join(MANIFEST)), String::new());
    let read = file.and_then(|file| file.take(48).read_to_string(&mut start));
    read.is_ok() && start.contains(StoredCertificate::FORMAT)
}

/// Fails if a certificate in `target` would replace a file that is not an earlier certificate's.
fn check_is_free(target: &Path) -> io::Result<()> {
    let taken = PARTS.into_iter().find(|name| target.join(name).exists());
    match taken.filter(|_| !has_manifest(target)) {
        Some(name) => {
            Err(io::Error::other(format!("it has a {name} that is no part of a certificate")))
        }
        None if target.is_file() => Err(io::ErrorKind::NotADirectory.into()),
        None if list_folders(target).is_ok_and(|all| all.iter().any(|(_, one)| one != target)) => {
            Err(io::Error::other("it holds the certificates of a collection"))
        }
        None => Ok(()),
    }
}

/// A temporary folder in which a certificate is put together.
pub(super) struct Staging {
    temporary: TempDir,
    target: PathBuf,
    /// Whether the target was made for this certificate.
    is_new: bool,
}

impl Staging {
    /// An earlier certificate in `target` will be replaced, but no other file.
    pub(super) fn new(target: &Path) -> io::Result<Self> {
        check_is_free(target)?;
        let is_new = !target.exists();
        fs::create_dir_all(target)?;
        Ok(Self {
            temporary: TempDir::with_prefix_in(".trichrome-", target)?,
            target: target.into(),
            is_new,
        })
    }

    pub(super) fn path(&self) -> &Path {
        self.temporary.path()
    }

    /// Moves the files to the target. The old manifest goes first and the new one comes last, so that
    /// a mixture of old and new files never has one.
    pub(super) fn publish(&self) -> io::Result<()> {
        let unless_absent = |result: io::Result<()>| match result {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result,
        };
        for path in PARTS.map(|name| self.target.join(name)) {
            unless_absent(if path.is_dir() {
                fs::remove_dir_all(path)
            } else {
                fs::remove_file(path)
            })?;
        }
        for name in PARTS.into_iter().rev() {
            unless_absent(fs::rename(self.path().join(name), self.target.join(name)))?;
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.path());
        if self.is_new {
            // This succeeds only if nothing was published.
            let _ = fs::remove_dir(&self.target);
        }
    }
}
