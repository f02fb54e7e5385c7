//! The report of `solve`, `unique`, `count`, `crosscheck` and `decode`. In text, a lone instance gets
//! a full page, and one of a collection a single line.

use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;
use serde_json::json;

use super::Subject;
use super::record::{self, Record, Reportable, heading, solution_fields, vertex_names};
use super::text::{
    counted, description, escape, obstacle_remarks, reading_line, runs, solution, unknown_remark,
    verdict,
};
use crate::question::CubeProgress;
use crate::task::{Answer, Crosscheck, Obstacle, Run, Status, Task, obstacles};

/// All that was learned about one subject.
#[derive(Clone, Copy)]
pub(crate) struct Finding<'a> {
    pub(crate) answer: &'a Answer,
    pub(crate) crosscheck: Option<&'a Crosscheck>,
    /// How the one backend that was asked failed.
    pub(crate) fault: Option<&'a str>,
    /// Whether the answer is an outside solver's, so that only its colorings were checked.
    pub(crate) is_decoded: bool,
    /// Whether that solver's proof has been replayed too.
    pub(crate) has_proof: bool,
    /// Where an instance was saved that reproduces a fault or a disagreement.
    pub(crate) reproducer: Option<&'a Path>,
    pub(crate) certificate: Option<&'a Path>,
    /// Whether a solution is shown as its color classes.
    pub(crate) classes: bool,
}

impl<'a> Finding<'a> {
    pub(crate) fn of(answer: &'a Answer) -> Self {
        Self {
            answer,
            crosscheck: None,
            fault: None,
            is_decoded: false,
            has_proof: false,
            reproducer: None,
            certificate: None,
            classes: false,
        }
    }
}

impl Reportable for Finding<'_> {
    fn write_text(&self, out: &mut dyn Write, subject: Subject<'_>) -> io::Result<()> {
        let finding @ Self { answer, classes, .. } = *self;
        let has_disagreement = finding.crosscheck.is_some_and(|crosscheck| !crosscheck.agree());
        if subject.problem.is_one_of_many() && !has_disagreement && !classes {
            return write_line(out, subject, finding);
        }
        writeln!(out, "{}: {}", subject.name(), verdict(answer))?;
        write!(out, "{}", description(subject))?;
        match finding.crosscheck {
            Some(_) => writeln!(out)?,
            None => writeln!(out, "; answered by {}", escape(answer.backend()))?,
        }
        write!(out, "{}", reading_line(subject.problem))?;
        for remark in remarks(subject, finding) {
            writeln!(out, "{remark}")?;
        }
        answer.cubes.iter().try_for_each(|cubes| writeln!(out, "{}", cube_line(cubes, answer)))?;
        if needs_explaining(subject, answer) {
            writeln!(out, "`trichrome explain` names the rules and givens that clash")?;
        }
        if answer.status() == Status::Uncolorable && may_allow_clashes(subject) {
            writeln!(out, "`trichrome clashes` finds the coloring with the fewest clashes")?;
        }
        if let Some(crosscheck) = finding.crosscheck {
            writeln!(out)?;
            runs::write_runs(out, subject, crosscheck)?;
        }
        if let Some(path) = finding.certificate {
            writeln!(out, "The certificate is in {}", escape(&path.to_string_lossy()))?;
        }
        if let Some(path) = finding.reproducer {
            writeln!(out, "An instance to reproduce this with is saved as {}", path.display())?;
        }
        match (answer.question.task, answer.coloring(), answer.other()) {
            (Task::Unique, Some(first), Some(second)) => {
                solution::write_pair(out, subject, first, second)
            }
            (Task::Solve | Task::Unique, Some(coloring), _) => {
                solution::write_one(out, subject, coloring, classes)
            }
            _ => Ok(()),
        }?;
        writeln!(out)
    }

    fn record<'a>(&'a self, subject: Subject<'a>) -> Record<'a> {
        let (finding, answer) = (*self, self.answer);
        let mut record = heading(subject, answer.status());
        let task = answer.question.task;
        if task == Task::Count {
            record.push(("count", answer.count().to_string().into()));
        }
        if task != Task::Solve {
            record.push(("meaning", answer.meaning().to_string().into()));
        }
        if let Some(coloring) = answer.coloring() {
            record.extend(solution_fields(subject, coloring, self.classes));
        }
        if let (Status::Multiple, Some(other)) = (answer.status(), answer.other()) {
            record.push(("other", record::solution(subject, other)));
        }
        add_reasons(&mut record, subject, finding);
        match finding.crosscheck {
            Some(crosscheck) => add_runs(&mut record, crosscheck),
            None if finding.is_decoded => {
                let checked = matches!(answer.status(), Status::Colorable | Status::Multiple)
                    || finding.has_proof;
                record.push(("checked", checked.into()));
            }
            None => record.push(("backend", answer.backend().into())),
        }
        record.extend(answer.cubes.map(|CubeProgress { finished, open, split, seconds, seconds_left, .. }| {
            let seconds_left = seconds_left.filter(|_| !answer.is_definite());
            ("cubes", json!({"finished": finished, "open": open, "split": split, "seconds": seconds, "seconds_left": seconds_left}).into())
        }));
        for (key, path) in [("certificate", self.certificate), ("reproducer", self.reproducer)] {
            record.extend(path.map(|path| (key, path.to_string_lossy().into())));
        }
        record
    }
}

