//! The JSON and CSV fields of an explanation. Scripts rely on their names.

use std::io::{self, Write};

use trichrome_model::Vertex;

use super::Subject;
use super::record::{
    Columns, Record, Reportable, color, heading, rule_list, solution, solution_fields, vertex_names,
};
use super::text::explanation::{stop_line, write_explanation};
use crate::task::{CoreKind, Diagnosis, Explanation};

/// The most colors in all for which `values` is written. Writing more would outlast a timeout.
const MOST_VALUES: usize = 1_000_000;

impl Columns {
    pub(crate) fn for_explain() -> Self {
        let none = ["core", "core_kind", "core_minimal"];
        let repair = ["repair", "repair_smallest", "repair_at_least", "repaired"];
        let multiple = ["open", "values", "open_complete", "add", "add_minimal"];
        let unique = ["spare", "spare_complete"];
        let solutions = ["meaning", "grid", "coloring", "other"];
        let last = ["reason", "core_rules", "repair_rules", "spare_rules"];
        Self::with(&[&solutions[..], &none, &repair, &multiple, &unique, &last].concat())
    }
}

impl Reportable for Explanation {
    fn write_text(&self, out: &mut dyn Write, subject: Subject<'_>) -> io::Result<()> {
        write_explanation(out, subject, self)
    }

    fn record<'a>(&'a self, subject: Subject<'a>) -> Record<'a> {
        let (answer, names) = (&self.answer, subject.problem.names());
        let list = |vertices: &[Vertex]| vertex_names(names, vertices).into();
        let mut record = heading(subject, answer.status());
        record.push(("meaning", answer.meaning().to_string().into()));
        record.extend(
            answer.coloring().into_iter().flat_map(|it| solution_fields(subject, it, false)),
        );
        record.extend(answer.other().map(|other| ("other", solution(subject, other))));
        match &self.diagnosis {
            Some(Diagnosis::NoSolution { kind, core, rules, repair }) => {
                record.push(("core", list(&core.vertices)));
                record.push(("core_rules", rule_list(subject, rules)));
                record.push(("core_kind", kind_name(*kind).into()));
                record.push(("core_minimal", core.is_final.into()));
                if let Some(repair) = repair {
                    record.push(("repair", list(&repair.dropped)));
                    record.push(("repair_rules", rule_list(subject, &repair.rules)));
                    record.push(("repair_smallest", repair.is_smallest().into()));
                    record.push(("repair_at_least", repair.at_least.into()));
                    record.push(("repaired", solution(subject, &repair.coloring)));
                }
            }
            Some(Diagnosis::Multiple { possible, add }) => {
                let open = possible.open();
                record.push(("open", list(&open)));
                if open.iter().map(|&vertex| possible.count(vertex)).sum::<usize>() <= MOST_VALUES {
                    let colors =
                        |v| possible.colors(v).map(|own| color(names, own)).collect::<Vec<_>>();
                    let by_name = open.iter().map(|&vertex| (names.vertex(vertex), colors(vertex)));
                    record.push(("values", by_name.collect::<serde_json::Value>().into()));
                }
                record.push(("open_complete", possible.is_complete().into()));
                let first = &answer.colorings[0];
                let givens =
                    add.vertices.iter().map(|&v| (names.vertex(v), color(names, first[v])));
                record.push(("add", givens.collect::<serde_json::Value>().into()));
                record.push(("add_minimal", add.is_final.into()));
            }
            Some(Diagnosis::Unique { spare, rules }) => {
                record.push(("spare", list(&spare.vertices)));
                record.push(("spare_rules", rule_list(subject, rules)));
                record.push(("spare_complete", spare.is_final.into()));
            }
            None => {}
        }
        let reason = self.stop.as_ref().map(|stop| stop_line(subject, stop));
        record.extend(reason.map(|reason| ("reason", reason.into())));
        record
    }
}

fn kind_name(kind: CoreKind) -> &'static str {
    match kind {
        CoreKind::Givens => "givens",
        CoreKind::Subgraph | CoreKind::Loop => "subgraph",
        CoreKind::Rules => "rules",
        CoreKind::Clique => "clique",
    }
}
