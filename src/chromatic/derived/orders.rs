//! First fit on a graph that is stored as its houses, and the orders that suit it for the columns of
//! a matrix (Coleman and Moré, 1983).

use std::cmp::Reverse;

use itertools::Itertools;
use trichrome_model::{Color, Graph, Memberships, Vertex};

use crate::budget::Meter;

/// Gives each vertex of `order` in turn its lowest free color.
///
/// It goes through the order once for each 64 colors, with one word for each house. So it takes time
/// for the entries of a matrix, and not for the pairs in each row.
pub(super) fn first_fit(
    graph: &Graph,
    memberships: &Memberships,
    mut order: Vec<Vertex>,
) -> Vec<Color> {
    let mut colors = vec![Color::new(0); graph.vertex_count()];
    let (mut used, mut first) = (vec![0u64; graph.houses().len()], 0);
    while !order.is_empty() {
        order.retain(|&vertex| {
            let houses = memberships.of(vertex).iter().map(|&house| house as usize);
            let denied = houses.clone().fold(0, |denied, house| denied | used[house]);
            let lowest = !denied & denied.wrapping_add(1);
            houses.for_each(|house| used[house] |= lowest);
            colors[vertex.index()] = Color::new(first + lowest.trailing_zeros() as usize);
            lowest == 0
        });
        used.fill(0);
        first += 64;
    }
    colors
}

pub(super) fn largest_first(graph: &Graph) -> Vec<Vertex> {
    graph.vertices().sorted_by_cached_key(|&vertex| Reverse(graph.degree(vertex) as u32)).collect()
}

/// An order in which each vertex is chosen by a count that changes as its neighbors are chosen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DynamicOrder {
    /// From the end, the one with the fewest neighbors left.
    SmallestLast,
    /// The one with the most neighbors before it.
    IncidenceDegree,
    /// The one with the most neighbors left.
    DynamicLargestFirst,
}

impl DynamicOrder {
    /// Each order with its name.
    pub(super) const ALL: [(Self, &str); 3] = [
        (Self::SmallestLast, "smallest-last"),
        (Self::IncidenceDegree, "incidence-degree"),
        (Self::DynamicLargestFirst, "dynamic-largest-first"),
    ];

    /// The order, unless `meter` is spent first.
    pub(super) fn of(
        self,
        graph: &Graph,
        memberships: &Memberships,
        meter: &mut Meter<'_>,
    ) -> Option<Vec<Vertex>> {
        // The least key is chosen, and each chosen neighbor adds `step` to a key.
        let most = graph.max_degree();
        let key = |vertex| match self {
            Self::SmallestLast => graph.degree(vertex),
            Self::IncidenceDegree => most,
            Self::DynamicLargestFirst => most - graph.degree(vertex),
        };
        let step = if self == Self::DynamicLargestFirst { 1 } else { -1 };
        // Each vertex has its key, and the last chosen vertex that changed it. A bucket may hold
        // vertices that have moved on.
        let mut keys = graph.vertices().map(|vertex| (key(vertex) as u32, vertex)).collect_vec();
        let mut buckets = vec![Vec::new(); most + 1];
        graph.vertices().rev().for_each(|vertex| buckets[key(vertex)].push(vertex));
        let (mut order, mut least) = (Vec::with_capacity(keys.len()), 0);
        while order.len() < keys.len() {
            let Some(vertex) = buckets[least].pop() else {
                least += 1;
                continue;
            };
            if keys[vertex.index()].0 != least as u32 {
                continue;
            }
            keys[vertex.index()].0 = u32::MAX;
            order.push(vertex);
            for house in memberships.of(vertex).iter().map(|&it| graph.houses().get(it as usize)) {
                for &other in house.vertices() {
                    let (key, last) = &mut keys[other.index()];
                    if *key != u32::MAX && std::mem::replace(last, vertex) != vertex {
                        *key = key.wrapping_add_signed(step);
                        buckets[*key as usize].push(other);
                    }
                }
                (!meter.is_spent_after(4 * house.len())).then_some(())?;
            }
            least = least.saturating_sub(1);
        }
        if self == Self::SmallestLast {
            order.reverse();
        }
        Some(order)
    }
}
