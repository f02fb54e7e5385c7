//! Two local searches for the fewest clashes within limits on classes. They share one state.
//!
//! The *breakout* method (Morris, 1993) takes one broken thing at a time, and makes the best move
//! among its vertices. Where none gains, that thing's penalty rises. So it gets over high barriers,
//! such as a large exam in the wrong slot, and is at its best where few clashes or none remain.
//!
//! *Annealing* moves any vertex, and goes uphill at random. Its penalties rise slowly, and most for
//! costly edges. It is the better at choosing many cheap clashes to keep.

use trichrome_model::{Color, Instance, Vertex};

use super::penalized_coloring::{Broken, PenalizedColoring};
use super::weighted_graph::WeightedGraph;
use crate::budget::Meter;
use crate::chromatic::tuning;

pub(crate) struct PenaltySearch<'a> {
    state: PenalizedColoring<'a>,
    random: fastrand::Rng,
    /// For each vertex, the color that it last left, and the step until which it may not return.
    tabu: Vec<(usize, u64)>,
    steps: u64,
    rises: u64,
    /// The best colors so far that break no limit or constraint.
    pub(crate) best: Option<CostedColors>,
}

pub(crate) struct CostedColors {
    pub(crate) colors: Vec<Color>,
    pub(crate) cost: u64,
    clash_count: usize,
}

impl<'a> PenaltySearch<'a> {
    /// There is no search if some vertex has no color to take, or its table would be too large.
    pub(crate) fn new(instance: &'a Instance, graph: &'a WeightedGraph, seed: u64) -> Option<Self> {
        let mut random = fastrand::Rng::with_seed(seed);
        let state = PenalizedColoring::new(instance, graph, &mut random)?;
        let tabu = vec![(0, 0); state.colors.len()];
        let mut search = Self { state, random, tabu, steps: 0, rises: 0, best: None };
        search.keep_if_best();
        Some(search)
    }

    /// Runs the breakout method until the best colors cost no more than `enough`, or `meter` is spent.
    pub(crate) fn break_out(&mut self, enough: u64, meter: &mut Meter<'_>) {
        while self.goes_on(enough, meter) && self.state.broken_count() > 0 {
            self.steps += 1;
            let broken = self.state.broken(self.random.usize(..self.state.broken_count()));
            let (mut best, mut least, mut ties) = (None, 0.0, 0);
            for at in 0..if matches!(broken, Broken::Edge(_)) { 2 } else { tuning::BREAKOUT_SAMPLE }
            {
                let vertex = self.vertex_of(broken, at);
                let (left, until) = self.tabu[vertex.index()];
                self.state.for_each_move(vertex, least, |color, change| {
                    if color != left || until <= self.steps {
                        ties = if change < least { 1 } else { ties + 1 };
                        best = (self.random.u32(..ties) == 0).then_some((vertex, color)).or(best);
                        least = change;
                    }
                    least
                });
            }
            if least >= 0.0 {
                self.state.raise(
                    broken,
                    if matches!(broken, Broken::Edge(_)) {
                        1.0
                    } else {
                        tuning::BREAKOUT_LIMIT_RISE
                    },
                );
                self.rises += 1;
                if self.rises.is_multiple_of(tuning::BREAKOUT_DECAY_INTERVAL) {
                    self.state.decay(tuning::PENALTY_DECAY);
                }
            }
            if let Some((vertex, color)) = best {
                let until = self.steps + self.random.u64(tuning::BREAKOUT_TENURE);
                self.tabu[vertex.index()] = (self.state.colors[vertex.index()].index(), until);
                self.recolor(vertex, color);
            }
        }
    }

