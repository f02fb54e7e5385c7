//! The report of `chromatic`: the bounds, and where each came from.

use std::io::{self, Write};
use std::path::Path;

use super::Subject;
use super::record::{Columns, Record, Reportable, heading, solution_fields};
use super::text::{self, counted, escape, solution};
use crate::task::{Chromatic, Evidence, Status, UnknownReason};

/// All that was learned about the chromatic number of one subject.
pub(crate) struct ChromaticFinding<'a> {
    pub(crate) found: &'a Chromatic,
    /// The folder of the certificate, and the lower bound that it shows.
    pub(crate) certificate: Option<(&'a Path, usize)>,
    /// Whether the coloring is shown as its color classes.
    pub(crate) classes: bool,
}

impl Columns {
    pub(crate) fn for_chromatic(classes: bool) -> Self {
        let bounds = ["lower", "upper", "lower_by", "upper_by", "evidence", "grid", "coloring"];
        let mut columns = Self::with(&bounds);
        columns.fields.extend(classes.then_some("classes").into_iter().chain(["reason"]));
        columns.fields.extend(["certificate", "certified_lower"]);
        columns
    }
}

impl Reportable for ChromaticFinding<'_> {
    fn write_text(&self, out: &mut dyn Write, subject: Subject<'_>) -> io::Result<()> {
        let Self { found, certificate, classes } = *self;
        let (name, reasons) = (subject.name(), reasons(subject, found));
        if subject.problem.is_one_of_many() && !classes {
            write!(out, "{name}  {}", verdict(found, "  "))?;
            if let Some(coloring) = found.coloring() {
                write!(out, "  {}", solution::one_line(subject, coloring))?;
            }
            return match reasons.join("; ") {
                reasons if reasons.is_empty() => writeln!(out),
                reasons => writeln!(out, "  ({reasons})"),
            };
        }
        writeln!(out, "{name}: {}", verdict(found, ", "))?;
        writeln!(out, "{}", text::description(subject))?;
        write!(out, "{}", text::reading_line(subject.problem))?;
        reasons.iter().try_for_each(|reason| writeln!(out, "{reason}"))?;
        if found.status() != Status::Uncolorable {
            let (source, by) = (lower_source(subject, found), escape(&found.lower_by));
            writeln!(out, "at least {}: {source} ({by})", found.lower())?;
        }
        if let Some(best) = &found.best {
            writeln!(out, "at most {}: the coloring below ({})", best.colors, escape(&best.by))?;
        }
        if let Some(coloring) = found.coloring() {
            solution::write_one(out, subject, coloring, classes)?;
        }
        if let Some((folder, lower)) = certificate {
            write!(out, "The certificate is in {}", escape(&folder.to_string_lossy()))?;
            if lower < found.lower() {
                write!(out, "; it shows a lower bound of only {lower}")?;
            }
            writeln!(out)?;
        }
        writeln!(out)
    }

    fn record<'a>(&'a self, subject: Subject<'a>) -> Record<'a> {
        let found = self.found;
        let mut record = heading(subject, found.status());
        for (_, value) in record.iter_mut().filter(|(key, _)| *key == "colors") {
            *value = found.upper().or(subject.instance.color_limit()).into();
        }
        if found.status() != Status::Uncolorable {
            record.push(("lower", found.lower().into()));
            record.push(("upper", found.upper().into()));
            record.push(("lower_by", found.lower_by.clone().into()));
            record.extend(found.best.iter().map(|best| ("upper_by", best.by.clone().into())));
            record.push(("evidence", lower_source(subject, found).into()));
        }
        if let Some(coloring) = found.coloring() {
            record.extend(solution_fields(subject, coloring, self.classes));
        }
        let reasons = reasons(subject, found);
        record.extend((!reasons.is_empty()).then(|| ("reason", reasons.join("; ").into())));
        if let Some((folder, lower)) = self.certificate {
            record.push(("certificate", folder.to_string_lossy().into()));
            let is_bound = found.status() != Status::Uncolorable || lower < found.lower();
            record.extend(is_bound.then(|| ("certified_lower", lower.into())));
        }
        record
    }
}

fn verdict(found: &Chromatic, gap: &str) -> String {
    let (status, lower) = (found.status(), found.lower());
    match (status, found.upper()) {
        (Status::Uncolorable, _) => status.to_string(),
        (Status::Optimal, _) => format!("{status}{gap}{}", counted(lower, "color", "colors")),
        (_, Some(upper)) => format!("{status}{gap}{lower} to {upper} colors"),
        (_, None) => format!("{status}{gap}{lower} or more colors, if any suffice"),
    }
}

/// What the lower bound rests on.
fn lower_source(subject: Subject<'_>, found: &Chromatic) -> String {
    match &found.lower.evidence {
        Evidence::Refuted(vertices) if vertices.len() == 1 => {
            format!("{} may take no earlier color", subject.the_vertex(vertices[0]))
        }
        Evidence::Refuted(vertices) if subject.problem.names().derivation().is_some() => {
            format!("a finished search on {}", subject.counted_vertices(vertices.len()))
        }
        evidence => evidence.to_string(),
    }
}

/// Why the bounds have not met, or why there is no coloring.
fn reasons(subject: Subject<'_>, found: &Chromatic) -> Vec<String> {
    if found.status() != Status::Uncolorable {
        return Vec::from_iter(found.unknown_reason.map(|reason| match reason {
            UnknownReason::GaveUp => "the search has reached its limits".into(),
            _ => text::unknown_remark(subject, reason),
        }));
    }
    let mut reasons = text::obstacle_remarks(subject);
    if reasons.is_empty() {
        let evidence = &found.lower.evidence;
        reasons.push(match subject.instance.color_limit() {
            Some(limit) => format!("{} cannot do: {evidence}", counted(limit, "color", "colors")),
            None => format!("no number of colors fits the lists: {evidence}"),
        });
    }
    reasons
}
