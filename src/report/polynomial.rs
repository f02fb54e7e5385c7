//! The report of `count --polynomial`.

use std::io::{self, Write};

use super::Subject;
use super::record::{Columns, Record, Reportable, heading};
use super::text::{self, counted, escape};
use crate::task::{Count, Polynomial};

impl Columns {
    pub(crate) fn for_polynomial() -> Self {
        Self::with(&["polynomial", "count", "reason", "backend"])
    }
}

impl Reportable for Polynomial {
    fn write_text(&self, out: &mut dyn Write, subject: Subject<'_>) -> io::Result<()> {
        let (name, status) = (subject.name(), self.status());
        let result = reason(subject, self).unwrap_or_else(|| self.to_string());
        if subject.problem.is_one_of_many() {
            return writeln!(out, "{name}  {status}  {result}");
        }
        let colorings = count(subject, self)
            .map(|it| format!(", {} (labeled)", counted(it, "coloring", "colorings")));
        writeln!(out, "{name}: {status}{}", colorings.unwrap_or_default())?;
        writeln!(out, "{}; answered by {}", text::description(subject), escape(&self.backend))?;
        writeln!(out, "{}\n{result}\n", text::reading_line(subject.problem))
    }

    fn record<'a>(&'a self, subject: Subject<'a>) -> Record<'a> {
        let mut record = heading(subject, self.status());
        for (_, value) in record.iter_mut().filter(|(key, _)| *key == "colors") {
            *value = subject.instance.color_limit().into();
        }
        record.extend(self.coefficients().map(|all| ("polynomial", all.into())));
        record.extend(count(subject, self).map(|count| ("count", count.to_string().into())));
        record.extend(reason(subject, self).map(|reason| ("reason", reason.into())));
        record.push(("backend", self.backend.clone().into()));
        record
    }
}

/// The value at the number of colors, if there is one.
fn count(subject: Subject<'_>, found: &Polynomial) -> Option<Count> {
    found.at(subject.instance.color_limit()?)
}

fn reason(subject: Subject<'_>, found: &Polynomial) -> Option<String> {
    found.coefficients.as_ref().err().map(|&reason| text::unknown_remark(subject, reason))
}
