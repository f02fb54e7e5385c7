//! Vertices as discs, with the edges between them.

use itertools::Itertools;
use trichrome_model::Vertex;
use trichrome_model::sudoku::Division;
use unicode_width::UnicodeWidthStr;

use super::disc_layout::{DiscLayout, LINE_HEIGHT, RADIUS};
use super::own_graph::OwnGraph;
use super::palette::INK;
use super::scene::{Scene, ShownEdges, VertexStyle};
use super::vertex_shape::VertexShape;
use crate::report::escape;
use crate::report::markup::{Canvas, cut_in_middle};

/// The most characters of a name, and the most colors of a list, that stand under a disc.
const NAME_LENGTH: usize = 24;
const CHOICES_SHOWN: usize = 9;

/// The radii of the label on a colored edge, and of a vertex that takes no color.
const EDGE_RADIUS: f64 = 11.0;
const DOT_RADIUS: f64 = 7.0;

/// The stroke of an edge that rules out a solution.
pub(super) const CONFLICT_STROKE: &str = "stroke=\"#111\" stroke-width=\"2.6\"";

/// Why two vertices are adjacent. Any edge of a graph is drawn as a `Line`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum EdgeKind {
    Line,
    Box,
    Region,
    Rule,
}

impl EdgeKind {
    pub(super) fn of(scene: &Scene<'_>, (u, v): (Vertex, Vertex)) -> Self {
        let Some(board) = scene.subject.problem.names().board() else { return Self::Line };
        let [u, v] = [u, v].map(|vertex| board.cells()[vertex.index()]);
        match board.shape().division {
            _ if u.row == v.row || u.column == v.column => Self::Line,
            Division::Boxes(_) if board.region(u) == board.region(v) => Self::Box,
            Division::Jigsaw(_) if board.region(u) == board.region(v) => Self::Region,
            _ => Self::Rule,
        }
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Line => "same row or column",
            Self::Box => "same box",
            Self::Region => "same region",
            Self::Rule => "another rule",
        }
    }

    pub(super) fn dashes(self) -> &'static str {
        match self {
            Self::Line => "none",
            Self::Box | Self::Region => "6 3",
            Self::Rule => "1.5 3",
        }
    }
}

pub(super) struct DiscGraph<'a> {
    pub(super) layout: DiscLayout<'a>,
    /// What is written under each disc.
    lines: Vec<Vec<String>>,
    own: Option<Box<OwnGraph<'a>>>,
}

impl<'a> DiscGraph<'a> {
    pub(super) fn new(scene: &Scene<'a>) -> Self {
        let subject = scene.subject;
        // A cell has little room, so its digits run together as pencilmarks do.
        let (most, between) = match subject.instance.color_count() {
            _ if !subject.problem.is_puzzle() => (CHOICES_SHOWN, ", "),
            0..=CHOICES_SHOWN => (CHOICES_SHOWN, ""),
            _ => (3, " "),
        };
        let under = |(vertex, style): (Vertex, &VertexStyle)| {
            let is_named =
                !subject.problem.is_puzzle() && subject.problem.edge_ends(vertex).is_none();
            let name = is_named.then(|| shorten(&subject.vertex(vertex)));
            let labels = style.choices.iter().map(|&color| scene.palette.label(color));
            let more = (style.choices.len() > most).then(|| "…".into());
            let choices = labels.take(most).chain(more).join(between);
            name.into_iter().chain((!choices.is_empty()).then_some(choices)).collect()
        };
        let mut lines =
            subject.instance.graph().vertices().zip(&scene.styles).map(under).collect_vec();
        let own = OwnGraph::of(subject);
        lines.extend(
            own.iter().flat_map(OwnGraph::uncolored).map(|(_, name)| vec![shorten(&escape(&name))]),
        );
        let graph = own.as_ref().map_or(&**subject.instance.graph(), |own| &own.graph);
        let mut layout = DiscLayout::new(subject, graph, &lines);
        for edge in subject
            .instance
            .graph()
            .vertices()
            .filter(|&it| subject.problem.edge_ends(it).is_some())
        {
            layout.straighten(edge, graph.neighbors(edge));
        }
        Self { layout, lines, own: own.map(Box::new) }
    }

    pub(super) fn draw_backdrop(&self, canvas: &mut Canvas) {
        let border = "stroke=\"#b4c6d9\" stroke-width=\"3\"";
        self.layout.grid.iter().for_each(|grid| grid.draw_backdrop(canvas, border));
    }

