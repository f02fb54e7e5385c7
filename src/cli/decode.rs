//! `trichrome decode`

use std::path::PathBuf;

use clap::Args;

use super::batch::Batch;
use super::batch_writer::{BatchWriter, Handled};
use super::exit::print_error;
use super::flags::OutputFlags;
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::decode::DecodeError;
use crate::encode::ExportMap;
use crate::report::{Columns, Finding, Subject, conflict_line};
use crate::task::Answer;
use trichrome_formats::Source;

/// Turn another solver's answer to an export back into a checked coloring
#[derive(Args)]
#[command(after_help = "Example:\n  trichrome encode examples/newspaper.tsv -o puzzle.cnf\n  \
                        cadical puzzle.cnf | trichrome decode puzzle.cnf.map -")]
pub(super) struct DecodeVerb {
    /// The map that `encode` wrote
    map: PathBuf,

    /// What the solver printed, or `-` for standard input
    answer: PathBuf,

    #[command(flatten)]
    output: OutputFlags,
}

impl DecodeVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let sources = [self.map, self.answer].map(Source::from_argument);
        Source::check_standard_input(sources.iter())?;
        // In a pipe from `encode` through a solver, the map is whole only once an answer comes.
        let answer = sources[1].clone().awaited()?;
        let map = ExportMap::read(&sources[0])?;
        let decoded = match crate::decode(&map, &answer) {
            Err(DecodeError::Input(error)) => return Err(error.into()),
            decoded => decoded,
        };
        let task = map.unknown_answer().question.task;
        let batch = Batch::new(&self.output, task.statuses(), Columns::for_decoded(task), cancel)?;
        let (items, batch) = ([Ok((map.problem().clone(), ()))], Batch { is_check: true, ..batch });
        batch.run(&mut items.into_iter(), &|| {
            Box::new(|_, (), out| report(&map, &answer, &decoded, out))
        })
    }
}

fn report(
    map: &ExportMap,
    source: &Source,
    decoded: &Result<Answer, DecodeError>,
    out: &mut BatchWriter,
) -> Handled {
    let subject = Subject { problem: map.problem(), instance: &map.instance };
    let concluded = decoded.as_ref().map_err(|error| match error {
        DecodeError::Invalid(invalid) => {
            let conflict = conflict_line(subject, invalid.conflicts()[0]);
            format!("it is invalid, or it answers another export: {conflict}")
        }
        other => other.to_string(),
    });
    let untrusted = map.unknown_answer();
    let (answer, fault, exit) = match &concluded {
        Ok(answer) if answer.is_definite() => (*answer, None, Exit::Definite),
        Ok(answer) => (*answer, Some("the solver did not finish"), Exit::Indefinite),
        Err(cause) => {
            print_error(source.error(cause));
            (&untrusted, Some(cause.as_str()), Exit::Unexpected)
        }
    };
    out.report(subject).finish(&Finding { fault, is_decoded: true, ..Finding::of(answer) })?;
    Ok((answer.status(), exit))
}
