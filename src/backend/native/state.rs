//! A partial coloring with all that follows from it, and the trail that takes it back.
//!
//! Two rules run until neither applies. A vertex with one color left takes it. A clique of k
//! vertices uses every color, so a color with one place left in it goes there. Afterwards the
//! colored vertices are exactly those with one color left.

use foldhash::HashMap;
use trichrome_model::{Color, Instance, Vertex};

use super::branching::VertexSelector;
use super::class_loads::ClassLoads;
use super::constraints::{self, may_hold};
use super::full_cliques::{CliqueQueue, FullCliques};
use crate::backend::domains::{Domains, all_colors, lowest};
use crate::backend::search::{Failure, Query};
use crate::backend::step::{OnStep, Reason, Step};

pub(super) struct PartialColoring<'a, const ONE_WORD: bool> {
    instance: &'a Instance,
    cliques: &'a FullCliques,
    domains: Domains<ONE_WORD>,
    selector: VertexSelector<'a>,
    /// The indices of the constraints on each vertex that has any.
    constraints: HashMap<Vertex, Vec<usize>>,
    colors: Vec<Color>,
    /// For each color, how many vertices have it.
    uses: Vec<u32>,
    loads: Option<ClassLoads<'a>>,

    trail: Vec<TrailEntry>,
    /// The domain that each vertex on the trail had before.
    saved_domains: Vec<u64>,
    /// The neighbors that lost a color to each vertex on the trail, up to `pruned_count`. An
    /// edge is used for that once, so the length is never outgrown.
    pruned: Vec<Vertex>,
    pruned_count: usize,

    /// Up to `single_count`, vertices that are down to one color and have yet to take it.
    singles: Vec<Vertex>,
    single_count: usize,
    clique_queue: CliqueQueue,

    work: usize,
    tell: Option<&'a OnStep<'a>>,
}

struct TrailEntry {
    vertex: Vertex,
    domain_size: u32,
    first_pruned: usize,
}

impl<'a, const ONE_WORD: bool> PartialColoring<'a, ONE_WORD> {
    pub(super) fn new(query: &Query<'a>, cliques: &'a FullCliques) -> Result<Self, Failure> {
        let (instance, graph) = (query.instance, query.instance.graph());
        let domains = Domains::new(instance)?;
        Ok(Self {
            instance,
            cliques,
            selector: VertexSelector::new(instance, &domains),
            constraints: constraints::by_vertex(instance),
            colors: vec![Color::new(0); graph.vertex_count()],
            uses: vec![0; instance.color_count()],
            loads: ClassLoads::of(instance),
            trail: Vec::with_capacity(graph.vertex_count()),
            saved_domains: Vec::with_capacity(graph.vertex_count() * domains.words()),
            pruned: vec![Vertex::new(0); graph.edge_count() + graph.max_degree()],
            pruned_count: 0,
            singles: vec![Vertex::new(0); graph.vertex_count() + 1],
            single_count: 0,
            clique_queue: CliqueQueue::new(cliques),
            domains,
            work: 0,
            tell: query.tell,
        })
    }

    /// Colors the givens and what they force. Returns false at a dead end.
    pub(super) fn start(&mut self) -> bool {
        let instance = self.instance;
        if let Some(stuck) = instance.graph().vertices().find(|&v| self.domains.size(v) == 0) {
            return self.dead_end(Step::NoColor(stuck));
        }
        if let Some(index) = self.violated(0..instance.constraints().len()) {
            return self.dead_end(Step::Violated(index));
        }
        if self.loads.as_ref().is_some_and(|loads| !loads.has_room(self.colors.len())) {
            return self.dead_end(Step::NoRoom);
        }
        // With one color, every vertex starts out forced, and the instance keeps no givens.
        if instance.color_count() == 1 {
            return instance.graph().vertices().all(|vertex| self.force(vertex));
        }
        instance.lists().givens().all(|(vertex, color)| self.color(vertex, color, Reason::Given))
            && self.propagate()
    }

    /// Colors `vertex` and rules the color out for its neighbors. Returns false at a dead end.
    #[inline]
    pub(super) fn color(&mut self, vertex: Vertex, color: Color, reason: Reason<'_>) -> bool {
        if let Some(tell) = self.tell {
            let is_left = |color| self.domains.contains(vertex, color);
            tell(Step::color(self.instance, (vertex, color), reason, is_left));
        }
        debug_assert!(self.domains.contains(vertex, color), "the color was ruled out");
        let domain_size = self.domains.size(vertex);
        self.trail.push(TrailEntry { vertex, domain_size, first_pruned: self.pruned_count });
        self.saved_domains.extend_from_slice(self.domains.of(vertex));
        self.domains.set(vertex, &[color]);
        self.colors[vertex.index()] = color;
        self.uses[color.index()] += 1;
        if let Some(loads) = &mut self.loads
            && !loads.add(vertex, color, self.uses[color.index()])
        {
            return self.dead_end(Step::Overloaded(color));
        }
        if domain_size > 1 {
            self.clique_queue.add_cliques_of(vertex, self.cliques);
        }

        let neighbors = self.instance.graph().neighbors(vertex);
        let pruned = self.domains.rule_out(color, neighbors, &mut self.pruned[self.pruned_count..]);
        self.pruned_count += pruned.len();
        self.work += self.domains.words() + neighbors.len();
        self.selector.update(vertex, pruned, &self.domains);
        for &neighbor in pruned {
            let size = self.domains.size(neighbor);
            if size == 0 {
                return self.dead_end(Step::NoColor(neighbor));
            }
            self.singles[self.single_count] = neighbor;
            self.single_count += usize::from(size == 1);
            self.clique_queue.add_cliques_of(neighbor, self.cliques);
        }
        self.constraints.is_empty() || self.check_constraints(vertex)
    }

