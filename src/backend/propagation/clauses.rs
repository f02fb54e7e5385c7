//! Clauses over sets of colors: "this vertex takes one of these colors, or that vertex one of those".
//!
//! One such literal stands for many Boolean ones, so the clauses are short, and one prunes as soon as
//! all but one of its *vertices* fail it (Jain, O'Mahony and Sellmann, CP 2010). As in a SAT solver,
//! a clause is looked at only when one of its first two literals, which it watches, becomes false.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use super::bits::Colors;
use super::store::{Cause, DeadEnd, Propagated, Store};

/// The statement that `vertex` takes one of `colors`.
#[derive(Clone, Copy, Debug)]
pub(super) struct SetLiteral {
    pub(super) vertex: u32,
    pub(super) colors: Colors,
}

impl SetLiteral {
    pub(super) fn new(vertex: usize, colors: Colors) -> Self {
        Self { vertex: vertex as u32, colors }
    }
}

#[derive(Clone)]
struct Clause {
    literals: Range<u32>,
    /// The number of levels that its literals came from. It is 0 if the clause must never be forgotten.
    glue: u32,
    /// How many clauses had been added when it last took part in a dead end.
    last_used: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    colors: Colors,
    clause: u32,
    /// Another literal of the clause. While that is true, the clause needs no look.
    blocker: SetLiteral,
}

pub(super) struct ClauseList {
    clauses: Vec<Clause>,
    literals: Vec<SetLiteral>,
    /// For each vertex, the clauses that watch a literal of it.
    watches: Vec<Vec<Watch>>,
    added: u32,
}

impl ClauseList {
    pub(super) fn new(vertex_count: usize) -> Self {
        Self {
            clauses: Vec::new(),
            literals: Vec::new(),
            watches: vec![Vec::new(); vertex_count],
            added: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.clauses.len()
    }

    pub(super) fn get(&self, clause: u32) -> &[SetLiteral] {
        let Range { start, end } = self.clauses[clause as usize].literals;
        &self.literals[start as usize..end as usize]
    }

    pub(super) fn mark_used(&mut self, clause: u32) {
        self.clauses[clause as usize].last_used = self.added;
    }

    /// Adds a clause with a vertex of its own in each literal. The first two must be the last to have
    /// become false, if any is.
    pub(super) fn add(&mut self, literals: &[SetLiteral], glue: u32) -> Cause {
        let (index, start) = (self.clauses.len() as u32, self.literals.len() as u32);
        self.literals.extend(literals);
        self.added = self.added.wrapping_add(1);
        self.clauses.push(Clause {
            literals: start..self.literals.len() as u32,
            glue,
            last_used: self.added,
        });
        if let [first, second, ..] = *literals {
            for (own, blocker) in [(first, second), (second, first)] {
                self.watches[own.vertex as usize].push(Watch {
                    colors: own.colors,
                    clause: index,
                    blocker,
                });
            }
        }
        Cause::Clause(index)
    }

    /// Looks at the clauses whose watched literal of `vertex` is false.
    #[inline]
    pub(super) fn propagate<const WORDS: usize>(
        &mut self,
        vertex: usize,
        store: &mut Store<WORDS>,
    ) -> Propagated {
        let (domain, mut at) = (store.domains()[vertex], 0);
        store.work += 2 * self.watches[vertex].len();
        loop {
            let domains = store.domains();
            let is_true = |it: SetLiteral| domains[it.vertex as usize] & !it.colors == 0;
            let needs_look = |watch: &Watch| (watch.colors & domain == 0) & !is_true(watch.blocker);
            let Some(skipped) = self.watches[vertex][at..].iter().position(needs_look) else {
                return Ok(());
            };
            at += skipped;
            let clause = self.watches[vertex][at].clause;
            let Range { start, end } = self.clauses[clause as usize].literals;
            let literals = &mut self.literals[start as usize..end as usize];
            if literals[0].vertex as usize == vertex {
                literals.swap(0, 1);
            }
            let other = literals[0];
            let is_open = |it: &SetLiteral| domains[it.vertex as usize] & it.colors != 0;
            let replacement =
                if is_true(other) { None } else { literals[2..].iter().position(is_open) };
            store.work += 30;
            if let Some(found) = replacement {
                literals.swap(1, found + 2);
                self.watches[vertex].swap_remove(at);
                let watch = Watch { colors: literals[1].colors, clause, blocker: other };
                self.watches[literals[1].vertex as usize].push(watch);
                continue;
            }
            self.watches[vertex][at].blocker = other;
            at += 1;
            if store.domains()[other.vertex as usize] & other.colors == 0 {
                return Err(DeadEnd::Violated(Cause::Clause(clause)));
            }
            store.restrict(other.vertex as usize, other.colors, Cause::Clause(clause))?;
        }
    }

    /// Forgets the less useful half of the clauses that no event of `store` rests on.
    pub(super) fn reduce<const WORDS: usize>(&mut self, store: &mut Store<WORDS>) {
        let mut is_kept = self.clauses.iter().map(|clause| clause.glue == 0).collect_vec();
        let candidates = (0..self.len()).filter(|&at| !is_kept[at]);
        let rank = |&at: &usize| (self.clauses[at].glue, Reverse(self.clauses[at].last_used));
        let ranked = candidates.sorted_unstable_by_key(rank);
        let half = ranked.len() / 2;
        ranked.take(half).for_each(|at| is_kept[at] = true);
        for event in &store.trail {
            if let Cause::Clause(clause) = event.cause {
                is_kept[clause as usize] = true;
            }
        }
        let old = std::mem::replace(self, Self::new(self.watches.len()));
        let mut causes = vec![Cause::Decision; old.len()];
        for (at, clause) in old.clauses.iter().enumerate().filter(|(at, _)| is_kept[*at]) {
            causes[at] = self.add(old.get(at as u32), clause.glue);
            self.clauses.last_mut().expect("it was just added").last_used = clause.last_used;
        }
        self.added = old.added;
        for event in &mut store.trail {
            if let Cause::Clause(clause) = event.cause {
                event.cause = causes[clause as usize];
            }
        }
    }
}
