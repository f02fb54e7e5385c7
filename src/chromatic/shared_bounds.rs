//! What all strategies share: the two bounds, and the components of the graph that keep them apart.
//!
//! The graph is reduced for the *goal*, which is the lower bound, or the number of colors that the
//! caller is content with if that is more. A component is *open* while its best coloring has more
//! colors than the goal.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use trichrome_model::{Color, Instance, Vertex};

use super::bounds::{BestColoring, Chromatic};
use super::component::Component;
use super::reduce::{Reduction, components};
use super::scheduler::lock;
use super::storage::stored_size;
use super::tuning;
use super::upper::first_fit;
use super::upper::partial_coloring::UNCOLORED;
use crate::budget::Budget;
use crate::kernel::Kernel;
use crate::question::{Error, LowerBound, Options, Technique};

pub(super) struct SharedBounds {
    /// The instance, without the colors that nothing needs.
    instance: Arc<Instance>,
    /// The unreduced graph, as a component that is never open.
    pub(super) whole: Arc<Component>,
    /// The search ends at a coloring with so few colors. It is 0 in a search for the fewest.
    pub(super) enough: usize,
    pub(super) without: Vec<Technique>,
    pub(super) seed: u64,
    pub(super) kernel: Kernel,
    /// The caller's budget, less the time that lifting a coloring of a large graph takes at the end.
    pub(super) budget: Budget,
    /// This lock is never held for long, so that the bounds can be had on time. It is locked after
    /// `reduced`.
    bounds: Mutex<Chromatic>,
    reduced: Mutex<ReducedGraph>,
}

struct ReducedGraph {
    goal: usize,
    rest: Reduction,
    /// A coloring that is proper on the vertices that are left, of which some may be uncolored.
    colors: Vec<Color>,
    /// The open components by the colors that they use, and then by their first vertex.
    open: BTreeMap<(usize, Vertex), OpenComponent>,
    /// The largest clique that has been a lower bound.
    clique: Vec<Vertex>,
    /// The edges that were left when the graph was last split into components, once it has been.
    split_edges: Option<usize>,
    /// How often the components have come to need fewer colors, and how often those were lifted.
    gains: usize,
    lifts: u32,
    unlifted: Option<Gain>,
}

/// So many colors suffice for all components, thanks to this technique.
#[derive(Clone, Copy)]
struct Gain {
    colors: usize,
    by: &'static str,
}

/// An open component, as it stood at one moment.
#[derive(Clone)]
pub(super) struct OpenComponent {
    pub(super) component: Arc<Component>,
    pub(super) goal: usize,
    /// How many colors it uses, or one more than there are if some vertex has none.
    pub(super) upper: usize,
    /// Its best colors, which are proper but may leave vertices uncolored.
    pub(super) colors: Arc<[Color]>,
}

impl SharedBounds {
    /// Starts from `bounds` on an `instance` that has no spare colors.
    pub(super) fn new(
        (instance, mut bounds): (Arc<Instance>, Chromatic),
        enough: usize,
        options: &Options,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let start = Instant::now();
        let mut colors = match bounds.coloring() {
            Some(best) => best.colors().to_vec(),
            None => bounds.try_first_fit(&instance, budget)?,
        };
        // Lifting a coloring takes about as long as first fit did.
        let budget = &match defers_lifting(&instance) {
            true => budget.ending_earlier_by(start.elapsed()),
            false => budget.clone(),
        };
        if options.is_quick && instance.graph().stored_matrix().is_none() {
            colors = bounds.try_saturation(&instance, budget)?.unwrap_or(colors);
        }
        let reduced = ReducedGraph {
            goal: bounds.goal(enough),
            rest: Reduction::new(&instance),
            colors,
            open: BTreeMap::new(),
            clique: Vec::new(),
            split_edges: None,
            gains: 0,
            lifts: 0,
            unlifted: None,
        };
        let shared = Self {
            whole: Arc::new(Component::new(&instance, instance.graph().vertices().collect())),
            instance,
            enough,
            without: options.without.clone(),
            seed: options.seed,
            kernel: options.kernel(),
            budget: budget.clone(),
            bounds: Mutex::new(bounds),
            reduced: Mutex::new(reduced),
        };
        shared.reduce(&mut lock(&shared.reduced))?;
        Ok(shared)
    }

