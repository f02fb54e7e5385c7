//! Where the cells of a puzzle are: all that its rules may know of their board.

use foldhash::HashSet;
use itertools::{Itertools, iproduct};

use super::boxes::{BoxShape, MAX_SIDE};
use super::cell::{Cell, Cells, Offset, SIDES};
use crate::index::Vertex;

/// The most grids that may overlap.
const MAX_GRIDS: usize = 256;

/// How the grid is divided, beside its rows and columns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Division {
    /// Into rectangles.
    Boxes(BoxShape),
    /// Into regions of any shape: the number of each cell's region.
    Jigsaw(Vec<u8>),
    /// Not at all, as in a Latin square.
    None,
}

impl Division {
    /// The number of the box or region that holds the cell at `index` of a grid. It is 0 if there are none.
    pub(super) fn region_of(&self, side: usize, index: usize) -> usize {
        match self {
            Self::Boxes(boxes) => boxes.box_of(index / side, index % side),
            Self::Jigsaw(regions) => regions[index].into(),
            Self::None => 0,
        }
    }
}

/// The cells of one grid, or of several that overlap.
#[derive(Clone, Debug)]
pub struct CellLayout {
    side: usize,
    pub(super) division: Division,
    pub(super) is_one_grid: bool,
    cells: Vec<Cell>,
    /// The last row and the last column.
    corner: Cell,
    pub(super) marks: Marks,
}

/// The marks of some rules, on which the meaning of others depends.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    /// The cells with a dot between them, and with an X or a V, in ascending order.
    pub(super) dots: HashSet<Vec<Cell>>,
    pub(super) xv: HashSet<Vec<Cell>>,
    pub(super) minima: HashSet<Cell>,
    pub(super) maxima: HashSet<Cell>,
}

/// The cells of the grid whose top left cell is `origin`, in reading order.
pub(super) fn grid_cells(origin: Cell, side: usize) -> impl Iterator<Item = Cell> {
    iproduct!(0..side, 0..side)
        .map(move |(down, across)| Cell::new(origin.row + down, origin.column + across))
}

impl CellLayout {
    /// `grids` has the top left cell of each, or nothing for a single grid.
    pub(super) fn new(side: usize, division: Division, grids: &[Cell]) -> Result<Self, String> {
        let origins = if grids.is_empty() { &[Cell::new(1, 1)] } else { grids };
        let starts = 1..=MAX_SIDE + 1 - side;
        if origins.len() > MAX_GRIDS
            || !origins.iter().all(|it| starts.contains(&it.row) && starts.contains(&it.column))
        {
            return Err(format!(
                "up to {MAX_GRIDS} grids may overlap, within rows and columns 1 to {MAX_SIDE}"
            ));
        }
        let is_aligned = |origin: &Cell| match division {
            Division::Boxes(boxes) => {
                (origin.row - 1).is_multiple_of(boxes.rows())
                    && (origin.column - 1).is_multiple_of(boxes.columns())
            }
            Division::Jigsaw(_) => false,
            Division::None => true,
        };
        if !grids.iter().all(is_aligned) {
            return Err("grids that overlap must share whole boxes".into());
        }

        let cells = origins.iter().flat_map(|&origin| grid_cells(origin, side));
        let cells = cells.sorted_unstable().dedup().collect();
        let last = |of: fn(&Cell) -> usize| origins.iter().map(of).max().unwrap_or(1) + side - 1;
        let corner = Cell::new(last(|it| it.row), last(|it| it.column));
        Ok(Self {
            side,
            division,
            is_one_grid: grids.is_empty(),
            cells,
            corner,
            marks: Marks::default(),
        })
    }

    /// The number of rows, of columns and of digits in one grid.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The number of rows of all grids together.
    pub fn height(&self) -> usize {
        self.corner.row
    }

    /// The number of columns of all grids together.
    pub fn width(&self) -> usize {
        self.corner.column
    }

    /// The cell of each vertex. They are in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The vertex of `cell`, unless that is outside every grid.
    pub fn vertex(&self, cell: Cell) -> Option<Vertex> {
        if !self.is_one_grid {
            return self.cells.binary_search(&cell).ok().map(Vertex::new);
        }
        let (row, column) = (cell.row.wrapping_sub(1), cell.column.wrapping_sub(1));
        (row.max(column) < self.side()).then(|| Vertex::new(row * self.side() + column))
    }

    /// A number that `cell` shares with just the cells of its box or region. It is 0 if there are
    /// none. The cell must be on the board.
    pub fn region(&self, cell: Cell) -> usize {
        let (row, column) = (cell.row - 1, cell.column - 1);
        match self.division {
            Division::Boxes(boxes) => {
                row / boxes.rows() * (self.width() / boxes.columns()) + column / boxes.columns()
            }
            _ => self.division.region_of(self.side, row * self.side() + column),
        }
    }

    /// The cells that follow `start` in steps of `offset`, up to the edge of the board.
    pub fn ray(&self, start: Cell, offset: Offset) -> impl Iterator<Item = Cell> {
        let cells = std::iter::successors(Some(start), move |cell| Some(cell.step(offset)));
        cells.skip(1).take_while(|&cell| self.vertex(cell).is_some())
    }

    /// The row or column at which a `clue` just outside the board looks, from the nearest cell on.
    /// It is empty unless there is exactly one.
    pub fn line_from(&self, clue: Cell) -> Cells {
        let lines = SIDES.map(|offset| self.ray(clue, offset).take(self.side()).collect::<Cells>());
        let lines =
            lines.into_iter().filter(|line| !line.is_empty() && self.vertex(clue).is_none());
        lines.exactly_one().unwrap_or_default()
    }
}
