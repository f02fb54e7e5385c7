//! Every setting of the portfolio that was chosen by measurement. None can make an answer wrong.
//!
//! Work is in the units of a [`Meter`](crate::budget::Meter), which are roughly nanoseconds. A
//! change here is judged by `cargo bench --bench chromatic`.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use crate::question::BoundMethod::{
    self, Branching, Clique, CliqueAnnealing, Fractional, Independence, Mycielski, Tower,
};
use crate::question::Technique::{self, Bound};

/// The number of colors that a strategy works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// One fewer than the best coloring has.
    Upper,
    /// As many as the lower bound. A coloring that is hidden in a graph is often easier to find
    /// than one with a few colors more.
    Lower,
    /// Random numbers between the bounds, each for a while.
    Between,
    /// As `Lower`, but on the graph before the reductions, which can break up a Mycielskian.
    Unreduced,
}

/// How the bounds of the hardest component stand.
#[derive(Clone, Copy, Default)]
pub(super) struct BoundsGap {
    pub(super) is_wide: bool,
    /// Whether only one number of colors is in question.
    pub(super) is_one: bool,
}

/// A technique with an aim, and the share of the time that it starts from.
#[derive(Clone, Copy)]
pub(super) struct Strategy {
    pub(super) technique: Technique,
    pub(super) aim: Aim,
    /// Its share while the bounds are close, and while they are far apart.
    shares: [u8; 2],
}

/// The strategies in the order of their first time slices.
pub(super) const STRATEGIES: [Strategy; 24] = [
    Strategy::new(Bound(Mycielski), Aim::Unreduced, [2, 2]),
    Strategy::new(Bound(Tower), Aim::Unreduced, [2, 2]),
    Strategy::new(Bound(Clique), Aim::Lower, [2, 2]),
    Strategy::new(Bound(Mycielski), Aim::Lower, [2, 2]),
    Strategy::new(Bound(Tower), Aim::Lower, [2, 2]),
    Strategy::new(Bound(Independence), Aim::Lower, [1, 8]),
    Strategy::new(Bound(Fractional), Aim::Lower, [4, 8]),
    Strategy::new(Bound(Branching), Aim::Lower, [24, 24]),
    Strategy::new(Technique::EdgeWeights, Aim::Upper, [7, 2]),
    Strategy::new(Technique::VertexWeights, Aim::Upper, [2, 1]),
    Strategy::new(Technique::Packing, Aim::Lower, [255, 255]),
    Strategy::new(Technique::Swaps, Aim::Lower, [16, 16]),
    Strategy::new(Technique::Sat, Aim::Lower, [4, 2]),
    Strategy::new(Technique::Tabu, Aim::Upper, [1, 1]),
    Strategy::new(Technique::VertexWeights, Aim::Between, [1, 3]),
    Strategy::new(Technique::EdgeWeights, Aim::Lower, [1, 2]),
    Strategy::new(Technique::Native, Aim::Lower, [1, 1]),
    Strategy::new(Technique::Evolution, Aim::Upper, [4, 10]),
    Strategy::new(Technique::Sat, Aim::Upper, [1, 1]),
    Strategy::new(Technique::Cover, Aim::Lower, [32, 32]),
    Strategy::new(Technique::Dense, Aim::Upper, [5, 5]),
    Strategy::new(Bound(CliqueAnnealing), Aim::Lower, [2, 2]),
    Strategy::new(Technique::Annealing, Aim::Upper, [4, 1]),
    Strategy::new(Technique::Extraction, Aim::Upper, [6, 6]),
];

impl Strategy {
    pub(super) const fn new(technique: Technique, aim: Aim, shares: [u8; 2]) -> Self {
        Self { technique, aim, shares }
    }

    /// Its share before it has earned any.
    pub(super) fn set_share(self, gap: BoundsGap, favors_sat: bool) -> f64 {
        let is_exact = matches!(
            self.technique,
            Technique::Sat | Technique::Cover | Bound(Independence | Fractional | Branching)
        );
        let is_favored = (favors_sat && self.technique == Technique::Sat)
            || (gap.is_one && is_exact && self.aim == Aim::Lower);
        let factor = if is_favored { EXACT_SHARE_FACTOR } else { 1.0 };
        f64::from(self.shares[usize::from(gap.is_wide)]) * factor
    }

