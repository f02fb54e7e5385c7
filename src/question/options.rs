//! How a question is to be answered.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use trichrome_encodings::cnf::{AtMostOne, Encoding, Symmetry};
use trichrome_encodings::cover::CoverKind;
use trichrome_model::{Instance, named_choices};

use super::cubes::CubeOptions;
use super::error::Error;
use super::technique::Technique;
use crate::backend::CnfChoices;
use crate::backend::custom::{Custom, Solver};
use crate::budget::{Budget, Cancel};
use crate::exec::WorkerProgram;
use crate::kernel::Kernel;

/// With more colors than this, a search for any one coloring leaves out those that nothing needs.
pub(crate) const FEW_COLORS: usize = 64;

/// Up to this many solutions, listing them is faster than setting up another way to count them.
pub(crate) const FEW_SOLUTIONS: u64 = 1000;

named_choices! {
    /// A question that every exact backend can answer.
    pub enum Task {
        /// Is there a coloring?
        #[default]
        Solve = "solve",
        /// Is there exactly one?
        Unique = "unique",
        /// How many are there?
        Count = "count",
    }
}

named_choices! {
    /// What counts as a different coloring.
    pub enum Meaning {
        /// Colorings differ when any vertex differs.
        #[default]
        Labeled = "labeled",
        /// Colorings are the same when a permutation of the colors that leaves every given and list
        /// unchanged turns one into the other.
        UpToRenaming = "up-to-renaming",
    }
}

/// A way to search.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Whichever suits the instance and the task.
    #[default]
    Auto,
    /// Exact search by saturation degree.
    Native,
    /// The textbook procedure, with no backtracking. It never proves that there is no coloring.
    Greedy,
    /// varisat, on a CNF.
    Sat,
    /// dlx-rs, on an exact cover. See [`Options::worker_program`] for timeouts.
    Dlx,
    /// CaDiCaL, on a CNF. It needs the Cargo feature `cadical`, which is on by default.
    Cadical,
    /// Any DIMACS solver: a program and its arguments, quoted as for a shell but run without one.
    /// The formula's path replaces `{}`, or else is added. A solver that writes LRAT to the path that
    /// replaces `{proof}` also proves the claims of certificates.
    Exec(String),
    /// The vector engine, which takes only classic 9×9 puzzles.
    Vector,
    #[doc(hidden)]
    Custom(Custom),
    /// The built-in engine for exact cover.
    Xcc,
}

impl Backend {
    /// The fastest SAT solver in this build.
    pub(crate) const FASTEST_SAT: Self =
        if cfg!(feature = "cadical") { Self::Cadical } else { Self::Sat };

    /// A search of your own.
    pub fn custom(solver: impl Solver) -> Self {
        Self::Custom(Custom(Arc::new(solver)))
    }
}

/// Settings for [`solve`](crate::solve), [`count`](crate::count), [`unique`](crate::unique),
/// [`chromatic`](crate::chromatic) and [`crosscheck`](crate::crosscheck).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) backends: Vec<Backend>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) meaning: Option<Meaning>,
    pub(crate) limit: Option<u64>,
    pub(crate) seed: u64,
    pub(crate) cnf: CnfChoices,
    pub(crate) cover: Option<CoverKind>,
    pub(crate) kernel: Option<Kernel>,
    pub(crate) worker_program: Option<WorkerProgram>,
    pub(crate) threads: Option<usize>,
    /// The techniques that the search for the chromatic number leaves out.
    pub(crate) without: Vec<Technique>,
    /// Whether that search ends after a fixed amount of work.
    pub(crate) is_quick: bool,
    pub(crate) cubes: Option<CubeOptions>,
    pub(crate) max_proof_megabytes: Option<u64>,
    /// Whether the search for exact covers remembers no counts.
    pub(crate) lacks_memo: bool,
}

impl Options {
    pub(crate) const MAX_THREADS: usize = 1024;

    /// The automatic backend, with no timeout.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the backend that answers.
    pub fn backend(self, backend: Backend) -> Self {
        self.backends([backend])
    }

    /// Sets the backends that a [`crosscheck`](crate::crosscheck) compares. Any other question goes to
    /// the last of them.
    pub fn backends(self, backends: impl IntoIterator<Item = Backend>) -> Self {
        Self { backends: backends.into_iter().collect(), ..self }
    }

    /// Gives each backend this long for each instance.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Lets another thread end the search, as a timeout would.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Sets what counts as a different coloring. By default counts are labeled, and uniqueness is
    /// labeled for puzzles and where there are givens or lists, and otherwise up to renaming.
    pub fn meaning(self, meaning: Meaning) -> Self {
        Self { meaning: Some(meaning), ..self }
    }

