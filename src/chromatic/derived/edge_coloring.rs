//! Colors the edges of a multigraph one by one, recoloring others to make room.
//!
//! Say that color a is free at one end of an edge, and b at the other. The edges of those two colors
//! form paths. Unless one path joins the two ends, swapping the colors along it frees one color at
//! both. In a bipartite graph no such path exists, so the largest degree Δ suffices (Kőnig, 1916).
//!
//! Otherwise the edge takes b from a neighboring edge, which is colored next. Turning so around one
//! node with a new color each time is a fan, and in a simple graph with Δ + 1 colors a fan always
//! ends in a swap (Vizing, 1964; Misra and Gries, 1992). With fewer colors it may not, and then random
//! swaps give it new colors to try.

use foldhash::HashMap;
use trichrome_model::Color;

use super::multigraph::Multigraph;
use crate::budget::Meter;
use crate::chromatic::tuning;

/// The edge of some color at some node, and its other end.
#[derive(Clone, Copy, PartialEq)]
struct Incidence {
    edge: u32,
    other: u32,
}

const NO_EDGE: Incidence = Incidence { edge: u32::MAX, other: u32::MAX };

/// The work of following or recoloring one edge, which usually misses the cache.
const EDGE_WORK: usize = 10;

#[derive(Clone)]
pub(super) struct EdgeColoring<'a> {
    graph: &'a Multigraph<'a>,
    color_count: usize,
    colors: Vec<Color>,
    pub(super) uncolored: Vec<u32>,
    /// For each node, its edges of the first `width` colors. A table of all colors would be mostly empty
    /// where the degrees differ much, so the others are in `rare`.
    table: Vec<Incidence>,
    width: usize,
    rare: HashMap<(u32, usize), Incidence>,
    /// For each node, the color from which a free one is looked for.
    hints: Vec<u32>,
    paths: [Vec<u32>; 2],
    work: usize,
}

impl<'a> EdgeColoring<'a> {
    /// Colors the edges that need at most one swap. There are at least Δ colors.
    pub(super) fn new(graph: &'a Multigraph<'a>, color_count: usize) -> Self {
        let (node_count, edge_count) = (graph.nodes.len(), graph.ends.len());
        let width = (color_count + 1).min(8 * edge_count / node_count.max(1) + 1);
        let mut coloring = Self {
            graph,
            color_count,
            colors: vec![Color::new(0); edge_count],
            uncolored: Vec::new(),
            table: vec![NO_EDGE; node_count * width],
            width,
            rare: HashMap::default(),
            hints: vec![0; node_count],
            paths: Default::default(),
            work: 0,
        };
        for (&[u, v], edge) in graph.ends.iter().zip(0..) {
            let [a, b] =
                [u, v].map(|end| coloring.free_color(end, None).expect("there are Δ colors"));
            if !coloring.color_directly(edge, [a, b])
                && !coloring.color_by_swap(edge, [u, v], [a, b])
            {
                coloring.uncolored.push(edge);
            }
        }
        coloring
    }

    /// Tries the uncolored edges by fans and random swaps, until it has gone `patience` work without
    /// coloring one.
    pub(super) fn search(
        &mut self,
        patience: usize,
        random: &mut fastrand::Rng,
        meter: &mut Meter<'_>,
    ) {
        let mut wasted = 0;
        while wasted < patience && !meter.is_spent() && !self.uncolored.is_empty() {
            let edge = self.uncolored.swap_remove(random.usize(..self.uncolored.len()));
            let [center, other] = [0, 1].map(|end| self.graph.ends[edge as usize][end]);
            let center = if random.bool() { center } else { other };
            self.work = EDGE_WORK;
            match self.color_by_fan(edge, center) {
                Ok(()) => wasted = 0,
                Err(left) => {
                    self.swap_at_random(self.graph.ends[left as usize][random.usize(..2)], random);
                    self.uncolored.push(left);
                    wasted += self.work;
                }
            }
            meter.charge(self.work);
        }
    }

    /// Colors all that is left, with one more color whenever a fan fails. In a simple graph that is once.
    pub(super) fn finish(mut self) -> Vec<Color> {
        while let Some(edge) = self.uncolored.pop() {
            if let Err(left) = self.color_by_fan(edge, self.graph.ends[edge as usize][0]) {
                self.set(left, self.color_count);
                self.color_count += 1;
            }
        }
        self.colors
    }

    /// Looks for a color that is free at both ends, among the first few from each of the `free` ones.
    fn color_directly(&mut self, edge: u32, free: [usize; 2]) -> bool {
        let (ends, count) = (self.graph.ends[edge as usize], self.color_count);
        let after = |first: usize| (first..count).chain(0..first).take(tuning::EDGE_COLORS_TRIED);
        let mut tried = after(free[0].max(free[1])).chain([free[0].min(free[1])]);
        let found = tried.find(|&color| ends.iter().all(|&end| self.get(end, color) == NO_EDGE));
        found.inspect(|&color| self.set(edge, color)).is_some()
    }

