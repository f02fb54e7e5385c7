//! A puzzle as it is printed: cells, with heavy lines around the boxes or regions.

use itertools::{Itertools, iproduct};
use trichrome_model::Vertex;
use trichrome_model::sudoku::Board;

use super::palette::Palette;
use super::scene::{Scene, VertexStyle};
use super::vertex_shape::VertexShape;
use crate::report::markup::{Canvas, Point};
use trichrome_model::names::row_name;

pub(super) const SHADE: &str = "#e2e2e2";

/// The side of a cell when no edges run between the cells.
const CELL: f64 = 48.0;

/// Beyond so many colors, a cell says only how many it may take.
const MOST_PENCILMARKS: usize = 25;

/// Where a board's cells lie.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    board: &'a Board,
    /// From one cell to the next.
    pub(super) pitch: f64,
    /// The room above and to the left, for the names of rows and columns.
    margin: f64,
}

impl<'a> Grid<'a> {
    pub(super) fn of_cells(board: &'a Board) -> Self {
        Self { board, pitch: CELL, margin: 26.0 }
    }

    /// With room for edges, which also arch over the first row and column.
    pub(super) fn of_discs(board: &'a Board) -> Self {
        Self { board, pitch: if board.side() <= 4 { 104.0 } else { 72.0 }, margin: 40.0 }
    }

    pub(super) fn side(self) -> usize {
        self.board.side()
    }

    pub(super) fn size(self) -> Point {
        let length = self.margin + self.pitch * self.side() as f64 + 6.0;
        (length, length)
    }

    pub(super) fn row_and_column(self, cell: Vertex) -> (usize, usize) {
        (cell.index() / self.side(), cell.index() % self.side())
    }

    pub(super) fn center(self, cell: Vertex) -> Point {
        let (row, column) = self.row_and_column(cell);
        (self.line(column) + self.pitch / 2.0, self.line(row) + self.pitch / 2.0)
    }

    fn line(self, index: usize) -> f64 {
        self.margin + self.pitch * index as f64
    }

    /// The names of rows and columns, the shade on extra houses, and the borders of the regions.
    pub(super) fn draw_backdrop(self, canvas: &mut Canvas, border: &str) {
        let (side, pitch, shape) = (self.side(), self.pitch, self.board.shape());
        let shade = |cell| {
            let (x, y) = self.center(cell);
            format!("M{} {}h{pitch}v{pitch}h-{pitch}z", x - pitch / 2.0, y - pitch / 2.0)
        };
        canvas.path(&shaded_cells(self.board).map(shade).join(""), &format!("fill=\"{SHADE}\""));
        for index in 0..side {
            let (middle, gray) = (self.line(index) + pitch / 2.0, "fill=\"#555\"");
            canvas.label((middle, 12.0), 13.0, gray, &(index + 1).to_string());
            canvas.label((12.0, middle), 13.0, gray, &row_name(side, index));
        }
        let parts = |a: usize, b: usize| shape.region_of(a) != shape.region_of(b);
        let (start, length) = (self.margin, pitch * side as f64);
        let mut borders = format!("M{start} {start}h{length}v{length}h-{length}z");
        for (along, across) in iproduct!(0..side, 1..side) {
            let (at, from) = (self.line(across), self.line(along));
            if parts(along * side + across - 1, along * side + across) {
                borders += &format!("M{at} {from}v{pitch}");
            }
            if parts((across - 1) * side + along, across * side + along) {
                borders += &format!("M{from} {at}h{pitch}");
            }
        }
        canvas.path(&borders, &format!("fill=\"none\" stroke-linecap=\"square\" {border}"));
    }

    /// The empty grid.
    pub(super) fn draw_rules(self, canvas: &mut Canvas) {
        self.draw_backdrop(canvas, "stroke=\"#222\" stroke-width=\"2.2\"");
        let (start, length) = (self.margin, self.pitch * self.side() as f64);
        let lines = (1..self.side()).map(|index| self.line(index));
        let mut lines = lines.map(|at| format!("M{at} {start}v{length}M{start} {at}h{length}"));
        canvas.path(&lines.join(""), "stroke=\"#222\" stroke-opacity=\"0.3\"");
    }

    pub(super) fn draw_cells(self, canvas: &mut Canvas, scene: &Scene<'_>) {
        for (cell, style) in self.board.graph().vertices().zip(&scene.styles) {
            draw_pencilmarks(canvas, self.center(cell), style, &scene.palette);
            VertexShape::Tile(CELL - 8.0).draw(canvas, self.center(cell), style, &scene.palette);
        }
    }
}

fn draw_pencilmarks(canvas: &mut Canvas, (x, y): Point, style: &VertexStyle, palette: &Palette) {
    let count = style.choices.len();
    if count > MOST_PENCILMARKS {
        return canvas.label((x, y), 9.0, "fill=\"#555\"", &format!("1 of {count}"));
    }
    // Packed, and not each in a place of its own, so that a few can be large.
    let columns = (count as f64).sqrt().ceil().max(2.0) as usize;
    let (size, rows) = ((CELL - 13.0) / columns as f64, count.div_ceil(columns));
    let offset = |index: usize, of: usize| (index as f64 - (of as f64 - 1.0) / 2.0) * size;
    for (index, &color) in style.choices.iter().enumerate() {
        let at = (x + offset(index % columns, columns), y + offset(index / columns, rows));
        let (hue, label) = (palette.hue(color), palette.label(color));
        canvas.square(at, size - 1.0, &format!("fill=\"{}\"", hue.paint));
        let size = size * if label.chars().count() == 1 { 0.8 } else { 0.62 };
        canvas.label(at, size, &format!("fill=\"{}\"", hue.ink), &label);
    }
}

/// The cells of houses that are no row, column or region.
pub(super) fn shaded_cells(board: &Board) -> impl Iterator<Item = Vertex> {
    let shape = board.shape();
    let of_rules = shape.rules.iter().filter_map(|rule| rule.houses(shape.side)).flatten();
    of_rules.chain(shape.extra_houses.iter().cloned()).flatten().unique()
}