    pub(super) fn uses(&self, technique: Technique) -> bool {
        !self.without.contains(&technique)
    }

    pub(super) fn has_lists(&self) -> bool {
        !self.instance.is_plain()
    }

    pub(super) fn bounds(&self) -> Chromatic {
        lock(&self.bounds).clone()
    }

    /// The bounds with the best coloring of the components lifted, if it was not yet.
    pub(super) fn final_bounds(&self) -> Result<Chromatic, Error> {
        self.lift(&mut lock(&self.reduced), &Budget::default())?;
        Ok(self.bounds())
    }

    pub(super) fn is_settled(&self) -> bool {
        lock(&self.bounds).is_settled(self.enough)
    }

    /// The open component that uses the most colors, unless the search is settled.
    pub(super) fn hardest_component(&self) -> Option<OpenComponent> {
        let reduced = lock(&self.reduced);
        let (_, open) = reduced.open.last_key_value().filter(|_| !self.is_settled())?;
        Some(open.clone())
    }

    /// The largest clique that has been a lower bound, or the piece of it that lies in `component`.
    pub(super) fn clique_in(&self, component: &Component) -> Vec<Vertex> {
        let place = |vertex| component.vertices.binary_search(vertex).ok().map(Vertex::new);
        lock(&self.reduced).clique.iter().filter_map(place).collect()
    }

    /// Takes a bound that was proved on `component`, and says whether it was the highest so far.
    pub(super) fn raise(
        &self,
        component: &Component,
        lower: LowerBound,
        by: Technique,
    ) -> Result<bool, Error> {
        let lower = lower.renumbered(|vertex| component.vertices[vertex.index()]);
        let (colors, clique) = (lower.colors, lower.evidence.clique().map(<[_]>::to_vec));
        if !lock(&self.bounds).raise(lower, by.name().into())? {
            return Ok(false);
        }
        let mut reduced = lock(&self.reduced);
        if let Some(clique) = clique.filter(|clique| clique.len() > reduced.clique.len()) {
            reduced.clique = clique;
        }
        reduced.goal = reduced.goal.max(colors);
        self.reduce(&mut reduced).map(|()| true)
    }

    /// Takes `colors` for `component`, and returns how many fewer they are than the best so far.
    pub(super) fn improve(
        &self,
        component: &Arc<Component>,
        colors: Vec<Color>,
        by: Technique,
    ) -> Result<usize, Error> {
        let found = BestColoring::check(component.instance(), colors, by.name().into())?;
        let mut reduced = lock(&self.reduced);
        let key = (self.colors_used(&reduced, component), component.vertices[0]);
        let is_open =
            reduced.open.get(&key).is_some_and(|open| Arc::ptr_eq(&open.component, component));
        if !is_open || found.colors >= key.0 {
            return Ok(0);
        }
        for (vertex, &color) in component.vertices.iter().zip(found.coloring.colors()) {
            reduced.colors[vertex.index()] = color;
        }
        reduced.open.remove(&key);
        self.insert_if_open(&mut reduced, Arc::clone(component));
        self.note_gain(&mut reduced, by.name()).map(|()| key.0 - found.colors)
    }

