//! Rules and constraints in words: one by one, and counted by their kind.

use indexmap::IndexMap;
use itertools::Itertools;
use trichrome_model::constraint::ConstraintKind;
use trichrome_model::sudoku::{Board, VariantRule};

use super::escape;
use crate::report::Subject;
use crate::task::Requirement;

/// The most vertices that are named with a constraint.
const VERTICES_NAMED: usize = 8;

/// A noun phrase for `rule`, as in "the cage of 21 at r1c1 r1c2", not yet escaped.
pub(in crate::report) fn rule_words(subject: Subject<'_>, rule: Requirement) -> String {
    let Subject { problem, instance } = subject;
    match rule {
        Requirement::Given(vertex) => format!("the given at {}", problem.vertex_name(vertex)),
        Requirement::Rule(index) => problem.rule(index).expect("it is the problem's").description,
        Requirement::Capacity => {
            format!("the capacity of {}", problem.limits().capacity().unwrap_or(0))
        }
        Requirement::Equitable => "the limit that classes differ by at most one in size".into(),
        Requirement::Constraint(index) => {
            let kind = match instance.constraints()[index].kind() {
                ConstraintKind::Relation(_) => "relation",
                ConstraintKind::Linear(_) => "sum",
                ConstraintKind::Automaton(_) => "automaton",
            };
            let number =
                index + 1 + instance.own_constraints().len() - instance.constraints().len();
            let vertices = rule.vertices(instance);
            let names = vertices.iter().take(VERTICES_NAMED).map(|&it| problem.vertex_name(it));
            let names =
                names.chain((vertices.len() > VERTICES_NAMED).then(|| "…".into())).join(" ");
            format!(
                "constraint {number} (the {kind} on {})",
                if vertices.is_empty() { "nothing" } else { &names }
            )
        }
    }
}

/// The [`rule_words`] for people to read.
pub(in crate::report) fn rule_line(subject: Subject<'_>, rule: Requirement) -> String {
    escape(&rule_words(subject, rule)).into_owned()
}

/// Counts the rules of `board` by their kind, as in "29 cages" and "1 thermometer".
pub(super) fn counted_rules(board: &Board) -> impl Iterator<Item = String> {
    let mut counts = IndexMap::<_, usize>::new();
    for rule in &board.shape().variant_rules {
        let noun = noun(rule);
        let count = if noun.ends_with(" cell") { rule.cells(board).len() } else { 1 };
        *counts.entry((noun, rule.cells(board).is_empty())).or_default() += count;
    }
    counts.into_iter().map(|((noun, is_global), count)| match count {
        _ if is_global => noun.into(),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    })
}

/// What one `rule` is counted as. Its plural adds an s. A rule of the whole board is only named.
fn noun(rule: &VariantRule) -> &'static str {
    match rule {
        VariantRule::Cage(_) => "cage",
        VariantRule::Sum(_) => "sum",
        VariantRule::LittleKiller(_) => "little killer",
        VariantRule::Kenken(_) => "KenKen cage",
        VariantRule::Arrow(_) => "arrow",
        VariantRule::DoubleArrow(_) => "double arrow",
        VariantRule::Thermometer(_) => "thermometer",
        VariantRule::SlowThermometer(_) => "slow thermometer",
        VariantRule::WhiteDot(_) => "white dot",
        VariantRule::BlackDot(_) => "black dot",
        VariantRule::X(_) => "X mark",
        VariantRule::V(_) => "V mark",
        VariantRule::NoOtherWhiteDots(_) => "no other white dots",
        VariantRule::NoOtherBlackDots(_) => "no other black dots",
        VariantRule::NoOtherXv(_) => "no other X or V",
        VariantRule::Nonconsecutive(_) => "nonconsecutive",
        VariantRule::GreaterThan(_) => "greater-than sign",
        VariantRule::Odd(_) => "odd cell",
        VariantRule::Even(_) => "even cell",
        VariantRule::Minimum(_) => "minimum cell",
        VariantRule::Maximum(_) => "maximum cell",
        VariantRule::Whisper(_) => "whisper",
        VariantRule::Renban(_) => "renban line",
        VariantRule::Palindrome(_) => "palindrome",
        VariantRule::Between(_) => "between line",
        VariantRule::Lockout(_) => "lockout line",
        VariantRule::RegionSum(_) => "region-sum line",
        VariantRule::Zipper(_) => "zipper line",
        VariantRule::Entropic(_) => "entropic line",
        VariantRule::Modular(_) => "modular line",
        VariantRule::Quadruple(_) => "quadruple",
        VariantRule::Clones(_) => "clone group",
        VariantRule::SameDigits(_) => "same-digit group",
        VariantRule::Indexer(_) => "indexing cell",
        VariantRule::Sandwich(_) => "sandwich sum",
        VariantRule::XSum(_) => "X-sum",
        VariantRule::Skyscraper(_) => "skyscraper clue",
        VariantRule::ExtraRegion(_) => "extra region",
        VariantRule::DisjointGroups(_) => "disjoint groups",
        VariantRule::Pairs(_) => "custom line",
    }
}
