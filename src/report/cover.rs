//! The report of `cover`, and of `decode` for its export.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::json;
use trichrome_formats::CoverProblem;
use trichrome_model::exact_cover::CoverSolution;

use super::layout::ReportLayout;
use super::record::{Columns, Record};
use super::subject::OutputFormat;
use super::text::{counted, escape, runs, write_table};
use crate::question::{Backend, Progress, Status, Task, UnknownReason};
use crate::task::Run;
use crate::task::cover::answer::CoverAnswer;
use crate::task::cover::crosscheck::CoverCrosscheck;

/// The report on one exact cover. Listed solutions are written as they come.
pub(crate) struct CoverReport<'a> {
    layout: &'a ReportLayout,
    problem: &'a CoverProblem,
    has_list: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct CoverFinding<'a> {
    pub(crate) answer: &'a CoverAnswer,
    pub(crate) crosscheck: Option<&'a CoverCrosscheck>,
    /// How the one backend that was asked failed.
    pub(crate) fault: Option<&'a str>,
    /// For an outside solver's answer, whether its status has been checked.
    pub(crate) checked: Option<bool>,
}

impl<'a> CoverFinding<'a> {
    pub(crate) fn of(answer: &'a CoverAnswer) -> Self {
        Self { answer, crosscheck: None, fault: None, checked: None }
    }
}

impl Columns {
    /// The `last` field is `backend`, `checked`, or for a crosscheck of `backends`, `agree`.
    pub(crate) fn for_cover(last: &'static str, backends: &[Backend]) -> Self {
        let fields = vec!["instance", "status", "count", "options", "other", "reason", last];
        Self {
            fields,
            backends: backends.iter().map(Backend::to_string).collect(),
            run_fields: &["status", "count", "seconds"],
        }
    }
}

/// The options of `solution`, counted from 1.
fn numbers(solution: &CoverSolution) -> Vec<usize> {
    solution.options().iter().map(|index| index + 1).collect()
}

impl<'a> CoverReport<'a> {
    pub(crate) fn new(layout: &'a ReportLayout, problem: &'a CoverProblem) -> Self {
        Self { layout, problem, has_list: false }
    }

    pub(crate) fn solution(
        &mut self,
        out: &mut dyn Write,
        solution: &CoverSolution,
    ) -> io::Result<()> {
        let (numbers, is_later) = (numbers(solution), std::mem::replace(&mut self.has_list, true));
        match self.layout.format {
            OutputFormat::Text => writeln!(out, "{}", numbers.iter().format(" ")),
            OutputFormat::Json => write!(
                out,
                "{}[{}]",
                if is_later { "," } else { "{\"solutions\":[" },
                numbers.iter().format(",")
            ),
            OutputFormat::Csv => {
                let row = vec![
                    ("instance", self.problem.name().into()),
                    ("status", "listed".into()),
                    ("options", numbers.into()),
                ];
                self.layout.write_record(out, &row, false)
            }
        }
    }

    pub(crate) fn finish(self, out: &mut dyn Write, finding: CoverFinding<'_>) -> io::Result<()> {
        match self.layout.format {
            _ if self.layout.is_summary => Ok(()),
            OutputFormat::Text => self.write_text(out, finding),
            _ => self.layout.write_record(out, &self.record(finding), self.has_list),
        }
    }

    fn write_text(&self, out: &mut dyn Write, finding: CoverFinding<'_>) -> io::Result<()> {
        let (problem, answer) = (self.problem, finding.answer);
        writeln!(out, "{}: {}", escape(problem.name()), claim(answer))?;
        let (items, options) = (
            counted(problem.primary_count(), "primary item", "primary items"),
            counted(problem.option_count(), "option", "options"),
        );
        write!(out, "{items}, {} secondary, {options}", problem.secondary_count())?;
        match finding.crosscheck {
            Some(_) => writeln!(out)?,
            None => writeln!(out, "; answered by {}", escape(answer.backend()))?,
        }
        self.reason(finding).iter().try_for_each(|reason| writeln!(out, "{}", escape(reason)))?;
        finding.crosscheck.iter().try_for_each(|crosscheck| write_runs(out, crosscheck))?;
        let shown = answer.solution().into_iter().chain(answer.other());
        for (at, solution) in shown.filter(|_| answer.task != Task::Count).enumerate() {
            let row = |at: usize| {
                let option = solution.options()[at];
                [
                    (option + 1).to_string(),
                    escape(&problem.option_words(option).join(" ")).into_owned(),
                ]
            };
            writeln!(out, "{}", if at == 0 { "" } else { "\nAnother solution:" })?;
            match solution.options().len() {
                0 => writeln!(out, "No option is chosen.")?,
                length => write_table(out, ["option", "items"], length, &row)?,
            }
        }
        writeln!(out)
    }

