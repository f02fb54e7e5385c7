//! Splits a cube into many, by always splitting the part that has gained the least so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use trichrome_encodings::Preserves;
use trichrome_model::Instance;

use super::cube::ColorCube;
use super::look_ahead::LookAhead;
use crate::budget::Budget;
use crate::question::Error;

/// About `count` cubes that cover `cube` up to renaming, of which no two overlap. There are fewer if the
/// look-ahead runs out of choices or `budget` is spent, but always one.
pub(super) fn split(
    look_ahead: &mut LookAhead<'_>,
    cube: &ColorCube,
    count: usize,
    budget: &Budget,
) -> Vec<ColorCube> {
    // The bits of a positive number are in its order.
    let (mut open, mut last) = (BinaryHeap::from([Reverse((0, cube.clone()))]), Vec::new());
    while open.len() + last.len() < count
        && !budget.is_spent()
        && let Some(Reverse((gain, cube))) = open.pop()
    {
        let parts = look_ahead.split(&cube);
        last.extend(parts.is_empty().then_some(cube));
        open.extend(
            parts
                .into_iter()
                .map(|(part, more)| Reverse(((f64::from_bits(gain) + more).to_bits(), part))),
        );
    }
    last.extend(open.into_iter().map(|Reverse((_, cube))| cube));
    last.sort_unstable();
    last
}

/// About `count` cubes of which one has a coloring if `instance` has any.
pub(crate) fn for_existence(instance: &Instance, count: usize) -> Result<Vec<ColorCube>, Error> {
    let look_ahead = &mut LookAhead::new(instance, Preserves::Existence)?;
    Ok(split(look_ahead, &ColorCube::default(), count, &Budget::default()))
}
