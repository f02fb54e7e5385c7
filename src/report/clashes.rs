//! The report of `clashes`: the bounds, the timetable, and who is affected.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::json;

use super::Subject;
use super::record::{
    Columns, Record, Reportable, heading, loads, number, solution_fields, vertex_names,
};
use super::text::{self, counted, escape, solution, write_table};
use crate::task::{Clashes, Obstacle, Status, UnknownReason, obstacles};

/// The most clashes, and the most students, that are spelled out. JSON has them all.
const SHOWN: usize = 200;

impl Columns {
    pub(crate) fn for_clashes() -> Self {
        Self::with(&[
            "lower", "upper", "lower_by", "upper_by", "coloring", "clashes", "affected", "reason",
        ])
    }
}

impl Reportable for Clashes {
    fn write_text(&self, out: &mut dyn Write, subject: Subject<'_>) -> io::Result<()> {
        let (name, reasons) = (subject.name(), reasons(subject, self));
        if subject.problem.is_one_of_many() {
            let coloring =
                self.best.as_ref().map(|best| solution::one_line(subject, &best.coloring));
            let reasons = (!reasons.is_empty()).then(|| format!("({})", reasons.join("; ")));
            let parts =
                [name, verdict(subject, self, "  ")].into_iter().chain(coloring).chain(reasons);
            return writeln!(out, "{}", parts.format("  "));
        }
        writeln!(out, "{name}: {}\n{}", verdict(subject, self, ", "), text::description(subject))?;
        write!(out, "{}", text::reading_line(subject.problem))?;
        reasons.iter().try_for_each(|reason| writeln!(out, "{reason}"))?;
        if let Some(best) = &self.best {
            writeln!(out, "at least {} ({})", self.lower(), escape(&self.lower_by))?;
            writeln!(
                out,
                "at most {}: the coloring below ({})\n",
                self.upper().unwrap_or(0.0),
                escape(&best.by)
            )?;
            solution::write_by_slot(out, subject, &best.coloring)?;
            write_list(out, ["color", "clash", "weight"], self.pairs().len(), &|at| {
                let (u, v) = self.pairs()[at];
                let pair = format!("{} and {}", subject.vertex(u), subject.vertex(v));
                [subject.color(best.coloring[u]), pair, self.weights()[at].to_string()]
            })?;
            let affected = subject.problem.affected(best.coloring.colors()).unwrap_or_default();
            write_list(out, ["affected", "by"], affected.len(), &|at| {
                let (student, exams) = &affected[at];
                [escape(student).into(), exams.iter().map(|&exam| subject.vertex(exam)).join(", ")]
            })?;
        }
        writeln!(out)
    }

    fn record<'a>(&'a self, subject: Subject<'a>) -> Record<'a> {
        let (mut record, names) = (heading(subject, self.status()), subject.problem.names());
        if self.status() != Status::Uncolorable {
            record.push(("lower", number(self.lower()).into()));
            record.push(("upper", self.upper().map(number).into()));
            record.push(("lower_by", self.lower_by.clone().into()));
        }
        if let Some(best) = &self.best {
            record.push(("upper_by", best.by.clone().into()));
            record.extend(solution_fields(subject, &best.coloring, false));
            record.extend(
                subject
                    .instance
                    .limits()
                    .is_none()
                    .then(|| ("loads", loads(subject, &best.coloring))),
            );
            let pairs = self.pairs().iter().map(|&(u, v)| vertex_names(names, &[u, v]));
            record.push(("clashes", pairs.collect_vec().into()));
            let weights =
                subject.problem.edge_weights().map(|_| self.weights().iter().copied().map(number));
            record.extend(weights.map(|weights| ("weights", weights.collect_vec().into())));
            let student = |(name, exams): (_, Vec<_>)| json!({"name": name, "vertices": vertex_names(names, &exams)});
            let affected = subject.problem.affected(best.coloring.colors());
            record.extend(
                affected.map(|all| ("affected", all.into_iter().map(student).collect_vec().into())),
            );
        }
        let reasons = reasons(subject, self);
        record.extend((!reasons.is_empty()).then(|| ("reason", reasons.join("; ").into())));
        record
    }
}

/// Writes a table after an empty line, unless it has no rows.
fn write_list<const COLUMNS: usize>(
    out: &mut dyn Write,
    header: [&str; COLUMNS],
    row_count: usize,
    row: &dyn Fn(usize) -> [String; COLUMNS],
) -> io::Result<()> {
    if row_count > 0 {
        writeln!(out)?;
        write_table(out, header, row_count.min(SHOWN), row)?;
    }
    if row_count > SHOWN {
        writeln!(out, "and {} more, which --json lists", row_count - SHOWN)?;
    }
    Ok(())
}

fn verdict(subject: Subject<'_>, found: &Clashes, gap: &str) -> String {
    let (status, lower) = (found.status(), found.lower());
    let clashes = counted(found.pairs().len(), "clash", "clashes");
    match (status, found.upper(), subject.problem.edge_weights()) {
        (Status::Uncolorable, ..) => status.to_string(),
        (_, None, _) => format!("{status}{gap}no coloring was found"),
        (Status::Optimal, _, None) => format!("{status}{gap}{clashes}"),
        (_, _, None) => format!("{status}{gap}{lower} to {clashes}"),
        (Status::Optimal, ..) => format!("{status}{gap}a weight of {lower} in {clashes}"),
        (_, Some(upper), _) => format!("{status}{gap}a weight of {lower} to {upper}, in {clashes}"),
    }
}

/// Why the bounds have not met, or why there is no coloring.
fn reasons(subject: Subject<'_>, found: &Clashes) -> Vec<String> {
    if found.status() != Status::Uncolorable {
        return Vec::from_iter(found.unknown_reason.map(|reason| match reason {
            UnknownReason::GaveUp => "the search has reached its limits".into(),
            _ => text::unknown_remark(subject, reason),
        }));
    }
    let is_of_edges =
        |it: &_| matches!(it, Obstacle::Clash(..) | Obstacle::Loop(_) | Obstacle::Clique(_));
    let hard = obstacles(subject.instance).filter(|it| !is_of_edges(it)).take(10);
    let lead = "there is no coloring, however many edges clash".into();
    [lead].into_iter().chain(hard.map(|it| text::obstacle_line(subject, it, ""))).collect()
}
