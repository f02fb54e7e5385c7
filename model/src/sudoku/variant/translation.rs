//! What rules are translated into, and the means to say it in terms of cells and digits.

use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use crate::constraint::{Constraint, ConstraintKind, Relation};
use crate::error::ModelError;
use crate::index::{Color, Vertex};
use crate::sudoku::{Cell, CellLayout};

/// Nothing, or why the rule has no translation.
pub(super) type Translated = Result<(), String>;

/// The houses and constraints that say what one rule says.
#[derive(Clone, Debug, Default)]
pub(crate) struct Translation {
    /// A cell that is in one of them twice has a loop.
    pub(crate) houses: Vec<Vec<Vertex>>,
    pub(crate) constraints: Vec<Constraint>,
}

impl Translation {
    /// The most edges, pairs, weights and transitions that all rules of a board may take.
    pub(crate) const ROOM: usize = 20_000_000;
}

pub(super) struct Translator<'a> {
    pub(super) board: &'a CellLayout,
    room: &'a mut usize,
    translation: Translation,
}

impl<'a> Translator<'a> {
    pub(super) fn new(board: &'a CellLayout, room: &'a mut usize) -> Self {
        Self { board, room, translation: Translation::default() }
    }

    pub(super) fn finish(self) -> Translation {
        self.translation
    }

    /// The highest digit.
    pub(super) fn highest(&self) -> i64 {
        self.board.side() as i64
    }

    /// No digit repeats in `cells`.
    pub(super) fn house(&mut self, cells: &[Cell]) -> Translated {
        self.spend(cells.len().saturating_mul(cells.len()))?;
        self.translation.houses.push(cells.iter().map(|&cell| self.vertex(cell)).collect());
        Ok(())
    }

    /// `test` holds for the digits of each pair of `cells`.
    pub(super) fn relations(
        &mut self,
        cells: impl IntoIterator<Item = (Cell, Cell)>,
        test: impl Fn(i64, i64) -> bool,
    ) -> Translated {
        let pairs = iproduct!(self.digits(), self.digits()).filter(|&(a, b)| test(a.1, b.1));
        let pairs: Arc<[_]> = pairs.map(|(a, b)| (a.0, b.0)).collect();
        for (first, second) in cells {
            self.spend(self.board.side().pow(2))?;
            let vertices = [self.vertex(first), self.vertex(second)];
            let relation = ConstraintKind::Relation(Relation { vertices, pairs: pairs.clone() });
            self.translation.constraints.push(Constraint::of(relation));
        }
        Ok(())
    }

    /// `test` holds for the digits of each of `cells` and the next.
    pub(super) fn each_step(
        &mut self,
        cells: &[Cell],
        test: impl Fn(i64, i64) -> bool,
    ) -> Translated {
        self.relations(cells.iter().copied().tuple_windows(), test)
    }

    /// The digits of some cells, each times its coefficient, add up to `sum`.
    pub(super) fn sum(
        &mut self,
        terms: impl IntoIterator<Item = (Cell, i64)>,
        sum: i64,
    ) -> Translated {
        self.linear(terms, |digit| digit, sum..=sum)
    }

    /// The digits in `left` have the same sum as those in `right`.
    pub(super) fn equal_sums(&mut self, left: &[Cell], right: &[Cell]) -> Translated {
        self.sum(times(1, left).chain(times(-1, right)), 0)
    }

    /// The `weight` of each cell's digit, times its coefficient, adds up to a number in `range`.
    pub(super) fn linear(
        &mut self,
        terms: impl IntoIterator<Item = (Cell, i64)>,
        weight: impl Fn(i64) -> i64,
        range: RangeInclusive<i64>,
    ) -> Translated {
        let mut entries = Vec::new();
        for (cell, coefficient) in terms {
            self.spend(self.board.side())?;
            let vertex = self.vertex(cell);
            let entry = |(color, digit)| (vertex, color, coefficient.saturating_mul(weight(digit)));
            entries.extend(self.digits().map(entry));
        }
        self.add(Constraint::linear(entries, range))
    }

    /// An automaton accepts the digits along `cells`, as in [`Constraint::automaton`].
    pub(super) fn automaton<State: Eq + Hash>(
        &mut self,
        cells: &[Cell],
        start: State,
        step: impl Fn(usize, &State, i64) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Translated {
        let vertices = cells.iter().map(|&cell| self.vertex(cell));
        let step = |at, state: &State, color: Color| step(at, state, color.number() as i64);
        let constraint = Constraint::automaton(vertices, self.board.side(), start, step, accepts);
        if let Ok(ConstraintKind::Automaton(diagram)) = constraint.as_ref().map(Constraint::kind) {
            self.spend(diagram.transition_count())?;
        }
        self.add(constraint)
    }

    /// The row or column at which a clue outside the grid looks, from the nearest cell on.
    pub(super) fn line_from(&self, clue: Cell) -> Result<Vec<Cell>, String> {
        let line = self.board.line_from(clue).0;
        let cause = || format!("{clue} is not just outside a row or a column, as r0c4 is");
        if line.is_empty() { Err(cause()) } else { Ok(line) }
    }

    fn add(&mut self, constraint: Result<Constraint, ModelError>) -> Translated {
        self.translation.constraints.push(constraint.map_err(|error| error.to_string())?);
        Ok(())
    }

    fn digits(&self) -> impl Iterator<Item = (Color, i64)> + Clone + use<> {
        (0..self.board.side()).map(|index| (Color::new(index), index as i64 + 1))
    }

    fn vertex(&self, cell: Cell) -> Vertex {
        self.board.vertex(cell).expect("the cells of a rule are checked first")
    }

    fn spend(&mut self, size: usize) -> Translated {
        let cause = || format!("the rules take more than {} entries to state", Translation::ROOM);
        *self.room = self.room.checked_sub(size).ok_or_else(cause)?;
        Ok(())
    }
}

/// Each of `cells` with the same `coefficient`.
pub(super) fn times(coefficient: i64, cells: &[Cell]) -> impl Iterator<Item = (Cell, i64)> {
    cells.iter().map(move |&cell| (cell, coefficient))
}
