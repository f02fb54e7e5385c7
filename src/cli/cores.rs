//! The graphs of a collection share the cores, and a lone graph takes them all.

use std::sync::{PoisonError, RwLock};

use trichrome_formats::Problem;

use crate::task::Options;

pub(super) struct SharedCores {
    count: usize,
    lock: RwLock<()>,
}

impl SharedCores {
    pub(super) fn new(count: usize) -> Self {
        Self { count, lock: RwLock::new(()) }
    }

    /// Runs `search` once the cores for `problem` are free, with `options` for so many threads.
    pub(super) fn lend<Found>(
        &self,
        problem: &Problem,
        options: &Options,
        search: impl FnOnce(&Options) -> Found,
    ) -> Found {
        if problem.is_one_of_many() {
            let _one = self.lock.read().unwrap_or_else(PoisonError::into_inner);
            return search(options);
        }
        let _all = self.lock.write().unwrap_or_else(PoisonError::into_inner);
        search(&options.clone().threads(self.count))
    }
}
