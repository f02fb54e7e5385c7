//! The vertices that tabu search may move, which are those in conflict, with a copy of their counts.
//!
//! They are few and scattered over the graph. Here each has a lane of a block, so that one vector
//! instruction weighs a color for 32 of them.

use fastrand::Rng;
use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};
use trichrome_model::bit_matrix::{contains, ones};
use trichrome_model::{Color, Vertex};

use crate::chromatic::counts::{CLOSED, CountBlock, LANES, MINUS_ONE};

/// The slot of a vertex that is not in conflict.
const NO_SLOT: u32 = u32::MAX;

pub(super) struct Movers {
    color_count: usize,
    /// For each vertex, its slot: 32 times its group, plus its lane.
    slots: Vec<u32>,
    groups: Vec<MoverGroup>,
    /// For each group and color, how many neighbors have that color, as in `ClassCounts`.
    counts: Vec<CountBlock>,
    /// No group before this one has a free lane.
    first_free: usize,
    len: usize,
}

#[derive(Clone, Default)]
struct MoverGroup {
    /// How many neighbors share each vertex's own color.
    conflicts: CountBlock,
    /// The change in conflicts by each vertex's best move, plus [`CLOSED`].
    costs: CountBlock,
    vertices: [u32; LANES],
    /// A bit for each lane in use.
    used: u32,
}

impl Movers {
    pub(super) fn new(vertex_count: usize, color_count: usize) -> Self {
        let (slots, groups, counts) = (vec![NO_SLOT; vertex_count], Vec::new(), Vec::new());
        Self { color_count, slots, groups, counts, first_free: 0, len: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Roughly the work of [`Movers::best_move`].
    pub(super) fn work(&self) -> usize {
        self.len.div_ceil(LANES) * (30 + self.color_count / 2) + 2 * self.groups.len()
    }

    /// The group and the lane of `vertex`, if it is in conflict.
    #[inline(always)]
    fn place(&self, vertex: Vertex) -> Option<(usize, usize)> {
        let slot = self.slots[vertex.index()];
        (slot != NO_SLOT).then_some((slot as usize / LANES, slot as usize % LANES))
    }

    /// Adds `vertex`, which has so many `conflicts`, and these `counts` for the colors.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        vertex: Vertex,
        conflicts: u16,
        counts: impl Iterator<Item = u16>,
    ) {
        let is_free = |group: &MoverGroup| group.used != u32::MAX;
        let skipped = self.groups[self.first_free..].iter().position(is_free);
        self.first_free = skipped.map_or(self.groups.len(), |skipped| self.first_free + skipped);
        if self.first_free == self.groups.len() {
            self.groups.push(MoverGroup::default());
            self.counts.resize(self.groups.len() * self.color_count, CountBlock::default());
        }
        let group = &mut self.groups[self.first_free];
        let lane = group.used.trailing_ones() as usize % LANES;
        group.used |= 1 << lane;
        (group.vertices[lane], group.conflicts.0[lane]) = (vertex.index() as u32, conflicts);
        self.slots[vertex.index()] = (LANES * self.first_free + lane) as u32;
        self.len += 1;
        let blocks = &mut self.counts[self.first_free * self.color_count..];
        blocks.iter_mut().zip(counts).for_each(|(block, count)| block.0[lane] = count);
    }

    /// Adds `change` to the conflicts of `vertex`, and drops it if none are left. Says whether it had any.
    #[inline(always)]
    pub(super) fn add_conflicts(&mut self, vertex: Vertex, change: u16) -> bool {
        let Some((at, lane)) = self.place(vertex) else { return false };
        let group = &mut self.groups[at];
        group.conflicts.0[lane] = group.conflicts.0[lane].wrapping_add(change);
        if group.conflicts.0[lane] == 0 {
            group.used ^= 1 << lane;
            self.slots[vertex.index()] = NO_SLOT;
            (self.first_free, self.len) = (self.first_free.min(at), self.len - 1);
        }
        true
    }

    /// Adds `change` to the count of `vertex` for `color`, if it is in conflict.
    #[inline(always)]
    pub(super) fn add(&mut self, vertex: Vertex, color: Color, change: u16) {
        if let Some((group, lane)) = self.place(vertex) {
            let count = &mut self.counts[group * self.color_count + color.index()].0[lane];
            *count = count.wrapping_add(change);
        }
    }

    /// Notes that a vertex with this `row` of neighbors has changed its color from `old` to `new`.
    #[inline(always)]
    pub(super) fn recolor_neighbor<S: Simd>(
        &mut self,
        simd: S,
        row: &[u64],
        old: Color,
        new: Color,
    ) {
        let groups = self.groups.iter().zip(self.counts.chunks_exact_mut(self.color_count));
        for (group, counts) in groups.filter(|(group, _)| group.used != 0) {
            let add_lane =
                |lanes, &vertex: &u32| 2 * lanes + u64::from(contains(row, vertex as usize));
            let lanes = group.vertices.iter().rev().fold(0, add_lane);
            counts[old.index()].add(simd, lanes, MINUS_ONE);
            counts[new.index()].add(simd, lanes, 1);
        }
    }

    /// An open move that leaves the fewest conflicts, with ties broken at random.
    #[inline(always)]
    pub(super) fn best_move<S: Simd>(
        &mut self,
        simd: S,
        random: &mut Rng,
    ) -> Option<(Vertex, Color)> {
        let least = self.weigh_moves(simd)?;
        let mut ties = 0;
        for group in &self.groups {
            ties += group.costs.load(simd).simd_eq(least).to_bitmask().count_ones();
        }
        let mut chosen = random.u32(..ties);
        for (group, counts) in self.groups.iter().zip(self.counts.chunks_exact(self.color_count)) {
            let lanes = group.costs.load(simd).simd_eq(least).to_bitmask();
            if chosen >= lanes.count_ones() {
                chosen -= lanes.count_ones();
                continue;
            }
            let lane = ones(lanes).nth(chosen as usize)? % LANES;
            let is_best =
                |block: &CountBlock| block.0[lane] == least + group.conflicts.0[lane] - CLOSED;
            let first = random.u32(..counts.len() as u32) as usize;
            let later = counts[first..].iter().position(is_best).map(|at| first + at);
            let color = later.or_else(|| counts.iter().position(is_best))?;
            return Some((Vertex::new(group.vertices[lane] as usize), Color::new(color)));
        }
        None
    }

    /// Sets the `costs` of all groups, and returns the least unless every move is closed.
    #[inline(always)]
    fn weigh_moves<S: Simd>(&mut self, simd: S) -> Option<u16> {
        let none = u16x32::splat(simd, u16::MAX);
        let mut least = none;
        for (group, counts) in
            self.groups.iter_mut().zip(self.counts.chunks_exact(self.color_count))
        {
            // Two running minimums keep the instructions from waiting for each other.
            let (pairs, rest) =
                if group.used == 0 { (&[][..], &[][..]) } else { counts.as_chunks() };
            let (mut even, mut odd) = (none, none);
            for [first, second] in pairs {
                (even, odd) = (even.min(first.load(simd)), odd.min(second.load(simd)));
            }
            for last in rest {
                even = even.min(last.load(simd));
            }
            let fewest = even.min(odd);
            let is_open = mask16x32::from_bitmask(simd, group.used.into()) & fewest.simd_lt(CLOSED);
            let costs = is_open.select(fewest + CLOSED - group.conflicts.load(simd), none);
            costs.store_array(&mut group.costs.0);
            least = least.min(costs);
        }
        Some(least.reduce_min()).filter(|&least| least != u16::MAX)
    }
}
