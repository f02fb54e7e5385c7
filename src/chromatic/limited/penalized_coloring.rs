//! The state of a local search for the fewest clashes within limits on classes.
//!
//! Every vertex always has a color. What is *broken* is a clashing edge, a class beyond its limits, or
//! a constraint that does not hold. Each has a penalty, which starts at its cost and can be raised.

use std::cmp::Reverse;

use itertools::Itertools;
use trichrome_model::{Color, Instance, Vertex};

use super::class_penalties::ClassPenalties;
use super::weighted_graph::WeightedGraph;
use crate::chromatic::tuning;
use crate::chromatic::upper::sparse_set::SparseSet;

/// What the first penalties of all edges add up to, roughly. It leaves room for steps far below the
/// cost of an edge, and for rises far above.
const TOTAL_PENALTY: f64 = 1e11;

/// The penalty of a color that is not on a vertex's list. No sum of other penalties reaches it.
const UNLISTED: i64 = 1 << 60;

#[derive(Clone, Copy)]
pub(super) enum Broken {
    Edge(usize),
    Class(usize),
    Constraint(usize),
}

pub(super) struct PenalizedColoring<'a> {
    pub(super) instance: &'a Instance,
    pub(super) graph: &'a WeightedGraph,
    pub(super) colors: Vec<Color>,
    /// For each vertex and color, the penalties of the edges that would clash.
    table: Vec<i64>,
    /// The penalty that a cost of 1 starts at.
    pub(super) unit: f64,
    edge_penalties: Vec<i64>,
    /// The edges whose penalty is above their first.
    raised: Vec<usize>,
    pub(super) classes: Option<ClassPenalties<'a>>,
    constraint_penalties: Vec<f64>,
    /// For each vertex, the indices of the constraints on it. It is empty if there are none.
    constraints_of: Vec<Vec<usize>>,
    /// What the penalty of a class or a constraint starts at: that of a typical edge.
    limit_penalty: f64,
    /// The edges, the classes and the constraints are numbered in that order.
    broken: SparseSet,
    /// The cost of the clashes, and how many classes and constraints are broken.
    pub(super) cost: u64,
    pub(super) violations: usize,
    pub(super) work: usize,
}

impl<'a> PenalizedColoring<'a> {
    /// Greedy colors, unless some vertex has none to take, or the table would be too large.
    pub(super) fn new(
        instance: &'a Instance,
        graph: &'a WeightedGraph,
        random: &mut fastrand::Rng,
    ) -> Option<Self> {
        let (vertices, color_count) = (instance.graph().vertices(), instance.color_count());
        let (vertex_count, constraints) = (instance.graph().vertex_count(), instance.constraints());
        let size =
            vertex_count.checked_mul(color_count).filter(|&it| it <= tuning::PENALTY_TABLE_MAX)?;
        vertices.clone().all(|it| instance.colors_of(it).next().is_some()).then_some(())?;
        let mut table = vec![0; size];
        for (vertex, list) in instance.lists().iter() {
            let row = &mut table[vertex.index() * color_count..][..color_count];
            row.fill(UNLISTED);
            list.iter().for_each(|color| row[color.index()] = 0);
        }
        let mut constraints_of =
            vec![Vec::new(); if constraints.is_empty() { 0 } else { vertex_count }];
        for (index, constraint) in constraints.iter().enumerate() {
            constraint.vertices().unique().for_each(|it| constraints_of[it.index()].push(index));
        }
        let unit = TOTAL_PENALTY / graph.costs.iter().sum::<u64>().max(1) as f64;
        let sample = graph.costs.iter().step_by(graph.costs.len() / 99 + 1).sorted_unstable();
        let typical = sample.as_slice().get(sample.len() / 2).map_or(1, |&&cost| cost.max(1));
        let limit_penalty = unit * typical as f64;
        let mut state = Self {
            instance,
            graph,
            colors: vec![Color::new(color_count); vertex_count],
            table,
            unit,
            edge_penalties: Vec::new(),
            raised: Vec::new(),
            classes: instance
                .limits()
                .map(|limits| ClassPenalties::new(instance, limits, limit_penalty)),
            constraint_penalties: vec![limit_penalty; constraints.len()],
            constraints_of,
            limit_penalty,
            broken: SparseSet::new(graph.ends.len() + color_count + constraints.len()),
            cost: 0,
            violations: 0,
            work: size,
        };
        state.edge_penalties =
            (0..graph.ends.len()).map(|edge| state.first_penalty(edge)).collect();
        state.color_greedily(random);
        Some(state)
    }

