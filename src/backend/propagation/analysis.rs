//! Learns a clause from a dead end, as a SAT solver does, with explanations made only when they are
//! needed (lazy clause generation: Ohrimenko, Stuckey and Codish, Constraints 2009).
//!
//! A dead end is blamed on some lost colors. Going back along the trail, the latest of them is
//! replaced by the losses that caused it, until those of the last level all belong to one vertex. The
//! clause then says that some vertex takes one of its blamed colors.

use super::bits::{Colors, Set, is_single};
use super::clauses::SetLiteral;
use super::network::Network;
use super::propagator::Filter;
use super::store::{Cause, DeadEnd, Event};

/// A clause that is false now. At the end of `level`, only its first literal is not.
pub(super) struct Learned {
    pub(super) literals: Vec<SetLiteral>,
    pub(super) level: usize,
    pub(super) glue: u32,
}

pub(super) struct Analysis<const WORDS: usize> {
    /// For each vertex, the colors whose loss is blamed.
    blamed: Vec<Colors>,
    /// The vertices that have been blamed at any point, and the colors that they were blamed for having
    /// or lacking.
    involved: Set<WORDS>,
    touched: Vec<Colors>,
    /// The domains at the point of the trail that has been reached.
    domains: Vec<Colors>,
    /// For each vertex, the losses that follow from the blamed ones so far.
    implied: Vec<Colors>,
    causes: Vec<SetLiteral>,
    narrow: Vec<Colors>,
    widest: Vec<Colors>,
}

impl<const WORDS: usize> Analysis<WORDS> {
    pub(super) fn new(vertex_count: usize) -> Self {
        let (causes, narrow, widest) = Default::default();
        let zeros = || vec![0; vertex_count];
        Self {
            blamed: zeros(),
            involved: Set::EMPTY,
            touched: zeros(),
            domains: zeros(),
            implied: zeros(),
            causes,
            narrow,
            widest,
        }
    }

    /// Returns `None` if the dead end needs no decision, so that there is no solution left.
    pub(super) fn learn(
        &mut self,
        network: &mut Network<WORDS>,
        dead_end: DeadEnd,
    ) -> Option<Learned> {
        self.involved
            .take()
            .iter()
            .for_each(|vertex| (self.blamed[vertex], self.touched[vertex]) = (0, 0));
        self.domains.copy_from_slice(network.store.domains());
        self.causes.clear();
        let (mut at, mut level) = (network.store.trail.len(), network.store.level());
        match dead_end {
            DeadEnd::NoColor => self
                .causes
                .push(SetLiteral { vertex: network.store.trail[at - 1].vertex, colors: !0 }),
            DeadEnd::Violated(cause) => _ = self.explain(network, cause, None),
        }
        // The vertices with a blamed loss in `level`.
        let mut latest = Set::<WORDS>::EMPTY;
        let last_vertex = loop {
            let store = &network.store;
            let (first, before) = (store.domains_at(0), store.domains_at(level.checked_sub(1)?));
            for SetLiteral { vertex, colors } in self.causes.drain(..) {
                let (vertex, colors) = (vertex as usize, colors & first[vertex as usize]);
                debug_assert_eq!(self.domains[vertex] & colors, 0, "a blamed color is not lost");
                self.blamed[vertex] |= colors;
                self.touched[vertex] |= if is_single(first[vertex] & !colors) {
                    first[vertex] & !colors
                } else {
                    colors
                };
                self.involved |= Set::of(vertex).only_if(colors != 0);
                latest |= Set::of(vertex).only_if(colors & before[vertex] != 0);
            }
            if latest.is_empty() {
                level -= 1;
                let before = store.domains_at(level.checked_sub(1)?);
                latest =
                    self.involved.iter().filter(|&it| self.blamed[it] & before[it] != 0).collect();
                continue;
            }
            let (event, vertex) = loop {
                at -= 1;
                let (event, vertex) = (store.trail[at], store.trail[at].vertex as usize);
                self.domains[vertex] |= event.lost;
                if self.blamed[vertex] & event.lost != 0 {
                    break (event, vertex);
                }
            };
            if latest == Set::of(vertex) && self.domains[vertex] != event.lost {
                break vertex;
            }
            let before = before[vertex];
            let explained =
                self.explain(network, event.cause, Some((vertex, self.blamed[vertex], event.lost)));
            self.blamed[vertex] &= !explained;
            latest -= Set::of(vertex).only_if(self.blamed[vertex] & before == 0);
            network.store.work += 50;
        };
        self.minimize(network, at);
        Some(self.clause(network, last_vertex, level))
    }

    /// Each vertex that the last analysis came across, with its colors that mattered.
    pub(super) fn touched(&self) -> impl Iterator<Item = (usize, Colors)> {
        self.involved.iter().map(|vertex| (vertex, self.touched[vertex]))
    }

