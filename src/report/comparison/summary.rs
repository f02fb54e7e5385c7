//! What every report on a campaign says in words, and its table of approaches.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::campaign::{ApproachScore, ResultRow, RunOutcome, Standings};
use crate::report::escape;
use crate::report::text::counted;

/// The most disputes, and crashes, that are spelled out.
const FAULTS_SHOWN: usize = 10;

pub(super) const HEADER: [&str; 6] =
    ["approach", "solved", "PAR-2", "median", "only solver", "fastest"];

pub(super) const LEGEND: &str = "Times are by the wall clock, with the reduction, and the median of the \
    repeats. PAR-2 is their mean, where an unsolved instance costs twice the timeout. The virtual best \
    takes the fastest approach for each instance.";

pub(super) struct CampaignSummary {
    /// Disagreements and crashes, which head the report.
    pub(super) faults: Vec<String>,
    pub(super) title: String,
    /// The best approach comes first, and the virtual best last.
    pub(super) table: Vec<[String; 6]>,
    pub(super) notes: Vec<String>,
    pub(super) provenance: String,
}

impl CampaignSummary {
    pub(super) fn new(standings: &Standings<'_>) -> Self {
        let (first, ranked) = (&standings.rows[0], standings.ranked().count());
        let repeats = standings.rows.iter().map(|row| row.repeat).max().filter(|&most| most > 1);
        let title = format!(
            "{}: {} × {}{}, with {} s and {} MB for each run",
            first.task,
            counted(standings.instances.len(), "instance", "instances"),
            counted(standings.approaches.len(), "approach", "approaches"),
            repeats.map(|most| format!(" × {most} repeats")).unwrap_or_default(),
            first.timeout,
            first.memory_limit_mb,
        );
        let line = |score: &ApproachScore<'_>, [only, fastest]: [String; 2]| {
            let [par2, median] =
                [score.par2(), score.median()].map(|time| time.map_or("-".into(), duration));
            let solved = format!("{}/{ranked}", score.solved());
            [score.approach().into(), solved, par2, median, only, fastest]
        };
        let of_approach = |approach: usize| {
            let score = &standings.scores[approach];
            line(score, [score.only_solver(), score.fastest()].map(|count| count.to_string()))
        };
        let best = line(&standings.virtual_best, Default::default());
        let table = standings.ranking().into_iter().map(of_approach).chain([best]).collect();
        let (faults, notes) = (faults(standings), notes(standings));
        Self { faults, title, table, notes, provenance: provenance(standings.rows) }
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.faults.iter().try_for_each(|fault| writeln!(out, "{}", escape(fault)))?;
        writeln!(out, "{}{}\n", if self.faults.is_empty() { "" } else { "\n" }, self.title)?;
        let rows = self.table.iter().map(|row| row.each_ref().map(|cell| escape(cell)));
        let rows = [HEADER.map(Into::into)].into_iter().chain(rows).collect_vec();
        let widths: [usize; 6] =
            std::array::from_fn(|at| rows.iter().map(|row| row[at].width()).fold(0, usize::max));
        for row in &rows {
            let padded = row.iter().zip(widths).enumerate().map(|(at, (cell, width))| {
                let padding = " ".repeat(width - cell.width());
                if at == 0 { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
            });
            writeln!(out, "{}", padded.format("  ").to_string().trim_end())?;
        }
        writeln!(out)?;
        self.notes.iter().try_for_each(|note| writeln!(out, "{}", escape(note)))
    }

    pub(super) fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "# Comparison of approaches\n")?;
        self.faults
            .iter()
            .try_for_each(|fault| writeln!(out, "**{}**\n", markdown(fault.trim())))?;
        writeln!(
            out,
            "{}\n\n| {} |\n| --- |{}",
            self.title,
            HEADER.join(" | "),
            " ---: |".repeat(5)
        )?;
        for row in &self.table {
            writeln!(out, "| {} |", row.iter().map(|cell| markdown(cell)).join(" | "))?;
        }
        writeln!(out, "\n{LEGEND}\n")?;
        self.notes.iter().try_for_each(|note| writeln!(out, "- {}", markdown(note)))?;
        writeln!(out, "\n![Cactus plot](cactus.svg)\n\n![Scatter plot](scatter.svg)\n")?;
        writeln!(out, "{}", markdown(&self.provenance))
    }
}

/// Escapes the user's text for Markdown.
fn markdown(text: &str) -> String {
    let spell = |c: char| match c {
        '<' => "&lt;".into(),
        '&' => "&amp;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => format!("\\{c}"),
        _ => c.to_string(),
    };
    escape(text).chars().map(spell).collect()
}

