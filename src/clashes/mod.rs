//! The coloring with the fewest clashes, where the colors are too few for none.
//!
//! Local searches bring down the upper bound, on every thread. One thread also raises the lower bound,
//! by [`cliques`] and a [`russian_doll`] search, and puts a [`reduction`] to an exact backend. A caller
//! who names a backend gets that reduction alone. All report to the shared [`bounds`].

mod bounds;
mod cliques;
mod reduction;
mod russian_doll;

use std::thread;
use std::time::{Duration, Instant};

use trichrome_model::{EdgeWeights, Instance, ModelError};

use self::bounds::ClashBounds;
pub use self::bounds::Clashes;
use self::russian_doll::RussianDoll;
use crate::budget::{Budget, Cancel, Meter};
use crate::chromatic::limited::penalties::PenaltySearch;
use crate::chromatic::limited::weighted_graph::WeightedGraph;
use crate::chromatic::unknown_reason;
use crate::question::{Answer, Error, Options, UnknownReason};

/// The work of each local search in the first round. It grows by half with each round.
const FIRST_WORK: u64 = 4_000_000;

/// The most edges, for each of which a search keeps about 50 bytes on each thread.
const MAX_EDGES: usize = 50_000_000;

/// Asks the caller's backend whether an instance has a coloring, on a budget.
pub(crate) type Oracle<'a> = dyn FnMut(&Instance, &Budget) -> Result<Answer, Error> + 'a;

pub(crate) fn search(
    instance: &Instance,
    weights: Option<&EdgeWeights>,
    options: &Options,
    solve: &mut Oracle<'_>,
) -> Result<Clashes, Error> {
    let (start, budget, edge_count) =
        (Instant::now(), &options.budget(), instance.graph().edge_count());
    if instance.rules_in_force().is_some() || instance.color_limit().is_none() {
        return Err(Error::unsuitable(
            "clashes are for a graph with a number of colors, and no variant rules",
        ));
    } else if weights.is_some_and(|weights| weights.units().len() != edge_count) {
        return Err(Error::unsuitable("the weights are those of another graph"));
    } else if edge_count > MAX_EDGES {
        return Err(Error::Unsuitable(format!(
            "the graph has {edge_count} edges, but clashes take at most {MAX_EDGES}"
        )));
    }
    let instance = &*instance.without_spare_colors();
    let graph = &WeightedGraph::new(instance.graph(), weights.map(EdgeWeights::units));
    let bounds = &ClashBounds::new(instance, graph, weights);
    let reason = match options.is_free_to_choose(options.chosen_backend()) {
        true => {
            search_on_threads(bounds, options, budget, solve).map(|()| unknown_reason(budget))?
        }
        false => bisect(bounds, options.seed, budget, solve)?,
    };
    Ok(bounds.result(reason, start.elapsed()))
}

fn search_on_threads(
    bounds: &ClashBounds<'_>,
    options: &Options,
    budget: &Budget,
    solve: &mut Oracle<'_>,
) -> Result<(), Error> {
    let seed = |thread: usize| options.seed.wrapping_mul(1000).wrapping_add(thread as u64);
    let (mut local, mut prover) =
        (LocalRounds::new(bounds, seed(0))?, BoundRounds::new(bounds, seed(0)));
    let threads = options.threads.unwrap_or(1);
    let mut run_round = |work: u64| {
        local.run(work, budget)?;
        prover.run(work * threads.min(4) as u64 / 4, budget, solve)?;
        Ok(!bounds.is_settled() && !budget.is_spent() && work < u64::MAX / 8)
    };
    // A short round settles most small instances sooner than threads could start.
    if !run_round(FIRST_WORK / 100)? {
        return Ok(());
    }
    let end = Cancel::new();
    let ended = end.clone();
    let until_end = &budget.or_when(move |_| ended.is_canceled());
    let works = || std::iter::successors(Some(FIRST_WORK), |work| Some(work + work / 2));
    thread::scope(|scope| {
        let help = |thread| {
            let mut local = LocalRounds::new(bounds, seed(thread))?;
            let goes_on = || !bounds.is_settled() && !until_end.is_spent();
            let has_search = local.search.is_some();
            works()
                .take_while(|_| has_search && goes_on())
                .try_for_each(|work| local.run(work, until_end))
        };
        let helpers: Vec<_> =
            (1..threads).map(|thread| scope.spawn(move || help(thread))).collect();
        let last =
            works().map(run_round).find(|goes_on: &Result<_, Error>| !matches!(goes_on, Ok(true)));
        end.cancel();
        helpers.into_iter().try_for_each(|it| it.join().expect("a local search does not panic"))?;
        last.transpose().map(drop)
    })
}

/// The local searches of one thread. There are none if they do not suit the instance.
struct LocalRounds<'a> {
    bounds: &'a ClashBounds<'a>,
    search: Option<PenaltySearch<'a>>,
}

