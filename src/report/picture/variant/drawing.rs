//! The paths and texts that one rule is drawn with. Points count from the grid's top left corner.

use itertools::Itertools;
use trichrome_model::sudoku::Cell;
use unicode_width::UnicodeWidthStr;

use crate::report::markup::{Canvas, Point};
use crate::report::picture::grid::CELL;

pub(super) const BLACK: &str = "#1a1a1a";
pub(super) const WHITE: &str = "#ffffff";

/// The glow behind a rule that is at fault, and how far it reaches.
pub(super) const FAULT: &str = "#ff8f80";
const GLOW: f64 = 8.0;

/// How far above the paper a mark lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MarkDepth {
    Shade,
    /// Under the lines of the grid.
    WideLine,
    ThinLine,
    /// Over the lines of the grid.
    Sign,
}

/// The paint and the width of a stroke.
pub(super) type Stroke = (&'static str, f64);

#[derive(Clone)]
enum RuleMark {
    Path { steps: String, fill: &'static str, stroke: Stroke, dashes: &'static str },
    Text { at: Point, size: f64, paint: &'static str, text: String },
}

#[derive(Clone, Default)]
pub(super) struct RuleDrawing {
    marks: Vec<(MarkDepth, RuleMark)>,
    /// Where a badge goes.
    pub(super) anchor: Point,
    /// What the key says of such marks, and a sample around the origin, unless all setters know them.
    pub(super) key: Option<(String, Box<Self>)>,
    /// Whether the marks leave something of the rule unsaid, so that it needs a caption.
    pub(super) needs_caption: bool,
}

pub(super) fn center(cell: Cell) -> Point {
    (CELL * (cell.column as f64 - 0.5), CELL * (cell.row as f64 - 0.5))
}

/// The point `length` away from `from` in a `direction`, whose own length is the unit.
pub(super) fn moved(from: Point, direction: Point, length: f64) -> Point {
    (from.0 + length * direction.0, from.1 + length * direction.1)
}

/// The unit vector from one point to another, or to the right if they are the same.
pub(super) fn heading(from: Point, to: Point) -> Point {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    if x == 0.0 && y == 0.0 { (1.0, 0.0) } else { (x / x.hypot(y), y / x.hypot(y)) }
}

/// The steps of a path through `points`. A lone point gives a dot.
pub(super) fn polyline(points: &[Point]) -> String {
    let steps = points.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).join("L");
    format!("M{steps}{}", if points.len() == 1 { "h0" } else { "" })
}

pub(super) fn circle((x, y): Point, radius: f64) -> String {
    let arc = |across: f64| format!("a{radius} {radius} 0 1 0 {across} 0");
    format!("M{:.1} {y:.1}{}{}z", x - radius, arc(2.0 * radius), arc(-2.0 * radius))
}

pub(super) fn rectangle((x, y): Point, width: f64, height: f64) -> String {
    format!("M{:.1} {:.1}h{width:.1}v{height:.1}h-{width:.1}z", x - width / 2.0, y - height / 2.0)
}

/// Two strokes that meet at `tip` and point in a `direction`.
pub(super) fn chevron(tip: Point, direction: Point, length: f64, spread: f64) -> String {
    let (base, across) = (moved(tip, direction, -length), (-direction.1, direction.0));
    polyline(&[moved(base, across, spread), tip, moved(base, across, -spread)])
}

/// About how wide `text` is in type of this `size`.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    0.57 * size * text.width() as f64
}

impl RuleDrawing {
    pub(super) fn shape(
        &mut self,
        depth: MarkDepth,
        steps: String,
        fill: &'static str,
        stroke: Stroke,
    ) {
        self.marks.push((depth, RuleMark::Path { steps, fill, stroke, dashes: "" }));
    }

    pub(super) fn fill(&mut self, depth: MarkDepth, steps: String, fill: &'static str) {
        self.shape(depth, steps, fill, ("none", 0.0));
    }

    pub(super) fn line(&mut self, depth: MarkDepth, steps: String, stroke: Stroke) {
        self.shape(depth, steps, "none", stroke);
    }

    pub(super) fn dashed(
        &mut self,
        depth: MarkDepth,
        steps: String,
        stroke: Stroke,
        dashes: &'static str,
    ) {
        self.marks.push((depth, RuleMark::Path { steps, fill: "none", stroke, dashes }));
    }

    /// Text whose middle is at a point.
    pub(super) fn text(&mut self, at: Point, size: f64, paint: &'static str, text: impl ToString) {
        let text = text.to_string();
        self.marks.push((MarkDepth::Sign, RuleMark::Text { at, size, paint, text }));
    }

    /// Gives it an entry in the key, whose sample `draw` draws around the origin.
    pub(super) fn explain(&mut self, meaning: impl ToString, draw: impl FnOnce(&mut Self)) {
        let mut sample = Self::default();
        draw(&mut sample);
        self.key = Some((meaning.to_string(), sample.into()));
    }

    pub(super) fn has_marks_at(&self, depth: MarkDepth) -> bool {
        self.marks.iter().any(|(own, _)| *own == depth)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, depth: MarkDepth) {
        for (_, mark) in self.marks.iter().filter(|(own, _)| *own == depth) {
            match mark {
                RuleMark::Path { steps, fill, stroke: (paint, width), dashes } => {
                    let dashes = if dashes.is_empty() { "none" } else { dashes };
                    let stroke = format!(
                        "stroke=\"{paint}\" stroke-width=\"{width}\" stroke-dasharray=\"{dashes}\""
                    );
                    canvas.path(steps, &format!("fill=\"{fill}\" {stroke}"));
                }
                RuleMark::Text { at, size, paint, text } => {
                    canvas.label(*at, *size, &format!("fill=\"{paint}\""), text);
                }
            }
        }
    }

    /// Draws a glow that follows its marks. It goes under all marks.
    pub(super) fn draw_glow(&self, canvas: &mut Canvas) {
        for (_, mark) in &self.marks {
            let (steps, width) = match mark {
                RuleMark::Path { steps, stroke: (_, width), .. } => (steps.clone(), width + GLOW),
                RuleMark::Text { at, size, text, .. } => {
                    (rectangle(*at, text_width(text, *size), 0.7 * size), size.max(GLOW) * 0.7)
                }
            };
            let stroke = format!("fill=\"none\" stroke=\"{FAULT}\" stroke-width=\"{width:.1}\"");
            canvas.path(&steps, &stroke);
        }
    }
}
