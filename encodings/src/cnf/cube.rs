//! How an encoding spells one color in variables.

use std::ops::Range;

use super::literal::{Lit, Var};

/// The values that some consecutive variables have when a vertex has a certain color. As an
/// iterator, it gives the literals that say so.
#[derive(Clone, Debug)]
pub struct Cube {
    pub(super) variables: Range<usize>,
    /// The lowest bit is the value of the first variable.
    pub(super) values: usize,
}

impl Iterator for Cube {
    type Item = Lit;

    #[inline]
    fn next(&mut self) -> Option<Lit> {
        let literal = Var::new(self.variables.next()?).is(self.values & 1 == 1);
        self.values >>= 1;
        Some(literal)
    }
}
