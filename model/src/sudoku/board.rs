//! An empty puzzle: its cells, and the graph and the constraints that follow from its shape.

use std::ops::Deref;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::boxes::BoxShape;
use super::cell::Cell;
use super::layout::{CellLayout, Division, grid_cells};
use super::shape::{Shape, ShapeError};
use super::variant::Translation;
use crate::constraint::Constraint;
use crate::graph::Graph;
use crate::index::Vertex;

/// An empty puzzle: its shape, its graph and its constraints.
#[derive(Clone, Debug)]
pub struct Board {
    shape: Shape,
    layout: CellLayout,
    /// The houses and the other edges, without those of the variant rules.
    houses: Vec<Vec<Vertex>>,
    edges: Vec<[Vertex; 2]>,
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
        let mut layout =
            CellLayout::new(side, shape.division.clone(), &shape.grids).map_err(ShapeError)?;
        shape.variant_rules.iter().for_each(|rule| rule.add_marks(&mut layout.marks));
        let origins = if shape.grids.is_empty() { &[Cell::new(1, 1)] } else { &shape.grids[..] };
        if shape.extra_houses.iter().flatten().any(|vertex| vertex.index() >= layout.cells().len())
        {
            return Err(ShapeError("an extra region has a cell outside the grid".into()));
        }
        let grid_edges = shape.rules.iter().flat_map(|rule| rule.edges(side)).collect_vec();
        let (mut houses, mut edges) = (Vec::new(), Vec::new());
        for origin in origins.iter().unique() {
            let vertices =
                grid_cells(*origin, side).filter_map(|it| layout.vertex(it)).collect_vec();
            let moved = |own: &Vertex| vertices[own.index()];
            houses.extend(grid_houses.iter().map(|house| house.iter().map(moved).collect_vec()));
            edges.extend(grid_edges.iter().map(|(u, v)| [moved(u), moved(v)]));
        }
        if origins.len() > 1 {
            houses = houses.into_iter().unique().collect();
        }
        houses.extend(shape.extra_houses.iter().cloned());
        let graph = Arc::new(Graph::new(0, []).expect("it is small"));
        Ok(Self { shape, layout, houses, edges, translations: Vec::new(), graph })
    }

    /// The classic Sudoku with boxes of this shape.
    pub fn classic(boxes: BoxShape) -> Self {
        Self::new(Shape::new(boxes.side(), Division::Boxes(boxes)))
            .expect("boxes fit their own side")
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The graph, which every puzzle on this board shares.
    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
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
        let (count, mut lists) = (self.cells().len(), vec![Vec::new(); self.cells().len()]);
        for house in houses.clone() {
            house
                .iter()
                .enumerate()
                .for_each(|(at, it)| lists[it.index()].extend([&house[..at], &house[at + 1..]]));
        }
        for edge in &self.edges {
            lists[edge[0].index()].push(&edge[1..]);
            lists[edge[1].index()].push(&edge[..1]);
        }
        // A bit set sorts the neighbors and drops the repeats. A house that repeats a cell gives it a
        // loop, and is no clique.
        let neighbors = |parts: Vec<&[Vertex]>| {
            let mut set = FixedBitSet::with_capacity(count);
            parts.into_iter().flatten().for_each(|it| set.insert(it.index()));
            set.into_ones()
        };
        let graph = Graph::from_neighbors(lists.into_iter().map(neighbors))
            .expect("the cells were checked");
        let has_loops = !graph.loops().is_empty();
        let cliques = houses.filter(|house| !has_loops || house.iter().all_unique());
        graph.with_houses(cliques.cloned()).expect("their edges are there")
    }
}

impl Deref for Board {
    type Target = CellLayout;

    fn deref(&self) -> &CellLayout {
        &self.layout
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
