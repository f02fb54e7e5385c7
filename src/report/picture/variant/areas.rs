//! Rules that are drawn around or behind their cells: cages, regions, clones and marked cells.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::{Itertools, iproduct};
use trichrome_model::sudoku::{Cell, Cells, Offset, SIDES};

use super::drawing::MarkDepth::{Shade, Sign, ThinLine, WideLine};
use super::drawing::{
    BLACK, RuleDrawing, Stroke, WHITE, center, chevron, circle, moved, polyline, rectangle,
    text_width,
};
use crate::report::markup::Point;
use crate::report::picture::grid::CELL;

/// How far inside its cells a cage lies, and how much further for each cage that it overlaps.
const INSET: f64 = 4.0;
const FURTHER: f64 = 3.5;
const MOST_NESTED: usize = 3;

const GRAY: &str = "#d2d2d2";
const EXTREME: &str = "rgba(0,0,0,.12)";

/// The shades that regions and clones take in turn. They let each other show through.
const SHADES: [&str; 6] = [
    "rgba(90,150,220,.25)",
    "rgba(240,190,50,.3)",
    "rgba(80,180,110,.25)",
    "rgba(170,110,210,.25)",
    "rgba(60,190,200,.25)",
    "rgba(150,120,90,.25)",
];

/// What the areas so far have taken, so that later ones can be told from them.
#[derive(Default)]
pub(super) struct Areas {
    /// For each cell, the number of insets that cages use there.
    nesting: HashMap<Cell, usize>,
    /// For each cell, the width of the labels in its top left corner.
    labels: HashMap<Cell, f64>,
    /// The same for the letters of clones, in its bottom left corner.
    letters: HashMap<Cell, f64>,
    shades: usize,
    /// The groups of clones, and whether each is ordered. A file may state a group from either side.
    clones: HashSet<(BTreeSet<Vec<Cell>>, bool)>,
}

impl Areas {
    /// A dashed outline inside `cells`, with a `label` in the first.
    pub(super) fn cage(
        &mut self,
        out: &mut RuleDrawing,
        cells: &[Cell],
        label: Option<String>,
        paint: &'static str,
        dashes: &'static str,
    ) {
        let depth =
            cells.iter().filter_map(|cell| self.nesting.get(cell).copied()).max().unwrap_or(0);
        self.nesting.extend(cells.iter().map(|&cell| (cell, depth + 1)));
        let inset = INSET + FURTHER * (depth % MOST_NESTED) as f64;
        out.dashed(ThinLine, outline(cells, inset), (paint, 1.1), dashes);
        if let Some(label) = label {
            self.label(out, cells, &label, paint, inset - 2.0);
        }
        out.needs_caption = depth >= MOST_NESTED || !is_connected(cells);
    }

    /// A cage as KenKen prints it, with heavy borders.
    pub(super) fn heavy_cage(&mut self, out: &mut RuleDrawing, cells: &[Cell], label: &str) {
        out.line(Sign, outline(cells, 0.0), (BLACK, 2.6));
        self.label(out, cells, label, BLACK, 3.5);
        out.needs_caption = !is_connected(cells);
    }

    fn label(
        &mut self,
        out: &mut RuleDrawing,
        cells: &[Cell],
        label: &str,
        paint: &'static str,
        inset: f64,
    ) {
        let Some(&first) = cells.iter().min() else { return };
        let size = (11.5 * (CELL - 8.0) / text_width(label, 11.5)).min(11.5);
        let (width, taken) = (text_width(label, size) + 2.0, self.labels.entry(first).or_default());
        let corner = moved(center(first), (1.0, 1.0), inset - CELL / 2.0);
        let at = (corner.0 + *taken + width / 2.0, corner.1 + 5.5);
        *taken += width;
        out.fill(Sign, rectangle(at, width, 11.0), WHITE);
        out.text(at, size, paint, label);
    }

