//! Lists of vertices, colors and rules in words, cut short where they are long.

use itertools::Itertools;
use trichrome_model::{Color, Coloring, Vertex};

use crate::report::Subject;
use crate::report::text::phrases::counted;
use crate::report::text::rules::rule_line;
use crate::task::{Requirement, RuleSet};

/// The most vertices of one list, and the most colors of one vertex, that are spelled out.
pub(in crate::report) const VERTICES_SHOWN: usize = 300;
const COLORS_SHOWN: usize = 40;

pub(in crate::report) const NOT_MINIMAL: &str = "not known to be minimal";

pub(super) fn capped(vertices: &[Vertex], word: &dyn Fn(Vertex) -> String) -> Vec<String> {
    let words = vertices.iter().take(VERTICES_SHOWN).map(|&vertex| word(vertex));
    words.chain(omission_note(vertices.len())).collect()
}

pub(super) fn omission_note(count: usize) -> Option<String> {
    let more = count.checked_sub(VERTICES_SHOWN).filter(|&more| more > 0)?;
    Some(format!("and {more} more, which --json lists"))
}

pub(super) fn capped_rules(subject: Subject<'_>, rules: &RuleSet) -> Vec<String> {
    let words = rules.iter().take(VERTICES_SHOWN).map(|rule| rule_line(subject, rule));
    words.chain(omission_note(rules.len())).collect()
}

/// Counts some `givens` and `rules`, as in "2 givens and 1 rule".
pub(in crate::report) fn counted_parts(givens: &[Vertex], rules: &RuleSet) -> String {
    let parts = [
        (givens.len(), "given"),
        (rules.rules().len(), "rule"),
        (rules.constraints().len(), "constraint"),
        (rules.limits.len(), "limit"),
    ];
    let parts = parts.into_iter().filter(|&(count, _)| count > 0);
    parts.map(|(count, noun)| counted(count, noun, &format!("{noun}s"))).join(" and ")
}

/// Points at some `givens` and `rules`, as in "this rule" or "these 2 givens and 1 rule".
pub(in crate::report) fn these_parts(givens: &[Vertex], rules: &RuleSet) -> String {
    match (counted_parts(givens, rules), givens.len() + rules.len()) {
        (one, 1) => one.replacen('1', "this", 1),
        (several, _) => format!("these {several}"),
    }
}

/// What could be spare in `subject`.
pub(in crate::report) fn given_or_rule(subject: Subject<'_>) -> &'static str {
    match Requirement::rules(subject.instance).next() {
        None => "given",
        Some(Requirement::Rule(_)) => "given or rule",
        Some(Requirement::Capacity | Requirement::Equitable) => "given or limit",
        Some(_) => "given or constraint",
    }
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
