//! The colors that each vertex has left, why it lost the others, and what edges and houses imply.
//!
//! Everything is kept twice: the colors of each vertex, and the *places* of each color. So a colored
//! vertex touches only the neighbors that still have its color. The state is so small that each
//! decision saves a copy.

use super::bits::{Colors, Set, below, each, is_single, lowest};

/// Why a vertex lost colors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Decision,
    /// This neighbor has the color.
    Neighbor(u16),
    /// The house at this index must use the color, and has lost other places for it.
    House {
        house: u16,
        color: u8,
    },
    /// What this other vertex has left, by the relation whose table is at this index.
    Relation {
        other: u16,
        table: u32,
    },
    Propagator(u32),
    Clause(u32),
}

/// One loss of colors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub(super) vertex: u32,
    pub(super) lost: Colors,
    pub(super) cause: Cause,
}

/// The search cannot go on from here. The store is then only good for finding out why.
#[derive(Clone, Copy, Debug)]
pub(super) enum DeadEnd {
    /// The last event took the last color of its vertex.
    NoColor,
    /// A house, a propagator or a clause cannot be satisfied.
    Violated(Cause),
}

pub(super) type Propagated = Result<(), DeadEnd>;

/// The edges, and the cliques that must use every color.
pub(super) struct Structure<const WORDS: usize> {
    pub(super) color_count: usize,
    pub(super) neighbors: Vec<Set<WORDS>>,
    pub(super) houses: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Structure<WORDS> {
    pub(super) fn is_clique(&self, vertices: Set<WORDS>) -> bool {
        vertices.iter().all(|vertex| vertices - self.neighbors[vertex] == Set::of(vertex))
    }
}

pub(super) struct Store<const WORDS: usize> {
    pub(super) structure: Structure<WORDS>,
    /// The vertices of all houses, end to end, and for each vertex the indices of its houses.
    house_vertices: Vec<u16>,
    houses_of: Vec<Set<WORDS>>,

    domains: Vec<Colors>,
    /// The places of each color, and then the vertices that are not yet colored.
    sets: Vec<Set<WORDS>>,
    pub(super) trail: Vec<Event>,

    /// The vertices that are down to one color, which their neighbors may still have.
    singles: Set<WORDS>,
    unexamined_houses: Set<WORDS>,
    /// The vertices that have lost a color since this set was last taken.
    pub(super) changed: Set<WORDS>,
    pub(super) work: usize,

