//! Compiles the engine for each instruction set, and chooses among them at run time.

use fearless_simd::Simd;

use crate::kernel::{Kernel, vectorized};

/// Work that is written once for all instruction sets. A closure cannot be generic.
pub(super) trait Vectorized {
    type Output;

    /// Only what is inlined into this gets the instructions of `simd`.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

impl Kernel {
    /// Does `work` with this kernel, or with the portable one if the processor lacks it.
    pub(super) fn run<Work: Vectorized>(self, work: Work) -> Work::Output {
        vectorized!(self, simd => work.run(simd))
    }
}
