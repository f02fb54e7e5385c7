//! Puts questions to one backend, keeping it and its worker from one instance to the next.

use std::borrow::Cow;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use trichrome_model::Instance;

use super::auto::{STAGES, Stage};
use super::engines::Searcher;
use crate::backend::{Engine, Failure, Isolated, OnSolution, Query, Search, Step};
use crate::budget::Budget;
use crate::cubes::CubeSearch;
use crate::cubes::race::race_with_cubes;
use crate::question::{Answer, Backend, Error, Options, Question, Task, UnknownReason};
use crate::question::{FEW_COLORS, Lister, Tally, panic_message};
use crate::{chromatic, counting, cubes};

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
    /// It leaves out any cubes, whose folder is for one question to one backend.
    pub(crate) fn new(options: &Options) -> Self {
        Self { options: Options { cubes: None, ..options.clone() }, started: Vec::new() }
    }

    pub(super) fn with_cubes(options: &Options) -> Self {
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
        self.answer_within(question, instance, &self.options.budget(), observer)
    }

    fn answer_within(
        &mut self,
        question: Question,
        instance: &Instance,
        budget: &Budget,
        observer: Observer<'_>,
    ) -> Result<Answer, Error> {
        let limit = self.options.checked_limit()?;
        // A clique with too many vertices settles the question, and needs no proof.
        if let (Some(own), Observer::Nothing) = (&self.options.cubes, &observer)
            && instance.graph().large_clique().len() <= instance.color_count()
        {
            return cubes::answer(
                (instance, question),
                (&self.options, own),
                budget,
                search_for_cubes,
            );
        }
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
        // The brief stages settle most instances, and no thread is started for those.
        let brief_count =
            STAGES.iter().take_while(|(stage, _)| stage.is_brief(question.task)).count();
        let (start, (brief, long)) = (Instant::now(), STAGES.split_at(brief_count));
        if let Some(result) = self
            .try_stages(brief, question, instance, limit, budget, &mut observer)
            .filter(is_final)
        {
            return result;
        }
        let is_watched = !matches!(observer, Observer::Nothing);
        let (threads, earlier) =
            (self.options.threads.filter(|_| !is_watched).unwrap_or(1), start.elapsed());
        let options = Options { limit, ..self.options.clone() };
        let (result, by_cubes) = race_with_cubes(
            (instance, question),
            (threads, false),
            budget,
            |budget| self.try_stages(long, question, instance, limit, budget, &mut observer),
            |estimate, budget| {
                let own = &estimate.options(threads);
                cubes::answer(
                    (instance, question),
                    (&options.backend(estimate.backend), own),
                    budget,
                    search_for_cubes,
                )
            },
        );
        match (result.expect("the last stage suits every instance")?, by_cubes) {
            (_, Some(split)) => Ok(Answer { time: start.elapsed(), ..split? }),
            (answer, None) => Ok(Answer { time: earlier + answer.time, ..answer }),
        }
    }

    /// The result of the first of `stages` that does not give up or decline, or else that of the last.
    fn try_stages(
        &mut self,
        stages: &[(Stage, &str)],
        question: Question,
        instance: &Instance,
        limit: Option<u64>,
        budget: &Budget,
        observer: &mut Observer<'_>,
    ) -> Option<Result<Answer, Error>> {
        let (start, mut last) = (Instant::now(), None);
        for &(stage, reason) in stages {
            if !stage.suits(question, instance, limit) {
                continue;
            }
            log::info!("auto tries {reason}");
            let earlier = start.elapsed();
            let result = match Searcher::of_stage(stage, question.task, &self.options).transpose() {
                Some(searcher) => searcher
                    .and_then(|it| self.attempt(it, question, instance, limit, budget, observer)),
                None => {
                    let is_unique = question.task == Task::Unique;
                    let decide =
                        if is_unique { chromatic::decide_unique } else { chromatic::decide };
                    let result = decide(question, instance, &self.options, budget);
                    if is_unique && result.is_ok() && !is_final(&result) {
                        continue;
                    }
                    return Some(result.map(|answer| Answer { time: start.elapsed(), ..answer }));
                }
            };
            let result = result.map(|answer| Answer { time: earlier + answer.time, ..answer });
            match &result {
                _ if is_final(&result) => return Some(result),
                Ok(answer) => log::info!("{} gave up at its limit on work", answer.backend()),
                Err(error) => log::info!("{error}"),
            }
            last = Some(result);
        }
        last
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

/// Whether no later stage is tried after this `result`.
fn is_final(result: &Result<Answer, Error>) -> bool {
    result.as_ref().map_or_else(Error::is_fault, |answer| {
        answer.unknown_reason() != Some(UnknownReason::GaveUp)
    })
}

/// The search with which one thread answers its cubes.
pub(crate) fn search_for_cubes(options: &Options) -> CubeSearch {
    let mut runner = Runner::new(options);
    Box::new(move |question, cube, budget| {
        runner.answer_within(question, cube, budget, Observer::Nothing)
    })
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
