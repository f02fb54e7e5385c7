//! Rules that are drawn along their cells: thermometers, arrows and colored lines.

use foldhash::HashMap;
use indexmap::IndexMap;
use itertools::Itertools;
use trichrome_model::sudoku::Cell;

use super::drawing::MarkDepth::{Sign, ThinLine, WideLine};
use super::drawing::{
    RuleDrawing, Stroke, WHITE, center, chevron, circle, heading, moved, polyline,
};
use crate::report::markup::Point;

const THERMOMETER: &str = "#cfcfcf";
const ARROW: Stroke = ("#858585", 2.2);

/// The radius of a circle around a digit.
const RING: f64 = 18.5;

/// The paints for lines whose usual one already has another meaning in the picture.
const SPARE_PAINTS: [&str; 6] = ["#c9a27c", "#9db4f0", "#c5d15a", "#f29db5", "#6fcfc3", "#b0a0c8"];

/// The paint of each meaning that a colored line has so far.
#[derive(Default)]
pub(super) struct LinePaints {
    by_meaning: IndexMap<String, &'static str>,
    /// The width of the last line between each two cells.
    widths: HashMap<[Cell; 2], f64>,
}

impl LinePaints {
    /// A line through `cells`, in its `usual` stroke unless that paint means something else here.
    pub(super) fn line(
        &mut self,
        out: &mut RuleDrawing,
        cells: &[Cell],
        usual: Stroke,
        meaning: String,
    ) {
        let is_free = |paint: &&str| !self.by_meaning.values().contains(paint);
        let free = [usual.0].into_iter().chain(SPARE_PAINTS).find(is_free);
        let paint = *self.by_meaning.entry(meaning.clone()).or_insert(free.unwrap_or(usual.0));
        // A line on top of another is narrower, so that both show.
        let steps = cells.windows(2).map(|pair| [pair[0].min(pair[1]), pair[0].max(pair[1])]);
        let below = steps.clone().filter_map(|step| self.widths.get(&step));
        let width = below.fold(usual.1, |width, below| width.min(0.45 * below));
        self.widths.extend(steps.map(|step| (step, width)));
        out.line(WideLine, polyline(&centers(cells)), (paint, width));
        out.needs_caption = self.by_meaning.values().filter(|&&own| own == paint).count() > 1;
        out.explain(meaning, |it| it.line(Sign, "M-8 0H8".into(), (paint, usual.1)));
    }
}

fn centers(cells: &[Cell]) -> Vec<Point> {
    cells.iter().copied().map(center).collect()
}

pub(super) fn start_ring(out: &mut RuleDrawing, cell: Cell) {
    out.shape(WideLine, circle(center(cell), 5.0), WHITE, ("#999", 1.2));
}

/// A slow one has a dotted spine.
pub(super) fn thermometer(out: &mut RuleDrawing, cells: &[Cell], is_slow: bool) {
    let draw = |out: &mut RuleDrawing, points: &[Point], scale: f64| {
        out.line(WideLine, polyline(points), (THERMOMETER, 13.0 * scale));
        out.fill(WideLine, circle(points[0], 18.0 * scale), THERMOMETER);
        if is_slow {
            out.dashed(WideLine, polyline(points), (WHITE, 4.5 * scale), "0.1 8");
        }
    };
    draw(out, &centers(cells), 1.0);
    if is_slow {
        let meaning = "slow thermometer: digits rise or stay the same";
        out.explain(meaning, |it| draw(it, &[(-6.0, 0.0), (10.0, 0.0)], 0.45));
    }
}

/// A circle or a pill around the cells of `number`, and from there an arrow along `line`.
pub(super) fn arrow(out: &mut RuleDrawing, number: &[Cell], line: &[Cell]) {
    let (pill, mut points) = (centers(number), centers(line));
    let distance = |cell: &&Cell| {
        cell.row.abs_diff(line[0].row).pow(2) + cell.column.abs_diff(line[0].column).pow(2)
    };
    let start = center(*number.iter().min_by_key(distance).expect("an arrow has a circle"));
    points.insert(0, moved(start, heading(start, points[0]), RING));
    let last = points.len() - 1;
    let direction = heading(points[last - 1], points[last]);
    points[last] = moved(points[last], direction, 6.0);
    out.line(ThinLine, polyline(&points) + &chevron(points[last], direction, 7.5, 6.5), ARROW);
    if let [lone] = pill[..] {
        return out.line(ThinLine, circle(lone, RING), ARROW);
    }
    let (first, last) = (pill[0], pill[pill.len() - 1]);
    let along = heading(first, last);
    if pill.windows(2).all(|pair| heading(pair[0], pair[1]) == along) {
        let side = |end, length| moved(end, (along.1, -along.0), length);
        let cap = |(x, y): Point| format!("A{RING} {RING} 0 0 1 {x:.1} {y:.1}");
        let (x, y) = side(first, -RING);
        let edge = polyline(&[side(first, RING), side(last, RING)]);
        let steps =
            format!("{edge}{}L{x:.1} {y:.1}{}z", cap(side(last, -RING)), cap(side(first, RING)));
        out.line(ThinLine, steps, ARROW);
    } else {
        out.line(WideLine, polyline(&pill), (ARROW.0, 2.0 * RING + ARROW.1));
        out.line(WideLine, polyline(&pill), (WHITE, 2.0 * RING - ARROW.1));
    }
    // Solvers read a pill from the left or from the top.
    out.needs_caption = !number.is_sorted();
}

/// The look of a line that has a shape at each end.
pub(super) struct EndedLine {
    pub(super) stroke: Stroke,
    pub(super) has_diamonds: bool,
    /// Whether the line points at each end.
    pub(super) has_heads: bool,
}

impl EndedLine {
    pub(super) const DOUBLE_ARROW: Self =
        Self { stroke: ARROW, has_diamonds: false, has_heads: true };
    pub(super) const BETWEEN: Self =
        Self { stroke: ("#8fa3bd", 3.0), has_diamonds: false, has_heads: false };
    pub(super) const LOCKOUT: Self =
        Self { stroke: ("#6a8fe0", 2.6), has_diamonds: true, has_heads: false };

    pub(super) fn draw(&self, out: &mut RuleDrawing, cells: &[Cell], meaning: String) {
        self.draw_through(out, centers(cells), RING);
        out.explain(meaning, |it| self.draw_through(it, vec![(-9.0, 0.0), (9.0, 0.0)], 4.0));
    }

    fn draw_through(&self, out: &mut RuleDrawing, mut points: Vec<Point>, radius: f64) {
        let last = points.len() - 1;
        let ends = [(0, 1), (last, last - 1)]
            .map(|(end, next)| (end, points[end], heading(points[end], points[next])));
        for (end, at, inward) in ends {
            let corners = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
            let (shape, reach) = match self.has_diamonds {
                true => {
                    let diamond = polyline(&corners.map(|it| moved(at, it, 1.18 * radius))) + "z";
                    (diamond, 1.18 * radius / (inward.0.abs() + inward.1.abs()))
                }
                false => (circle(at, radius), radius),
            };
            out.line(ThinLine, shape, (self.stroke.0, 2.0));
            points[end] = moved(at, inward, reach);
            if self.has_heads {
                let head = chevron(
                    points[end],
                    (-inward.0, -inward.1),
                    1.5 + radius / 3.0,
                    1.5 + radius / 4.0,
                );
                out.line(ThinLine, head, self.stroke);
            }
        }
        out.line(ThinLine, polyline(&points), self.stroke);
    }
}
