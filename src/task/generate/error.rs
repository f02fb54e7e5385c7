//! Why a puzzle or a graph was not generated.

use super::search::DigitSet;
use crate::question::Error;

/// The longest side for which a cell's candidates fit a word.
pub(super) const MAX_SIDE: usize = DigitSet::BITS as usize;

/// Above this side, proving a puzzle minimal can take days.
pub(crate) const MAX_MINIMAL_SIDE: usize = 16;

/// Why a puzzle or a graph was not generated.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The options do not fit each other, or they are past a limit.
    #[error("{0}")]
    Unsuitable(String),
    /// No full grid of this side obeys the rules.
    #[error("no {0}×{0} grid obeys these rules, so there is no puzzle")]
    NoGrid(usize),
    /// A large puzzle is to be proved minimal, but no timeout is set.
    #[error(
        "above {MAX_MINIMAL_SIDE}×{MAX_MINIMAL_SIDE}, a minimal puzzle can take days; set a timeout"
    )]
    NeedsTimeout,
    /// The timeout passed, or the search was canceled, before the step that the text names.
    #[error("time ran out before {0}")]
    Stopped(String),
    /// After this many different puzzles, 10,000 in a row were repeats.
    #[error("only {0} different puzzles were found")]
    OnlyRepeats(u64),
    /// A backend declined or failed.
    #[error(transparent)]
    Search(#[from] Error),
}

impl GenerateError {
    pub(super) fn unsuitable(cause: impl ToString) -> Self {
        Self::Unsuitable(cause.to_string())
    }
}
