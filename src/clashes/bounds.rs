//! The bounds on the cost of the clashes: while the searches share them, and as a result.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use trichrome_model::{Color, Coloring, EdgeWeights, Graph, Instance, InvalidColoring, Vertex};

use crate::chromatic::limited::weighted_graph::WeightedGraph;
use crate::question::{Error, Status, UnknownReason};

/// The bounds on how few clashes a coloring can have, with the best one found. Where the edges have
/// weights, the bounds are on the sum of those.
#[derive(Clone, Debug, Default)]
pub struct Clashes {
    /// Costs are in the units of the weights, and leave out the loops. It is `u64::MAX` if there is no
    /// coloring at all.
    lower: u64,
    pub(crate) lower_by: String,
    pub(crate) best: Option<ClashingColoring>,
    loop_cost: u64,
    units_in_one: f64,
    /// Why the search ended before the bounds met, if it did.
    pub(crate) unknown_reason: Option<UnknownReason>,
    time: Duration,
}

#[derive(Clone, Debug)]
pub(crate) struct ClashingColoring {
    /// It has passed the checker on the graph without the `pairs`.
    pub(crate) coloring: Coloring,
    pairs: Vec<(Vertex, Vertex)>,
    weights: Vec<f64>,
    cost: u64,
    pub(crate) by: String,
}

impl Clashes {
    /// `Optimal` when the bounds have met, `Uncolorable` when there is no coloring however many edges
    /// clash, and otherwise `Bounded`.
    pub fn status(&self) -> Status {
        match &self.best {
            Some(best) if best.cost == self.lower => Status::Optimal,
            None if self.lower == u64::MAX => Status::Uncolorable,
            _ => Status::Bounded,
        }
    }

    /// It is proved that no coloring does better. It is infinite if there is none at all.
    pub fn lower(&self) -> f64 {
        if self.lower == u64::MAX { f64::INFINITY } else { self.total(self.lower) }
    }

    /// The number or the weight of the clashes of [`Clashes::colors`].
    pub fn upper(&self) -> Option<f64> {
        self.best.as_ref().map(|best| self.total(best.cost))
    }

    /// The best color for each vertex, in order. The checker has found no fault but the [`Clashes::pairs`].
    pub fn colors(&self) -> Option<&[Color]> {
        self.best.as_ref().map(|best| best.coloring.colors())
    }

    /// The edges whose ends have the same color, in the order of [`Graph::edges`]. A loop is always one.
    pub fn pairs(&self) -> &[(Vertex, Vertex)] {
        self.best.as_ref().map_or(&[], |best| &best.pairs)
    }

    /// The weight of each of the [`Clashes::pairs`].
    pub fn weights(&self) -> &[f64] {
        self.best.as_ref().map_or(&[], |best| &best.weights)
    }

    /// The wall-clock time of the search.
    pub fn time(&self) -> Duration {
        self.time
    }

    fn total(&self, cost: u64) -> f64 {
        (cost + self.loop_cost) as f64 / self.units_in_one
    }
}

pub(super) struct ClashBounds<'a> {
    pub(super) instance: &'a Instance,
    pub(super) graph: &'a WeightedGraph,
    /// The cost of each loop, which is the same for every coloring.
    loop_costs: Vec<u64>,
    found: Mutex<Clashes>,
}

impl<'a> ClashBounds<'a> {
    pub(super) fn new(
        instance: &'a Instance,
        graph: &'a WeightedGraph,
        weights: Option<&EdgeWeights>,
    ) -> Self {
        let ones = || vec![1; instance.graph().loops().len()];
        let loop_costs = weights.map_or_else(ones, |it| it.units()[graph.ends.len()..].to_vec());
        let found = Mutex::new(Clashes {
            lower_by: "input".into(),
            loop_cost: loop_costs.iter().sum(),
            units_in_one: weights.map_or(1.0, EdgeWeights::units_in_one),
            ..Clashes::default()
        });
        Self { instance, graph, loop_costs, found }
    }

    fn found(&self) -> MutexGuard<'_, Clashes> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn lower(&self) -> u64 {
        self.found().lower
    }

    pub(super) fn upper(&self) -> Option<u64> {
        self.found().best.as_ref().map(|best| best.cost)
    }

    pub(super) fn is_settled(&self) -> bool {
        self.found().status() != Status::Bounded
    }

    /// Whether `colors` break nothing but edges.
    pub(super) fn allows(&self, colors: &[Color]) -> bool {
        self.check(colors).is_ok()
    }

    /// Puts `colors` through the checker, on the graph without the edges that clash.
    fn check(&self, colors: &[Color]) -> Result<Coloring, InvalidColoring> {
        let ends = self.graph.ends.iter().map(|(u, v)| (u.index(), v.index()));
        let kept = Graph::new(colors.len(), ends.filter(|&(u, v)| colors[u] != colors[v]));
        let kept = kept.expect("it is no larger than the whole");
        Coloring::check(&self.instance.with_other_graph(kept), colors.to_vec())
    }

    /// Takes `colors` if their clashes cost less.
    pub(super) fn improve(&self, colors: &[Color], by: &str) -> Result<(), Error> {
        let edges = self.graph.ends.iter().copied().zip(&self.graph.costs);
        let clashing: Vec<_> =
            edges.filter(|((u, v), _)| colors[u.index()] == colors[v.index()]).collect();
        let (cost, mut found) = (clashing.iter().map(|(_, cost)| *cost).sum(), self.found());
        if found.best.as_ref().is_none_or(|best| cost < best.cost) {
            let coloring = self
                .check(colors)
                .map_err(|cause| Error::InvalidColoring { backend: by.into(), cause })?;
            let loops =
                self.instance.graph().loops().iter().map(|&it| (it, it)).zip(&self.loop_costs);
            let weigh = |(pair, &cost): (_, &u64)| (pair, cost as f64 / found.units_in_one);
            let (pairs, weights) = clashing.into_iter().chain(loops).map(weigh).unzip();
            log::info!("the clashes cost at most {} ({by})", found.total(cost));
            found.best = Some(ClashingColoring { coloring, pairs, weights, cost, by: by.into() });
        }
        check_order(&found)
    }

    /// Takes `lower` if it is higher.
    pub(super) fn raise(&self, lower: u64, by: &str) -> Result<(), Error> {
        let mut found = self.found();
        if lower > found.lower {
            (found.lower, found.lower_by) = (lower, by.into());
            log::info!("the clashes cost at least {} ({by})", found.lower());
        }
        check_order(&found)
    }

    /// The result of a search that took this `time`. If the bounds are apart, it ended for this `reason`.
    pub(super) fn result(&self, reason: UnknownReason, time: Duration) -> Clashes {
        let unknown_reason = (!self.is_settled()).then_some(reason);
        Clashes { unknown_reason, time, ..self.found().clone() }
    }
}

fn check_order(found: &Clashes) -> Result<(), Error> {
    match &found.best {
        Some(best) if best.cost < found.lower => Err(Error::Crashed {
            backend: found.lower_by.clone(),
            cause: format!(
                "it claims that clashes cost {} or more, but some cost less",
                found.lower()
            ),
        }),
        _ => Ok(()),
    }
}
