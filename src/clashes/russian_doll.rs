//! Russian doll search (Verfaillie, Lemaître and Schiex, 1996): branch and bound on ever more vertices.
//!
//! The vertices stand in one order, the most tightly tied first. The first n of them are a *doll*. A
//! search colors a doll from its last vertex down, so the uncolored ones are always a smaller doll,
//! whose least cost is known. That is a strong bound, and each finished doll bounds the whole graph.
//!
//! It keeps givens and lists, but ignores constraints and limits on classes.

use std::collections::BinaryHeap;

use trichrome_model::{Color, Instance, Vertex};

use crate::budget::Meter;
use crate::chromatic::limited::weighted_graph::WeightedGraph;

/// The largest doll that is searched, by recursion.
const MAX_VERTICES: usize = 1000;

/// The most colors, of which it keeps a table for each vertex.
const MAX_COLORS: usize = 1000;

/// The cost of a color that is not on a vertex's list. A thousand of them fit in a sum.
const UNLISTED: u64 = 1 << 50;

pub(super) struct RussianDoll<'a> {
    instance: &'a Instance,
    /// From here on, a vertex goes by its place in this order.
    order: Vec<Vertex>,
    /// For each vertex, its earlier neighbors with the costs of the edges.
    earlier: Vec<Vec<(usize, u64)>>,
    /// The least cost of each finished doll, from the empty one up.
    optima: Vec<u64>,
    /// The best colors of the latest doll, and their cost.
    best: (Vec<usize>, u64),
    colors: Vec<usize>,
    /// For each vertex and color, the cost of its clashes with the colored vertices.
    table: Vec<u64>,
    width: usize,
}

impl<'a> RussianDoll<'a> {
    pub(super) fn new(instance: &'a Instance, graph: &WeightedGraph) -> Self {
        let (count, width) = (instance.graph().vertex_count(), instance.color_count());
        let (mut order, mut earlier, mut table) = (Vec::new(), Vec::new(), Vec::new());
        // Next comes the vertex with the most neighbors before it, and then with the costliest edges.
        let weight =
            |vertex| graph.arcs(vertex).iter().map(|arc| graph.costs[arc.1 as usize]).sum::<u64>();
        let (mut ties, mut places) = (vec![0; count], vec![None; count]);
        instance.graph().large_clique().iter().for_each(|vertex| ties[vertex.index()] = 1);
        let weights: Vec<_> = instance.graph().vertices().map(weight).collect();
        let mut heap: BinaryHeap<_> = instance
            .graph()
            .vertices()
            .map(|it| (ties[it.index()], weights[it.index()], it))
            .collect();
        while let Some((_, _, vertex)) =
            heap.pop().filter(|_| order.len() < MAX_VERTICES && width <= MAX_COLORS)
        {
            if places[vertex.index()].is_some() {
                continue;
            }
            places[vertex.index()] = Some(order.len());
            order.push(vertex);
            let mut own = Vec::new();
            for &(other, edge) in graph.arcs(vertex) {
                ties[other.index()] += 1;
                match places[other.index()] {
                    Some(place) => own.push((place, graph.costs[edge as usize])),
                    None => heap.push((ties[other.index()], weights[other.index()], other)),
                }
            }
            earlier.push(own);
            let allowed = instance.lists().allowed(vertex);
            table.extend(
                instance.colors().map(|color| if allowed.contains(color) { 0 } else { UNLISTED }),
            );
        }
        let colors = vec![0; order.len()];
        Self {
            instance,
            order,
            earlier,
            optima: vec![0],
            best: (Vec::new(), 0),
            colors,
            table,
            width,
        }
    }

    /// The least cost of the largest finished doll.
    pub(super) fn lower(&self) -> u64 {
        self.optima[self.optima.len() - 1]
    }

    /// Finishes dolls until `meter` is spent. Returns the best colors of the whole graph, once it has them.
    pub(super) fn advance(&mut self, meter: &mut Meter<'_>) -> Option<Vec<Color>> {
        for size in self.optima.len()..=self.order.len() {
            if self.best.0.len() < size {
                let (known, last) = (&self.best.0, size - 1);
                let mut costs = self.table[last * self.width..][..self.width].to_vec();
                self.earlier[last].iter().for_each(|&(other, cost)| costs[known[other]] += cost);
                let (cost, color) =
                    costs.into_iter().zip(0..).min().filter(|(cost, _)| *cost < UNLISTED)?;
                self.best.0.push(color);
                self.best.1 += cost;
            }
            let in_use = if self.instance.lists().is_empty() { 0 } else { self.width };
            self.search(size, (0, 0), in_use, meter)?;
            self.optima.push(self.best.1);
        }
        let mut colors = vec![Color::new(0); self.instance.graph().vertex_count()];
        (colors.len() == self.order.len()).then_some(())?;
        self.order
            .iter()
            .zip(&self.best.0)
            .for_each(|(it, &color)| colors[it.index()] = Color::new(color));
        Some(colors)
    }

    /// Colors the first `left` vertices, unless `meter` is spent. The others have `spent` so much among
    /// themselves, and so much more is `due` to them whatever colors the first take. Of the colors beyond
    /// those `in_use`, all are alike.
    fn search(
        &mut self,
        left: usize,
        (spent, due): (u64, u64),
        in_use: usize,
        meter: &mut Meter<'_>,
    ) -> Option<()> {
        let Some(vertex) = left.checked_sub(1) else {
            self.best = (self.colors[..self.best.0.len()].to_vec(), spent);
            return Some(());
        };
        let due = due - self.least(vertex);
        for color in 0..self.width.min(in_use + 1) {
            let spent = spent + self.table[vertex * self.width + color];
            // No doll costs less than the one before.
            if (spent + due + self.optima[vertex]).max(self.lower()) >= self.best.1 {
                continue;
            }
            (!meter.is_spent_after(20 + self.earlier[vertex].len() * (4 + self.width)))
                .then_some(())?;
            self.colors[vertex] = color;
            let due = due + self.charge_neighbors(vertex, color);
            let is_hopeful = spent + due + self.optima[vertex] < self.best.1;
            let end =
                is_hopeful.then(|| self.search(vertex, (spent, due), in_use.max(color + 1), meter));
            for &(other, cost) in &self.earlier[vertex] {
                self.table[other * self.width + color] -= cost;
            }
            end.unwrap_or(Some(()))?;
        }
        Some(())
    }

    /// Makes `color` costlier for the earlier neighbors of `vertex`. Returns what their least costs rise by.
    fn charge_neighbors(&mut self, vertex: usize, color: usize) -> u64 {
        let mut rise = 0;
        for &(other, cost) in &self.earlier[vertex] {
            let before = self.least(other);
            let is_least = self.table[other * self.width + color] == before;
            self.table[other * self.width + color] += cost;
            rise += if is_least { self.least(other) - before } else { 0 };
        }
        rise
    }

    fn least(&self, vertex: usize) -> u64 {
        self.table[vertex * self.width..][..self.width].iter().copied().min().unwrap_or(0)
    }
}