    /// Carries the reductions on to the goal. A component that they leave whole stays the same
    /// component, so that the work on it goes on.
    fn reduce(&self, reduced: &mut ReducedGraph) -> Result<(), Error> {
        if self.is_settled() {
            return Ok(());
        }
        reduced.rest.advance(&self.instance, reduced.goal, &self.without, &self.budget);
        if self.budget.is_spent() {
            return Ok(());
        }
        let graph = self.instance.graph();
        let last_edges = reduced.split_edges.unwrap_or(graph.edge_count());
        let splits = reduced.rest.is_worth_a_copy(graph, last_edges);
        let pieces = match (splits, reduced.split_edges) {
            (true, _) if self.uses(Technique::Components) => components(&reduced.rest, graph),
            (true, _) => vec![reduced.rest.left().collect()],
            (false, None) => vec![self.whole.vertices.clone()],
            (false, _) => reduced.open.values().map(|it| it.component.vertices.clone()).collect(),
        };
        reduced.split_edges = Some(if splits { reduced.rest.edge_count() } else { last_edges });
        let before = std::mem::take(&mut reduced.open).into_values();
        let key = |vertices: &[Vertex]| (vertices[0], vertices.len());
        let mut before: HashMap<_, _> =
            before.map(|open| (key(&open.component.vertices), open.component)).collect();
        for vertices in pieces.into_iter().filter(|vertices| !vertices.is_empty()) {
            let same = before.remove(&key(&vertices));
            let component =
                same.unwrap_or_else(|| Arc::new(Component::new(&self.instance, vertices)));
            self.insert_if_open(reduced, component);
        }
        let (goal, count) = (reduced.goal, reduced.open.len());
        log::info!(
            "for {goal} colors the reductions leave {} vertices, and {count} open components",
            reduced.rest.left().count()
        );
        self.note_gain(reduced, "reductions")
    }

    fn insert_if_open(&self, reduced: &mut ReducedGraph, component: Arc<Component>) {
        let (goal, upper) = (reduced.goal, self.colors_used(reduced, &component));
        debug_assert!(component.vertices.is_sorted());
        if upper > goal {
            let colors =
                component.vertices.iter().map(|vertex| reduced.colors[vertex.index()]).collect();
            let key = (upper, component.vertices[0]);
            reduced.open.insert(key, OpenComponent { component, goal, upper, colors });
        }
    }

    /// Lifts the colors of the components if they need fewer than before. That takes seconds in a large
    /// graph, so there it waits for several such gains, or until no component is open.
    fn note_gain(&self, reduced: &mut ReducedGraph, by: &'static str) -> Result<(), Error> {
        let reach = reduced.open.last_key_value().map_or(reduced.goal, |(&(upper, _), _)| upper);
        let upper = lock(&self.bounds).upper().unwrap_or(self.instance.color_count() + 1);
        if reach < reduced.unlifted.map_or(upper, |gain| gain.colors) {
            reduced.unlifted = Some(Gain { colors: reach, by });
            reduced.gains += 1;
        }
        match defers_lifting(&self.instance) {
            true if reduced.open.is_empty() => self.lift(reduced, &Budget::default()),
            true if reduced.gains < tuning::LIFT_FIRST_GAINS << reduced.lifts.min(16) => Ok(()),
            true => self.lift(reduced, &self.budget),
            false => self.lift(reduced, &Budget::default()),
        }
    }

    /// Colors the whole graph from its components, if that gains a color and `budget` lasts.
    fn lift(&self, reduced: &mut ReducedGraph, budget: &Budget) -> Result<(), Error> {
        let Some(Gain { by, .. }) = reduced.unlifted else { return Ok(()) };
        let (mut colors, order) = (reduced.colors.clone(), reduced.rest.lifting_order());
        order.iter().for_each(|vertex| colors[vertex.index()] = UNCOLORED);
        if !first_fit::extend_within(&self.instance, &order, &mut colors, budget) {
            return Ok(());
        }
        let best = BestColoring::check(&self.instance, colors, by.into())?;
        (reduced.unlifted, reduced.lifts) = (None, reduced.lifts + 1);
        lock(&self.bounds).improve(best)
    }

    fn colors_used(&self, reduced: &ReducedGraph, component: &Component) -> usize {
        let last =
            component.vertices.iter().map(|vertex| reduced.colors[vertex.index()].index()).max();
        last.map_or(0, |last| last.min(self.instance.color_count()) + 1)
    }
}

fn defers_lifting(instance: &Instance) -> bool {
    stored_size(instance.graph()) > tuning::LARGE_GRAPH_EDGES
        && instance.graph().stored_matrix().is_none()
}