    /// A house: a line if it is a long diagonal, and otherwise a shade.
    pub(super) fn house(&mut self, out: &mut RuleDrawing, cells: &[Cell], side: usize) {
        let sorted = cells.iter().copied().sorted_unstable().collect_vec();
        let is_diagonal = |&across: &isize| {
            sorted.len() == side && sorted.is_sorted_by(|a, b| a.step((1, across)) == *b)
        };
        if let Some(across) = [1, -1].into_iter().find(is_diagonal) {
            let (direction, stroke): (_, Stroke) = ((across as f64, 1.0), ("#34a5dd", 1.8));
            let ends = [(sorted[0], -0.5), (sorted[side - 1], 0.5)];
            let ends = ends.map(|(cell, share)| moved(center(cell), direction, share * CELL));
            out.line(ThinLine, polyline(&ends), stroke);
            return out.explain("diagonal: no digit repeats", |it| {
                it.line(Sign, "M-9-9L9 9".into(), stroke)
            });
        }
        let shade = self.next_shade();
        out.fill(Shade, outline(cells, 2.0), shade);
        out.explain("extra region: no digit repeats in cells of one shade", |it| swatch(it, shade));
    }

    /// Shades `sets` alike and gives them a letter. If their order matters and is not plain to see,
    /// each cell gets its number too.
    pub(super) fn clones(&mut self, out: &mut RuleDrawing, sets: &[Cells], is_ordered: bool) {
        let group = (sets.iter().map(|set| set.0.clone()).collect(), is_ordered);
        if self.clones.contains(&group) {
            return;
        }
        let (shade, letter) =
            (self.next_shade(), char::from(b'A' + (self.clones.len() % 26) as u8));
        let name = format!("{letter}{}", if is_ordered { "" } else { "~" });
        self.clones.insert(group);
        let relative = |set: &Cells| {
            let offset = |it: &Cell| {
                (it.row.wrapping_sub(set[0].row), it.column.wrapping_sub(set[0].column))
            };
            set.iter().map(offset).collect_vec()
        };
        let is_numbered = is_ordered && !sets.iter().map(relative).all_equal();
        let is_plain = sets.iter().all(|set| is_connected(set));
        for (set, primes) in sets.iter().zip(0..) {
            out.fill(Shade, outline(set, 2.0), shade);
            let first = set.iter().min();
            for (cell, number) in set.iter().zip(1..) {
                let label = match is_numbered {
                    true => format!("{name}{number}"),
                    false if !is_plain => format!("{name}{}", "′".repeat(primes)),
                    false if first == Some(cell) => name.clone(),
                    false => continue,
                };
                let ((x, y), width) = (center(*cell), text_width(&label, 9.0) + 2.0);
                let taken = self.letters.entry(*cell).or_default();
                out.text((x - 19.0 + *taken + width / 2.0, y + 15.0), 9.0, "#444", label);
                *taken += width;
            }
        }
        let meaning = match is_ordered {
            true => "clones: areas with one letter have the same digits in the same places",
            false => "areas with one letter and ~ have the same digits, in any order",
        };
        out.explain(meaning, |it| {
            swatch(it, shade);
            it.text((0.0, 0.0), 10.0, "#444", name);
        });
    }

    fn next_shade(&mut self) -> &'static str {
        self.shades += 1;
        SHADES[(self.shades - 1) % SHADES.len()]
    }
}

pub(super) fn parity(out: &mut RuleDrawing, cells: &[Cell], is_odd: bool) {
    let shape = |at, size| if is_odd { circle(at, 0.53 * size) } else { rectangle(at, size, size) };
    out.fill(WideLine, cells.iter().map(|&cell| shape(center(cell), 34.0)).collect(), GRAY);
    let meaning = if is_odd { "an odd digit" } else { "an even digit" };
    out.explain(meaning, |it| it.fill(Sign, shape((0.0, 0.0), 18.0), GRAY));
}

