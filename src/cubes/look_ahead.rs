//! Chooses the vertex on which a cube is split, by trying each color of some candidates.
//!
//! Coloring a vertex denies that color to its neighbors, and one with a single color left takes it. The
//! *gain* of a choice measures what all that denies. The best vertex has the least branching factor, the τ
//! for which the powers τ^-gain of its choices add up to one (Kullmann, 2009). Constraints are ignored.
//!
//! The checker of certificates must find the same contradictions, so the rules here are fixed.

use std::cmp::Reverse;

use itertools::Itertools;
use trichrome_encodings::{Preserves, Renamings};
use trichrome_model::{Color, Instance, Vertex};

use super::cube::ColorCube;
use crate::question::Error;

/// The most pairs of a vertex and a color.
const MAX_PAIRS: usize = 200_000_000;

/// The vertices that are tried for each split: those with the fewest colors left, and then the most neighbors.
const CANDIDATES: usize = 60;

pub(crate) struct LookAhead<'a> {
    instance: &'a Instance,
    renamings: Renamings,
    /// A given on a vertex with a list would hide which colors that list tells apart. That matters only
    /// where colorings are counted up to renaming.
    avoids_lists: bool,
    is_left: Vec<bool>,
    sizes: Vec<u32>,
    /// For each color, how many vertices have it.
    uses: Vec<u32>,
    is_colored: Vec<bool>,
    trail: Vec<LookAheadStep>,
    /// The length of the trail with no choice made, unless the instance has a contradiction already.
    root: Option<usize>,
    /// The logarithm of s ÷ (s − 1), for each size s.
    gains: Vec<f64>,
}

#[derive(Clone, Copy)]
enum LookAheadStep {
    Denied(Vertex, Color),
    Colored(Vertex, Color),
}

impl<'a> LookAhead<'a> {
    /// For a question that has this `need`.
    pub(crate) fn new(instance: &'a Instance, need: Preserves) -> Result<Self, Error> {
        let (graph, width) = (instance.graph(), instance.color_count());
        graph.check_listable().map_err(Error::unsuitable)?;
        let count = graph.vertex_count();
        if count.saturating_mul(width) > MAX_PAIRS {
            return Err(Error::Unsuitable(format!(
                "cubes take at most {MAX_PAIRS} pairs of a vertex and a color, but there are {count} times {width}"
            )));
        }
        let renamings = Renamings::of(instance);
        let mut state = Self {
            instance,
            avoids_lists: need == Preserves::Orbits && !renamings.is_trivial(),
            renamings,
            is_left: vec![false; count * width],
            sizes: vec![0; count],
            uses: vec![0; width],
            is_colored: vec![false; count],
            trail: Vec::new(),
            root: None,
            gains: (0..=width).map(|size| (size as f64 / (size as f64 - 1.0)).ln()).collect(),
        };
        for vertex in graph.vertices() {
            instance.colors_of(vertex).for_each(|color| state.allow(vertex, color));
        }
        let holds = graph.loops().is_empty()
            && graph.vertices().all(|vertex| match state.sizes[vertex.index()] {
                0 => false,
                1 if !state.is_colored[vertex.index()] => {
                    state.color(vertex, state.first_left(vertex)).is_some()
                }
                _ => true,
            });
        state.root = holds.then_some(state.trail.len());
        Ok(state)
    }

