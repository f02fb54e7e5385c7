//! The wording of statuses, of the reasons for an unknown answer, and of obstacles.

use itertools::Itertools;
use trichrome_formats::Problem;
use trichrome_model::derived::{Derivation, Elements};
use trichrome_model::names::row_name;
use trichrome_model::sudoku::{Board, Division};
use trichrome_model::{Color, Lists, Vertex};

use super::escape;
use super::rules::{counted_rules, rule_line};
use crate::report::Subject;
use crate::task::{
    Answer, Meaning, Obstacle, Task, UnknownReason, UnmetRule, obstacles, unmet_rules,
};

/// The most obstacles that are spelled out.
const OBSTACLES_SHOWN: usize = 10;

/// `message` with the options that it names, such as `` `from=edges` ``, spelled as flags. The user's
/// own text stands in double quotes, and is left alone.
pub(crate) fn options_as_flags(message: &str) -> String {
    const OPTIONS: [&str; 27] = [
        "k",
        "of",
        "distance",
        "capacity",
        "sizes",
        "equitable",
        "weighted",
        "from",
        "header",
        "columns",
        "sheet",
        "loops",
        "given",
        "box",
        "rule",
        "regions",
        "symbols",
        "ignore_file_rules",
        "amo",
        "symmetry",
        "cover",
        "encoding",
        "minimize",
        "out",
        "certificate",
        "max-proof-size",
        "proof",
    ];
    let (mut spelled, mut quotes) = (String::new(), 0);
    for (at, part) in message.split('`').enumerate() {
        let name = part.split('=').next().unwrap_or_default();
        match at % 2 {
            0 => spelled.push_str(part),
            _ if quotes % 2 == 0 && OPTIONS.contains(&name) => {
                let dashes = if name.len() == 1 { "-" } else { "--" };
                spelled.extend([
                    dashes,
                    &name.replace('_', "-"),
                    &part[name.len()..].replacen('=', " ", 1),
                ]);
            }
            _ if message.split('`').nth(at + 1).is_some() => spelled.extend(["`", part, "`"]),
            _ => spelled.extend(["`", part]),
        }
        quotes += part.matches('"').count() - part.matches("\\\"").count();
    }
    spelled
}

/// Puts `count` before the right form of a noun, as in "1 vertex" or "2 vertices".
pub(in crate::report) fn counted(count: impl ToString, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}

/// Whether `board` has cages, lines or the like. Its cells then go by the names that setters and
/// those rules use, such as `r1c2`.
pub(in crate::report) fn has_rules(board: &Board) -> bool {
    !board.shape().variant_rules.is_empty()
}

/// The name of a `row`, which counts from 1.
pub(in crate::report) fn row_label(board: &Board, row: usize) -> String {
    if has_rules(board) { format!("r{row}") } else { row_name(board.height(), row - 1) }
}

impl Subject<'_> {
    pub(in crate::report) fn name(self) -> String {
        escape(&self.problem.name()).into_owned()
    }

    /// Counts the colors available, as in "3 colors".
    pub(in crate::report) fn counted_colors(self) -> String {
        counted(self.instance.color_count(), "color", "colors")
    }

    pub(in crate::report) fn vertex(self, vertex: Vertex) -> String {
        match self.problem.names().board() {
            Some(board) if has_rules(board) => board.cells()[vertex.index()].to_string(),
            _ => escape(&self.problem.names().vertex(vertex)).into_owned(),
        }
    }

    pub(in crate::report) fn vertices(self, vertices: &[Vertex]) -> String {
        vertices.iter().copied().sorted_unstable().map(|vertex| self.vertex(vertex)).join(" ")
    }

    pub(in crate::report) fn color(self, color: Color) -> String {
        escape(&self.problem.names().color(color)).into_owned()
    }

    /// What one vertex of the instance is to the user, and what several are.
    pub(in crate::report) fn noun(self) -> [&'static str; 2] {
        match self.problem.names().derivation().map(|derivation| derivation.of) {
            _ if self.problem.is_puzzle() => ["cell", "cells"],
            Some(Elements::Edges) => ["edge", "edges"],
            Some(Elements::Total) => ["element", "vertices and edges"],
            Some(Elements::Columns) => ["column", "columns"],
            Some(Elements::Rows) => ["row", "rows"],
            _ => ["vertex", "vertices"],
        }
    }

    /// Counts vertices, as in "7 vertices", or "7 cells" for a puzzle.
    pub(in crate::report) fn counted_vertices(self, count: usize) -> String {
        counted(count, self.noun()[0], self.noun()[1])
    }

    /// Names a vertex in a sentence, as in "vertex 7". A cell's name stands alone.
    pub(in crate::report) fn the_vertex(self, vertex: Vertex) -> String {
        let kind = match (self.problem.edge_ends(vertex), self.noun()[0]) {
            (_, "cell") => return self.vertex(vertex),
            (Some(_), _) => "edge",
            (None, "element") => "vertex",
            (None, noun) => noun,
        };
        format!("{kind} {}", self.vertex(vertex))
    }
}

