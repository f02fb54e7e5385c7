//! The settings of this search. None of them affects an answer.
//!
//! They were chosen on the puzzles of `benches/variants.rs`. Sizes are for nine colors.

/// The most vertices on each side of the law of leftovers.
pub(super) const MAX_LEFTOVERS: usize = 8;
pub(super) const MAX_LEFTOVERS_BESIDE_SUMS: usize = 5;

/// An implied sum is kept if it has at most the first number of vertices. Up to the second number, it
/// must be a clique, or in the thorough search have little slack.
pub(super) const QUICK_SUM_SIZES: (usize, usize) = (6, 9);
pub(super) const THOROUGH_SUM_SIZES: (usize, usize) = (7, 14);
pub(super) const MAX_SLACK: i64 = 10;
pub(super) const MAX_IMPLIED_SUMS: usize = 200;

/// A group of a sum looks its digits up once its greatest sum is within this of its least.
pub(super) const LOOKED_UP_SPREAD: i64 = 2;

/// The most work of a propagator that does not wait for the others to finish.
pub(super) const CHEAP_RUN: usize = 400;

/// The dead ends before the reserve is added, and for which implied propagators are then on trial.
pub(super) const FIRST_TRIAL: u64 = 1000;
pub(super) const TRIAL_LENGTH: u64 = 100;
/// An implied propagator fails its trial if a success takes more work than this.
pub(super) const WORK_PER_SUCCESS: u64 = 1200;

/// The search learns if a sum has failed at fewer than one in so many dead ends.
pub(super) const DEAD_ENDS_PER_FAILED_SUM: u64 = 4;

/// Between restarts are so many dead ends, plus those so far divided by one of the next two.
pub(super) const RESTART_INTERVAL: u64 = 50;
pub(super) const LEARNING_RESTARTS: u64 = 4;
pub(super) const BACKTRACKING_RESTARTS: u64 = 3;

/// After about so many dead ends, a score has decayed to a third.
pub(super) const VERTEX_MEMORY: f32 = 2000.0;
pub(super) const PAIR_MEMORY: f32 = 200.0;

/// The number of clauses at which half are first forgotten, and how that grows each time.
pub(super) const FIRST_CLAUSE_LIMIT: usize = 1000;
pub(super) const CLAUSE_LIMIT_STEP: usize = 20;

/// The work after which a brief search that is learning gives way to a SAT solver, which is better at
/// long proofs. One that backtracks goes on, since a SAT solver is far slower at sums.
pub(super) const BRIEF_WORK: u64 = 5_000_000_000;
/// The work after which a brief search stops listing solutions.
pub(super) const BRIEF_LISTING_WORK: u64 = 10_000_000;
