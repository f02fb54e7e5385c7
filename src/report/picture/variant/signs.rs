//! Rules that are drawn between cells: dots, X and V, inequality signs and quadruples.

use foldhash::HashMap;
use itertools::Itertools;
use trichrome_model::sudoku::Cell;

use super::drawing::MarkDepth::{Sign, ThinLine};
use super::drawing::{
    BLACK, RuleDrawing, WHITE, center, chevron, circle, heading, moved, polyline,
};
use crate::report::markup::Point;

/// The most digits that fit into the circle of a quadruple.
const QUADRUPLE_DIGITS: usize = 4;

/// Returns the point amid `cells`. Unless they are `adjacent`, dotted lines join it to each of them.
fn amid(out: &mut RuleDrawing, cells: &[Cell], adjacent: bool) -> Point {
    let share = 1.0 / cells.len() as f64;
    let middle = cells.iter().fold((0.0, 0.0), |sum, &cell| moved(sum, center(cell), share));
    if !adjacent {
        let spokes = cells.iter().map(|&cell| polyline(&[middle, center(cell)]));
        out.dashed(ThinLine, spokes.collect(), ("#777", 1.2), "1 3");
        out.needs_caption = true;
    }
    out.anchor = moved(middle, (1.0, -1.0), 11.0);
    middle
}

/// How many signs stand between each two cells so far.
#[derive(Default)]
pub(super) struct SignPlaces(HashMap<[Cell; 2], u32>);

impl SignPlaces {
    /// The point for one more sign between a `pair`. Later ones stand to either side of the first.
    pub(super) fn next(&mut self, out: &mut RuleDrawing, pair: &[Cell]) -> Point {
        let [first, second] = [pair[0].min(pair[1]), pair[0].max(pair[1])];
        let distance = first.row.abs_diff(second.row) + first.column.abs_diff(second.column);
        let earlier = *self.0.entry([first, second]).and_modify(|count| *count += 1).or_default();
        let side = if earlier.is_multiple_of(2) { -1.0 } else { 1.0 };
        let (x, y) = heading(center(first), center(second));
        moved(amid(out, pair, distance == 1), (y, -x), side * 15.0 * f64::from(earlier.div_ceil(2)))
    }
}

/// A Kropki dot. It shows its `number` if that is not the usual one.
pub(super) fn dot(out: &mut RuleDrawing, at: Point, is_black: bool, number: Option<u32>) {
    let (fill, ink) = if is_black { (BLACK, WHITE) } else { (WHITE, BLACK) };
    out.shape(Sign, circle(at, if number.is_some() { 7.5 } else { 5.5 }), fill, (BLACK, 1.3));
    if let Some(number) = number {
        out.text(at, 10.5, ink, number);
    }
}

pub(super) fn letter(out: &mut RuleDrawing, at: Point, letter: char) {
    out.fill(Sign, circle(at, 8.0), WHITE);
    out.text(at, 16.0, BLACK, letter);
}

/// A sign that points at the second cell.
pub(super) fn greater_than(out: &mut RuleDrawing, at: Point, pair: &[Cell]) {
    let direction = heading(center(pair[0]), center(pair[1]));
    out.fill(Sign, circle(at, 7.5), WHITE);
    out.line(Sign, chevron(moved(at, direction, 4.0), direction, 8.0, 5.5), (BLACK, 1.9));
}

pub(super) fn quadruple(out: &mut RuleDrawing, cells: &[Cell], digits: &[i64]) {
    let sorted = cells.iter().copied().sorted_unstable().collect_vec();
    let is_square = sorted == [(0, 0), (0, 1), (1, 0), (1, 1)].map(|step| sorted[0].step(step));
    let at = amid(out, cells, is_square);
    out.shape(Sign, circle(at, 13.0), WHITE, (BLACK, 1.2));
    if digits.len() > QUADRUPLE_DIGITS {
        out.needs_caption = true;
        return out.text(at, 11.0, BLACK, "…");
    }
    let size = if digits.iter().all(|&digit| digit < 10) { 10.5 } else { 7.5 };
    let top = if digits.len() > 2 { -4.8 } else { 0.0 };
    for (row, index) in digits.chunks(2).zip(0..) {
        let at = (at.0, at.1 + top + 9.8 * f64::from(index));
        out.text(at, size, BLACK, row.iter().join(" "));
    }
}
