//! An empty puzzle: its cells, and the graph and the constraints that follow from its shape.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::boxes::{BoxShape, MAX_SIDE};
use super::cell::{Cell, Cells, Offset, SIDES};
use super::shape::{Division, Shape, ShapeError};
use super::variant::Translation;
use crate::constraint::Constraint;
use crate::graph::Graph;
use crate::index::Vertex;

/// The most grids that may overlap.
const MAX_GRIDS: usize = 256;

/// An empty puzzle: its shape, its graph and its constraints.
#[derive(Clone, Debug)]
pub struct Board {
    shape: Shape,
    /// The cell of each vertex. They are in reading order.
    cells: Vec<Cell>,
    /// The last row and the last column.
    corner: Cell,
    /// The houses and the other edges, without those of the variant rules.
    houses: Vec<Vec<Vertex>>,
    edges: Vec<(Vertex, Vertex)>,
    /// One for each variant rule.
    translations: Vec<Translation>,
    graph: Arc<Graph>,
}

impl Board {
    /// Builds the graph and the constraints of `shape`.
    pub fn new(shape: Shape) -> Result<Self, ShapeError> {
        let mut board = Self::without_variant_rules(shape)?;
        let mut room = Translation::ROOM;
        let translations = board.shape.variant_rules.iter().map(|rule| {
            rule.translate(&board, &mut room)
                .map_err(|cause| ShapeError(format!("{rule}: {cause}")))
        });
        board.translations = translations.try_collect()?;
        board.graph = Arc::new(board.graph_with(&(0..board.translations.len()).collect_vec()));
        Ok(board)
    }

    /// Lays out the grids. The graph is left empty.
    fn without_variant_rules(shape: Shape) -> Result<Self, ShapeError> {
        let (side, grid_houses) = (shape.side, shape.grid_houses()?);
        let origins = if shape.grids.is_empty() { &[Cell::new(1, 1)] } else { &shape.grids[..] };
        let starts = 1..=MAX_SIDE + 1 - side;
        if origins.len() > MAX_GRIDS
            || !origins.iter().all(|it| starts.contains(&it.row) && starts.contains(&it.column))
        {
            return Err(ShapeError(format!(
                "up to {MAX_GRIDS} grids may overlap, within rows and columns 1 to {MAX_SIDE}"
            )));
        }
        let is_aligned = |origin: &Cell| match shape.division {
            Division::Boxes(boxes) => {
                (origin.row - 1).is_multiple_of(boxes.rows())
                    && (origin.column - 1).is_multiple_of(boxes.columns())
            }
            Division::Jigsaw(_) => false,
            Division::None => true,
        };
        if !shape.grids.iter().all(is_aligned) {
            return Err(ShapeError("grids that overlap must share whole boxes".into()));
        }

        let place =
            |origin: &Cell, at: usize| Cell::new(origin.row + at / side, origin.column + at % side);
        let cells = iproduct!(origins, 0..side * side).map(|(origin, at)| place(origin, at));
        let cells = cells.sorted_unstable().dedup().collect_vec();
        if shape.extra_houses.iter().flatten().any(|vertex| vertex.index() >= cells.len()) {
            return Err(ShapeError("an extra region has a cell outside the grid".into()));
        }
        let grid_edges = shape.rules.iter().flat_map(|rule| rule.edges(side)).collect_vec();
        let (mut houses, mut edges) = (Vec::new(), Vec::new());
        for origin in origins.iter().unique() {
            let vertex = |at| Vertex::new(cells.partition_point(|&it| it < place(origin, at)));
            let vertices = (0..side * side).map(vertex).collect_vec();
            let moved = |own: &Vertex| vertices[own.index()];
            houses.extend(grid_houses.iter().map(|house| house.iter().map(moved).collect_vec()));
            edges.extend(grid_edges.iter().map(|(u, v)| (moved(u), moved(v))));
        }
        if origins.len() > 1 {
            houses = houses.into_iter().unique().collect();
        }
        houses.extend(shape.extra_houses.iter().cloned());
        let last = |of: fn(&Cell) -> usize| origins.iter().map(of).max().unwrap_or(1) + side - 1;
        let corner = Cell::new(last(|it| it.row), last(|it| it.column));
        let graph = Arc::new(Graph::new(0, []).expect("it is small"));
        Ok(Self { shape, cells, corner, houses, edges, translations: Vec::new(), graph })
    }

    /// The classic Sudoku with boxes of this shape.
    pub fn classic(boxes: BoxShape) -> Self {
        Self::new(Shape::new(boxes.side(), Division::Boxes(boxes)))
            .expect("boxes fit their own side")
    }

    /// The number of rows, of columns and of digits in one grid.
    pub fn side(&self) -> usize {
        self.shape.side
    }

    /// The number of rows of all grids together.
    pub fn height(&self) -> usize {
        self.corner.row
    }

