//! Works off cubes on the threads of this machine, and splits those that outlast their time.

use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use trichrome_model::Instance;

use super::folder::CubeFolder;
use super::ledger::{CubeLedger, CubeOutcome, CubeRecord, OpenCube};
use super::look_ahead::LookAhead;
use super::method::{CubeAttempt, CubeMethod, CubeSettings};
use super::split::split;
use crate::budget::{Budget, Cancel};
use crate::exec::lock;
use crate::proof::room::ProofRoom;
use crate::question::{CubeProgress, Error, Options, Question};

/// The parts of a cube that is split again, unless there are more threads.
const PARTS: usize = 16;

/// All that the threads of a run share and do not change.
pub(super) struct LocalRun<'a> {
    pub(super) asked: (&'a Instance, Question),
    /// The options of each cube's search.
    pub(super) options: &'a Options,
    pub(super) settings: &'a CubeSettings,
    pub(super) method: &'a CubeMethod<'a>,
    pub(super) folder: Option<&'a CubeFolder>,
    pub(super) threads: usize,
    pub(super) watch: &'a (dyn Fn(CubeProgress) + Sync),
}

struct CubeQueue<'a, 'ledger> {
    ledger: &'a mut CubeLedger<'ledger>,
    /// The next cube is the last.
    waiting: Vec<OpenCube>,
    running: usize,
}

impl LocalRun<'_> {
    /// Answers `cubes` and their parts, until those are done, `ledger` is settled or `budget` is spent.
    pub(super) fn work_off(
        &self,
        mut cubes: Vec<OpenCube>,
        ledger: &mut CubeLedger<'_>,
        budget: &Budget,
    ) -> Result<(), Error> {
        // In a random order, the finished cubes are a fair sample of the rest.
        fastrand::Rng::with_seed(self.settings.seed).shuffle(&mut cubes);
        let (queue, changed, stop) = (
            Mutex::new(CubeQueue { ledger, waiting: cubes, running: 0 }),
            Condvar::new(),
            Cancel::new(),
        );
        let budget = &budget.until(&stop);
        let work = || {
            let result = self.work(&queue, &changed, budget);
            if result.is_err() || lock(&queue).ledger.is_settled() {
                stop.cancel();
            }
            changed.notify_all();
            result
        };
        thread::scope(|scope| {
            let others: Vec<_> = (1..self.threads).map(|_| scope.spawn(work)).collect();
            others.into_iter().fold(work(), |result, it| {
                result.and(it.join().expect("a search's panic is caught"))
            })
        })
    }

    fn work(
        &self,
        queue: &Mutex<CubeQueue<'_, '_>>,
        changed: &Condvar,
        budget: &Budget,
    ) -> Result<(), Error> {
        let (mut conquer, mut look_ahead) = (self.method.start(self.asked, self.options), None);
        let mut shared = lock(queue);
        while !budget.is_spent() && !shared.ledger.is_settled() {
            let Some(open) = shared.waiting.pop() else {
                if shared.running == 0 {
                    break;
                }
                shared = changed
                    .wait_timeout(shared, Budget::POLL)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0;
                continue;
            };
            shared.running += 1;
            let room = ProofRoom {
                max_megabytes: self.settings.max_proof_megabytes,
                used_bytes: shared.ledger.proof_bytes,
            };
            drop(shared);

            // A solver that learns may gain little from a split, so the time doubles with each.
            let (start, time) = (
                Instant::now(),
                self.settings.time_limit.saturating_mul(1 << (open.id.0.len() - 1).min(30)),
            );
            let own_budget = &budget.for_time(time);
            let outcome = match conquer(&open, room, own_budget)? {
                CubeAttempt::Answered(outcome) => outcome,
                CubeAttempt::Stopped(found) if budget.is_spent() => {
                    lock(queue).ledger.add_unfinished(found, start.elapsed().as_secs_f64());
                    return Ok(());
                }
                CubeAttempt::Stopped(_) if !own_budget.is_spent() => {
                    return Err(Error::Unsuitable(format!(
                        "{} gave up on a cube",
                        self.settings.backend
                    )));
                }
                CubeAttempt::Stopped(_) => {
                    let own = look_ahead
                        .take()
                        .map_or_else(|| LookAhead::new(self.asked.0, self.asked.1.need()), Ok)?;
                    CubeOutcome::Split(split(
                        look_ahead.insert(own),
                        &open.cube,
                        PARTS.max(self.threads),
                        budget,
                    ))
                }
            };
            let record = CubeRecord { seconds: start.elapsed().as_secs_f64(), outcome };
            log::debug!("cube {} has ended after {:.3} s", open.id, record.seconds);
            self.folder.map_or(Ok(()), |folder| folder.write_record(&open.id, &record))?;

            shared = lock(queue);
            let parts = shared.ledger.enter(&open.id, record).map_err(|cause| Error::Crashed {
                backend: self.settings.backend.clone(),
                cause,
            })?;
            shared.waiting.extend(parts);
            shared.running -= 1;
            (self.watch)(shared.ledger.progress());
            changed.notify_all();
        }
        Ok(())
    }
}
