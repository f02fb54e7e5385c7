//! A whole SVG: the heading, the figure or its small multiples, and the legend.

use itertools::Itertools;
use trichrome_model::Color;
use unicode_width::UnicodeWidthStr;

use super::disc_graph::{CONFLICT_STROKE, DiscGraph, EdgeKind, shorten};
use super::disc_layout::CHARACTER_WIDTH;
use super::grid::{Grid, SHADE, extra_houses};
use super::palette::INK;
use super::scene::{CONFLICT_EDGE, Scene, ShownEdges, VertexMark, VertexStyle};
use super::variant::VariantGrid;
use super::vertex_shape::{VertexShape, badge};
use crate::report::markup::{Canvas, Point};
use crate::report::text::{counted, description, has_rules};

const PADDING: f64 = 16.0;
const LEAST_WIDTH: f64 = 440.0;

/// The height of a line of text.
const LINE_HEIGHT: f64 = 19.0;

/// The side of a sample in the legend.
const SAMPLE: f64 = 24.0;

/// Draws a scene that is within the limits on size in [`options`](super::options).
pub(super) fn svg(scene: &Scene<'_>) -> String {
    let (subject, colors) = (scene.subject, scene.colors());
    let figure = match subject.problem.names().board() {
        Some(board) if scene.edges == ShownEdges::None => match has_rules(board) {
            true => Figure::Variant(VariantGrid::new(board)),
            false => Figure::Cells(Grid::of_cells(board)),
        },
        _ => Figure::Discs(DiscGraph::new(scene)),
    };
    let panels = Panels::new(&figure, if scene.is_in_classes { colors.len() } else { 1 }, scene);
    let width = panels.size().0.max(LEAST_WIDTH);
    let mut document = SvgDocument { canvas: Canvas::default(), scene, width, y: PADDING };
    scene.palette.define(&mut document.canvas, &colors);

    let name = subject.problem.name();
    document.write(0.0, "font-weight=\"bold\"", &name);
    document.write(0.0, "fill=\"#555\"", &description(subject));
    if subject.problem.is_puzzle() && scene.edges != ShownEdges::None {
        let graph = subject.instance.graph();
        let size = format!("{} vertices, {} edges", graph.vertex_count(), graph.edge_count());
        document.write(0.0, "fill=\"#555\"", &size);
    }
    scene.captions.iter().for_each(|caption| document.write(0.0, "", caption));

    document.canvas.at((PADDING, document.y + 6.0), |canvas| match scene.is_in_classes {
        true => panels.draw_classes(canvas, scene, &colors),
        false => {
            figure.draw_background(canvas, scene);
            figure.draw_vertices(canvas, scene);
        }
    });
    document.y += panels.size().1 + 16.0;
    if let Figure::Variant(variant) = &figure {
        document.variant_key(variant);
    } else {
        document.legend(&colors);
        document.key(&figure);
    }
    document.notes(&figure);
    document.canvas.finish(&name, (width + 2.0 * PADDING, document.y + PADDING))
}

enum Figure<'a> {
    Cells(Grid<'a>),
    Variant(VariantGrid<'a>),
    Discs(DiscGraph<'a>),
}

impl Figure<'_> {
    /// All that is the same for every color class.
    fn draw_background(&self, canvas: &mut Canvas, scene: &Scene<'_>) {
        match self {
            Self::Cells(grid) => grid.draw_rules(canvas),
            Self::Variant(variant) => variant.draw_rules(canvas, scene),
            Self::Discs(discs) => {
                discs.draw_backdrop(canvas);
                discs.draw_edges(canvas, scene);
            }
        }
    }

    fn draw_vertices(&self, canvas: &mut Canvas, scene: &Scene<'_>) {
        match self {
            Self::Cells(grid) => grid.draw_cells(canvas, scene),
            Self::Variant(variant) => variant.draw_digits(canvas, scene),
            Self::Discs(discs) => discs.draw_discs(canvas, scene),
        }
    }
}

/// The figure once, or smaller and once for each color class.
struct Panels<'a> {
    figure: &'a Figure<'a>,
    count: usize,
    columns: usize,
    scale: f64,
    /// The room for one, with its heading.
    each: Point,
}