    /// The cubes one choice longer that cover `cube`, each with its gain. There are none if every choice
    /// is a contradiction or no vertex is left, and `cube` itself must then stay.
    pub(super) fn split(&mut self, cube: &ColorCube) -> Vec<(ColorCube, f64)> {
        let Some(root) = self.root else { return Vec::new() };
        self.undo_to(root);
        if !cube.0.iter().all(|&(vertex, color)| {
            self.has_left(vertex, color) && self.color(vertex, color).is_some()
        }) {
            return Vec::new();
        }
        let tried = self.candidates().into_iter().map(|vertex| {
            let choices = self.try_colors(vertex);
            (
                branching_factor(&choices.iter().map(|choice| choice.1).collect_vec()),
                vertex,
                choices,
            )
        });
        let Some((_, vertex, choices)) = tried.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Vec::new();
        };
        choices.into_iter().map(|(color, gain)| (cube.with(vertex, color), gain)).collect()
    }

    fn candidates(&self) -> Vec<Vertex> {
        let (graph, lists) = (self.instance.graph(), self.instance.lists());
        let is_open = |vertex: &Vertex| !self.is_colored[vertex.index()];
        // While the colors are alike, each vertex of a clique has one choice.
        if self.instance.treats_colors_alike()
            && let Some(vertex) = graph.large_clique().iter().copied().find(is_open)
        {
            return vec![vertex];
        }
        let open = graph
            .vertices()
            .filter(is_open)
            .filter(|&it| !self.avoids_lists || lists.get(it).is_none());
        open.k_smallest_by_key(CANDIDATES, |&it| {
            (self.sizes[it.index()], Reverse(graph.degree(it)), it)
        })
        .collect()
    }

    /// The colors of `vertex` that are no renaming of another and no contradiction, each with its gain.
    fn try_colors(&mut self, vertex: Vertex) -> Vec<(Color, f64)> {
        let (mark, mut choices) = (self.trail.len(), Vec::new());
        for color in self.instance.colors() {
            let is_unused = |color: Color| self.uses[color.index()] == 0;
            if self.has_left(vertex, color)
                && !(is_unused(color) && self.renamings.predecessor(color).is_some_and(is_unused))
            {
                choices.extend(self.color(vertex, color).map(|gain| (color, gain)));
                self.undo_to(mark);
            }
        }
        choices
    }

    /// Colors `vertex` and all that this forces. Returns the gain, unless there is a contradiction.
    fn color(&mut self, vertex: Vertex, color: Color) -> Option<f64> {
        let (graph, mut gain, mut forced) = (self.instance.graph(), 0.0, vec![(vertex, color)]);
        while let Some((vertex, color)) = forced.pop() {
            for other in self.instance.colors() {
                if other != color && self.has_left(vertex, other) {
                    self.deny(vertex, other);
                }
            }
            (self.is_colored[vertex.index()], self.uses[color.index()]) =
                (true, self.uses[color.index()] + 1);
            self.trail.push(LookAheadStep::Colored(vertex, color));
            for &neighbor in graph.neighbors(vertex) {
                if self.has_left(neighbor, color) {
                    let size =
                        Some(self.sizes[neighbor.index()] as usize).filter(|&size| size > 1)?;
                    gain += self.gains[size] * graph.degree(neighbor) as f64;
                    self.deny(neighbor, color);
                    forced.extend((size == 2).then(|| (neighbor, self.first_left(neighbor))));
                }
            }
        }
        Some(gain + 0.1)
    }

    fn undo_to(&mut self, mark: usize) {
        while self.trail.len() > mark {
            match self.trail.pop() {
                Some(LookAheadStep::Denied(vertex, color)) => self.allow(vertex, color),
                Some(LookAheadStep::Colored(vertex, color)) => {
                    (self.is_colored[vertex.index()], self.uses[color.index()]) =
                        (false, self.uses[color.index()] - 1);
                }
                None => {}
            }
        }
    }

    #[inline]
    fn has_left(&self, vertex: Vertex, color: Color) -> bool {
        self.is_left[vertex.index() * self.uses.len() + color.index()]
    }

    fn first_left(&self, vertex: Vertex) -> Color {
        self.instance
            .colors()
            .find(|&color| self.has_left(vertex, color))
            .expect("it has a color left")
    }

    #[inline]
    fn allow(&mut self, vertex: Vertex, color: Color) {
        self.is_left[vertex.index() * self.uses.len() + color.index()] = true;
        self.sizes[vertex.index()] += 1;
    }

    #[inline]
    fn deny(&mut self, vertex: Vertex, color: Color) {
        self.is_left[vertex.index() * self.uses.len() + color.index()] = false;
        self.sizes[vertex.index()] -= 1;
        self.trail.push(LookAheadStep::Denied(vertex, color));
    }
}

/// The part of the work that choices with these `gains` are each expected to take.
pub(super) fn shares(gains: &[f64]) -> Vec<f64> {
    let log = branching_factor(gains).max(0.0);
    let powers = gains.iter().map(|gain| (-log * gain).exp());
    let sum: f64 = powers.clone().sum();
    powers.map(|power| power / sum).collect()
}

/// The logarithm of τ, by Newton's method. With fewer than two choices it is negative, and the lower the
/// more they gain.
fn branching_factor(gains: &[f64]) -> f64 {
    match gains {
        [] => f64::NEG_INFINITY,
        [gain] => -gain,
        _ => (0..8).fold(0.0, |log: f64, _| {
            let powers = gains.iter().map(|&gain| (gain, (-log * gain).exp()));
            let (sum, slope) =
                powers.fold((0.0, 0.0), |(sum, slope), (gain, it)| (sum + it, slope + gain * it));
            log + sum * f64::ln(sum) / slope
        }),
    }
}
