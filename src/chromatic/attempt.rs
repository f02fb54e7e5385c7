//! One try at coloring one component with a set number of colors. Every local search and every
//! exact search is a function of a [`ColoringAttempt`], and [`make`] reports what it finds.

use trichrome_model::{Color, Graph, Instance, Vertex};

use super::component::ComponentKernel;
use super::population::Population;
use super::shared_bounds::{OpenComponent, SharedBounds};
use super::storage::stored_size;
use super::upper::partial_coloring::fitted;
use crate::backend::Failure;
use crate::budget::Budget;
use crate::kernel::Kernel;
use crate::question::{Error, Evidence, LowerBound, Technique};

/// What a search is given.
pub(super) struct ColoringAttempt<'a> {
    /// The kernel of the component, with the colors to try. It has no loop.
    pub(super) instance: &'a Instance,
    pub(super) budget: &'a Budget,
    pub(super) random: &'a mut fastrand::Rng,
    shared: &'a SharedBounds,
    open: &'a OpenComponent,
    kernel: &'a ComponentKernel,
}

pub(super) enum AttemptOutcome {
    /// The colors are unchecked.
    Colored(Vec<Color>),
    /// A finished search found no coloring.
    Refuted,
    /// The budget is spent.
    Stopped,
    /// Trying this instance again would be no use.
    GaveUp,
    Crashed(String),
}

pub(super) type AttemptFn<'a> = dyn FnMut(&mut ColoringAttempt<'_>) -> AttemptOutcome + 'a;

/// Which of the shared bounds an attempt has moved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AttemptEffect {
    /// The coloring has so many colors fewer than the best before it.
    Colored(usize),
    Refuted,
    Nothing,
    GaveUp,
}

/// Roughly the work that any attempt on a component with this `graph` takes to get going.
pub(super) fn setup_work(graph: &Graph) -> usize {
    40 * graph.vertex_count() + 10 * stored_size(graph)
}

/// Lets `search` try the `open` component with so many `colors`, and tells `shared` what it finds.
pub(super) fn make(
    shared: &SharedBounds,
    (open, colors): (&OpenComponent, usize),
    (technique, search): (Technique, &mut AttemptFn<'_>),
    budget: &Budget,
    random: &mut fastrand::Rng,
) -> Result<AttemptEffect, Error> {
    debug_assert!((open.goal..open.upper).contains(&colors), "the answer is already known");
    let component = &open.component;
    let kernel = &*component.kernel(colors, &shared.without, &shared.budget);
    let (instance, graph) = (&kernel.instance, component.instance().graph());
    let outcome = if kernel.vertices.is_empty() {
        AttemptOutcome::Colored(Vec::new())
    } else if budget.is_spent_after(setup_work(graph)) {
        AttemptOutcome::Stopped
    } else {
        search(&mut ColoringAttempt { instance, budget, random, shared, open, kernel })
    };
    Ok(match outcome {
        AttemptOutcome::Colored(found) => {
            match shared.improve(component, component.lift(kernel, &found), technique)? {
                0 => AttemptEffect::Nothing,
                gain => AttemptEffect::Colored(gain),
            }
        }
        AttemptOutcome::Refuted => {
            // A search often ends at a clique that is too large, which is much the better evidence.
            let clique = instance.graph().large_clique();
            let bound = match clique.len() > colors {
                true => LowerBound::clique(
                    clique.iter().map(|it| kernel.vertices[it.index()]).collect(),
                ),
                false => LowerBound {
                    colors: colors + 1,
                    evidence: Evidence::Refuted(kernel.vertices.clone()),
                },
            };
            let is_better = shared.raise(component, bound, technique)?;
            if is_better { AttemptEffect::Refuted } else { AttemptEffect::Nothing }
        }
        AttemptOutcome::Stopped => AttemptEffect::Nothing,
        AttemptOutcome::GaveUp => {
            let (name, size) = (technique.name(), kernel.vertices.len());
            log::info!("{name} does not suit {colors} colors on {size} vertices");
            AttemptEffect::GaveUp
        }
        AttemptOutcome::Crashed(cause) => {
            return Err(Error::Crashed { backend: technique.name().into(), cause });
        }
    })
}

impl<'a> ColoringAttempt<'a> {
    /// The best coloring so far, with some vertices uncolored to make it fit: the smallest classes,
    /// or the last ones where lists tell colors apart.
    pub(super) fn start(&self) -> Vec<Color> {
        let (best, whole) = (&self.open.colors, self.open.component.instance());
        let best = self.kernel.vertices.iter().map(|vertex| best[vertex.index()]);
        fitted(best, self.instance, whole.is_plain())
    }

    /// The kernel's vertices in the whole graph. A search that keeps anything from one attempt to the
    /// next knows by these whether it still has the same graph.
    pub(super) fn vertices_in_whole(&self) -> Vec<Vertex> {
        self.kernel
            .vertices
            .iter()
            .map(|vertex| self.open.component.vertices[vertex.index()])
            .collect()
    }

    /// Whether the `last` vertices that a search saw are those of this attempt, which they become.
    pub(super) fn has_same_graph(&self, last: &mut Vec<Vertex>) -> bool {
        std::mem::replace(last, self.vertices_in_whole()) == *last
    }

    /// What the threads that evolve colorings of this kernel share.
    pub(super) fn population(&self) -> &'a Population {
        &self.kernel.population
    }

    /// The instruction set for the inner loops.
    pub(super) fn vector_kernel(&self) -> Kernel {
        self.shared.kernel
    }

    /// The vertices of the largest clique so far that are in this kernel.
    pub(super) fn known_clique(&self) -> Vec<Vertex> {
        let place = |vertex| self.kernel.vertices.binary_search(vertex).ok().map(Vertex::new);
        self.shared.clique_in(&self.open.component).iter().filter_map(place).collect()
    }

    /// Whether the caller asks about this number of colors alone.
    pub(super) fn is_decision(&self) -> bool {
        self.shared.enough > 0
    }

    /// Whether the whole search has ended, so that preparing this one would be wasted.
    pub(super) fn is_too_late(&self) -> bool {
        self.shared.is_settled() || self.shared.budget.is_spent()
    }
}

impl From<Failure> for AttemptOutcome {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Unsuitable(_) | Failure::Unsupported(_) | Failure::Declined(_) => Self::GaveUp,
            Failure::Crashed(cause) => Self::Crashed(cause),
        }
    }
}