    /// Lists the losses from which `cause` draws a dead end, or else the `loss` of a vertex: its
    /// blamed colors, and those that it lost by this cause. Returns the colors that the losses explain.
    fn explain(
        &mut self,
        network: &mut Network<WORDS>,
        cause: Cause,
        loss: Option<(usize, Colors, Colors)>,
    ) -> Colors {
        let (vertex, blamed, lost) = loss.unwrap_or((usize::MAX, 0, 0));
        let Cause::Propagator(index) = cause else {
            if let Cause::Clause(clause) = cause {
                network.clauses.mark_used(clause);
            }
            let mut list = |literal| {
                self.causes.push(literal);
                true
            };
            return simple_causes(network, cause, vertex, blamed & lost, &mut list).unwrap_or(0);
        };
        // The propagator is asked why the vertex could not have had one of these colors.
        let (store, propagator, assumed) =
            (&mut network.store, &mut network.propagators[index as usize], blamed & lost);
        let neighbors = store.structure.neighbors.get(vertex).filter(|_| is_single(assumed));
        let widest = |&other: &usize| match other == vertex {
            true => assumed,
            false if neighbors.is_some_and(|all| all.contains(other)) => {
                store.domains_at(0)[other] & !assumed
            }
            false => store.domains_at(0)[other],
        };
        self.widest.clear();
        self.widest.extend(propagator.vertices.iter().map(widest));
        self.narrow.clear();
        self.narrow.extend(
            propagator
                .vertices
                .iter()
                .zip(&self.widest)
                .map(|(&it, widest)| self.domains[it] & widest),
        );
        if let Some(empty) = self.narrow.iter().position(|&domain| domain == 0) {
            self.causes.push(SetLiteral {
                vertex: propagator.vertices[empty] as u32,
                colors: self.widest[empty],
            });
            return assumed;
        }
        if let Filter::Automaton(automaton) = &mut propagator.filter {
            automaton.widen(&mut self.narrow, &self.widest);
            store.work += 5 * automaton.arc_count();
        }
        let losses = propagator.vertices.iter().zip(self.widest.iter().zip(&self.narrow));
        self.causes.extend(losses.map(|(&it, (widest, narrow))| SetLiteral {
            vertex: it as u32,
            colors: widest & !narrow,
        }));
        assumed
    }

    /// Takes the blame off the losses before the event at `end` that follow from other blamed ones.
    fn minimize(&mut self, network: &mut Network<WORDS>, end: usize) {
        let first = network.store.domains_at(0);
        self.domains.copy_from_slice(first);
        self.implied.iter_mut().zip(first).for_each(|(implied, first)| *implied = !first);
        for &Event { vertex, lost, cause } in &network.store.trail[..end] {
            let (vertex, implied) = (vertex as usize, &self.implied);
            let follows = match cause {
                Cause::Decision => None,
                Cause::Propagator(index) => {
                    let vertices = &network.propagators[index as usize].vertices;
                    vertices
                        .iter()
                        .all(|&it| it == vertex || self.domains[it] | implied[it] == !0)
                        .then_some(lost)
                }
                _ => simple_causes(network, cause, vertex, lost, &mut |it| {
                    it.colors & !implied[it.vertex as usize] == 0
                }),
            };
            self.domains[vertex] &= !lost;
            self.implied[vertex] |= follows.unwrap_or(self.blamed[vertex] & lost);
            self.blamed[vertex] &= !follows.map_or(0, |_| lost);
        }
        network.store.work += 12 * end;
    }

    /// The clause of the blamed colors. Only those of `last_vertex` were lost in `last_level`.
    fn clause(&self, network: &Network<WORDS>, last_vertex: usize, last_level: usize) -> Learned {
        let literal =
            |vertex: usize| SetLiteral { vertex: vertex as u32, colors: self.blamed[vertex] };
        let mut literals = vec![literal(last_vertex)];
        let (mut levels, mut highest) = (Set::<WORDS>::EMPTY, 0);
        for vertex in self.involved.iter().filter(|&it| it != last_vertex && self.blamed[it] != 0) {
            let is_open =
                |&level: &usize| network.store.domains_at(level)[vertex] & self.blamed[vertex] != 0;
            let level = (0..last_level).rfind(is_open).map_or(0, |open| open + 1);
            levels.insert(level % Set::<WORDS>::CAPACITY);
            literals.push(literal(vertex));
            if level > highest {
                let last = literals.len() - 1;
                literals.swap(1, last);
                highest = level;
            }
        }
        Learned { literals, level: highest, glue: levels.size() as u32 + 1 }
    }
}

/// Shows `accept` the losses from which a `cause` other than a propagator takes the colors `lost` from
/// `vertex`, or draws a dead end if that is no vertex. If it accepts them all, returns all colors that
/// they take from the vertex.
#[inline]
fn simple_causes<const WORDS: usize>(
    network: &Network<WORDS>,
    cause: Cause,
    vertex: usize,
    lost: Colors,
    accept: &mut impl FnMut(SetLiteral) -> bool,
) -> Option<Colors> {
    let structure = &network.store.structure;
    match cause {
        Cause::Neighbor(other) => {
            accept(SetLiteral { vertex: other.into(), colors: !lost }).then_some(lost)
        }
        Cause::House { house, color } => {
            let (house, colors) = (structure.houses[usize::from(house)], 1 << color);
            let (others, explained) = match lost {
                0 => (house, 0),
                _ if lost == colors => (house - structure.neighbors[vertex], colors),
                _ => (house - Set::of(vertex), !colors),
            };
            others
                .iter()
                .all(|it| accept(SetLiteral { vertex: it as u32, colors }))
                .then_some(explained)
        }
        Cause::Relation { other, table } => {
            let colors = network.supports[table as usize].of(lost);
            accept(SetLiteral { vertex: other.into(), colors })
                .then(|| !network.supports[table as usize ^ 1].of(!colors))
        }
        Cause::Clause(clause) => {
            network.clauses.get(clause).iter().try_fold(0, |explained, &it| {
                if it.vertex as usize == vertex {
                    Some(!it.colors)
                } else {
                    accept(it).then_some(explained)
                }
            })
        }
        Cause::Decision | Cause::Propagator(_) => None,
    }
}
