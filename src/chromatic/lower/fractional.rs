//! The fractional chromatic number, by column generation (Mehrotra and Trick, 1996).
//!
//! A linear program seeks the largest total of weights under which no known independent set weighs
//! more than one, and a search for heavier sets adds to those known. As in Held, Cook and Sewell
//! (2012), floating point only proposes: the weights are rounded down to integers, and the bound is
//! their total over the heaviest set that an exhaustive search finds.
//!
//! Left free, the weights swing wildly while few sets are known. So they are held in a box around
//! the best ones so far, which moves and grows each time its optimum is reached (Marsten's boxstep,
//! 1975).

use std::sync::Arc;

use trichrome_model::{Graph, Vertex};

use super::lp::{TOLERANCE, WeightLp};
use super::max_weight_independent_set::SetSearchStep;
use super::prover::{BoundProver, KnownBounds, ProverStatus};
use super::weight_bound::{UNIT, WeightBound};
use crate::budget::Meter;
use crate::chromatic::tuning;

pub(super) struct Fractional {
    graph: Arc<Graph>,
    /// Every independent set found, each maximal.
    sets: Vec<Vec<Vertex>>,
    /// The weights that are being tested.
    weights: Vec<f64>,
    /// Their search, and the heaviest set that it has found.
    pricing: Option<(WeightBound, u64)>,
    /// The work of that search so far.
    pricing_work: u64,
    lp: Option<WeightLp>,
    /// How far a weight may move in the current box.
    reach: f64,
    /// The total weight at its center.
    center: f64,
    /// The integer weights that the center was made from, and their heaviest set.
    best: Option<(Vec<u64>, u64)>,
}

impl Fractional {
    pub(super) fn new(graph: Arc<Graph>) -> Self {
        let weights = vec![1.0; graph.vertex_count()];
        Self {
            graph,
            sets: Vec::new(),
            weights,
            pricing: None,
            pricing_work: 0,
            lp: None,
            reach: 0.0,
            center: 0.0,
            best: None,
        }
    }

    /// The best weights so far, and the most that an independent set weighs.
    pub(super) fn best(&self) -> Option<(&[u64], u64)> {
        self.best.as_ref().map(|(weights, heaviest)| (&weights[..], *heaviest))
    }

    fn rounded(&self) -> Vec<u64> {
        self.weights.iter().map(|weight| (weight * UNIT as f64) as u64).collect()
    }

    /// Adds vertices to an independent set for as long as any fits.
    fn remember(&mut self, mut set: Vec<Vertex>, meter: &mut Meter<'_>) {
        let mut is_barred = vec![false; self.graph.vertex_count()];
        let bar = |is_barred: &mut [bool], vertex: Vertex| {
            let neighbors = self.graph.neighbors(vertex).iter();
            neighbors.chain([&vertex]).for_each(|other| is_barred[other.index()] = true);
        };
        set.iter().for_each(|&vertex| bar(&mut is_barred, vertex));
        for vertex in self.graph.vertices() {
            if !is_barred[vertex.index()] {
                bar(&mut is_barred, vertex);
                set.push(vertex);
            }
        }
        meter.charge(set.len() * self.graph.max_degree());
        self.sets.push(set);
    }

    /// Centers a new box on the current weights, scaled so that their `heaviest` set weighs one.
    /// `None` if the last box gained nothing, which makes its center the optimum.
    fn move_box(&mut self, heaviest: u64) -> Option<WeightLp> {
        let rounded = self.rounded();
        self.weights.iter_mut().for_each(|weight| *weight *= UNIT as f64 / heaviest as f64);
        let total: f64 = self.weights.iter().sum();
        if total < std::mem::replace(&mut self.center, total) + 100.0 * TOLERANCE {
            return None;
        }
        self.best = Some((rounded, heaviest));
        self.reach = (2.0 * self.reach)
            .max(tuning::FRACTIONAL_FIRST_REACH * total / self.weights.len() as f64);
        let around =
            |weight: &f64| ((weight - self.reach).max(0.0), (weight + self.reach).min(1.0));
        WeightLp::new(self.weights.iter().map(around))
    }
}

impl BoundProver for Fractional {
    fn advance(&mut self, known: KnownBounds<'_>, meter: &mut Meter<'_>) -> ProverStatus {
        while !meter.is_spent() {
            if self.lp.is_none() && self.best.is_some() {
                return ProverStatus::Finished;
            } else if let Some(lp) = self.lp.take_if(|_| self.pricing.is_none()) {
                self.weights = lp.weights();
                if let Some(set) = heaviest_of(&self.sets, &self.weights, meter) {
                    self.lp = lp.limit(set, meter);
                    if self.lp.is_none() {
                        return ProverStatus::Finished;
                    }
                    continue;
                }
                self.lp = Some(lp);
            }
            let (mut search, heaviest) = self.pricing.take().unwrap_or_else(|| {
                self.pricing_work = 0;
                (WeightBound::new(&self.graph, &self.rounded(), meter), ONE)
            });
            let before = meter.used();
            let step = search.above(heaviest, meter);
            self.pricing_work += meter.used() - before;
            match step {
                SetSearchStep::Paused
                    if self.pricing_work > tuning::FRACTIONAL_MAX_PRICING_WORK =>
                {
                    return ProverStatus::Finished;
                }
                SetSearchStep::Found(set, _) if set.len() > tuning::MAX_INDEPENDENT_SET => {
                    return ProverStatus::Finished;
                }
                SetSearchStep::Found(set, weight) => {
                    self.remember(set, meter);
                    self.pricing = Some((search, weight));
                }
                SetSearchStep::Paused => self.pricing = Some((search, heaviest)),
                SetSearchStep::Exhausted => {
                    if heaviest == ONE || self.lp.is_none() {
                        self.lp = self.move_box(heaviest);
                    }
                    let bound = search.into_bound();
                    if bound.colors > known.lower {
                        return ProverStatus::Raised(bound);
                    } else if self.lp.is_none() {
                        return ProverStatus::Finished;
                    }
                }
            }
        }
        ProverStatus::Working
    }
}

/// A weight of one, with room for the linear program's errors.
const ONE: u64 = UNIT + (2.0 * TOLERANCE * UNIT as f64) as u64;

/// The heaviest of `sets`, if it weighs more than one.
fn heaviest_of<'a>(
    sets: &'a [Vec<Vertex>],
    weights: &[f64],
    meter: &mut Meter<'_>,
) -> Option<&'a [Vertex]> {
    let weigh = |set: &'a Vec<Vertex>| {
        meter.charge(4 + set.len());
        (set.as_slice(), set.iter().map(|vertex| weights[vertex.index()]).sum::<f64>())
    };
    let (set, weight) = sets.iter().map(weigh).max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (weight > 1.0 + TOLERANCE).then_some(set)
}
