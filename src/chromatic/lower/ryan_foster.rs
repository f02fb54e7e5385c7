//! Rules out k colors where the fractional bound falls just short, by branch and bound.
//!
//! If the weights add up to nearly k heaviest sets, every class of a coloring must be nearly as
//! heavy as those. Such sets are few, and are all listed. The search then asks whether two vertices
//! share a class (Ryan and Foster, 1981), which strikes sets out either way, and weighs the
//! vertices anew. A branch ends only once integer weights show that k of its sets cannot carry
//! them.

use std::sync::Arc;

use foldhash::HashMap;
use itertools::Itertools;
use trichrome_model::{Color, Graph, Vertex};

use super::max_weight_independent_set::SetSearchStep;
use super::prover::ProverStatus;
use super::simplex::{SetList, Simplex};
use super::weight_bound::WeightBound;
use crate::budget::Meter;
use crate::chromatic::tuning;
use crate::question::{BranchingStep, BranchingTree, Evidence, LowerBound};

/// The integer that stands for a weight of one in a branch. Weights of up to 500 then fit 32 bits.
const BRANCH_UNIT: f64 = (1 << 22) as f64;

pub(super) struct RyanFoster {
    colors: usize,
    vertex_count: usize,
    /// The search for the sets, until it ends, and the weight that each must pass.
    listing: Option<(WeightBound, u64)>,
    /// The first weights, scaled so that no set weighs more than one.
    start: Vec<f64>,
    sets: SetList,
    open: Vec<Simplex>,
    /// For each pair that was tried, its last gain when kept apart, as a part of the best pair's.
    pseudocost: HashMap<VertexPair, f64>,
    /// The tree so far, until it takes too much memory.
    tree: Option<BranchingTree>,
}

type VertexPair = (u16, u16);

impl RyanFoster {
    /// No independent set of `graph` weighs more than `heaviest`. `None` if that says nothing.
    pub(super) fn new(
        graph: &Graph,
        weights: &[u64],
        heaviest: u64,
        colors: usize,
        meter: &mut Meter<'_>,
    ) -> Option<Self> {
        let others = colors.checked_sub(1)? as u64 * heaviest;
        let floor = weights.iter().sum::<u64>().checked_sub(others + 1)?;
        let listing = Some((WeightBound::of_every_set(graph, weights, meter), floor));
        let vertex_count = graph.vertex_count();
        let start = weights.iter().map(|&weight| weight as f64 / heaviest as f64).collect();
        Some(Self {
            colors,
            start,
            vertex_count,
            listing,
            sets: SetList::default(),
            open: Vec::new(),
            pseudocost: HashMap::default(),
            tree: Some(BranchingTree { weights: weights.to_vec(), heaviest, steps: Vec::new() }),
        })
    }

    pub(super) fn colors(&self) -> usize {
        self.colors
    }

    pub(super) fn advance(&mut self, meter: &mut Meter<'_>) -> ProverStatus {
        while let Some((search, floor)) = &mut self.listing {
            match search.above(*floor, meter) {
                SetSearchStep::Found(..) if self.sets.len() == tuning::BRANCHING_MAX_SETS => {
                    return ProverStatus::Finished;
                }
                SetSearchStep::Found(set, _) => {
                    self.sets.push(set.iter().map(|vertex| vertex.index() as u16))
                }
                SetSearchStep::Paused => return ProverStatus::Working,
                SetSearchStep::Exhausted => {
                    self.sets.sort_by_size();
                    self.open.push(Simplex::new(std::mem::take(&mut self.start), &self.sets));
                    self.listing = None;
                }
            }
        }
        while !meter.is_spent() {
            let Some(mut node) = self.open.pop() else {
                let vertices = (0..self.vertex_count).map(Vertex::new).collect();
                let evidence = Evidence::Branched(vertices, self.tree.take().map(Arc::new));
                return ProverStatus::Raised(LowerBound { colors: self.colors + 1, evidence });
            };
            let pivots = tuning::BRANCHING_PIVOTS_PER_VERTEX * self.vertex_count;
            node.solve(&self.sets, self.ceiling(), pivots, meter);
            if !self.narrow(&mut node, meter) {
                continue;
            } else if meter.is_out_of_budget() {
                self.open.push(node);
                break;
            }
            let size = 8 * self.vertex_count.pow(2) + 16 * node.sets().len();
            match self.split(&node, meter) {
                Some(_) if self.open.len() * size > tuning::BRANCHING_MAX_BYTES => {
                    return ProverStatus::Finished;
                }
                Some(children) => self.open.extend(children),
                None => {
                    return self
                        .coloring(&node)
                        .map_or(ProverStatus::Finished, ProverStatus::Colored);
                }
            }
        }
        ProverStatus::Working
    }

    fn record(&mut self, step: BranchingStep) {
        // Every other step has weights.
        self.tree.take_if(|tree| {
            2 * tree.steps.len() * self.vertex_count > tuning::BRANCHING_MAX_TREE_BYTES
        });
        if let Some(tree) = &mut self.tree {
            tree.steps.push(step);
        }
    }

    /// A total that is above the colors by more than the errors of the linear program.
    fn ceiling(&self) -> f64 {
        self.colors as f64 * (1.0 + 3e-5)
    }

