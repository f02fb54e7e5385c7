//! TabuCol (Hertz and de Werra, 1987), with the tenure of Galinier and Hao (1999).
//!
//! Every vertex has a color, and some edges are in conflict. Each step recolors an end of such an
//! edge so as to leave the fewest conflicts, and for a while the vertex may not go back. That ban
//! lets the search climb out of a local minimum. It is lifted for a move that sets a new record.

use trichrome_model::{Color, Graph, Vertex};

use super::conflict_table::ConflictTable;
use super::first_fit::UNCOLORED;
use super::sparse_set::SparseSet;
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    let Some(table) = ConflictTable::new(attempt.instance) else { return AttemptOutcome::GaveUp };
    let mut tabu = Tabu::new(attempt.instance.graph(), table, attempt.start(), attempt.random);
    match tabu.improve(u64::MAX, attempt.random, &mut Meter::new(attempt.budget)) {
        Some((colors, 0)) => AttemptOutcome::Colored(colors),
        _ => AttemptOutcome::Stopped,
    }
}

pub(super) struct Tabu<'a> {
    graph: &'a Graph,
    table: ConflictTable,
    colors: Vec<Color>,
    /// The ends of the edges in conflict.
    conflicting: SparseSet,
    conflicts: usize,
}

impl<'a> Tabu<'a> {
    /// Starts from `colors`, where each uncolored vertex takes the color that conflicts least.
    /// `table` is still empty.
    pub(super) fn new(
        graph: &'a Graph,
        mut table: ConflictTable,
        mut colors: Vec<Color>,
        random: &mut fastrand::Rng,
    ) -> Self {
        let (open, colored): (Vec<_>, Vec<_>) =
            graph.vertices().partition(|vertex| colors[vertex.index()] == UNCOLORED);
        for vertex in colored.into_iter().chain(open) {
            let color = &mut colors[vertex.index()];
            if *color == UNCOLORED {
                *color = table.best_color(vertex, random);
            }
            table.close(vertex, *color);
            graph.neighbors(vertex).iter().for_each(|&other| table.add(other, *color, 1));
        }
        let (mut conflicting, mut ends) = (SparseSet::new(colors.len()), 0);
        for (vertex, &color) in graph.vertices().zip(&colors) {
            if table.count(vertex, color) > 0 {
                conflicting.insert(vertex.index());
                ends += table.count(vertex, color) as usize;
            }
        }
        Self { graph, table, colors, conflicting, conflicts: ends / 2 }
    }

    /// The last of the best colors seen in so many `steps`, with their conflicts, unless the budget
    /// is spent first.
    pub(super) fn improve(
        &mut self,
        steps: u64,
        random: &mut fastrand::Rng,
        meter: &mut Meter<'_>,
    ) -> Option<(Vec<Color>, usize)> {
        let (mut best, mut fewest) = (self.colors.clone(), self.conflicts);
        for _ in 0..steps {
            if fewest == 0 {
                break;
            }
            let aspiration = self.conflicts - fewest;
            let (chosen, mut work) =
                self.table.best_move(&self.conflicting, &self.colors, aspiration, random);
            if let Some((vertex, color)) = chosen {
                let old = self.recolor(vertex, color);
                self.table.forbid(vertex, old, random.usize(..10) + self.conflicting.len() * 3 / 5);
                work += 50 + 2 * self.graph.degree(vertex);
            }
            if self.conflicts <= fewest {
                fewest = self.conflicts;
                best.copy_from_slice(&self.colors);
                work += best.len() / 8;
            }
            if meter.is_spent_after(work) {
                return None;
            }
        }
        debug_assert_eq!(self.conflicts == 0, self.conflicting.len() == 0);
        Some((best, fewest))
    }

    /// Returns the color that `vertex` had.
    fn recolor(&mut self, vertex: Vertex, new: Color) -> Color {
        let old = std::mem::replace(&mut self.colors[vertex.index()], new);
        self.table.reopen(vertex, old);
        self.table.close(vertex, new);
        self.conflicts += self.table.count(vertex, new) as usize;
        self.conflicts -= self.table.count(vertex, old) as usize;
        if self.table.count(vertex, new) == 0 {
            self.conflicting.remove(vertex.index());
        }
        for &other in self.graph.neighbors(vertex) {
            self.table.add(other, old, -1);
            self.table.add(other, new, 1);
            let own = self.colors[other.index()];
            if own == old && self.table.count(other, old) == 0 {
                self.conflicting.remove(other.index());
            } else if own == new && self.table.count(other, new) == 1 {
                self.conflicting.insert(other.index());
            }
        }
        old
    }
}