    /// Whether a copy of it on another seed is worth a core.
    pub(super) fn is_randomized(self) -> bool {
        use Technique::*;
        let searches = [Tabu, Evolution, Annealing, Extraction, VertexWeights, EdgeWeights, Dense];
        searches.contains(&self.technique) || [Swaps, Packing].contains(&self.technique)
    }

    /// Roughly the nanoseconds in the unit that it counts its work in.
    pub(super) fn unit_of_work(self) -> usize {
        if self.technique == Technique::Native { NATIVE_WORK_FACTOR } else { 1 }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} ({:?})", self.technique.name(), self.aim)
    }
}

/// The most vertices on which a method of proof is started.
pub(super) fn max_vertices(method: BoundMethod) -> usize {
    match method {
        Clique | CliqueAnnealing | Mycielski => usize::MAX,
        Tower => 100_000,
        Independence => 4096,
        Fractional => 1024,
        Branching => 512,
    }
}

// Scheduling.

/// The work in a time slice at first: little, so that every strategy gets to try an easy graph.
pub(super) const SHORTEST_SLICE: usize = 1_000_000;
/// The work in a time slice at most: enough to be worth filling the caches for.
pub(super) const LONGEST_SLICE: usize = 30_000_000;
/// Between those limits, a time slice is the strategy's work so far divided by this.
pub(super) const SLICE_DIVISOR: usize = 8;
/// What can be earned on the lower bound and on the upper, as multiples of all set shares together.
pub(super) const EARNED_SHARES: [f64; 2] = [0.5, 2.0];
/// Multiplies both once the bounds are one apart.
pub(super) const EARNED_AT_GAP_ONE: f64 = 0.25;
/// What was earned fades once the run has taken this many times as long as it had at the last gain.
pub(super) const PROGRESS_MEMORY: f64 = 2.5;
/// The least and the most that one gain counts, against all earlier ones together.
pub(super) const GAIN_WEIGHTS: (f64, f64) = (0.1, 0.7);
/// The least part of the time for any thread.
pub(super) const LEAST_PART: f64 = 1e-4;
/// Multiplies the shares of the exact searches once the bounds are one apart, and of SAT where lists or a
/// fixed k make a search likelier to help than a bound.
const EXACT_SHARE_FACTOR: f64 = 7.0;
/// Multiplies the work that native search reports, since it counts in larger units.
const NATIVE_WORK_FACTOR: usize = 4;
/// An attempt gets so many times the work of its setup before another's gain can stop it.
pub(super) const GRACE_SETUPS: usize = 3;
/// The work for one try with [`Aim::Between`], which grows by a quarter with each try.
pub(super) const FIRST_BETWEEN_WORK: usize = 20_000_000;
/// The work after which a prover is told the bounds again.
pub(super) const PROVER_STEP_WORK: u64 = 2_000_000;
/// The stack of each strategy's thread.
pub(super) const STACK_BYTES: usize = 16 << 20;

// Reductions and presolve.

/// The neighbors that a search for dominated vertices may read: about a third of a second.
pub(super) const DOMINATION_WORK: usize = 40_000_000;
/// A graph is *large* beyond so many edges. A part of it is then copied only if it has at most half
/// of them, and a coloring of its components is not always lifted to the whole at once.
pub(super) const LARGE_GRAPH_EDGES: usize = 2_000_000;
/// The gains after which that is first done. Each later time waits for twice as many in all.
pub(super) const LIFT_FIRST_GAINS: usize = 8;
/// Of more vertices than this, those of low degree are removed at once, while they are a fifth or more.
pub(super) const PEEL_AT_ONCE_VERTICES: usize = 20_000;
/// The most vertices and edges of a graph that gets a first coloring even after the timeout.
pub(super) const FIRST_FIT_MAX_SIZE: usize = 20_000_000;
/// The largest component that gets native search before the portfolio starts.
pub(super) const PRESOLVE_MAX_VERTICES: usize = 100;
/// The work of that search for each number of colors: about a millisecond.
pub(super) const PRESOLVE_WORK: u64 = 300_000;

// The quick search.

/// The work of each of its local searches, for each edge of the graph.
pub(super) const QUICK_WORK_PER_EDGE: usize = 500;
/// The least and the most work of each.
pub(super) const QUICK_MIN_WORK: usize = 1_000_000;
pub(super) const QUICK_MAX_WORK: usize = 100_000_000;
/// The work of the one local search on a graph that is stored as a matrix.
pub(super) const QUICK_DENSE_WORK: usize = 500_000_000;

