//! Lists of vertices and colors in words, cut short where they are long.

use itertools::Itertools;
use trichrome_model::{Color, Coloring, Vertex};

use crate::report::Subject;

/// The most vertices of one list, and the most colors of one vertex, that are spelled out.
pub(in crate::report) const VERTICES_SHOWN: usize = 300;
const COLORS_SHOWN: usize = 40;

pub(in crate::report) const NOT_MINIMAL: &str = "not known to be minimal";

pub(super) fn capped(vertices: &[Vertex], word: &dyn Fn(Vertex) -> String) -> Vec<String> {
    let words = vertices.iter().take(VERTICES_SHOWN).map(|&vertex| word(vertex));
    words.chain(omission_note(vertices)).collect()
}

pub(super) fn omission_note(vertices: &[Vertex]) -> Option<String> {
    let more = vertices.len().checked_sub(VERTICES_SHOWN).filter(|&more| more > 0)?;
    Some(format!("and {more} more, which --json lists"))
}

/// Names a vertex with its color, as in "b1=9".
pub(in crate::report) fn with_color(
    subject: Subject<'_>,
    vertex: Vertex,
    coloring: &Coloring,
) -> String {
    format!("{}={}", subject.vertex(vertex), subject.color(coloring[vertex]))
}

/// Joins `colors` with slashes, as in "1/4/7".
pub(super) fn choices(subject: Subject<'_>, colors: impl Iterator<Item = Color>) -> String {
    let mut words = colors.map(|color| subject.color(color));
    let shown = words.by_ref().take(COLORS_SHOWN).join("/");
    if words.next().is_some() { shown + "/…" } else { shown }
}
