//! Conflict optimization on a bit matrix, for graphs with millions of edges among thousands of vertices
//! (Crombez, da Fonseca, Gerard and Gonzalez-Lorenzo, 2023).
//!
//! As in [`vertex_weights`](super::vertex_weights), an uncolored vertex joins the class in which its
//! neighbors weigh least, and displaces them. Here it reads the classes and not its neighbors. Each
//! class lists its heaviest vertices first, so most are given up after a look at one or two.

use std::collections::VecDeque;

use fastrand::Rng;
use trichrome_model::{Color, Graph};

use super::first_fit::UNCOLORED;
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::tuning;

/// Keeps the weights from one attempt to the next.
#[derive(Default)]
pub(in crate::chromatic) struct DenseSearch {
    /// How often each vertex was displaced.
    displaced: Vec<u32>,
}

impl DenseSearch {
    pub(in crate::chromatic) fn search(
        &mut self,
        attempt: &mut ColoringAttempt<'_>,
    ) -> AttemptOutcome {
        let (instance, meter) = (attempt.instance, &mut Meter::new(attempt.budget));
        let (count, edges) = (instance.graph().vertex_count(), instance.graph().edge_count());
        let is_dense = count.saturating_mul(count) / tuning::DENSE_MAX_BITS_PER_EDGE <= edges;
        if !instance.is_plain() || !is_dense || edges < tuning::DENSE_MIN_EDGES {
            return AttemptOutcome::GaveUp;
        }
        if self.displaced.len() != count {
            self.displaced = vec![0; count];
        }
        let Some(rows) = bit_rows(instance.graph(), meter) else { return AttemptOutcome::Stopped };
        let (start, colors) = (attempt.start(), instance.color_count());
        let mut state = PartialClasses::new(rows, &start, colors, &mut self.displaced);
        // Checking a coloring reads every edge, so it goes on to fewer colors while that costs less.
        let (mut best, mut limit) = (None, u64::MAX);
        while state.complete(limit, attempt.random, meter) {
            best = Some(state.colors());
            limit = meter.used() + tuning::DENSE_WORK_PER_EDGE * edges as u64;
            state.uncolor_smallest_class();
        }
        best.map_or(AttemptOutcome::Stopped, AttemptOutcome::Colored)
    }
}

/// The neighbors of each vertex as a set of bits, unless `meter` is spent first.
fn bit_rows(graph: &Graph, meter: &mut Meter<'_>) -> Option<Vec<Vec<u64>>> {
    let row = |vertex| {
        let mut row = vec![0; graph.vertex_count().div_ceil(64)];
        for other in graph.neighbors(vertex) {
            row[other.index() / 64] |= 1 << (other.index() % 64);
        }
        (!meter.is_spent_after(graph.degree(vertex))).then_some(row)
    };
    graph.vertices().map(row).collect()
}

#[derive(Clone, Copy)]
struct WeightedVertex {
    vertex: u32,
    weight: f32,
}

impl WeightedVertex {
    fn new(vertex: usize, displaced: u32) -> Self {
        let weight = 1.0 + (displaced as f32).powf(tuning::DENSE_WEIGHT_POWER);
        Self { vertex: vertex as u32, weight }
    }

    #[inline]
    fn is_in(self, row: &[u64]) -> bool {
        row[self.vertex as usize / 64] >> (self.vertex % 64) & 1 == 1
    }
}

/// A proper coloring of some of the vertices.
struct PartialClasses<'a> {
    rows: Vec<Vec<u64>>,
    displaced: &'a mut [u32],
    /// The vertices of each color, the heaviest first.
    classes: Vec<Vec<WeightedVertex>>,
    uncolored: VecDeque<usize>,
}

impl<'a> PartialClasses<'a> {
    fn new(rows: Vec<Vec<u64>>, start: &[Color], count: usize, displaced: &'a mut [u32]) -> Self {
        let (classes, uncolored) = (vec![Vec::new(); count], VecDeque::new());
        let mut state = Self { rows, displaced, classes, uncolored };
        for (vertex, &color) in start.iter().enumerate() {
            match color {
                UNCOLORED => state.uncolored.push_back(vertex),
                color => state.insert(vertex, color.index()),
            }
        }
        state
    }

