//! The paragraphs of an explanation, and the grids that highlight their cells.

use std::io::{self, Write};

use itertools::Itertools;
use trichrome_model::{Allowed, Coloring, Vertex};
use unicode_width::UnicodeWidthStr;

use super::lists::{
    NOT_MINIMAL, VERTICES_SHOWN, capped, capped_rules, choices, counted_parts, given_or_rule,
    omission_note, these_parts, with_color,
};
use crate::report::Subject;
use crate::report::text::grid::{CellText, write_grid};
use crate::report::text::phrases::{obstacle_lines, options_as_flags};
use crate::report::text::rules::rule_line;
use crate::report::text::table::write_table;
use crate::task::{CoreKind, PossibleColors, Repair, Requirement, RuleSet, VertexSet};

/// The widest that a list of vertices, and the colors in a cell of the grid, may be.
const LINE_WIDTH: usize = 96;
const CELL_WIDTH: usize = 8;

pub(super) struct ParagraphWriter<'a> {
    pub(super) out: &'a mut dyn Write,
    pub(super) subject: Subject<'a>,
}

impl ParagraphWriter<'_> {
    pub(super) fn core(
        &mut self,
        core: &VertexSet,
        rules: &RuleSet,
        repair: Option<&Repair>,
    ) -> io::Result<()> {
        let (subject, these) = (self.subject, these_parts(&core.vertices, rules));
        if rules.has_capacity()
            && rules.len() == 1
            && subject.instance.treats_colors_alike()
            && repair.is_some()
        {
            let (capacity, colors) =
                (rule_line(subject, Requirement::Capacity), subject.counted_colors());
            writeln!(self.out, "\nThe cause is {capacity}. Without any limit, {colors} would do.")?;
            return obstacle_lines(subject, "")
                .iter()
                .try_for_each(|line| writeln!(self.out, "  {line}"));
        }
        let lead = match (core.vertices.len() + rules.len(), core.is_final) {
            (1, true) => format!("{these} cannot be met"),
            (1, false) => format!("there is no solution with {these} ({NOT_MINIMAL})"),
            (_, true) => format!("{these} cannot stand together, though any fewer of them can"),
            (_, false) => format!("{these} cannot stand together ({NOT_MINIMAL})"),
        };
        self.givens_and_rules(&lead, &core.vertices, rules)?;
        let mut legend = "[ ] cannot stand together".to_owned();
        if let Some(repair) = repair {
            let dropped = counted_parts(&repair.dropped, &repair.rules);
            let lead = match repair.is_smallest() {
                true => format!("The smallest repair drops {dropped}; others may be as small"),
                false => format!(
                    "Dropping {dropped} repairs it (not known to be smallest; it takes at least {})",
                    repair.at_least
                ),
            };
            self.givens_and_rules(&lead, &repair.dropped, &repair.rules)?;
            let changed = self.with_vertices_of(&repair.dropped, &repair.rules);
            if !changed.is_empty() {
                let instead = |vertex| with_color(subject, vertex, &repair.coloring);
                self.list("One solution then has", &changed, &instead)?;
            }
            if !repair.dropped.is_empty() {
                legend += "   * drop to repair";
            }
        }
        let involved = self.with_vertices_of(&core.vertices, rules);
        self.grid(&legend, &|vertex| {
            let is_dropped = repair.is_some_and(|repair| contains(&repair.dropped, vertex));
            let mark = if is_dropped { "*" } else { "" };
            (format!("{mark}{}", unsolved_cell(subject, vertex)), contains(&involved, vertex))
        })?;
        let advice = subject.problem.advice.as_deref().map(options_as_flags);
        advice.map_or(Ok(()), |advice| writeln!(self.out, "\n{advice}"))
    }

    pub(super) fn subgraph(&mut self, kind: CoreKind, core: &VertexSet) -> io::Result<()> {
        let subject = self.subject;
        let colors = subject.counted_colors();
        let these = format!("These {}", subject.counted_vertices(core.vertices.len()));
        let mut lead = match kind {
            CoreKind::Loop => "This vertex is adjacent to itself, so no color suits it unless --loops drop is given".into(),
            _ if core.vertices.len() == 1 => {
                "There are no colors, and this vertex needs one".into()
            }
            CoreKind::Clique => format!("{these} form a clique, too many for {colors}"),
            _ if core.is_final => {
                format!("{these} need more than {colors}, though any fewer of them do not")
            }
            _ => format!("{these} need more than {colors} ({NOT_MINIMAL})"),
        };
        match given_or_rule(subject) {
            "given" if subject.instance.lists().is_empty() => {}
            "given" => lead.insert_str(0, "The givens are not to blame. "),
            either => lead.insert_str(0, &format!("No {either} is to blame. ")),
        }
        self.list(&lead, &core.vertices, &|vertex| subject.vertex(vertex))?;
        self.grid("[ ] cannot all be filled, whatever is given", &|vertex| {
            (unsolved_cell(subject, vertex), contains(&core.vertices, vertex))
        })
    }

    pub(super) fn open(&mut self, values: &PossibleColors, first: &Coloring) -> io::Result<()> {
        let (subject, open) = (self.subject, values.open());
        let vertices = subject.counted_vertices(open.len());
        match values.is_complete() {
            true => writeln!(self.out, "\nThe solutions differ in exactly {vertices}."),
            false => writeln!(
                self.out,
                "\nThe solutions differ in at least {vertices}; there may be more, and more values."
            ),
        }?;
        let spelled = |vertex| match values.count(vertex) {
            count if count == subject.instance.color_count() => "any".into(),
            _ => choices(subject, values.colors(vertex)),
        };
        let is_terse = subject.problem.is_puzzle()
            && subject.instance.colors().all(|color| subject.color(color).width() == 1);
        let in_cell = |v| if is_terse { spelled(v).replace('/', "") } else { spelled(v) };
        let fits = subject.problem.is_puzzle()
            && open.iter().all(|&vertex| in_cell(vertex).width() <= CELL_WIDTH);
        let legend = match fits {
            true => "[ ] differs between solutions, and takes each of these values in one",
            false => "[?] differs between solutions",
        };
        self.grid(legend, &|vertex| match contains(&open, vertex) {
            true => (if fits { in_cell(vertex) } else { "?".into() }, true),
            false if values.is_complete() => (subject.color(first[vertex]), false),
            false => (unsolved_cell(subject, vertex), false),
        })?;
        if fits {
            return Ok(());
        }
        let header =
            [subject.noun()[0], if subject.problem.is_puzzle() { "values" } else { "colors" }];
        let row = |at: usize| [subject.vertex(open[at]), spelled(open[at])];
        writeln!(self.out)?;
        write_table(self.out, header, open.len().min(VERTICES_SHOWN), &row)?;
        omission_note(open.len()).map_or(Ok(()), |line| writeln!(self.out, "{line}"))
    }

    pub(super) fn add(&mut self, add: &VertexSet, first: &Coloring) -> io::Result<()> {
        let subject = self.subject;
        let lead = match (add.vertices.len(), add.is_final) {
            (1, _) => "Adding this given makes it unique".into(),
            (count, true) => {
                format!("Adding these {count} givens makes it unique, and each is needed")
            }
            (count, false) => {
                format!("Adding these {count} givens makes it unique ({NOT_MINIMAL})")
            }
        };
        self.list(&lead, &add.vertices, &|vertex| with_color(subject, vertex, first))?;
        self.grid("[ ] a given to add", &|vertex| match contains(&add.vertices, vertex) {
            true => (subject.color(first[vertex]), true),
            false => (unsolved_cell(subject, vertex), false),
        })
    }

    pub(super) fn spare(&mut self, spare: &VertexSet, rules: &RuleSet) -> io::Result<()> {
        let (subject, these) = (self.subject, these_parts(&spare.vertices, rules));
        let either = given_or_rule(subject);
        let mut lead = match (spare.vertices.len() + rules.len(), spare.is_final) {
            (0, true) => return writeln!(self.out, "\nIt is minimal: no {either} is spare."),
            (0, false) => return writeln!(self.out, "\nNo spare {either} so far; {NOT_MINIMAL}."),
            (1, _) => format!("{these} is spare, since the solution stays unique without it"),
            _ => format!(
                "{these} are spare, since the solution stays unique without any one of them"
            ),
        };
        if !spare.is_final {
            lead += " (there may be more)";
        }
        self.givens_and_rules(&lead, &spare.vertices, rules)?;
        if spare.vertices.is_empty() {
            return Ok(());
        }
        self.grid("[ ] spare", &|vertex| {
            (unsolved_cell(subject, vertex), contains(&spare.vertices, vertex))
        })
    }

    /// A sentence that starts with an ASCII letter, and under it the `givens` and then each rule.
    fn givens_and_rules(
        &mut self,
        lead: &str,
        givens: &[Vertex],
        rules: &RuleSet,
    ) -> io::Result<()> {
        let (subject, lead) = (self.subject, lead[..1].to_uppercase() + &lead[1..]);
        self.list(&lead, givens, &|vertex| given(subject, vertex))?;
        capped_rules(subject, rules).iter().try_for_each(|line| writeln!(self.out, "  {line}"))
    }

    /// `vertices` and those that `rules` speak of, in ascending order.
    fn with_vertices_of(&self, vertices: &[Vertex], rules: &RuleSet) -> Vec<Vertex> {
        let of_rules = rules.iter().flat_map(|rule| rule.vertices(self.subject.instance));
        of_rules.chain(vertices.iter().copied()).sorted_unstable().dedup().collect()
    }

    /// A sentence, and under it a `word` for each of `vertices`.
    fn list(
        &mut self,
        lead: &str,
        vertices: &[Vertex],
        word: &dyn Fn(Vertex) -> String,
    ) -> io::Result<()> {
        writeln!(self.out, "\n{lead}:")?;
        let mut lines = capped(vertices, word).into_iter().coalesce(|line, word| {
            let fits = line.width() + 2 + word.width() <= LINE_WIDTH;
            if fits { Ok(format!("{line}  {word}")) } else { Err((line, word)) }
        });
        lines.try_for_each(|line| writeln!(self.out, "  {line}"))
    }

    /// Writes a puzzle's grid with a `legend` under it. A graph gets nothing.
    fn grid(&mut self, legend: &str, cell: &dyn Fn(Vertex) -> CellText) -> io::Result<()> {
        let Some(board) = self.subject.problem.names().board() else { return Ok(()) };
        writeln!(self.out)?;
        write_grid(self.out, board, cell)?;
        let is_list = |v| matches!(self.subject.instance.lists().allowed(v), Allowed::List(_));
        let shows_list = board.graph().vertices().any(|v| is_list(v) && cell(v).0.ends_with('~'));
        writeln!(self.out, "  {legend}{}", if shows_list { "   ~ has a list" } else { "" })
    }
}

/// Names a vertex with its given or its list, as in "b1=9" or "b1=1/4/7".
fn given(subject: Subject<'_>, vertex: Vertex) -> String {
    let colors = match subject.instance.lists().allowed(vertex) {
        Allowed::Any => "(any color)".into(),
        Allowed::List([]) => "(no color)".into(),
        _ => choices(subject, subject.instance.colors_of(vertex)),
    };
    format!("{}={colors}", subject.vertex(vertex))
}

/// What a puzzle's cell holds before it is solved.
fn unsolved_cell(subject: Subject<'_>, vertex: Vertex) -> String {
    match subject.instance.lists().allowed(vertex) {
        Allowed::Any => ".".into(),
        Allowed::Given(color) => subject.color(color),
        Allowed::List(_) => "~".into(),
    }
}

fn contains(vertices: &[Vertex], vertex: Vertex) -> bool {
    vertices.binary_search(&vertex).is_ok()
}
