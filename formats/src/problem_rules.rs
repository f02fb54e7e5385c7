//! The rules, the constraints and the rows of a problem, for those who report on it.

use trichrome_model::sudoku::Cell;
use trichrome_model::{Constraint, Vertex};

use crate::problem::Problem;

/// One rule of a puzzle, such as a cage, a line or a dot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzleRule {
    /// What kind it is, as trichrome's own JSON calls it, such as `cage`.
    pub name: &'static str,
    /// A noun phrase such as "the cage of 21 at r1c1 r1c2 r2c1".
    pub description: String,
    /// The cells that it is drawn on or speaks of. A rule of the whole board has none.
    pub cells: Vec<Vertex>,
}

impl Problem {
    /// The rule at `index`, as in [`Conflict::Rule`](trichrome_model::Conflict::Rule), if there is one.
    pub fn rule(&self, index: usize) -> Option<PuzzleRule> {
        let board = self.names.board()?;
        let rule = board.shape().variant_rules.get(index)?;
        let cells = rule.cells(board).iter().filter_map(|&cell| board.vertex(cell)).collect();
        Some(PuzzleRule { name: rule.name(), description: rule.to_string(), cells })
    }

    /// A puzzle's cages, lines, dots and other such rules, in the order of their indices.
    pub fn rules(&self) -> impl Iterator<Item = PuzzleRule> {
        (0..).map_while(|index| self.rule(index))
    }

    /// The constraints that were added to it. Its instance has them after those of a puzzle's rules.
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// The rows of a puzzle, with `None` in the gaps between overlapping grids. A graph has none.
    pub fn rows(&self) -> Vec<Vec<Option<Vertex>>> {
        let Some(board) = self.names.board() else { return Vec::new() };
        let row = |row| (1..=board.width()).map(|it| board.vertex(Cell::new(row, it))).collect();
        (1..=board.height()).map(row).collect()
    }
}