impl<'a> Panels<'a> {
    fn new(figure: &'a Figure<'a>, count: usize, scene: &Scene<'_>) -> Self {
        let (size, small) = match figure {
            Figure::Cells(grid) => (grid.size(), 0.55),
            Figure::Variant(variant) => (variant.grid.size(), 0.55),
            Figure::Discs(discs) => (discs.layout.size, 0.75),
        };
        let (scale, gap) =
            if scene.is_in_classes { (small, LINE_HEIGHT + 8.0) } else { (1.0, 0.0) };
        let columns = if count <= 3 { count } else { (count as f64).sqrt().ceil() as usize };
        let each = ((size.0 * scale).max(130.0) + gap / 2.0, size.1 * scale + gap);
        Self { figure, count, columns, scale, each }
    }

    fn size(&self) -> Point {
        (self.columns as f64 * self.each.0, self.count.div_ceil(self.columns) as f64 * self.each.1)
    }

    fn draw_classes(&self, canvas: &mut Canvas, scene: &Scene, colors: &[Color]) {
        canvas.element(format_args!("<defs>"));
        canvas.group("id=\"ground\"", |canvas| self.figure.draw_background(canvas, scene));
        canvas.element(format_args!("</defs>"));
        for (index, &color) in colors.iter().enumerate() {
            let mut class = scene.clone();
            let others = class.styles.iter_mut().filter(|style| style.color != Some(color));
            let size =
                scene.styles.len() - others.map(|style| *style = VertexStyle::default()).count();
            let (column, row) = (index % self.columns, index / self.columns);
            canvas.at((column as f64 * self.each.0, row as f64 * self.each.1), |canvas| {
                let name = match scene.subject.problem.names().own_color_name(color) {
                    Some(_) => shorten(&scene.subject.color(color)),
                    None => format!("color {}", scene.palette.label(color)),
                };
                let heading = format!(
                    "{name}: {}",
                    match scene.subject.problem.is_puzzle() {
                        true => counted(size, "vertex", "vertices"),
                        false => scene.subject.counted_vertices(size),
                    }
                );
                canvas.text((14.0, 15.0), "font-weight=\"bold\"", &heading);
                let scale = self.scale;
                let shrink = format!(
                    "class=\"class\" transform=\"translate(0 {LINE_HEIGHT}) scale({scale})\""
                );
                canvas.group(&shrink, |canvas| {
                    canvas.element(format_args!("<use href=\"#ground\"/>"));
                    self.figure.draw_vertices(canvas, &class);
                });
            });
        }
    }
}

/// A canvas that is filled from the top down.
struct SvgDocument<'a> {
    canvas: Canvas,
    scene: &'a Scene<'a>,
    width: f64,
    y: f64,
}