    fn first_penalty(&self, edge: usize) -> i64 {
        (self.unit * self.graph.costs[edge] as f64).ceil() as i64
    }

    /// Short lists go first, and then the vertices whose clashes would cost the most.
    fn color_greedily(&mut self, random: &mut fastrand::Rng) {
        let (instance, graph) = (self.instance, self.graph);
        let order = instance.graph().vertices().sorted_by_cached_key(|&vertex| {
            let costs = graph.arcs(vertex).iter().map(|arc| graph.costs[arc.1 as usize]);
            let choices = instance.lists().get(vertex).map_or(usize::MAX, <[_]>::len);
            (choices, Reverse(costs.sum::<u64>()), random.u32(..))
        });
        for vertex in order {
            let cost = |&color: &usize| self.cost_of_joining(vertex, color);
            let colors = instance.colors_of(vertex).map(Color::index);
            let best = colors.min_by(|a, b| cost(a).total_cmp(&cost(b)));
            self.join(vertex, best.expect("it has a color to take"));
        }
        (0..instance.color_count()).for_each(|color| self.review_class(color));
        (0..instance.constraints().len()).for_each(|index| self.review_constraint(index));
    }

    pub(super) fn broken_count(&self) -> usize {
        self.broken.len()
    }

    /// What is broken at this `place` of their order, which changes with each move.
    #[inline]
    pub(super) fn broken(&self, place: usize) -> Broken {
        let number = self.broken.get(place);
        match number.checked_sub(self.graph.ends.len()) {
            None => Broken::Edge(number),
            Some(color) if color < self.instance.color_count() => Broken::Class(color),
            Some(beyond) => Broken::Constraint(beyond - self.instance.color_count()),
        }
    }

    /// Calls `take` with each other color of `vertex` that changes the penalties by at most `most`, and
    /// with that change. It returns what `most` is from then on.
    #[inline]
    pub(super) fn for_each_move(
        &mut self,
        vertex: Vertex,
        mut most: f64,
        mut take: impl FnMut(usize, f64) -> f64,
    ) {
        let (own, width) = (self.colors[vertex.index()].index(), self.instance.color_count());
        let row = vertex.index() * width;
        let leaving = self.classes.as_ref().map_or(0.0, |it| it.cost_of_leaving(vertex, own));
        let saved = self.table[row + own] as f64 - leaving + self.cost_of_constraints(vertex, own);
        // Most colors are out already for their edges alone. Only joining a short class can gain.
        let may_gain =
            self.violations > 0 && self.instance.limits().is_some_and(|it| it.is_equitable());
        let cutoff = |most: f64| {
            if may_gain { UNLISTED - 1 } else { ((saved + most) as i64).min(UNLISTED - 1) }
        };
        let mut limit = cutoff(most);
        for color in 0..width {
            if self.table[row + color] <= limit && color != own {
                let cost =
                    self.cost_of_joining(vertex, color) + self.cost_of_constraints(vertex, color);
                if cost - saved <= most {
                    most = take(color, cost - saved);
                    limit = cutoff(most);
                }
            }
        }
        self.work += 30 + if may_gain { 3 * width } else { width };
    }

    #[inline]
    fn cost_of_joining(&self, vertex: Vertex, color: usize) -> f64 {
        let edges = self.table[vertex.index() * self.instance.color_count() + color] as f64;
        edges + self.classes.as_ref().map_or(0.0, |classes| classes.cost_of_joining(vertex, color))
    }

    /// The penalties of the constraints on `vertex` that would be broken if it had `color`.
    #[inline]
    fn cost_of_constraints(&mut self, vertex: Vertex, color: usize) -> f64 {
        let Some(indices) = self.constraints_of.get(vertex.index()) else { return 0.0 };
        let own = std::mem::replace(&mut self.colors[vertex.index()], Color::new(color));
        let mut cost = 0.0;
        for &index in indices {
            let constraint = &self.instance.constraints()[index];
            cost +=
                if constraint.holds(&self.colors) { 0.0 } else { self.constraint_penalties[index] };
            self.work += 10 * constraint.vertices().size_hint().0;
        }
        self.colors[vertex.index()] = own;
        cost
    }

