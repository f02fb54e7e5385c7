//! An elimination order as a tree decomposition, with a guess at what counting along it costs.

use itertools::Itertools;

use super::kernel::{KernelComponent, color_count};
use crate::budget::Meter;

/// The most vertices that a table may range over.
pub(super) const MAX_BAG: usize = 32;

/// A plan that expects a larger table is not tried. The guess runs high, so this is more than fits.
pub(super) const MAX_PEAK: f64 = 5e7;

pub(super) struct EliminationPlan {
    pub(super) steps: Vec<Elimination>,
    /// Roughly the number of states in all tables.
    pub(super) cost: f64,
    /// Roughly the number of states in the largest.
    pub(super) peak: f64,
}

pub(super) struct Elimination {
    /// The vertex to eliminate, and then the later ones that it is tied to, directly or through
    /// earlier ones, in the order of their elimination.
    pub(super) bag: Vec<usize>,
    /// The steps whose tables this one takes in.
    pub(super) children: Vec<usize>,
}

impl EliminationPlan {
    /// None if a bag is too large, the cost reaches `bound`, or the budget is spent.
    pub(super) fn along(
        order: &[usize],
        component: &KernelComponent,
        sizes: &[usize],
        bound: f64,
        meter: &mut Meter<'_>,
    ) -> Option<Self> {
        debug_assert_eq!(order.len(), component.lists.len());
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &vertex)| places[vertex] = place);
        let mut waiting = vec![Vec::<usize>::new(); order.len()];
        let mut plan = Self { steps: Vec::with_capacity(order.len()), cost: 0.0, peak: 0.0 };
        for (place, &vertex) in order.iter().enumerate() {
            let children = std::mem::take(&mut waiting[vertex]);
            let inherited = children.iter().flat_map(|&child| &plan.steps[child].bag);
            let tied = component.neighbors[vertex].iter().chain(inherited).chain([&vertex]);
            let later = tied.map(|&other| places[other]).filter(|&other| other >= place);
            let bag = later.sorted_unstable().dedup().map(|other| order[other]).collect_vec();
            if bag.len() > MAX_BAG || meter.is_spent_after(8 * bag.len().pow(2)) {
                return None;
            }
            let states = likely_states(&bag, component, sizes);
            plan.cost += states * children.len().max(1) as f64;
            plan.peak = plan.peak.max(states);
            if plan.cost >= bound {
                return None;
            }
            if let Some(&parent) = bag.get(1) {
                waiting[parent].push(place);
            }
            plan.steps.push(Elimination { bag, children });
        }
        Some(plan)
    }
}

/// The colorings of the bag up to renaming, were its edges independent of each other.
fn likely_states(bag: &[usize], component: &KernelComponent, sizes: &[usize]) -> f64 {
    let choices = bag.iter().enumerate().map(|(at, &vertex)| {
        let list = component.lists[vertex];
        // A partition of n things has about n / 2 blocks while n is small.
        let colors = color_count(list, sizes).min(list.count_ones() as usize + at.div_ceil(2));
        let edges = bag[..at].iter().filter(|&&other| component.adjacent(vertex, other)).count();
        let colors = colors.max(1) as f64;
        (colors * (1.0 - 1.0 / colors).powi(edges as i32)).max(1.0)
    });
    choices.product()
}