    /// The number of columns of all grids together.
    pub fn width(&self) -> usize {
        self.corner.column
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The graph, which every puzzle on this board shares.
    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// The cell of each vertex. They are in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The vertex of `cell`, unless that is outside every grid.
    pub fn vertex(&self, cell: Cell) -> Option<Vertex> {
        if !self.shape.grids.is_empty() {
            return self.cells.binary_search(&cell).ok().map(Vertex::new);
        }
        let (row, column) = (cell.row.wrapping_sub(1), cell.column.wrapping_sub(1));
        (row.max(column) < self.side()).then(|| Vertex::new(row * self.side() + column))
    }

    /// A number that `cell` shares with just the cells of its box or region. It is 0 if there are
    /// none. The cell must be on the board.
    pub fn region(&self, cell: Cell) -> usize {
        let (row, column) = (cell.row - 1, cell.column - 1);
        match self.shape.division {
            Division::Boxes(boxes) => {
                row / boxes.rows() * (self.width() / boxes.columns()) + column / boxes.columns()
            }
            _ => self.shape.region_of(row * self.side() + column),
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

    /// The constraints into which the variant rule at `index` translates.
    pub fn constraints_of(&self, index: usize) -> &[Constraint] {
        &self.translations[index].constraints
    }

    /// The houses into which the variant rule at `index` translates.
    pub fn houses_of(&self, index: usize) -> &[Vec<Vertex>] {
        &self.translations[index].houses
    }

    /// The graph with only the variant rules at these indices.
    pub(crate) fn graph_with(&self, rules: &[usize]) -> Graph {
        let of_rules = rules.iter().flat_map(|&rule| &self.translations[rule].houses);
        let houses = self.houses.iter().chain(of_rules);
        let mut edges = self.edges.clone();
        for house in houses.clone() {
            for (position, &v) in house.iter().enumerate() {
                edges.extend(house[..position].iter().map(|&u| (u, v)));
            }
        }
        // A house that repeats a cell has just given it a loop, and is no clique.
        let graph = Graph::from_edges(self.cells.len(), edges).expect("the cells were checked");
        let has_loops = !graph.loops().is_empty();
        let cliques = houses.filter(|house| !has_loops || house.iter().all_unique());
        graph.with_houses(cliques.cloned()).expect("their edges are there")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::Rule;

    #[test]
    fn the_graph_is_regular_with_the_known_size() {
        for (rows, columns, degree, edges) in [(3, 3, 20, 810), (2, 2, 7, 56), (2, 3, 12, 216)] {
            let board = Board::classic(BoxShape::new(rows, columns).unwrap());
            let graph = board.graph();
            assert_eq!(graph.vertex_count(), board.side().pow(2));
            assert_eq!(graph.edge_count(), edges);
            assert_eq!(graph.houses().len(), 3 * board.side());
            assert!(graph.vertices().all(|cell| graph.degree(cell) == degree));
        }
    }

    #[test]
    fn a_box_is_wider_than_it_is_tall_when_asked_for_so() {
        let board = Board::classic(BoxShape::new(2, 3).unwrap());
        let cell = |row: usize, column: usize| Vertex::new(6 * row + column);
        assert!(board.graph().adjacent(cell(0, 0), cell(1, 2)));
        assert!(!board.graph().adjacent(cell(0, 0), cell(2, 1)));
    }

    #[test]
    fn each_rule_adds_its_edges_to_those_of_a_latin_square() {
        // Two diagonals of 36 pairs; four windows with 18 pairs off their lines; the moves of a
        // knight, 4(n - 1)(n - 2); and those of a king along diagonals, 2(n - 1)².
        for (rule, added) in [
            (Rule::Diagonal, 72),
            (Rule::Windoku, 72),
            (Rule::AntiKnight, 224),
            (Rule::AntiKing, 128),
        ] {
            let shape = Shape { rules: [rule].into(), ..Shape::new(9, Division::None) };
            assert_eq!(Board::new(shape).unwrap().graph().edge_count(), 648 + added, "{rule}");
        }
    }

    #[test]
    fn a_samurai_has_five_grids_that_share_four_boxes() {
        let grids = [(1, 1), (1, 13), (7, 7), (13, 1), (13, 13)].map(|(r, c)| Cell::new(r, c));
        let boxes = Division::Boxes(BoxShape::new(3, 3).unwrap());
        let board = Board::new(Shape { grids: grids.into(), ..Shape::new(9, boxes) }).unwrap();
        assert_eq!((board.height(), board.width(), board.cells().len()), (21, 21, 5 * 81 - 4 * 9));
        assert_eq!(board.graph().houses().len(), 5 * 27 - 4);
        assert_eq!(board.cells().iter().map(|&cell| board.region(cell)).unique().count(), 41);
        assert_eq!(board.vertex(Cell::new(1, 10)), None);
        assert_eq!(board.vertex(Cell::new(1, 13)), Some(Vertex::new(9)));
    }
}
