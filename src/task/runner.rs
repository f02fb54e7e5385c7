//! Puts questions to one backend, keeping it and its worker from one instance to the next.

use std::borrow::Cow;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use trichrome_model::Instance;

use super::auto::STAGES;
use super::engines::Searcher;
use crate::backend::{Engine, Failure, Isolated, OnSolution, Query, Search, Step};
use crate::budget::Budget;
use crate::question::{Answer, Backend, Error, Options, Question, Task, UnknownReason};
use crate::question::{FEW_COLORS, Lister, Tally, panic_message};
use crate::{chromatic, counting};

/// What the caller wants to see while a search runs.
pub(crate) enum Observer<'a> {
    Nothing,
    Solutions(&'a mut Lister<'a>),
    Steps(&'a mut dyn FnMut(Step<'_>)),
}

/// Answers questions with the backend that its options name.
pub(crate) struct Runner {
    pub(crate) options: Options,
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
    pub(crate) fn new(options: &Options) -> Self {
        Self { options: options.clone(), started: Vec::new() }
    }

    /// A runner that answers with `search` under the name of `greedy`.
    #[cfg(test)]
    pub(super) fn impostor(search: impl Search + Send + 'static) -> Self {
        let (engine, search) = (Engine::Greedy { seed: 0 }, Box::new(search));
        let started = vec![Started { engine, isolated: false, search }];
        Self { options: Options::new().backend(Backend::Greedy), started }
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
        if question.task != Task::Solve {
            instance.graph().check_listable().map_err(Error::unsuitable)?;
        }
        let only_counts = question.task == Task::Count && matches!(observer, Observer::Nothing);
        if only_counts && self.options.is_free_to_choose(self.options.chosen_backend()) {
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
        let backend = match (self.options.chosen_backend(), &observer) {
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
                let is_unique = question.task == Task::Unique;
                let decide = if is_unique { chromatic::decide_unique } else { chromatic::decide };
                let answer = decide(question, instance, &self.options, budget)?;
                if is_unique && answer.unknown_reason() == Some(UnknownReason::GaveUp) {
                    continue;
                }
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
        instance.graph().check_listable().map_err(Error::unsuitable)?;
        let backend = searcher.backend().to_string();
        let (list, tell) = match observer {
            Observer::Nothing => (None, None),
            Observer::Solutions(list) => (Some(&mut **list), None),
            Observer::Steps(tell) => (None, Some(RefCell::new(tell))),
        };
        let mut tally = Tally::new(backend, instance, question, limit, budget, list);

        let has_spare_colors = question.task == Task::Solve && instance.color_count() > FEW_COLORS;
        let searched = match has_spare_colors && tell.is_none() {
            true => instance.without_spare_colors(),
            false => Cow::Borrowed(instance),
        };
        let (need, most_visits) = (question.need(), tally.limit);
        let tell = tell.map(|tell| move |step: Step<'_>| tell.borrow_mut()(step));
        let tell = tell.as_ref().map(|tell| tell as _);
        let query = Query { instance: &searched, need, most_visits, budget, tell };
        let visit: &mut OnSolution<'_> = &mut |colors, stands_for| tally.visit(colors, stands_for);
        // A panic becomes that backend's failure, so that the other answers are not lost.
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| match searcher {
            Searcher::Vector(mut vector) => vector.search(&query, visit),
            Searcher::Engine(_, engine) => self.search(engine, &query).search(&query, visit),
        }));
        tally.finish(outcome.unwrap_or_else(|panic| Err(Failure::Crashed(panic_message(&*panic)))))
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
    let (start, mut runner) = (Instant::now(), Runner::new(options));
    // The search within limits on classes allows for constraints too.
    let has_constraints = !instance.constraints().is_empty() && instance.limits().is_none();
    if has_constraints && options.is_quick {
        return Err(Error::Unsuitable(
            "the quick search takes no constraints; the full one does".into(),
        ));
    }
    let found = match options.is_free_to_choose(options.chosen_backend()) && !has_constraints {
        true => chromatic::search_bounds(instance, 0, options, budget, watch),
        false => chromatic::descend(instance, budget, watch, &mut |it| runner.solve(it, budget)),
    }?;
    Ok(chromatic::Chromatic { time: start.elapsed(), ..found })
}
