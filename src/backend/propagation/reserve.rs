//! Stronger propagators, which take milliseconds to prepare and so wait until a search proves long.

use itertools::Itertools;
use trichrome_model::Instance;
use trichrome_model::constraint::ConstraintKind;

use super::automaton::Automaton;
use super::bits::Set;
use super::digit_sum::Equation;
use super::digit_tables::DIGITS;
use super::distinct::Distinct;
use super::implied_sums;
use super::network::Network;
use super::propagator::{Filter, Propagator, sums};

pub(super) struct Reserve<'a> {
    pub(super) instance: &'a Instance,
    /// The stated sums, and the implied ones that the network has already.
    pub(super) equations: Vec<Equation>,
    pub(super) implied: Vec<Equation>,
}

impl Reserve<'_> {
    /// Adds more implied sums and a matching for each house, and teaches each automaton along a clique
    /// that no color repeats.
    pub(super) fn add_to<const WORDS: usize>(self, network: &mut Network<WORDS>) {
        let (structure, color_count) = (&network.store.structure, self.instance.color_count());
        let automata =
            network.propagators.iter_mut().filter(|it| matches!(it.filter, Filter::Automaton(_)));
        let constraints = self
            .instance
            .constraints()
            .iter()
            .filter(|it| matches!(it.kind(), ConstraintKind::Automaton(_)));
        for (propagator, constraint) in automata.zip(constraints).filter(|_| color_count <= DIGITS)
        {
            let scope: Set<WORDS> = propagator.vertices.iter().copied().collect();
            if scope.size() == propagator.vertices.len()
                && structure.is_clique(scope)
                && let Ok(diagram) = constraint.unfold(color_count)
                && let Some(automaton) = Automaton::without_repeats(&diagram, color_count)
            {
                propagator.filter = Filter::Automaton(automaton);
            }
        }
        let mut implied = implied_sums::find(structure, &self.equations, true);
        implied.retain(|it| !self.implied.contains(it) && !it.terms.is_empty());
        let matchings = structure.houses.iter().map(|&house| Propagator {
            filter: Filter::Distinct(Distinct::new(color_count)),
            is_implied: true,
            vertices: house.iter().collect(),
            parts: vec![house],
        });
        let sums = implied.iter().flat_map(|it| sums(it, structure, true));
        network.extend(sums.chain(matchings).collect_vec());
    }
}
