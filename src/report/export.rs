//! The report of `encode`.

use std::io::{self, Write};
use std::path::Path;

use super::Subject;
use super::record::{Columns, Record, Reportable, Value, heading};
use super::text::escape;
use crate::task::export::encode::ExportSize;

/// The size of an export, and the files that it was written to.
pub(crate) struct ExportFinding<'a>(pub(crate) ExportSize, pub(crate) &'a [&'a Path]);

impl Columns {
    pub(crate) fn for_export(size: ExportSize) -> Self {
        let [(_, first), (_, second)] = size.measures();
        Self { fields: vec!["instance", "colors", first, second, "preserves"], ..Self::default() }
    }
}

impl Reportable for ExportFinding<'_> {
    fn write_text(&self, out: &mut dyn Write, subject: Subject<'_>) -> io::Result<()> {
        let Self(size, files) = self;
        let measures = size.measures().map(|(amount, unit)| format!("{amount} {unit}")).join(", ");
        writeln!(out, "{}: {measures}; preserves {}", subject.name(), size.preserves())?;
        files.iter().try_for_each(|path| writeln!(out, "wrote {}", escape(&path.to_string_lossy())))
    }

    fn record<'a>(&'a self, subject: Subject<'a>) -> Record<'a> {
        let mut record = heading(subject, "");
        let measures = self.0.measures();
        record.retain(|(key, _)| *key != "status" && measures.iter().all(|(_, unit)| unit != key));
        let number =
            |amount: u128| u64::try_from(amount).map_or((amount as f64).into(), Value::from);
        record.extend(measures.map(|(amount, unit)| (unit, number(amount))));
        record.push(("preserves", self.0.preserves().to_string().into()));
        record
    }
}
