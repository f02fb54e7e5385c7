//! Few requirements that meet every one of some sets, by branch and bound.
//!
//! The search branches on the set with the fewest requirements left. Its bound packs disjoint sets,
//! which need a requirement each, and cliques of pairs, which need all of their requirements but one.

use std::cmp::Reverse;
use std::collections::HashSet;

use indexmap::IndexSet;
use itertools::Itertools;

use super::requirement::Requirement;

/// Sets of requirements, none of them empty. Inside, a requirement goes by its place in `requirements`.
#[derive(Default)]
pub(super) struct SetFamily {
    requirements: IndexSet<Requirement>,
    sets: Vec<Vec<usize>>,
    /// For each requirement, the number of sets that hold it.
    frequencies: Vec<usize>,
    /// The sets of two, in both orders, and the same by their first requirement.
    pairs: HashSet<(usize, usize)>,
    partners: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Membership {
    Free,
    Taken,
    Refused,
}

/// The free requirements of one set. The last that was tried is taken, and those before are refused.
struct Branch {
    members: Vec<usize>,
    tried: usize,
}

impl SetFamily {
    pub(super) fn push(&mut self, set: &[Requirement]) {
        let set = set
            .iter()
            .map(|&requirement| self.requirements.insert_full(requirement).0)
            .collect_vec();
        self.frequencies.resize(self.requirements.len(), 0);
        self.partners.resize(self.requirements.len(), Vec::new());
        set.iter().for_each(|&member| self.frequencies[member] += 1);
        if let [u, v] = set[..] {
            for (from, to) in [(u, v), (v, u)] {
                self.pairs.insert((from, to));
                self.partners[from].push(to);
            }
        }
        self.sets.insert(self.sets.partition_point(|other| other.len() <= set.len()), set);
    }

    /// A hitting set that takes no search, and may not be a smallest one.
    pub(super) fn greedy_hitting_set(&self) -> Vec<Requirement> {
        let mut marks = self.no_marks();
        for set in &self.sets {
            if !is_hit(set, &marks) {
                let best = set.iter().max_by_key(|&&member| self.frequencies[member]);
                marks[*best.expect("no set is empty")] = Membership::Taken;
            }
        }
        self.taken(&marks)
    }

    /// No hitting set has fewer requirements.
    pub(super) fn lower_bound(&self) -> usize {
        self.still_needed(&self.no_marks())
    }

    /// A hitting set of at most `size` requirements, if there is one. `go_on` is asked at each node.
    pub(super) fn hitting_set<Interruption>(
        &self,
        size: usize,
        go_on: impl Fn() -> Result<(), Interruption>,
    ) -> Result<Option<Vec<Requirement>>, Interruption> {
        let (mut marks, mut branches) = (self.no_marks(), Vec::<Branch>::new());
        loop {
            go_on()?;
            if branches.len() + self.still_needed(&marks) <= size {
                let missed = self.sets.iter().filter(|set| !is_hit(set, &marks));
                let Some(set) = missed.min_by_key(|set| free(set, &marks).count()) else {
                    return Ok(Some(self.taken(&marks)));
                };
                let members = free(set, &marks).sorted_by_key(|&v| Reverse(self.frequencies[v]));
                branches.push(Branch { members: members.collect(), tried: 0 });
            }
            loop {
                let Some(branch) = branches.last_mut() else { return Ok(None) };
                if let Some(&last) = branch.members[..branch.tried].last() {
                    marks[last] = Membership::Refused;
                }
                if let Some(&next) = branch.members.get(branch.tried) {
                    marks[next] = Membership::Taken;
                    branch.tried += 1;
                    break;
                }
                branch.members.iter().for_each(|&member| marks[member] = Membership::Free);
                branches.pop();
            }
        }
    }

    /// A lower bound on the requirements yet to be taken, which is 0 only if every set is hit.
    fn still_needed(&self, marks: &[Membership]) -> usize {
        let (mut packed, mut needed) = (vec![false; marks.len()], 0);
        for set in self.sets.iter().filter(|set| !is_hit(set, marks)) {
            if free(set, marks).any(|member| packed[member]) {
                continue;
            }
            let mut members = free(set, marks).collect_vec();
            needed += 1;
            if set.len() == 2 && members.len() == 2 {
                for other in free(&self.partners[set[0]], marks).filter(|&other| !packed[other]) {
                    if members.iter().all(|&member| self.pairs.contains(&(member, other))) {
                        members.push(other);
                        needed += 1;
                    }
                }
            }
            members.into_iter().for_each(|member| packed[member] = true);
        }
        needed
    }

    fn no_marks(&self) -> Vec<Membership> {
        vec![Membership::Free; self.requirements.len()]
    }

    fn taken(&self, marks: &[Membership]) -> Vec<Requirement> {
        marks
            .iter()
            .positions(|&mark| mark == Membership::Taken)
            .map(|at| self.requirements[at])
            .collect()
    }
}

fn is_hit(set: &[usize], marks: &[Membership]) -> bool {
    set.iter().any(|&member| marks[member] == Membership::Taken)
}

fn free(set: &[usize], marks: &[Membership]) -> impl Iterator<Item = usize> {
    set.iter().copied().filter(|&member| marks[member] == Membership::Free)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hitting_set_is_found_at_the_size_that_brute_force_finds_and_no_smaller() {
        let mut random = fastrand::Rng::with_seed(1);
        let rules = || (0..9).map(Requirement::Rule);
        for _ in 0..500 {
            let (count, longest) = (random.usize(1..25), random.usize(2..6));
            let draw = |_| {
                let size = if random.u8(..) < 10 { 1 } else { random.usize(2..=longest) };
                random.choose_multiple(rules(), size)
            };
            let sets = (0..count).map(draw).collect_vec();
            let hits =
                |all: &Vec<Requirement>| sets.iter().all(|set| set.iter().any(|v| all.contains(v)));
            let least = rules().powerset().find(hits).unwrap().len();

            let mut family = SetFamily::default();
            sets.iter().for_each(|set| family.push(set));
            let within = |size| family.hitting_set(size, || Ok::<_, ()>(())).unwrap();
            assert!(within(least).is_some_and(|found| found.len() == least && hits(&found)));
            assert_eq!(within(least - 1), None);
            assert!(family.lower_bound() <= least && hits(&family.greedy_hitting_set()));
        }
    }
}
