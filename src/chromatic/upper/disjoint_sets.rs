//! As many disjoint sets as local search finds among those given.
//!
//! A step takes a random set through a vertex that no chosen set has. It replaces the chosen sets that
//! it overlaps if there is at most one, and now and then if there are two.

use fastrand::Rng;
use itertools::Itertools;

use super::sparse_set::SparseSet;
use crate::budget::Meter;
use crate::chromatic::tuning;

/// Chooses among `sets` of numbers below `bound`, with at most so much `work`.
pub(super) fn most_disjoint<'a>(
    sets: &'a [Vec<usize>],
    bound: usize,
    work: u64,
    random: &mut Rng,
    meter: &mut Meter<'_>,
) -> Vec<&'a [usize]> {
    let (mut through, mut free) = (vec![Vec::new(); bound], SparseSet::new(bound));
    for (index, set) in sets.iter().enumerate() {
        set.iter().for_each(|&vertex| through[vertex].push(index));
    }
    (0..bound).filter(|&vertex| !through[vertex].is_empty()).for_each(|vertex| free.insert(vertex));
    let (mut owners, mut overlapped) = (vec![None; bound], Vec::new());
    let (mut best, mut count, mut most) = (Vec::new(), 0, 0);
    let limit = meter.used() + work.min(tuning::DISJOINT_WORK_PER_SET * sets.len() as u64);
    while let Some(vertex) = free.pick(random) {
        let index = through[vertex][random.usize(..through[vertex].len())];
        let allowed = 1 + usize::from(random.u32(..tuning::DISJOINT_LOSS_ODDS) == 0);
        overlapped.clear();
        for owner in sets[index].iter().filter_map(|&member| owners[member]) {
            if overlapped.len() > allowed {
                break;
            } else if !overlapped.contains(&owner) {
                overlapped.push(owner);
            }
        }
        if overlapped.len() <= allowed {
            for &member in overlapped.iter().flat_map(|&owner| &sets[owner]) {
                owners[member] = None;
                free.insert(member);
            }
            for &member in &sets[index] {
                owners[member] = Some(index);
                free.remove(member);
            }
            count = count + 1 - overlapped.len();
            meter.charge(8 * sets[index].len());
        }
        if count > most {
            best.clone_from(&owners);
            most = count;
        }
        if meter.is_spent_after(25) || meter.used() >= limit {
            break;
        }
    }
    best.into_iter().flatten().unique().map(|index: usize| &sets[index][..]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;

    #[test]
    fn it_finds_the_partition_that_is_hidden_among_other_sets() {
        let (random, budget) = (&mut Rng::with_seed(1), Budget::default());
        let mut sets = (0..60).map(|_| random.choose_multiple(0..30, 3)).collect_vec();
        sets.extend((0..10).map(|first| vec![first, first + 10, first + 20]));
        let chosen = most_disjoint(&sets, 30, u64::MAX, random, &mut Meter::new(&budget));
        assert!(chosen.concat().into_iter().sorted().eq(0..30));
    }
}
