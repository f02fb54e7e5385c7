//! The search: decide, propagate, and at a dead end either learn or backtrack.
//!
//! Learning pays where dead ends have short explanations, as with relations, automata and houses. A sum
//! blames all that its vertices have lost, so where sums do most of the work, plain backtracking is
//! several times as fast. Each restart chooses anew between the two.
//!
//! Backtracking takes the *second branch* of the last decision that has one left. The decisions up to
//! the last second branch record what has been searched, so nothing jumps back beyond them, and a
//! restart first turns them into clauses (Lecoutre, Sais, Tabary and Vidal, IJCAI 2007). Solutions are
//! left by backtracking too, so listing them takes no memory.

use trichrome_model::{Color, Instance};

use super::analysis::Analysis;
use super::bits::{Colors, lowest};
use super::branching::Branching;
use super::build;
use super::clauses::SetLiteral;
use super::network::Network;
use super::propagator::Filter;
use super::reserve::Reserve;
use super::store::{Cause, DeadEnd, Propagated};
use super::symmetry::break_symmetry;
use super::tuning;

/// Why [`Tree::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Advanced {
    Solution,
    Exhausted,
    Paused,
}

#[derive(Clone, Copy)]
struct ColorDecision {
    vertex: usize,
    kept: Colors,
    /// Whether the other branch has been searched to its end.
    is_second: bool,
}

#[derive(Clone, Copy)]
enum State {
    Consistent,
    DeadEnd(DeadEnd),
    Solved,
    Exhausted,
}

pub(super) struct Tree<'a, const WORDS: usize> {
    network: Network<WORDS>,
    reserve: Option<Reserve<'a>>,
    analysis: Analysis<WORDS>,
    branching: Branching,
    state: State,
    path: Vec<ColorDecision>,
    /// The level of the last second branch, or 0.
    floor: usize,
    pub(super) is_learning: bool,
    clause_limit: usize,

    pub(super) choices: u64,
    dead_ends: u64,
    /// The number of dead ends at which a sum failed.
    failed_sums: u64,
    /// The numbers of dead ends at which it next restarts, tries all implied propagators, and drops
    /// those that were idle.
    next_restart: u64,
    next_trial: u64,
    next_review: u64,
}

impl<'a, const WORDS: usize> Tree<'a, WORDS> {
    /// Visits one coloring of each orbit under these `groups` of interchangeable colors. Returns `None`
    /// if it is plain already that there is none.
    pub(super) fn new(instance: &'a Instance, groups: &[Colors]) -> Option<Self> {
        let (mut network, reserve) = build::network(instance)?;
        let weights = network.first_weights();
        break_symmetry(&mut network, groups, &weights).and_then(|()| network.propagate()).ok()?;
        Some(Self {
            network,
            reserve: Some(reserve),
            analysis: Analysis::new(weights.len()),
            branching: Branching::new(weights, instance.color_count()),
            state: State::Consistent,
            path: Vec::new(),
            floor: 0,
            is_learning: false,
            clause_limit: tuning::FIRST_CLAUSE_LIMIT,
            choices: 0,
            dead_ends: 0,
            failed_sums: 0,
            next_restart: tuning::RESTART_INTERVAL,
            next_trial: tuning::FIRST_TRIAL,
            next_review: tuning::TRIAL_LENGTH,
        })
    }

    /// The colors of the solution at which it has stopped.
    pub(super) fn colors(&self) -> Vec<Color> {
        self.network.store.domains().iter().map(|&domain| Color::new(lowest(domain))).collect()
    }

