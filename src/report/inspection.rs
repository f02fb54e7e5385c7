//! The report of `inspect`: how a file was read, and what came of it.

use std::io::{self, Write};

use itertools::Itertools;
use trichrome_formats::Problem;
use trichrome_model::Named;

use super::record::{Columns, Record, derived_field, own_size};
use super::text::{contents, counted, escape, reading_line};
use super::{OutputFormat, ReportLayout};

const FIELDS: [&str; 12] = [
    "instance",
    "format",
    "kind",
    "vertices",
    "edges",
    "loops",
    "dropped_loops",
    "givens",
    "constraints",
    "skipped",
    "reasons",
    "rules",
];

/// How many names of vertices, or numbers of lines, the text shows.
const SHOWN: usize = 8;

impl ReportLayout {
    pub(crate) fn for_inspect(format: OutputFormat) -> Self {
        Self::new(format, Columns { fields: FIELDS.into(), ..Columns::default() })
    }

    pub(crate) fn write_inspection(
        &self,
        out: &mut dyn Write,
        problem: &Problem,
    ) -> io::Result<()> {
        match self.format {
            OutputFormat::Text => write_text(out, problem),
            OutputFormat::Json | OutputFormat::Csv => {
                self.write_record(out, &record(problem), false)
            }
        }
    }
}

fn record(problem: &Problem) -> Record<'_> {
    let (graph, reading) = (problem.graph(), problem.reading().expect("it was read from a file"));
    let values = [
        problem.name().into(),
        reading.format.name().into(),
        if problem.is_puzzle() { "puzzle" } else { "graph" }.into(),
        own_size(problem)[0].into(),
        own_size(problem)[1].saturating_sub(graph.loops().len()).into(),
        (graph.loops().len() + reading.dropped_loops).into(),
        reading.dropped_loops.into(),
        problem.lists().givens().count().into(),
        constraint_count(problem).into(),
        reading.skipped.clone().into(),
        reading.reasons.clone().into(),
        problem.rules().map(|rule| rule.description).collect_vec().into(),
    ];
    FIELDS
        .into_iter()
        .zip(values)
        .filter(|(key, _)| *key != "rules" || problem.is_puzzle())
        .chain(derived_field(problem))
        .collect()
}

/// The number of constraints of its instance, with those into which its rules translate.
fn constraint_count(problem: &Problem) -> usize {
    let of_rules = problem.names().board().map_or(0, |board| {
        (0..board.shape().variant_rules.len()).map(|rule| board.constraints_of(rule).len()).sum()
    });
    of_rules + problem.constraints().len()
}

fn write_text(out: &mut dyn Write, problem: &Problem) -> io::Result<()> {
    let (graph, reading) = (problem.graph(), problem.reading().expect("it was read from a file"));
    let (name, contents) = (problem.name(), contents(problem, problem.lists(), None));
    if problem.is_one_of_many() {
        return writeln!(out, "{}  {}  {contents}", escape(&name), reading.format);
    }
    writeln!(out, "{}: {contents}", escape(&name))?;
    write!(out, "{}", reading_line(problem))?;
    if problem.names().derivation().is_some() {
        let (vertices, edges) = (graph.vertex_count(), graph.edge_count());
        writeln!(
            out,
            "the graph to color has {} and {}",
            counted(vertices, "vertex", "vertices"),
            counted(edges, "edge", "edges")
        )?;
    }
    if !problem.is_puzzle() && graph.vertex_count() > 0 {
        let names = graph.vertices().map(|vertex| format!("{:?}", problem.vertex_name(vertex)));
        writeln!(out, "vertices: {}", escape(&first_few(names)))?;
    }
    if problem.rule(0).is_some() {
        writeln!(
            out,
            "rules, which take {}:",
            counted(constraint_count(problem), "constraint", "constraints")
        )?;
        problem.rules().try_for_each(|rule| writeln!(out, "  {}", escape(&rule.description)))?;
    }
    if !graph.loops().is_empty() && !problem.is_puzzle() {
        let loops = counted(graph.loops().len(), "edge is a loop", "edges are loops");
        writeln!(out, "{loops}, so there is no coloring; --loops drop leaves loops out")?;
    }
    if !reading.skipped.is_empty() {
        writeln!(out, "skipped lines: {}", first_few(reading.skipped.iter().map(u64::to_string)))?;
    }
    Ok(())
}

fn first_few(mut all: impl Iterator<Item = String>) -> String {
    let shown = all.by_ref().take(SHOWN).join(", ");
    if all.next().is_some() { shown + ", …" } else { shown }
}