pub(in crate::report) fn meaning_words(meaning: Meaning) -> &'static str {
    match meaning {
        Meaning::Labeled => "labeled",
        Meaning::UpToRenaming => "up to renaming",
    }
}

/// The status, with the count and the meaning where they belong.
pub(in crate::report) fn verdict(answer: &Answer) -> String {
    let meaning = meaning_words(answer.meaning());
    match answer.question.task {
        Task::Solve => answer.status().to_string(),
        Task::Unique => format!("{} ({meaning})", answer.status()),
        Task::Count => {
            let colorings = counted(answer.count(), "coloring", "colorings");
            format!("{}, {colorings} ({meaning})", answer.status())
        }
    }
}

/// Describes an instance, as in "9×9 puzzle, 28 givens" or "10 vertices, 15 edges, 3 colors".
pub(in crate::report) fn description(subject: Subject<'_>) -> String {
    contents(subject.problem, subject.instance.lists(), subject.instance.color_limit())
}

/// A line that says how a lone instance was read from its file. Any other instance gets none.
pub(in crate::report) fn reading_line(problem: &Problem) -> String {
    let Some(reading) = problem.reading().filter(|_| !problem.is_one_of_many()) else {
        return String::new();
    };
    let dropped = Some(reading.dropped_loops).filter(|&count| count > 0);
    let dropped = dropped.map(|count| counted(count, "loop is dropped", "loops are dropped"));
    let reasons =
        reading.reasons.iter().chain(&dropped).map(|reason| format!("; {reason}")).join("");
    let is_pattern = problem.names().derivation().is_some_and(|it| it.of.is_of_matrix());
    let format = if is_pattern { "the pattern of a matrix" } else { reading.format.description() };
    format!("Read as {format}{}\n", escape(&reasons))
}

/// Works like [`description`], for a problem with these `lists` and this `color_limit`.
pub(in crate::report) fn contents(
    problem: &Problem,
    lists: &Lists,
    color_limit: Option<usize>,
) -> String {
    let mut parts = match problem.names().board() {
        Some(board) => {
            let shape = board.shape();
            let division = match shape.division {
                Division::Boxes(boxes) => format!("{boxes} boxes"),
                Division::Jigsaw(_) => "jigsaw regions".into(),
                Division::None => "no boxes".into(),
            };
            let extra = Some(shape.extra_houses.len()).filter(|&count| count > 0);
            let extra = extra.map(|count| counted(count, "extra house", "extra houses"));
            let kind = match shape.grids.len() {
                0 | 1 => format!("{0}×{0} puzzle with {division}", shape.side),
                count => format!(
                    "puzzle of {count} overlapping {0}×{0} grids with {division}",
                    shape.side
                ),
            };
            [kind]
                .into_iter()
                .chain(shape.rules.iter().map(ToString::to_string))
                .chain(extra)
                .chain(counted_rules(board))
                .collect()
        }
        None => [graph_words(problem)]
            .into_iter()
            .chain(color_limit.map(|limit| counted(limit, "color", "colors")))
            .collect_vec(),
    };
    parts.extend(problem.limits().capacity().map(|capacity| format!("a capacity of {capacity}")));
    parts.extend(problem.limits().is_equitable().then(|| "equitable".into()));
    let constraints = problem.constraints().len();
    parts.extend((constraints > 0).then(|| counted(constraints, "constraint", "constraints")));
    let givens = lists.givens().count();
    let lists = lists.iter().count() - givens;
    parts.extend((givens > 0).then(|| counted(givens, "given", "givens")));
    parts.extend((lists > 0).then(|| counted(lists, "color list", "color lists")));
    parts.join(", ")
}

