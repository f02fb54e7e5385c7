//! How long the engine works, in sweeps.

/// The number of sweeps between checks of the budget. They take about a tenth of a millisecond.
pub(super) const INTERVAL: u64 = 256;

/// How long a puzzle may keep a lane of a stream. The hardest known puzzles take about 1,000.
pub(super) const STREAM_SWEEPS: u64 = 1 << 13;

/// The length of a brief search of one puzzle. It solves every puzzle that a stream solves, so an
/// answer does not depend on which of the two ran.
pub(super) const LONE_SWEEPS: u64 = 2 * STREAM_SWEEPS;

/// The same for a puzzle with pencilmarks, about two seconds. The hard ones among those take millions of
/// guesses, and a SAT solver is several times as slow on them.
pub(super) const PENCILMARK_SWEEPS: u64 = 1 << 21;
