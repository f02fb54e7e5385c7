//! `trichrome decode`

use std::path::PathBuf;

use clap::Args;

use super::batch::Batch;
use super::batch_writer::{BatchWriter, Handled};
use super::exit::print_error;
use super::flags::OutputFlags;
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::decode::{DecodeError, DecodedMinimum, check_proof, decode_minimum};
use crate::encode::{ExportMap, Objective};
use crate::question::UnknownReason;
use crate::report::{
    Columns, CoverFinding, CoverReport, Finding, MinimumFinding, Subject, conflict_line,
};
use crate::task::cover::answer::CoverAnswer;
use crate::task::cover::export;
use crate::task::{Answer, Options, Status, Task};
use trichrome_formats::{CoverProblem, Source, StoredFile};

/// Turn another solver's answer to an export back into a checked coloring
#[derive(Args)]
#[command(after_help = "Example:\n  trichrome encode examples/newspaper.tsv -o puzzle.cnf\n  \
                        cadical puzzle.cnf | trichrome decode puzzle.cnf.map -")]
pub(super) struct DecodeVerb {
    /// The map that `encode` or `cover` wrote
    map: PathBuf,

    /// What the solver printed, or the solution file of an integer program, or `-` for standard input
    answer: PathBuf,

    /// The solver's LRAT proof, in text or binary, by which "unsatisfiable" is checked
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    output: OutputFlags,
}

/// What was decoded, or in words why it does not count, with the exit code for that.
type Judged<Found> = Result<Found, (String, Exit)>;

impl DecodeVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let [map, answer] = [self.map, self.answer].map(Source::from_argument);
        let proof = self.proof.map(Source::from_argument);
        Source::check_standard_input([&map, &answer].into_iter().chain(&proof))?;
        // In a pipe from `encode` through a solver, the map and the proof are whole only once an answer comes.
        let answer = &answer.awaited()?;
        let map = StoredFile::read(&map)?;
        if export::is_map(&map) {
            let problem = &export::read_map(map)?;
            let decoded = export::decode(
                problem,
                answer,
                proof.as_ref(),
                &Options::new().cancel(cancel.clone()),
            );
            return report_cover(problem, &judge(None, answer, decoded)?, &self.output, cancel);
        }
        let map = &ExportMap::of_file(map)?;
        let subject = Subject { problem: map.problem(), instance: &map.instance };
        let report = |statuses, columns, handle: &(dyn Fn(&mut BatchWriter) -> Handled + Sync)| {
            let batch =
                Batch { is_check: true, ..Batch::new(&self.output, statuses, columns, cancel)? };
            batch.run(&mut [Ok((map.problem().clone(), ()))].into_iter(), &|| {
                Box::new(|_, (), out| handle(out))
            })
        };
        if let Some(objective) = map.objective() {
            if let Some(proof) = proof {
                return Err(proof.error("only the answer to a CNF can have a --proof").into());
            }
            let found = judge(Some(subject), answer, decode_minimum(map, answer))?;
            let statuses = [Status::Optimal, Status::Bounded, Status::Uncolorable, Status::Unknown];
            return report(&statuses, Columns::for_minimum(), &|out| {
                report_minimum(subject, objective, &found, out)
            });
        }
        let decoded = crate::decode(map, answer).and_then(|found| {
            let proof =
                proof.filter(|_| matches!(found.status(), Status::Uncolorable | Status::Unique));
            let checked =
                proof.map(|proof| check_proof(map, &proof, &Options::new().cancel(cancel.clone())));
            Ok((found, checked.transpose()?.is_some()))
        });
        let (decoded, task) =
            (judge(Some(subject), answer, decoded)?, map.unknown_answer().question.task);
        report(task.statuses(), Columns::for_decoded(task), &|out| {
            report_answer(subject, map, &decoded, out)
        })
    }
}

/// Fails if `source` cannot be read. Any other fault in it is printed, and goes into the report.
fn judge<Found>(
    subject: Option<Subject<'_>>,
    source: &Source,
    decoded: Result<Found, DecodeError>,
) -> Result<Judged<Found>, Fatal> {
    let (cause, exit) = match (decoded, subject) {
        (Ok(found), _) => return Ok(Ok(found)),
        (Err(DecodeError::Input(error)), _) => return Err(error.into()),
        (Err(DecodeError::InvalidColoring(invalid)), Some(subject)) => {
            let conflict = conflict_line(subject, invalid.conflicts()[0]);
            (format!("it is invalid, or it answers another export: {conflict}"), Exit::Unexpected)
        }
        (Err(error @ DecodeError::Stopped), _) => (error.to_string(), Exit::Indefinite),
        (Err(error), _) => (error.to_string(), Exit::Unexpected),
    };
    print_error(source.error(&cause));
    Ok(Err((cause, exit)))
}

/// An answer comes with whether its proof has been checked.
fn report_answer(
    subject: Subject<'_>,
    map: &ExportMap,
    decoded: &Judged<(Answer, bool)>,
    out: &mut BatchWriter,
) -> Handled {
    let untrusted = map.unknown_answer();
    let (answer, fault, exit) = match decoded {
        Ok((answer, _)) if answer.is_definite() => (answer, None, Exit::Definite),
        Ok((answer, _)) => (answer, Some("the solver did not finish"), Exit::Indefinite),
        Err((cause, exit)) => (&untrusted, Some(cause.as_str()), *exit),
    };
    let has_proof = matches!(decoded, Ok((_, true)));
    out.report(subject).finish(&Finding {
        fault,
        is_decoded: true,
        has_proof,
        ..Finding::of(answer)
    })?;
    Ok((answer.status(), exit))
}

fn report_minimum(
    subject: Subject<'_>,
    objective: Objective,
    found: &Judged<DecodedMinimum>,
    out: &mut BatchWriter,
) -> Handled {
    let finding =
        MinimumFinding { objective, found: found.as_ref().map_err(|(cause, _)| cause.as_str()) };
    out.report(subject).finish(&finding)?;
    let exit = Exit::of_answer(matches!(finding.status(), Status::Optimal | Status::Uncolorable));
    Ok((finding.status(), found.as_ref().map_or_else(|(_, exit)| *exit, |_| exit)))
}

fn report_cover(
    problem: &CoverProblem,
    decoded: &Judged<(CoverAnswer, bool)>,
    flags: &OutputFlags,
    cancel: &Cancel,
) -> Result<Exit, Fatal> {
    let untrusted =
        CoverAnswer::unknown(Task::Solve, "an outside solver".into(), UnknownReason::Untrusted);
    let (finding, exit) = match decoded {
        Ok((answer, checked)) => (
            CoverFinding { checked: Some(*checked), ..CoverFinding::of(answer) },
            Exit::of_answer(answer.is_definite()),
        ),
        Err((cause, exit)) => (
            CoverFinding {
                checked: Some(false),
                fault: Some(cause),
                ..CoverFinding::of(&untrusted)
            },
            *exit,
        ),
    };
    let batch = Batch {
        is_check: true,
        ..Batch::new(flags, Task::Solve.statuses(), Columns::for_cover("checked", &[]), cancel)?
    };
    batch.run_batches(
        [()].into_iter(),
        |()| 0,
        || {
            |_, out: &mut BatchWriter<'_>| {
                CoverReport::new(out.layout, problem).finish(out, finding)?;
                out.count(finding.answer.status(), exit, || problem.name().into())
            }
        },
    )
}
