//! The report of `decode` for an export that has an objective.

use std::io::{self, Write};

use itertools::Itertools;
use trichrome_encodings::minimize::Objective;

use super::Subject;
use super::record::{Columns, Record, Reportable, heading, number, solution_fields, vertex_names};
use super::text::{self, counted, escape, solution};
use crate::task::Status;
use crate::task::export::minimum::DecodedMinimum;

pub(crate) struct MinimumFinding<'a> {
    pub(crate) objective: Objective,
    /// What the solver found, or why that does not count.
    pub(crate) found: Result<&'a DecodedMinimum, &'a str>,
}

impl Columns {
    pub(crate) fn for_minimum() -> Self {
        Self::with(&["lower", "upper", "grid", "coloring", "clashes", "reason", "checked"])
    }
}

impl MinimumFinding<'_> {
    pub(crate) fn status(&self) -> Status {
        self.found.map_or(Status::Unknown, DecodedMinimum::status)
    }

    fn reason(&self) -> String {
        match (self.found, self.status()) {
            (Err(fault), _) => escape(fault).into(),
            (_, Status::Optimal) => "the coloring is checked, but that none is better rests on the solver's word".into(),
            (_, Status::Bounded) => "the coloring is checked, and the solver does not say that it is optimal".into(),
            (_, Status::Uncolorable) => "not checked: this rests on the solver's word that there is no solution to the export".into(),
            _ => "the solver did not finish".into(),
        }
    }
}

impl Reportable for MinimumFinding<'_> {
    fn write_text(&self, out: &mut dyn Write, subject: Subject<'_>) -> io::Result<()> {
        write!(out, "{}: {}", subject.name(), self.status())?;
        let (found, at_most) =
            (self.found.ok(), if self.status() == Status::Bounded { "at most " } else { "" });
        let pairs = found.map_or(&[][..], DecodedMinimum::pairs);
        let clashes = counted(pairs.len(), "clash", "clashes");
        match (found.and_then(DecodedMinimum::upper), self.objective) {
            (None, _) => Ok(()),
            (Some(upper), Objective::Colors) => {
                write!(out, ", {at_most}{}", counted(upper, "color", "colors"))
            }
            (Some(upper), _) if upper == pairs.len() as f64 => write!(out, ", {at_most}{clashes}"),
            (Some(upper), _) => write!(out, ", a weight of {at_most}{upper} in {clashes}"),
        }?;
        writeln!(
            out,
            "\n{}; answered by an outside solver\n{}",
            text::description(subject),
            self.reason()
        )?;
        if let Some(coloring) = found.and_then(|it| it.coloring.as_ref()) {
            solution::write_one(out, subject, coloring, false)?;
        }
        pairs.iter().try_for_each(|&(u, v)| {
            writeln!(out, "{} and {} clash", subject.vertex(u), subject.vertex(v))
        })?;
        writeln!(out)
    }

    fn record<'a>(&'a self, subject: Subject<'a>) -> Record<'a> {
        let (mut record, status) = (heading(subject, self.status()), self.status());
        if let Ok(found) = self.found
            && let Some(coloring) = &found.coloring
        {
            let upper = found.upper().map(number);
            record.extend((status == Status::Optimal).then(|| ("lower", upper.clone().into())));
            record.push(("upper", upper.into()));
            record.extend(solution_fields(subject, coloring, false));
            let pairs =
                found.pairs().iter().map(|&(u, v)| vertex_names(subject.problem.names(), &[u, v]));
            record.extend(
                (self.objective == Objective::Clashes)
                    .then(|| ("clashes", pairs.collect_vec().into())),
            );
        }
        record.extend([
            ("reason", self.reason().into()),
            ("checked", (status == Status::Bounded).into()),
        ]);
        record
    }
}
