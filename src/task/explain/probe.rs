//! Puts the many questions of one explanation to a backend, all within one timeout.

use trichrome_model::{Coloring, Instance};

use crate::budget::Budget;
use crate::chromatic::unknown_reason;
use crate::question::{Answer, Error, Meaning, Question, Task, UnknownReason};
use crate::task::runner::{Observer, Runner};

pub(super) const UNIQUE: Question = Question { task: Task::Unique, meaning: Meaning::Labeled };
const SOLVE: Question = Question { task: Task::Solve, ..UNIQUE };

/// Why an explanation could not go on.
#[derive(Clone, Debug)]
pub(crate) enum ExplainStop {
    UnknownReason(UnknownReason),
    Failed(Error),
}

/// A runner, and the budget that all questions of one explanation share.
pub(super) struct Probe<'a> {
    runner: &'a mut Runner,
    budget: Budget,
}

impl<'a> Probe<'a> {
    /// The timeout of `runner` starts now.
    pub(super) fn new(runner: &'a mut Runner) -> Self {
        Self { budget: runner.options.budget(), runner }
    }

    /// A coloring. `None` rests on a finished search.
    pub(super) fn solve(&mut self, instance: &Instance) -> Result<Option<Coloring>, ExplainStop> {
        Ok(self.colorings(SOLVE, instance)?.pop())
    }

    /// A coloring other than `known`. `None` rests on a finished search.
    pub(super) fn another(
        &mut self,
        instance: &Instance,
        known: &Coloring,
    ) -> Result<Option<Coloring>, ExplainStop> {
        Ok(self.colorings(UNIQUE, instance)?.into_iter().find(|coloring| coloring != known))
    }

    pub(super) fn seed(&self) -> u64 {
        self.runner.options.seed
    }

    pub(super) fn check_budget(&self) -> Result<(), ExplainStop> {
        match self.budget.is_spent() {
            true => Err(ExplainStop::UnknownReason(unknown_reason(&self.budget))),
            false => Ok(()),
        }
    }

    fn colorings(
        &mut self,
        question: Question,
        instance: &Instance,
    ) -> Result<Vec<Coloring>, ExplainStop> {
        self.check_budget()?;
        let answer = self.ask(question, instance).map_err(ExplainStop::Failed)?;
        match answer.unknown_reason() {
            None => Ok(answer.colorings),
            // The vertex is one of an instance that the user never sees.
            Some(UnknownReason::Stuck(_)) => Err(ExplainStop::UnknownReason(UnknownReason::GaveUp)),
            Some(reason) => Err(ExplainStop::UnknownReason(reason)),
        }
    }

    pub(super) fn ask(&mut self, question: Question, instance: &Instance) -> Result<Answer, Error> {
        self.runner.search_in_stages(question, instance, None, &self.budget, Observer::Nothing)
    }
}
