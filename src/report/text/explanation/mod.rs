//! An explanation in words: a page for a lone instance, and a line for one of a collection.

mod lists;
mod paragraphs;

use std::io::{self, Write};

use trichrome_model::Vertex;

pub(in crate::report) use self::lists::{
    NOT_MINIMAL, VERTICES_SHOWN, given_or_rule, these_parts, with_color,
};
use self::lists::{capped, capped_rules};
use self::paragraphs::ParagraphWriter;
use super::{escape, phrases};
use crate::report::Subject;
use crate::task::{CoreKind, Diagnosis, ExplainStop, Explanation, RuleSet};

pub(in crate::report) fn write_explanation(
    out: &mut dyn Write,
    subject: Subject<'_>,
    explanation: &Explanation,
) -> io::Result<()> {
    let (answer, name) = (&explanation.answer, subject.name());
    let stop = explanation.stop.as_ref().map(|stop| stop_line(subject, stop));
    if subject.problem.is_one_of_many() {
        write!(out, "{name}  {}{}", answer.status(), in_brief(subject, explanation))?;
        return writeln!(out, "{}", stop.map_or(String::new(), |stop| format!("  ({stop})")));
    }
    writeln!(out, "{name}: {}", phrases::verdict(answer))?;
    writeln!(out, "{}", phrases::description(subject))?;
    write!(out, "{}", phrases::reading_line(subject.problem))?;
    if let Some(stop) = stop {
        let so_far = if explanation.diagnosis.is_some() { "; this is the best so far" } else { "" };
        writeln!(out, "{stop}{so_far}")?;
    }
    let mut writer = ParagraphWriter { out, subject };
    match (&explanation.diagnosis, answer.coloring()) {
        (
            Some(Diagnosis::NoSolution {
                kind: CoreKind::Givens | CoreKind::Rules,
                core,
                rules,
                repair,
            }),
            _,
        ) => {
            writer.core(core, rules, repair.as_ref())?;
        }
        (Some(Diagnosis::NoSolution { kind, core, .. }), _) => writer.subgraph(*kind, core)?,
        (Some(Diagnosis::Multiple { possible, add }), Some(first)) => {
            writer.open(possible, first)?;
            writer.add(add, first)?;
        }
        (Some(Diagnosis::Unique { spare, rules }), _) => writer.spare(spare, rules)?,
        _ => {}
    }
    writeln!(out)
}

pub(in crate::report) fn stop_line(subject: Subject<'_>, stop: &ExplainStop) -> String {
    match stop {
        ExplainStop::UnknownReason(reason) => phrases::unknown_remark(subject, *reason),
        ExplainStop::Failed(error) => escape(&error.to_string()).into_owned(),
    }
}

/// The diagnosis as the rest of one line.
fn in_brief(subject: Subject<'_>, explanation: &Explanation) -> String {
    let field = |label: &str, is_final: bool, reason: &str, list: String| match is_final {
        true => format!("  {label}: {list}"),
        false => format!("  {label} ({reason}): {list}"),
    };
    let named = |vertices: &[Vertex]| capped(vertices, &|vertex| subject.vertex(vertex)).join(" ");
    let with_rules = |vertices: &[Vertex], rules: &RuleSet| {
        let givens = (!vertices.is_empty()).then(|| named(vertices));
        givens.into_iter().chain(capped_rules(subject, rules)).collect::<Vec<_>>().join(", ")
    };
    match &explanation.diagnosis {
        Some(Diagnosis::NoSolution { kind, core, rules, repair }) => {
            let label = match kind {
                CoreKind::Givens | CoreKind::Rules => "core",
                CoreKind::Subgraph => "subgraph",
                CoreKind::Clique => "clique",
                CoreKind::Loop => "loop",
            };
            let repair = repair.as_ref().map_or(String::new(), |repair| {
                let dropped = with_rules(&repair.dropped, &repair.rules);
                field("repair", repair.is_smallest(), "not known to be smallest", dropped)
            });
            field(label, core.is_final, NOT_MINIMAL, with_rules(&core.vertices, rules)) + &repair
        }
        Some(Diagnosis::Multiple { possible, add }) => {
            let first = &explanation.answer.colorings[0];
            let added =
                capped(&add.vertices, &|vertex| with_color(subject, vertex, first)).join(" ");
            field("open", possible.is_complete(), "perhaps more", named(&possible.open()))
                + &field("add", add.is_final, NOT_MINIMAL, added)
        }
        Some(Diagnosis::Unique { spare, rules })
            if spare.is_final && rules.is_empty() && spare.vertices.is_empty() =>
        {
            "  minimal".into()
        }
        Some(Diagnosis::Unique { spare, rules }) => {
            field("spare", spare.is_final, "perhaps more", with_rules(&spare.vertices, rules))
        }
        None => String::new(),
    }
}
