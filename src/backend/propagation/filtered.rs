//! What a filter of domains returns.

/// The constraint cannot hold.
pub(super) struct Unsatisfiable;

pub(super) type Filtered = Result<(), Unsatisfiable>;

#[inline]
pub(super) fn ensure(can_hold: bool) -> Filtered {
    if can_hold { Ok(()) } else { Err(Unsatisfiable) }
}
