//! Why a direct count did not finish.

use num_bigint::BigUint;

use crate::question::Error;

pub(super) enum CountHalt {
    /// A direct count would be no faster than enumerating the whole instance.
    Declined,
    /// It met the budget or the limit, with at least this many colorings.
    AtLeast(BigUint),
    Failed(Error),
}

impl CountHalt {
    /// The budget is spent before anything is known, but that there is a coloring.
    pub(super) fn out_of_budget() -> Self {
        Self::AtLeast(1u8.into())
    }
}
