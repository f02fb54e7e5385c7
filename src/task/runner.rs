//! Puts questions to one backend, keeping it and its worker from one instance to the next.

use std::borrow::Cow;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use trichrome_model::Instance;

use super::auto::STAGES;
use super::engines::Searcher;
use crate::backend::Step;
use crate::backend::{Engine, Failure, Isolated, OnSolution, Outcome, Query, Search};
use crate::budget::Budget;
use crate::question::{Answer, Backend, Error, Options, Question, Task, UnknownReason};
use crate::question::{BackendViolation, FEW_COLORS, Lister, Tally, panic_message};
use crate::{chromatic, counting};

/// What the caller wants to see while a search runs.
pub(crate) enum Observer<'a> {
    Nothing,
    Solutions(&'a mut Lister<'a>),
    Steps(&'a mut dyn FnMut(Step<'_>)),
}

pub(crate) struct Runner {
    backend: Backend,
    pub(super) options: Options,
    started: Vec<Started>,
}

/// A search that is kept for later instances.
struct Started {
    engine: Engine,
    /// Whether it runs in a worker process.
    isolated: bool,
    search: Box<dyn Search + Send>,
}

impl Runner {
    pub(super) fn new(backend: Backend, options: &Options) -> Self {
        Self { backend, options: options.clone(), started: Vec::new() }
    }

    pub(crate) fn for_options(options: &Options) -> Self {
        Self::new(options.chosen_backend().clone(), options)
    }

    /// Changes its settings, but not its backend.
    pub(crate) fn set_options(&mut self, options: &Options) {
        self.options = options.clone();
    }

    /// A runner that answers with `search` under the name of `greedy`.
    #[cfg(test)]
    pub(super) fn impostor(search: impl Search + Send + 'static) -> Self {
        let (engine, search) = (Engine::Greedy { seed: 0 }, Box::new(search));
        let started = vec![Started { engine, isolated: false, search }];
        Self { backend: Backend::Greedy, options: Options::new(), started }
    }

    /// Sets how many cores one hard graph may keep busy.
    pub(crate) fn use_threads(&mut self, threads: Option<usize>) {
        self.options.threads = threads;
    }

    pub(crate) fn backend(&self) -> &Backend {
        &self.backend
    }

    pub(super) fn ask(&mut self, task: Task, instance: &Instance) -> Result<Answer, Error> {
        self.answer(self.options.question(task, instance), instance, Observer::Nothing)
    }

    pub(crate) fn answer(
        &mut self,
        question: Question,
        instance: &Instance,
        observer: Observer<'_>,
    ) -> Result<Answer, Error> {
        if self.options.limit == Some(0) {
            return Err(Error::Unsuitable("the limit of a count must be at least 1".into()));
        }
        let (limit, budget) = (self.options.limit, &self.options.budget());
        let only_counts = question.task == Task::Count && matches!(observer, Observer::Nothing);
        if only_counts && self.options.is_free_to_choose(&self.backend) {
            let enumerate = &mut |question, part: &Instance, limit| {
                self.search_in_stages(question, part, limit, budget, Observer::Nothing)
            };
            return counting::count(question, instance, limit, budget, enumerate);
        }
        self.search_in_stages(question, instance, limit, budget, observer)
    }

    /// Looks for a coloring, on a budget that is already running.
    pub(super) fn solve(&mut self, instance: &Instance, budget: &Budget) -> Result<Answer, Error> {
        let question = self.options.question(Task::Solve, instance);
        self.search_in_stages(question, instance, None, budget, Observer::Nothing)
    }

    /// Answers by visiting solutions. A count stops at `limit`.
    pub(crate) fn search_in_stages(
        &mut self,
        question: Question,
        instance: &Instance,
        limit: Option<u64>,
        budget: &Budget,
        mut observer: Observer<'_>,
    ) -> Result<Answer, Error> {
        // The steps must all come from one search, so `auto` uses native search when they are
        // shown.
        let backend = match (&self.backend, &observer) {
            (Backend::Auto, Observer::Steps(_)) => &Backend::Native,
            (backend, _) => backend,
        };
        if !self.options.is_free_to_choose(backend) {
            let searcher = Searcher::named(backend, &self.options)?;
            return self.attempt(searcher, question, instance, limit, budget, &mut observer);
        }
        let (start, mut last) = (Instant::now(), None);
        for (stage, reason) in STAGES {
            if !stage.suits(question, instance, limit, &self.options) {
                continue;
            }
            log::info!("auto tries {reason}");
            let Some(searcher) = Searcher::of_stage(stage, question.task, &self.options)? else {
                let answer = chromatic::decide(question, instance, &self.options, budget)?;
                return Ok(Answer { time: start.elapsed(), ..answer });
            };
            let earlier = start.elapsed();
            let result = (self.attempt(searcher, question, instance, limit, budget, &mut observer))
                .map(|answer| Answer { time: earlier + answer.time, ..answer });
            match &result {
                Ok(answer) if answer.unknown_reason() != Some(UnknownReason::GaveUp) => {
                    return result;
                }
                Err(error) if error.is_fault() => return result,
                Ok(answer) => log::info!("{} gave up at its limit on work", answer.backend()),
                Err(error) => log::info!("{error}"),
            }
            last = Some(result);
        }
        last.expect("the last stage suits every instance")
    }

