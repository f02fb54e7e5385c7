//! Independent sets that weigh more than a floor, by branch and bound on bit sets. The search grows
//! a set by candidates that are *compatible* with all its members, which means not adjacent to
//! them.
//!
//! An independent set takes at most one vertex from a clique, which is called a class here. So the
//! weight that is still needed is spread over classes, found greedily, and a heavier set must hold
//! a vertex whose weight they do not cover. Only those vertices are branched on. With equal weights
//! that is the coloring bound of Tomita and Seki (2003), on bit sets as in San Segundo's BBMC;
//! splitting weights among classes follows Babel (1994).
//!
//! All arithmetic is on integers, and the stack is explicit so that a search can pause.

use trichrome_model::bit_matrix::{BitMatrix, members};

use crate::budget::Meter;
use crate::chromatic::tuning;

pub(super) enum SetSearchStep<Member> {
    /// A set above the floor, and its weight.
    Found(Vec<Member>, u64),
    Paused,
    /// Every maximal set above the highest floor has been found.
    Exhausted,
}

/// The search is fastest if the vertices with the most compatible others come first.
pub(super) struct MaxWeightSearch {
    compatible: BitMatrix,
    weights: Vec<u64>,
    floor: u64,
    chosen: Vec<usize>,
    weight: u64,
    /// For each depth, a row of the candidates and a row of those still to branch on.
    levels: Vec<u64>,
    is_started: bool,
    /// Whether sets that could still grow are wanted too.
    wants_every_set: bool,
    are_weights_equal: bool,
    /// The search among the candidates of `chosen`, where those are few enough for shorter rows,
    /// and which vertex each of its own is.
    inner: Option<Box<(Self, Vec<usize>)>>,
    // Scratch space for the bound.
    uncovered: Vec<u64>,
    open: Vec<u64>,
    class: Vec<usize>,
    residues: Vec<u64>,
}

impl MaxWeightSearch {
    pub(super) fn new(compatible: BitMatrix, weights: Vec<u64>) -> Self {
        debug_assert_eq!(weights.len(), compatible.side());
        let words = compatible.row_length();
        let mut levels = vec![0; 2 * words];
        (0..compatible.side()).for_each(|vertex| levels[vertex / 64] |= 1 << (vertex % 64));
        Self {
            floor: 0,
            chosen: Vec::new(),
            weight: 0,
            levels,
            is_started: false,
            wants_every_set: false,
            are_weights_equal: weights.iter().all(|&weight| weight > 0 && weight == weights[0]),
            inner: None,
            uncovered: vec![0; words],
            open: vec![0; words],
            class: Vec::new(),
            residues: weights.clone(),
            weights,
            compatible,
        }
    }

    /// Makes it find each set above the floor exactly once, maximal or not.
    pub(super) fn for_every_set(self) -> Self {
        Self { wants_every_set: true, ..self }
    }

    pub(super) fn into_weights(self) -> Vec<u64> {
        self.weights
    }

    /// The highest floor so far. Sets that weigh no more are passed over for good.
    pub(super) fn floor(&self) -> u64 {
        self.floor
    }

    /// Goes on to the next set that weighs more than `floor` and all earlier floors.
    pub(super) fn above(&mut self, floor: u64, meter: &mut Meter<'_>) -> SetSearchStep<usize> {
        self.floor = self.floor.max(floor);
        if !std::mem::replace(&mut self.is_started, true) {
            self.choose_branches(self.compatible.side(), meter);
        }
        let words = self.compatible.row_length();
        while !meter.is_spent() {
            if let Some((search, vertices)) = self.inner.as_deref_mut() {
                match search.above(self.floor.saturating_sub(self.weight), meter) {
                    SetSearchStep::Found(set, weight) => {
                        let set = set.into_iter().map(|at| vertices[at]);
                        let set = self.chosen.iter().copied().chain(set).collect();
                        return SetSearchStep::Found(set, self.weight + weight);
                    }
                    SetSearchStep::Paused => return SetSearchStep::Paused,
                    SetSearchStep::Exhausted => self.inner = None,
                }
            }
            let start = 2 * words * self.chosen.len();
            if self.levels.len() < start + 4 * words {
                self.levels.resize(start + 4 * words, 0);
            }
            let (candidates, rest) = self.levels[start..].split_at_mut(words);
            let (branches, deeper) = rest.split_at_mut(words);
            let Some(word) = branches.iter().rposition(|&word| word != 0) else {
                let Some(vertex) = self.chosen.pop() else { return SetSearchStep::Exhausted };
                self.weight -= self.weights[vertex];
                continue;
            };
            let bit = branches[word].ilog2();
            let vertex = 64 * word + bit as usize;
            branches[word] ^= 1 << bit;
            candidates[word] ^= 1 << bit;
            let mut count = 0;
            for ((next, &own), &row) in
                deeper.iter_mut().zip(&*candidates).zip(self.compatible.row(vertex))
            {
                *next = own & row;
                count += next.count_ones() as usize;
            }
            self.chosen.push(vertex);
            self.weight += self.weights[vertex];
            self.choose_branches(count, meter);
            if count >= tuning::SUBMATRIX_MIN_CANDIDATES
                && count <= 32 * words
                && self.weight <= self.floor
            {
                self.start_inner_search(meter);
            } else if (count == 0 || self.wants_every_set) && self.weight > self.floor {
                return SetSearchStep::Found(self.chosen.clone(), self.weight);
            }
        }
        SetSearchStep::Paused
    }