    /// The state before each decision. A *level* is the number of decisions.
    saved_domains: Vec<Colors>,
    saved_sets: Vec<Set<WORDS>>,
    saved_lengths: Vec<usize>,
}

impl<const WORDS: usize> Store<WORDS> {
    /// The `domains` must not be empty.
    pub(super) fn new(structure: Structure<WORDS>, domains: Vec<Colors>) -> Self {
        let all: Set<WORDS> = (0..domains.len()).collect();
        let mut sets = vec![all; structure.color_count + 1];
        for (vertex, domain) in domains.iter().enumerate() {
            let missing = below(structure.color_count as i64) & !domain;
            each(missing).for_each(|color| sets[color].remove(vertex));
        }
        let mut houses_of = vec![Set::EMPTY; domains.len()];
        for (index, house) in structure.houses.iter().enumerate() {
            house.iter().for_each(|vertex| houses_of[vertex].insert(index));
        }
        Self {
            house_vertices: structure
                .houses
                .iter()
                .flat_map(|it| it.iter())
                .map(|it| it as u16)
                .collect(),
            houses_of,
            singles: all.iter().filter(|&vertex| is_single(domains[vertex])).collect(),
            unexamined_houses: (0..structure.houses.len()).collect(),
            structure,
            domains,
            sets,
            trail: Vec::new(),
            changed: all,
            work: 0,
            saved_domains: Vec::new(),
            saved_sets: Vec::new(),
            saved_lengths: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn domains(&self) -> &[Colors] {
        &self.domains
    }

    /// After propagation, these are the vertices with several colors left.
    #[inline]
    pub(super) fn uncolored(&self) -> Set<WORDS> {
        self.sets[self.structure.color_count]
    }

    /// Leaves `vertex` only those of its colors that are among `kept`.
    #[inline]
    pub(super) fn restrict(&mut self, vertex: usize, kept: Colors, cause: Cause) -> Propagated {
        match self.domains[vertex] & !kept {
            0 => Ok(()),
            lost => self.remove(vertex, lost, cause),
        }
    }

    fn remove(&mut self, vertex: usize, lost: Colors, cause: Cause) -> Propagated {
        let left = self.domains[vertex] & !lost;
        self.domains[vertex] = left;
        self.trail.push(Event { vertex: vertex as u32, lost, cause });
        let own = Set::of(vertex);
        each(lost).for_each(|color| self.sets[color] -= own);
        self.changed |= own;
        self.singles |= own.only_if(is_single(left));
        self.unexamined_houses |= self.houses_of[vertex];
        self.work += 30;
        if left == 0 { Err(DeadEnd::NoColor) } else { Ok(()) }
    }

    /// Takes `color` from `vertices`.
    #[inline]
    fn rule_out(&mut self, color: usize, vertices: Set<WORDS>, cause: Cause) -> Propagated {
        let losers = vertices & self.sets[color];
        self.sets[color] -= losers;
        self.changed |= losers;
        for vertex in losers.iter() {
            let left = self.domains[vertex] & !(1 << color);
            self.domains[vertex] = left;
            self.trail.push(Event { vertex: vertex as u32, lost: 1 << color, cause });
            if left == 0 {
                return Err(DeadEnd::NoColor);
            }
            self.singles |= Set::of(vertex).only_if(is_single(left));
            self.unexamined_houses |= self.houses_of[vertex];
            self.work += 15;
        }
        Ok(())
    }

    /// One of `vertices` must have `color`. If only one can, it takes it. Otherwise a vertex that is
    /// adjacent to all that can loses it, which Sudoku players call locked candidates.
    #[inline]
    pub(super) fn require(
        &mut self,
        color: usize,
        vertices: Set<WORDS>,
        cause: Cause,
    ) -> Propagated {
        let places = self.sets[color];
        let mut own = vertices & places;
        let first = own.pop().ok_or(DeadEnd::Violated(cause))?;
        if own.is_empty() {
            return self.restrict(first, 1 << color, cause);
        }
        self.work += 20;
        let neighbors = &self.structure.neighbors;
        let common = own.iter().fold(neighbors[first] & places, |all, next| all & neighbors[next]);
        if common.is_empty() { Ok(()) } else { self.rule_out(color, common, cause) }
    }

    /// Rules out the color of each vertex that is down to one for its neighbors.
    #[inline]
    pub(super) fn color_singles(&mut self) -> Propagated {
        while let Some(vertex) = self.singles.pop() {
            self.sets[self.structure.color_count].remove(vertex);
            let (color, neighbors) =
                (lowest(self.domains[vertex]), self.structure.neighbors[vertex]);
            self.rule_out(color, neighbors, Cause::Neighbor(vertex as u16))?;
        }
        Ok(())
    }

    /// Looks for colors with one place or none in the houses that have changed, until none has.
    pub(super) fn examine_houses(&mut self) -> Propagated {
        let color_count = self.structure.color_count;
        self.color_singles()?;
        while !self.unexamined_houses.is_empty() {
            for house in self.unexamined_houses.take().iter() {
                let (mut once, mut twice, mut placed) = (0, 0, 0);
                for &vertex in &self.house_vertices[house * color_count..][..color_count] {
                    let domain = self.domains[usize::from(vertex)];
                    (twice, once) = (twice | once & domain, once | domain);
                    placed |= if is_single(domain) { domain } else { 0 };
                }
                self.work += 3 * color_count;
                let scarce = below(color_count as i64) & !placed & !twice;
                for color in each(scarce) {
                    let cause = Cause::House { house: house as u16, color: color as u8 };
                    self.require(color, self.structure.houses[house], cause)?;
                    self.color_singles()?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn level(&self) -> usize {
        self.saved_lengths.len()
    }

    /// The domains at the end of `level`.
    #[inline]
    pub(super) fn domains_at(&self, level: usize) -> &[Colors] {
        let count = self.domains.len();
        self.saved_domains.get(level * count..(level + 1) * count).unwrap_or(&self.domains)
    }

    /// Opens a level, in which `vertex` keeps only `kept`. Propagation must be finished.
    pub(super) fn decide(&mut self, vertex: usize, kept: Colors) -> Propagated {
        if self.level() == 0 {
            // What holds without any decision never needs explaining.
            self.trail.clear();
        }
        self.saved_domains.extend_from_slice(&self.domains);
        self.saved_sets.extend_from_slice(&self.sets);
        self.saved_lengths.push(self.trail.len());
        self.work += self.domains.len();
        self.restrict(vertex, kept, Cause::Decision)
    }

    /// Returns to the end of an earlier `level`.
    pub(super) fn backtrack_to(&mut self, level: usize) {
        let (vertex_count, set_count) = (self.domains.len(), self.sets.len());
        self.domains.copy_from_slice(&self.saved_domains[level * vertex_count..][..vertex_count]);
        self.sets.copy_from_slice(&self.saved_sets[level * set_count..][..set_count]);
        self.trail.truncate(self.saved_lengths[level]);
        self.saved_domains.truncate(level * vertex_count);
        self.saved_sets.truncate(level * set_count);
        self.saved_lengths.truncate(level);
        (self.singles, self.unexamined_houses, self.changed) = (Set::EMPTY, Set::EMPTY, Set::EMPTY);
    }
}
