//! The instances of a campaign: from files, folders and a manifest, each with its numbers of colors.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use trichrome_formats::{Manifest, Problem, Problems, ReadOptions, Source};

use super::error::CompareError;
use super::store::RESULTS;

/// What a folder of instances may hold beside them.
const NOT_INSTANCES: [&str; 9] =
    ["md", "map", "given", "cnf", "html", "pdf", "png", "svg", "jsonl"];

/// Finds the problems of a campaign in files, in folders and by a manifest.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CompareInputs {
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) manifest: Option<PathBuf>,
    pub(crate) color_counts: Vec<usize>,
    /// A search of a folder passes over these files and folders, which have other roles.
    pub(crate) ignored: Vec<PathBuf>,
}

impl CompareInputs {
    /// Takes these files, and those under these folders that may be instances.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Names a file with rows of `instance k [k…]`. Without other paths it names the files too, and
    /// otherwise it picks from their folders.
    pub fn manifest(self, path: impl Into<PathBuf>) -> Self {
        Self { manifest: Some(path.into()), ..self }
    }

    /// Sets the numbers of colors for the graphs that no manifest lists.
    pub fn colors(self, color_counts: impl IntoIterator<Item = usize>) -> Self {
        Self { color_counts: Vec::from_iter(color_counts), ..self }
    }

    /// Returns each puzzle once, and each graph with each of its numbers of colors. A file that was
    /// only found in a folder and cannot be read is left out, and `warn` is told so.
    pub fn read(
        &self,
        options: &ReadOptions,
        mut warn: impl FnMut(String),
    ) -> Result<Vec<Problem>, CompareError> {
        let manifest = self.manifest.as_deref().map(Manifest::read).transpose()?;
        let files = self.files(manifest.as_ref(), &mut warn)?;
        let options = if files.len() > 1 { options.clone().shared() } else { options.clone() };
        let mut all = Vec::new();
        for (path, is_named) in files {
            let opened = Problems::open_with(&Source::from_argument(path.clone()), &options);
            let problems: Result<Vec<_>, _> = opened.and_then(Iterator::collect);
            let problems = match problems {
                Ok(problems) => problems,
                Err(error) if is_named => return Err(error.into()),
                Err(error) => {
                    warn(format!("{error}; the file is left out"));
                    continue;
                }
            };
            let color_counts = self.color_counts_of(&path, manifest.as_ref());
            for problem in problems {
                problem.warnings().iter().for_each(|warning| warn(warning.to_string()));
                match problem.is_puzzle() || color_counts.is_empty() {
                    true => all.push(problem),
                    false => {
                        all.extend(color_counts.iter().map(|&k| problem.clone().with_colors(k)))
                    }
                }
            }
        }
        if all.is_empty() {
            return Err(CompareError::Unsuitable("the inputs hold no instance".into()));
        }
        Ok(all)
    }

    fn color_counts_of(&self, path: &Path, manifest: Option<&Manifest>) -> Vec<usize> {
        let listings = manifest.iter().flat_map(|manifest| manifest.listings_of(path));
        let listed = listings.flat_map(|it| &it.color_counts).copied().unique().collect_vec();
        if listed.is_empty() {
            self.color_counts.iter().copied().unique().collect()
        } else {
            listed
        }
    }

    /// Each file once, and whether the user has named it rather than its folder.
    fn files(
        &self,
        manifest: Option<&Manifest>,
        warn: &mut dyn FnMut(String),
    ) -> Result<Vec<(PathBuf, bool)>, CompareError> {
        let mut files = Vec::new();
        for input in &self.paths {
            if !input.is_dir() {
                files.push((input.clone(), true));
                continue;
            }
            // A manifest picks from a folder.
            let is_listed = |manifest: &Manifest, path| !manifest.listings_of(path).is_empty();
            let found = self.walk(input)?;
            let picked = found.iter().filter(|path| manifest.is_none_or(|it| is_listed(it, *path)));
            files.extend(picked.map(|path| (path.clone(), manifest.is_some())));
        }
        if let Some(manifest) = manifest {
            let used = files.iter().flat_map(|(file, _)| manifest.listings_of(file)).collect_vec();
            for listing in &manifest.listings {
                let path = manifest.path_of(listing);
                match (self.paths.is_empty(), path.is_file()) {
                    (true, true) => files.push((path, true)),
                    (true, false) => {
                        return Err(manifest
                            .error(listing, "is no file beside the manifest")
                            .into());
                    }
                    _ if used.contains(&listing) => {}
                    _ => warn(manifest.error(listing, "is none of the inputs").to_string()),
                }
            }
        }
        Ok(files
            .into_iter()
            .unique_by(|(path, _)| path.canonicalize().unwrap_or(path.clone()))
            .collect())
    }

    /// The files under `folder` that may be instances, in the order of their names.
    fn walk(&self, folder: &Path) -> Result<Vec<PathBuf>, CompareError> {
        let listed = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let listed = listed.map_err(CompareError::at(folder))?;
        let own = self.ignored.iter().chain(&self.manifest);
        let (own, mut files) =
            (own.filter_map(|path| path.canonicalize().ok()).collect_vec(), Vec::new());
        for entry in listed.into_iter().sorted_unstable_by_key(fs::DirEntry::file_name) {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
            let is_other = [".", "readme", "license"].iter().any(|start| name.starts_with(start))
                || name
                    .rsplit_once('.')
                    .is_some_and(|(_, extension)| NOT_INSTANCES.contains(&extension))
                || path.canonicalize().is_ok_and(|path| own.contains(&path))
                || path.join(RESULTS).exists();
            match entry.file_type() {
                _ if is_other => {}
                Ok(kind) if kind.is_dir() => files.extend(self.walk(&path)?),
                _ => files.extend(path.is_file().then_some(path)),
            }
        }
        Ok(files)
    }
}
