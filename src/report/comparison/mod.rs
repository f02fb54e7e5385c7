//! The reports on a campaign: for the terminal, for programs, and the files of its folder.

mod page;
mod plot;
mod records;
mod summary;

use std::io::{self, Write};
use std::path::Path;

pub(crate) use self::summary::faults;

use self::summary::CampaignSummary;
use super::{OutputFormat, escape};
use crate::atomic_file;
use crate::campaign::Standings;

/// Writes `report.html`, `report.md`, `results.csv`, `cactus.svg` and `scatter.svg` into `folder`.
pub fn write_reports(standings: &Standings<'_>, folder: impl AsRef<Path>) -> io::Result<()> {
    let save = |name: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        atomic_file::write(&folder.as_ref().join(name), |file| write(file))
    };
    let (summary, plots) = (CampaignSummary::new(standings), plot::Plots::new(standings));
    let pending = [
        save("results.csv", &|out| records::write_runs(out, standings))?,
        save("report.md", &|out| summary.write_markdown(out))?,
        save("report.html", &|out| page::write(out, standings, &summary, &plots))?,
        save("cactus.svg", &|out| out.write_all(plots.cactus.as_bytes()))?,
        save("scatter.svg", &|out| out.write_all(plots.scatter.as_bytes()))?,
    ];
    pending.into_iter().try_for_each(|file| file.publish())
}

/// Writes what goes to standard output.
pub(crate) fn write_comparison(
    out: &mut dyn Write,
    format: OutputFormat,
    standings: &Standings<'_>,
    folder: &Path,
) -> io::Result<()> {
    match format {
        OutputFormat::Json => records::write_instances(out, standings),
        OutputFormat::Csv => records::write_runs(out, standings),
        OutputFormat::Text => {
            CampaignSummary::new(standings).write_text(out)?;
            writeln!(out, "The report is {}", escape(&folder.join("report.html").to_string_lossy()))
        }
    }
}
