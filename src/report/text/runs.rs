//! The backends of a crosscheck: their table, and whether they agree.

use std::io::{self, Write};
use std::time::Duration;

use itertools::Itertools;

use super::escape;
use super::phrases::{counted, unknown_remark};
use super::table::write_table;
use crate::report::Subject;
use crate::task::{Answer, Crosscheck, Dispute, Task};

pub(in crate::report) fn write_runs(
    out: &mut dyn Write,
    subject: Subject<'_>,
    crosscheck: &Crosscheck,
) -> io::Result<()> {
    let row = |at: usize| {
        let run = &crosscheck.runs()[at];
        let (verdict, work) = match run.result() {
            Ok(answer) => {
                let work =
                    answer.work.iter().map(|(amount, unit)| counted(amount, singular(unit), unit));
                let reason = answer.unknown_reason().map(|why| unknown_remark(subject, why));
                (claim(answer), reason.into_iter().chain(work).join(", "))
            }
            Err(error) => {
                let verdict = if error.is_fault() { "FAILED" } else { "unknown" };
                (verdict.into(), escape(&error.to_string()).into_owned())
            }
        };
        [escape(run.backend()).into_owned(), verdict, time(run.time()), work]
    };
    let header = ["backend", "verdict", "     time", "work"];
    write_table(out, header, crosscheck.runs().len(), &row)?;
    writeln!(out, "{}", agreement(crosscheck))?;
    let mut disputes = crosscheck.disputes.iter();
    disputes.try_for_each(|&dispute| writeln!(out, "  {}", dispute_line(crosscheck, dispute)))
}

fn singular(unit: &str) -> &str {
    unit.strip_suffix(if unit.ends_with("sses") { "es" } else { "s" }).unwrap_or(unit)
}

pub(in crate::report) fn agreement(crosscheck: &Crosscheck) -> String {
    let runs = crosscheck.runs();
    let answers =
        runs.iter().filter_map(|run| run.result().ok()).filter(|answer| answer.is_definite());
    // `auto` may have picked a backend that is compared anyway.
    let definite = answers.unique_by(|answer| answer.backend()).count();
    agreement_of(crosscheck.agree(), !crosscheck.disputes.is_empty(), definite, runs.len())
}

/// The last line under so many runs, of which some different backends gave `definite` answers.
pub(in crate::report) fn agreement_of(
    agree: bool,
    has_disputes: bool,
    definite: usize,
    run_count: usize,
) -> String {
    match (agree, definite) {
        (false, _) if !has_disputes => "A BACKEND FAILED".into(),
        (false, _) => "THE BACKENDS DISAGREE".into(),
        (true, 0) => "no backend finished".into(),
        (true, 1) => "only one backend answered, so nothing is cross-checked".into(),
        (true, _) if definite == run_count => format!("all {definite} backends agree"),
        (true, _) => format!("the {definite} different backends that finished agree"),
    }
}

pub(in crate::report) fn dispute_line(crosscheck: &Crosscheck, dispute: Dispute) -> String {
    let (Dispute::Refuted { wrong: first, by: second }
    | Dispute::Counts { fewer: first, more: second }) = dispute;
    let runs = [first, second].map(|run| &crosscheck.runs()[run]);
    let [first, second] = runs.map(|run| escape(run.backend()));
    let [one, other] = runs.map(|run| run.result().map(claim).unwrap_or_default());
    match dispute {
        Dispute::Refuted { .. } => format!(
            "{first} is wrong: it claims \"{one}\", which a checked coloring from {second} refutes"
        ),
        Dispute::Counts { .. } => {
            format!("{first} claims \"{one}\", but {second} claims \"{other}\"")
        }
    }
}

fn claim(answer: &Answer) -> String {
    match answer.question.task {
        Task::Count => format!("{} {}", answer.status(), answer.count()),
        Task::Solve | Task::Unique => answer.status().to_string(),
    }
}

pub(in crate::report) fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1.0 => format!("{:6.2} ms", seconds * 1e3),
        seconds => format!("{seconds:6.2} s"),
    }
}
