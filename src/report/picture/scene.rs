//! What a picture shows, whatever its format.

use std::collections::BTreeSet;

use itertools::Itertools;
use trichrome_model::{Allowed, Color, Coloring, Conflict, Vertex};

use super::palette::Palette;
use crate::report::text::explanation::{
    NOT_MINIMAL, VERTICES_SHOWN, given_or_rule, stop_line, these_parts, with_color,
};
use crate::report::text::{self, counted};
use crate::report::{Subject, conflict_line};
use crate::task::{
    Answer, Chromatic, CoreKind, Diagnosis, Explanation, Obstacle, PossibleColors, Repair,
    Requirement, RuleSet, Status, VertexSet, obstacles, unmet_rules,
};

/// The most colors that are kept for one vertex: those of the largest puzzle.
const MOST_CHOICES: usize = trichrome_model::sudoku::MAX_SIDE;

/// The most rules that one entry of the key names, and the most conflicts that get a caption.
const MOST_NAMED: usize = 6;

#[derive(Clone)]
pub(super) struct Scene<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) palette: Palette<'a>,
    /// What the search found, a sentence each.
    pub(super) captions: Vec<String>,
    /// One for each vertex.
    pub(super) styles: Vec<VertexStyle>,
    /// The rules and constraints that have a mark, as a vertex may.
    pub(super) rule_marks: Vec<(Requirement, VertexMark)>,
    /// Whether the other rules are drawn pale.
    pub(super) fades_rules: bool,
    /// What each mark in use means.
    pub(super) key: Vec<(VertexMark, String)>,
    /// Notes on how to read the picture, a sentence each.
    pub(super) notes: Vec<&'static str>,
    pub(super) edges: ShownEdges,
    /// The edges that rule out a solution, with the smaller end first.
    conflict_edges: BTreeSet<(Vertex, Vertex)>,
    /// Whether each color class gets a picture of its own.
    pub(super) is_in_classes: bool,
}

/// The edges that are drawn. A graph always has the others too, faintly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ShownEdges {
    None,
    Of(Vec<Vertex>),
    All,
}

#[derive(Clone, Default)]
pub(super) struct VertexStyle {
    pub(super) color: Option<Color>,
    /// The colors that it may take, where it has none yet.
    pub(super) choices: Vec<Color>,
    pub(super) marks: Vec<VertexMark>,
    /// Whether it is drawn pale, since the picture is about other vertices.
    pub(super) is_faded: bool,
}

/// What the key says of a heavy edge.
pub(super) const CONFLICT_EDGE: &str = "an edge of the conflict";

/// Marks differ by shape, never by color alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum VertexMark {
    /// A thin circle around the label.
    Given,
    /// A heavy outline.
    Ring,
    /// A sign in the corner.
    Badge(char),
}

impl<'a> Scene<'a> {
    /// A scene with no colors, marks or captions.
    pub(super) fn blank(subject: Subject<'a>) -> Self {
        Self {
            subject,
            palette: Palette::new(subject),
            captions: Vec::new(),
            styles: vec![VertexStyle::default(); subject.instance.graph().vertex_count()],
            rule_marks: Vec::new(),
            fades_rules: false,
            key: Vec::new(),
            notes: Vec::new(),
            edges: ShownEdges::All,
            conflict_edges: BTreeSet::new(),
            is_in_classes: false,
        }
    }

    /// The givens and lists, and what plainly rules out a solution.
    pub(super) fn givens(subject: Subject<'a>) -> Self {
        let mut scene = Self::with_restrictions(subject);
        let conflicts = obstacles(subject.instance).map(|obstacle| match obstacle {
            Obstacle::Clash(u, v, _) => vec![u, v],
            Obstacle::Loop(vertex) | Obstacle::EmptyList(vertex) => vec![vertex],
            Obstacle::Clique(clique) => clique.to_vec(),
            Obstacle::TooLarge { vertex, .. } => vec![vertex],
            Obstacle::NoRoom { .. } => Vec::new(),
        });
        let conflicts =
            conflicts.inspect(|vertices| scene.add_conflict_edges(vertices, |_, _| true));
        let unmet = unmet_rules(subject.instance);
        let of_rules = unmet.iter().flat_map(|it| it.givens.clone());
        let ringed = conflicts.flatten().chain(of_rules).unique().collect_vec();
        let rules = unmet.iter().map(|it| it.rule).collect_vec();
        scene.mark_with_rules(&ringed, &rules, VertexMark::Ring, "in conflict".into());
        scene.captions.extend(text::obstacle_lines(subject, ""));
        scene.captions.extend(subject.problem.advice.clone());
        scene
    }

