//! Remembers how many solutions residual problems have, as Knuth's DLX6 does. A key is the whole residual, so
//! two are never mistaken for each other.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::subproblem::Residual;

/// What an entry takes beyond its key.
const ENTRY_BYTES: usize = 150;

pub(super) struct CountMemo {
    /// For each key, the count and the nodes that it took.
    counts: HashMap<Box<[u32]>, (BigUint, u64)>,
    bytes: usize,
    max_bytes: usize,
    /// Whether the items that are left say which options are: where all are primary, and covered once.
    has_only_items: bool,
    key: Vec<u32>,
}

impl CountMemo {
    pub(super) fn new(max_bytes: usize, has_only_items: bool) -> Self {
        Self { counts: HashMap::default(), bytes: 0, max_bytes, has_only_items, key: Vec::new() }
    }

    /// The count of `residual` with the nodes that it took, or else its key.
    pub(super) fn find(&mut self, residual: &Residual) -> Result<&(BigUint, u64), Box<[u32]>> {
        self.key.clear();
        if self.has_only_items {
            self.key.extend(residual.items.iter().map(|it| it.item.index() as u32));
        } else {
            self.key.push(residual.items.len() as u32);
            self.key.extend(
                residual.items.iter().flat_map(|it| [it.item.index() as u32, it.need, it.room]),
            );
            self.key.extend(&residual.options);
        }
        self.counts.get(&self.key[..]).ok_or_else(|| self.key[..].into())
    }

    /// Once it is full it forgets everything, since the search is most likely to meet recent residuals again.
    pub(super) fn insert(&mut self, key: Box<[u32]>, count: BigUint, nodes: u64) {
        let bytes = ENTRY_BYTES + 4 * key.len() + count.bits() as usize / 8;
        if self.bytes + bytes > self.max_bytes {
            (self.counts, self.bytes) = (HashMap::default(), 0);
        }
        self.bytes += bytes;
        self.counts.insert(key, (count, nodes));
    }
}
