//! What the verbs that write certificates share.

use std::io;
use std::path::{Path, PathBuf};

use trichrome_formats::{InputError, Problem};

use super::exit::{Exit, print_error, print_warning};
use super::writable;
use crate::certificate::folder::OutputDir;
use crate::certify::CertifyError;

/// The folder of `--certificate`, if it can be written to.
pub(super) fn open_folder(root: &Path) -> io::Result<OutputDir> {
    writable::check_folder(root)?;
    let folder = OutputDir::new(root);
    folder.warning().into_iter().for_each(print_warning);
    Ok(folder)
}

/// Pairs each of the `problems` of so many inputs with its folder in `output_dir`, if there is one.
pub(super) fn with_folders(
    problems: impl Iterator<Item = Result<Problem, InputError>>,
    input_count: usize,
    output_dir: Option<OutputDir>,
) -> impl Iterator<Item = Result<(Problem, Option<PathBuf>), InputError>> {
    (1..).zip(problems).map(move |(position, reading)| {
        let problem = reading?;
        let position = (input_count > 1 || problem.is_one_of_many()).then_some(position);
        let folder = output_dir.as_ref().map(|output_dir| output_dir.folder(position)).transpose();
        let folder = folder.map_err(|cause| problem.error(cause))?;
        Ok((problem, folder))
    })
}

/// Prints why `problem` got no certificate in `folder`, and returns the exit code for that.
pub(super) fn report_failure(problem: &Problem, folder: &Path, error: &CertifyError) -> Exit {
    print_error(problem.error(format!("no certificate in {}: {error}", folder.display())));
    match error {
        CertifyError::NoClaim(_) | CertifyError::Stopped | CertifyError::NoEvidence => {
            Exit::Indefinite
        }
        CertifyError::Input(_) | CertifyError::TooLarge(_) | CertifyError::Io(_) => Exit::BadInput,
        CertifyError::Contradiction(_) => Exit::Fault,
    }
}
