//! The JSON and CSV fields of a report. Scripts rely on their names.

use std::io::{self, Write};

use itertools::Itertools;
use serde::ser::{Serialize, Serializer};
use serde_json::json;
use trichrome_model::names::Names;
use trichrome_model::{Color, Coloring, Vertex};

use super::subject::Subject;
use super::text::solution::colors_by_place;
use super::text::{rule_words, step_kind};
use crate::task::{Backend, Reason, RuleSet, Step, Task};

/// Fields in the order in which they are printed.
pub(crate) type Record<'a> = Vec<(&'static str, Value<'a>)>;

pub(crate) enum Value<'a> {
    Plain(serde_json::Value),
    /// A coloring, which is serialized without a copy since it can have millions of entries.
    Coloring(&'a Names, &'a Coloring),
}

impl<Plain: Into<serde_json::Value>> From<Plain> for Value<'_> {
    fn from(plain: Plain) -> Self {
        Self::Plain(plain.into())
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Plain(plain) => plain.serialize(serializer),
            Self::Coloring(names, coloring) => serializer.collect_map(
                coloring.iter().map(|(vertex, own)| (names.vertex(vertex), color(names, own))),
            ),
        }
    }
}

/// What a verb found out about one subject, as text for people and as fields for programs.
pub(crate) trait Reportable {
    fn write_text(&self, out: &mut dyn Write, subject: Subject<'_>) -> io::Result<()>;

    fn record<'a>(&'a self, subject: Subject<'a>) -> Record<'a>;
}

/// The columns of a CSV table, which must be known before its first row.
#[derive(Default)]
pub(crate) struct Columns {
    pub(super) fields: Vec<&'static str>,
    /// The backends of a crosscheck, and the fields of each one's run.
    pub(super) backends: Vec<String>,
    pub(super) run_fields: &'static [&'static str],
}

impl Columns {
    /// The columns for the answer of an outside solver to `task`.
    pub(crate) fn for_decoded(task: Task) -> Self {
        let mut columns = Self::new(task, &[], false);
        columns.fields.pop();
        columns.fields.push("checked");
        columns
    }

    /// The columns for `task`, or for a crosscheck of it if there are `backends` to compare.
    pub(crate) fn new(task: Task, backends: &[Backend], classes: bool) -> Self {
        let (own, run_fields): (&[_], &[_]) = match task {
            Task::Solve => (&["grid", "coloring"], &["status", "seconds"]),
            Task::Unique => (&["meaning", "grid", "coloring", "other"], &["status", "seconds"]),
            Task::Count => {
                (&["count", "meaning", "grid", "coloring"], &["status", "count", "seconds"])
            }
        };
        let mut fields = Self::with(own).fields;
        fields.extend(classes.then_some("classes"));
        fields.extend(["reason", if backends.is_empty() { "backend" } else { "agree" }]);
        Self { fields, backends: backends.iter().map(Backend::to_string).collect(), run_fields }
    }

    /// The columns that every report has, followed by a verb's `own`.
    pub(crate) fn with(own: &[&'static str]) -> Self {
        let fields = [&["instance", "vertices", "edges", "colors", "status"], own].concat();
        Self { fields, ..Self::default() }
    }
}

/// A puzzle's solution is a string of digits, with 0 between overlapping grids. A graph's maps
/// each vertex to its color.
pub(super) fn solution<'a>(subject: Subject<'a>, coloring: &'a Coloring) -> Value<'a> {
    let names = subject.problem.names();
    let Some(board) = names.board() else { return Value::Coloring(names, coloring) };
    let numbers = colors_by_place(board, coloring).map(|color| color.map_or(0, Color::number));
    match board.side() {
        ..=9 => numbers.map(|digit| char::from(b'0' + digit as u8)).collect::<String>().into(),
        _ => numbers.format(" ").to_string().into(),
    }
}

/// The fields for a solution: the solution itself, and its color classes if they are wanted.
pub(super) fn solution_fields<'a>(
    subject: Subject<'a>,
    coloring: &'a Coloring,
    has_classes: bool,
) -> impl Iterator<Item = (&'static str, Value<'a>)> {
    let key = if subject.problem.is_puzzle() { "grid" } else { "coloring" };
    let classes = has_classes.then(|| ("classes", classes(subject, coloring)));
    [(key, solution(subject, coloring))].into_iter().chain(classes)
}

fn classes(subject: Subject<'_>, coloring: &Coloring) -> Value<'static> {
    let names = subject.problem.names();
    let class = |(own, vertices): (_, Vec<_>)| json!({"color": color(names, own), "vertices": vertex_names(names, &vertices)});
    coloring.classes().into_iter().map(class).collect_vec().into()
}

pub(super) fn step(subject: Subject<'_>, step: &Step<'_>) -> Value<'static> {
    let names = subject.problem.names();
    let mut fields = json!({"step": step_kind(step)});
    match step {
        Step::Color { vertex, color: taken, ruled_out, reason } => {
            fields["vertex"] = names.vertex(*vertex).into();
            fields["color"] = color(names, *taken);
            fields["ruled_out"] = ruled_out.iter().map(|&out| color(names, out)).collect();
            if let Reason::OnlyPlace(clique) = reason {
                fields["clique"] = vertex_names(names, clique);
            }
        }
        Step::NoColor(vertex) | Step::Backtrack(vertex) => {
            fields["vertex"] = names.vertex(*vertex).into();
        }
        Step::NoPlace(clique, lacking) => {
            fields["clique"] = vertex_names(names, clique);
            fields["color"] = color(names, *lacking);
        }
        Step::Violated(index) => {
            let vertices = subject.instance.constraints()[*index].vertices().collect_vec();
            fields["constraint"] = vertex_names(names, &vertices);
        }
        Step::CliqueTooLarge(clique) => fields["clique"] = vertex_names(names, clique),
    }
    Value::Plain(fields)
}

pub(super) fn heading<'a>(subject: Subject<'_>, status: impl ToString) -> Record<'a> {
    let graph = subject.instance.graph();
    vec![
        ("instance", subject.problem.name().into()),
        ("vertices", graph.vertex_count().into()),
        ("edges", graph.edge_count().into()),
        ("colors", subject.instance.color_count().into()),
        ("status", status.to_string().into()),
    ]
}

pub(super) fn color(names: &Names, color: Color) -> serde_json::Value {
    names.own_color_name(color).map_or(color.number().into(), Into::into)
}

pub(super) fn rule_list(subject: Subject<'_>, rules: &RuleSet) -> Value<'static> {
    rules.iter().map(|rule| rule_words(subject, rule)).collect_vec().into()
}

pub(super) fn vertex_names(names: &Names, vertices: &[Vertex]) -> serde_json::Value {
    vertices.iter().map(|&vertex| names.vertex(vertex)).collect()
}
