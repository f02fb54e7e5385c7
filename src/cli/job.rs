//! What `solve`, `unique`, `count` and `crosscheck` ask of every problem.

use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;

use super::flags::TimetableFlag;
use crate::task::{CnfChoices, Options, Question, Task};

#[derive(Default)]
pub(super) struct Job {
    pub(super) task: Task,
    pub(super) options: Options,
    pub(super) show: Show,
    pub(super) classes: bool,
    /// The folder for certificates.
    pub(super) certificate: Option<PathBuf>,
    pub(super) timetable: TimetableFlag,
    /// How many faults there have been so far.
    pub(super) faults: AtomicUsize,
}

/// What is shown beside the answer.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Show {
    #[default]
    Answer,
    Steps,
    Solutions,
    /// The run of each backend of a crosscheck.
    Runs,
}

impl Job {
    /// The arguments that ask `question` again, of the same backends with the same settings.
    pub(super) fn arguments(&self, Question { task, meaning }: Question) -> Vec<String> {
        let Options { backends, limit, seed, kernel, cnf, cover, .. } = &self.options;
        let CnfChoices { encoding, at_most_one, symmetry, clique_clauses } = cnf;
        let settings = [
            limit.map(|limit| format!("--limit={limit}")),
            (*seed != 0).then(|| format!("--seed={seed}")),
            kernel.map(|kernel| format!("--kernel={kernel}")),
            encoding.map(|choice| format!("--encoding={choice}")),
            at_most_one.map(|choice| format!("--amo={choice}")),
            symmetry.map(|choice| format!("--symmetry={choice}")),
            clique_clauses.map(|on| format!("--clique-clauses={}", if on { "on" } else { "off" })),
            cover.map(|choice| format!("--cover={choice}")),
        ];
        let question = ["crosscheck".into(), format!("--task={task}"), format!("--{meaning}")];
        let backends = backends.iter().map(|backend| format!("--backend={backend}"));
        question.into_iter().chain(backends).chain(settings.into_iter().flatten()).collect()
    }
}