// Local searches.

/// The most pairs of a vertex and a color that a local search keeps a table of.
pub(super) const LOCAL_SEARCH_MAX_PAIRS: usize = 1 << 25;
/// The most edges for the search with edge weights, which keeps 24 bytes for each.
pub(super) const EDGE_WEIGHTS_MAX_EDGES: usize = 8_000_000;
/// The generations after which an earlier elite coloring replaces a parent.
pub(super) const EVOLUTION_CYCLE: usize = 10;
/// The fewest tabu steps that improve each child. Each restart doubles them.
pub(super) const EVOLUTION_FIRST_STEPS: u64 = 4000;

/// The most pairs of a color and a vertex, or a clique, for the search by swaps.
pub(super) const SWAP_MAX_PAIRS: usize = 1 << 24;
/// Its temperature falls from the first to the second. Sudokus like it warmer than Latin squares.
pub(super) const SWAP_TEMPERATURES: (f64, f64) = (0.27, 0.16);
/// Its steps for each vertex at each temperature of the first fall.
pub(super) const SWAP_FIRST_STEPS: usize = 20;

/// The most vertices for annealing.
pub(super) const ANNEALING_MAX_VERTICES: usize = 4096;
/// The temperature at the start of a round, and that at which the round is dropped as frozen.
pub(super) const ANNEALING_TEMPERATURES: (f64, f64) = (0.4, 0.06);
/// The part of the vertices that is uncolored at the start of a round.
pub(super) const ANNEALING_FIRST_UNCOLORED: f64 = 1.0 / 6.0;
/// The steps of the first round, for each vertex.
pub(super) const ANNEALING_FIRST_STEPS: usize = 1000;
/// The colors that a step looks at. With many, a vertex that is hard to color would move as often as
/// an easy one, and the classes would not settle.
pub(super) const ANNEALING_COLORS: usize = 6;

/// The sizes of graph for extraction.
pub(super) const EXTRACTION_VERTICES: RangeInclusive<usize> = 950..=8192;
/// The most bits of the matrix for each edge. In a sparser graph, large independent sets are no help.
pub(super) const EXTRACTION_MAX_BITS_PER_EDGE: usize = 24;
/// It leaves at most so many vertices, and at most half, to evolution.
pub(super) const EXTRACTION_MOST_LEFT: usize = 700;
/// The work of one collection of sets in its first round.
pub(super) const EXTRACTION_FIRST_WORK: u64 = 10_000_000;
/// The most vertices in all sets of a collection together.
pub(super) const EXTRACTION_MAX_MEMBERS: usize = 2_000_000;
/// The most work of choosing disjoint sets, for each set collected.
pub(super) const DISJOINT_WORK_PER_SET: u64 = 100_000;
/// A set may replace two once in so many steps.
pub(super) const DISJOINT_LOSS_ODDS: u32 = 500;

/// The temperature at which independent sets of this `size` are collected.
pub(super) fn extraction_temperature(size: usize) -> f64 {
    if size < 8 { 0.15 } else { 0.2 }
}

/// The most options for packing.
pub(super) const PACKING_MAX_OPTIONS: usize = 2_000_000;
/// The steps at each price of an option.
pub(super) const PACKING_STAGE_STEPS: usize = 4000;
/// The price rises in so many stages, by so much in all, and then falls back.
pub(super) const PACKING_CYCLE: (usize, f64) = (40, 0.8);
/// The part of the items that is uncovered, on average, at the start of a round and at its end.
pub(super) const PACKING_UNCOVERED: (f64, f64) = (0.025, 0.011);
/// The cycles of the first round.
pub(super) const PACKING_FIRST_CYCLES: usize = 30;
/// How far an option's odds by belief propagation count, as a power.
pub(super) const PACKING_BELIEF: f64 = 0.45;

/// The most bits for each edge, and the most vertices, of a matrix that is made for a search.
pub(super) const DENSE_MAX_BITS_PER_EDGE: usize = 96;
pub(super) const DENSE_MAX_VERTICES: usize = 40_000;
/// The most edges of a stored matrix whose lists are made for an exact search or a prover: 80 MB.
pub(super) const EXPANDED_MAX_EDGES: usize = 10_000_000;
/// The fewest edges for conflict optimization on a matrix.
pub(super) const DENSE_MIN_EDGES: usize = 50_000;
/// A vertex weighs one more than this power of the times that it was displaced.
pub(super) const DENSE_WEIGHT_POWER: f32 = 1.2;
/// The part of those times that still counts after a color is taken away.
pub(super) const DENSE_MEMORY: f32 = 0.8;
/// The cost of a color is changed at random by up to this fraction.
pub(super) const DENSE_NOISE: f32 = 0.18;
/// The work for each word of the matrix that it spends on one color fewer, before it reports.
pub(super) const DENSE_WORK_PER_WORD: u64 = 20;