    /// Each of the `ends` has its color of `free`. Both paths are followed in step, and the shorter is swapped.
    fn color_by_swap(&mut self, edge: u32, ends: [u32; 2], free: [usize; 2]) -> bool {
        let (mut nodes, mut wanted) = (ends, [free[1], free[0]]);
        self.paths.iter_mut().for_each(Vec::clear);
        let side = 'paths: loop {
            for side in 0..2 {
                let next = self.get(nodes[side], wanted[side]);
                self.work += EDGE_WORK;
                if next == NO_EDGE {
                    break 'paths side;
                } else if next.other == nodes[1 - side] {
                    return false;
                }
                self.paths[side].push(next.edge);
                (nodes[side], wanted[side]) = (next.other, free[0] + free[1] - wanted[side]);
            }
        };
        self.swap_path(side, [free[1 - side], free[side]]);
        self.set(edge, free[1 - side]);
        true
    }

    /// Returns the edge that is uncolored in place of `edge`, if the fan around `center` fails.
    fn color_by_fan(&mut self, mut edge: u32, center: u32) -> Result<(), u32> {
        let own = self.free_color(center, None).expect("it has an uncolored edge");
        let mut taken = None;
        for _ in 0..=self.graph.degree(center) {
            let [u, v] = self.graph.ends[edge as usize];
            let other = u ^ v ^ center;
            let color = self.free_color(other, taken).ok_or(edge)?;
            if self.color_by_swap(edge, [center, other], [own, color]) {
                return Ok(());
            }
            let next = self.get(center, color).edge;
            self.unset(next);
            self.set(edge, color);
            (edge, taken) = (next, Some(color));
        }
        Err(edge)
    }

    /// Swaps a free color of `node` with a random one, along the path that starts there.
    fn swap_at_random(&mut self, mut node: u32, random: &mut fastrand::Rng) {
        let free = self.free_color(node, None).expect("it has an uncolored edge");
        let colors = [random.usize(..self.color_count), free];
        self.paths[0].clear();
        while let next = self.get(node, colors[self.paths[0].len() % 2])
            && next != NO_EDGE
        {
            self.paths[0].push(next.edge);
            node = next.other;
        }
        self.swap_path(0, colors);
    }

    /// Swaps the colors of one of the `paths`, whose edges have these `colors` in turn.
    fn swap_path(&mut self, side: usize, colors: [usize; 2]) {
        let path = std::mem::take(&mut self.paths[side]);
        path.iter().for_each(|&edge| self.unset(edge));
        path.iter().enumerate().for_each(|(at, &edge)| self.set(edge, colors[1 - at % 2]));
        self.work += EDGE_WORK * path.len();
        self.paths[side] = path;
    }

    /// A color that no edge at `node` has, other than the `excepted` one.
    fn free_color(&mut self, node: u32, excepted: Option<usize>) -> Option<usize> {
        let hint = self.hints[node as usize] as usize;
        let mut colors = (hint..self.color_count).chain(0..hint).enumerate();
        let found = colors.find(|&(_, it)| Some(it) != excepted && self.get(node, it) == NO_EDGE);
        self.work += found.map_or(self.color_count, |(tried, _)| tried);
        found.map(|(_, color)| color).inspect(|&color| self.hints[node as usize] = color as u32)
    }

    #[inline]
    fn get(&self, node: u32, color: usize) -> Incidence {
        match color < self.width {
            true => self.table[node as usize * self.width + color],
            false => self.rare.get(&(node, color)).copied().unwrap_or(NO_EDGE),
        }
    }

    #[inline]
    fn put(&mut self, node: u32, color: usize, incidence: Incidence) {
        match incidence {
            _ if color < self.width => self.table[node as usize * self.width + color] = incidence,
            NO_EDGE => _ = self.rare.remove(&(node, color)),
            _ => _ = self.rare.insert((node, color), incidence),
        }
    }

    #[inline]
    fn set(&mut self, edge: u32, color: usize) {
        let [u, v] = self.graph.ends[edge as usize];
        debug_assert!(self.get(u, color) == NO_EDGE && self.get(v, color) == NO_EDGE);
        self.put(u, color, Incidence { edge, other: v });
        self.put(v, color, Incidence { edge, other: u });
        self.colors[edge as usize] = Color::new(color);
    }

    #[inline]
    fn unset(&mut self, edge: u32) {
        let color = self.colors[edge as usize].index();
        self.graph.ends[edge as usize].into_iter().for_each(|end| self.put(end, color, NO_EDGE));
    }
}