impl SvgDocument<'_> {
    fn write(&mut self, indent: f64, attributes: &str, text: &str) {
        for line in wrap(text, ((self.width - indent) / CHARACTER_WIDTH) as usize) {
            self.canvas.text((PADDING + indent, self.y + 14.0), attributes, &line);
            self.y += LINE_HEIGHT;
        }
    }

    /// Each color's label on it, and its name beside it.
    fn legend(&mut self, colors: &[Color]) {
        let most = ((self.width - SAMPLE) / CHARACTER_WIDTH) as usize - 3;
        let meanings = colors.iter().map(|&color| wrap(&self.scene.palette.meaning(color), most));
        let meanings = meanings.collect_vec();
        let longest = meanings.iter().flatten().map(|line| line.width()).max().unwrap_or(0);
        let each = SAMPLE + 24.0 + CHARACTER_WIDTH * longest as f64;
        let rows = colors.len().div_ceil(((self.width / each) as usize).max(1));
        let columns = colors.len().div_ceil(rows.max(1)).max(1);
        for (colors, meanings) in colors.chunks(columns).zip(meanings.chunks(columns)) {
            for (column, (&color, lines)) in colors.iter().zip(meanings).enumerate() {
                let at = (PADDING + column as f64 * each + SAMPLE / 2.0, self.y + SAMPLE / 2.0);
                let style = VertexStyle { color: Some(color), ..VertexStyle::default() };
                VertexShape::Tile(SAMPLE).draw(&mut self.canvas, at, &style, &self.scene.palette);
                for (index, line) in lines.iter().enumerate() {
                    self.canvas.text(
                        (at.0 + 18.0, at.1 + 4.5 + LINE_HEIGHT * index as f64),
                        "",
                        line,
                    );
                }
            }
            self.y += 11.0 + LINE_HEIGHT * meanings.iter().map(Vec::len).max().unwrap_or(1) as f64;
        }
    }

    /// What the marks, the shade and the dashes mean.
    fn key(&mut self, figure: &Figure<'_>) {
        let scene = self.scene;
        let shape = match figure {
            Figure::Cells(_) | Figure::Variant(_) => VertexShape::Tile(SAMPLE - 6.0),
            Figure::Discs(_) => VertexShape::Disc(SAMPLE - 6.0),
        };
        for (mark, meaning) in &scene.key {
            self.entry(meaning, |canvas, at| match *mark {
                VertexMark::Badge(sign) => badge(canvas, at, sign),
                mark => shape.mark(canvas, at, mark, INK),
            });
        }
        if scene.conflict_edges().is_some() {
            self.edge_entry(CONFLICT_EDGE, CONFLICT_STROKE);
        }
        let Some(board) = scene.subject.problem.names().board() else { return };
        if extra_houses(board).next().is_some() {
            let fill = format!("fill=\"{SHADE}\"");
            self.entry("in an extra house", |canvas, at| canvas.square(at, SAMPLE - 4.0, &fill));
        }
        if let Figure::Discs(_) = figure {
            let drawn = board.graph().edges().filter(|&edge| scene.is_drawn(edge));
            let kinds = drawn.map(|edge| EdgeKind::of(scene, edge));
            for kind in kinds.sorted_by_cached_key(|&kind| kind as usize).dedup() {
                let dashes = kind.dashes();
                let stroke =
                    format!("stroke=\"#444\" stroke-width=\"1.5\" stroke-dasharray=\"{dashes}\"");
                self.edge_entry(kind.meaning(), &stroke);
            }
        }
    }

    /// What the marks of the search and of the rules mean, and the rules that have none.
    fn variant_key(&mut self, variant: &VariantGrid<'_>) {
        let scene = self.scene;
        for (mark, meaning) in &scene.key {
            self.entry(meaning, |canvas, at| VariantGrid::draw_sample(canvas, at, *mark, scene));
        }
        variant.key().for_each(|(meaning, sample)| self.entry(meaning, sample));
        variant.captions().iter().for_each(|caption| self.write(0.0, "", caption));
    }

    fn notes(&mut self, figure: &Figure<'_>) {
        let scene = self.scene;
        let is_colored = scene.styles.iter().any(|style| style.color.is_some());
        let names = match scene.subject.problem.names().of_edges() {
            Some(_) => "An edge has its color on a tile, and a vertex its name below.",
            None => "A vertex has its color inside, and its name below.",
        };
        let names = (is_colored && !scene.subject.problem.is_puzzle()).then_some(names);
        let choices =
            scene.styles.iter().any(|style| !style.choices.is_empty()).then_some(match figure {
                Figure::Cells(_) => "Small tiles are the colors that a cell may take.",
                Figure::Variant(_) => "Small digits are those that a cell may take.",
                Figure::Discs(_) => "The colors that a vertex may take are listed below it.",
            });
        for note in names.iter().chain(&choices).chain(&scene.notes) {
            self.write(0.0, "fill=\"#555\"", note);
        }
    }

    fn edge_entry(&mut self, meaning: &str, stroke: &str) {
        self.entry(meaning, |canvas, (x, y)| {
            canvas.path(&format!("M{} {y}h{SAMPLE}", x - SAMPLE / 2.0), stroke);
        });
    }

    fn entry(&mut self, meaning: &str, sample: impl FnOnce(&mut Canvas, Point)) {
        sample(&mut self.canvas, (PADDING + SAMPLE / 2.0, self.y + LINE_HEIGHT / 2.0));
        self.write(SAMPLE + 6.0, "", meaning);
        self.y += 6.0;
    }
}

/// Lines of at most `most` columns, broken between words where it can be.
fn wrap(text: &str, most: usize) -> Vec<String> {
    let join = |between: &'static str| {
        move |line: String, next: String| match line.width() + between.len() + next.width() <= most
        {
            true => Ok(line + between + &next),
            false => Err((line, next)),
        }
    };
    let pieces = text.split(' ').flat_map(|word| word.chars().map(String::from).coalesce(join("")));
    pieces.coalesce(join(" ")).collect()
}
