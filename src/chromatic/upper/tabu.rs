//! TabuCol (Hertz and de Werra, 1987), with the tenure of Galinier and Hao (1999).
//!
//! Every vertex has a color, and some edges are in conflict. Each step recolors an end of such an
//! edge so as to leave the fewest conflicts, and for a while the vertex may not go back. That ban
//! lets the search climb out of a local minimum.
//!
//! A color is *closed* to a vertex while it has that color, and until the ban ends. So the best move
//! is a plain minimum, which [`movers`](super::movers) takes with vector instructions.

use fastrand::Rng;
use fearless_simd::Simd;
use trichrome_model::bit_matrix::{common_members, toggle};
use trichrome_model::{Color, Vertex};

use super::class_counts::ClassCounts;
use super::movers::Movers;
use super::partial_coloring::UNCOLORED;
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::counts::{CLOSED, MINUS_ONE};
use crate::kernel::{Kernel, vectorized};

/// A ban lasts fewer steps than this.
const MAX_TENURE: usize = 1024;

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    let Some(counts) = ClassCounts::new(attempt.instance) else { return AttemptOutcome::GaveUp };
    let (start, meter) = (attempt.start(), &mut Meter::new(attempt.budget));
    match improve(counts, start, u64::MAX, attempt.vector_kernel(), attempt.random, meter) {
        Ok(best) => AttemptOutcome::Colored(best.colors),
        Err(outcome) => outcome,
    }
}

/// A color for each vertex, and how many edges that leaves in conflict.
#[derive(Clone)]
pub(super) struct Individual {
    pub(super) colors: Vec<Color>,
    pub(super) conflicts: usize,
}

/// Returns the last of the best colors seen in so many `steps`. It starts from `colors`, where each
/// uncolored vertex takes the color that conflicts least. `counts` are still empty.
pub(super) fn improve(
    counts: ClassCounts<'_>,
    colors: Vec<Color>,
    steps: u64,
    kernel: Kernel,
    random: &mut Rng,
    meter: &mut Meter<'_>,
) -> Result<Individual, AttemptOutcome> {
    let words = counts.matrix.map_or(0, |matrix| matrix.row_length());
    let mut tabu = Tabu {
        movers: Movers::new(colors.len(), counts.color_count),
        classes: vec![0; words * counts.color_count],
        sizes: vec![0; counts.color_count],
        counts,
        current: Individual { colors, conflicts: 0 },
        bans: vec![Vec::new(); MAX_TENURE],
    };
    vectorized!(kernel, simd => {
        tabu.complete(simd, random, meter)?;
        tabu.run(simd, steps, random, meter)
    })
}

struct Tabu<'a> {
    counts: ClassCounts<'a>,
    movers: Movers,
    current: Individual,
    sizes: Vec<usize>,
    /// In a dense graph, the vertices of each color as a row of bits.
    classes: Vec<u64>,
    /// The bans that end at each step, modulo [`MAX_TENURE`].
    bans: Vec<Vec<(Vertex, Color)>>,
}