// Graphs that are stored as their houses.

/// The colors that an edge tries before it looks for an alternating path.
pub(super) const EDGE_COLORS_TRIED: usize = 64;
/// The work of the search for an overfull subgraph, and that after which edge coloring gives up.
pub(super) const OVERFULL_WORK_PER_EDGE: usize = 20;
pub(super) const EDGE_PATIENCE_PER_EDGE: usize = 300;
/// What is added to each, for the sake of small graphs.
pub(super) const EDGE_SEARCH_LEAST_WORK: usize = 100_000;
/// The most pairs of a house and a color for displacement.
pub(super) const HOUSE_TABLE_MAX: usize = 200_000_000;
/// The work without progress after which displacement gives up, for each member of each house.
pub(super) const DISPLACEMENT_PATIENCE_PER_ENTRY: usize = 200;
/// Roughly the work of listing an edge and starting the portfolio on it. With less time, neither is done.
pub(super) const LISTING_WORK_PER_EDGE: u64 = 200;

// Limits on classes, and clashes.

/// The work of each search in the first round, beside what reading the graph takes.
pub(super) const LIMITED_FIRST_WORK: u64 = 5_000_000;
/// Roughly the most clauses for which a SAT solver takes part.
pub(super) const LIMITED_SAT_MAX_SIZE: u64 = 20_000_000;
/// The most changes to one coloring that are tried in order to find a second.
pub(super) const NEARBY_MOVES: usize = 2000;
/// The most pairs of a vertex and a color for the searches with penalties.
pub(super) const PENALTY_TABLE_MAX: usize = 100_000_000;
/// The part of each raised penalty that is taken back at a time.
pub(super) const PENALTY_DECAY: f64 = 0.125;
/// In the breakout method, the rises between two such times.
pub(super) const BREAKOUT_DECAY_INTERVAL: u64 = 50_000;
/// The vertices that it tries in order to mend a class or a constraint.
pub(super) const BREAKOUT_SAMPLE: usize = 8;
/// The steps for which a vertex may not return to its color.
pub(super) const BREAKOUT_TENURE: Range<u64> = 2..10;
/// One rise of the penalty of a class or a constraint, as a part of its first penalty.
pub(super) const BREAKOUT_LIMIT_RISE: f64 = 0.5;
/// In annealing, the rises in each sweep for a limit and for an edge, and the sweeps between two decays.
pub(super) const ANNEALED_LIMIT_RISE: f64 = 0.01;
pub(super) const ANNEALED_EDGE_RISE: f64 = 0.0005;
pub(super) const ANNEALED_DECAY_SWEEPS: u64 = 400;
/// Its temperature falls from the first to the second, in the mean costs of a clash of the best colors.
pub(super) const CLASH_TEMPERATURES: [f64; 2] = [0.6, 0.15];

// Exact searches.

/// The steps after which a tiny graph of a stream is left to the general search.
pub(super) const TINY_STEPS: u32 = 20_000;

/// The work for each edge, in each of the two searches for a clique to pin.
pub(super) const PIN_WORK_PER_EDGE: usize = 200;
/// The most work in each of those searches.
pub(super) const PIN_MAX_WORK: usize = 20_000_000;
/// The most vertices times colors for a formula. With the next, it keeps a solver under 1 GB.
pub(super) const SAT_MAX_VERTEX_PAIRS: usize = 300_000;
/// The most edges times colors for a formula.
pub(super) const SAT_MAX_EDGE_PAIRS: usize = 6_000_000;
/// Multiplies both limits for the assignment encoding, where givens satisfy most of its clauses.
pub(super) const SAT_LEEWAY_WITH_LISTS: usize = 5;
/// Multiplies them instead where the caller asks about this one number of colors.
pub(super) const SAT_LEEWAY_TO_DECIDE: usize = 30;
/// The most colors for which at-most-one is a clause for each pair of them.
pub(super) const SAT_MAX_PAIRWISE_COLORS: usize = 40;