    /// Strikes out the sets that are too light to be a class, and says whether a coloring may be
    /// left. This alone decides anything, and it is exact whatever the weights are.
    fn narrow(&mut self, node: &mut Simplex, meter: &mut Meter<'_>) -> bool {
        let round = |weight: &f64| i64::from((weight * BRANCH_UNIT).round() as i32);
        let weights = node.weights().iter().map(round).collect_vec();
        self.record(BranchingStep::Weigh(weights.iter().map(|&weight| weight as i32).collect()));
        let weigh =
            |set| self.sets.get(set).iter().map(|&at| weights[usize::from(at)]).sum::<i64>();
        meter.charge(30 * node.sets().len());
        // A class may be empty.
        let heaviest = node.sets().map(weigh).fold(0, i64::max);
        let least = weights.iter().sum::<i64>() - (self.colors as i64 - 1) * heaviest;
        node.retain(|set| weigh(set) >= least);
        least <= heaviest
    }

    /// The two branches on the pair that raises both totals most in a short trial, the lower last.
    fn split(&mut self, node: &Simplex, meter: &mut Meter<'_>) -> Option<[Simplex; 2]> {
        let mut estimate = node.clone();
        estimate.keep_cheapest(tuning::TRIAL_SETS_PER_VERTEX * self.vertex_count);
        let (mut best, mut best_score, mut best_gain) = (None, 0.0, 0.0);
        let mut tried = Vec::new();
        for pair in self.fractional_pairs(node, meter) {
            let mut gain = |is_shared| {
                let child = self.branch(&estimate, pair, is_shared, meter);
                let total = child.trial(&self.sets, self.ceiling(), tuning::TRIAL_PIVOTS, meter);
                (total - node.total()).max(0.0) + 1e-4
            };
            // Keeping them apart is nearly always the weaker branch, so it is tried first.
            let apart = gain(false);
            tried.push((pair, apart));
            let shared = if apart > 0.7 * best_gain { gain(true) } else { continue };
            let weaker = apart.min(shared);
            if apart * shared * weaker > best_score {
                (best_score, best_gain) = (apart * shared * weaker, weaker);
                best = Some((pair, shared > apart));
            }
        }
        self.pseudocost
            .extend(tried.into_iter().map(|(pair, gain)| (pair, (gain / best_gain).min(1.0))));
        let (pair, higher) = best?;
        self.record(BranchingStep::Split { pair, is_shared_first: !higher });
        Some([higher, !higher].map(|is_shared| self.branch(node, pair, is_shared, meter)))
    }

    /// Pairs that share a class only in part: first the heavy, promising ones that do so by half.
    /// Either branch on one strikes out a set that is in use.
    fn fractional_pairs(&self, node: &Simplex, meter: &mut Meter<'_>) -> Vec<VertexPair> {
        let mut shared: HashMap<VertexPair, f64> = HashMap::default();
        for (set, fraction) in node.fractions() {
            for [&u, &v] in self.sets.get(set).iter().array_combinations() {
                *shared.entry((u.min(v), u.max(v))).or_default() += fraction;
            }
        }
        meter.charge(60 * shared.len());
        let weight = |vertex: u16| node.weights()[usize::from(vertex)];
        let pseudocost =
            |pair| self.pseudocost.get(&pair).copied().unwrap_or(tuning::TRIAL_FIRST_PSEUDOCOST);
        let rate = |((u, v), fraction): (VertexPair, f64)| {
            let fractionality = fraction * (1.0 - fraction);
            let score =
                1e6 * pseudocost((u, v)) * fractionality * (weight(u) + weight(v)).max(0.01);
            (fractionality > 1e-5).then_some((score as u64, (u, v)))
        };
        let best = shared.into_iter().filter_map(rate).k_largest(tuning::TRIAL_PAIRS);
        best.map(|(_, pair)| pair).collect()
    }

    fn branch(
        &self,
        node: &Simplex,
        (u, v): VertexPair,
        is_shared: bool,
        meter: &mut Meter<'_>,
    ) -> Simplex {
        let mut child = node.clone();
        child.retain(|set| {
            let held = self.sets.get(set).iter().filter(|&&at| at == u || at == v).count();
            held != if is_shared { 1 } else { 2 }
        });
        meter.charge(8 * node.sets().len());
        child
    }

    /// The sets of a solution without fractions.
    fn coloring(&self, node: &Simplex) -> Option<Vec<Color>> {
        let mut colors = vec![None; self.vertex_count];
        let classes = node.fractions().filter(|&(_, fraction)| fraction > 0.5);
        for ((set, _), color) in classes.zip(0..self.colors) {
            let members = self.sets.get(set).iter();
            members.for_each(|&at| colors[usize::from(at)] = Some(Color::new(color)));
        }
        let is_whole = node.fractions().all(|(_, fraction)| (fraction - 1.0).abs() < 1e-3);
        let size: usize = node.fractions().map(|(set, _)| self.sets.get(set).len()).sum();
        colors.into_iter().collect::<Option<_>>().filter(|_| is_whole && size == self.vertex_count)
    }
}
