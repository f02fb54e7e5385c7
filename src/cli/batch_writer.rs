//! A worker's side of a batch: it buffers reports and totals, and sends them to the thread that prints.

use std::io::{self, Write};
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use trichrome_formats::{InputError, Problem};

use super::exit::{Exit, print_error};
use crate::report::{Report, ReportLayout, Subject, Totals};
use crate::task::{Error, Status};

/// Output is passed on once it is this large, or this old.
const PIECE_BYTES: usize = 1 << 16;
const PIECE_AGE: Duration = Duration::from_millis(100);

/// The most instances that are named for not ending as `--expect` says.
pub(super) const NAMED_MISMATCHES: u64 = 20;

/// A message from a worker to the thread that prints.
pub(super) enum Piece {
    Output(Vec<u8>),
    Warning(InputError),
    Error(InputError),
    /// This instance did not end as expected.
    Mismatch(String, Status),
    Answered(Totals, Exit),
}

/// How the work on one problem ended.
pub(super) type Handled = Result<(Status, Exit), ItemError>;

/// How the work on `problem` ends with an `error` of its search.
pub(super) fn failed(problem: &Problem, error: &Error) -> Handled {
    if !error.is_fault() {
        return Err(problem.error(error).into());
    }
    print_error(problem.error(error));
    Ok((Status::Unknown, Exit::Fault))
}

/// Why a problem got no report.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) enum ItemError {
    Input(#[from] InputError),
    Output(#[from] io::Error),
}

/// Collects output and totals, and sends them on in pieces. Sending fails once the reader is gone.
pub(super) struct BatchWriter<'a> {
    pub(super) layout: &'a ReportLayout,
    pieces: SyncSender<Piece>,
    expected: Option<Status>,
    selected: Option<Status>,
    buffer: Vec<u8>,
    last_flush: Instant,
    pub(super) totals: Totals,
    worst: Exit,
    /// How many mismatches with `--expect` have been sent.
    named: u64,
}

impl<'a> BatchWriter<'a> {
    pub(super) fn new(
        layout: &'a ReportLayout,
        pieces: SyncSender<Piece>,
        expected: Option<Status>,
        selected: Option<Status>,
    ) -> Self {
        let (buffer, totals, worst) = Default::default();
        Self {
            layout,
            pieces,
            expected,
            selected,
            buffer,
            last_flush: Instant::now(),
            totals,
            worst,
            named: 0,
        }
    }

    /// Runs `handler` on the problem and records the result. It fails once the output is closed.
    /// After Ctrl-C each problem of a batch still gets its report, so that the output has no gap.
    pub(super) fn handle(
        &mut self,
        problem: &Problem,
        handler: impl FnOnce(&mut Self) -> Handled,
    ) -> io::Result<()> {
        problem.warnings().iter().try_for_each(|it| self.send(Piece::Warning(it.clone())))?;
        match handler(self) {
            Ok((status, exit)) => {
                if let Some(text) =
                    problem.text.as_deref().filter(|_| self.selected == Some(status))
                {
                    self.write_all(text)?;
                }
                self.count(status, exit, || problem.name())?;
            }
            Err(ItemError::Input(error)) => return self.send(Piece::Error(error)),
            Err(ItemError::Output(error)) => return Err(error),
        }
        self.send_if_old()
    }

    /// Sends on all that is known, if some of it has waited long.
    pub(super) fn send_if_old(&mut self) -> io::Result<()> {
        if self.last_flush.elapsed() > PIECE_AGE { self.send_progress() } else { Ok(()) }
    }

    pub(super) fn report<'r>(&'r mut self, subject: Subject<'r>) -> Report<'r> {
        self.layout.report(subject, self)
    }

    /// Counts an answer to the instance of this `name`.
    #[inline]
    pub(super) fn count(
        &mut self,
        status: Status,
        exit: Exit,
        name: impl FnOnce() -> String,
    ) -> io::Result<()> {
        self.totals.add(status, 1);
        self.worst = self.worst.max(exit);
        if self.expected.is_none_or(|expected| status == expected) || self.named == NAMED_MISMATCHES
        {
            return Ok(());
        }
        self.named += 1;
        self.send(Piece::Mismatch(name(), status))
    }

    /// Reports a backend's fault, apart from any answer.
    pub(super) fn fault(&mut self, error: InputError) -> io::Result<()> {
        self.worst = self.worst.max(Exit::Fault);
        self.send(Piece::Error(error))
    }

    /// Sends `piece` after the output so far.
    pub(super) fn send(&mut self, piece: Piece) -> io::Result<()> {
        self.flush()?;
        self.pieces.send(piece).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    /// Lets `write` add to the output.
    #[inline]
    pub(super) fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        if self.buffer.capacity() == 0 {
            self.buffer.reserve(PIECE_BYTES + PIECE_BYTES / 16);
        }
        write(&mut self.buffer);
        if self.buffer.len() >= PIECE_BYTES { self.flush() } else { Ok(()) }
    }

    /// Sends on all that is known so far.
    pub(super) fn send_progress(&mut self) -> io::Result<()> {
        self.last_flush = Instant::now();
        let totals = std::mem::take(&mut self.totals);
        self.send(Piece::Answered(totals, self.worst))
    }
}

impl Write for BatchWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(|buffer| buffer.extend_from_slice(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() {
            return Ok(());
        }
        self.last_flush = Instant::now();
        let output = Piece::Output(std::mem::take(&mut self.buffer));
        self.send(output)
    }
}
