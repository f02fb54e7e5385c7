//! The chromatic number of a graph of up to 64 vertices, in machine words and with no allocation.
//!
//! A greedy clique gets the first colors, and backtracking by saturation degree tries to color the rest
//! with as many, then with one more, and so on. Most small graphs need no second try.

use trichrome_model::bit_matrix::ones;
use trichrome_model::tiny::TinyGraph;

use super::tuning;

/// The search has reached its limit, so the graph is one for the general search.
struct TooHard;

/// Keeps its space from one graph to the next.
pub(crate) struct TinySolver {
    classes: [u64; TinyGraph::MAX_VERTICES],
    /// For each color, the vertices that have a neighbor of that color.
    blocked: [u64; TinyGraph::MAX_VERTICES],
    steps_left: u32,
}

impl TinySolver {
    pub(crate) fn new() -> Self {
        Self { classes: [0; _], blocked: [0; _], steps_left: 0 }
    }

    /// The classes of a coloring with the fewest colors, unchecked, unless that takes a long search.
    #[inline]
    pub(crate) fn minimize(&mut self, graph: &TinyGraph) -> Option<&[u64]> {
        let (mut candidates, mut uncolored, mut size) = (graph.vertices(), graph.vertices(), 0);
        while candidates != 0 {
            let degree = |it| (graph.neighbors(it) & candidates).count_ones() << 6 | it as u32;
            let vertex = ones(candidates).map(degree).fold(0, u32::max) as usize % 64;
            (self.classes[size], self.blocked[size]) = (1 << vertex, graph.neighbors(vertex));
            (candidates, uncolored) =
                (candidates & graph.neighbors(vertex), uncolored & !(1 << vertex));
            size += 1;
        }
        self.steps_left = tuning::TINY_STEPS;
        let mut color_count = size;
        while !self.extend(graph, uncolored, color_count).ok()? {
            (self.classes[color_count], self.blocked[color_count]) = (0, 0);
            color_count += 1;
        }
        Some(&self.classes[..color_count])
    }

    /// Colors the `uncolored` vertices, or leaves the classes as they were.
    fn extend(
        &mut self,
        graph: &TinyGraph,
        uncolored: u64,
        color_count: usize,
    ) -> Result<bool, TooHard> {
        if uncolored == 0 {
            return Ok(true);
        }
        self.steps_left = self.steps_left.checked_sub(1).ok_or(TooHard)?;
        // The vertices with at least one, two and three colors left.
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for free in self.blocked[..color_count].iter().map(|blocked| !blocked) {
            (thrice, twice, once) = (thrice | twice & free, twice | once & free, once | free);
        }
        if uncolored & !once != 0 {
            return Ok(false);
        }
        let fewest = [!twice, !thrice].into_iter().map(|few| uncolored & few).find(|&it| it != 0);
        let vertex = fewest.unwrap_or(uncolored).ilog2() as usize;
        for color in 0..color_count {
            let (class, blocked) = (self.classes[color], self.blocked[color]);
            if blocked >> vertex & 1 == 0 {
                (self.classes[color], self.blocked[color]) =
                    (class | 1 << vertex, blocked | graph.neighbors(vertex));
                if self.extend(graph, uncolored & !(1 << vertex), color_count)? {
                    return Ok(true);
                }
                (self.classes[color], self.blocked[color]) = (class, blocked);
                // The colors after an unused one are unused too, and would only repeat it.
                if class == 0 {
                    break;
                }
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use trichrome_model::{Instance, Lists};

    use super::*;
    use crate::chromatic::search_bounds;
    use crate::question::Options;

    #[test]
    fn it_agrees_with_the_general_search() {
        let (mut random, mut solver, options) =
            (fastrand::Rng::with_seed(1), TinySolver::new(), Options::new());
        for round in 0..2000 {
            let (mut graph, is_large) = (TinyGraph::EMPTY, round % 50 == 0);
            let (count, density) = if is_large {
                (64, [1, 20][round / 50 % 2])
            } else {
                (random.usize(..20), random.u8(..21))
            };
            for _ in 0..count {
                graph.push_vertex(
                    (0..64).filter(|_| random.u8(..20) < density).map(|it| 1 << it).sum(),
                );
            }
            let classes = solver.minimize(&graph).expect("these are easy");
            assert!(graph.is_colored_by(classes));
            let instance = Instance::without_color_limit(graph.to_graph(), Lists::new()).unwrap();
            let found =
                search_bounds(&instance, 0, &options, &options.budget(), &mut |_| {}).unwrap();
            assert_eq!(found.upper(), Some(classes.len()), "{graph:?}");
        }
    }
}
