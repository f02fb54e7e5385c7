//! Why a question got no answer.

use std::any::Any;

use trichrome_model::InvalidColoring;

use crate::backend::Failure;

/// Why a question got no answer, not even `unknown`.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options do not fit the question.
    #[error("{0}")]
    Unsuitable(String),
    /// The instance is beyond the limits of the backend.
    #[error("{backend} declined: {cause}")]
    #[non_exhaustive]
    Declined {
        /// The backend's name.
        backend: String,
        /// The limit that was met.
        cause: String,
        /// Whether it is a limit on size. If not, the backend takes no question of this kind.
        is_too_large: bool,
    },
    /// The backend gave colors that the checker rejected.
    #[error("{backend} gave an invalid coloring: {cause}")]
    #[non_exhaustive]
    InvalidColoring {
        /// The backend's name.
        backend: String,
        /// What the checker found.
        cause: InvalidColoring,
    },
    /// The backend broke down.
    #[error("{backend} crashed: {cause}")]
    #[non_exhaustive]
    Crashed {
        /// The backend's name.
        backend: String,
        /// What is known of the crash.
        cause: String,
    },
    /// The folder of a run with cubes cannot be used, as when the disk is full. Its finished cubes stay.
    #[error("{0}")]
    Storage(String),
    /// What was given to a [`CoverBuilder`](crate::cover::CoverBuilder) is no exact cover problem.
    #[error("{0}")]
    InvalidProblem(String),
    /// A list of solutions timed out or was canceled, and so is not whole.
    #[error("the search ended before it had found every solution")]
    Unfinished,
}

impl Error {
    pub(crate) fn unsuitable(cause: impl ToString) -> Self {
        Self::Unsuitable(cause.to_string())
    }

    pub(crate) fn storage(cause: impl ToString) -> Self {
        Self::Storage(cause.to_string())
    }

    pub(crate) fn of_backend(backend: String, failure: Failure) -> Self {
        match failure {
            Failure::Unsuitable(cause) => Self::Unsuitable(cause),
            Failure::Declined(cause) => Self::Declined { backend, cause, is_too_large: true },
            Failure::Unsupported(cause) => Self::Declined { backend, cause, is_too_large: false },
            Failure::Crashed(cause) => Self::Crashed { backend, cause },
        }
    }

    /// The name of the backend, if the error is its fault and not the question's.
    pub(crate) fn faulty_backend(&self) -> Option<&str> {
        match self {
            Self::InvalidColoring { backend, .. } | Self::Crashed { backend, .. } => Some(backend),
            Self::Unsuitable(_)
            | Self::Declined { .. }
            | Self::Storage(_)
            | Self::InvalidProblem(_)
            | Self::Unfinished => None,
        }
    }

    pub(crate) fn is_fault(&self) -> bool {
        self.faulty_backend().is_some()
    }
}

/// What a panic said, for [`Error::Crashed`].
pub(crate) fn panic_message(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("it panicked").into()
}