/// Shaded `cells`, with a chevron that points at the smaller digit on each side that is `compared`.
pub(super) fn extremes(
    out: &mut RuleDrawing,
    cells: &[Cell],
    compared: impl Iterator<Item = (Cell, Cell)>,
    is_maximum: bool,
) {
    let sign = |at: Point, outward: Point, reach: f64| match is_maximum {
        true => chevron(moved(at, outward, reach), outward, 4.0, 5.0),
        false => chevron(moved(at, outward, reach - 4.0), (-outward.0, -outward.1), 4.0, 5.0),
    };
    out.fill(Shade, outline(cells, 0.0), EXTREME);
    let signs = compared.map(|(own, other)| {
        let outward = (other.column as f64 - own.column as f64, other.row as f64 - own.row as f64);
        sign(center(own), outward, CELL / 2.0 - 3.5)
    });
    out.line(Sign, signs.collect(), (BLACK, 1.3));
    let meaning = if is_maximum { "maximum: greater than" } else { "minimum: less than" };
    out.explain(format!("{meaning} the cells beside it"), |it| {
        swatch(it, EXTREME);
        let signs = [1.0, -1.0].map(|across| sign((0.0, 0.0), (across, 0.0), 8.0));
        it.line(Sign, signs.concat(), (BLACK, 1.3));
    });
}

pub(super) fn shaded(out: &mut RuleDrawing, cells: &[Cell], shade: &'static str, meaning: &str) {
    out.fill(Shade, outline(cells, 0.0), shade);
    out.explain(meaning, |it| swatch(it, shade));
}

fn swatch(sample: &mut RuleDrawing, shade: &'static str) {
    sample.fill(Sign, rectangle((0.0, 0.0), 20.0, 20.0), shade);
}

/// Whether `cells` hang together by their sides or corners.
fn is_connected(cells: &[Cell]) -> bool {
    let mut left: HashSet<_> = cells.iter().copied().collect();
    let mut reached = Vec::from_iter(cells.first().and_then(|first| left.take(first)));
    while let Some(cell) = reached.pop() {
        reached.extend(iproduct!(-1..=1, -1..=1).filter_map(|step| left.take(&cell.step(step))));
    }
    left.is_empty()
}

/// The steps of closed paths that run `inset` inside the border of `cells`, clockwise around them.
fn outline(cells: &[Cell], inset: f64) -> String {
    let inside: HashSet<_> = cells.iter().copied().collect();
    let sides = iproduct!(cells.iter().copied(), SIDES);
    let mut border: BTreeSet<_> =
        sides.filter(|&(cell, out)| !inside.contains(&cell.step(out))).collect();
    let direction = |(down, across): Offset| (across as f64, down as f64);
    let mut steps = String::new();
    while let Some(&(mut cell, mut out)) = border.first() {
        let mut corners = Vec::new();
        while border.remove(&(cell, out)) {
            let ahead = (out.1, -out.0);
            let middle = moved(center(cell), direction(out), CELL / 2.0 - inset);
            let corner = |beyond: f64| moved(middle, direction(ahead), CELL / 2.0 + beyond);
            if !inside.contains(&cell.step(ahead)) {
                corners.push(corner(-inset));
                out = ahead;
            } else if inside.contains(&cell.step(ahead).step(out)) {
                corners.push(corner(inset));
                (cell, out) = (cell.step(ahead).step(out), (-ahead.0, -ahead.1));
            } else {
                cell = cell.step(ahead);
            }
        }
        steps += &(polyline(&corners) + "z");
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_turns_at_inner_corners_and_goes_around_holes() {
        let bent: Cells = "r1c1 r1c2 r2c1".parse().unwrap();
        assert_eq!(
            outline(&bent, 4.0),
            "M92.0 4.0L92.0 44.0L44.0 44.0L44.0 92.0L4.0 92.0L4.0 4.0z"
        );
        let ring: Cells = "r1c1 r1c2 r1c3 r2c1 r2c3 r3c1 r3c2 r3c3".parse().unwrap();
        assert!(outline(&ring, 4.0).ends_with("zM44.0 44.0L44.0 100.0L100.0 100.0L100.0 44.0z"));
    }
}
