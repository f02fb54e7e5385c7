//! The search for a cheap elimination order. Eliminating a vertex ties its remaining neighbors to
//! each other, and the edges that this adds are its *fill*. The vertex and those neighbors are its
//! *bag*, and the cost of a count grows exponentially with the largest bag. The best order is hard
//! to find, so several are tried.
//!
//! Greedy orders by degree and by fill suit graphs that branch like trees. Sweeps suit meshes,
//! where greedy orders leave wide bags with few edges inside to keep their tables small.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use itertools::Itertools;

use super::kernel::KernelComponent;
use super::plan::{EliminationPlan, MAX_BAG};
use crate::budget::{Budget, Meter};

/// With so few states for each vertex, looking for a better order costs more than it can save.
const CHEAP: f64 = 40.0;

/// Keeping the fill of each vertex up to date is too slow for larger components.
const MAX_FILL_VERTICES: usize = 2000;

/// How many far-apart vertices the sweeps start from.
const LANDMARKS: usize = 4;

/// The cheapest plan found. None if every order has too large a bag, or the budget is spent.
pub(super) fn best_plan(
    component: &KernelComponent,
    sizes: &[usize],
    budget: &Budget,
) -> Option<EliminationPlan> {
    let count = component.lists.len();
    // The first vertex to go has all its neighbors in its bag.
    component.neighbors.iter().find(|around| around.len() < MAX_BAG)?;
    let by_degree = std::iter::once_with(|| greedy(component, false, budget));
    let as_numbered = std::iter::once_with(|| (0..count).collect_vec());
    let swept = std::iter::once_with(|| sweeps(component, budget)).flatten();
    let by_fill = std::iter::once_with(|| {
        (count <= MAX_FILL_VERTICES).then(|| greedy(component, true, budget))?
    });

    let (mut best, mut meter) = (None::<EliminationPlan>, Meter::new(budget));
    for order in by_degree.flatten().chain(as_numbered).chain(swept).chain(by_fill.flatten()) {
        let bound = best.as_ref().map_or(f64::INFINITY, |plan| plan.cost);
        best = EliminationPlan::along(&order, component, sizes, bound, &mut meter).or(best);
        if best.as_ref().is_some_and(|plan| plan.cost <= CHEAP * count as f64) || budget.is_spent()
        {
            break;
        }
    }
    best
}

/// Always eliminates a vertex of least degree, or one that adds the fewest edges. Ties go to the
/// lowest subtree, so that the long numbers of a long graph are multiplied in a balanced way.
fn greedy(component: &KernelComponent, by_fill: bool, budget: &Budget) -> Option<Vec<usize>> {
    let mut meter = Meter::new(budget);
    let mut filled = Vec::<BTreeSet<usize>>::with_capacity(component.lists.len());
    for around in &component.neighbors {
        (!meter.is_spent_after(16 * around.len())).then_some(())?;
        filled.push(around.iter().copied().collect());
    }
    let score = |filled: &[BTreeSet<usize>], vertex: usize| {
        let around = &filled[vertex];
        let missing = |&u: &usize| around.range(..u).filter(|v| !filled[u].contains(v)).count();
        (around.len() < MAX_BAG)
            .then(|| if by_fill { around.iter().map(missing).sum() } else { around.len() })
    };
    let count = filled.len();
    let mut scores = (0..count).map(|vertex| score(&filled, vertex)).collect_vec();
    let (mut heights, mut order) = (vec![0; count], Vec::with_capacity(count));
    let mut heap: BinaryHeap<_> =
        (0..count).filter_map(|vertex| Some(Reverse((scores[vertex]?, 0, vertex)))).collect();
    while let Some(Reverse((least, height, vertex))) = heap.pop() {
        if (scores[vertex], heights[vertex]) != (Some(least), height) {
            continue;
        }
        scores[vertex] = None;
        order.push(vertex);
        let around = std::mem::take(&mut filled[vertex]);
        for &other in &around {
            filled[other].remove(&vertex);
            filled[other].extend(around.iter().filter(|&&third| third != other));
            heights[other] = heights[other].max(height + 1);
        }
        let mut changed = around.clone();
        if by_fill && least > 0 {
            changed.extend(around.iter().flat_map(|&other| &filled[other]));
        }
        (!meter.is_spent_after(16 * changed.len() * around.len())).then_some(())?;
        for other in changed {
            scores[other] = score(&filled, other);
            heap.extend(scores[other].map(|score| Reverse((score, heights[other], other))));
        }
    }
    (order.len() == count).then_some(order)
}

/// Orders by the distance from one landmark, and by the sum of the distances from two. Landmarks
/// are far-apart vertices of least degree: in a mesh its corners, two of which give a sweep row by
/// row.
fn sweeps(
    component: &KernelComponent,
    budget: &Budget,
) -> impl Iterator<Item = Vec<usize>> + use<> {
    let count = component.lists.len();
    let rim = (0..count).min_set_by_key(|&vertex| component.neighbors[vertex].len());
    let mut nearest = distances(component, rim[0]);
    let mut landmarks = Vec::<Vec<usize>>::new();
    while landmarks.len() < LANDMARKS.min(rim.len()) && !budget.is_spent() {
        let farthest = rim.iter().copied().max_by_key(|&vertex| nearest[vertex]).unwrap_or(0);
        landmarks.push(distances(component, farthest));
        for (vertex, nearest) in nearest.iter_mut().enumerate() {
            *nearest = landmarks.iter().map(|from| from[vertex]).min().unwrap_or(0);
        }
    }
    let found = landmarks.len();
    (0..found).flat_map(|a| (0..=a).map(move |b| (a, b))).map(move |(a, b)| {
        let across = &landmarks[if a == b { (a + 1) % found } else { a }];
        let key = |&v: &usize| (landmarks[a][v] + landmarks[b][v], across[v]);
        (0..count).sorted_by_key(key).collect()
    })
}

fn distances(component: &KernelComponent, from: usize) -> Vec<usize> {
    let mut distances = vec![usize::MAX; component.lists.len()];
    distances[from] = 0;
    let (mut reached, mut done) = (vec![from], 0);
    while let Some(&vertex) = reached.get(done) {
        for &other in &component.neighbors[vertex] {
            if distances[other] == usize::MAX {
                distances[other] = distances[vertex] + 1;
                reached.push(other);
            }
        }
        done += 1;
    }
    distances
}
