//! Solve, unique and count are one procedure: check and count what a search visits, up to one,
//! two or any number of solutions.

use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::time::Instant;

use num_bigint::BigUint;
use trichrome_encodings::{Preserves, Renamings};
use trichrome_model::sudoku::Solution;
use trichrome_model::sudoku::classic::Candidates;
use trichrome_model::{Color, Coloring, Instance};

use super::answer::{Answer, Count, Progress, UnknownReason};
use super::{Error, Meaning, Question, Task};
use crate::backend::{End, Failure, Outcome, StandsFor};
use crate::budget::Budget;

/// Receives each solution, when they are to be listed.
pub(crate) type Lister<'a> = dyn FnMut(&Coloring) -> ControlFlow<()> + 'a;

/// Checks and counts the solutions that a search visits, and tells it when to stop.
pub(crate) struct Tally<'a, 'list> {
    backend: String,
    start: Instant,
    instance: &'a Instance,
    question: Question,
    /// The number of solutions at which it stops.
    pub(crate) limit: Option<u64>,
    budget: &'a Budget,
    list: Option<&'a mut Lister<'list>>,
    /// The renamings of the instance, computed at the first visit that stands for an orbit.
    renamings: Option<Renamings>,
    /// The instance as a classic puzzle, if it is one. It is computed when first needed.
    classic: OnceCell<Option<Candidates>>,

    count: BigUint,
    colorings: Vec<Coloring>,
    /// Why the tally has told the search to stop, if it has.
    stopped: Option<Result<Progress, Error>>,
}

impl Question {
    /// What a search must preserve to answer it.
    pub(crate) fn need(self) -> Preserves {
        match (self.task, self.meaning) {
            (Task::Solve, _) => Preserves::Existence,
            (_, Meaning::UpToRenaming) => Preserves::Orbits,
            (_, Meaning::Labeled) => Preserves::Solutions,
        }
    }

    /// Whether two colorings of `instance` count as the same.
    pub(crate) fn equates(self, instance: &Instance, a: &Coloring, b: &Coloring) -> bool {
        match self.meaning {
            Meaning::Labeled => a == b,
            Meaning::UpToRenaming => {
                let renamings = Renamings::of(instance);
                renamings.canonical(a.colors(), &[]) == renamings.canonical(b.colors(), &[])
            }
        }
    }
}

impl<'a, 'list> Tally<'a, 'list> {
    pub(crate) fn new(
        backend: String,
        instance: &'a Instance,
        question: Question,
        count_limit: Option<u64>,
        budget: &'a Budget,
        list: Option<&'a mut Lister<'list>>,
    ) -> Self {
        Self {
            backend,
            start: Instant::now(),
            instance,
            question,
            limit: question.task.limit(count_limit),
            budget,
            list,
            renamings: None,
            classic: OnceCell::new(),
            count: BigUint::ZERO,
            colorings: Vec::new(),
            stopped: None,
        }
    }