    /// Anneals from the best colors, and cools over so much `work`. It ends as [`Self::break_out`] does.
    pub(crate) fn anneal(&mut self, enough: u64, work: u64, meter: &mut Meter<'_>) {
        let Some(best) = self.best.take_if(|best| best.cost > enough) else { return };
        self.state.decay(1.0);
        for (vertex, color) in self.state.instance.graph().vertices().zip(&best.colors) {
            self.state.recolor(vertex, color.index());
        }
        // The temperature is measured in what a clash that is worth keeping costs.
        let usual_cost = best.cost as f64 / best.clash_count.max(1) as f64;
        let (count, start, [hot, cold]) =
            (best.colors.len(), meter.used(), tuning::CLASH_TEMPERATURES);
        self.best = Some(best);
        for sweep in 1u64.. {
            let progress = (meter.used() - start) as f64 / work as f64;
            let temperature = self.state.unit * usual_cost * hot * (cold / hot).powf(progress);
            for step in 0..count {
                if progress >= 1.0 || !self.goes_on(enough, meter) {
                    return self.state.decay(1.0);
                }
                self.move_at_random(step % 2 == 0, temperature);
            }
            for place in 0..self.state.broken_count() {
                let broken = self.state.broken(place);
                let times = match broken {
                    Broken::Edge(edge) => {
                        tuning::ANNEALED_EDGE_RISE * self.state.graph.costs[edge] as f64
                            / usual_cost
                    }
                    _ => tuning::ANNEALED_LIMIT_RISE,
                };
                self.state.raise(broken, times.min(1.0));
            }
            if sweep.is_multiple_of(tuning::ANNEALED_DECAY_SWEEPS) {
                self.state.decay(tuning::PENALTY_DECAY);
            }
        }
    }

    /// Moves any vertex, or if it `is_focused` one of something broken, to a random one of the colors
    /// that cost no more than a random slack.
    #[inline]
    fn move_at_random(&mut self, is_focused: bool, temperature: f64) {
        let vertex = match self.state.broken_count() {
            count @ 1.. if is_focused => {
                let (broken, at) =
                    (self.state.broken(self.random.usize(..count)), self.random.usize(..2));
                self.vertex_of(broken, at)
            }
            _ => Vertex::new(self.random.usize(..self.state.colors.len())),
        };
        let slack = -temperature * f64::from((1.0 - self.random.f32()).ln());
        let (mut chosen, mut count) = (None, 1);
        self.state.for_each_move(vertex, slack, |color, _| {
            count += 1;
            chosen = (self.random.u32(..count) == 0).then_some(color).or(chosen);
            slack
        });
        if let Some(color) = chosen {
            self.recolor(vertex, color);
        }
    }

    /// The end of an edge `at` 0 or 1, or a random vertex whose move may mend a class or a constraint.
    #[inline]
    fn vertex_of(&mut self, broken: Broken, at: usize) -> Vertex {
        let PenalizedColoring { instance, graph, classes, colors, .. } = &self.state;
        let own = match (broken, classes) {
            (Broken::Edge(edge), _) => Some([graph.ends[edge].0, graph.ends[edge].1][at]),
            (Broken::Class(color), Some(classes)) if !classes.is_short(color) => {
                self.random.choice(&classes.classes[color].members).copied()
            }
            (Broken::Class(_), _) => None,
            (Broken::Constraint(index), _) => {
                let mut vertices = instance.constraints()[index].vertices();
                vertices.nth(self.random.usize(..vertices.size_hint().0.max(1)))
            }
        };
        own.unwrap_or_else(|| Vertex::new(self.random.usize(..colors.len())))
    }

    #[inline]
    fn goes_on(&mut self, enough: u64, meter: &mut Meter<'_>) -> bool {
        !meter.is_spent_after(std::mem::take(&mut self.state.work))
            && !self.state.colors.is_empty()
            && self.best.as_ref().is_none_or(|best| best.cost > enough)
    }

    #[inline]
    fn recolor(&mut self, vertex: Vertex, color: usize) {
        self.state.recolor(vertex, color);
        self.keep_if_best();
    }

    #[inline]
    fn keep_if_best(&mut self) {
        let PenalizedColoring { ref colors, cost, violations, .. } = self.state;
        if violations == 0 && self.best.as_ref().is_none_or(|best| cost < best.cost) {
            self.best = Some(CostedColors {
                colors: colors.clone(),
                cost,
                clash_count: self.state.broken_count(),
            });
            self.state.work += self.state.colors.len() / 8;
        }
    }
}