    pub(super) fn recolor(&mut self, vertex: Vertex, color: usize) {
        let own = self.colors[vertex.index()].index();
        self.update_edges(vertex, own, -1);
        self.classes.iter_mut().for_each(|classes| classes.leave(vertex, own));
        self.join(vertex, color);
        [own, color].into_iter().for_each(|color| self.review_class(color));
        for at in 0..self.constraints_of.get(vertex.index()).map_or(0, Vec::len) {
            self.review_constraint(self.constraints_of[vertex.index()][at]);
        }
    }

    fn join(&mut self, vertex: Vertex, color: usize) {
        self.colors[vertex.index()] = Color::new(color);
        self.update_edges(vertex, color, 1);
        self.classes.iter_mut().for_each(|classes| classes.join(vertex, color));
    }

    /// Takes note that `vertex` has joined or left `color`, as `sign` is 1 or -1.
    #[inline]
    fn update_edges(&mut self, vertex: Vertex, color: usize, sign: i64) {
        let (arcs, width) = (self.graph.arcs(vertex), self.instance.color_count());
        for (other, edge) in arcs.iter().map(|&(other, edge)| (other.index(), edge as usize)) {
            self.table[other * width + color] += sign * self.edge_penalties[edge];
            if self.colors[other].index() == color && self.graph.costs[edge] > 0 {
                self.cost = self.cost.wrapping_add_signed(sign * self.graph.costs[edge] as i64);
                if sign > 0 { self.broken.insert(edge) } else { self.broken.remove(edge) }
            }
        }
        self.work += 2 * arcs.len();
    }

    fn review_class(&mut self, color: usize) {
        let is_broken = self.classes.as_ref().is_some_and(|classes| classes.is_broken(color));
        self.review(self.graph.ends.len() + color, is_broken);
    }

    fn review_constraint(&mut self, index: usize) {
        let is_broken = !self.instance.constraints()[index].holds(&self.colors);
        self.review(self.graph.ends.len() + self.instance.color_count() + index, is_broken);
    }

    fn review(&mut self, number: usize, is_broken: bool) {
        if is_broken && !self.broken.contains(number) {
            self.broken.insert(number);
            self.violations += 1;
        } else if !is_broken && self.broken.contains(number) {
            self.broken.remove(number);
            self.violations -= 1;
        }
    }

    /// Raises the penalty of what is `broken` by so many `times` its first one.
    pub(super) fn raise(&mut self, broken: Broken, times: f64) {
        let step = times * self.limit_penalty;
        match broken {
            Broken::Edge(edge) => {
                let first = self.first_penalty(edge);
                self.raised.extend((self.edge_penalties[edge] == first).then_some(edge));
                self.add_penalty(edge, (times * first as f64) as i64 + 1);
            }
            Broken::Class(color) => {
                self.classes.iter_mut().for_each(|it| it.classes[color].penalty += step)
            }
            Broken::Constraint(index) => self.constraint_penalties[index] += step,
        }
    }

    /// Takes this `share` of what has been added off every penalty.
    pub(super) fn decay(&mut self, share: f64) {
        let mut raised = std::mem::take(&mut self.raised);
        self.work += 10 * raised.len();
        raised.retain(|&edge| {
            let added = self.edge_penalties[edge] - self.first_penalty(edge);
            let removed =
                ((added as f64 * share) as i64 + self.first_penalty(edge) / 1000 + 1).min(added);
            self.add_penalty(edge, -removed);
            removed < added
        });
        self.raised = raised;
        let classes =
            self.classes.iter_mut().flat_map(|it| &mut it.classes).map(|it| &mut it.penalty);
        for penalty in classes.chain(&mut self.constraint_penalties) {
            *penalty -= (*penalty - self.limit_penalty) * share;
        }
    }

    fn add_penalty(&mut self, edge: usize, amount: i64) {
        let ((u, v), width) = (self.graph.ends[edge], self.instance.color_count());
        self.edge_penalties[edge] += amount;
        self.table[u.index() * width + self.colors[v.index()].index()] += amount;
        self.table[v.index() * width + self.colors[u.index()].index()] += amount;
    }
}
