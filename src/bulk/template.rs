//! The reports on many puzzles, made from the report on one.
//!
//! Reports on classic puzzles of one file with the same status differ only in the line number, the
//! count and the grids. So the general writer makes one report, which is cut at those values.

use std::sync::Arc;

use memchr::memmem;
use trichrome_formats::{Problem, PuzzleBatch};
use trichrome_model::sudoku::Solution;

use super::solver::PuzzleOutcome;
use crate::question::{Answer, Status, Task};

/// The line and the count to use in a sample report. No real report has either.
const LINE: u64 = u64::MAX;
const COUNT: u64 = u64::MAX - 1;

/// The templates for the puzzles of one file, by their status and whether they have a solution.
pub(crate) struct ReportTemplates {
    task: Task,
    file: Arc<str>,
    known: Vec<((Status, bool), ReportTemplate)>,
}

impl ReportTemplates {
    pub(crate) fn new(task: Task) -> Self {
        Self { task, file: "".into(), known: Vec::new() }
    }

    /// The template for the puzzle at `index`, which has a definite `outcome` and no obstacle. A
    /// new one is cut from what the general `report` gives for a sample.
    #[inline]
    pub(crate) fn get(
        &mut self,
        (batch, index): (&PuzzleBatch, usize),
        status: Status,
        outcome: &PuzzleOutcome,
        report: &dyn Fn(&Problem, &Answer) -> Vec<u8>,
    ) -> &ReportTemplate {
        if !Arc::ptr_eq(&self.file, &batch.file) {
            (self.file, self.known) = (batch.file.clone(), Vec::new());
        }
        let key = (status, outcome.count > 0);
        let at = self.known.iter().position(|(own, _)| *own == key).unwrap_or_else(|| {
            let puzzles = vec![(LINE, batch.puzzles[index].1)];
            let sample = PuzzleBatch { file: batch.file.clone(), puzzles, precedes_pause: false };
            let count = if outcome.count > 0 { COUNT } else { 0 };
            let answer = PuzzleOutcome { count, ..outcome.clone() }.answer(self.task);
            let text = report(&sample.problem(0), &answer.expect("it is definite"));
            self.known.push((key, ReportTemplate::cut(&text, &outcome.solutions)));
            self.known.len() - 1
        });
        &self.known[at].1
    }
}

/// A report with gaps for the values of one puzzle.
pub(crate) struct ReportTemplate {
    /// What stands before the number of the line.
    opening: Vec<u8>,
    /// What stands before the count, if the report has one, and before each grid.
    before_count: Option<Vec<u8>>,
    before_grids: Vec<Vec<u8>>,
    closing: Vec<u8>,
}

impl ReportTemplate {
    /// Cuts a sample `report` on a puzzle with these `solutions`.
    #[cold]
    fn cut(report: &[u8], solutions: &[Option<Solution>]) -> Self {
        // The name of the file comes first, and may hold anything.
        let line = LINE.to_string();
        let start = memmem::rfind(report, line.as_bytes()).expect("a report names its line");
        let mut rest = &report[start + line.len()..];
        let mut up_to = |value: &[u8]| {
            let (before, after) = rest.split_at(memmem::find(rest, value)?);
            rest = &after[value.len()..];
            Some(before.to_vec())
        };
        let before_count = up_to(COUNT.to_string().as_bytes());
        let before_grids = solutions.iter().flatten().map_while(|it| up_to(&it.text())).collect();
        Self { opening: report[..start].into(), before_count, before_grids, closing: rest.into() }
    }

    /// Writes the report on the puzzle at `line`, which must have ended as the sample did.
    #[inline]
    pub(crate) fn write(&self, out: &mut Vec<u8>, line: u64, outcome: &PuzzleOutcome) {
        let mut number = itoa::Buffer::new();
        out.extend_from_slice(&self.opening);
        out.extend_from_slice(number.format(line).as_bytes());
        if let Some(before) = &self.before_count {
            out.extend_from_slice(before);
            out.extend_from_slice(number.format(outcome.count).as_bytes());
        }
        for (before, solution) in self.before_grids.iter().zip(outcome.solutions.iter().flatten()) {
            out.extend_from_slice(before);
            out.extend_from_slice(&solution.text());
        }
        out.extend_from_slice(&self.closing);
    }
}