    /// Leaves the branches at this depth, if there are any, to an inner search.
    fn start_inner_search(&mut self, meter: &mut Meter<'_>) {
        let words = self.compatible.row_length();
        let (candidates, rest) = self.levels[2 * words * self.chosen.len()..].split_at_mut(words);
        if members(&rest[..words]).nth(tuning::SUBMATRIX_MIN_BRANCHES).is_some() {
            rest[..words].fill(0);
            let vertices: Vec<_> = members(candidates).collect();
            meter.charge(vertices.len().pow(2));
            let weights = vertices.iter().map(|&vertex| self.weights[vertex]).collect();
            let search = Self::new(self.compatible.among(&vertices), weights);
            let search = Self { wants_every_set: self.wants_every_set, ..search };
            self.inner = Some(Box::new((search, vertices)));
        }
    }

    /// Marks candidates to branch on, such that the others cannot lift the set above the floor.
    fn choose_branches(&mut self, count: usize, meter: &mut Meter<'_>) {
        let words = self.compatible.row_length();
        let (candidates, rest) = self.levels[2 * words * self.chosen.len()..].split_at_mut(words);
        let branches = &mut rest[..words];
        let (uncovered, open) = (&mut self.uncovered[..words], &mut self.open[..words]);
        branches.copy_from_slice(candidates);
        let mut room = self.floor.saturating_sub(self.weight);
        if self.are_weights_equal && (1..=4).contains(&words) {
            let remove = [
                remove_classes::<1>,
                remove_classes::<2>,
                remove_classes::<3>,
                remove_classes::<4>,
            ];
            remove[words - 1](&self.compatible, branches, room / self.weights[0]);
            return meter.charge(30 + 5 * count);
        }
        uncovered.copy_from_slice(candidates);
        members(candidates).for_each(|vertex| self.residues[vertex] = self.weights[vertex]);
        let mut visits = 4;
        while room > 0 {
            open.copy_from_slice(uncovered);
            self.class.clear();
            let mut share = room;
            for word in 0..words {
                while open[word] != 0 {
                    let bit = open[word].trailing_zeros();
                    let vertex = 64 * word + bit as usize;
                    open[word] ^= 1 << bit;
                    if self.residues[vertex] > room {
                        // It can no longer be covered, so it would only crowd others out.
                        uncovered[word] ^= 1 << bit;
                        continue;
                    }
                    share = share.min(self.residues[vertex]);
                    self.class.push(vertex);
                    let row = &self.compatible.row(vertex)[word..];
                    open[word..].iter_mut().zip(row).for_each(|(open, row)| *open &= !row);
                }
            }
            room -= share;
            visits += 1 + self.class.len();
            for &vertex in &self.class {
                self.residues[vertex] -= share;
                let covered = u64::from(self.residues[vertex] == 0) << (vertex % 64);
                uncovered[vertex / 64] ^= covered;
                branches[vertex / 64] ^= covered;
            }
        }
        meter.charge(visits * (12 + words));
    }
}

/// Takes so many `classes` of pairwise incompatible vertices out of `set`, greedily. The length
/// of a row is a constant here, so that the sets stay in registers.
fn remove_classes<const WORDS: usize>(compatible: &BitMatrix, set: &mut [u64], classes: u64) {
    let rows = compatible.words().as_chunks::<WORDS>().0;
    let mut rest: [u64; WORDS] = std::array::from_fn(|word| set[word]);
    for _ in 0..classes {
        let mut open = rest;
        for word in 0..WORDS {
            while open[word] != 0 {
                let row = &rows[64 * word + open[word].trailing_zeros() as usize];
                rest[word] ^= open[word] & open[word].wrapping_neg();
                open[word] &= open[word] - 1;
                (0..WORDS).for_each(|at| open[at] &= !row[at]);
            }
        }
        if rest == [0; WORDS] {
            break;
        }
    }
    set.copy_from_slice(&rest);
}
