//! The colors that each vertex takes in some solution, without listing the solutions.
//!
//! A solution shows a value of every vertex, and so do its renamings. Each vertex in turn is held
//! to the colors that it has not shown, until that leaves no solution.

use itertools::Itertools;
use trichrome_encodings::Renamings;
use trichrome_model::{Color, Coloring, Instance, Vertex};

use super::probe::{ExplainStop, Probe};

/// The colors that each vertex is known to take in some solution.
#[derive(Clone, Debug)]
pub struct PossibleColors {
    renamings: Renamings,
    /// For each vertex, the first color of each group that it takes, in ascending order.
    groups: Vec<Vec<Color>>,
    is_complete: bool,
}

impl PossibleColors {
    pub(super) fn of(instance: &Instance, solutions: &[Coloring]) -> Self {
        let groups = vec![Vec::new(); instance.graph().vertex_count()];
        let mut values = Self { renamings: Renamings::of(instance), groups, is_complete: false };
        solutions.iter().for_each(|solution| values.add_solution(solution));
        values
    }

    /// Whether it is proved that no vertex takes any other color.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The vertices that take more than one color, in ascending order.
    pub fn open(&self) -> Vec<Vertex> {
        (0..self.groups.len()).map(Vertex::new).filter(|&vertex| self.count(vertex) > 1).collect()
    }

    /// The number of colors that `vertex` is known to take.
    pub fn count(&self, vertex: Vertex) -> usize {
        self.groups[vertex.index()].iter().map(|&first| self.renamings.group(first).len()).sum()
    }

    /// The colors that `vertex` is known to take, in ascending order.
    pub fn colors(&self, vertex: Vertex) -> impl Iterator<Item = Color> {
        let groups = self.groups[vertex.index()].iter();
        groups.map(|&first| self.renamings.group(first).iter().copied()).kmerge()
    }

    pub(super) fn complete(
        &mut self,
        probe: &mut Probe<'_>,
        instance: &Instance,
    ) -> Result<(), ExplainStop> {
        let mut narrowed = instance.lists().clone();
        for vertex in instance.graph().vertices() {
            let allowed = instance.lists().get(vertex).map_or(instance.color_count(), <[_]>::len);
            while self.count(vertex) < allowed {
                let unseen = instance.colors_of(vertex).filter(|&color| !self.has(vertex, color));
                let mut lists = narrowed.clone();
                lists.restrict(vertex, &unseen.collect_vec());
                let Some(solution) = probe.solve(&instance.with_other_lists(lists))? else {
                    // This loses no solution, and later searches need not find it out again.
                    narrowed.restrict(vertex, &self.colors(vertex).collect_vec());
                    break;
                };
                self.add_solution(&solution);
            }
        }
        self.is_complete = true;
        Ok(())
    }

    fn has(&self, vertex: Vertex, color: Color) -> bool {
        self.groups[vertex.index()].binary_search(&self.renamings.group(color)[0]).is_ok()
    }

    fn add_solution(&mut self, solution: &Coloring) {
        for (groups, &color) in self.groups.iter_mut().zip(solution.colors()) {
            let first = self.renamings.group(color)[0];
            if let Err(place) = groups.binary_search(&first) {
                groups.insert(place, first);
            }
        }
    }
}
