//! Every independent set of a given size, by branch and bound on bit sets.
//!
//! A set takes at most one vertex from each clique. So the candidates are split greedily into
//! cliques, and when `n` more vertices are needed, one of them lies outside the first `n - 1`
//! cliques. That is the coloring bound of clique search (Tomita and Seki, 2003) on the complement.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use trichrome_model::{Clique, Instance, Vertex};

use crate::cover::problem::CoverError;

/// A few seconds, in operations on words. Counting work keeps the outcome the same on any machine.
const ALLOWANCE: usize = 3_000_000_000;

/// The caller is asked whether to stop once in so much work.
const INTERVAL: usize = 1 << 20;

/// How many cliques are tried as the first of a family of disjoint ones.
const FAMILIES: usize = 64;

const UNFINISHED: &str = "the search through its independent sets did not finish";

enum VisitEnd {
    Asked,
    OutOfWork,
}

pub(super) struct IndependentSets<'a> {
    /// The vertex at each position of the bit sets.
    order: Vec<Vertex>,
    /// For each position, its neighbors' positions.
    neighbors: Vec<FixedBitSet>,
    allowance: usize,
    should_stop: &'a dyn Fn() -> bool,
}

impl<'a> IndependentSets<'a> {
    pub(super) fn new(instance: &Instance, should_stop: &'a dyn Fn() -> bool) -> Self {
        let graph = instance.graph();
        let order = clique_by_clique(instance);
        let mut positions = vec![0; order.len()];
        order.iter().enumerate().for_each(|(position, v)| positions[v.index()] = position);
        let row = |&vertex: &Vertex| {
            let mut row = FixedBitSet::with_capacity(order.len());
            row.extend(graph.neighbors(vertex).iter().map(|v| positions[v.index()]));
            row
        };
        Self {
            neighbors: order.iter().map(row).collect(),
            order,
            allowance: ALLOWANCE,
            should_stop,
        }
    }

    pub(super) fn exists(&mut self, size: usize) -> Result<bool, CoverError> {
        self.visit(size, |_| true, |_| true)
    }

    /// Visits each set of `size` vertices that `may_join`, in ascending order within each set.
    /// `visit` returns true to stop the search, and the result says whether it did.
    pub(super) fn visit(
        &mut self,
        size: usize,
        may_join: impl Fn(Vertex) -> bool,
        mut visit: impl FnMut(&[Vertex]) -> bool,
    ) -> Result<bool, CoverError> {
        let mut candidates = FixedBitSet::with_capacity(self.order.len());
        candidates.extend(self.order.iter().positions(|&vertex| may_join(vertex)));
        let mut sorted = Vec::new();
        let mut visit = |set: &[Vertex]| {
            set.clone_into(&mut sorted);
            sorted.sort_unstable();
            visit(&sorted)
        };
        // Each level of the recursion has its candidates, and two sets to work in.
        let mut levels = vec![candidates; 3 * (size + 1)];
        match self.extend(&mut Vec::new(), size, &mut levels, &mut visit) {
            Ok(()) => Ok(false),
            Err(VisitEnd::Asked) => Ok(true),
            Err(VisitEnd::OutOfWork) => Err(CoverError::TooLarge(UNFINISHED.into())),
        }
    }

    fn extend(
        &mut self,
        set: &mut Vec<Vertex>,
        needed: usize,
        levels: &mut [FixedBitSet],
        visit: &mut dyn FnMut(&[Vertex]) -> bool,
    ) -> Result<(), VisitEnd> {
        if needed == 0 {
            return if visit(set) { Err(VisitEnd::Asked) } else { Ok(()) };
        }
        let [candidates, outside, clique, deeper @ ..] = levels else {
            unreachable!("there is a level for each vertex needed")
        };
        let work = (candidates.count_ones(..) + 4) * (self.order.len() / 64 + 4);
        let must_stop =
            |left: &usize| left / INTERVAL < self.allowance / INTERVAL && (self.should_stop)();
        let Some(left) = self.allowance.checked_sub(work).filter(|left| !must_stop(left)) else {
            return Err(VisitEnd::OutOfWork);
        };
        self.allowance = left;

        outside.clone_from(candidates);
        for _ in 1..needed {
            clique.clone_from(outside);
            while let Some(member) = clique.minimum() {
                outside.remove(member);
                clique.intersect_with(&self.neighbors[member]);
            }
        }
        for position in outside.ones() {
            candidates.remove(position);
            deeper[0].clone_from(candidates);
            deeper[0].difference_with(&self.neighbors[position]);
            set.push(self.order[position]);
            self.extend(set, needed - 1, deeper, visit)?;
            set.pop();
        }
        Ok(())
    }
}

/// The vertices, starting with many disjoint cliques of k. The greedy split then finds those again,
/// however the graph is numbered.
fn clique_by_clique(instance: &Instance) -> Vec<Vertex> {
    let graph = instance.graph();
    let cliques = instance.full_cliques().collect_vec();
    let family_of = |first: &Clique<'_>| {
        let mut taken = FixedBitSet::with_capacity(graph.vertex_count());
        let mut order = Vec::new();
        for clique in [first].into_iter().chain(&cliques) {
            if !clique.iter().any(|vertex| taken.contains(vertex.index())) {
                taken.extend(clique.iter().map(|vertex| vertex.index()));
                order.extend_from_slice(clique);
            }
        }
        order
    };
    let family = cliques.iter().take(FAMILIES).map(family_of).min_by_key(|all| Reverse(all.len()));
    family.into_iter().flatten().chain(graph.vertices()).unique().collect()
}