    fn record(&self, finding: CoverFinding<'_>) -> Record<'static> {
        let (problem, answer) = (self.problem, finding.answer);
        let size = json!({"primary": problem.primary_count(), "secondary": problem.secondary_count(), "options": problem.option_count()});
        let mut record: Record<'_> = vec![
            ("instance", problem.name().into()),
            ("size", size.into()),
            ("status", answer.status().to_string().into()),
        ];
        record.extend(count_field(answer).map(|count| ("count", count.into())));
        record.extend(answer.solution().map(|it| ("options", numbers(it).into())));
        record.extend(
            answer
                .other()
                .filter(|_| answer.status() == Status::Multiple)
                .map(|it| ("other", numbers(it).into())),
        );
        record.extend(self.reason(finding).map(|reason| ("reason", reason.into())));
        match (finding.crosscheck, finding.checked) {
            (Some(crosscheck), _) => {
                record.extend([
                    ("runs", crosscheck.runs().iter().map(run_fields).collect_vec().into()),
                    ("agree", crosscheck.agree().into()),
                ]);
                record.extend(
                    (!crosscheck.disputes.is_empty())
                        .then(|| ("disputes", disputes(crosscheck).collect_vec().into())),
                );
            }
            (_, Some(checked)) => record.push(("checked", checked.into())),
            _ => record.extend(
                [("backend", answer.backend().into())]
                    .into_iter()
                    .chain(answer.nodes.map(|it| ("nodes", it.into()))),
            ),
        }
        record
    }

    /// Why the answer is not definite or not checked, or what plainly rules out a solution.
    fn reason(&self, finding: CoverFinding<'_>) -> Option<String> {
        match (finding.fault, finding.answer.progress) {
            (Some(fault), _) => Some(fault.into()),
            (_, Progress::Unfinished(reason)) => Some(unfinished(reason).into()),
            (_, Progress::Exhausted) if finding.checked == Some(false) => Some("not checked: this rests on the solver's word that there is no solution to the export".into()),
            _ => self.problem.shortfall().map(String::from),
        }
    }
}

/// Another question stops at one or two solutions, which is no count.
fn count_field(answer: &CoverAnswer) -> Option<String> {
    (answer.task == Task::Count).then(|| answer.count().to_string())
}

fn unfinished(reason: UnknownReason) -> &'static str {
    match reason {
        UnknownReason::TimedOut => "time ran out",
        UnknownReason::Interrupted => "interrupted",
        UnknownReason::Untrusted => "no backend's answer can be trusted",
        UnknownReason::GaveUp | UnknownReason::Stuck(_) => "the solver did not finish",
    }
}

fn claim(answer: &CoverAnswer) -> String {
    match answer.status() {
        status if answer.task == Task::Count => {
            format!("{status}, {}", counted(answer.count(), "solution", "solutions"))
        }
        // These words are from coloring, and say nothing of the colors of items.
        status @ Status::Colorable => format!("{status}, it has a solution"),
        status @ Status::Uncolorable => format!("{status}, no solution"),
        status => status.to_string(),
    }
}

fn disputes(crosscheck: &CoverCrosscheck) -> impl Iterator<Item = String> {
    crosscheck.disputes.iter().map(|&(wrong, by)| {
        let [(first, one), (second, other)] = [wrong, by].map(|at| {
            let run = &crosscheck.runs()[at];
            (run.backend(), run.result().map(claim).unwrap_or_default())
        });
        format!("{first} claims \"{one}\", which a solution from {second} contradicts: \"{other}\"")
    })
}

fn write_runs(out: &mut dyn Write, crosscheck: &CoverCrosscheck) -> io::Result<()> {
    let row = |at: usize| {
        let run = &crosscheck.runs()[at];
        let verdict =
            run.result().map_or_else(|error| escape(&error.to_string()).into_owned(), claim);
        [escape(run.backend()).into_owned(), runs::time(run.time()), verdict]
    };
    writeln!(out)?;
    write_table(out, ["backend", "     time", "verdict"], crosscheck.runs().len(), &row)?;
    let definite = crosscheck
        .runs()
        .iter()
        .filter_map(|run| run.result().ok())
        .filter(|it| it.is_definite())
        .unique_by(|it| it.backend())
        .count();
    writeln!(
        out,
        "{}",
        runs::agreement_of(
            crosscheck.agree(),
            !crosscheck.disputes.is_empty(),
            definite,
            crosscheck.runs().len()
        )
    )?;
    disputes(crosscheck).try_for_each(|line| writeln!(out, "  {}", escape(&line)))
}

fn run_fields(run: &Run<CoverAnswer>) -> serde_json::Value {
    let status = run.result().map_or(Status::Unknown, CoverAnswer::status);
    let mut fields =
        json!({"backend": run.backend(), "status": status, "seconds": run.time().as_secs_f64()});
    match run.result().map(count_field) {
        Ok(Some(count)) => fields["count"] = count.into(),
        Ok(None) => {}
        Err(error) => fields["error"] = error.to_string().into(),
    }
    fields
}
