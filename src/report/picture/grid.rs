//! A puzzle as it is printed: cells, with heavy lines around the boxes or regions.

use itertools::{Itertools, iproduct};
use trichrome_model::Vertex;
use trichrome_model::sudoku::{Board, Cell};

use super::palette::Palette;
use super::scene::{Scene, VertexStyle};
use super::vertex_shape::VertexShape;
use crate::report::markup::{Canvas, Point};
use crate::report::text::{has_rules, row_label};

pub(super) const SHADE: &str = "#e2e2e2";

/// The side of a cell when no edges run between the cells.
pub(super) const CELL: f64 = 48.0;

/// Beyond so many colors, a cell says only how many it may take.
pub(super) const MOST_PENCILMARKS: usize = 25;

/// The room on each side of a board, for clues outside it.
#[derive(Clone, Copy, Default)]
pub(super) struct Insets {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) right: f64,
    pub(super) bottom: f64,
}

/// Where a board's cells lie.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    board: &'a Board,
    /// From one cell to the next.
    pub(super) pitch: f64,
    /// The room above and to the left, for the names of rows and columns.
    margin: f64,
    room: Insets,
}

impl<'a> Grid<'a> {
    pub(super) fn of_cells(board: &'a Board) -> Self {
        Self { board, pitch: CELL, margin: 26.0, room: Insets::default() }
    }

    /// With room for edges, which also arch over the first row and column.
    pub(super) fn of_discs(board: &'a Board) -> Self {
        let pitch = if board.side() <= 4 { 104.0 } else { 72.0 };
        Self { pitch, margin: 40.0, ..Self::of_cells(board) }
    }

    pub(super) fn with_room(self, room: Insets) -> Self {
        Self { room, ..self }
    }

    /// The side of one of its grids.
    pub(super) fn side(self) -> usize {
        self.board.side()
    }

    /// The top left corner of the board.
    pub(super) fn origin(self) -> Point {
        (self.margin + self.room.left, self.margin + self.room.top)
    }

    pub(super) fn size(self) -> Point {
        let (x, y) = self.corner(Cell::new(self.board.height() + 1, self.board.width() + 1));
        (x + self.room.right + 6.0, y + self.room.bottom + 6.0)
    }

    pub(super) fn cell(self, vertex: Vertex) -> Cell {
        self.board.cells()[vertex.index()]
    }

    pub(super) fn center(self, vertex: Vertex) -> Point {
        let (x, y) = self.corner(self.cell(vertex));
        (x + self.pitch / 2.0, y + self.pitch / 2.0)
    }

    /// The top left corner of `cell`.
    fn corner(self, cell: Cell) -> Point {
        let (x, y) = self.origin();
        (x + self.pitch * (cell.column - 1) as f64, y + self.pitch * (cell.row - 1) as f64)
    }

    /// The shade on extra houses, the names of rows and columns, and the borders of the regions.
    pub(super) fn draw_backdrop(self, canvas: &mut Canvas, border: &str) {
        self.draw_shade(canvas);
        self.draw_borders(canvas, border);
    }

    fn draw_shade(self, canvas: &mut Canvas) {
        let pitch = self.pitch;
        let shade = |cell| {
            let (x, y) = self.corner(cell);
            format!("M{x} {y}h{pitch}v{pitch}h-{pitch}z")
        };
        let cells = extra_houses(self.board).flatten().unique();
        canvas.path(&cells.map(shade).join(""), &format!("fill=\"{SHADE}\""));
    }

    fn draw_borders(self, canvas: &mut Canvas, border: &str) {
        let (board, side, pitch) = (self.board, self.side(), self.pitch);
        // Where there are rules, a name must not look like a clue outside the grid.
        let (size, gray, prefix) = match has_rules(board) {
            true => (10.0, "fill=\"#888\"", "c"),
            false => (13.0, "fill=\"#555\"", ""),
        };
        for number in 1..=board.height().max(board.width()) {
            let (x, y) = self.corner(Cell::new(number, number));
            if number <= board.width() {
                canvas.label((x + pitch / 2.0, 12.0), size, gray, &format!("{prefix}{number}"));
            }
            if number <= board.height() {
                canvas.label((12.0, y + pitch / 2.0), size, gray, &row_label(board, number));
            }
        }
        let (length, mut borders) = (pitch * side as f64, String::new());
        for origin in origins(board) {
            let (x, y) = self.corner(origin);
            borders += &format!("M{x} {y}h{length}v{length}h-{length}z");
            for (along, across) in iproduct!(0..side as isize, 1..side as isize) {
                for (step, back, stroke) in
                    [((along, across), (0, -1), 'v'), ((across, along), (-1, 0), 'h')]
                {
                    let cell = origin.step(step);
                    if board.region(cell) != board.region(cell.step(back)) {
                        let (x, y) = self.corner(cell);
                        borders += &format!("M{x} {y}{stroke}{pitch}");
                    }
                }
            }
        }
        canvas.path(&borders, &format!("fill=\"none\" stroke-linecap=\"square\" {border}"));
    }

    /// The empty grid, with its extra houses shaded.
    pub(super) fn draw_rules(self, canvas: &mut Canvas) {
        self.draw_shade(canvas);
        self.draw_lines(canvas);
    }

    /// The names of rows and columns, and the lines between the cells.
    pub(super) fn draw_lines(self, canvas: &mut Canvas) {
        self.draw_borders(canvas, "stroke=\"#222\" stroke-width=\"2.2\"");
        let length = self.pitch * self.side() as f64;
        let cross = |(origin, index): (Cell, isize)| {
            let ((left, top), (x, y)) =
                (self.corner(origin), self.corner(origin.step((index, index))));
            format!("M{x} {top}v{length}M{left} {y}h{length}")
        };
        let lines = iproduct!(origins(self.board), 1..self.side() as isize).map(cross).join("");
        canvas.path(&lines, "stroke=\"#222\" stroke-opacity=\"0.3\"");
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

/// The top left cell of each grid.
fn origins(board: &Board) -> Vec<Cell> {
    match &board.shape().grids[..] {
        [] => vec![Cell::new(1, 1)],
        several => several.to_vec(),
    }
}

/// The houses that are no row, column or region, and come from no variant rule.
pub(super) fn extra_houses(board: &Board) -> impl Iterator<Item = Vec<Cell>> {
    let (shape, side) = (board.shape(), board.side());
    let in_one_grid = shape.rules.iter().filter_map(move |rule| rule.houses(side)).flatten();
    let of_rules = iproduct!(in_one_grid, origins(board)).map(move |(house, origin)| {
        let cell = |at: usize| Cell::new(origin.row + at / side, origin.column + at % side);
        house.iter().map(|vertex| cell(vertex.index())).collect()
    });
    let cells = |house: &Vec<Vertex>| house.iter().map(|it| board.cells()[it.index()]).collect();
    of_rules.chain(shape.extra_houses.iter().map(cells))
}
