//! The classic 9×9 puzzle in a form compact enough for millions a second.

use std::array;
use std::sync::{Arc, LazyLock};

use crate::index::{Color, Vertex};
use crate::instance::{Instance, Restrictions};
use crate::lists::Lists;
use crate::sudoku::board::Board;
use crate::sudoku::boxes::BoxShape;
use crate::sudoku::layout::Division;

/// The number of rows, of columns and of digits.
pub const SIDE: usize = 9;
/// The number of cells.
pub const CELLS: usize = SIDE * SIDE;

/// The set of all digits. Digit d is bit d - 1.
pub const ALL: u16 = (1 << SIDE) - 1;

/// The board that all classic puzzles share.
pub static BOARD: LazyLock<Arc<Board>> = LazyLock::new(|| {
    Arc::new(Board::classic(BoxShape::usual(SIDE).expect("nine is three times three")))
});

/// Whether `board` is 9×9, with 3×3 boxes and no other rule.
pub fn is_board(board: &Board) -> bool {
    let shape = board.shape();
    let has_square_boxes = matches!(shape.division, Division::Boxes(boxes) if boxes.rows() == 3);
    shape.side == SIDE && has_square_boxes && shape.is_classic()
}

/// The digits that each cell may take, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidates(pub [u16; CELLS]);

impl Candidates {
    /// Every cell may take every digit.
    pub const BLANK: Self = Self([ALL; CELLS]);

    /// Its givens and lists, if `instance` has the graph and the colors of a classic puzzle.
    pub fn of_instance(instance: &Instance) -> Option<Self> {
        let Restrictions { graph, color_count, lists, constraints, limits: None } =
            instance.restrictions()
        else {
            return None;
        };
        let has_classic_edges = |cell| graph.neighbors(cell) == BOARD.graph().neighbors(cell);
        let is_classic = color_count == SIDE
            && graph.vertex_count() == CELLS
            && constraints.is_empty()
            && graph.loops().is_empty()
            && (Arc::ptr_eq(graph, BOARD.graph()) || graph.vertices().all(has_classic_edges));
        is_classic.then(|| Self::of_lists(lists))
    }

    /// `lists` must be for the cells of a classic puzzle.
    pub fn of_lists(lists: &Lists) -> Self {
        let mut candidates = Self::BLANK;
        for (cell, colors) in lists.iter() {
            let digits = colors.iter().filter(|color| color.index() < SIDE);
            candidates.0[cell.index()] = digits.map(|color| 1 << color.index()).sum();
        }
        candidates
    }

    /// From digits with 0 for a blank. A number beyond 9 leaves its cell empty.
    #[inline]
    pub fn of_digits(digits: &[u8; CELLS]) -> Self {
        // A lookup has no branch on whether a cell is blank, which is unpredictable.
        const BY_DIGIT: [u16; 256] = {
            let (mut table, mut digit) = ([0; 256], 1);
            table[0] = ALL;
            while digit <= SIDE {
                table[digit] = 1 << (digit - 1);
                digit += 1;
            }
            table
        };
        Self(std::array::from_fn(|cell| BY_DIGIT[usize::from(digits[cell])]))
    }

    /// A color that is no digit leaves its cell empty.
    #[inline]
    pub fn of_colors(colors: &[Color; CELLS]) -> Self {
        Self(colors.map(|color| (1 << color.index().min(SIDE)) & ALL))
    }

    /// The same restrictions in the general form.
    pub fn lists(&self) -> Lists {
        let colors = |digits: u16| -> Vec<_> {
            (0..SIDE).filter(|digit| digits >> digit & 1 == 1).map(Color::new).collect()
        };
        let restricted = self.0.iter().enumerate().filter(|(_, digits)| **digits != ALL);
        restricted.map(|(cell, &digits)| (Vertex::new(cell), colors(digits))).collect()
    }

    /// The lowest candidate of each cell.
    #[inline]
    pub fn colors(&self) -> [Color; CELLS] {
        array::from_fn(|cell| Color::new(self.0[cell].trailing_zeros() as usize))
    }

    /// Whether two givens clash, or some cell may take nothing.
    #[inline]
    pub fn has_obstacle(&self) -> bool {
        let (mut rows, mut columns, mut boxes, mut clashes) = ([0; 9], [0; 9], [0; 9], 0);
        for (cell, &digits) in self.0.iter().enumerate() {
            let given = if digits.is_power_of_two() { digits } else { 0 };
            let (row, column) = (cell / SIDE, cell % SIDE);
            for seen in [&mut rows[row], &mut columns[column], &mut boxes[row / 3 * 3 + column / 3]]
            {
                clashes |= *seen & given;
                *seen |= given;
            }
        }
        clashes != 0 || self.0.contains(&0)
    }
}
