//! Clauses that leave one coloring of each orbit: along a fixed order of the vertices, a color appears
//! only after the next lower one that is interchangeable with it.

use itertools::Itertools;

use super::bits::{Colors, Set, each};
use super::clauses::SetLiteral;
use super::network::Network;
use super::store::Propagated;

/// Each of `groups` is a set of interchangeable colors.
pub(super) fn break_symmetry<const WORDS: usize>(
    network: &mut Network<WORDS>,
    groups: &[Colors],
    weights: &[f32],
) -> Propagated {
    // A house has every color, so it settles the order alone. The most constrained one settles the most.
    let weight = |house: &&Set<WORDS>| house.iter().map(|vertex| weights[vertex]).sum::<f32>();
    let house =
        network.store.structure.houses.iter().max_by(|a, b| weight(a).total_cmp(&weight(b)));
    let order = match house {
        Some(house) => house.iter().collect_vec(),
        None => (0..weights.len())
            .sorted_by_key(|&it| std::cmp::Reverse(network.store.structure.neighbors[it].size()))
            .collect(),
    };
    for (lower, higher) in groups.iter().flat_map(|&group| each(group).tuple_windows()) {
        for (at, &vertex) in order.iter().enumerate() {
            let earlier = order[..at].iter().rev().map(|&it| SetLiteral::new(it, 1 << lower));
            let literals = [SetLiteral::new(vertex, !(1 << higher))].into_iter().chain(earlier);
            network.require(&literals.collect_vec())?;
        }
    }
    Ok(())
}
