//! The portfolio: a thread for each strategy, at work on the component that uses the most colors.
//!
//! No one technique is best on every graph, and which is best cannot be told ahead. So all take
//! time slices in turn, and each starts from the best bounds that any has found.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};
use std::thread;

use super::attempt::{self, AttemptEffect};
use super::bounds::Watcher;
use super::component::Component;
use super::lower::{self, KnownBounds, ProverStatus};
use super::scheduler::Scheduler;
use super::shared_bounds::{OpenComponent, SharedBounds};
use super::shares::BoundSide;
use super::strategies;
use super::time_slice::TimeSlice;
use super::tuning::{self, Aim, Strategy};
use super::upper::partial_coloring::UNCOLORED;
use crate::budget::{Budget, Meter};
use crate::question::{BoundMethod, Error, Technique, panic_message};

/// Works until the bounds are settled, the budget is spent, or no strategy has anything left to
/// try. Every thread has ended when it returns.
pub(super) fn run(
    shared: &Arc<SharedBounds>,
    threads: usize,
    watch: &mut Watcher<'_>,
) -> Result<(), Error> {
    let strategies = strategies::enabled(shared);
    log::info!("the portfolio starts {} strategies, {threads} at a time", strategies.len());
    let favors_sat = shared.enough > 0 || shared.has_lists();
    let scheduler = &Arc::new(Scheduler::new(strategies, threads, favors_sat));
    let fault = &OnceLock::new();
    thread::scope(|scope| {
        let _end = EndOnDrop(scheduler);
        for slot in 0..scheduler.slot_count() {
            let name =
                move || scheduler.strategy_of(slot).map_or("spare", |it| it.technique.name());
            let crash = move |cause| Error::Crashed { backend: name().into(), cause };
            let work = move || {
                let (shared, own) = (Arc::clone(shared), Arc::clone(scheduler));
                let slice = TimeSlice::first(shared, own, slot, threads > 1);
                let done = panic::catch_unwind(AssertUnwindSafe(|| StrategyThread::run(slice)));
                if let Err(error) =
                    done.unwrap_or_else(|payload| Err(crash(panic_message(&*payload))))
                {
                    fault.get_or_init(|| error);
                    scheduler.end();
                }
            };
            let builder =
                thread::Builder::new().name(name().into()).stack_size(tuning::STACK_BYTES);
            let spawned = builder.spawn_scoped(scope, work);
            spawned.map_err(|error| crash(format!("its thread did not start: {error}")))?;
        }
        while !scheduler.wait_briefly_for_end() && !shared.budget.is_spent() {
            watch(&shared.bounds());
        }
        let reason = match (shared.is_settled(), shared.budget.is_spent()) {
            (true, _) => "the question is settled",
            (_, true) => "it is out of time, or canceled",
            _ => "no strategy can go on",
        };
        log::info!("the portfolio stops: {reason}");
        fault.get().cloned().map_or(Ok(()), Err)
    })
}

/// Ends the run however its scope is left, since a thread that waits for a core is never joined.
struct EndOnDrop<'a>(&'a Scheduler);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.0.end();
    }
}

struct StrategyThread<'a> {
    shared: &'a SharedBounds,
    scheduler: &'a Scheduler,
    slice: &'a TimeSlice,
    /// Reporting work to it may block until the next time slice.
    budget: &'a Budget,
    seed: u64,
}