    /// The coloring of an answer to `solve`, or else the givens and why there is none.
    pub(super) fn solution(subject: Subject<'a>, answer: &Answer) -> Self {
        let reason = answer.unknown_reason().map(|reason| text::unknown_remark(subject, reason));
        let caption = match (answer.coloring(), reason) {
            (Some(_), _) => "colorable: this is a solution".into(),
            (None, Some(reason)) => format!("unknown: {reason}"),
            (None, None) => "uncolorable: there is no solution".into(),
        };
        Self::colored(subject, answer.coloring(), caption)
    }

    /// A coloring that the caller has, of which nothing more is known.
    pub(super) fn coloring(subject: Subject<'a>, coloring: &Coloring) -> Self {
        let caption = match subject.problem.is_puzzle() {
            true => "a solution".into(),
            false => {
                format!("a coloring with {}", counted(coloring.classes().len(), "color", "colors"))
            }
        };
        Self::colored(subject, Some(coloring), caption)
    }

    /// Any `colors`, one for each vertex, with the `conflicts` that the checker finds in them.
    pub(super) fn checked(subject: Subject<'a>, colors: &[Color], conflicts: &[Conflict]) -> Self {
        let mut scene = Self::blank(subject);
        for (style, &color) in scene.styles.iter_mut().zip(colors) {
            style.color = Some(color).filter(|it| it.index() < subject.instance.color_count());
        }
        let kept = subject.instance.lists().givens().filter(|&(v, it)| colors[v.index()] == it);
        scene.mark(
            &kept.map(|(vertex, _)| vertex).collect_vec(),
            VertexMark::Given,
            "given".into(),
        );
        let (mut vertices, mut rules) = (BTreeSet::new(), Vec::new());
        for &conflict in conflicts {
            match conflict {
                Conflict::SameColor(u, v, _) => {
                    vertices.extend([u, v]);
                    scene.conflict_edges.insert((u, v));
                }
                Conflict::NotAllowed(vertex, _) | Conflict::Uncolored(vertex) => {
                    vertices.extend([vertex])
                }
                Conflict::Rule(index) => rules.push(Requirement::Rule(index)),
                Conflict::Constraint(index) => rules.push(Requirement::Constraint(index)),
                _ => {}
            }
        }
        scene.mark_with_rules(
            &Vec::from_iter(vertices),
            &rules,
            VertexMark::Ring,
            "in conflict".into(),
        );
        scene.captions.push(match conflicts.len() {
            0 => "valid: this is a solution".into(),
            count => format!("invalid, {}", counted(count, "conflict", "conflicts")),
        });
        scene
            .captions
            .extend(conflicts.iter().take(MOST_NAMED).map(|&it| conflict_line(subject, it)));
        scene
    }

    pub(super) fn fewest_colors(subject: Subject<'a>, found: &Chromatic) -> Self {
        let (status, lower) = (found.status(), found.lower());
        // A given or a list can call for a late color, and leave earlier ones unused.
        let used = found.coloring().map(|coloring| coloring.classes().len());
        let caption = match found.upper() {
            Some(upper) if upper == lower && used != Some(upper) => {
                format!(
                    "{status}: the first {upper} colors suffice, and the first {} do not",
                    upper - 1
                )
            }
            Some(upper) if upper == lower => {
                format!("{status}: {}, and no fewer suffice", counted(upper, "color", "colors"))
            }
            Some(upper) => format!("{status}: {upper} colors, where at least {lower} are needed"),
            None if status == Status::Uncolorable => format!("{status}: there is no solution"),
            None => format!("{status}: no coloring was found"),
        };
        Self::colored(subject, found.coloring(), caption)
    }

