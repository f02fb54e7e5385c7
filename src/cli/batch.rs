//! Does a job for every problem of the inputs, on all threads, with output in input order.

use std::io::{self, Write};

use trichrome_formats::{InputError, Problem};

use super::batch_writer::{BatchWriter, Handled, NAMED_MISMATCHES, Piece};
use super::exit::{Exit, Fatal, finish_output, print_error, print_warning};
use super::flags::{BatchFlags, OutputFlags};
use super::progress::CollectionProgress;
use super::terminal;
use crate::budget::Cancel;
use crate::ordered;
use crate::report::{Columns, OutputFormat, ReportLayout, Totals};
use crate::task::Status;

/// One run of a verb over its problems.
pub(super) struct Batch<'a> {
    pub(super) layout: ReportLayout,
    /// The status that `--expect` names.
    pub(super) expected: Option<Status>,
    /// The status that `--select` names.
    pub(super) selected: Option<Status>,
    pub(super) threads: usize,
    /// Whether exit code 0 claims that every instance passed a check, even without `--expect`.
    pub(super) is_check: bool,
    /// What is printed under the totals in text, for each way in which the run can end.
    pub(super) footer: fn(Exit) -> Option<&'static str>,
    pub(super) cancel: &'a Cancel,
    pub(super) progress: Option<CollectionProgress>,
}

/// Answers and reports one problem.
type Handler<'a, Extra> = Box<dyn FnMut(&Problem, Extra, &mut BatchWriter<'_>) -> Handled + 'a>;

/// What has been printed so far.
#[derive(Default)]
struct Printed {
    totals: Totals,
    exit: Exit,
    /// How many mismatches with `--expect` have been received.
    named: u64,
}

impl<'a> Batch<'a> {
    /// Makes a run on one thread, with no progress bar or footer, for a verb with these `statuses`.
    pub(super) fn new(
        output: &OutputFlags,
        statuses: &[Status],
        columns: Columns,
        cancel: &'a Cancel,
    ) -> Result<Self, String> {
        let layout =
            ReportLayout { format: output.format.format(), columns, is_summary: output.summary };
        let (expected, footer) = (output.expected(statuses)?, |_| None);
        Ok(Self {
            layout,
            expected,
            selected: None,
            threads: 1,
            is_check: false,
            footer,
            cancel,
            progress: None,
        })
    }

    /// As [`Batch::new`], on the threads and with the selection that `flags` ask for.
    pub(super) fn of_search(
        flags: &BatchFlags,
        statuses: &[Status],
        columns: Columns,
        cancel: &'a Cancel,
    ) -> Result<Self, String> {
        let (mut batch, selected) =
            (Self::new(&flags.output, statuses, columns, cancel)?, flags.selected(statuses)?);
        batch.layout.is_summary |= selected.is_some();
        Ok(Self { selected, threads: flags.search.threads.count(), ..batch })
    }

