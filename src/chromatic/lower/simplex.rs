//! The dual simplex method for one kind of linear program: take fractions of some sets so that each
//! vertex is covered exactly once, by as few sets as can be. Nothing that it returns is trusted.
//!
//! Branching only ever strikes sets out. The weights on the vertices then stay feasible, so a copy
//! of the parent's state is a few pivots from the child's optimum, and its total only rises on the
//! way. Rows are priced by steepest edge (Forrest and Goldfarb, 1992).

use super::inverse::{BasisInverse, squared_length, subtract, weigh};
use crate::budget::Meter;

/// Smaller errors and pivots count as zero.
const EPSILON: f64 = 1e-7;

/// The vertices of each set, end to end.
#[derive(Default)]
pub(super) struct SetList {
    members: Vec<u16>,
    spans: Vec<(u32, u32)>,
}

impl SetList {
    pub(super) fn push(&mut self, set: impl Iterator<Item = u16>) {
        let start = self.members.len() as u32;
        self.members.extend(set);
        self.spans.push((start, self.members.len() as u32));
    }

    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub(super) fn get(&self, set: u32) -> &[u16] {
        let (start, end) = self.spans[set as usize];
        &self.members[start as usize..end as usize]
    }

    /// Sets of one size are quicker to weigh in a row.
    pub(super) fn sort_by_size(&mut self) {
        self.spans.sort_by_key(|(start, end)| end - start);
    }
}

#[derive(Clone)]
pub(super) struct Simplex {
    /// The sets that are left, each with its reduced cost.
    columns: Vec<(u32, f64)>,
    rows: Vec<BasisRow>,
    inverse: BasisInverse,
    weights: Vec<f64>,
}

#[derive(Clone, Copy)]
struct BasisRow {
    /// `None` for a set that is struck out or was never there, and whose value must reach zero.
    set: Option<u32>,
    value: f64,
    /// The squared length of its row of the inverse.
    norm: f64,
}

impl Simplex {
    /// Starts from `weights` under which no set weighs more than one.
    pub(super) fn new(weights: Vec<f64>, sets: &SetList) -> Self {
        let vertex_count = weights.len();
        // Costs that differ a little keep it from stalling among ties.
        let mut random = fastrand::Rng::with_seed(0);
        Self {
            columns: (0..sets.len() as u32)
                .map(|set| (set, 1.0 + 1e-5 * random.f64() - weigh(sets.get(set), &weights)))
                .collect(),
            rows: vec![BasisRow { set: None, value: 1.0, norm: 1.0 }; vertex_count],
            inverse: BasisInverse::identity(vertex_count),
            weights,
        }
    }

    pub(super) fn weights(&self) -> &[f64] {
        &self.weights
    }

    pub(super) fn total(&self) -> f64 {
        self.weights.iter().sum()
    }

    pub(super) fn sets(&self) -> impl ExactSizeIterator<Item = u32> {
        self.columns.iter().map(|&(set, _)| set)
    }

    /// The sets in use, each with its fraction.
    pub(super) fn fractions(&self) -> impl Iterator<Item = (u32, f64)> {
        let used = self.rows.iter().filter(|row| row.value > EPSILON);
        used.filter_map(|row| Some((row.set?, row.value)))
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(u32) -> bool) {
        self.columns.retain(|&(set, _)| keeps(set));
        self.rows.iter_mut().for_each(|row| row.set = row.set.filter(|&set| keeps(set)));
    }

    /// Keeps about `count` sets, those of least reduced cost, to be a quick estimate of itself.
    pub(super) fn keep_cheapest(&mut self, count: usize) {
        let mut costs: Vec<_> = self.columns.iter().map(|&(_, cost)| cost).collect();
        if count < costs.len() {
            let (_, &mut limit, _) = costs.select_nth_unstable_by(count, f64::total_cmp);
            self.columns.retain(|&(_, cost)| cost <= limit.max(EPSILON));
        }
    }