    pub(super) fn draw_edges(&self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let derived = scene.subject.instance.graph();
        let graph = self.own.as_ref().map_or(&**derived, |own| &own.graph);
        let is_muted = scene.is_in_classes || scene.styles.iter().any(|style| style.is_faded);
        let weight = if is_muted { 0.3 } else { 0.9 };
        let opacity = weight * (150.0 / graph.edge_count() as f64).powf(0.4).clamp(0.1, 1.0);
        let opacity = if scene.subject.problem.is_puzzle() { opacity.max(0.3) } else { opacity };
        let plain = format!("stroke=\"#444\" stroke-opacity=\"{opacity:.2}\"");
        // The layer and the stroke of an edge. Those in higher layers lie on top.
        let stroke_of = |edge| match scene.focus_of(edge) {
            Some(focus) => {
                let color = scene.styles[focus.index()].color;
                let paint = color.map_or(INK, |color| scene.palette.hue(color).paint);
                (1, format!("stroke=\"{paint}\" stroke-width=\"1.8\""))
            }
            None if scene.is_in_conflict(edge) => (1, CONFLICT_STROKE.into()),
            None => (0, plain.clone()),
        };
        let drawn = derived.edges().filter(|&edge| scene.is_drawn(edge));
        let styled = drawn.map(|edge| ((stroke_of(edge), EdgeKind::of(scene, edge)), edge));
        // The user's own edges take the place of the derived ones that have no mark.
        let styled = styled.filter(|(((layer, _), _), _)| *layer > 0 || self.own.is_none());
        let own = self
            .own
            .iter()
            .flat_map(|own| own.graph.edges().map(|edge| (own.colored_edge(edge), edge)));
        let styled = styled.chain(own.map(|(colored, edge)| {
            let color = colored.and_then(|it| scene.styles[it.index()].color).filter(|_| !is_muted);
            let paint = color
                .map(|it| format!("stroke=\"{}\" stroke-width=\"5\"", scene.palette.hue(it).paint));
            (((0, paint.unwrap_or_else(|| plain.clone())), EdgeKind::Line), edge)
        }));
        for (((_, stroke), kind), edges) in
            &styled.sorted_unstable().chunk_by(|(style, _)| style.clone())
        {
            let dashes = kind.dashes();
            let attributes =
                format!("class=\"edges\" fill=\"none\" {stroke} stroke-dasharray=\"{dashes}\"");
            canvas.group(&attributes, |canvas| {
                edges.for_each(|(_, edge)| canvas.path(&self.layout.route(edge), ""));
            });
        }
    }

    pub(super) fn draw_discs(&self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let subject = scene.subject;
        for (vertex, style) in subject.instance.graph().vertices().zip(&scene.styles) {
            let (name, at) = (subject.vertex(vertex), self.layout.centers[vertex.index()]);
            if scene.is_in_classes && style.color.is_none() {
                canvas.circle(at, 4.0, "fill=\"#bbb\"");
                continue;
            }
            canvas.group("class=\"vertex\"", |canvas| {
                let color = style.color.map(|color| subject.color(color));
                canvas.tooltip(&[name.clone()].into_iter().chain(color).join(": "));
                if matches!(&scene.edges, ShownEdges::Of(focus) if focus.contains(&vertex)) {
                    let ring = format!("fill=\"#fff\" stroke=\"{INK}\" stroke-width=\"1.8\"");
                    canvas.circle(at, RADIUS + 4.0, &ring);
                }
                let (shape, radius) = match subject.problem.edge_ends(vertex) {
                    Some(_) if style.color.is_some() => {
                        (VertexShape::Tile(2.0 * EDGE_RADIUS), EDGE_RADIUS)
                    }
                    Some(_) => (VertexShape::Disc(2.0 * EDGE_RADIUS), EDGE_RADIUS),
                    None => (VertexShape::Disc(2.0 * RADIUS), RADIUS),
                };
                shape.draw(canvas, at, style, &scene.palette);
                let ink = if style.is_faded { "#888" } else { INK };
                if subject.problem.is_puzzle() && style.color.is_none() {
                    let size = (44.0 / name.width() as f64).min(12.0);
                    canvas.label(at, size, &format!("class=\"cell\" fill=\"{ink}\""), &name);
                }
                self.draw_lines(canvas, vertex, radius, ink);
            });
        }
        for (vertex, _) in self.own.iter().flat_map(|own| own.uncolored()) {
            canvas.circle(
                self.layout.centers[vertex.index()],
                DOT_RADIUS,
                &format!("fill=\"{INK}\""),
            );
            self.draw_lines(canvas, vertex, DOT_RADIUS, INK);
        }
    }

    /// Writes what stands under a disc of this `radius`.
    fn draw_lines(&self, canvas: &mut Canvas, vertex: Vertex, radius: f64, ink: &str) {
        let (x, y) = self.layout.centers[vertex.index()];
        for (index, line) in self.lines[vertex.index()].iter().enumerate() {
            let under = (x, y + radius + 2.0 + LINE_HEIGHT * (index as f64 + 0.5));
            let halo = "stroke=\"#fff\" stroke-width=\"4\" stroke-linejoin=\"round\"";
            let paint = format!("fill=\"{ink}\" {halo} paint-order=\"stroke\"");
            canvas.label(under, 12.0, &paint, line);
        }
    }
}

/// A vertex's tooltip has its name whole.
pub(super) fn shorten(name: &str) -> String {
    cut_in_middle(name, NAME_LENGTH, [NAME_LENGTH / 2, NAME_LENGTH / 2 - 1])
}