impl<'a> LocalRounds<'a> {
    /// Reports the greedy colors that it starts from.
    fn new(bounds: &'a ClashBounds<'a>, seed: u64) -> Result<Self, Error> {
        let rounds =
            Self { bounds, search: PenaltySearch::new(bounds.instance, bounds.graph, seed) };
        rounds.report("greedy").map(|()| rounds)
    }

    fn report(&self, by: &str) -> Result<(), Error> {
        let best = self.search.as_ref().and_then(|search| search.best.as_ref());
        best.map_or(Ok(()), |best| self.bounds.improve(&best.colors, by))
    }

    fn run(&mut self, work: u64, budget: &Budget) -> Result<(), Error> {
        for by in ["breakout", "annealing"] {
            let Some(search) = self.search.as_mut().filter(|_| !self.bounds.is_settled()) else {
                break;
            };
            match (by, self.bounds.lower()) {
                ("annealing", enough) => search.anneal(enough, work, &mut Meter::new(budget)),
                (_, enough) => search.break_out(enough, &mut Meter::limited(work, budget)),
            }
            self.report(by)?;
        }
        Ok(())
    }
}

/// The searches that raise the lower bound.
struct BoundRounds<'a> {
    bounds: &'a ClashBounds<'a>,
    random: fastrand::Rng,
    doll: RussianDoll<'a>,
}

impl<'a> BoundRounds<'a> {
    fn new(bounds: &'a ClashBounds<'a>, seed: u64) -> Self {
        let doll = RussianDoll::new(bounds.instance, bounds.graph);
        Self { bounds, random: fastrand::Rng::with_seed(seed), doll }
    }

    fn run(&mut self, work: u64, budget: &Budget, solve: &mut Oracle<'_>) -> Result<(), Error> {
        let bounds @ ClashBounds { instance, graph, .. } = self.bounds;
        let is_open = || !bounds.is_settled() && !budget.is_spent();
        if is_open() {
            let meter = &mut Meter::limited(work / 4, budget);
            bounds.raise(cliques::bound(instance, graph, &mut self.random, meter), "cliques")?;
        }
        if is_open() {
            let colors = self.doll.advance(&mut Meter::limited(work, budget));
            bounds.raise(self.doll.lower(), "russian-doll")?;
            // It ignores limits and constraints.
            if let Some(colors) = colors.filter(|colors| bounds.allows(colors)) {
                bounds.improve(&colors, "russian-doll")?;
            }
        }
        let most = match bounds.upper() {
            None => u64::MAX,
            Some(_) if bounds.lower() == 0 => 0,
            Some(upper) => upper.saturating_sub(1),
        };
        if is_open() && reduction::size(instance, graph, most) <= work / 100 {
            ask(bounds, most, &budget.for_time(Duration::from_nanos(work)), solve)?;
        }
        Ok(())
    }
}

/// The search on one backend, from greedy colors. Returns why it ended, should the bounds be apart.
fn bisect(
    bounds: &ClashBounds<'_>,
    seed: u64,
    budget: &Budget,
    solve: &mut Oracle<'_>,
) -> Result<UnknownReason, Error> {
    LocalRounds::new(bounds, seed)?;
    while !bounds.is_settled() {
        let most = bounds.upper().map_or(u64::MAX, |upper| bounds.lower().midpoint(upper - 1));
        match ask(bounds, most, budget, solve)? {
            Some(UnknownReason::Stuck(_)) => return Ok(UnknownReason::GaveUp),
            Some(reason) => return Ok(reason),
            None => {}
        }
    }
    Ok(UnknownReason::GaveUp)
}

/// Asks whether the clashes can cost at `most` so much, and moves a bound or says why it cannot.
fn ask(
    bounds: &ClashBounds<'_>,
    most: u64,
    budget: &Budget,
    solve: &mut Oracle<'_>,
) -> Result<Option<UnknownReason>, Error> {
    let reduced = reduction::with_cost_at_most(bounds.instance, bounds.graph, most);
    let answer = match reduced.map(|reduced| solve(&reduced, budget)) {
        Err(ModelError::ConstraintTooLarge)
        | Ok(Err(Error::Declined { is_too_large: true, .. })) => {
            log::info!("the reduction of clashes that cost at most {most} units is too large");
            return Ok(Some(UnknownReason::GaveUp));
        }
        Err(error) => return Err(Error::Unsuitable(error.to_string())),
        Ok(answer) => answer?,
    };
    let count = bounds.instance.graph().vertex_count();
    match (answer.coloring(), answer.unknown_reason()) {
        (Some(found), _) => bounds.improve(&found.colors()[..count], answer.backend())?,
        (None, None) => bounds.raise(most.saturating_add(1), answer.backend())?,
        (None, reason) => return Ok(reason),
    }
    Ok(None)
}