impl StrategyThread<'_> {
    fn run(slice: TimeSlice) -> Result<(), Error> {
        let slice = &Arc::new(slice);
        let TimeSlice { shared, scheduler, slot, .. } = &**slice;
        let own = Arc::clone(slice);
        let budget = &Budget::default().or_when(move |work| own.stops_after(work));
        let seed = shared.seed.wrapping_mul(1000).wrapping_add(*slot as u64);
        let thread = StrategyThread { shared, scheduler, slice, budget, seed };
        match scheduler.strategies.get(*slot).map(|it| (it.technique, it.aim)) {
            Some((Technique::Bound(method), aim)) => thread.prove(method, aim),
            _ => thread.search(),
        }
    }

    /// Makes one attempt after another, each at the number of colors that its strategy aims at.
    fn search(&self) -> Result<(), Error> {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut work_left = tuning::FIRST_BETWEEN_WORK;
        // By the numbers of the strategies, of which a spare thread runs several.
        let (mut searches, mut given_up) = (BTreeMap::new(), BTreeMap::new());
        let (mut unsuited, mut unsuited_at) = (Vec::new(), 0);
        while let Some((seen, open)) = self.next_component() {
            if std::mem::replace(&mut unsuited_at, seen) != seen {
                unsuited.clear();
            }
            let chosen = self.slice.choose_strategy(&unsuited);
            let Some((number, Strategy { technique, aim, .. })) =
                chosen.filter(|(number, _)| !unsuited.contains(number))
            else {
                self.slice.sleep(seen);
                continue;
            };
            let OpenComponent { ref component, goal, upper, .. } = open;
            let (colors, work_left) = match aim {
                Aim::Upper => (upper - 1, usize::MAX),
                Aim::Lower | Aim::Unreduced => (goal, usize::MAX),
                Aim::Between => {
                    work_left = work_left.saturating_add(work_left / 4);
                    (random.usize(goal..upper), work_left)
                }
            };
            let target = (component.vertices[0], component.vertices.len(), colors);
            if given_up.get(&number) == Some(&target) {
                unsuited.push(number);
                continue;
            }
            self.slice.set_target(component, colors, work_left);
            let start = || strategies::search(technique, aim, self.budget);
            let search = (technique, &mut **searches.entry(number).or_insert_with(start));
            match attempt::make(self.shared, (&open, colors), search, self.budget, &mut random)? {
                AttemptEffect::Colored(gain) => self.announce(Some((BoundSide::Upper, gain))),
                // The next refutation is likely to take a hundred times as long, so it earns no
                // larger share.
                AttemptEffect::Refuted => self.announce(None),
                AttemptEffect::Nothing => {}
                AttemptEffect::GaveUp => {
                    given_up.insert(number, target);
                    unsuited.push(number);
                }
            }
        }
        Ok(())
    }

    /// Runs a prover on each component in turn, and starts it again when the component changes.
    fn prove(&self, method: BoundMethod, aim: Aim) -> Result<(), Error> {
        let (shared, technique) = (self.shared, Technique::Bound(method));
        self.slice.choose_strategy(&[]);
        let (mut current, mut prover) = (None::<Arc<Component>>, None);
        while let Some((seen, open)) = self.next_component() {
            let OpenComponent { component, goal, upper, colors } = &open;
            if aim == Aim::Unreduced && component.vertices.len() == shared.whole.vertices.len() {
                self.slice.sleep(seen);
                continue;
            }
            let component = if aim == Aim::Unreduced { &shared.whole } else { component };
            if current.replace(component.clone()).is_none_or(|last| !Arc::ptr_eq(&last, component))
            {
                // The old one goes first, since it may hold a large graph.
                drop(prover.take());
                prover =
                    lower::start(method, component.instance().graph(), shared.kernel, self.seed);
            }
            let Some(running) = &mut prover else {
                self.slice.sleep(seen);
                continue;
            };
            let coloring =
                (aim != Aim::Unreduced && !colors.contains(&UNCOLORED)).then_some(&colors[..]);
            let known = KnownBounds { lower: *goal, upper: *upper, coloring };
            while self.scheduler.version() == seen
                && !self.budget.is_spent_after(colors.len().min(10_000))
            {
                let meter = &mut Meter::limited(tuning::PROVER_STEP_WORK, self.budget);
                match running.advance(known, meter) {
                    ProverStatus::Working => continue,
                    ProverStatus::Waiting => self.slice.sleep(seen),
                    ProverStatus::Finished => {
                        log::info!("{} cannot raise the bound above {goal}", method.name());
                        prover = None;
                    }
                    ProverStatus::Colored(colors) => {
                        // A prover ignores lists, so its coloring serves only where there are none.
                        let is_plain = component.instance().is_plain();
                        if is_plain && shared.improve(component, colors, technique)? > 0 {
                            self.announce(Some((BoundSide::Upper, 1)));
                        }
                        prover = None;
                    }
                    ProverStatus::Raised(bound) => {
                        debug_assert!(bound.colors > *goal, "{method:?} repeats a known bound");
                        if shared.raise(component, bound, technique)? {
                            self.announce(Some((BoundSide::Lower, 1)));
                        }
                    }
                }
                break;
            }
        }
        Ok(())
    }

    /// Tells the other strategies that this one has `moved` a bound, or ends a settled run.
    fn announce(&self, moved: Option<(BoundSide, usize)>) {
        match self.shared.is_settled() {
            true => self.scheduler.end(),
            false => {
                let earns = self.shared.uses(Technique::Learning);
                self.scheduler.announce(self.slice.slot, moved.filter(|_| earns));
            }
        }
    }

    /// Returns the version of the bounds, and the open component that uses the most colors at that
    /// version. If there is none, the run ends.
    fn next_component(&self) -> Option<(u64, OpenComponent)> {
        let seen = self.scheduler.version();
        let open = (!self.scheduler.has_ended()).then(|| self.shared.hardest_component()).flatten();
        if open.is_none() {
            self.scheduler.end();
        }
        Some((seen, open?))
    }
}