impl Tabu<'_> {
    /// Colors the uncolored vertices, and fills the tables.
    #[inline(always)]
    fn complete<S: Simd>(
        &mut self,
        simd: S,
        random: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<(), AttemptOutcome> {
        let (graph, color_count) = (self.counts.graph, self.counts.color_count);
        let (open, colored): (Vec<_>, Vec<_>) =
            graph.vertices().partition(|it| self.current.colors[it.index()] == UNCOLORED);
        for vertex in colored.into_iter().chain(open) {
            let mut color = self.current.colors[vertex.index()];
            if color == UNCOLORED || *self.counts.at(vertex, color) >= CLOSED {
                // Ties go to the first color from a random one on.
                let first = random.usize(..color_count);
                let rank = |(at, count)| (count, if at < first { at + color_count } else { at });
                let least = self.counts.of_vertex(vertex).enumerate().map(rank).min();
                color = Color::new(least.map_or(0, |(_, at)| at % color_count));
                meter.charge(color_count);
            }
            self.join(simd, vertex, color)?;
            if meter.is_spent_after(10 + self.counts.work(vertex)) {
                return Err(AttemptOutcome::Stopped);
            }
        }
        for vertex in graph.vertices() {
            let conflicts = *self.counts.at(vertex, self.current.colors[vertex.index()]) - CLOSED;
            if conflicts > 0 {
                self.current.conflicts += usize::from(conflicts);
                self.movers.insert(vertex, conflicts, self.counts.of_vertex(vertex));
                meter.charge(color_count);
            }
        }
        self.current.conflicts /= 2;
        Ok(())
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        steps: u64,
        random: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Individual, AttemptOutcome> {
        // The best colors are copied only when a move is about to leave them for worse.
        let (mut best, mut fewest) = (None::<Individual>, self.current.conflicts);
        for step in (0..steps).map(|step| step as usize) {
            if fewest == 0 {
                break;
            } else if meter.is_spent_after(20 + self.movers.work()) {
                return Err(AttemptOutcome::Stopped);
            }
            while let Some((vertex, color)) = self.bans[step % MAX_TENURE].pop() {
                *self.counts.at(vertex, color) -= CLOSED;
                self.movers.add(vertex, color, CLOSED.wrapping_neg());
            }
            let Some((vertex, new)) = self.movers.best_move(simd, random) else { continue };
            let old = self.current.colors[vertex.index()];
            let (ended, begun) =
                (*self.counts.at(vertex, old) - CLOSED, *self.counts.at(vertex, new));
            if begun > ended && self.current.conflicts == fewest {
                best.get_or_insert_with(|| self.current.clone()).copy_from(&self.current);
                meter.charge(self.current.colors.len() / 16);
            }
            self.recolor(simd, vertex, (old, ended), (new, begun))?;
            fewest = fewest.min(self.current.conflicts);
            let tenure = 1 + random.u32(..10) as usize + self.movers.len() * 3 / 5;
            self.bans[(step + tenure.min(MAX_TENURE - 1)) % MAX_TENURE].push((vertex, old));
            meter.charge(60 + self.counts.color_count + 3 * self.counts.work(vertex));
        }
        debug_assert_eq!(self.current.conflicts == 0, self.movers.len() == 0);
        Ok(best.filter(|_| self.current.conflicts > fewest).unwrap_or_else(|| self.current.clone()))
    }

    /// Gives `vertex` a `color`, and closes that color to it.
    #[inline(always)]
    fn join<S: Simd>(
        &mut self,
        simd: S,
        vertex: Vertex,
        color: Color,
    ) -> Result<(), AttemptOutcome> {
        self.current.colors[vertex.index()] = color;
        self.sizes[color.index()] += 1;
        *self.counts.at(vertex, color) += CLOSED;
        self.counts.add(simd, vertex, color, 1);
        self.toggle_member(vertex, color);
        let fits = self.counts.holds_class_of(self.sizes[color.index()]);
        fits.then_some(()).ok_or(AttemptOutcome::GaveUp)
    }

    #[inline(always)]
    fn toggle_member(&mut self, vertex: Vertex, color: Color) {
        if let Some(matrix) = self.counts.matrix {
            toggle(&mut self.classes[color.index() * matrix.row_length()..], vertex.index());
        }
    }

    /// Moves `vertex` between two colors, each given with the number of its neighbors that have it.
    #[inline(always)]
    fn recolor<S: Simd>(
        &mut self,
        simd: S,
        vertex: Vertex,
        (old, ended): (Color, u16),
        (new, begun): (Color, u16),
    ) -> Result<(), AttemptOutcome> {
        self.sizes[old.index()] -= 1;
        self.counts.add(simd, vertex, old, MINUS_ONE);
        self.toggle_member(vertex, old);
        self.join(simd, vertex, new)?;
        self.current.conflicts = self.current.conflicts + usize::from(begun) - usize::from(ended);
        self.movers.add(vertex, new, CLOSED);
        self.movers.add_conflicts(vertex, begun.wrapping_sub(ended));

        let Self { counts, movers, classes, current, .. } = self;
        let Some(row) = counts.matrix.map(|matrix| matrix.row(vertex.index())) else {
            for &other in counts.graph.neighbors(vertex) {
                movers.add(other, old, MINUS_ONE);
                movers.add(other, new, 1);
                let own = current.colors[other.index()];
                if own == old {
                    movers.add_conflicts(other, MINUS_ONE);
                } else if own == new && !movers.add_conflicts(other, 1) {
                    movers.insert(other, 1, counts.of_vertex(other));
                }
            }
            return Ok(());
        };
        movers.recolor_neighbor(simd, row, old, new);
        let neighbors_with = |color: Color, count: u16| {
            let class = &classes[color.index() * row.len()..];
            common_members(row, class).take(count.into()).map(Vertex::new)
        };
        for other in neighbors_with(old, ended) {
            movers.add_conflicts(other, MINUS_ONE);
        }
        for other in neighbors_with(new, begun) {
            if !movers.add_conflicts(other, 1) {
                movers.insert(other, 1, counts.of_vertex(other));
            }
        }
        Ok(())
    }
}

impl Individual {
    fn copy_from(&mut self, other: &Self) {
        self.colors.copy_from_slice(&other.colors);
        self.conflicts = other.conflicts;
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use trichrome_model::{Graph, Instance};

    use super::*;
    use crate::budget::Budget;

    /// The first graph is searched on its matrix, and the second on its lists.
    #[test]
    fn every_kernel_takes_the_same_steps_and_counts_the_conflicts_rightly() {
        for (count, edges, colors) in [(150, 8000, 9), (2000, 20_000, 3)] {
            let random = &mut Rng::with_seed(1);
            let pairs = (0..edges).map(|_| (random.usize(..count), random.usize(..count)));
            let graph = Graph::new(count, pairs).unwrap().without_loops();
            let instance = Instance::new(graph, colors).unwrap();
            let run = |kernel| {
                let (counts, budget) = (ClassCounts::new(&instance).unwrap(), Budget::default());
                assert_eq!(counts.matrix.is_some(), count == 150);
                let (random, meter) = (&mut Rng::with_seed(2), &mut Meter::new(&budget));
                let best = improve(counts, vec![UNCOLORED; count], 3000, kernel, random, meter);
                best.map(|best| (best.colors, best.conflicts)).ok().unwrap()
            };
            let (found, conflicts) = Kernel::supported().map(run).all_equal_value().ok().unwrap();
            let clashes = |&(u, v): &(Vertex, Vertex)| found[u.index()] == found[v.index()];
            assert_eq!(instance.graph().edges().filter(clashes).count(), conflicts);
            assert!(conflicts > 32 && conflicts < edges / colors / 2, "{conflicts}");
        }
    }
}