/// The size of the user's graph or matrix, and what is colored unless that is plain.
fn graph_words(problem: &Problem) -> String {
    let size = |vertices, edges| {
        format!("{}, {}", counted(vertices, "vertex", "vertices"), counted(edges, "edge", "edges"))
    };
    let Some(Derivation { of, distance, shape: [rows, columns], pairs, .. }) =
        problem.names().derivation()
    else {
        return size(problem.graph().vertex_count(), problem.graph().edge_count());
    };
    let apart = if *distance > 1 { format!(" at distance {distance}") } else { String::new() };
    match of {
        Elements::Columns | Elements::Rows => {
            format!(
                "the {of} of a {rows}×{columns} matrix with {}",
                counted(pairs.len(), "entry", "entries")
            )
        }
        Elements::Total => format!("{}, both colored{apart}", size(*rows, pairs.len())),
        _ => format!("{}, the {of} colored{apart}", size(*rows, pairs.len())),
    }
}

pub(in crate::report) fn unknown_remark(subject: Subject<'_>, reason: UnknownReason) -> String {
    match reason {
        UnknownReason::TimedOut => "time ran out".into(),
        UnknownReason::Interrupted => "interrupted".into(),
        UnknownReason::Stuck(vertex) => {
            format!("stuck at {}, which has no color left", subject.the_vertex(vertex))
        }
        UnknownReason::GaveUp => "the backend cannot prove that it has missed no solution".into(),
        UnknownReason::Untrusted => "no backend's answer can be trusted".into(),
    }
}

/// The [`obstacle_lines`] for the command line, which name the flags that may help.
pub(in crate::report) fn obstacle_remarks(subject: Subject<'_>) -> Vec<String> {
    let advice = subject.problem.advice.as_deref().map(options_as_flags);
    let lines = obstacle_lines(subject, "; --loops drop leaves such edges out");
    lines.into_iter().chain(advice).collect()
}

/// One of the [`obstacle_lines`].
pub(in crate::report) fn obstacle_line(
    subject: Subject<'_>,
    obstacle: Obstacle<'_>,
    loop_advice: &str,
) -> String {
    let colors = subject.counted_colors();
    match obstacle {
        Obstacle::Clash(u, v, color) => {
            let (u, v, color) = (subject.vertex(u), subject.vertex(v), subject.color(color));
            format!("the givens at {u} and {v} clash: both are {color}")
        }
        Obstacle::Loop(vertex) => {
            format!("{} is adjacent to itself{loop_advice}", subject.the_vertex(vertex))
        }
        Obstacle::EmptyList(vertex) => {
            format!("{} may take none of the {colors}", subject.the_vertex(vertex))
        }
        Obstacle::Clique(clique) => format!(
            "{} form a clique, too many for {colors}: {}",
            if subject.problem.is_puzzle() {
                counted(clique.len(), "vertex", "vertices")
            } else {
                subject.counted_vertices(clique.len())
            },
            subject.vertices(&clique)
        ),
        Obstacle::TooLarge { vertex, size, capacity } => {
            format!(
                "{} has size {size}, more than the capacity of {capacity}",
                subject.the_vertex(vertex)
            )
        }
        Obstacle::NoRoom { total, capacity } => format!(
            "the sizes add up to {total}, too much for {colors} with a capacity of {capacity}; it takes at least {}",
            total.div_ceil(capacity)
        ),
    }
}

/// Says what plainly stands in the way of any solution. A loop's line ends with `loop_advice`.
pub(in crate::report) fn obstacle_lines(subject: Subject<'_>, loop_advice: &str) -> Vec<String> {
    let describe = |obstacle| obstacle_line(subject, obstacle, loop_advice);
    let unmet = unmet_rules(subject.instance);
    // A loop in a puzzle is a rule that repeats a cell, and that rule is named instead.
    let is_of_rule = |it: &Obstacle<'_>| {
        subject.problem.is_puzzle() && !unmet.is_empty() && matches!(it, Obstacle::Loop(_))
    };
    let mut others = obstacles(subject.instance).filter(|it| !is_of_rule(it));
    let lines = unmet.iter().map(|it| unmet_line(subject, it)).chain(others.by_ref().map(describe));
    let mut lines = lines.take(OBSTACLES_SHOWN).collect_vec();
    let more = unmet.len().saturating_sub(OBSTACLES_SHOWN) + others.count();
    lines.extend((more > 0).then(|| format!("and {more} more")));
    lines
}

fn unmet_line(subject: Subject<'_>, unmet: &UnmetRule) -> String {
    let rule = rule_line(subject, unmet.rule);
    match unmet.givens.len() {
        0 => format!("{rule} cannot be met"),
        1..=OBSTACLES_SHOWN => format!(
            "{rule} cannot be met with what is given at {}",
            subject.vertices(&unmet.givens)
        ),
        _ => format!("{rule} cannot be met with what is given"),
    }
}
