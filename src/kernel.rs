//! The instruction sets for which the vector engine, the local searches and the exact-cover engine are compiled.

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
        #[cfg(target_arch = "x86_64")]
        let wide = {
            let level = fearless_simd::Level::new();
            [level.as_avx512().map(|_| Self::Avx512), level.as_avx2().map(|_| Self::Avx2)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let wide = [None];
        wide.into_iter().flatten().chain([Self::Portable])
    }

    pub(crate) fn fastest() -> Self {
        Self::supported().next().unwrap_or_default()
    }
}

/// Evaluates `$work` with `$simd` as the token of a [`Kernel`], or of the portable one if the processor
/// lacks it. `$work` is compiled once for each kernel, as the body of a closure, and only what is inlined
/// into it gets that kernel's instructions.
macro_rules! vectorized {
    ($kernel:expr, $simd:ident => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        {
            use fearless_simd::{Level, Simd};
            use $crate::kernel::Kernel;

            match ($kernel, Level::new().as_avx512(), Level::new().as_avx2()) {
                (Kernel::Avx512, Some($simd), _) => Simd::vectorize($simd, #[inline(always)] || $work),
                (Kernel::Avx2, _, Some($simd)) => Simd::vectorize($simd, #[inline(always)] || $work),
                _ => {
                    let $simd = Level::new().as_sse2().expect("every x86-64 has SSE2");
                    Simd::vectorize($simd, #[inline(always)] || $work)
                }
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        {
            let _ = $kernel;
            fearless_simd::dispatch!(fearless_simd::Level::baseline(), $simd => $work)
        }
    }};
}

pub(crate) use vectorized;
