//! How many instances ended with each status.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;

use super::text::counted;
use super::{OutputFormat, csv};
use crate::task::Status;

#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    by_status: BTreeMap<Status, u64>,
    /// For each number of colors, how many instances were proved to need just so many.
    by_colors: BTreeMap<usize, u64>,
}

impl Totals {
    #[inline]
    pub(crate) fn add(&mut self, status: Status, count: u64) {
        *self.by_status.entry(status).or_default() += count;
    }

    /// Notes that `count` of the optimal instances need so many `colors`.
    pub(crate) fn add_optimum(&mut self, colors: usize, count: u64) {
        *self.by_colors.entry(colors).or_default() += count;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(status, count)| self.add(status, count));
        other.by_colors.iter().for_each(|(&colors, &count)| self.add_optimum(colors, count));
    }

    fn iter(&self) -> impl Iterator<Item = (Status, u64)> {
        self.by_status.iter().map(|(&status, &count)| (status, count))
    }

    /// How many instances did not end with `status`.
    pub(crate) fn other_than(&self, status: Status) -> u64 {
        self.instances() - self.by_status.get(&status).unwrap_or(&0)
    }

    pub(crate) fn instances(&self) -> u64 {
        self.by_status.values().sum()
    }

    pub(crate) fn write(&self, out: &mut dyn Write, format: OutputFormat) -> io::Result<()> {
        match format {
            OutputFormat::Text => {
                let parts =
                    self.iter().map(|(status, count)| format!("{count} {status}")).join(", ");
                let colon = if parts.is_empty() { "" } else { ": " };
                let instances = counted(self.instances(), "instance", "instances");
                writeln!(out, "{instances}{colon}{parts}")?;
                self.by_colors.iter().try_for_each(|(&colors, count)| {
                    writeln!(out, "  {count} with {}", counted(colors, "color", "colors"))
                })
            }
            OutputFormat::Json => writeln!(out, "{}", serde_json::json!(self.by_status)),
            OutputFormat::Csv => {
                let rows =
                    self.iter().map(|(status, count)| [status.to_string(), count.to_string()]);
                let mut rows = [["status".into(), "instances".into()]].into_iter().chain(rows);
                rows.try_for_each(|row| csv::write_cells(out, row.into_iter()))
            }
        }
    }
}
