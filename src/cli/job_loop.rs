//! Does a job for every problem of the inputs.

use itertools::Itertools;
use std::iter;

use super::batch::Batch;
use super::batch_writer::BatchWriter;
use super::bulk_runner::{self, BulkRunner};
use super::exit::{Exit, print_warning};
use super::flags::{BatchFlags, CubeFlags};
use super::job::{Job, Show};
use super::job_runner::JobRunner;
use super::progress::CollectionProgress;
use super::{Fatal, certify};
use crate::budget::Cancel;
use crate::bulk::BulkSolver;
use crate::report::Columns;
use crate::task::check_backends;
use trichrome_formats::{InstanceKind, ReadMonitor, ReadOptions};

impl Job {
    /// As [`Job::run`], for a verb that can put all threads on one instance, or split it into `cubes`.
    pub(super) fn run_with_cubes(
        mut self,
        flags: &BatchFlags,
        cubes: &CubeFlags,
        cancel: &Cancel,
    ) -> Result<Exit, Fatal> {
        if let Some(exit) = cubes.cancel_job()? {
            return Ok(exit);
        }
        self.options.cubes = cubes.options(flags.inputs.len())?;
        let threads = &flags.search.threads;
        self.options.threads = match &self.options.cubes {
            Some(cubes) if cubes.slurm.is_some() => threads.threads,
            _ => (flags.inputs.len() == 1).then(|| threads.count()),
        };
        self.run(flags, cancel)
    }

    /// Does the job for every problem that `flags` name.
    pub(super) fn run(&self, flags: &BatchFlags, cancel: &Cancel) -> Result<Exit, Fatal> {
        check_backends(&self.options)?.into_iter().for_each(print_warning);
        flags.search.check_fault_dir()?;
        self.timetable.check(&flags.inputs, flags.input.reading.files())?;
        let output_dir = self.certificate.as_deref().map(certify::open_folder).transpose()?;
        let is_crosscheck = self.show == Show::Runs;
        let backends = if is_crosscheck { self.options.compared_backends() } else { Vec::new() };
        if backends.len() == 1 {
            print_warning("one backend has nothing to be compared with; name a second");
        }
        let columns = Columns::new(self.task, &backends, self.classes);
        let (threads, canceled) = (flags.search.threads.count(), cancel.clone());
        let monitor = ReadMonitor::until(move || canceled.is_canceled());
        let options = ReadOptions::new().prefer(InstanceKind::Puzzle).monitor(monitor.clone());
        let files = flags.open(options)?;
        let batch = Batch {
            is_check: is_crosscheck || self.certificate.is_some(),
            footer: if backends.len() > 1 { agreement } else { |_| None },
            progress: CollectionProgress::new(&flags.inputs, &monitor),
            ..Batch::of_search(flags, self.task.statuses(), columns, cancel)?
        };
        let job_runner = || JobRunner::new(self, &flags.search.fault_dir, threads > 1);
        let is_plain = self.show == Show::Answer
            && !self.classes
            && self.certificate.is_none()
            && self.options.cubes.is_none()
            && !self.timetable.is_given()
            && batch.selected.is_none();
        if is_plain && BulkSolver::suits(&self.options) {
            let items = files.map_ok(|mut file| iter::from_fn(move || file.next_item()));
            let items = items.flatten_ok().map(|item| item?);
            return batch.run_batches(items, bulk_runner::weight, || {
                let mut bulk_runner = BulkRunner::new(job_runner());
                move |items, writer: &mut BatchWriter<'_>| bulk_runner.run(items, writer)
            });
        }

        let problems = files.flatten_ok().map(|problem| problem?);
        batch.run(&mut certify::with_folders(problems, flags.inputs.len(), output_dir), &|| {
            let mut runner = job_runner();
            Box::new(move |problem, folder, out| runner.answer(problem, folder, out))
        })
    }
}

fn agreement(exit: Exit) -> Option<&'static str> {
    match exit {
        Exit::Definite => Some("the backends agree on every one"),
        Exit::Indefinite => {
            Some("no claims conflict, but some backend did not finish on some instance")
        }
        Exit::Fault => Some("THE BACKENDS DO NOT ALL AGREE"),
        _ => None,
    }
}