    /// The work done since the last call.
    pub(super) fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.network.store.work)
    }

    /// Searches on, and pauses once there is so much `work` to take.
    pub(super) fn advance(&mut self, work: usize) -> Advanced {
        while self.network.store.work < work {
            let step = match self.state {
                State::Exhausted => return Advanced::Exhausted,
                State::Consistent if self.network.store.uncolored().is_empty() => {
                    self.state = State::Solved;
                    return Advanced::Solution;
                }
                State::Consistent if self.dead_ends >= self.next_restart => Some(self.restart()),
                State::Consistent => Some(self.branch()),
                State::DeadEnd(dead_end) => self.leave(dead_end),
                State::Solved => self.take_second_branch(),
            };
            self.state = match step.map(|started| started.and_then(|()| self.network.propagate())) {
                None => State::Exhausted,
                Some(Ok(())) => State::Consistent,
                Some(Err(dead_end)) => State::DeadEnd(dead_end),
            };
        }
        Advanced::Paused
    }

    fn branch(&mut self) -> Propagated {
        if self.dead_ends >= self.next_review {
            self.network.drop_idle();
            self.next_review = u64::MAX;
        }
        self.choices += 1;
        let store = &mut self.network.store;
        let (vertex, color) = match self.is_learning {
            true => self.branching.by_pairs(store),
            false => self.branching.by_vertices(store),
        };
        store.work += 4 * store.domains().len();
        self.decide(ColorDecision { vertex, kept: 1 << color, is_second: false })
    }

    fn decide(&mut self, decision: ColorDecision) -> Propagated {
        self.path.push(decision);
        self.network.store.decide(decision.vertex, decision.kept)
    }

    fn backtrack_to(&mut self, level: usize) {
        if level < self.path.len() {
            self.network.store.backtrack_to(level);
            self.path.truncate(level);
        }
    }

    /// Returns `None` if no decision has a branch left.
    fn take_second_branch(&mut self) -> Option<Propagated> {
        let level = self.path.iter().rposition(|decision| !decision.is_second)?;
        let ColorDecision { vertex, kept, .. } = self.path[level];
        self.backtrack_to(level);
        self.floor = level + 1;
        Some(self.decide(ColorDecision { vertex, kept: !kept, is_second: true }))
    }

    /// Goes on from a dead end, unless the search is over.
    fn leave(&mut self, dead_end: DeadEnd) -> Option<Propagated> {
        self.dead_ends += 1;
        let (store, decided) = (&self.network.store, self.path.last()?.vertex);
        let (last, mut house_vertices) = (*store.trail.last()?, Vec::new());
        let culprits = match dead_end {
            DeadEnd::NoColor => &[last.vertex as usize][..],
            DeadEnd::Violated(Cause::Propagator(index)) => {
                let propagator = &self.network.propagators[index as usize];
                self.failed_sums += u64::from(matches!(propagator.filter, Filter::DigitSum(_)));
                &propagator.vertices
            }
            DeadEnd::Violated(Cause::House { house, .. }) => {
                house_vertices.extend(store.structure.houses[usize::from(house)].iter());
                &house_vertices
            }
            DeadEnd::Violated(_) => &[],
        };
        self.branching.blame_vertices(decided, culprits);
        if self.is_learning && self.path.len() > self.floor {
            self.learn(dead_end)
        } else {
            self.take_second_branch()
        }
    }

    fn learn(&mut self, dead_end: DeadEnd) -> Option<Propagated> {
        let learned = self.analysis.learn(&mut self.network, dead_end)?;
        self.branching.blame_pairs(self.analysis.touched());
        let SetLiteral { vertex, colors } = learned.literals[0];
        let is_open = self.network.store.domains_at(self.floor)[vertex as usize] & colors != 0;
        if !is_open {
            self.backtrack_to(self.floor);
            return self.take_second_branch();
        }
        self.backtrack_to(learned.level.max(self.floor));
        let Network { clauses, store, .. } = &mut self.network;
        if clauses.len() > self.clause_limit {
            clauses.reduce(store);
            self.clause_limit =
                self.clause_limit.max(3 * clauses.len() / 2) + tuning::CLAUSE_LIMIT_STEP;
        }
        let cause = clauses.add(&learned.literals, learned.glue);
        Some(store.restrict(vertex as usize, colors, cause))
    }

    /// Starts over with what is known now.
    fn restart(&mut self) -> Propagated {
        let path = self.path[..self.floor].to_vec();
        self.backtrack_to(0);
        self.floor = 0;
        let mut literals = Vec::new();
        for ColorDecision { vertex, kept, is_second } in path {
            literals.insert(0, SetLiteral::new(vertex, if is_second { kept } else { !kept }));
            if is_second {
                self.network.require(&literals)?;
                literals.remove(0);
            }
        }
        self.is_learning = self.failed_sums * tuning::DEAD_ENDS_PER_FAILED_SUM < self.dead_ends;
        let interval = self.dead_ends
            / if self.is_learning {
                tuning::LEARNING_RESTARTS
            } else {
                tuning::BACKTRACKING_RESTARTS
            };
        self.next_restart = self.dead_ends + tuning::RESTART_INTERVAL + interval;
        if self.dead_ends >= self.next_trial {
            match self.reserve.take() {
                Some(reserve) => reserve.add_to(&mut self.network),
                None => self.network.extend(Vec::new()),
            }
            self.next_trial = 3 * self.dead_ends;
            self.next_review = self.dead_ends + tuning::TRIAL_LENGTH + self.dead_ends / 50;
        }
        Ok(())
    }
}
