//! Estimates the time for all cubes of an instance, from random paths through the look-ahead (Knuth, 1975).
//!
//! On each path, bisection finds the shortest cube that a solver finishes in a moment. Its time, multiplied
//! by the numbers of choices above it, stands for the whole.

use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use trichrome_encodings::Preserves;
use trichrome_model::Instance;

use super::cube::ColorCube;
use super::look_ahead::LookAhead;
use crate::backend::{CnfChoices, End, Engine, Query, SatSolver};
use crate::budget::{Budget, Cancel, WorkLimit};
use crate::question::{Backend, CubeOptions, Question, Task};

const PATHS: u64 = 5;

/// The time that native search and a SAT solver get for one cube.
const MOMENTS: [Duration; 2] = [Duration::from_millis(15), Duration::from_millis(60)];

/// The most vertices, and the most edges times colors, of an instance that gets an estimate.
const MAX_VERTICES: usize = 2000;
const MAX_CLAUSES: usize = 300_000;

/// Another search has this long before the estimate is made, and at least this part of the estimate.
const FIRST_TIME: Duration = Duration::from_secs(2);
const FIRST_PART: f64 = 0.1;

/// The backend that suits the cubes best, and the seconds that they would take it on one core.
pub(crate) struct CubeEstimate {
    pub(crate) backend: Backend,
    seconds: f64,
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
        let native = (Backend::Native, Engine::Native(WorkLimit::Unlimited), MOMENTS[0]);
        let sat = (
            Backend::FASTEST_SAT,
            Engine::Sat(SatSolver::fastest(0), CnfChoices::default()),
            MOMENTS[1],
        );
        let time = |engine: &Engine, cube: &ColorCube, moment| {
            time_of(engine, &cube.instance(instance), question, &budget.for_time(moment))
        };
        if !needs_sat && let Some(seconds) = time(&native.1, &ColorCube::default(), native.2) {
            return Some(Self { backend: Backend::Native, seconds });
        }
        let paths: Vec<_> =
            (0..PATHS).map(|seed| random_path(&mut look_ahead, seed, budget)).collect();
        let estimate = |(backend, engine, moment): (Backend, Engine, Duration)| {
            let along = |path: &Vec<(ColorCube, f64)>| {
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
            let seconds = paths.iter().map(along).sum::<f64>() / PATHS as f64;
            log::info!("the cubes would take {backend} about {seconds:.3e} s on one core");
            Self { backend, seconds }
        };
        // A SAT solver finds solutions one by one, far too slowly for a count.
        let tried = [(sat, question.task != Task::Count), (native, !needs_sat)]
            .into_iter()
            .filter(|it| it.1);
        tried
            .map(|it| estimate(it.0))
            .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
            .filter(|_| !budget.is_spent())
    }

    /// Enough cubes to keep so many `threads` busy, and for each to take about a second.
    pub(crate) fn options(&self, threads: usize) -> CubeOptions {
        CubeOptions::new((self.seconds as usize).clamp(32 * threads, 20_000.max(32 * threads)))
    }
}

fn is_small(instance: &Instance) -> bool {
    let graph = instance.graph();
    graph.vertex_count() <= MAX_VERTICES
        && graph.edge_count().saturating_mul(instance.color_count()) <= MAX_CLAUSES
}

/// The cubes from the root to a leaf, each with the product of the numbers of choices that lead to it.
fn random_path(
    look_ahead: &mut LookAhead<'_>,
    seed: u64,
    budget: &Budget,
) -> Vec<(ColorCube, f64)> {
    let mut random = fastrand::Rng::with_seed(seed);
    let step = |(cube, product): &(ColorCube, f64)| {
        let parts = if budget.is_spent() { Vec::new() } else { look_ahead.split(cube) };
        let product = product * parts.len() as f64;
        random.choice(parts).map(|(part, _)| (part, product))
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

/// Runs `search`, and stops it early if cubes on so many `threads` promise to be faster. Then it returns
/// their estimate too. Nobody knows how long `search` would still take, so it gets a part of that estimate.
pub(crate) fn unless_cubes_pay<Found>(
    (instance, question): (&Instance, Question),
    (threads, needs_sat): (usize, bool),
    budget: &Budget,
    search: impl FnOnce(&Budget) -> Found,
) -> (Found, Option<CubeEstimate>) {
    if threads < 2 || !is_small(instance) {
        return (search(budget), None);
    }
    let (start, stop) = (Instant::now(), Cancel::new());
    let own = &budget.until(&stop);
    thread::scope(|scope| {
        let estimator = scope.spawn(|| {
            own.for_time(FIRST_TIME).wait();
            let estimate =
                CubeEstimate::of(instance, question, needs_sat, (!own.is_spent()).then_some(own)?)?;
            let time = Duration::try_from_secs_f64(estimate.seconds / threads as f64).ok()?;
            own.for_time(time.mul_f64(FIRST_PART).saturating_sub(start.elapsed())).wait();
            (!own.is_spent() && own.time_left().is_none_or(|left| time < left)).then_some(())?;
            log::info!("auto turns to cubes, which should take about {:.0} s", time.as_secs_f64());
            stop.cancel();
            Some(estimate)
        });
        let found = {
            // The estimator must end even if the search panics.
            let _end = StopOnDrop(&stop);
            search(own)
        };
        estimator.thread().unpark();
        (found, estimator.join().expect("the estimate does not panic"))
    })
}

struct StopOnDrop<'a>(&'a Cancel);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