    pub(super) fn explanation(subject: Subject<'a>, explanation: &Explanation) -> Self {
        let (mut scene, answer) = (Self::with_restrictions(subject), &explanation.answer);
        let meaning = match answer.status() {
            Status::None => ": there is no solution",
            Status::Multiple => ": there are several labeled solutions",
            Status::Unique => ": there is exactly one labeled solution",
            _ => "",
        };
        scene.captions.push(format!("{}{meaning}", answer.status()));
        scene.captions.extend(explanation.stop.iter().map(|stop| stop_line(subject, stop)));
        match (&explanation.diagnosis, answer.coloring()) {
            (Some(Diagnosis::NoSolution { kind, core, rules, repair }), _) => {
                scene.show_core(*kind, core, rules, repair.as_ref());
            }
            (Some(Diagnosis::Multiple { possible, add }), Some(first)) => {
                scene.show_open(possible, add, first);
            }
            (Some(Diagnosis::Unique { spare, rules }), _)
                if spare.vertices.is_empty() && rules.is_empty() =>
            {
                scene.captions.extend(
                    spare.is_final.then(|| format!("no {} is spare", given_or_rule(subject))),
                );
            }
            (Some(Diagnosis::Unique { spare, rules }), _) => {
                let more = if spare.is_final { "" } else { " (there may be more)" };
                let meaning = format!("spare: it stays unique without any one of these{more}");
                scene.mark_and_name(&spare.vertices, rules, VertexMark::Badge('−'), meaning);
            }
            _ => {}
        }
        scene
    }

    /// Chooses the edges. With a focus, what is not adjacent to it fades.
    #[must_use]
    pub(super) fn with_edges(mut self, edges: ShownEdges) -> Self {
        self.mark_vertices_of_undrawn_rules(edges == ShownEdges::None);
        if let ShownEdges::Of(focus) = &edges {
            let graph = self.subject.instance.graph();
            for (vertex, style) in graph.vertices().zip(&mut self.styles) {
                let is_near = |&own: &Vertex| own == vertex || graph.adjacent(own, vertex);
                style.is_faded = !focus.iter().any(is_near);
            }
            let neighbors = |&vertex: &Vertex| {
                let neighbors = counted(graph.degree(vertex), "neighbor", "neighbors");
                format!("{} has {neighbors}", self.subject.the_vertex(vertex))
            };
            self.captions.push(focus.iter().map(neighbors).join(", "));
        }
        Self { edges, ..self }
    }

    /// Gives each color class a picture of its own, if every vertex is colored.
    #[must_use]
    pub(super) fn in_classes(mut self) -> Self {
        self.is_in_classes =
            !self.styles.is_empty() && self.styles.iter().all(|style| style.color.is_some());
        if self.is_in_classes {
            let sets = counted(self.colors().len(), "independent set", "independent sets");
            self.captions.push(format!("it splits the vertices into {sets}, with no edge inside"));
        }
        self
    }

    /// The colors for the legend, in ascending order: a puzzle's all, and otherwise those in sight.
    pub(super) fn colors(&self) -> Vec<Color> {
        let shown = self.styles.iter().flat_map(|style| style.color.iter().chain(&style.choices));
        match self.subject.problem.is_puzzle() {
            true => self.subject.instance.colors().collect(),
            false => shown.copied().sorted_unstable().dedup().collect(),
        }
    }

    /// The vertex in focus at an end of an edge.
    pub(super) fn focus_of(&self, (u, v): (Vertex, Vertex)) -> Option<Vertex> {
        let ShownEdges::Of(focus) = &self.edges else { return None };
        focus.iter().copied().find(|&own| own == u || own == v)
    }

    pub(super) fn is_drawn(&self, edge: (Vertex, Vertex)) -> bool {
        self.edges == ShownEdges::All
            || !self.subject.problem.is_puzzle()
            || self.focus_of(edge).is_some()
    }

    /// The edges that are heavy because they rule out a solution. With a focus, its own are instead.
    pub(super) fn conflict_edges(&self) -> Option<&BTreeSet<(Vertex, Vertex)>> {
        Some(&self.conflict_edges)
            .filter(|conflict_edges| self.edges == ShownEdges::All && !conflict_edges.is_empty())
    }

