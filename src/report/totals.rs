//! How many instances ended with each status.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;

use super::text::counted;
use super::{OutputFormat, csv};
use crate::task::Status;

#[derive(Clone, Debug, Default)]
pub(crate) struct Totals(BTreeMap<Status, u64>);

impl Totals {
    #[inline]
    pub(crate) fn add(&mut self, status: Status, count: u64) {
        *self.0.entry(status).or_default() += count;
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Status, u64)> {
        self.0.iter().map(|(&status, &count)| (status, count))
    }

    /// How many instances did not end with `status`.
    pub(crate) fn other_than(&self, status: Status) -> u64 {
        self.instances() - self.0.get(&status).unwrap_or(&0)
    }

    pub(crate) fn instances(&self) -> u64 {
        self.0.values().sum()
    }

    pub(crate) fn write(&self, out: &mut dyn Write, format: OutputFormat) -> io::Result<()> {
        match format {
            OutputFormat::Text => {
                let parts =
                    self.iter().map(|(status, count)| format!("{count} {status}")).join(", ");
                let colon = if parts.is_empty() { "" } else { ": " };
                let instances = counted(self.instances(), "instance", "instances");
                writeln!(out, "{instances}{colon}{parts}")
            }
            OutputFormat::Json => writeln!(out, "{}", serde_json::json!(self.0)),
            OutputFormat::Csv => {
                let rows =
                    self.iter().map(|(status, count)| [status.to_string(), count.to_string()]);
                let mut rows = [["status".into(), "instances".into()]].into_iter().chain(rows);
                rows.try_for_each(|row| csv::write_cells(out, row.into_iter()))
            }
        }
    }
}
