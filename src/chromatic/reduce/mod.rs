//! Reductions: vertices that can be colored last, whatever the others take.
//!
//! If what is left can be colored with k colors, so can the whole, by first fit in the reverse
//! order of removal. A removal that is sound for k colors is sound for more, so a reduction can be
//! carried on as k rises.

mod components;
mod dominated;
mod low_degree;
mod reduction;

use trichrome_model::{Instance, Vertex};

pub(super) use components::components;
pub(super) use reduction::Reduction;

use super::tuning;
use crate::budget::{Budget, Meter};
use crate::question::Technique;

/// The vertices that the low-degree reduction leaves of `instance`, which has no loop.
pub(crate) fn without_low_degrees(instance: &Instance) -> Vec<Vertex> {
    let mut rest = Reduction::new(instance);
    rest.advance(instance, instance.color_count(), &[Technique::Dominated], &Budget::default());
    rest.left().collect()
}

impl Reduction {
    /// Removes what it can for the first `colors` colors of `instance`, which has no loop. It is
    /// sound at every step, so it may stop anywhere.
    pub(super) fn advance(
        &mut self,
        instance: &Instance,
        colors: usize,
        without: &[Technique],
        budget: &Budget,
    ) {
        debug_assert!(instance.graph().loops().is_empty());
        let peels = !without.contains(&Technique::LowDegree);
        let mut allowance =
            usize::from(!without.contains(&Technique::Dominated)) * tuning::DOMINATION_WORK;
        let mut unchecked: Vec<_> = self.left().collect();
        let mut meter = Meter::new(budget);
        while peels && unchecked.len() > tuning::PEEL_AT_ONCE_VERTICES && !budget.is_spent() {
            let is_spare = |&vertex: &Vertex| low_degree::applies(self, instance, colors, vertex);
            let (spare, others): (Vec<_>, Vec<_>) = unchecked.iter().copied().partition(is_spare);
            if spare.len() < others.len() / 4 {
                break;
            }
            self.remove_all(instance, spare);
            unchecked = others;
        }
        loop {
            let (vertex, is_spare, work) = if let Some(vertex) = unchecked.pop() {
                (vertex, peels && low_degree::applies(self, instance, colors, vertex), 1)
            } else if allowance > 0
                && let Some(vertex) = self.to_recheck.pop_front()
            {
                self.is_queued[vertex.index()] = false;
                let mut work = 1;
                let is_spare = dominated::applies(self, instance, vertex, &mut work);
                allowance = allowance.saturating_sub(work);
                (vertex, is_spare, work)
            } else {
                // Whatever the allowance left unexamined would only use up the next one too.
                return self.to_recheck.clear();
            };
            if is_spare {
                self.remove(instance, vertex, &mut unchecked);
            }
            if meter.is_spent_after(work + usize::from(is_spare) * instance.graph().degree(vertex))
            {
                return;
            }
        }
    }
}