    pub(super) fn is_in_conflict(&self, edge: (Vertex, Vertex)) -> bool {
        self.conflict_edges().is_some_and(|conflict_edges| conflict_edges.contains(&edge))
    }

    /// Adds the edges among `vertices` that are `at_fault` to the conflict.
    fn add_conflict_edges(
        &mut self,
        vertices: &[Vertex],
        at_fault: impl Fn(Vertex, Vertex) -> bool,
    ) {
        let (graph, inside) = (self.subject.instance.graph(), BTreeSet::from_iter(vertices));
        for &u in vertices {
            let later = graph.neighbors(u).iter().filter(|&&v| u < v && inside.contains(&v));
            let ends = later.chain(graph.loops().iter().filter(|&&v| v == u));
            self.conflict_edges.extend(ends.map(|&v| (u, v)).filter(|&(u, v)| at_fault(u, v)));
        }
    }

    fn with_restrictions(subject: Subject<'a>) -> Self {
        let mut scene = Self::blank(subject);
        for (vertex, colors) in subject.instance.lists().iter() {
            let style = &mut scene.styles[vertex.index()];
            match subject.instance.lists().allowed(vertex) {
                Allowed::Given(color) => style.color = Some(color),
                _ => style.choices = colors.iter().copied().take(MOST_CHOICES).collect(),
            }
        }
        scene
    }

    fn colored(subject: Subject<'a>, coloring: Option<&Coloring>, caption: String) -> Self {
        let mut scene = match coloring {
            Some(coloring) => {
                let mut scene = Self::blank(subject);
                scene.fill(coloring, |_| true);
                scene
            }
            None => Self::givens(subject),
        };
        scene.captions.insert(0, caption);
        scene
    }

    /// Colors the `wanted` vertices, and tells the givens from them.
    fn fill(&mut self, coloring: &Coloring, wanted: impl Fn(Vertex) -> bool) {
        for (vertex, color) in coloring.iter().filter(|&(vertex, _)| wanted(vertex)) {
            self.styles[vertex.index()] =
                VertexStyle { color: Some(color), ..VertexStyle::default() };
        }
        let givens = self.subject.instance.lists().givens().map(|(vertex, _)| vertex);
        self.mark(&givens.collect_vec(), VertexMark::Given, "given".into());
    }

    fn mark(&mut self, vertices: &[Vertex], mark: VertexMark, meaning: String) {
        self.mark_with_rules(vertices, &[], mark, meaning);
    }

    fn mark_with_rules(
        &mut self,
        vertices: &[Vertex],
        rules: &[Requirement],
        mark: VertexMark,
        meaning: String,
    ) {
        vertices.iter().for_each(|vertex| self.styles[vertex.index()].marks.push(mark));
        self.rule_marks.extend(rules.iter().map(|&rule| (rule, mark)));
        self.key.extend((vertices.len() + rules.len() > 0).then_some((mark, meaning)));
    }

    /// Also names the first few of `rules` in the key, beginning with those that have no place to mark.
    fn mark_and_name(
        &mut self,
        vertices: &[Vertex],
        rules: &RuleSet,
        mark: VertexMark,
        mut meaning: String,
    ) {
        let (subject, mut rules) = (self.subject, rules.iter().collect_vec());
        rules.sort_by_cached_key(|rule| !rule.vertices(subject.instance).is_empty());
        if !rules.is_empty() {
            let names = rules.iter().take(MOST_NAMED).map(|&rule| text::rule_line(subject, rule));
            let more = (rules.len() > MOST_NAMED)
                .then(|| format!("and {} more", rules.len() - MOST_NAMED));
            meaning += &format!(" ({})", names.chain(more).join("; "));
        }
        self.mark_with_rules(vertices, &rules, mark, meaning);
    }