    /// Stops a count on reaching `limit`.
    pub fn limit(self, limit: u64) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// Seeds the random choices, which are the same for the same seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Lets a hard question, a collection of them, or the check of cubes keep this many cores busy, from 1 to
    /// 1,024. With one, as by default, a run repeats exactly.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, Self::MAX_THREADS)), ..self }
    }

    /// Has [`solve`](crate::solve), [`unique`](crate::unique) and [`count`](crate::count) split an
    /// instance into cubes, which the backend answers one by one on all [`Options::threads`].
    pub fn cubes(self, cubes: CubeOptions) -> Self {
        Self { cubes: Some(cubes), ..self }
    }

    /// Sets the most megabytes that the proofs for one instance may take: 20,000 by default.
    pub fn max_proof_size(self, megabytes: u64) -> Self {
        Self { max_proof_megabytes: Some(megabytes), ..self }
    }

    /// Sets the encoding for SAT backends. This setting and the next three make [`Backend::Auto`]
    /// use a SAT backend.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.cnf.encoding = Some(encoding);
        self
    }

    /// Sets how the assignment encoding keeps a vertex to one color.
    pub fn at_most_one(mut self, at_most_one: AtMostOne) -> Self {
        self.cnf.at_most_one = Some(at_most_one);
        self
    }

    /// Sets the symmetry breaking for SAT backends. By default it is the strongest that the question
    /// allows; one that preserves too little is refused as [`Error::Unsuitable`].
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.cnf.symmetry = Some(symmetry);
        self
    }

    /// Sets whether a CNF says that each clique of k vertices uses every color, as by default it does.
    pub fn clique_clauses(mut self, on: bool) -> Self {
        self.cnf.clique_clauses = Some(on);
        self
    }

    /// Sets the exact cover for [`Backend::Dlx`] and [`Backend::Xcc`], and makes [`Backend::Auto`] use the first.
    pub fn cover(self, cover: CoverKind) -> Self {
        Self { cover: Some(cover), ..self }
    }

    /// Names the `trichrome` program of this version, to run backends that cannot be interrupted
    /// in a process that can be killed. Without it, dlx-rs notices a timeout only at a solution.
    pub fn worker_program(self, program: impl Into<WorkerProgram>) -> Self {
        Self { worker_program: Some(program.into()), ..self }
    }

    /// The backend that answers, unless it is a crosscheck.
    pub(crate) fn chosen_backend(&self) -> &Backend {
        self.backends.last().unwrap_or(&Backend::Auto)
    }

    /// Whether `backend` is `auto`, with no setting that asks for one reduction.
    pub(crate) fn is_free_to_choose(&self, backend: &Backend) -> bool {
        *backend == Backend::Auto && self.cnf == CnfChoices::default() && self.cover.is_none()
    }

    /// The kernel of the vector engine.
    pub(crate) fn kernel(&self) -> Kernel {
        self.kernel.unwrap_or_else(Kernel::fastest)
    }

    /// Any limit of a count, unless it is 0.
    pub(crate) fn checked_limit(&self) -> Result<Option<u64>, Error> {
        match self.limit {
            Some(0) => Err(Error::unsuitable("the limit of a count must be at least 1")),
            limit => Ok(limit),
        }
    }

    /// A budget that starts now.
    pub(crate) fn budget(&self) -> Budget {
        Budget::new(self.timeout, self.cancel.clone())
    }

    /// Pairs `task` with the meaning that was set, or else with the default for `instance`.
    pub(crate) fn question(&self, task: Task, instance: &Instance) -> Question {
        let bare = task == Task::Unique && !instance.has_labeled_colors();
        let usual = if bare { Meaning::UpToRenaming } else { Meaning::Labeled };
        Question { task, meaning: self.meaning.unwrap_or(usual) }
    }
}

/// A task, with the meaning that applies to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Question {
    pub(crate) task: Task,
    pub(crate) meaning: Meaning,
}

impl fmt::Display for Backend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Auto => "auto",
            Self::Native => "native",
            Self::Greedy => "greedy",
            Self::Sat => "sat",
            Self::Dlx => "dlx",
            Self::Xcc => "xcc",
            Self::Cadical => "cadical",
            Self::Vector => "vector",
            Self::Custom(solver) => solver.0.name(),
            Self::Exec(command) => return write!(out, "exec:{command}"),
        })
    }
}

impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Ok(match name {
            "auto" => Self::Auto,
            "native" => Self::Native,
            "greedy" => Self::Greedy,
            "sat" => Self::Sat,
            "dlx" => Self::Dlx,
            "xcc" => Self::Xcc,
            "cadical" => Self::Cadical,
            "vector" => Self::Vector,
            _ => {
                let known = "the backends are auto, native, greedy, sat, dlx, xcc, cadical, vector and exec:COMMAND";
                let command = name.strip_prefix("exec:").ok_or(Error::Unsuitable(known.into()))?;
                Self::Exec(command.into())
            }
        })
    }
}
