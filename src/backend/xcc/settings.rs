//! What a search is asked for, and what it may use.

use crate::kernel::Kernel;

#[derive(Clone, Copy, Debug)]
pub(crate) struct XccSettings {
    /// The first so many solutions are visited, and the others only counted.
    pub(crate) visits: u64,
    /// It stops once it has counted so many.
    pub(crate) limit: Option<u64>,
    pub(crate) threads: usize,
    pub(crate) kernel: Kernel,
    /// The memory for the memos of all threads. With 0 there are none.
    pub(crate) memo_bytes: usize,
    /// The most memory of one set of tables.
    pub(crate) table_bytes: usize,
    /// Whether even the smallest problems are compacted, recalled and shared among threads, as tests need.
    pub(crate) is_eager: bool,
}

impl XccSettings {
    /// One thread visits every solution.
    pub(crate) fn new(kernel: Kernel) -> Self {
        Self {
            visits: u64::MAX,
            limit: None,
            threads: 1,
            kernel,
            memo_bytes: 200 << 20,
            table_bytes: 48 << 20,
            is_eager: false,
        }
    }

    /// The `amount` below which something does not pay, unless the search is eager.
    #[inline(always)]
    pub(super) fn threshold(self, amount: u64) -> u64 {
        if cfg!(test) && self.is_eager { 0 } else { amount }
    }
}
