//! Does a job for batches of classic puzzles: all of a batch at once, and then what is left one by one.

use std::io;

use trichrome_formats::{InputItem, Problem, PuzzleBatch};

use super::batch;
use super::batch_writer::{BatchWriter, Piece};
use super::exit::Exit;
use super::job_runner::JobRunner;
use crate::bulk::{BulkSolver, PuzzleOutcome, ReadItem, ReportTemplates, batch_weight};
use crate::report::{Finding, Subject};
use crate::task::Answer;

pub(super) struct BulkRunner<'a> {
    bulk: BulkSolver,
    job_runner: JobRunner<'a>,
    templates: ReportTemplates,
}

pub(super) fn weight(item: &ReadItem) -> usize {
    match item {
        Ok(InputItem::Batch(batch)) => batch_weight(batch),
        Ok(InputItem::One(problem)) => batch::weight(problem),
        Err(_) => 0,
    }
}

impl<'a> BulkRunner<'a> {
    pub(super) fn new(job_runner: JobRunner<'a>) -> Self {
        let (task, options) = (job_runner.job.task, &job_runner.job.options);
        Self {
            bulk: BulkSolver::new(task, options),
            job_runner,
            templates: ReportTemplates::new(task),
        }
    }

    pub(super) fn run(&mut self, items: Vec<ReadItem>, writer: &mut BatchWriter) -> io::Result<()> {
        let mut outcomes = self.bulk.solve_items(&items);
        let mut alone = |problem: &Problem, writer: &mut BatchWriter<'_>| {
            writer.handle(problem, |writer| self.job_runner.answer(problem, None, writer))
        };
        for item in items {
            match item {
                Err(error) => writer.send(Piece::Error(error))?,
                Ok(InputItem::One(problem)) => alone(&problem, writer)?,
                Ok(InputItem::Batch(batch)) => {
                    let own = outcomes.split_off(..batch.puzzles.len());
                    for (index, outcome) in own.expect("each puzzle has one").iter().enumerate() {
                        if !report(&batch, index, outcome, &mut self.templates, writer)? {
                            alone(&batch.problem(index), writer)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

/// Reports the outcome on one puzzle, or returns false if that puzzle must be asked again alone.
#[inline]
fn report(
    batch: &PuzzleBatch,
    index: usize,
    outcome: &PuzzleOutcome,
    templates: &mut ReportTemplates,
    writer: &mut BatchWriter<'_>,
) -> io::Result<bool> {
    let ((line, candidates), layout) = (&batch.puzzles[index], writer.layout);
    let Some(status) = outcome.status else {
        if outcome.is_faulty {
            writer.fault(batch.problem(index).error("vector gave an invalid coloring"))?;
        }
        // The output so far is sent on before a search that may take long.
        return writer.send_progress().map(|()| false);
    };
    if !layout.is_summary {
        if outcome.count == 0 && candidates.has_obstacle() {
            return Ok(false);
        }
        let sample = |problem: &Problem, answer: &Answer| {
            let (instance, mut text) = (&problem.instance().expect("it is a puzzle"), Vec::new());
            let report = layout.report(Subject { problem, instance }, &mut text);
            report.finish(&Finding::of(answer)).expect("writing to memory does not fail");
            text
        };
        let template = templates.get((batch, index), status, outcome, &sample);
        writer.append(|out| template.write(out, *line, outcome))?;
    }
    writer.count(status, Exit::Definite, || format!("{}:{line}", batch.file))?;
    Ok(true)
}
