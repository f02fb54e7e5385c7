//! All that propagates, and the loop that runs it until nothing has anything to add.

use super::bits::{Colors, Set, each};
use super::clauses::{ClauseList, SetLiteral};
use super::propagator::Propagator;
use super::relation::Supports;
use super::store::{Cause, DeadEnd, Propagated, Store};
use super::tuning;

/// The relations in which one vertex is the first: the second vertex, and the index of the table. The
/// table for the other direction is at the index that differs in the lowest bit.
pub(super) type Related = Vec<(usize, usize)>;

pub(super) struct Network<const WORDS: usize> {
    pub(super) store: Store<WORDS>,
    pub(super) clauses: ClauseList,
    related: Vec<Related>,
    pub(super) supports: Vec<Supports>,
    pub(super) propagators: Vec<Propagator<WORDS>>,
    /// The propagators that are run, in order.
    active: Vec<Active>,
    /// For each vertex, the places in that list of those that read it. If there are more than a set can
    /// hold, a place also stands for those that are a multiple of its capacity later.
    readers: Vec<Set<WORDS>>,
    /// The places of those that take more than a cheap run.
    costly: Set<WORDS>,
    /// The places of those that have yet to see some of the first `seen_events` of the trail.
    pending: Set<WORDS>,
    seen_events: usize,
    /// What a filter works on.
    domains: Vec<Colors>,
    required: Vec<Colors>,
}

/// A propagator that is run, and what it has achieved since it was activated.
struct Active {
    index: usize,
    runs: u64,
    /// A run that removes a color counts once, and one that finds a dead end four times.
    successes: u64,
}

impl<const WORDS: usize> Network<WORDS> {
    pub(super) fn new(
        store: Store<WORDS>,
        (related, supports): (Vec<Related>, Vec<Supports>),
    ) -> Self {
        let (propagators, active, domains, required) = Default::default();
        let (clauses, readers) = (ClauseList::new(related.len()), vec![Set::EMPTY; related.len()]);
        Self {
            store,
            clauses,
            related,
            supports,
            propagators,
            active,
            readers,
            costly: Set::EMPTY,
            pending: Set::EMPTY,
            seen_events: 0,
            domains,
            required,
        }
    }

    /// Adds `propagators` and activates all. Every one is run at the next propagation.
    pub(super) fn extend(&mut self, propagators: Vec<Propagator<WORDS>>) {
        self.propagators.extend(propagators);
        let longest = self.propagators.iter().map(|it| it.vertices.len()).max().unwrap_or(0);
        (self.domains, self.required) = (vec![0; longest], vec![0; longest]);
        self.store.changed = (0..self.related.len()).collect();
        self.activate((0..self.propagators.len()).collect());
    }

    /// Stops running the implied propagators that seldom succeed, for their size.
    pub(super) fn drop_idle(&mut self) {
        let is_useful = |&&Active { index, runs, successes }: &&Active| {
            let Propagator { is_implied, vertices, filter, .. } = &self.propagators[index];
            !is_implied
                || successes * tuning::WORK_PER_SUCCESS >= runs * filter.cost(vertices.len()) as u64
        };
        self.activate(self.active.iter().filter(is_useful).map(|it| it.index).collect());
    }

    fn activate(&mut self, indices: Vec<usize>) {
        self.readers.fill(Set::EMPTY);
        self.costly = Set::EMPTY;
        for (place, &index) in indices.iter().enumerate() {
            let place = Set::of(place % Set::<WORDS>::CAPACITY);
            let Propagator { filter, vertices, .. } = &self.propagators[index];
            vertices.iter().for_each(|&vertex| self.readers[vertex] |= place);
            self.costly |= place.only_if(filter.cost(vertices.len()) > tuning::CHEAP_RUN);
        }
        self.active =
            indices.into_iter().map(|index| Active { index, runs: 0, successes: 0 }).collect();
    }

