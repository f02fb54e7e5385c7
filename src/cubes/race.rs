//! Lets cubes run beside another search that is taking long. That search goes on, since an estimate can be
//! too low by orders of magnitude. So where cubes do not pay, it only has to share the cores.

use std::thread;
use std::time::{Duration, Instant};

use trichrome_model::Instance;

use super::estimate::{CubeEstimate, is_small};
use crate::budget::{Budget, Cancel};
use crate::question::{Answer, Error, Question};

/// The other search is alone for this long before the estimate is made, and for at least this part of the estimate.
const FIRST_TIME: Duration = Duration::from_secs(2);
const FIRST_PART: f64 = 0.1;

/// Runs `search`, and in time `by_cubes` too if they promise to finish on so many `threads`. Either stops the
/// other. The second result is the cubes' definite answer or their fault, if they came to one.
pub(crate) fn race_with_cubes<Found>(
    (instance, question): (&Instance, Question),
    (threads, needs_sat): (usize, bool),
    budget: &Budget,
    search: impl FnOnce(&Budget) -> Found,
    by_cubes: impl FnOnce(CubeEstimate, &Budget) -> Result<Answer, Error> + Send,
) -> (Found, Option<Result<Answer, Error>>) {
    if threads < 2 || !is_small(instance) {
        return (search(budget), None);
    }
    let (start, stop) = (Instant::now(), Cancel::new());
    let own = &budget.until(&stop);
    thread::scope(|scope| {
        let cubes = scope.spawn(|| {
            own.for_time(FIRST_TIME).wait();
            let estimate =
                CubeEstimate::of(instance, question, needs_sat, (!own.is_spent()).then_some(own)?)?;
            let time = Duration::try_from_secs_f64(estimate.seconds / threads as f64).ok()?;
            own.for_time(time.mul_f64(FIRST_PART).saturating_sub(start.elapsed())).wait();
            (!own.is_spent() && own.time_left().is_none_or(|left| time < left)).then_some(())?;
            log::info!(
                "auto also tries cubes, which should take about {:.0} s",
                time.as_secs_f64()
            );
            let result = by_cubes(estimate, own);
            result.as_ref().map_or_else(Error::is_fault, Answer::is_definite).then(|| {
                stop.cancel();
                result
            })
        });
        let found = {
            // The cubes must end even if the search panics.
            let _end = StopOnDrop(&stop);
            search(own)
        };
        cubes.thread().unpark();
        (found, cubes.join().expect("a search's panic is caught"))
    })
}

struct StopOnDrop<'a>(&'a Cancel);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