// Cliques.

/// The steps between restarts, for each vertex of the best clique.
pub(super) const CLIQUE_STEPS_PER_MEMBER: u64 = 12;
/// The fewest steps for which a vertex that left the clique may not return.
pub(super) const CLIQUE_TENURE: u64 = 7;
/// A swap gives way to a drop once in so many steps.
pub(super) const CLIQUE_DROP_ODDS: u32 = 50;
/// The work for each edge, without a gain, after which the clique search gives up.
pub(super) const CLIQUE_IDLE_WORK_PER_EDGE: u64 = 20_000;
/// The most vertices of a sparse graph among which a clique is annealed.
pub(super) const ANNEALED_CLIQUE_PART: usize = 4096;
/// Its temperature falls from the first to the second.
pub(super) const ANNEALED_CLIQUE_TEMPERATURES: (f64, f64) = (1.5, 0.25);
/// The work of its shortest rounds, in moves.
pub(super) const ANNEALED_CLIQUE_MOVES: u64 = 100_000;

// Mycielskians and towers.

/// The cliques tried without a gain after which the search for Mycielskians gives up.
pub(super) const MYCIELSKI_IDLE_ATTEMPTS: usize = 1000;
/// The work without a gain after which it gives up.
pub(super) const MYCIELSKI_IDLE_WORK: u64 = 200_000_000;
/// An apex is drawn from so many vertices, those of highest degree.
pub(super) const MYCIELSKI_APEX_CHOICES: usize = 6;
/// The largest clique to build on. Over a larger one, a single attempt takes too long.
pub(super) const MYCIELSKI_MAX_CLIQUE: usize = 64;
/// The most vertices and edges for the search from the top, which cannot pause.
pub(super) const TOP_DOWN_MAX_SIZE: usize = 200_000;
/// How many vertices, those of highest degree, that search tries as each apex.
pub(super) const TOP_DOWN_APEXES: usize = 12;
/// The most paths of two edges that it follows for one apex.
pub(super) const TOP_DOWN_MAX_PATHS: usize = 10_000_000;
/// How many vertices, those of highest degree, are ranked as the apex over one base.
pub(super) const TOWER_RANKED_APEXES: usize = 256;
/// How many of them are tried as the topmost apex.
pub(super) const TOWER_TOP_APEXES: usize = 32;

// Bounds from weights.

/// An exhaustive search is dropped at a larger independent set, since it would not end.
pub(super) const MAX_INDEPENDENT_SET: usize = 40;
/// The fewest candidates that are worth a smaller bit matrix of their own in that search.
pub(super) const SUBMATRIX_MIN_CANDIDATES: usize = 64;
/// The branches among them that must be exceeded too.
pub(super) const SUBMATRIX_MIN_BRANCHES: usize = 24;
/// How far a weight may move in the first box, as a fraction of the mean weight.
pub(super) const FRACTIONAL_FIRST_REACH: f64 = 0.05;
/// The most work in one search for heavy sets, of which hundreds are needed.
pub(super) const FRACTIONAL_MAX_PRICING_WORK: u64 = 1_000_000_000;

// Branching.

/// Branching waits until the bounds are this close.
pub(super) const BRANCHING_MAX_GAP: usize = 2;
/// It also waits until the classes of the best coloring are this small on average.
pub(super) const BRANCHING_MAX_MEAN_CLASS: usize = 9;
/// The most independent sets that it lists.
pub(super) const BRANCHING_MAX_SETS: usize = 300_000;
/// The most memory for its open branches.
pub(super) const BRANCHING_MAX_BYTES: usize = 200 << 20;
/// The most memory for the tree that a certificate would hold.
pub(super) const BRANCHING_MAX_TREE_BYTES: usize = 500 << 20;
/// The most pivots that solve one branch, for each vertex.
pub(super) const BRANCHING_PIVOTS_PER_VERTEX: usize = 50;
/// The pairs tried before each branching. A careful choice saves far more than it costs.
pub(super) const TRIAL_PAIRS: usize = 40;
/// The pivots in each trial.
pub(super) const TRIAL_PIVOTS: usize = 20;
/// The sets that a trial keeps, for each vertex.
pub(super) const TRIAL_SETS_PER_VERTEX: usize = 3;
/// The gain expected of a pair that has not been tried, as a fraction of the best pair's.
pub(super) const TRIAL_FIRST_PSEUDOCOST: f64 = 0.7;
