//! Writes reports in the format of a run: text, one JSON object on each line, or CSV rows.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use trichrome_model::Coloring;

use super::record::{self, Columns, Record, Reportable, Value};
use super::subject::{OutputFormat, Subject};
use super::{csv, text};
use crate::task::Step;

/// The form that every report of one run takes.
pub(crate) struct ReportLayout {
    pub(crate) format: OutputFormat,
    pub(crate) columns: Columns,
    /// Whether only totals or selected inputs are wanted, so that no report is written.
    pub(crate) is_summary: bool,
}

impl ReportLayout {
    pub(crate) fn new(format: OutputFormat, columns: Columns) -> Self {
        Self { format, columns, is_summary: false }
    }

    /// Writes what comes before the first report.
    pub(crate) fn write_preamble(&self, out: &mut dyn Write) -> io::Result<()> {
        let has_header = self.format == OutputFormat::Csv && !self.is_summary;
        if has_header { csv::write_header(out, &self.columns) } else { Ok(()) }
    }

    pub(crate) fn report<'a>(&'a self, subject: Subject<'a>, out: &'a mut dyn Write) -> Report<'a> {
        Report { layout: self, subject, out, streamed: 0 }
    }

    /// Writes a CSV row or a JSON object. A streamed list may have opened that object already.
    pub(super) fn write_record(
        &self,
        out: &mut dyn Write,
        record: &Record<'_>,
        after_list: bool,
    ) -> io::Result<()> {
        if self.format == OutputFormat::Csv {
            return csv::write_row(out, &self.columns, record);
        }
        let mut lead = if after_list { "]," } else { "{" };
        for (key, value) in record {
            write!(out, "{}\"{key}\":", std::mem::replace(&mut lead, ","))?;
            write_json(out, value)?;
        }
        out.write_all(b"}\n")
    }
}

/// The report on one subject. Steps and listed solutions are written as they come.
pub(crate) struct Report<'a> {
    layout: &'a ReportLayout,
    subject: Subject<'a>,
    out: &'a mut dyn Write,
    /// How many steps or solutions have been written.
    streamed: u64,
}

impl Report<'_> {
    pub(crate) fn step(&mut self, step: &Step<'_>) -> io::Result<()> {
        self.streamed += 1;
        match self.layout.format {
            OutputFormat::Text => {
                writeln!(self.out, "{:>4}. {}", self.streamed, text::step_line(self.subject, step))
            }
            OutputFormat::Json => self.stream_json("steps", &record::step(self.subject, step)),
            OutputFormat::Csv => Ok(()),
        }
    }

    /// Writes one of the solutions that `count --list` prints. In CSV it is a row of its own.
    pub(crate) fn solution(&mut self, coloring: &Coloring) -> io::Result<()> {
        self.streamed += 1;
        let subject = self.subject;
        match self.layout.format {
            OutputFormat::Text => {
                writeln!(self.out, "{}", text::solution::one_line(subject, coloring))
            }
            OutputFormat::Json => {
                self.stream_json("solutions", &record::solution(subject, coloring))
            }
            OutputFormat::Csv => {
                let mut row = record::heading(subject, "listed");
                row.extend(record::solution_fields(subject, coloring, false));
                csv::write_row(self.out, &self.layout.columns, &row)
            }
        }
    }

    pub(crate) fn finish(self, finding: &dyn Reportable) -> io::Result<()> {
        let Self { layout, subject, out, streamed } = self;
        match layout.format {
            _ if layout.is_summary => Ok(()),
            OutputFormat::Text => finding.write_text(out, subject),
            _ => layout.write_record(out, &finding.record(subject), streamed > 0),
        }
    }

    /// Writes one element of the list under `key`. The first one opens the report's object.
    fn stream_json(&mut self, key: &str, element: &Value<'_>) -> io::Result<()> {
        if self.streamed == 1 { write!(self.out, "{{\"{key}\":[") } else { write!(self.out, ",") }?;
        write_json(self.out, element)
    }
}

/// Writes `value`, with an escape for each character in its strings that could control a terminal.
fn write_json(out: &mut dyn Write, value: &Value<'_>) -> io::Result<()> {
    struct Escaping;
    impl Formatter for Escaping {
        fn write_string_fragment<W: ?Sized + Write>(
            &mut self,
            out: &mut W,
            text: &str,
        ) -> io::Result<()> {
            out.write_all(text::escape_records(text).as_bytes())
        }
    }
    Ok(value.serialize(&mut Serializer::with_formatter(out, Escaping))?)
}