    fn attempt(
        &mut self,
        searcher: Searcher,
        question: Question,
        instance: &Instance,
        limit: Option<u64>,
        budget: &Budget,
        observer: &mut Observer<'_>,
    ) -> Result<Answer, Error> {
        let (start, backend) = (Instant::now(), searcher.backend().to_string());
        let (list, tell) = match observer {
            Observer::Nothing => (None, None),
            Observer::Solutions(list) => (Some(&mut **list), None),
            Observer::Steps(tell) => (None, Some(RefCell::new(tell))),
        };
        let mut tally = Tally::new(instance, question, limit, budget, list);

        let spare = question.task == Task::Solve && instance.color_count() > FEW_COLORS;
        let searched = match spare && tell.is_none() {
            true => instance.without_spare_colors(),
            false => Cow::Borrowed(instance),
        };
        let (need, most_visits) = (question.need(), tally.limit());
        let tell = tell.map(|tell| move |step: Step<'_>| tell.borrow_mut()(step));
        let tell = tell.as_ref().map(|tell| tell as _);
        let query = Query { instance: &searched, need, most_visits, budget, tell };
        let visit: &mut OnSolution<'_> = &mut |colors, stands_for| tally.visit(colors, stands_for);
        let outcome = contain_panic(|| match searcher {
            Searcher::Vector(mut vector) => vector.search(&query, visit),
            Searcher::Engine(_, engine) => self.search(engine, &query).search(&query, visit),
        });

        let Outcome { end, work, own_time, reduction_time } = match outcome {
            Ok(outcome) => outcome,
            Err(Failure::Unsuitable(cause)) => return Err(Error::Unsuitable(cause)),
            Err(Failure::Declined(cause)) => {
                return Err(Error::Declined { backend, cause, is_too_large: true });
            }
            Err(Failure::Unsupported(cause)) => {
                return Err(Error::Declined { backend, cause, is_too_large: false });
            }
            Err(Failure::Crashed(cause)) => return Err(Error::Crashed { backend, cause }),
        };
        let time = own_time.unwrap_or_else(|| start.elapsed());
        match tally.finish(end) {
            Ok((count, colorings, progress)) => Ok(Answer {
                question,
                count,
                colorings,
                progress,
                backend,
                time,
                reduction_time,
                work,
                lower_bound: None,
            }),
            Err(BackendViolation::Invalid(cause)) => Err(Error::InvalidColoring { backend, cause }),
            Err(BackendViolation::Repeated) => {
                Err(Error::Crashed { backend, cause: "it gave the same solution twice".into() })
            }
        }
    }

    /// Returns the search for `engine`, starting it on first use. It runs in a worker process if it
    /// needs one and a worker program is set.
    fn search(&mut self, engine: Engine, query: &Query<'_>) -> &mut (dyn Search + Send) {
        let needs_worker = !query.budget.is_unlimited() && engine.needs_worker(query);
        let program = self.options.worker_program.as_ref().filter(|_| needs_worker);
        let isolated = program.is_some();
        let same = |started: &Started| started.engine == engine && started.isolated == isolated;
        let index = self.started.iter().position(same).unwrap_or_else(|| {
            let search = match program {
                Some(program) => Box::new(Isolated::new(program.clone(), engine.clone())),
                None => engine.start(),
            };
            self.started.push(Started { engine, isolated, search });
            self.started.len() - 1
        });
        &mut *self.started[index].search
    }
}

/// Finds how few of the colors of `instance` suffice, and shows `watch` the bounds meanwhile.
pub(crate) fn minimize(
    instance: &Instance,
    options: &Options,
    budget: &Budget,
    watch: &mut chromatic::Watcher<'_>,
) -> Result<chromatic::Chromatic, Error> {
    let (start, mut runner) = (Instant::now(), Runner::for_options(options));
    let found = match options.is_free_to_choose(&runner.backend) {
        true => chromatic::search_bounds(instance, 0, options, budget, watch),
        false => chromatic::descend(instance, watch, &mut |it| runner.solve(it, budget)),
    }?;
    Ok(chromatic::Chromatic { time: start.elapsed(), ..found })
}

/// Turns a panic in `search` into that backend's failure, so that the other answers are not lost.
fn contain_panic(search: impl FnOnce() -> Result<Outcome, Failure>) -> Result<Outcome, Failure> {
    panic::catch_unwind(AssertUnwindSafe(search))
        .unwrap_or_else(|payload| Err(Failure::Crashed(panic_message(&*payload))))
}
