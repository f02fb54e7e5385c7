//! The instruction sets for which the vector engine is compiled.

use trichrome_model::named_choices;

named_choices! {
    /// One compilation of the vector engine. All give the same answers.
    pub enum Kernel {
        /// 32 puzzles at a time, on Ice Lake, Zen 4 and later.
        Avx512 = "avx512",
        /// 16 puzzles at a time.
        Avx2 = "avx2",
        /// 8 puzzles at a time, with SSE2 or Neon, on any processor.
        #[default]
        Portable = "portable",
    }
}

impl Kernel {
    /// The kernels that this processor can run, the fastest first.
    pub(crate) fn supported() -> impl Iterator<Item = Self> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let wide = {
            let level = fearless_simd::Level::new();
            [level.as_avx512().map(|_| Self::Avx512), level.as_avx2().map(|_| Self::Avx2)]
        };
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let wide = [None];
        wide.into_iter().flatten().chain([Self::Portable])
    }

    pub(crate) fn fastest() -> Self {
        Self::supported().next().unwrap_or_default()
    }
}