    /// Returns false at a dead end, where a constraint on `vertex` can no longer hold.
    #[inline(never)]
    fn check_constraints(&mut self, vertex: Vertex) -> bool {
        let indices = self.constraints.get(&vertex).cloned().unwrap_or_default();
        self.violated(indices).is_none_or(|index| self.dead_end(Step::Violated(index)))
    }

    /// The first of the constraints at these `indices` that can no longer hold.
    fn violated(&mut self, indices: impl IntoIterator<Item = usize>) -> Option<usize> {
        let (all, color_count) = (self.instance.constraints(), self.instance.color_count());
        indices
            .into_iter()
            .find(|&at| !may_hold(&all[at], &self.domains, color_count, &mut self.work))
    }

    /// Applies both rules until neither does. Returns false at a dead end.
    pub(super) fn propagate(&mut self) -> bool {
        if !self.force_singles() {
            return false;
        }
        while let Some(mut block) = self.clique_queue.pop() {
            if !block.all(|clique| self.examine(self.cliques.get(clique))) {
                return false;
            }
        }
        true
    }

    /// Uncolors all but the first `depth` vertices that were colored.
    pub(super) fn backtrack_to(&mut self, depth: usize) {
        if let (Some(tell), Some(choice)) = (self.tell, self.trail.get(depth)) {
            tell(Step::Backtrack(choice.vertex));
        }
        for TrailEntry { vertex, domain_size, first_pruned } in self.trail.drain(depth..).rev() {
            let color = self.colors[vertex.index()];
            let pruned = &self.pruned[first_pruned..self.pruned_count];
            let saved = self.saved_domains.len() - self.domains.words();
            self.domains.give_back(color, pruned);
            self.domains.restore(vertex, &self.saved_domains[saved..], domain_size);
            self.selector.update(vertex, pruned, &self.domains);
            self.saved_domains.truncate(saved);
            self.pruned_count = first_pruned;
            if let Some(loads) = &mut self.loads {
                loads.remove(vertex, color, self.uses[color.index()]);
            }
            self.uses[color.index()] -= 1;
        }
    }

    /// The vertex to choose a color for, unless all are colored.
    pub(super) fn next_vertex(&mut self) -> Option<Vertex> {
        if self.trail.len() == self.colors.len() {
            return None;
        }
        self.selector.next_vertex(&self.domains, &mut self.work)
    }

    /// How many vertices are colored.
    pub(super) fn depth(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn colors(&self) -> &[Color] {
        &self.colors
    }

    pub(super) fn domains(&self) -> &Domains<ONE_WORD> {
        &self.domains
    }

    pub(super) fn is_used(&self, color: Color) -> bool {
        self.uses[color.index()] > 0
    }

    /// Counts the work of checking a solution.
    pub(super) fn count_visit(&mut self) {
        self.work += self.colors.len() + self.pruned.len() + self.uses.len();
    }

    /// The work done since the last call.
    pub(super) fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    #[inline]
    fn force(&mut self, vertex: Vertex) -> bool {
        let color = self.domains.first_from(vertex, 0).expect("an empty domain is a dead end");
        self.color(vertex, color, Reason::OnlyColor)
    }

    fn force_singles(&mut self) -> bool {
        while self.single_count > 0 {
            self.single_count -= 1;
            if !self.force(self.singles[self.single_count]) {
                return false;
            }
        }
        true
    }

    /// Places one color that has a single place left in `clique`. That puts the clique back in the
    /// queue, for any others.
    #[inline]
    fn examine(&mut self, clique: &'a [Vertex]) -> bool {
        self.work += clique.len() * self.domains.words();
        for word in 0..self.domains.words() {
            let (mut once, mut twice, mut placed) = (0, 0, 0);
            for &vertex in clique {
                let bits = self.domains.of(vertex)[word];
                twice |= once & bits;
                once |= bits;
                placed |= if self.domains.size(vertex) == 1 { bits } else { 0 };
            }
            let nowhere = all_colors(clique.len(), word) & !once;
            if nowhere != 0 {
                return self.dead_end(Step::NoPlace(clique, lowest(word, nowhere)));
            }
            let one_place = once & !twice & !placed;
            if one_place != 0 {
                let color = lowest(word, one_place);
                let place = clique.iter().find(|&&vertex| self.domains.contains(vertex, color));
                let place = *place.expect("the color was seen once");
                return self.color(place, color, Reason::OnlyPlace(clique)) && self.force_singles();
            }
        }
        true
    }

    #[cold]
    fn dead_end(&mut self, step: Step<'_>) -> bool {
        if let Some(tell) = self.tell {
            tell(step);
        }
        self.single_count = 0;
        self.clique_queue.clear();
        false
    }
}