    pub(crate) fn visit(&mut self, colors: &[Color], stands_for: StandsFor) -> ControlFlow<()> {
        if self.stopped.is_none() {
            self.stopped = self.take(colors, stands_for).break_value();
        }
        if self.stopped.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Returns the answer of a search that has ended with this `outcome`.
    pub(crate) fn finish(self, outcome: Result<Outcome, Failure>) -> Result<Answer, Error> {
        let Self { backend, question, colorings, .. } = self;
        let Outcome { end, work, own_time, reduction_time } =
            outcome.map_err(|failure| Error::of_backend(backend.clone(), failure))?;
        let progress = match (self.stopped, end) {
            (Some(stopped), _) => stopped?,
            (None, End::Exhausted) => Progress::Exhausted,
            (None, End::OutOfBudget) => out_of_budget(self.budget),
            (None, End::GaveUp(Some(vertex))) => Progress::Unfinished(UnknownReason::Stuck(vertex)),
            (None, End::GaveUp(None) | End::StoppedByCaller) => {
                Progress::Unfinished(UnknownReason::GaveUp)
            }
        };
        let (count, time) = (Count(self.count), own_time.unwrap_or_else(|| self.start.elapsed()));
        let untrusted = Answer::untrusted(question, backend);
        Ok(Answer { count, colorings, progress, time, reduction_time, work, ..untrusted })
    }

    fn take(&mut self, colors: &[Color], stands_for: StandsFor) -> Stop {
        if stands_for == StandsFor::Itself && !self.wants_colorings() && self.solves_classic(colors)
        {
            self.count += 1u8;
            return self.stop_at_limit();
        }
        let coloring = self.check(colors.to_vec())?;
        if stands_for == StandsFor::Itself || self.question.need() < Preserves::Solutions {
            return self.take_one(coloring);
        }

        // In a labeled count, the visit adds its whole orbit. Only the colorings that are kept or
        // listed are built.
        let renamings = self.renamings.take().unwrap_or_else(|| Renamings::of(self.instance));
        let total = &self.count + renamings.orbit_size(colors);
        if self.wants_colorings() {
            for renamed in renamings.orbit(colors) {
                self.take_one(self.check(renamed)?)?;
                if self.budget.is_spent() {
                    return ControlFlow::Break(Ok(out_of_budget(self.budget)));
                } else if !self.wants_colorings() {
                    break;
                }
            }
        }
        self.renamings = Some(renamings);
        self.count = total;
        self.stop_at_limit()
    }

    fn take_one(&mut self, coloring: Coloring) -> Stop {
        if let [first] = &self.colorings[..]
            && self.question.equates(self.instance, first, &coloring)
        {
            let (backend, cause) = (self.backend.clone(), "it gave the same solution twice".into());
            return ControlFlow::Break(Err(Error::Crashed { backend, cause }));
        }
        self.count += 1u8;
        let listed = self.list.as_mut().map_or(ControlFlow::Continue(()), |list| list(&coloring));
        if self.colorings.len() < 2 {
            self.colorings.push(coloring);
        }
        listed.map_break(|()| Ok(Progress::Unfinished(UnknownReason::Interrupted)))?;
        self.stop_at_limit()
    }

    fn check(&self, colors: Vec<Color>) -> Stop<Coloring> {
        let invalid = |cause| Error::InvalidColoring { backend: self.backend.clone(), cause };
        match Coloring::check(self.instance, colors) {
            Ok(coloring) => ControlFlow::Continue(coloring),
            Err(cause) => ControlFlow::Break(Err(invalid(cause))),
        }
    }

    /// Checks `colors` by the houses of a classic puzzle, which is many times as fast as the
    /// general checker. Colors that fail here go on to that checker.
    fn solves_classic(&self, colors: &[Color]) -> bool {
        let puzzle = self.classic.get_or_init(|| Candidates::of_instance(self.instance));
        let check =
            |puzzle| Solution::check(puzzle, &Candidates::of_colors(colors.try_into().ok()?));
        puzzle.as_ref().and_then(check).is_some()
    }

    fn wants_colorings(&self) -> bool {
        self.list.is_some() || self.colorings.len() < 2
    }

    fn stop_at_limit(&mut self) -> Stop {
        let reached = |&limit: &u64| u64::try_from(&self.count).ok().is_none_or(|n| n >= limit);
        let Some(limit) = self.limit.filter(reached) else { return ControlFlow::Continue(()) };
        self.count = limit.into();
        ControlFlow::Break(Ok(Progress::Enough))
    }
}

/// Breaks with why the search must stop: it has gone far enough, or its backend is at fault.
type Stop<Next = ()> = ControlFlow<Result<Progress, Error>, Next>;

pub(crate) fn out_of_budget(budget: &Budget) -> Progress {
    Progress::Unfinished(if budget.is_canceled() {
        UnknownReason::Interrupted
    } else {
        UnknownReason::TimedOut
    })
}
