//! Conflict optimization on a bit matrix, for graphs with many edges among thousands of vertices
//! (Crombez, da Fonseca, Gerard and Gonzalez-Lorenzo, 2023).
//!
//! As in [`vertex_weights`](super::vertex_weights), an uncolored vertex joins the class in which its
//! neighbors weigh least, and displaces them. Here it reads the classes and not its neighbors. Each
//! class lists its heaviest vertices first, so most are given up after a look at a few.

use std::cmp::Reverse;
use std::collections::VecDeque;

use fastrand::Rng;
use trichrome_model::bit_matrix::{BitMatrix, contains};
use trichrome_model::{Color, Instance, Vertex};

use super::partial_coloring::UNCOLORED;
use super::usable_colors::UsableColors;
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::storage::is_dense;
use crate::chromatic::tuning;

/// The members of a class that are weighed between two comparisons with the best class so far.
const RUN: usize = 8;

/// Keeps the weights from one attempt to the next.
#[derive(Default)]
pub(in crate::chromatic) struct DenseSearch {
    /// How often each vertex of the whole graph was displaced.
    displaced: Vec<u32>,
}

impl DenseSearch {
    pub(in crate::chromatic) fn search(
        &mut self,
        attempt: &mut ColoringAttempt<'_>,
    ) -> AttemptOutcome {
        let (instance, meter) = (attempt.instance, &mut Meter::new(attempt.budget));
        let suits =
            instance.graph().edge_count() >= tuning::DENSE_MIN_EDGES && is_dense(instance.graph());
        let Some(usable) = suits.then(|| UsableColors::of(instance)).flatten() else {
            return AttemptOutcome::GaveUp;
        };
        let places = attempt.vertices_in_whole();
        let needed = places.last().map_or(0, |last| last.number());
        self.displaced.resize(needed.max(self.displaced.len()), 0);
        let displaced = places.iter().map(|place| self.displaced[place.index()]).collect();
        let mut state = PartialClasses::new(instance, usable, &attempt.start(), displaced);
        // Reporting a coloring starts every search anew, so it goes on to fewer colors while that is quick.
        let (mut best, mut limit) = (None, u64::MAX);
        while state.complete(limit, attempt.random, meter) {
            best = Some(state.colors());
            limit = meter.used() + tuning::DENSE_WORK_PER_WORD * state.matrix.words().len() as u64;
            state.lower_weights();
            if !instance.is_plain() {
                break;
            }
            state.uncolor_smallest_class();
        }
        for (place, count) in places.iter().zip(state.displaced) {
            self.displaced[place.index()] = count;
        }
        best.map_or(AttemptOutcome::Stopped, AttemptOutcome::Colored)
    }
}

#[derive(Clone, Copy)]
struct WeightedVertex {
    vertex: u32,
    weight: u32,
}

impl WeightedVertex {
    fn new(vertex: usize, displaced: u32) -> Self {
        let weight = 16.0 * (1.0 + (displaced as f32).powf(tuning::DENSE_WEIGHT_POWER));
        Self { vertex: vertex as u32, weight: weight as u32 }
    }

    #[inline]
    fn is_in(self, row: &[u64]) -> bool {
        contains(row, self.vertex as usize)
    }
}

/// A proper coloring of some of the vertices.
struct PartialClasses<'a> {
    matrix: &'a BitMatrix,
    usable: UsableColors,
    displaced: Vec<u32>,
    /// The vertices of each color, the heaviest first.
    classes: Vec<Vec<WeightedVertex>>,
    /// Each with the color that it was displaced from, if any.
    uncolored: VecDeque<(usize, Option<Color>)>,
}

impl<'a> PartialClasses<'a> {
    fn new(
        instance: &'a Instance,
        usable: UsableColors,
        start: &[Color],
        displaced: Vec<u32>,
    ) -> Self {
        let (matrix, classes) =
            (instance.graph().matrix(), vec![Vec::new(); instance.color_count()]);
        let mut state = Self { matrix, usable, displaced, classes, uncolored: VecDeque::new() };
        for (vertex, &color) in start.iter().enumerate() {
            match color {
                UNCOLORED => state.uncolored.push_back((vertex, None)),
                color => state.insert(vertex, color),
            }
        }
        state
    }

    fn insert(&mut self, vertex: usize, color: Color) {
        let new = WeightedVertex::new(vertex, self.displaced[vertex]);
        let class = &mut self.classes[color.index()];
        class.insert(class.partition_point(|old| old.weight > new.weight), new);
    }