fn cube_line(cubes: &CubeProgress, answer: &Answer) -> String {
    let CubeProgress { finished, open, split, seconds, seconds_left, .. } = *cubes;
    let split = if split > 0 { format!(" ({split} had to be split again)") } else { String::new() };
    let left = seconds_left.filter(|_| !answer.is_definite());
    let left =
        left.map(|left| format!("; the others would take about {left:.0} s")).unwrap_or_default();
    format!(
        "{finished} of {} finished{split}, in {seconds:.1} s of one core{left}",
        counted(finished + open, "cube", "cubes")
    )
}

fn write_line(out: &mut dyn Write, subject: Subject<'_>, finding: Finding<'_>) -> io::Result<()> {
    let answer = finding.answer;
    write!(out, "{}  {}", subject.name(), answer.status())?;
    let shown = match (answer.question.task, answer.status()) {
        (Task::Count, _) => write!(out, "  {}", answer.count()).map(|()| 0)?,
        (_, Status::Multiple) => 2,
        _ => 1,
    };
    for coloring in answer.colorings.iter().take(shown) {
        write!(out, "  {}", solution::one_line(subject, coloring))?;
    }
    if let Some(crosscheck) = finding.crosscheck {
        write!(out, "  {}", runs::agreement(crosscheck))?;
    }
    match remarks(subject, finding).join("; ") {
        remarks if remarks.is_empty() => writeln!(out),
        remarks => writeln!(out, "  ({remarks})"),
    }
}

fn remarks(subject: Subject<'_>, finding: Finding<'_>) -> impl Iterator<Item = String> {
    let obstacles = finding.answer.coloring().is_none().then(|| obstacle_remarks(subject));
    let denies = matches!(finding.answer.status(), Status::Uncolorable | Status::Unique);
    let trust = (finding.is_decoded && denies).then(|| {
        String::from(match finding.has_proof {
            true => "checked: the solver's proof shows that there is no solution to the export",
            false => "not checked: this rests on the solver's word that there is no solution to the export",
        })
    });
    unknown_line(subject, finding).into_iter().chain(trust).chain(obstacles.into_iter().flatten())
}

/// Whether a puzzle with rules has no solution, for no reason that is plain to see.
fn needs_explaining(subject: Subject<'_>, answer: &Answer) -> bool {
    matches!(answer.status(), Status::Uncolorable | Status::None)
        && subject.problem.rule(0).is_some()
        && obstacle_remarks(subject).is_empty()
}

/// Whether it is a graph that may have a coloring once edges may clash.
fn may_allow_clashes(subject: Subject<'_>) -> bool {
    let is_hard = |it| {
        matches!(it, Obstacle::EmptyList(_) | Obstacle::TooLarge { .. } | Obstacle::NoRoom { .. })
    };
    !subject.problem.is_puzzle()
        && subject.instance.color_count() > 0
        && !obstacles(subject.instance).any(is_hard)
}

/// Why an answer is not definite.
fn unknown_line(subject: Subject<'_>, finding: Finding<'_>) -> Option<String> {
    match finding.fault {
        Some(fault) => Some(escape(fault).into_owned()),
        None => Some(unknown_remark(subject, finding.answer.unknown_reason()?)),
    }
}

/// Why the answer is not definite, or what plainly stands in the way of a solution.
fn add_reasons(record: &mut Record<'_>, subject: Subject<'_>, finding: Finding<'_>) {
    let names = subject.problem.names();
    let mut reasons = Vec::from_iter(unknown_line(subject, finding));
    if finding.answer.coloring().is_none() {
        reasons.extend(obstacle_remarks(subject));
        let clashes = obstacles(subject.instance).filter_map(|obstacle| match obstacle {
            Obstacle::Clash(u, v, _) => Some(vertex_names(names, &[u, v])),
            _ => None,
        });
        let clashes = clashes.collect_vec();
        record.extend((!clashes.is_empty()).then(|| ("clashes", clashes.into())));
    }
    record.extend((!reasons.is_empty()).then(|| ("reason", reasons.join("; ").into())));
}

fn add_runs(record: &mut Record<'_>, crosscheck: &Crosscheck) {
    record.push(("runs", crosscheck.runs().iter().map(run).collect_vec().into()));
    record.push(("agree", crosscheck.agree().into()));
    let disputes =
        crosscheck.disputes.iter().map(|&dispute| runs::dispute_line(crosscheck, dispute));
    let disputes = disputes.collect_vec();
    record.extend((!disputes.is_empty()).then(|| ("disputes", disputes.into())));
}

fn run(run: &Run) -> serde_json::Value {
    let status = run.result().map_or(Status::Unknown, Answer::status);
    let seconds = run.time().as_secs_f64();
    let mut fields = json!({"backend": run.backend(), "status": status, "seconds": seconds});
    match run.result() {
        Ok(answer) => {
            if answer.question.task == Task::Count {
                fields["count"] = answer.count().to_string().into();
            }
            fields["work"] = answer.work.iter().map(|(n, unit)| (&**unit, *n)).collect();
        }
        Err(error) => fields["error"] = error.to_string().into(),
    }
    fields
}