/// Describes the first few disagreements and crashes.
pub(crate) fn faults(standings: &Standings<'_>) -> Vec<String> {
    let dispute = |[wrong, by]: &[&ResultRow; 2]| {
        let (claim, evidence) = (wrong.result.claim(), by.result.claim());
        let place =
            if by.label() == wrong.label() { String::new() } else { format!(" on {}", by.label()) };
        let other = if claim == evidence { ", with another solution" } else { "" };
        format!(
            "DISAGREEMENT on {}: {} claims \"{claim}\", but {} finds \"{evidence}\"{place}{other}",
            wrong.label(),
            wrong.approach,
            by.approach
        )
    };
    let crash = |row: &ResultRow| {
        let reason = row.result.reason.as_deref().unwrap_or_default();
        format!("CRASH of {} on {}: {reason}", row.approach, row.label())
    };
    let first_few = |mut all: Vec<String>, kind: &str| {
        let more = all.len().saturating_sub(FAULTS_SHOWN);
        all.truncate(FAULTS_SHOWN);
        all.into_iter().chain((more > 0).then(|| format!("and {more} more {kind}")))
    };
    first_few(standings.disputes.iter().map(dispute).collect(), "disagreements")
        .chain(first_few(
            standings.with_outcome(RunOutcome::Crashed).map(crash).collect(),
            "crashes",
        ))
        .collect()
}

fn notes(standings: &Standings<'_>) -> Vec<String> {
    let mut notes = Vec::new();
    let (done, all) = (standings.rows.len(), standings.rows[0].runs);
    if done < all {
        notes.push(format!("The campaign is not finished: {done} of {all} runs are done."));
    }
    let unranked = standings.instances.len() - standings.ranked().count();
    if unranked > 0 {
        let unranked = counted(unranked, "instance", "instances");
        notes.push(format!(
            "Left out of the table, as disputed or not yet tried by all: {unranked}."
        ));
    }
    let builds = standings.rows.iter().map(|row| (&row.approach, &row.solver, &row.trichrome));
    for approach in builds.unique().map(|build| build.0).duplicates() {
        notes.push(format!(
            "The runs of {approach} are not all by the same build; see `solver` in the results."
        ));
    }
    if !standings.rows.iter().map(|row| &row.machine.processor).all_equal() {
        notes.push("The runs are not all from the same kind of processor.".into());
    }
    let outcomes = [
        (RunOutcome::Timeout, "Out of time"),
        (RunOutcome::OutOfMemory, "Out of memory"),
        (RunOutcome::GaveUp, "Gave up"),
        (RunOutcome::Declined, "Declined"),
    ];
    for (outcome, heading) in outcomes {
        let Some(first) = standings.with_outcome(outcome).next() else { continue };
        let counts = standings.with_outcome(outcome).counts_by(|row| row.approach.as_str());
        let each =
            |name: &&str| Some(format!("{name} in {}", counted(counts.get(name)?, "run", "runs")));
        let reason = first.result.reason.as_ref().map(|it| format!(" On {}: {it}.", first.label()));
        let each = standings.approaches.iter().filter_map(each).join(", ");
        notes.push(format!("{heading}: {each}.{}", reason.unwrap_or_default()));
    }
    if standings.disputes.is_empty() {
        notes.push(
            "No claims conflict, and every coloring that counts has passed the checker.".into(),
        );
    }
    notes
}

fn provenance(rows: &[ResultRow]) -> String {
    let versions = rows.iter().map(|row| &row.trichrome).unique().join(" and ");
    let solvers =
        rows.iter().map(|row| &row.solver).unique().filter(|solver| *solver != "trichrome");
    let solvers = solvers.map(|solver| format!(", {solver}")).join("");
    let machines = rows.iter().map(|row| &row.machine).unique().collect_vec();
    let kinds =
        machines.iter().map(|it| format!("{}, {}", it.processor, it.system)).unique().join("; ");
    let (machines, first) = (counted(machines.len(), "machine", "machines"), &rows[0]);
    format!(
        "Campaign {}, by trichrome {versions}{solvers}, on {machines} ({kinds}).",
        first.campaign
    )
}

/// A time with three digits, in a unit that suits it.
fn duration(seconds: f64) -> String {
    let (amount, unit) = match seconds {
        ..0.9995e-3 => (seconds * 1e6, "µs"),
        ..0.9995 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = usize::from(amount < 9.995) + usize::from(amount < 99.95);
    format!("{amount:.decimals$} {unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_three_digits() {
        let times = [31.24e-6, 999.7e-6, 0.0123, 9.996, 120.0].map(duration);
        assert_eq!(times, ["31.2 µs", "1.00 ms", "12.3 ms", "10.0 s", "120 s"]);
    }
}
