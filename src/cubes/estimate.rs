//! Estimates the time for all cubes of an instance, from random paths through the look-ahead (Knuth, 1975).
//!
//! On each path, bisection finds the shortest cube that a solver finishes in a moment. Its time, multiplied
//! by the inverse of its chance, stands for the whole. A path is likelier to take a choice that gains little,
//! since most of the time lies there.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use itertools::Itertools;
use trichrome_encodings::Preserves;
use trichrome_model::Instance;

use super::cube::ColorCube;
use super::look_ahead::{LookAhead, shares};
use crate::backend::{CnfChoices, End, Engine, Query, SatSolver};
use crate::budget::{Budget, WorkLimit};
use crate::question::{Backend, CubeOptions, Question, Task};

/// For native search and for a SAT solver: the number of paths, and the time for one cube. Native search does not
/// learn, so a few cubes may take most of its time.
const SAMPLES: [(usize, Duration); 2] =
    [(12, Duration::from_millis(8)), (3, Duration::from_millis(60))];

/// The most vertices, and the most edges times colors, of an instance that gets an estimate.
const MAX_VERTICES: usize = 2000;
const MAX_CLAUSES: usize = 300_000;

/// In a graph with a smaller share of all edges, the hard part is often a small one. Native search would repeat it in each
/// cube, and the paths would mostly miss it.
const NATIVE_DENSITY: f64 = 0.1;

/// If native search takes less, the sample of a SAT solver could not repay its time.
const SHORT_SECONDS: f64 = 2.0;

/// The backend that suits the cubes best, and the seconds that they would take it on one core.
pub(crate) struct CubeEstimate {
    pub(crate) backend: Backend,
    pub(super) seconds: f64,
}

impl CubeEstimate {
    /// It is `None` if the instance is too large, or `budget` is spent. With `needs_sat`, native search is not tried.
    pub(super) fn of(
        instance: &Instance,
        question: Question,
        needs_sat: bool,
        budget: &Budget,
    ) -> Option<Self> {
        is_small(instance).then_some(())?;
        let mut look_ahead = LookAhead::new(instance, question.need()).ok()?;
        let native = (Backend::Native, Engine::Native(WorkLimit::Unlimited), SAMPLES[0]);
        let sat = (
            Backend::FASTEST_SAT,
            Engine::Sat(SatSolver::fastest(0), CnfChoices::default()),
            SAMPLES[1],
        );
        let time = |engine: &Engine, cube: &ColorCube, moment| {
            time_of(engine, &cube.instance(instance), question, &budget.for_time(moment))
        };
        if !needs_sat && let Some(seconds) = time(&native.1, &ColorCube::default(), native.2.1) {
            return Some(Self { backend: Backend::Native, seconds });
        }
        let mut estimate =
            |(backend, engine, (paths, moment)): (Backend, Engine, (usize, Duration))| {
                let along = |seed| {
                    let path = random_path(&mut look_ahead, seed as u64, budget);
                    let (mut low, mut high, mut seconds) = (0, path.len(), f64::INFINITY);
                    while low < high && !budget.is_spent() {
                        let middle = low.midpoint(high);
                        match time(&engine, &path[middle].0, moment) {
                            Some(own) => (high, seconds) = (middle, own * path[middle].1),
                            None => low = middle + 1,
                        }
                    }
                    seconds
                };
                let seconds = (0..paths).map(along).sum::<f64>() / paths as f64;
                log::info!("the cubes would take {backend} about {seconds:.3e} s on one core");
                Self { backend, seconds }
            };
        // A SAT solver finds solutions one by one, far too slowly for a count.
        let (graph, is_count) = (instance.graph(), question.task == Task::Count);
        let is_dense =
            2.0 * graph.edge_count() as f64 >= NATIVE_DENSITY * graph.vertex_count().pow(2) as f64;
        let by_native = (!needs_sat && (is_count || is_dense)).then(|| estimate(native));
        let is_settled =
            is_count || by_native.as_ref().is_some_and(|it| it.seconds < SHORT_SECONDS);
        let by_sat = (!is_settled).then(|| estimate(sat));
        by_sat
            .into_iter()
            .chain(by_native)
            .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
            .filter(|_| !budget.is_spent())
    }

    /// Enough cubes to keep so many `threads` busy, and for each to take about a second.
    pub(crate) fn options(&self, threads: usize) -> CubeOptions {
        CubeOptions::new((self.seconds as usize).clamp(32 * threads, 20_000.max(32 * threads)))
    }
}

pub(super) fn is_small(instance: &Instance) -> bool {
    let graph = instance.graph();
    graph.vertex_count() <= MAX_VERTICES
        && graph.edge_count().saturating_mul(instance.color_count()) <= MAX_CLAUSES
}

/// The cubes from the root to a leaf, each with the inverse of the chance that a path has it.
fn random_path(
    look_ahead: &mut LookAhead<'_>,
    seed: u64,
    budget: &Budget,
) -> Vec<(ColorCube, f64)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let step = |(cube, product): &(ColorCube, f64)| {
        let parts = if budget.is_spent() { Vec::new() } else { look_ahead.split(cube) };
        let shares = shares(&parts.iter().map(|part| part.1).collect::<Vec<_>>());
        let mut left = random.f64();
        let (part, share) = parts.into_iter().zip(shares).find_or_last(|(_, share)| {
            left -= share;
            left < 0.0
        })?;
        Some((part.0, product / share))
    };
    std::iter::successors(Some((ColorCube::default(), 1.0)), step).collect()
}

/// The seconds that `engine` takes to answer `question`, if it does so within `budget`.
fn time_of(
    engine: &Engine,
    instance: &Instance,
    question: Question,
    budget: &Budget,
) -> Option<f64> {
    let (start, mut wanted) = (Instant::now(), question.task.limit(None).unwrap_or(u64::MAX));
    let query = Query::new(instance, question.need().min(Preserves::Orbits), budget);
    let outcome = engine.start().search(&query, &mut |_, _| {
        wanted = wanted.saturating_sub(1);
        if wanted == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    matches!(outcome.ok()?.end, End::Exhausted | End::StoppedByCaller)
        .then(|| start.elapsed().as_secs_f64())
}
