//! What the user calls each vertex and color. Solvers see only indices.

use std::borrow::Cow;
use std::sync::Arc;

use crate::derived::Derivation;
use crate::index::{Color, Vertex};
use crate::instance::Instance;
pub use crate::name_set::NameSet;
use crate::sudoku::{Board, Cell};

/// The longest side whose rows are named by letters.
const LETTERED_SIDE: usize = 26;

/// The names of an instance's vertices and colors.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// How vertices are named.
    pub vertices: VertexNames,
    /// How colors are named.
    pub colors: ColorNames,
}

/// How vertices are named.
#[derive(Clone, Debug, Default)]
pub enum VertexNames {
    /// 1, 2, 3, …
    #[default]
    Numbers,
    /// `a1` to `i9`, or `r12c30` where the side exceeds 26.
    Cells(Arc<Board>),
    /// One name for each vertex.
    Listed(Arc<NameSet>),
    /// By what they stand for in the user's graph or matrix.
    Derived(Arc<Derivation>),
}

/// How colors are named.
#[derive(Clone, Debug, Default)]
pub enum ColorNames {
    /// 1, 2, 3, …
    #[default]
    Numbers,
    /// The first colors have these names, and any others go by their numbers.
    Listed(Arc<NameSet>),
    /// The symbols of a puzzle. Text uses them, but programs get numbers.
    Symbols(Arc<[String]>),
}

impl Names {
    /// The board, if these are the names of a puzzle.
    pub fn board(&self) -> Option<&Board> {
        match &self.vertices {
            VertexNames::Cells(board) => Some(board),
            _ => None,
        }
    }

    /// The derivation, if these are the names of a derived graph.
    pub fn derivation(&self) -> Option<&Derivation> {
        match &self.vertices {
            VertexNames::Derived(derivation) => Some(derivation),
            _ => None,
        }
    }

    /// The derivation, if edges are colored.
    pub fn of_edges(&self) -> Option<&Derivation> {
        self.derivation().filter(|derivation| derivation.of.has_edges())
    }

    /// The name of `vertex`.
    pub fn vertex(&self, vertex: Vertex) -> Cow<'_, str> {
        match &self.vertices {
            VertexNames::Numbers => vertex.number().to_string().into(),
            VertexNames::Listed(names) => names[vertex.index()].as_str().into(),
            VertexNames::Derived(derivation) => derivation.name(vertex),
            VertexNames::Cells(board) => {
                let Cell { row, column } = board.cells()[vertex.index()];
                let separator = if board.height() > LETTERED_SIDE { "c" } else { "" };
                format!("{}{separator}{column}", row_name(board.height(), row - 1)).into()
            }
        }
    }

    /// The vertex called `name`, in a graph of `vertex_count`.
    pub fn find_vertex(&self, name: &str, vertex_count: usize) -> Option<Vertex> {
        let index = match &self.vertices {
            VertexNames::Numbers => name.parse::<usize>().ok()?.checked_sub(1)?,
            VertexNames::Listed(names) => names.get_index_of(name)?,
            VertexNames::Derived(derivation) => derivation.find(name)?.index(),
            VertexNames::Cells(board) => board.vertex(name.parse().ok()?)?.index(),
        };
        (index < vertex_count).then(|| Vertex::new(index))
    }

    /// Whether `other` has the same names wherever the user chose them, for the parts of `instance`.
    pub fn agree_with(&self, other: &Self, instance: &Instance) -> bool {
        let has_listed = [self, other].iter().any(|names| {
            matches!(names.vertices, VertexNames::Listed(_) | VertexNames::Derived(_))
        });
        let same_vertex = |vertex| self.vertex(vertex) == other.vertex(vertex);
        let same_color = |color| self.own_color_name(color) == other.own_color_name(color);
        (!has_listed || instance.graph().vertices().all(same_vertex))
            && instance.colors().all(same_color)
    }

    /// The name that the user gave `color`, if any.
    pub fn own_color_name(&self, color: Color) -> Option<&str> {
        match &self.colors {
            ColorNames::Numbers | ColorNames::Symbols(_) => None,
            ColorNames::Listed(names) => names.get_index(color.index()).map(String::as_str),
        }
    }

    /// The name or symbol of `color`, or else its number.
    pub fn color(&self, color: Color) -> Cow<'_, str> {
        let own = match &self.colors {
            ColorNames::Symbols(symbols) => symbols.get(color.index()).map(String::as_str),
            _ => self.own_color_name(color),
        };
        own.map_or_else(|| color.number().to_string().into(), Cow::from)
    }

    /// The color that is written as `symbol`, in a puzzle that has symbols of its own.
    pub fn find_symbol(&self, symbol: &str) -> Option<Color> {
        let ColorNames::Symbols(symbols) = &self.colors else { return None };
        let exact = symbols.iter().position(|own| own == symbol);
        exact
            .or_else(|| symbols.iter().position(|own| own.eq_ignore_ascii_case(symbol)))
            .map(Color::new)
    }
}

/// `a`, `b`, `c`, … or `r1`, `r2`, `r3`, …
pub fn row_name(side: usize, row: usize) -> String {
    if side > LETTERED_SIDE { format!("r{}", row + 1) } else { char::from(b'a' + row as u8).into() }
}

#[cfg(test)]
mod tests {
    use crate::sudoku::BoxShape;

    use super::*;

    #[test]
    fn every_cell_is_found_by_its_name() {
        for (rows, columns, last) in [(3, 3, "i9"), (5, 5, "y25"), (5, 6, "r30c30")] {
            let board = Arc::new(Board::classic(BoxShape::new(rows, columns).unwrap()));
            let names = Names { vertices: VertexNames::Cells(board.clone()), ..Names::default() };
            let count = board.graph().vertex_count();
            assert_eq!(names.vertex(Vertex::new(count - 1)), last);
            for cell in board.graph().vertices() {
                assert_eq!(names.find_vertex(&names.vertex(cell), count), Some(cell));
            }
            assert_eq!(names.find_vertex("a31", count), None);
        }
    }
}
