//! What is only drawn. A setter may use it for a rule that f-puzzles does not know, but an extension
//! also draws the rules that it states, so that other programs show them.

use std::collections::HashSet;

use serde_json::Value;

use super::entry::{JsonFields, is_on};
use crate::puzzle::declared::squeeze;

/// The keys of drawings.
pub(super) const DRAWINGS: [&str; 5] = ["cage", "line", "circle", "rectangle", "text"];

/// The keys of the lines that f-puzzles does not draw by itself.
const UNDRAWN_LINES: [&str; 9] = [
    "renban",
    "whispers",
    "regionsumline",
    "entropicline",
    "modularline",
    "zipperline",
    "slowthermometer",
    "lockout",
    "doublearrow",
];

/// Whether each of `drawings` merely shows a rule that `puzzle` states: it names the rule, or is the
/// same line.
pub(super) fn show_stated_rules(drawings: &[Value], puzzle: &JsonFields) -> bool {
    let rules = UNDRAWN_LINES.iter().filter_map(|key| puzzle.get(*key)?.as_array()).flatten();
    let stated: HashSet<_> = rules.filter_map(|rule| rule["lines"].as_array()).flatten().collect();
    let is_rule =
        |key: String| !DRAWINGS.contains(&key.as_str()) && puzzle.get(&key).is_some_and(is_on);
    drawings.iter().all(|drawing| {
        drawing["fromConstraint"].as_str().map(squeeze).is_some_and(is_rule)
            || drawing["lines"]
                .as_array()
                .is_some_and(|lines| lines.iter().all(|it| stated.contains(it)))
    })
}