    fn insert(&mut self, vertex: usize, color: usize) {
        let new = WeightedVertex::new(vertex, self.displaced[vertex]);
        let class = &mut self.classes[color];
        class.insert(class.partition_point(|old| old.weight > new.weight), new);
    }

    /// Says whether it has colored every vertex before the work on `meter` came to `limit`.
    fn complete(&mut self, limit: u64, random: &mut Rng, meter: &mut Meter<'_>) -> bool {
        while let Some(&vertex) = self.uncolored.front() {
            let Some(color) = self.cheapest_color(vertex, random, meter) else { return false };
            self.uncolored.pop_front();
            let row = &self.rows[vertex];
            for neighbor in self.classes[color].extract_if(.., |member| member.is_in(row)) {
                let displaced = &mut self.displaced[neighbor.vertex as usize];
                *displaced = displaced.saturating_add(1);
                self.uncolored.push_back(neighbor.vertex as usize);
            }
            self.insert(vertex, color);
            if meter.is_spent() || meter.used() >= limit {
                break;
            }
        }
        self.uncolored.is_empty()
    }

    /// The color whose holders among the neighbors of `vertex` weigh least, with some noise.
    fn cheapest_color(
        &self,
        vertex: usize,
        random: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Option<usize> {
        let (row, mut best, mut least, mut looks) = (&self.rows[vertex], None, f32::INFINITY, 0);
        for (color, class) in self.classes.iter().enumerate() {
            let noise = 1.0 + tuning::DENSE_NOISE * (2.0 * random.f32() - 1.0);
            let (mut cost, limit) = (0.0, least / noise);
            for member in class {
                looks += 1;
                cost += f32::from(u8::from(member.is_in(row))) * member.weight;
                if cost >= limit {
                    break;
                }
            }
            if cost < limit {
                (best, least) = (Some(color), cost * noise);
            }
        }
        meter.charge(100 + 8 * self.classes.len() + 2 * looks);
        best
    }

    /// Takes a color away. What made a vertex hard to color with more colors counts half from now on.
    fn uncolor_smallest_class(&mut self) {
        self.displaced.iter_mut().for_each(|count| *count /= 2);
        for member in self.classes.iter_mut().flatten() {
            let vertex = member.vertex as usize;
            *member = WeightedVertex::new(vertex, self.displaced[vertex]);
        }
        self.classes.sort_by_key(|class| std::cmp::Reverse(class.len()));
        let smallest = self.classes.pop().unwrap_or_default();
        self.uncolored.extend(smallest.iter().map(|member| member.vertex as usize));
    }

    fn colors(&self) -> Vec<Color> {
        let mut colors = vec![UNCOLORED; self.rows.len()];
        for (color, class) in self.classes.iter().enumerate() {
            class.iter().for_each(|member| colors[member.vertex as usize] = Color::new(color));
        }
        colors
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::budget::Budget;

    /// Intervals need just as many colors as overlap at one point.
    #[test]
    fn it_descends_to_the_chromatic_number_of_an_interval_graph() {
        let (random, budget) = (&mut Rng::with_seed(1), Budget::default());
        let intervals = (0..150).map(|_| random.u32(..100)).map(|at| at..at + 5 + at % 13);
        let intervals = intervals.collect_vec();
        let depth = |point| intervals.iter().filter(|it| it.contains(&point)).count();
        let overlap = |&(u, v): &(usize, usize)| {
            intervals[u].start < intervals[v].end && intervals[v].start < intervals[u].end
        };
        let pairs = (0..150).flat_map(|v| (0..v).map(move |u| (u, v)));
        let graph = Graph::new(150, pairs.filter(overlap)).unwrap();
        let (meter, mut displaced) = (&mut Meter::new(&budget), [0; 150]);
        let rows = bit_rows(&graph, meter).unwrap();
        let mut state = PartialClasses::new(rows, &[UNCOLORED; 150], 60, &mut displaced);
        while state.complete(meter.used() + 20_000_000, random, meter) {
            let colors = state.colors();
            assert!(colors.iter().all(|color| color.index() < state.classes.len()));
            assert!(graph.edges().all(|(u, v)| colors[u.index()] != colors[v.index()]));
            state.uncolor_smallest_class();
        }
        assert_eq!(Some(state.classes.len() + 1), (0..120).map(depth).max());
    }
}
