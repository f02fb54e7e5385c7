//! Relations between two vertices, kept arc consistent: each color that one vertex has left goes with
//! some color of the other.

use super::bits::{Colors, each};

/// So many colors are looked up at once.
const CHUNK: usize = 5;

/// For each color of the first vertex, those that the second may then take.
pub(super) type AllowedPairs = Vec<Colors>;

/// The same relation from the second vertex to the first.
pub(super) fn transposed(rows: &[Colors]) -> AllowedPairs {
    let mut columns = vec![0; rows.len()];
    for (first, &row) in rows.iter().enumerate() {
        each(row).for_each(|second| columns[second] |= 1 << first);
    }
    columns
}

/// The colors that go with any of a set.
pub(super) struct Supports(Vec<[Colors; 1 << CHUNK]>);

impl Supports {
    pub(super) fn new(rows: &[Colors]) -> Self {
        let table = |rows: &[Colors]| {
            let mut table = [0; 1 << CHUNK];
            for set in 1..table.len() {
                table[set] =
                    table[set & (set - 1)] | rows.get(set.trailing_zeros() as usize).unwrap_or(&0);
            }
            table
        };
        Self(rows.chunks(CHUNK).map(table).collect())
    }

    #[inline]
    pub(super) fn of(&self, colors: Colors) -> Colors {
        let parts = self.0.iter().enumerate();
        parts.fold(0, |all, (at, table)| {
            all | table[(colors >> (CHUNK * at)) as usize % (1 << CHUNK)]
        })
    }
}
