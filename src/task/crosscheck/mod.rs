//! Several backends answer the same question, each on its own, and their claims are compared.

use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;
use trichrome_model::Instance;

use super::shrink::shrink;
use super::{Answer, Backend, Count, Error, Observer, Options, Question, Runner, Task};
use crate::budget::Budget;
use crate::question::{Progress, UnknownReason};

/// The time limits for shrinking a faulty instance: in all, and for each backend on each attempt.
const SHRINK_TIME: Duration = Duration::from_secs(10);
const ATTEMPT_TIME: Duration = Duration::from_secs(1);

/// One backend's part in a crosscheck.
#[derive(Clone, Debug)]
pub struct Run<Found = Answer> {
    pub(super) backend: String,
    pub(super) result: Result<Found, Error>,
    pub(super) time: Duration,
}

impl<Found> Run<Found> {
    /// The backend's name.
    pub fn backend(&self) -> &str {
        &self.backend
    }

    /// Its answer, or why it has none.
    pub fn result(&self) -> Result<&Found, &Error> {
        self.result.as_ref()
    }

    /// The wall-clock time that it took.
    pub fn time(&self) -> Duration {
        self.time
    }
}

/// Two claims that cannot both be true. The numbers are positions in [`Crosscheck::runs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dispute {
    /// `wrong` denies a coloring that `by` has shown, and that the checker has passed.
    Refuted { wrong: usize, by: usize },
    /// `fewer` claims an exact count below what `more` has counted.
    Counts { fewer: usize, more: usize },
}

/// The answers of several backends to one question.
#[derive(Clone, Debug)]
pub struct Crosscheck {
    runs: Vec<Run>,
    pub(crate) disputes: Vec<Dispute>,
    answer: Answer,
}

impl Crosscheck {
    fn judge(question: Question, instance: &Instance, runs: Vec<Run>) -> Self {
        let answers =
            runs.iter().enumerate().filter_map(|(at, run)| Some((at, run.result().ok()?)));
        let finished = answers.clone().filter(|(_, claim)| claim.progress == Progress::Exhausted);
        let disputes: Vec<_> = (finished.cartesian_product(answers.clone()))
            .filter_map(|((claimant, claim), (witness, evidence))| {
                let is_known = |found| {
                    claim.colorings.iter().any(|own| question.equates(instance, own, found))
                };
                let shows_all = claim.count == claim.colorings.len() as u64;
                if shows_all && !evidence.colorings.iter().all(is_known) {
                    Some(Dispute::Refuted { wrong: claimant, by: witness })
                } else {
                    let counts = Dispute::Counts { fewer: claimant, more: witness };
                    (claim.count < evidence.count).then_some(counts)
                }
            })
            .collect();

        let strength = |answer: &&Answer| (answer.count.clone(), answer.is_definite());
        let best = answers.map(|(_, answer)| answer).rev().max_by_key(strength).cloned();
        let mut answer = best.unwrap_or_else(|| Answer::untrusted(question, String::new()));
        // In a dispute, the answer keeps only what the checked colorings prove.
        let is_proved = question.task != Task::Count && answer.progress == Progress::Enough;
        if !disputes.is_empty() && !is_proved {
            answer.count = Count::from(answer.colorings.len() as u64);
            answer.progress = Progress::Unfinished(UnknownReason::Untrusted);
        }
        Self { runs, disputes, answer }
    }

    /// Whether no claims conflict, and no backend crashed or gave an invalid coloring. A backend
    /// that ran out of time conflicts only if it found solutions that a finished one denies.
    pub fn agree(&self) -> bool {
        let is_fault = |run: &Run| run.result().is_err_and(Error::is_fault);
        self.disputes.is_empty() && !self.runs.iter().any(is_fault)
    }

    /// Whether every backend gave a definite answer.
    pub fn is_definite(&self) -> bool {
        self.runs.iter().all(|run| run.result().is_ok_and(Answer::is_definite))
    }

    /// The strongest of the answers. Where claims conflict, it is cut down to what checked
    /// colorings prove.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Each backend's part, in the order in which they were named.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }
}

/// The backends of a crosscheck.
pub(crate) struct Crosschecker {
    runners: Vec<Runner>,
    options: Options,
}

impl Crosschecker {
    pub(crate) fn new(options: &Options) -> Self {
        let runner = |backend| Runner::new(&options.clone().backend(backend));
        let runners = options.compared_backends().into_iter().map(runner).collect();
        Self { runners, options: options.clone() }
    }

    /// Runs one backend after another, or else all `at_once`, so that together they take no longer
    /// than one timeout.
    pub(crate) fn ask(
        &mut self,
        question: Question,
        instance: &Instance,
        at_once: bool,
    ) -> Result<Crosscheck, Error> {
        let (runners, run) = (self.runners.iter_mut(), |runner| run(runner, question, instance));
        let runs = match at_once {
            false => runners.map(run).try_collect(),
            true => thread::scope(|scope| {
                let threads = runners.map(|runner| scope.spawn(move || run(runner))).collect_vec();
                threads.into_iter().map(|it| it.join().expect("panics are caught")).try_collect()
            }),
        };
        Ok(Crosscheck::judge(question, instance, runs?))
    }

    /// Shrinks `instance` while the backends still fail to agree. Returns `None` if they agree once
    /// its houses are dropped, which a saved file does not keep.
    pub(crate) fn shrink(&mut self, question: Question, instance: &Instance) -> Option<Instance> {
        let timeout = self.options.timeout;
        let at_most = |limit| Some(timeout.map_or(limit, |timeout| timeout.min(limit)));
        let budget = Budget::new(at_most(SHRINK_TIME), self.options.cancel.clone());
        self.set_timeout(at_most(ATTEMPT_TIME));
        let shrunken = shrink(instance, &budget, |attempt| {
            self.ask(question, attempt, false).is_ok_and(|crosscheck| !crosscheck.agree())
        });
        self.set_timeout(timeout);
        shrunken
    }

    fn set_timeout(&mut self, timeout: Option<Duration>) {
        self.runners.iter_mut().for_each(|runner| runner.options.timeout = timeout);
    }
}

impl Options {
    /// The backends that a crosscheck compares.
    pub(crate) fn compared_backends(&self) -> Vec<Backend> {
        match self.backends[..] {
            [] => vec![Backend::Native, Backend::Sat, Backend::Dlx],
            _ => self.backends.iter().unique().cloned().collect(),
        }
    }
}

fn run(runner: &mut Runner, question: Question, instance: &Instance) -> Result<Run, Error> {
    let start = Instant::now();
    match runner.answer(question, instance, Observer::Nothing) {
        Err(error @ Error::Unsuitable(_)) => Err(error),
        result => {
            let time = result.as_ref().map_or_else(|_| start.elapsed(), Answer::time);
            Ok(Run { backend: runner.options.chosen_backend().to_string(), result, time })
        }
    }
}

#[cfg(test)]
mod tests;
