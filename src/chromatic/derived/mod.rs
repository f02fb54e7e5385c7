//! The first bounds on a graph that is stored as its houses, found without listing its edges.
//!
//! The line graph of a [`multigraph`] gets an [`edge_coloring`], and a search for an [`overfull`]
//! subgraph. Any other gets first fit in several [`orders`], improved by [`displacement`].

mod displacement;
mod edge_coloring;
mod multigraph;
mod orders;
mod overfull;

use std::time::Duration;

use trichrome_model::{Color, Instance, Memberships};

use self::displacement::Displacement;
use self::edge_coloring::EdgeColoring;
use self::multigraph::Multigraph;
use self::orders::DynamicOrder;
use super::bounds::{BestColoring, Chromatic, Watcher};
use super::tuning;
use crate::budget::{Budget, Meter};
use crate::question::{Error, Evidence, LowerBound, Options};

/// Moves the `bounds` of a plain instance on a graph that is stored as its houses, and leaves those of
/// any other alone. Says whether the general search should go on from them.
pub(super) fn search(
    instance: &Instance,
    bounds: &mut Chromatic,
    enough: usize,
    (options, budget): (&Options, &Budget),
    watch: &mut Watcher<'_>,
) -> Result<bool, Error> {
    let graph = instance.graph();
    let Some(memberships) = graph.memberships().filter(|_| instance.is_plain()) else {
        return Ok(true);
    };
    let (random, is_quick) = (fastrand::Rng::with_seed(options.seed), options.is_quick);
    let mut search =
        HouseSearch { instance, bounds, enough, budget, watch, random, is_quick, best: None };
    match Multigraph::of(graph) {
        _ if search.bounds.is_settled(enough) => {}
        Some(multigraph) => search.color_edges(&multigraph)?,
        None => search.color_in_orders(memberships)?,
    }
    if search.is_over() {
        return Ok(false);
    }
    let listing = Duration::from_nanos(tuning::LISTING_WORK_PER_EDGE * graph.edge_count() as u64);
    let may_list = graph.check_listable().is_ok()
        && budget.time_left().is_none_or(|time| time > listing)
        && !(is_quick && graph.edge_count() > tuning::LARGE_GRAPH_EDGES);
    if !may_list && !is_quick && budget.time_left().is_some() {
        search.displace(memberships, usize::MAX, &mut Meter::new(budget))?;
    }
    Ok(may_list)
}

struct HouseSearch<'a, 'watch> {
    instance: &'a Instance,
    bounds: &'a mut Chromatic,
    enough: usize,
    budget: &'a Budget,
    watch: &'a mut Watcher<'watch>,
    random: fastrand::Rng,
    is_quick: bool,
    /// The number of the best colors so far, and those colors. They may be more than the instance has.
    best: Option<(usize, Vec<Color>)>,
}

impl HouseSearch<'_, '_> {
    fn is_over(&self) -> bool {
        self.bounds.is_settled(self.enough) || self.budget.is_spent()
    }

    /// Takes `colors` if they are fewer.
    fn offer(&mut self, colors: Vec<Color>, by: &'static str) -> Result<(), Error> {
        let count = colors.iter().max().map_or(0, |last| last.number());
        if self.best.as_ref().is_some_and(|(fewest, _)| *fewest <= count) {
            return Ok(());
        } else if count <= self.instance.color_count() {
            self.bounds.improve(BestColoring::check(self.instance, colors.clone(), by.into())?)?;
            (self.watch)(self.bounds);
        }
        self.best = Some((count, colors));
        Ok(())
    }

    fn color_edges(&mut self, graph: &Multigraph<'_>) -> Result<(), Error> {
        let work = |per_edge| per_edge * graph.ends.len() + tuning::EDGE_SEARCH_LEAST_WORK;
        loop {
            let goal = self.bounds.goal(self.enough);
            let mut coloring = EdgeColoring::new(graph, goal);
            if coloring.uncolored.is_empty() {
                return self.offer(coloring.finish(), "alternating-paths");
            }
            self.offer(coloring.clone().finish(), "fans")?;
            if self.is_over() || self.is_quick {
                return Ok(());
            }
            let meter =
                &mut Meter::limited(work(tuning::OVERFULL_WORK_PER_EDGE) as u64, self.budget);
            let Some(cliques) = overfull::find(graph, goal, meter) else {
                let patience = work(tuning::EDGE_PATIENCE_PER_EDGE);
                coloring.search(patience, &mut self.random, &mut Meter::new(self.budget));
                return self.offer(coloring.finish(), "fans");
            };
            let colors =
                (cliques.iter().map(Vec::len).sum::<usize>() / 2).div_ceil(cliques.len() / 2);
            let bound = LowerBound { colors, evidence: Evidence::Overfull(cliques) };
            self.bounds.raise(bound, "overfull".into())?;
            if self.is_over() {
                return Ok(());
            }
        }
    }

    fn color_in_orders(&mut self, memberships: &Memberships) -> Result<(), Error> {
        let graph = self.instance.graph();
        let first_fit = |order| orders::first_fit(graph, memberships, order);
        self.offer(first_fit(graph.vertices().collect()), "first-fit")?;
        if self.is_over() {
            return Ok(());
        }
        self.offer(first_fit(orders::largest_first(graph)), "largest-first")?;
        let patience = tuning::DISPLACEMENT_PATIENCE_PER_ENTRY * memberships.entry_count();
        let brief = tuning::QUICK_MAX_WORK as u64;
        self.displace(memberships, patience, &mut Meter::limited(brief, self.budget))?;
        if self.is_quick {
            return Ok(());
        }
        let meter = &mut Meter::new(self.budget);
        for (order, name) in DynamicOrder::ALL {
            let order = (!self.is_over()).then(|| order.of(graph, memberships, meter)).flatten();
            order.map(|order| self.offer(first_fit(order), name)).transpose()?;
        }
        self.displace(memberships, patience, meter)
    }

    /// Takes one color after another from the best coloring.
    fn displace(
        &mut self,
        memberships: &Memberships,
        patience: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let start = self.best.as_ref().filter(|_| !self.is_over());
        let search = start
            .and_then(|(_, colors)| Displacement::new(self.instance.graph(), memberships, colors));
        let Some(mut search) = search else { return Ok(()) };
        // The checker reads every entry, which may take far longer than gaining a color.
        let (mut latest, mut checked_at) = (None, meter.used());
        while search.color_count > self.bounds.goal(self.enough)
            && let Some(colors) = search.with_one_fewer(patience, &mut self.random, meter)
        {
            latest = Some(colors.to_vec());
            if meter.used() - checked_at > 20 * memberships.entry_count() as u64 {
                checked_at = meter.used();
                latest.take().map(|colors| self.offer(colors, "displacement")).transpose()?;
            }
        }
        latest.map(|colors| self.offer(colors, "displacement")).transpose().map(drop)
    }
}
