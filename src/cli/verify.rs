//! `trichrome verify`

use std::fmt::Display;
use std::path::PathBuf;

use clap::Args;
use itertools::{EitherOrBoth, Itertools};
use trichrome_formats::Problem;

use super::batch::Batch;
use super::batch_writer::{BatchWriter, Handled};
use super::flags::{InputFlags, OutputFlags, ThreadFlags};
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::certify::numbered_folder;
use crate::question::{Options, Status};
use crate::report::{Columns, Subject, VERIFY_FIELDS, Verification, options_as_flags};
use crate::verify::{Certificate, VerifyError, list_folders};

/// Does this certificate hold?
#[derive(Args)]
#[command(
    after_help = "Example:\n  trichrome unique examples/book.txt --certificate evidence --summary\n  \
                        trichrome verify evidence --input examples/book.txt"
)]
pub(super) struct VerifyVerb {
    /// The folder that --certificate wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Confirm too that it is about this input, and that each of its instances has a certificate
    #[arg(long = "input", value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    threads: ThreadFlags,

    #[command(flatten)]
    flags: InputFlags,

    #[command(flatten)]
    output: OutputFlags,
}

/// A certificate, or why there is none, and the user's instance that it should be about.
struct VerifyInput {
    folder: PathBuf,
    certificate: Result<Certificate, VerifyError>,
    input: Option<Problem>,
}

impl VerifyVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let root = &self.folder;
        let in_root = |cause: &dyn Display| format!("{}: {cause}", root.display());
        let folders = list_folders(root).map_err(|error| in_root(&error))?;
        if folders.is_empty() {
            return Err(in_root(&"there is no certificate in this folder").into());
        }
        // The certificates of a collection share the threads, and the cubes of a lone one do.
        let threads = if folders.len() == 1 { self.threads.count() } else { 1 };
        let has_input = !self.inputs.is_empty();
        let inputs = (1..).zip(self.flags.problems(&self.inputs, None, None)?);
        let paired =
            folders.into_iter().merge_join_by(inputs, |(own, _), (position, _)| own.cmp(position));
        let items = &mut paired.map(|pair| match pair {
            EitherOrBoth::Both((_, folder), (_, input)) => Ok(open(folder, Some(input?), None)),
            EitherOrBoth::Left((_, folder)) => {
                Ok(open(folder, None, has_input.then_some("the input has no instance for it")))
            }
            EitherOrBoth::Right((position, input)) => {
                let flaw = "there is no certificate for this instance";
                Ok(open(numbered_folder(root, position), Some(input?), Some(flaw)))
            }
        });
        let statuses = [Status::Verified, Status::Rejected];
        let batch = Batch::new(&self.output, &statuses, Columns::with(VERIFY_FIELDS), cancel)?;
        let options = &Options::new().cancel(cancel.clone()).threads(threads);
        let batch = Batch { threads: self.threads.count(), is_check: true, ..batch };
        batch.run(items, &|| Box::new(|problem, item, out| verify(problem, item, out, options)))
    }
}

/// Opens the certificate in `folder`, unless it has a `flaw` already. Returns it with the problem to
/// report it under.
fn open(folder: PathBuf, input: Option<Problem>, flaw: Option<&str>) -> (Problem, VerifyInput) {
    let certificate = match flaw {
        Some(flaw) => Err(VerifyError::OtherProblem(flaw.into())),
        None => Certificate::open(&folder),
    };
    let own = certificate.as_ref().ok().map(|certificate| certificate.problem().clone());
    // The user's input comes first, since the name stored in a certificate could be anything.
    let colors = own.as_ref().and_then(|own| Some(own.instance().ok()?.color_count()));
    let theirs = input.clone().map(|input| input.with_colors_unless_set(colors.unwrap_or(0)));
    let problem = theirs.into_iter().chain(own).find(|problem| problem.instance().is_ok());
    let problem = problem.unwrap_or_else(|| Problem::unknown(&folder.to_string_lossy()));
    (problem, VerifyInput { folder, certificate, input })
}

fn verify(
    problem: &Problem,
    item: VerifyInput,
    out: &mut BatchWriter,
    options: &Options,
) -> Handled {
    let (certificate, input) = (item.certificate.as_ref(), item.input.as_ref());
    let result = certificate.map_err(Clone::clone).and_then(|one| one.verify(input, options));
    let (status, exit) = match result {
        Ok(()) => (Status::Verified, Exit::Definite),
        Err(VerifyError::Stopped(_)) => (Status::Unknown, Exit::Indefinite),
        Err(_) => (Status::Rejected, Exit::Unexpected),
    };
    let verification = Verification {
        folder: &item.folder,
        status,
        certificate: certificate.ok(),
        input: input.map(Problem::name),
        reason: result.err().map(|error| options_as_flags(&error.to_string()).to_string()),
    };
    out.report(Subject { problem, instance: &problem.instance()? }).finish(&verification)?;
    Ok((status, exit))
}
