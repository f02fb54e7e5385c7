//! Exact search by saturation degree: DSATUR (Brélaz, 1979) with forward checking.
//!
//! The search chooses a color for a vertex with the fewest left, lets [`state`] draw the
//! consequences, and backtracks over an explicit stack. Of several interchangeable colors that are
//! all unused it tries only the first, so it visits each coloring once up to renaming.
//!
//! An instance with constraints or irregular houses goes to [`propagation`] instead, unless it is too
//! large for that, or the steps are to be told. Then [`constraints`] are only checked along the way.
//! So are limits on classes, by [`class_loads`].
//!
//! It shares only the instance and its checked cliques with the reductions, so its agreement with
//! them is independent evidence.

mod branching;
mod class_loads;
mod constraints;
mod full_cliques;
mod state;

use std::ops::ControlFlow;

use trichrome_encodings::{Preserves, Renamings};
use trichrome_model::{Color, Instance, Vertex};

use self::full_cliques::FullCliques;
use self::state::PartialColoring;
use super::propagation;
use super::search::{End, OnSolution, Outcome, Query, Search, SearchResult, StandsFor};
use super::step::{Reason, Step};
use crate::budget::{Budget, Meter, WorkLimit};

/// About 30 ms of work, to which a brief search adds what a few descents of its graph take.
const BRIEF_WORK: usize = 10_000_000;

pub(crate) struct Native {
    work_limit: WorkLimit,
    /// Kept between searches, since the puzzles of a collection share their graph.
    cliques: Option<FullCliques>,
}

/// A vertex whose colors are being tried in ascending order.
struct Decision {
    vertex: Vertex,
    /// The index of the first color not yet tried.
    untried: usize,
    /// How many vertices were colored before it.
    depth: usize,
}

impl Native {
    pub(crate) fn new(work_limit: WorkLimit) -> Self {
        Self { work_limit, cliques: None }
    }
}

impl Search for Native {
    fn search(&mut self, query: &Query<'_>, visit: &mut OnSolution<'_>) -> SearchResult {
        let instance = query.instance;
        let propagates = query.tell.is_none() && propagation::suits(instance);
        // Looking for a clique larger than the houses would take longer than most such searches.
        let house = instance.graph().houses().iter().max_by_key(|house| house.len());
        let clique =
            house.filter(|_| propagates).unwrap_or_else(|| instance.graph().large_clique());
        if clique.len() > instance.color_count() {
            query.tell.inspect(|tell| tell(Step::CliqueTooLarge(&clique)));
            return Ok(Outcome::new(End::Exhausted, &[(0, "choices")]));
        }
        if propagates {
            return Ok(propagation::search(self.work_limit, query, visit));
        }
        self.cliques.take_if(|cliques| !cliques.belong_to(instance));
        let cliques = self.cliques.get_or_insert_with(|| FullCliques::of(instance));
        explore(cliques, self.work_limit, query, visit, &mut |_| {})
    }
}

/// Takes the tree of a refutation: the cliques that it prunes by, and then each vertex that it branches on.
pub(crate) trait TreeSink {
    fn cliques(&mut self, cliques: &[&[Vertex]]);
    fn branch(&mut self, vertex: Vertex);
}

/// Searches `instance` without its constraints, and tells `tree` how. It ends `Exhausted` only if there
/// is no coloring. The checker of certificates must be able to follow, so the rules of [`state`] are fixed.
pub(crate) fn record_refutation(
    instance: &Instance,
    budget: &Budget,
    tree: &mut dyn TreeSink,
) -> SearchResult {
    let instance = &instance.with_other_constraints(Vec::new());
    let cliques = &FullCliques::of(instance);
    tree.cliques(&cliques.all().collect::<Vec<_>>());
    let query = &Query::new(instance, Preserves::Orbits, budget);
    explore(cliques, WorkLimit::Unlimited, query, &mut |_, _| ControlFlow::Break(()), &mut |it| {
        tree.branch(it)
    })
}

fn explore(
    cliques: &FullCliques,
    work_limit: WorkLimit,
    query: &Query<'_>,
    visit: &mut OnSolution<'_>,
    on_branch: &mut dyn FnMut(Vertex),
) -> SearchResult {
    let run =
        if query.instance.color_count() <= 64 { explore_in::<true> } else { explore_in::<false> };
    run(cliques, work_limit, query, visit, on_branch)
}

fn explore_in<const ONE_WORD: bool>(
    cliques: &FullCliques,
    work_limit: WorkLimit,
    query: &Query<'_>,
    visit: &mut OnSolution<'_>,
    on_branch: &mut dyn FnMut(Vertex),
) -> SearchResult {
    let mut state = PartialColoring::<ONE_WORD>::new(query, cliques)?;
    let renamings = Renamings::of(query.instance);
    let stands_for = if renamings.is_trivial() { StandsFor::Itself } else { StandsFor::Orbit };
    let mut choices: Vec<Decision> = Vec::new();
    let graph = query.instance.graph();
    let brief = BRIEF_WORK + 16 * (graph.vertex_count() + graph.edge_count());
    let mut meter = Meter::limited(brief as u64 + 1, query.budget);
    meter.apply(work_limit, false);
    let mut choice_count = 0;

    let mut consistent = state.start();
    let end = 'search: loop {
        if consistent {
            match state.next_vertex() {
                Some(vertex) => {
                    // If even the most constrained vertex has every color, what is left does not
                    // touch what is colored, and no other choice so far could make it colorable.
                    let is_untouched =
                        state.domains().size(vertex) as usize == query.instance.color_count();
                    if is_untouched
                        && query.instance.has_only_edges_and_lists()
                        && query.need == Preserves::Existence
                    {
                        choices.clear();
                    }
                    on_branch(vertex);
                    choices.push(Decision { vertex, untried: 0, depth: state.depth() });
                }
                None if visit(state.colors(), stands_for).is_break() => break End::StoppedByCaller,
                None => {
                    state.count_visit();
                    meter.apply(work_limit, true);
                }
            }
        }
        if meter.is_spent_after(state.take_work()) {
            break End::of_spent(&meter);
        }
        let (vertex, color) = loop {
            let Some(choice) = choices.last_mut() else { break 'search End::Exhausted };
            state.backtrack_to(choice.depth);
            if let Some(color) = next_color(&state, &renamings, choice) {
                choice.untried = color.index() + 1;
                break (choice.vertex, color);
            }
            choices.pop();
        };
        choice_count += 1;
        consistent = state.color(vertex, color, Reason::Chosen) && state.propagate();
    };
    Ok(Outcome::new(end, &[(choice_count, "choices")]))
}

/// The next color worth trying. A group's colors come into use in ascending order, so one that
/// follows an unused color is unused too, and would only repeat that color's subtree renamed.
fn next_color<const ONE_WORD: bool>(
    state: &PartialColoring<'_, ONE_WORD>,
    renamings: &Renamings,
    choice: &Decision,
) -> Option<Color> {
    let mut from = choice.untried;
    loop {
        let color = state.domains().first_from(choice.vertex, from)?;
        if renamings.predecessor(color).is_none_or(|lower| state.is_used(lower)) {
            return Some(color);
        }
        from = renamings.run_end(color);
    }
}
