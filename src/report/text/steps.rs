//! The steps of a search, one on each line.

use itertools::Itertools;
use trichrome_model::{Allowed, Vertex};

use super::phrases::{has_rules, row_label};
use super::rules::rule_line;
use crate::report::Subject;
use crate::task::{Reason, Requirement, Step};

/// The word for a step's kind, as JSON spells it.
pub(in crate::report) fn step_kind(step: &Step<'_>) -> &'static str {
    match step {
        Step::Color { reason: Reason::Given, .. } => "given",
        Step::Color { reason: Reason::OnlyColor | Reason::OnlyPlace(_), .. } => "forced",
        Step::Color { reason: Reason::Chosen, .. } => "chosen",
        Step::NoColor(_)
        | Step::NoPlace(..)
        | Step::CliqueTooLarge(_)
        | Step::Violated(_)
        | Step::Overloaded(_)
        | Step::NoRoom => "dead-end",
        Step::Backtrack(_) => "backtrack",
    }
}

pub(in crate::report) fn step_line(subject: Subject<'_>, step: &Step<'_>) -> String {
    match *step {
        Step::Color { vertex, color, ref ruled_out, reason } => {
            let takes = format!("{} takes {}", subject.the_vertex(vertex), subject.color(color));
            let why = match reason {
                Reason::Given => return format!("{takes}: given"),
                Reason::OnlyColor => "forced, its only color left".into(),
                Reason::OnlyPlace(all) => {
                    format!("forced, the only place in {}", clique(subject, all))
                }
                Reason::Chosen => "chosen".into(),
            };
            match ruled_out.iter().map(|&color| subject.color(color)).join(" ") {
                colors if colors.is_empty() => format!("{takes}: {why}; nothing ruled out"),
                colors => format!("{takes}: {why}; ruled out: {colors}"),
            }
        }
        Step::NoColor(vertex) => {
            let why = match subject.instance.lists().allowed(vertex) {
                _ if subject.instance.graph().loops().contains(&vertex) => {
                    "is adjacent to itself".into()
                }
                Allowed::Given(color) if !subject.instance.constraints().is_empty() => {
                    format!("is given {}, which is ruled out", subject.color(color))
                }
                Allowed::Given(color) => {
                    format!("is given {}, which a neighbor has", subject.color(color))
                }
                _ => "has no color left".into(),
            };
            format!("dead end: {} {why}", subject.the_vertex(vertex))
        }
        Step::NoPlace(all, color) => {
            format!("dead end: {} has no place in {}", subject.color(color), clique(subject, all))
        }
        Step::CliqueTooLarge(all) => {
            format!("dead end: {} has more vertices than there are colors", clique(subject, all))
        }
        Step::Violated(index) => {
            let rule = subject.instance.rules_of_constraints().nth(index);
            let rule = rule.map_or(Requirement::Constraint(index), Requirement::Rule);
            format!("dead end: {} cannot hold", rule_line(subject, rule))
        }
        Step::Overloaded(color) => {
            format!("dead end: the class of {} is too large", subject.color(color))
        }
        Step::NoRoom => "dead end: the capacity is too small".into(),
        Step::Backtrack(vertex) => {
            format!("back to before the choice for {}", subject.the_vertex(vertex))
        }
    }
}

/// Names a clique, as in "row c", "column 4", "the house from a1 to c3" or "the clique 1 2 7".
fn clique(subject: Subject<'_>, vertices: &[Vertex]) -> String {
    let (Some(board), [first, .., last]) = (subject.problem.names().board(), vertices) else {
        return format!("the clique {}", subject.vertices(vertices));
    };
    let cells = || vertices.iter().map(|vertex| board.cells()[vertex.index()]);
    let span = format!("from {} to {}", subject.vertex(*first), subject.vertex(*last));
    let line = match (
        cells().map(|it| it.row).all_equal_value(),
        cells().map(|it| it.column).all_equal_value(),
    ) {
        (Ok(row), _) if has_rules(board) => format!("row {row}"),
        (Ok(row), _) => format!("row {}", row_label(board, row)),
        (_, Ok(column)) => format!("column {column}"),
        _ => return format!("the house {span}"),
    };
    // Grids that overlap have several houses in one row or column.
    if board.shape().grids.len() > 1 { format!("{line} {span}") } else { line }
}
