//! The conflict optimizer of Crombez and others, on a graph that is stored as its houses.
//!
//! An uncolored vertex takes the color whose holders in its houses weigh the least, and displaces
//! them. A vertex grows heavier each time that it is displaced. A table has the holder of each color
//! in each house, so a step reads one row for each house, and no list of neighbors.

use std::collections::VecDeque;

use itertools::Itertools;
use trichrome_model::{Color, Graph, Memberships, Vertex};

use crate::budget::Meter;
use crate::chromatic::tuning;

pub(super) struct Displacement<'a> {
    memberships: &'a Memberships,
    /// The length of a row of the tables. Only the first `color_count` colors are still in use.
    width: usize,
    pub(super) color_count: usize,
    /// For each house and color, the vertex that has it, and its weight or else 0.
    holders: Vec<Vertex>,
    held_weights: Vec<u16>,
    weights: Vec<u16>,
    colors: Vec<Color>,
    uncolored: VecDeque<Vertex>,
}

impl<'a> Displacement<'a> {
    /// Starts from proper `colors`, unless the tables would be too large.
    pub(super) fn new(
        graph: &Graph,
        memberships: &'a Memberships,
        colors: &[Color],
    ) -> Option<Self> {
        let width = colors.iter().max()?.number();
        let size =
            graph.houses().len().checked_mul(width).filter(|&it| it <= tuning::HOUSE_TABLE_MAX)?;
        let mut search = Self {
            memberships,
            width,
            color_count: width,
            holders: vec![Vertex::new(0); size],
            held_weights: vec![0; size],
            weights: vec![1; colors.len()],
            colors: colors.to_vec(),
            uncolored: VecDeque::new(),
        };
        for (house, start) in graph.houses().iter().zip((0..).step_by(width)) {
            for &vertex in house.vertices() {
                let at = start + colors[vertex.index()].index();
                (search.holders[at], search.held_weights[at]) = (vertex, 1);
            }
        }
        Some(search)
    }

    /// Returns colors without the last one, unless it goes `patience` work without getting any closer.
    pub(super) fn with_one_fewer(
        &mut self,
        patience: usize,
        random: &mut fastrand::Rng,
        meter: &mut Meter<'_>,
    ) -> Option<&[Color]> {
        self.color_count -= 1;
        let last = self.colors.iter().positions(|color| color.index() == self.color_count);
        self.uncolored = last.map(Vertex::new).collect();
        let (mut costs, mut fewest, mut wasted) = (vec![0u32; self.color_count], usize::MAX, 0);
        while let Some(vertex) = self.uncolored.pop_front() {
            let houses = self.memberships.of(vertex);
            costs.fill(0);
            for &house in houses {
                let row = &self.held_weights[house as usize * self.width..][..self.color_count];
                costs.iter_mut().zip(row).for_each(|(cost, &weight)| *cost += u32::from(weight));
            }
            let (least, first) = (*costs.iter().min()?, random.usize(..costs.len()));
            let color =
                (first..costs.len()).chain(0..first).find(|&color| costs[color] == least)?;
            self.place(vertex, color);

            let work = (houses.len() + 1) * (30 + self.color_count / 4);
            wasted = if self.uncolored.len() < fewest { 0 } else { wasted + work };
            fewest = fewest.min(self.uncolored.len());
            if meter.is_spent_after(work) || (wasted > patience && !self.uncolored.is_empty()) {
                return None;
            }
        }
        Some(&self.colors)
    }

    fn place(&mut self, vertex: Vertex, color: usize) {
        let (memberships, width) = (self.memberships, self.width);
        let places = |vertex| memberships.of(vertex).iter().map(|&it| it as usize * width + color);
        for at in places(vertex) {
            if self.held_weights[at] > 0 {
                let holder = self.holders[at];
                places(holder).for_each(|at| self.held_weights[at] = 0);
                self.weights[holder.index()] = self.weights[holder.index()].saturating_add(1);
                self.uncolored.push_back(holder);
            }
            (self.holders[at], self.held_weights[at]) = (vertex, self.weights[vertex.index()]);
        }
        self.colors[vertex.index()] = Color::new(color);
    }
}