    /// Pivots until it is optimal or its total passes `ceiling`, but at most `pivots` times.
    pub(super) fn solve(
        &mut self,
        sets: &SetList,
        ceiling: f64,
        pivots: usize,
        meter: &mut Meter<'_>,
    ) {
        for _ in 0..pivots {
            if !self.pivot(sets, ceiling, meter) {
                break;
            }
            meter.charge(self.rows.len().pow(2) / 2);
            self.inverse.apply_updates(|at, norm| self.rows[at].norm = norm);
        }
    }

    /// The total after a few `pivots`.
    pub(super) fn trial(
        mut self,
        sets: &SetList,
        ceiling: f64,
        pivots: usize,
        meter: &mut Meter<'_>,
    ) -> f64 {
        (0..pivots).all(|_| self.pivot(sets, ceiling, meter));
        self.total()
    }

    /// Says whether to go on.
    fn pivot(&mut self, sets: &SetList, ceiling: f64, meter: &mut Meter<'_>) -> bool {
        let room = ceiling - self.total();
        let Some(leaving) = self.worst_row().filter(|_| room > 0.0 && !meter.is_out_of_budget())
        else {
            return false;
        };
        let (value, ray) = (self.rows[leaving].value, self.inverse.row(leaving));
        let sign = value.signum();
        let rates: Vec<_> = self.sets().map(|set| sign * weigh(sets.get(set), &ray)).collect();
        meter.charge(20 * self.rows.len() + 8 * rates.len());

        let enough = (room + EPSILON) / value.abs();
        let entering = self.entering(&rates).filter(|&(_, step)| step < enough);
        let step = entering.map_or(enough, |(_, step)| step);
        subtract(&mut self.weights, -step * sign, &ray);
        self.columns.iter_mut().zip(&rates).for_each(|((_, cost), rate)| *cost -= step * rate);
        entering.map(|(entering, _)| self.exchange(leaving, ray, entering, sets)).is_some()
    }

    fn worst_row(&self) -> Option<usize> {
        let error = |row: &BasisRow| if row.set.is_some() { -row.value } else { row.value.abs() };
        let wrong = self.rows.iter().enumerate().filter(|(_, row)| error(row) > EPSILON);
        let steepness = wrong.map(|(at, row)| (at, row.value * row.value / row.norm));
        Some(steepness.max_by(|(_, a), (_, b)| a.total_cmp(b))?.0)
    }

    /// Of the sets whose reduced cost runs out first, or nearly so, the one with the largest pivot
    /// (Harris, 1973), and the step that takes.
    fn entering(&self, rates: &[f64]) -> Option<(u32, f64)> {
        let mut limit = f64::MAX.sqrt();
        for (&(_, cost), &rate) in self.columns.iter().zip(rates) {
            let cost = cost.max(0.0) + EPSILON;
            if cost < limit * rate && rate > EPSILON {
                limit = cost / rate;
            }
        }
        let first = self.columns.iter().zip(rates);
        let first =
            first.filter(|&(&(_, cost), &rate)| cost.max(0.0) <= limit * rate && rate > EPSILON);
        let (&(set, cost), rate) = first.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some((set, cost.max(0.0) / rate))
    }

    /// Puts `entering` in the row `leaving`, which is `ray` in the inverse.
    fn exchange(&mut self, leaving: usize, mut ray: Vec<f64>, entering: u32, sets: &SetList) {
        let mut factors = self.inverse.image(sets.get(entering));
        let pivot = factors[leaving];
        ray.iter_mut().for_each(|entry| *entry /= pivot);
        let (value, norm) = (self.rows[leaving].value / pivot, squared_length(&ray));
        for (row, factor) in self.rows.iter_mut().zip(&factors) {
            // The length is a guess until the updates are applied to the inverse.
            (row.value, row.norm) =
                (row.value - factor * value, row.norm.max(factor * factor * norm));
        }
        self.rows[leaving] = BasisRow { set: Some(entering), value, norm };
        factors[leaving] -= 1.0;
        self.inverse.subtract_product(factors, ray);
    }
}
