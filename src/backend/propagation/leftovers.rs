//! The law of leftovers. Some disjoint houses hold each color as often as there are houses, and so do
//! as many others. What the first have outside the second therefore holds the same colors, equally
//! often, as what the second have outside the first.

use itertools::Itertools;

use super::bits::{Colors, Set, is_single};
use super::filtered::{Filtered, ensure};
use super::store::Structure;

/// Two sets of vertices that hold the same colors equally often.
pub(super) struct Leftovers<const WORDS: usize> {
    pub(super) sides: [Set<WORDS>; 2],
}

/// The runs of disjoint houses in the order of their list: in a puzzle, its rows, its columns and its
/// regions.
pub(super) fn families<const WORDS: usize>(houses: &[Set<WORDS>]) -> Vec<&[Set<WORDS>]> {
    let mut covered = houses.first().copied().unwrap_or(Set::EMPTY);
    let is_disjoint = |_: &Set<WORDS>, &next: &Set<WORDS>| {
        let is_disjoint = (covered & next).is_empty();
        covered = if is_disjoint { covered | next } else { next };
        is_disjoint
    };
    houses.chunk_by(is_disjoint).collect()
}

impl<const WORDS: usize> Leftovers<WORDS> {
    /// Compares each run of houses with those of a later family that it overlaps most. It keeps
    /// the leftovers that have at `most` so many vertices on a side.
    pub(super) fn find(structure: &Structure<WORDS>, most: usize) -> Vec<Self> {
        let (mut found, color_count) = (Vec::new(), structure.color_count);
        for [lines, regions] in families(&structure.houses).into_iter().array_combinations() {
            let overlaps = lines.iter().cartesian_product(regions).map(|(&a, &b)| (a & b).size());
            let overlaps = overlaps.collect_vec();
            if overlaps.iter().all(|&overlap| overlap <= 1) {
                continue;
            }
            for start in 0..lines.len() {
                let (mut run, mut inside) = (Set::EMPTY, vec![0; regions.len()]);
                // A run that ends the family leaves the same as the run before it.
                for (count, line) in (1..=regions.len()).zip(start..lines.len() - 1) {
                    run |= lines[line];
                    let added = &overlaps[line * regions.len()..];
                    inside.iter_mut().zip(added).for_each(|(sum, added)| *sum += added);
                    // Each region leaves over at least its smaller part.
                    if inside.iter().map(|&it| it.min(color_count - it)).sum::<usize>() > 2 * most {
                        continue;
                    }
                    let nearest = (0..regions.len()).k_largest_by_key(count, |&it| inside[it]);
                    let others = nearest.fold(Set::EMPTY, |all, region| all | regions[region]);
                    if (1..=most).contains(&(run - others).size()) {
                        found.push([run - others, others - run]);
                    }
                }
            }
        }
        found.into_iter().unique().map(|sides| Self { sides }).collect()
    }

    /// If one side is a clique, the colors of the other differ too. If each is one vertex, they have
    /// the same neighbors.
    pub(super) fn add_edges(&self, neighbors: &mut [Set<WORDS>]) {
        for (own, other) in [(0, 1), (1, 0)] {
            let clique = self.sides[own];
            let common =
                clique.iter().map(|it| neighbors[it]).reduce(|a, b| a & b).unwrap_or(Set::EMPTY);
            let is_clique =
                clique.iter().all(|it| (clique - neighbors[it]).iter().all(|lone| lone == it));
            for vertex in self.sides[other].iter() {
                let mut added = if is_clique { self.sides[other] } else { Set::EMPTY };
                added.remove(vertex);
                added |= common;
                (added - neighbors[vertex]).iter().for_each(|it| neighbors[it].insert(vertex));
                neighbors[vertex] |= added;
            }
        }
    }
}

/// Narrows the `domains` of both sides, which are its two halves. Each side must use the colors that
/// are placed on the other.
pub(super) fn filter(domains: &mut [Colors], required: &mut [Colors]) -> Filtered {
    /// The colors that a side has left at least once and twice, and has placed once and twice.
    #[derive(Clone, Copy, Default)]
    struct Counts {
        left: Colors,
        left_twice: Colors,
        placed: Colors,
        placed_twice: Colors,
    }
    let count = |side: &[Colors]| {
        side.iter().fold(Counts::default(), |so_far, &domain| {
            let single = if is_single(domain) { domain } else { 0 };
            Counts {
                left: so_far.left | domain,
                left_twice: so_far.left_twice | so_far.left & domain,
                placed: so_far.placed | single,
                placed_twice: so_far.placed_twice | so_far.placed & single,
            }
        })
    };
    let (first, second) = domains.split_at_mut(domains.len() / 2);
    let counts = [count(first), count(second)];
    for (at, side) in [first, second].into_iter().enumerate() {
        let (own, other) = (counts[at], counts[1 - at]);
        ensure(other.placed & !own.left | other.placed_twice & !own.left_twice == 0)?;
        // A color that is placed as often as the other side can have it is used up.
        let available = other.left & !(own.placed & !other.left_twice);
        side.iter_mut().for_each(|it| *it &= if is_single(*it) { other.left } else { available });
        required[at] = other.placed & !own.placed;
    }
    ensure(!domains.contains(&0))
}
