//! Which vertex and color to try next: those where dead ends have been.
//!
//! A search that learns ranks each pair of a vertex and a color by how often it was met in explaining
//! dead ends, as SAT solvers rank variables (VSIDS). One that only backtracks ranks vertices by the
//! dead ends at their decisions and constraints, for each color that they have to spare (dom/wdeg:
//! Boussemart, Hemery, Lecoutre and Sais, ECAI 2004). In both, recent dead ends count the most.

use super::bits::{Colors, each, highest, lowest};
use super::store::Store;
use super::tuning;

/// Scores whose increments grow, which comes to the same as all scores decaying.
struct Scores {
    values: Vec<f32>,
    increment: f32,
}

impl Scores {
    const CEILING: f32 = 1e20;

    fn decay(&mut self, memory: f32) {
        self.increment *= 1.0 + 1.0 / memory;
        if self.increment > Self::CEILING {
            self.values
                .iter_mut()
                .for_each(|it| *it = (*it / Self::CEILING).max(1.0 / Self::CEILING));
            self.increment /= Self::CEILING;
        }
    }
}

pub(super) struct Branching {
    vertices: Scores,
    /// Color c of vertex v is at v times the number of colors, plus c.
    pairs: Scores,
    color_count: usize,
}

impl Branching {
    pub(super) fn new(weights: Vec<f32>, color_count: usize) -> Self {
        let pairs =
            weights.iter().flat_map(|weight| std::iter::repeat_n(weight / 100.0, color_count));
        let pairs = Scores { values: pairs.collect(), increment: 1.0 };
        Self { vertices: Scores { values: weights, increment: 1.0 }, pairs, color_count }
    }

    /// Counts a dead end after a decision on one vertex, at a constraint on the `culprits`.
    pub(super) fn blame_vertices(&mut self, decided: usize, culprits: &[usize]) {
        let Scores { values, increment } = &mut self.vertices;
        values[decided] += *increment;
        culprits.iter().for_each(|&vertex| values[vertex] += *increment / culprits.len() as f32);
        self.vertices.decay(tuning::VERTEX_MEMORY);
    }

    /// Counts a dead end whose explanation had these vertices and colors.
    pub(super) fn blame_pairs(&mut self, touched: impl Iterator<Item = (usize, Colors)>) {
        let Scores { values, increment } = &mut self.pairs;
        for (vertex, colors) in touched {
            each(colors).for_each(|color| values[vertex * self.color_count + color] += *increment);
        }
        self.pairs.decay(tuning::PAIR_MEMORY);
    }

    /// The best vertex for a search that backtracks. It tries its lowest or its highest color, whichever
    /// is farther from the middle, since that says the most in a sum.
    pub(super) fn by_vertices<const WORDS: usize>(&self, store: &Store<WORDS>) -> (usize, usize) {
        let (mut best, mut best_score) = (0, -1.0);
        for vertex in store.uncolored().iter() {
            let score =
                self.vertices.values[vertex] * inverse(store.domains()[vertex].count_ones() - 1);
            (best, best_score) =
                if score > best_score { (vertex, score) } else { (best, best_score) };
        }
        let (low, high) = (lowest(store.domains()[best]), highest(store.domains()[best]));
        (best, if low + high + 1 < self.color_count { low } else { high })
    }

    /// The best vertex and color for a search that learns. Vertices with few colors left are preferred.
    pub(super) fn by_pairs<const WORDS: usize>(&self, store: &Store<WORDS>) -> (usize, usize) {
        let (mut best, mut best_score) = ((0, 0), -1.0);
        for vertex in store.uncolored().iter() {
            let domain = store.domains()[vertex];
            let scale = inverse(domain.count_ones() + 2);
            for color in each(domain) {
                let score = self.pairs.values[vertex * self.color_count + color] * scale;
                (best, best_score) =
                    if score > best_score { ((vertex, color), score) } else { (best, best_score) };
            }
        }
        best
    }
}

/// 1 / `number`, by a lookup that is faster than dividing.
#[inline]
fn inverse(number: u32) -> f32 {
    const INVERSES: [f32; 64] = {
        let (mut table, mut at) = ([0.0; 64], 1);
        while at < table.len() {
            table[at] = 1.0 / at as f32;
            at += 1;
        }
        table
    };
    INVERSES[number as usize % INVERSES.len()]
}
