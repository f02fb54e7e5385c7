//! Where discs stand, and how edges get from one to another without running through a third.

use itertools::Itertools;
use trichrome_model::{Graph, Vertex};
use unicode_width::UnicodeWidthStr;

use super::curve::{Curve, distance};
use super::grid::Grid;
use super::placement::place;
use crate::report::Subject;
use crate::report::markup::Point;

pub(super) const RADIUS: f64 = 16.0;

/// The height of a line of text under a disc, and the width of a character there, generously.
pub(super) const LINE_HEIGHT: f64 = 14.0;
pub(super) const CHARACTER_WIDTH: f64 = 7.4;

/// The room around a graph, for its arches and loops.
const MARGIN: f64 = 24.0;

/// The arches that an edge of a graph tries in turn, until it clears the other discs.
const ARCHES: [f64; 7] = [0.0, 12.0, -12.0, 26.0, -26.0, 44.0, -44.0];

/// A graph with more edges gets straight ones, since no reader could follow a single edge anyway.
const MOST_ARCHED: usize = 1500;

pub(super) struct DiscLayout<'a> {
    edge_count: usize,
    pub(super) grid: Option<Grid<'a>>,
    pub(super) centers: Vec<Point>,
    pub(super) size: Point,
}

impl<'a> DiscLayout<'a> {
    /// `lines` are written under each vertex of `graph`.
    pub(super) fn new(subject: Subject<'a>, graph: &Graph, lines: &[Vec<String>]) -> Self {
        let edge_count = graph.edge_count();
        if let Some(grid) = subject.problem.names().board().map(Grid::of_discs) {
            let centers = graph.vertices().map(|cell| grid.center(cell)).collect();
            return Self { edge_count, grid: Some(grid), centers, size: grid.size() };
        }
        let width = |lines: &Vec<String>| {
            let longest = lines.iter().map(|line| line.width()).max().unwrap_or(0);
            (CHARACTER_WIDTH * longest as f64).max(2.0 * RADIUS) + 14.0
        };
        let text = LINE_HEIGHT * lines.iter().map(Vec::len).max().unwrap_or(0) as f64;
        let widths = lines.iter().map(width).collect_vec();
        let (middles, size) = place(graph, &widths, 2.0 * RADIUS + text + 10.0);
        let centers = middles.iter().map(|(x, y)| (x + MARGIN, y + MARGIN - text / 2.0)).collect();
        Self {
            edge_count,
            grid: None,
            centers,
            size: (size.0 + 2.0 * MARGIN, size.1 + 2.0 * MARGIN),
        }
    }

    /// Moves the disc of an `edge` onto the line between its `ends`, if it has room near the middle.
    pub(super) fn straighten(&mut self, edge: Vertex, ends: &[Vertex]) {
        let &[u, v] = ends else { return };
        let (from, to) = (self.centers[u.index()], self.centers[v.index()]);
        let places = [0.5, 0.4, 0.6]
            .map(|it| (from.0 + it * (to.0 - from.0), from.1 + it * (to.1 - from.1)));
        let is_clear = |&at: &Point| {
            let mut centers = self.centers.iter().enumerate();
            centers
                .all(|(index, &other)| index == edge.index() || distance(at, other) > 2.2 * RADIUS)
        };
        if let Some(at) = places.into_iter().find(is_clear) {
            self.centers[edge.index()] = at;
        }
    }

    /// The route of an edge, as the commands of an SVG path.
    pub(super) fn route(&self, (u, v): (Vertex, Vertex)) -> String {
        let (from, to) = (self.centers[u.index()], self.centers[v.index()]);
        match self.grid {
            _ if u == v => format!("M{:.1} {:.1}c-38-48 38-48 0 0", from.0, from.1),
            Some(grid) => arch_over_cells(grid, u, v).to_string(),
            None if self.edge_count > MOST_ARCHED => {
                format!("M{:.0} {:.0}L{:.0} {:.0}", from.0, from.1, to.0, to.1)
            }
            None => self.around_discs(from, to).to_string(),
        }
    }

    fn around_discs(&self, from: Point, to: Point) -> Curve {
        let reach = distance(from, to) + 4.0 * RADIUS;
        let is_near = |&&at: &&Point| distance(from, at) + distance(at, to) < reach;
        let near = self.centers.iter().filter(|&&at| at != from && at != to).filter(is_near);
        let near = near.collect_vec();
        let touched =
            |curve: &Curve| near.iter().filter(|&&&at| curve.clearance(at) < RADIUS + 4.0).count();
        let curves = ARCHES.map(|height| Curve::arch(from, to, height, f64::INFINITY));
        curves.into_iter().min_by_key(touched).expect("there are arches")
    }
}

/// An edge that would run through other cells arches over them, the higher the longer it is. So no two
/// edges of a line coincide, and all stay clear of the next line.
pub(super) fn arch_over_cells(grid: Grid<'_>, u: Vertex, v: Vertex) -> Curve {
    let (from, to) = (grid.center(u), grid.center(v));
    let (first, second) = (grid.cell(u), grid.cell(v));
    let (down, across) = (first.row.abs_diff(second.row), first.column.abs_diff(second.column));
    let divides = |&stops: &usize| down % stops == 0 && across % stops == 0;
    let Some(stops) = (2..=down.max(across)).rev().find(divides) else {
        return Curve::arch(from, to, 0.0, 0.0);
    };
    let next_line = grid.pitch * grid.pitch * stops as f64 / distance(from, to);
    let (low, high) = (RADIUS + 7.0, next_line - RADIUS - 5.0);
    let rise = ((high - low) / grid.side().saturating_sub(3).max(1) as f64).clamp(0.0, 16.0);
    let height = low + rise * (stops - 2) as f64;
    // Rows arch upward, and columns to the left. Diagonals have less room, and use both sides.
    let is_flipped = across == 0 || (down > 0 && stops % 2 == 1);
    Curve::arch(from, to, if is_flipped { -height } else { height }, grid.pitch / 3.0)
}

#[cfg(test)]
mod tests {
    use trichrome_model::sudoku::{Board, BoxShape};

    use super::*;

    #[test]
    fn no_edge_of_a_sudoku_touches_a_third_cell() {
        for (rows, columns) in [(2, 2), (2, 3), (3, 3)] {
            let board = Board::classic(BoxShape::new(rows, columns).unwrap());
            let (grid, graph) = (Grid::of_discs(&board), board.graph());
            for ((u, v), cell) in graph.edges().cartesian_product(graph.vertices()) {
                let clearance = arch_over_cells(grid, u, v).clearance(grid.center(cell));
                assert!(cell == u || cell == v || clearance > RADIUS + 2.0, "{u:?} {v:?} {cell:?}");
            }
        }
    }
}