    /// Adds a clause for good, before any decision.
    pub(super) fn require(&mut self, literals: &[SetLiteral]) -> Propagated {
        let is_open = |it: &&SetLiteral| self.store.domains()[it.vertex as usize] & it.colors != 0;
        let open: Vec<_> = literals.iter().filter(is_open).copied().collect();
        let cause = self.clauses.add(&open, 0);
        match open[..] {
            [] => Err(DeadEnd::Violated(cause)),
            [only] => self.store.restrict(only.vertex as usize, only.colors, cause),
            _ => Ok(()),
        }
    }

    /// How strongly each vertex is constrained, before any dead end has told more.
    pub(super) fn first_weights(&self) -> Vec<f32> {
        let mut weights: Vec<_> =
            self.related.iter().map(|all| 1.0 + all.len() as f32 / 2.0).collect();
        for Propagator { vertices, .. } in &self.propagators {
            vertices.iter().for_each(|&vertex| weights[vertex] += 2.0 / vertices.len() as f32);
        }
        weights
    }

    /// Runs the cheaper kinds of reasoning first.
    pub(super) fn propagate(&mut self) -> Propagated {
        let readers = self.store.changed.iter().map(|vertex| self.readers[vertex]);
        self.pending = readers.fold(Set::EMPTY, |all, own| all | own);
        self.seen_events = self.store.trail.len();
        loop {
            self.store.examine_houses()?;
            for vertex in self.store.changed.take().iter() {
                for &(other, table) in &self.related[vertex] {
                    let kept = self.supports[table].of(self.store.domains()[vertex]);
                    let cause = Cause::Relation { other: vertex as u16, table: table as u32 ^ 1 };
                    self.store.restrict(other, kept, cause)?;
                }
                self.store.work += 10 + 5 * self.related[vertex].len();
                self.clauses.propagate(vertex, &mut self.store)?;
            }
            if !self.store.changed.is_empty() {
                continue;
            }
            self.wake_readers();
            // The cheap propagators all have a turn. A costly one waits until they are finished.
            let mut turn = self.pending - self.costly;
            if turn.is_empty() {
                let Some(first) = self.pending.iter().next() else { return Ok(()) };
                turn = Set::of(first);
            }
            for mut place in turn.iter() {
                self.pending.remove(place);
                while let Some(&Active { index, .. }) = self.active.get(place) {
                    let length = self.store.trail.len();
                    let result = self.run(index);
                    let active = &mut self.active[place];
                    active.runs += 1;
                    active.successes += if result.is_err() {
                        4
                    } else {
                        u64::from(self.store.trail.len() > length)
                    };
                    result?;
                    place += Set::<WORDS>::CAPACITY;
                }
            }
        }
    }

    /// Makes the readers of the vertices that have changed pending.
    #[inline]
    fn wake_readers(&mut self) {
        let events = self.store.trail[self.seen_events..].iter();
        self.pending |= events.fold(Set::EMPTY, |all, it| all | self.readers[it.vertex as usize]);
        self.seen_events = self.store.trail.len();
    }

    /// Runs the propagator at `index`.
    #[inline]
    fn run(&mut self, index: usize) -> Propagated {
        let (store, cause) = (&mut self.store, Cause::Propagator(index as u32));
        let Propagator { filter, vertices, parts, .. } = &mut self.propagators[index];
        let (domains, required) =
            (&mut self.domains[..vertices.len()], &mut self.required[..parts.len()]);
        domains.iter_mut().zip(&*vertices).for_each(|(domain, &it)| *domain = store.domains()[it]);
        store.work += filter.cost(vertices.len());
        required.iter_mut().for_each(|it| *it = 0);
        filter.run(domains, required).map_err(|_| DeadEnd::Violated(cause))?;
        if vertices
            .iter()
            .zip(&*domains)
            .fold(0, |lost, (&it, kept)| lost | store.domains()[it] & !kept)
            != 0
        {
            vertices
                .iter()
                .zip(domains)
                .try_for_each(|(&it, kept)| store.restrict(it, *kept, cause))?;
        }
        for (&part, &colors) in parts.iter().zip(&*required) {
            each(colors).try_for_each(|color| store.require(color, part, cause))?;
        }
        self.store.color_singles()?;
        self.wake_readers();
        Ok(())
    }
}
