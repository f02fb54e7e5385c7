//! What is asked and what comes back: the types that every way of answering shares.

mod answer;
mod cubes;
mod error;
mod lower_bound;
mod obstacle;
mod options;
mod tally;
mod technique;

pub use answer::{Answer, Count, Status};
pub use cubes::CubeOptions;
pub use error::Error;
pub use options::{Backend, Meaning, Options, Task};

pub(crate) use answer::{Progress, UnknownReason};
pub(crate) use cubes::{CubeEvent, CubeProgress, CubeProofs, CubeWatcher, MAX_CUBES};
pub(crate) use error::panic_message;
pub(crate) use lower_bound::{BranchingStep, BranchingTree, Cone, Evidence, LowerBound, Tower};
pub(crate) use obstacle::{Obstacle, obstacles};
pub(crate) use options::{FEW_COLORS, FEW_SOLUTIONS, Question};
pub(crate) use tally::{Lister, Tally, out_of_budget};
pub(crate) use technique::{BoundMethod, Technique};