    /// Says whether it has colored every vertex before the work on `meter` came to `limit`.
    fn complete(&mut self, limit: u64, random: &mut Rng, meter: &mut Meter<'_>) -> bool {
        while let Some(&(vertex, last)) = self.uncolored.front() {
            let Some(color) = self.cheapest_color(vertex, last, random, meter) else {
                return false;
            };
            self.uncolored.pop_front();
            let row = self.matrix.row(vertex);
            for neighbor in self.classes[color.index()].extract_if(.., |member| member.is_in(row)) {
                let displaced = &mut self.displaced[neighbor.vertex as usize];
                *displaced = displaced.saturating_add(1);
                self.uncolored.push_back((neighbor.vertex as usize, Some(color)));
            }
            self.insert(vertex, color);
            if meter.is_spent() || meter.used() >= limit {
                break;
            }
        }
        self.uncolored.is_empty()
    }

    /// The color whose holders among the neighbors of `vertex` weigh least, with some noise. Its `last`
    /// color is likely to be cheap, and so is weighed first.
    fn cheapest_color(
        &self,
        vertex: usize,
        last: Option<Color>,
        random: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Option<Color> {
        let (row, mut best, mut least, mut runs) = (self.matrix.row(vertex), None, f32::MAX, 0);
        // No noise makes a cost of `limit` or more the least.
        let mut limit = u64::MAX;
        let usable = self.usable.get(Vertex::new(vertex)).iter().copied();
        let others =
            usable.take_while(|it| it.index() < self.classes.len()).filter(|&it| Some(it) != last);
        let weigh = |run: &[WeightedVertex]| -> u64 {
            run.iter().map(|it| u64::from(it.is_in(row)) * u64::from(it.weight)).sum()
        };
        for color in last.into_iter().chain(others) {
            let mut cost = 0;
            let (whole_runs, rest) = self.classes[color.index()].as_chunks::<RUN>();
            let is_cheaper = whole_runs.iter().all(|run| {
                (cost, runs) = (cost + weigh(run), runs + 1);
                cost < limit
            });
            if !is_cheaper {
                continue;
            }
            let noise = 1.0 + tuning::DENSE_NOISE * (2.0 * random.f32() - 1.0);
            let cost = (cost + weigh(rest)) as f32 * noise;
            if cost < least {
                (best, least, limit) =
                    (Some(color), cost, (cost / (1.0 - tuning::DENSE_NOISE)) as u64);
                if cost == 0.0 {
                    break;
                }
            }
        }
        meter.charge(150 + row.len() + 8 * self.classes.len() + 10 * runs);
        best
    }

    /// What made a vertex hard to color with more colors counts less from now on.
    fn lower_weights(&mut self) {
        self.displaced
            .iter_mut()
            .for_each(|count| *count = (*count as f32 * tuning::DENSE_MEMORY) as u32);
        for member in self.classes.iter_mut().flatten() {
            let vertex = member.vertex as usize;
            *member = WeightedVertex::new(vertex, self.displaced[vertex]);
        }
    }

    fn uncolor_smallest_class(&mut self) {
        self.classes.sort_by_key(|class| Reverse(class.len()));
        let smallest = self.classes.pop().unwrap_or_default();
        self.uncolored.extend(smallest.iter().map(|member| (member.vertex as usize, None)));
    }

    fn colors(&self) -> Vec<Color> {
        let mut colors = vec![UNCOLORED; self.displaced.len()];
        for (color, class) in self.classes.iter().enumerate() {
            class.iter().for_each(|member| colors[member.vertex as usize] = Color::new(color));
        }
        colors
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use trichrome_model::{Coloring, Graph};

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
        let instance = Instance::new(Graph::new(150, pairs.filter(overlap)).unwrap(), 60).unwrap();
        let (meter, usable) = (&mut Meter::new(&budget), UsableColors::of(&instance).unwrap());
        let mut state = PartialClasses::new(&instance, usable, &[UNCOLORED; 150], vec![0; 150]);
        while state.complete(meter.used() + 20_000_000, random, meter) {
            Coloring::check(&instance.with_fewer_colors(state.classes.len()), state.colors())
                .unwrap();
            state.lower_weights();
            state.uncolor_smallest_class();
        }
        assert_eq!(Some(state.classes.len() + 1), (0..120).map(depth).max());
    }
}