    /// A constraint is never drawn, and a rule only in a grid. Their vertices take their marks.
    fn mark_vertices_of_undrawn_rules(&mut self, is_grid: bool) {
        let (instance, is_undrawn) =
            (self.subject.instance, |rule| !is_grid || matches!(rule, Requirement::Constraint(_)));
        for &(rule, mark) in self.rule_marks.iter().filter(|(rule, _)| is_undrawn(*rule)) {
            for vertex in rule.vertices(instance) {
                let style = &mut self.styles[vertex.index()];
                style.marks.extend((!style.marks.contains(&mark)).then_some(mark));
                style.is_faded = false;
            }
        }
        let note = match Requirement::rules(instance).find(|&rule| is_undrawn(rule)) {
            Some(Requirement::Rule(_)) => {
                "the rules are not drawn here, except for the edges that they add"
            }
            Some(Requirement::Capacity | Requirement::Equitable) | None => return,
            Some(_) => "the constraints are not drawn",
        };
        self.captions.push(note.into());
    }

    fn show_core(
        &mut self,
        kind: CoreKind,
        core: &VertexSet,
        rules: &RuleSet,
        repair: Option<&Repair>,
    ) {
        let (count, these) =
            (core.vertices.len() + rules.len(), these_parts(&core.vertices, rules));
        let colors = self.subject.counted_colors();
        let meaning = match kind {
            CoreKind::Givens | CoreKind::Rules if count == 1 => format!("{these} cannot be met"),
            CoreKind::Givens | CoreKind::Rules => format!("{these} cannot stand together"),
            CoreKind::Loop => "adjacent to itself".into(),
            CoreKind::Clique => format!("a clique of {count}, too many for {colors}"),
            CoreKind::Subgraph => {
                format!("these {} need more than {colors}", self.subject.counted_vertices(count))
            }
        };
        self.mark_and_name(
            &core.vertices,
            rules,
            VertexMark::Ring,
            meaning + &unless_minimal(core),
        );
        let lists = self.subject.instance.lists();
        let allowed = |vertex| lists.allowed(vertex);
        let clash = |u, v| matches!(allowed(u), Allowed::Given(_)) && allowed(u) == allowed(v);
        self.add_conflict_edges(&core.vertices, |u, v| {
            !matches!(kind, CoreKind::Givens | CoreKind::Rules) || clash(u, v)
        });
        if let Some(repair) = repair {
            let reason = if repair.is_smallest() { "" } else { " (fewer may do)" };
            let dropped = these_parts(&repair.dropped, &repair.rules);
            let meaning = format!("dropping {dropped} repairs it{reason}");
            self.mark_and_name(&repair.dropped, &repair.rules, VertexMark::Badge('×'), meaning);
        }
        self.styles.iter_mut().for_each(|style| style.is_faded = style.marks.is_empty());
        self.fades_rules = true;
    }

    fn show_open(&mut self, possible: &PossibleColors, add: &VertexSet, first: &Coloring) {
        let open = possible.open();
        if possible.is_complete() {
            self.fill(first, |vertex| possible.count(vertex) == 1);
            let has_pale = open.len() < self.styles.len();
            self.notes.extend(has_pale.then_some("A pale color is the same in every solution."));
        }
        self.styles.iter_mut().for_each(|style| style.is_faded = true);
        for &vertex in &open {
            let choices = possible.colors(vertex).take(MOST_CHOICES).collect();
            self.styles[vertex.index()] = VertexStyle { choices, ..VertexStyle::default() };
        }
        let bound = if possible.is_complete() { "" } else { "at least " };
        let meaning = format!(
            "open: the solutions differ in {bound}{}",
            self.subject.counted_vertices(open.len())
        );
        self.mark(&open, VertexMark::Ring, meaning);
        let givens = add.vertices.iter().map(|&vertex| with_color(self.subject, vertex, first));
        let more = add.vertices.len().saturating_sub(VERTICES_SHOWN);
        let more = (more > 0).then(|| format!("and {more} more"));
        let givens = givens.take(VERTICES_SHOWN).chain(more).join(" ");
        let meaning = format!("giving {givens} makes it unique{}", unless_minimal(add));
        self.mark(&add.vertices, VertexMark::Badge('+'), meaning);
    }
}

fn unless_minimal(part: &VertexSet) -> String {
    if part.is_final { String::new() } else { format!(" ({NOT_MINIMAL})") }
}
