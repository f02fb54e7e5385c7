//! Several backends answer the same question about an exact cover, and their claims are compared.

use std::time::Instant;

use itertools::Itertools;
use trichrome_formats::CoverProblem;

use super::answer::{CoverAnswer, cover};
use crate::question::{Backend, Error, Options, Progress, Task, UnknownReason};
use crate::task::crosscheck::Run;

/// The answers of several backends to one question.
#[derive(Clone, Debug)]
pub struct CoverCrosscheck {
    runs: Vec<Run<CoverAnswer>>,
    /// In each pair of places among the runs, the first has finished without a solution that the second has found.
    pub(crate) disputes: Vec<(usize, usize)>,
    answer: CoverAnswer,
}

impl CoverCrosscheck {
    /// Whether no claims conflict, and no backend crashed or gave an invalid solution.
    pub fn agree(&self) -> bool {
        self.disputes.is_empty()
            && !self.runs.iter().any(|run| run.result().is_err_and(Error::is_fault))
    }

    /// Whether every backend gave a definite answer.
    pub fn is_definite(&self) -> bool {
        self.runs.iter().all(|run| run.result().is_ok_and(CoverAnswer::is_definite))
    }

    /// The strongest of the answers. Where claims conflict, it is cut down to what checked solutions prove.
    pub fn answer(&self) -> &CoverAnswer {
        &self.answer
    }

    /// Each backend's part, in the order in which they were named.
    pub fn runs(&self) -> &[Run<CoverAnswer>] {
        &self.runs
    }
}

/// Puts `task` to each of [`Options::backends`] in turn, by default xcc, varisat and dlx-rs.
///
/// ```
/// use trichrome::cover::{CoverProblem, crosscheck};
/// use trichrome::{Options, Task};
///
/// let verdict = crosscheck(&CoverProblem::parse("1:2|a b\na\na b\nb\n")?, Task::Count, &Options::new())?;
/// assert!(verdict.agree() && verdict.answer().count() == &3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn crosscheck(
    problem: &CoverProblem,
    task: Task,
    options: &Options,
) -> Result<CoverCrosscheck, Error> {
    let backends = if options.backends.is_empty() {
        vec![Backend::Xcc, Backend::Sat, Backend::Dlx]
    } else {
        options.compared_backends()
    };
    if let [lone] = &backends[..] {
        return Err(Error::Unsuitable(format!("a crosscheck needs a backend beside {lone}")));
    }
    let run = |backend: Backend| {
        let (start, name) = (Instant::now(), backend.to_string());
        match cover(problem, task, &options.clone().backend(backend)) {
            Err(error @ Error::Unsuitable(_)) => Err(error),
            result => Ok(Run { backend: name, result, time: start.elapsed() }),
        }
    };
    let runs: Vec<_> = backends.into_iter().map(run).try_collect()?;
    let answers = runs.iter().enumerate().filter_map(|(at, run)| Some((at, run.result().ok()?)));
    let denies = |claim: &CoverAnswer, evidence: &CoverAnswer| {
        let shows_all = claim.count == claim.solutions.len() as u64;
        claim.count < evidence.count
            || (shows_all && !evidence.solutions.iter().all(|it| claim.solutions.contains(it)))
    };
    let pairs = answers
        .clone()
        .filter(|it| it.1.progress == Progress::Exhausted)
        .cartesian_product(answers.clone());
    let disputes = pairs
        .filter(|(claim, evidence)| denies(claim.1, evidence.1))
        .map(|(claim, evidence)| (claim.0, evidence.0))
        .collect_vec();
    let best =
        answers.rev().map(|it| it.1).max_by_key(|it| (it.count.clone(), it.is_definite())).cloned();
    let mut answer =
        best.unwrap_or_else(|| CoverAnswer::unknown(task, String::new(), UnknownReason::Untrusted));
    if !disputes.is_empty() && (task == Task::Count || answer.progress != Progress::Enough) {
        (answer.count, answer.progress) = (
            (answer.solutions.len() as u64).into(),
            Progress::Unfinished(UnknownReason::Untrusted),
        );
    }
    Ok(CoverCrosscheck { runs, disputes, answer })
}
