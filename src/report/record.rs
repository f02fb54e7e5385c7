//! The JSON and CSV fields of a report. Scripts rely on their names.

use std::io::{self, Write};

use itertools::Itertools;
use serde::ser::{Serialize, Serializer};
use serde_json::json;
use trichrome_formats::Problem;
use trichrome_model::derived::{Derivation, Elements};
use trichrome_model::names::Names;
use trichrome_model::{Color, Coloring, Vertex};

use super::slot::TimetableSlot;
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
    /// Of a total coloring, the part on the vertices.
    VertexColoring(&'a Names, &'a Coloring),
    /// The part of a coloring that is on edges, each as its ends and its color.
    EdgeColoring(&'a Names, &'a Coloring),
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
            Self::VertexColoring(names, coloring) => {
                let vertices =
                    coloring.iter().take(names.derivation().map_or(0, Derivation::first_edge));
                serializer.collect_map(
                    vertices.map(|(vertex, own)| (names.vertex(vertex), color(names, own))),
                )
            }
            Self::EdgeColoring(names, coloring) => {
                serializer.collect_seq(coloring.iter().filter_map(|(edge, own)| {
                    let derivation = names.derivation()?;
                    derivation.ends(edge).map(|(u, v)| {
                        (derivation.base_name(u), derivation.base_name(v), color(names, own))
                    })
                }))
            }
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
/// each vertex to its color, or lists the edges with theirs.
pub(super) fn solution<'a>(subject: Subject<'a>, coloring: &'a Coloring) -> Value<'a> {
    let names = subject.problem.names();
    let Some(board) = names.board() else {
        let is_of_edges = names.derivation().is_some_and(|it| it.of == Elements::Edges);
        return if is_of_edges {
            Value::EdgeColoring(names, coloring)
        } else {
            Value::Coloring(names, coloring)
        };
    };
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
    let names = subject.problem.names();
    let of_vertices = match names.of_edges() {
        _ if subject.problem.is_puzzle() => Some(("grid", solution(subject, coloring))),
        None => Some(("coloring", solution(subject, coloring))),
        Some(it) => (it.of == Elements::Total)
            .then_some(("coloring", Value::VertexColoring(names, coloring))),
    };
    let of_edges =
        names.of_edges().map(|_| ("edge_coloring", Value::EdgeColoring(names, coloring)));
    let loads = subject.instance.limits().map(|_| ("loads", loads(subject, coloring)));
    let classes = has_classes.then(|| ("classes", classes(subject, coloring)));
    of_vertices.into_iter().chain(of_edges).chain(loads).chain(classes)
}

/// Maps the name of each color in use to its load.
pub(super) fn loads(subject: Subject<'_>, coloring: &Coloring) -> Value<'static> {
    let slots = TimetableSlot::all(subject, coloring).into_iter();
    Value::Plain(slots.map(|slot| (subject.problem.color_name(slot.color), slot.load)).collect())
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
        Step::Overloaded(full) => fields["color"] = color(names, *full),
        Step::NoRoom => {}
        Step::CliqueTooLarge(clique) => fields["clique"] = vertex_names(names, clique),
    }
    Value::Plain(fields)
}

pub(super) fn heading<'a>(subject: Subject<'_>, status: impl ToString) -> Record<'a> {
    let [vertices, edges] = own_size(subject.problem);
    let mut record = vec![
        ("instance", subject.problem.name().into()),
        ("vertices", vertices.into()),
        ("edges", edges.into()),
        ("colors", subject.instance.color_count().into()),
        ("status", status.to_string().into()),
    ];
    record.extend(derived_field(subject.problem));
    record
}

/// The numbers of vertices and edges of the user's graph, or of the graph of a matrix.
pub(super) fn own_size(problem: &Problem) -> [usize; 2] {
    match problem.names().derivation().filter(|derivation| !derivation.of.is_of_matrix()) {
        Some(derivation) => [derivation.base_count(), derivation.pairs.len()],
        None => [problem.graph().vertex_count(), problem.graph().edge_count()],
    }
}

/// What is colored, and the size of the graph that is derived for it.
pub(super) fn derived_field<'a>(problem: &Problem) -> Option<(&'static str, Value<'a>)> {
    let (Derivation { of, distance, .. }, graph) = (problem.names().derivation()?, problem.graph());
    let (vertices, edges) = (graph.vertex_count(), graph.edge_count());
    Some((
        "derived",
        json!({"of": of, "distance": distance, "vertices": vertices, "edges": edges}).into(),
    ))
}

/// A whole number has no decimal point.
pub(super) fn number(value: f64) -> serde_json::Value {
    if value.fract() == 0.0 { (value as u64).into() } else { value.into() }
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
