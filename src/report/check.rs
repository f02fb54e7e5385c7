//! The report of `check`: the conflicts that the checker found in a key. A valid key has none.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::json;
use trichrome_model::{Allowed, Conflict};

use super::Subject;
use super::record::{Record, Reportable, color, heading, vertex_names};
use super::text::{counted, rule_line, rule_words};
use crate::task::{Requirement, Status};

/// The fields that follow those of every report.
pub(crate) const CHECK_FIELDS: &[&str] = &["conflicts", "reason"];

/// The most conflicts that are spelled out. JSON has them all.
const SHOWN: usize = 50;

impl Reportable for &[Conflict] {
    fn write_text(&self, out: &mut dyn Write, subject: Subject<'_>) -> io::Result<()> {
        let name = subject.name();
        if self.is_empty() {
            return writeln!(out, "{name}: valid, with at most {}", subject.counted_colors());
        }
        writeln!(out, "{name}: invalid, {}", counted(self.len(), "conflict", "conflicts"))?;
        for &conflict in self.iter().take(SHOWN) {
            writeln!(out, "  {}", conflict_line(subject, conflict))?;
        }
        if self.len() > SHOWN {
            writeln!(out, "  and {} more", self.len() - SHOWN)?;
        }
        Ok(())
    }

    fn record<'a>(&'a self, subject: Subject<'a>) -> Record<'a> {
        let names = subject.problem.names();
        let broken = |kind: &str, rule: Requirement| {
            let vertices = vertex_names(names, &rule.vertices(subject.instance));
            json!({"kind": kind, "vertices": vertices, "rule": rule_words(subject, rule)})
        };
        let describe = |conflict: &Conflict| match *conflict {
            Conflict::SameColor(u, v, shared) => {
                json!({"kind": "same-color", "vertices": vertex_names(names, &[u, v]), "color": color(names, shared)})
            }
            Conflict::NotAllowed(v, own) => {
                json!({"kind": "not-allowed", "vertices": vertex_names(names, &[v]), "color": color(names, own)})
            }
            Conflict::Uncolored(v) => {
                json!({"kind": "uncolored", "vertices": vertex_names(names, &[v])})
            }
            Conflict::Rule(index) => broken("rule", Requirement::Rule(index)),
            Conflict::Constraint(index) => broken("constraint", Requirement::Constraint(index)),
            Conflict::OverCapacity(full, load) => {
                json!({"kind": "over-capacity", "vertices": [], "color": color(names, full), "load": load})
            }
            Conflict::Unequal { largest, most, smallest, fewest } => {
                let colors = [largest, smallest].map(|it| color(names, it));
                json!({"kind": "unequal", "vertices": [], "colors": colors, "sizes": [most, fewest]})
            }
            _ => json!({"kind": "wrong-size", "vertices": []}),
        };
        let status = if self.is_empty() { Status::Valid } else { Status::Invalid };
        let mut record = heading(subject, status);
        record.push(("conflicts", self.iter().map(describe).collect_vec().into()));
        record.extend(self.first().map(|&first| ("reason", conflict_line(subject, first).into())));
        record
    }
}

/// A conflict in the user's names.
pub(crate) fn conflict_line(subject: Subject<'_>, conflict: Conflict) -> String {
    match conflict {
        Conflict::SameColor(u, v, _) if u == v => {
            format!("{} is adjacent to itself", subject.the_vertex(u))
        }
        Conflict::SameColor(u, v, color) => {
            let (u, v) = (subject.the_vertex(u), subject.the_vertex(v));
            format!("{u} and {v} are both {}", subject.color(color))
        }
        Conflict::NotAllowed(vertex, color) => {
            let rule = match subject.instance.lists().allowed(vertex) {
                Allowed::Given(given) => format!("its given is {}", subject.color(given)),
                _ => "that is not on its list".into(),
            };
            format!("{} is {}, but {rule}", subject.the_vertex(vertex), subject.color(color))
        }
        Conflict::Uncolored(vertex) => {
            format!("{} has none of the {}", subject.the_vertex(vertex), subject.counted_colors())
        }
        Conflict::Rule(index) => {
            format!("{} is broken", rule_line(subject, Requirement::Rule(index)))
        }
        Conflict::Constraint(index) => {
            format!("{} does not hold", rule_line(subject, Requirement::Constraint(index)))
        }
        Conflict::OverCapacity(color, load) => {
            let capacity = rule_line(subject, Requirement::Capacity);
            format!("color {} has a load of {load}, more than {capacity}", subject.color(color))
        }
        Conflict::Unequal { largest, most, smallest, fewest } => {
            let (largest, smallest) = (subject.color(largest), subject.color(smallest));
            format!(
                "color {largest} has {}, but color {smallest} has {fewest}",
                subject.counted_vertices(most)
            )
        }
        other => other.to_string(),
    }
}