    /// Each thread calls `make_handler` once, and the handler for each problem that it takes, along
    /// with whatever else the verb has read for that problem.
    pub(super) fn run<'h, Extra>(
        self,
        items: &mut (dyn Iterator<Item = Result<(Problem, Extra), InputError>> + Send),
        make_handler: &(dyn Fn() -> Handler<'h, Extra> + Sync),
    ) -> Result<Exit, Fatal> {
        let weight = |item: &Result<_, _>| item.as_ref().map_or(0, |(problem, _)| weight(problem));
        self.run_batches(items, weight, || {
            let mut handler = make_handler();
            move |items: Vec<_>, writer: &mut BatchWriter<'_>| {
                items.into_iter().try_for_each(|item| match item {
                    Ok((problem, extra)) => {
                        writer.handle(&problem, |out| handler(&problem, extra, out))
                    }
                    Err(error) => writer.send(Piece::Error(error)),
                })
            }
        })
    }

    /// As [`Batch::run`], for a handler that takes a whole batch of items at a time.
    pub(super) fn run_batches<Work, Worker>(
        mut self,
        items: impl Iterator<Item = Work> + Send,
        weight: impl Fn(&Work) -> usize + Sync,
        make_handler: impl Fn() -> Worker + Sync,
    ) -> Result<Exit, Fatal>
    where
        Worker: FnMut(Vec<Work>, &mut BatchWriter<'_>) -> io::Result<()>,
    {
        let (mut progress, batch) = (self.progress.take(), &self);
        let make_worker = || {
            let mut handler = make_handler();
            move |items, pieces| {
                // The errors are ignored, since these calls fail only when the run is ending anyway.
                let mut writer =
                    BatchWriter::new(&batch.layout, pieces, batch.expected, batch.selected);
                let _ = handler(items, &mut writer);
                let _ = writer.send_progress();
            }
        };
        let items = items.take_while(|_| !batch.cancel.is_canceled());
        let (preamble, mut printed) =
            (batch.layout.write_preamble(&mut io::stdout()), Printed::default());
        let mut is_cut_short = false;
        let written = ordered::run(items, weight, batch.threads, make_worker, |piece| {
            batch.receive(piece, &mut printed, progress.as_mut()).inspect_err(|_| {
                is_cut_short = !batch.cancel.is_canceled();
                batch.cancel.cancel();
            })
        });
        drop(progress);
        self.finish(printed, written.and(preamble), is_cut_short)
    }

    /// Prints what a worker has sent, and keeps the progress bar out of its way.
    fn receive(
        &self,
        piece: Piece,
        printed: &mut Printed,
        progress: Option<&mut CollectionProgress>,
    ) -> io::Result<()> {
        match (progress, &piece) {
            (None, _) => self.print(piece, printed),
            (Some(progress), Piece::Answered(..)) => {
                self.print(piece, printed).map(|()| progress.show(printed.totals.instances()))
            }
            (Some(progress), _) => {
                progress.around(matches!(piece, Piece::Output(_)), || self.print(piece, printed))
            }
        }
    }

    fn print(&self, piece: Piece, printed: &mut Printed) -> io::Result<()> {
        match piece {
            Piece::Output(bytes) => terminal::print(&bytes, self.layout.format)?,
            Piece::Warning(warning) => print_warning(warning),
            Piece::Error(error) => {
                print_error(error);
                printed.exit = printed.exit.max(Exit::BadInput);
            }
            Piece::Mismatch(name, status) => {
                printed.exit = printed.exit.max(Exit::Unexpected);
                printed.named += 1;
                if let Some(expected) = self.expected.filter(|_| printed.named <= NAMED_MISMATCHES)
                {
                    print_error(format!("{name}: {status}, but {expected} was expected"));
                }
            }
            Piece::Answered(totals, exit) => {
                printed.totals.merge(&totals);
                printed.exit = printed.exit.max(exit);
            }
        }
        Ok(())
    }

    /// Prints the totals, and returns the exit code of the run. It `is_cut_short` if an error in
    /// the output, and not a signal, has stopped it.
    fn finish(
        &self,
        Printed { totals, exit, .. }: Printed,
        mut written: io::Result<()>,
        is_cut_short: bool,
    ) -> Result<Exit, Fatal> {
        let format = self.layout.format;
        let has_totals =
            self.layout.is_summary || (format == OutputFormat::Text && totals.instances() > 1);
        if has_totals && self.selected.is_none() {
            written = written.and_then(|()| totals.write(&mut io::stdout(), format));
            if let (Some(line), OutputFormat::Text) = ((self.footer)(exit), format) {
                written = written.and_then(|()| writeln!(io::stdout(), "{line}"));
            }
        }
        let mismatches = self.expected.map_or(0, |expected| totals.other_than(expected));
        if mismatches > NAMED_MISMATCHES {
            print_error(format!("in all, {mismatches} instances did not end as expected"));
        }
        if !is_cut_short {
            return finish_output(written, exit, self.cancel);
        }
        let exit = finish_output(written, exit, &Cancel::new())?;
        if self.is_check || self.expected.is_some() {
            print_error("the output was closed before every instance was checked");
            return Ok(exit.max(Exit::Indefinite));
        }
        Ok(exit)
    }
}

/// Estimates the size of `problem`. One before a pause in the input gets enough to end its batch.
pub(super) fn weight(problem: &Problem) -> usize {
    let size = problem.graph().vertex_count() + problem.graph().edge_count();
    if problem.precedes_pause { ordered::MAX_BATCH_WEIGHT } else { size }
}
