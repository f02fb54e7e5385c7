//! An instance on which a backend goes wrong, saved with the command that shows it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::{Value, json};
use trichrome_encodings::col;
use trichrome_model::constraint::{ConstraintKind, Term};
use trichrome_model::{ClassLimits, Constraint, Instance, Vertex};

use crate::atomic_file;

/// Saves `instance` in `folder`, under a name taken from its content. `arguments` are those that
/// `trichrome` needs beside the file and `-k`. Any constraints and sizes go into files beside it.
pub(crate) fn save_reproducer(
    folder: &Path,
    origin: &str,
    instance: &Instance,
    arguments: &[String],
) -> io::Result<PathBuf> {
    let (constraints, limits) = (instance.constraints(), instance.limits());
    let instance = &instance.without_limits().with_other_constraints(Vec::new());
    let mut graph = Vec::new();
    col::write(&mut graph, instance, &[])?;
    let mut hasher = DefaultHasher::new();
    (&graph, constraints, instance.color_count(), arguments).hash(&mut hasher);
    limits.inspect(|limits| limits.hash(&mut hasher));
    let stem = format!("trichrome-fault-{:016x}", hasher.finish());
    let (name, second_name) = (format!("{stem}.col"), format!("{stem}.json"));

    let colors = instance.color_count().to_string();
    let mut words =
        arguments.iter().map(String::as_str).chain([&name, "-k", &colors]).collect_vec();
    if !constraints.is_empty() {
        let list = constraints.iter().map(written).join(",\n");
        atomic_file::write(&folder.join(&second_name), |file| writeln!(file, "[\n{list}\n]"))?
            .publish()?;
        words.extend(["--constraints", &second_name]);
    }
    let (capacity, sizes_name) =
        (limits.and_then(ClassLimits::capacity).iter().join(""), format!("{stem}.sizes"));
    if let Some(limits) = limits.filter(|limits| limits.capacity().is_some()) {
        let rows =
            instance.graph().vertices().map(|it| format!("{} {}\n", it.number(), limits.size(it)));
        let rows: String = rows.collect();
        atomic_file::write(&folder.join(&sizes_name), |file| file.write_all(rows.as_bytes()))?
            .publish()?;
        words.extend(["--capacity", &capacity, "--sizes", &sizes_name]);
    }
    words.extend(limits.is_some_and(ClassLimits::is_equitable).then_some("--equitable"));
    let command = shlex::try_join(words).map_err(io::Error::other)?;
    let path = folder.join(&name);
    let comments = [
        format!("A backend went wrong on {origin}. To see it again:"),
        format!("trichrome {command}"),
    ];
    atomic_file::write(&path, |file| col::write(file, instance, &comments))?.publish()?;
    Ok(path)
}

/// `constraint` as `--constraints` reads it.
fn written(constraint: &Constraint) -> Value {
    let vertices = constraint.vertices().map(Vertex::number).collect_vec();
    let sum = |mut terms: Vec<_>, min: i64, max: i64| {
        // The file takes no sum without a term, so an empty one gets a weight of 0.
        terms.extend(terms.is_empty().then_some((1, 1, 0)));
        json!({"constraint": "linear", "terms": terms, "min": min, "max": max})
    };
    match constraint.kind() {
        ConstraintKind::Relation(relation) => {
            let allowed = relation.pairs.iter().map(|(a, b)| [a.number(), b.number()]);
            json!({"constraint": "relation", "vertices": vertices, "allowed": allowed.collect_vec()})
        }
        ConstraintKind::Linear(linear) => {
            let entries = |Term { vertex, weights }: &Term| {
                weights
                    .iter()
                    .map(|&(color, weight)| (vertex.number(), color.number(), weight))
                    .collect_vec()
            };
            sum(
                linear.terms.iter().flat_map(entries).collect(),
                *linear.range.start(),
                *linear.range.end(),
            )
        }
        // Without transitions, it accepts everything or nothing.
        ConstraintKind::Automaton(diagram) if diagram.transition_count() == 0 => {
            sum(Vec::new(), i64::from(!diagram.has_path), 0)
        }
        ConstraintKind::Automaton(diagram) => {
            let state = |layer: usize, node: u32| format!("{layer}:{node}");
            let transitions = diagram.layers.iter().enumerate().flat_map(|(at, layer)| {
                layer
                    .transitions
                    .iter()
                    .map(move |it| (state(at, it.from), it.color.number(), state(at + 1, it.to)))
            });
            json!({
                "constraint": "automaton",
                "vertices": vertices,
                "start": state(0, 0),
                "accept": [state(vertices.len(), 0)],
                "transitions": transitions.collect_vec(),
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use trichrome_formats::{ConstraintFile, Problem, ReadOptions, Source};

    use super::*;

    #[test]
    fn a_variant_is_read_back_with_its_edges_and_constraints() {
        let puzzle = r#"{"size": 4, "givens": {"r4c4": 2}, "rules": [
            {"rule": "cage", "cells": "r2c2 r3c3", "sum": 5},
            {"rule": "thermometer", "cells": "r1c1 r1c2"},
            {"rule": "sandwich", "at": "r0c1", "sum": 3}]}"#;
        let instance = Problem::parse(puzzle).unwrap().instance().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = save_reproducer(folder.path(), "a test", &instance, &["count".into()]).unwrap();
        assert!(std::fs::read_to_string(&path).unwrap().contains("-k 4 --constraints trichrome-"));

        let constraints = ConstraintFile::read(&Source::file(path.with_extension("json"))).unwrap();
        let options = ReadOptions::new().colors(4).constraints(constraints);
        let read = Problem::read(&Source::file(path), &options).unwrap().instance().unwrap();
        assert_eq!((read.constraints().len(), read.constraints()), (3, instance.constraints()));
        assert!(read.graph().edges().eq(instance.graph().edges()));
        assert!(read.lists().iter().eq(instance.lists().iter()));
    }
}
