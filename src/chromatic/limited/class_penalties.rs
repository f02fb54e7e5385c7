//! The load and the length of each class during a local search, and the penalties for breaking a limit.

use std::ops::RangeInclusive;

use trichrome_model::{ClassLimits, Instance, Vertex};

pub(super) struct ClassPenalties<'a> {
    limits: &'a ClassLimits,
    capacity: u64,
    lengths: RangeInclusive<usize>,
    /// One over the mean size, so that an excess is measured in vertices.
    per_size: f64,
    pub(super) classes: Vec<ClassState>,
    /// For each vertex, its position among the members of its class.
    positions: Vec<u32>,
}

#[derive(Clone, Default)]
pub(super) struct ClassState {
    pub(super) members: Vec<Vertex>,
    load: u64,
    /// What each vertex too many or too few costs.
    pub(super) penalty: f64,
}

impl<'a> ClassPenalties<'a> {
    /// All classes are empty at first.
    pub(super) fn new(instance: &Instance, limits: &'a ClassLimits, penalty: f64) -> Self {
        let (vertex_count, color_count) = (instance.graph().vertex_count(), instance.color_count());
        Self {
            limits,
            capacity: limits.capacity().unwrap_or(u64::MAX),
            lengths: limits.class_lengths(vertex_count, color_count),
            per_size: vertex_count as f64 / limits.total_size(vertex_count).max(1) as f64,
            classes: vec![ClassState { penalty, ..ClassState::default() }; color_count],
            positions: vec![0; vertex_count],
        }
    }

    /// How far a class of this `load` and `length` is from keeping the limits, in vertices.
    #[inline]
    fn excess(&self, load: u64, length: usize) -> f64 {
        let over = load.saturating_sub(self.capacity);
        let astray = length.saturating_sub(*self.lengths.end())
            + self.lengths.start().saturating_sub(length);
        // Being over at all counts too, or the last few seats would hardly matter.
        (astray as f64) + over as f64 * self.per_size + if over > 0 { 0.5 } else { 0.0 }
    }

    pub(super) fn is_broken(&self, color: usize) -> bool {
        self.excess(self.classes[color].load, self.classes[color].members.len()) > 0.0
    }

    /// Whether the class of `color` has too few vertices.
    pub(super) fn is_short(&self, color: usize) -> bool {
        self.classes[color].members.len() < *self.lengths.start()
    }

    /// What the penalty of a class changes by if `vertex` joins it.
    #[inline]
    pub(super) fn cost_of_joining(&self, vertex: Vertex, color: usize) -> f64 {
        let ClassState { ref members, load, penalty } = self.classes[color];
        let after = self.excess(load + self.limits.size(vertex), members.len() + 1);
        penalty * (after - self.excess(load, members.len()))
    }

    /// What it changes by if `vertex` leaves it.
    #[inline]
    pub(super) fn cost_of_leaving(&self, vertex: Vertex, color: usize) -> f64 {
        let ClassState { ref members, load, penalty } = self.classes[color];
        let after = self.excess(load - self.limits.size(vertex), members.len() - 1);
        penalty * (after - self.excess(load, members.len()))
    }

    pub(super) fn join(&mut self, vertex: Vertex, color: usize) {
        let class = &mut self.classes[color];
        self.positions[vertex.index()] = class.members.len() as u32;
        class.members.push(vertex);
        class.load += self.limits.size(vertex);
    }

    pub(super) fn leave(&mut self, vertex: Vertex, color: usize) {
        let (class, position) = (&mut self.classes[color], self.positions[vertex.index()]);
        class.members.swap_remove(position as usize);
        class.load -= self.limits.size(vertex);
        class.members.get(position as usize).inspect(|it| self.positions[it.index()] = position);
    }
}
