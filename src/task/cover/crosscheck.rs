//! Several backends answer the same question about an exact cover, and their claims are compared.

use std::time::{Duration, Instant};

use itertools::Itertools;
use trichrome_formats::CoverProblem;

use super::answer::{CoverAnswer, cover};
use crate::question::{Backend, Error, Options, Progress, Task, UnknownReason};

/// The answers of several backends to one question.
#[derive(Clone, Debug)]
pub struct CoverCrosscheck {
    pub(crate) runs: Vec<(String, Result<CoverAnswer, Error>, Duration)>,
    /// In each pair of places among the runs, the first has finished without a solution that the second has found.
    pub(crate) disputes: Vec<(usize, usize)>,
    answer: CoverAnswer,
}

impl CoverCrosscheck {
    /// Whether no claims conflict, and no backend crashed or gave an invalid solution.
    pub fn agree(&self) -> bool {
        self.disputes.is_empty()
            && !self.runs().any(|(_, result)| result.is_err_and(Error::is_fault))
    }

    /// Whether every backend gave a definite answer.
    pub fn is_definite(&self) -> bool {
        self.runs().all(|(_, result)| result.is_ok_and(CoverAnswer::is_definite))
    }

    /// The strongest of the answers. Where claims conflict, it is cut down to what checked solutions prove.
    pub fn answer(&self) -> &CoverAnswer {
        &self.answer
    }

    /// The name of each backend, with its answer or why it has none.
    pub fn runs(&self) -> impl Iterator<Item = (&str, Result<&CoverAnswer, &Error>)> {
        self.runs.iter().map(|(backend, result, _)| (backend.as_str(), result.as_ref()))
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
            result => Ok((name, result, start.elapsed())),
        }
    };
    let runs: Vec<_> = backends.into_iter().map(run).try_collect()?;
    let answers = runs.iter().enumerate().filter_map(|(at, run)| Some((at, run.1.as_ref().ok()?)));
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
