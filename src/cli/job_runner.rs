//! Does a job for one problem: searches, saves any certificate or faulty instance, and reports.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::batch_writer::{BatchWriter, Handled};
use super::exit::{Exit, print_error, print_note};
use super::job::{Job, Show};
use super::{certify, cube_progress};
use crate::report::{Finding, Report, Subject, save_reproducer};
use crate::task::{Answer, Crosschecker, CubeOptions, Error, Observer, Question, Runner};
use trichrome_formats::{InputError, Problem};

/// The most faults of one run that are shrunk and saved. More would only repeat the first.
const SAVED_FAULTS: usize = 5;

/// The folder, in that of a certificate, for its cubes while some are open.
const UNFINISHED: &str = "unfinished";

/// The state with which one thread does a job.
pub(super) struct JobRunner<'a> {
    pub(super) job: &'a Job,
    fault_dir: &'a Path,
    /// Whether a lone instance may have a thread for each backend.
    has_spare_threads: bool,
    runner: Runner,
    crosschecker: Crosschecker,
}

impl<'a> JobRunner<'a> {
    pub(super) fn new(job: &'a Job, fault_dir: &'a Path, has_spare_threads: bool) -> Self {
        let (runner, crosschecker) = (Runner::new(&job.options), Crosschecker::new(&job.options));
        Self { job, fault_dir, has_spare_threads, runner, crosschecker }
    }

    pub(super) fn answer(
        &mut self,
        problem: &Problem,
        folder: Option<PathBuf>,
        writer: &mut BatchWriter<'_>,
    ) -> Handled {
        let (instance, classes) = (&problem.instance()?, self.job.classes);
        let subject = Subject { problem, instance };
        let question = self.job.options.question(self.job.task, instance);
        let mut report = writer.report(subject);

        if self.job.show == Show::Runs {
            let at_once = self.has_spare_threads && !problem.is_one_of_many();
            let crosscheck = self.crosschecker.ask(question, instance, at_once);
            let crosscheck = &crosscheck.map_err(|error| problem.error(error))?;
            let finding =
                Finding { crosscheck: Some(crosscheck), ..Finding::of(crosscheck.answer()) };
            if crosscheck.agree() {
                return finish(report, finding, Exit::of_answer(crosscheck.is_definite()));
            }
            let mut errors = crosscheck.runs().iter().filter_map(|run| run.result().err());
            let fault = errors.find(|error| error.is_fault());
            let cause = fault.map_or("the backends disagree".into(), Error::to_string);
            let saved = self.save_fault(question, subject, &cause);
            let reproducer = saved.as_deref();
            return finish(report, Finding { reproducer, ..finding }, Exit::Fault);
        }

        let is_alone = !problem.is_one_of_many();
        self.runner.options.threads = self.job.options.threads.filter(|_| is_alone);
        self.runner.options.cubes = self.cubes(problem, folder.as_deref())?;
        let result = self.ask_one(question, subject, &mut report);
        let scratch =
            self.runner.options.cubes.take().filter(|it| it.is_scratch).and_then(|it| it.folder);
        match &result {
            Ok(answer) => {
                self.job.timetable.write(subject, answer.coloring())?;
                let (mut exit, mut certificate) = (Exit::of_answer(answer.is_definite()), None);
                if let Some(folder) = folder.as_deref().filter(|_| answer.is_definite()) {
                    match crate::certify(problem, answer, folder, &self.runner.options) {
                        Ok(_) => {
                            certificate = Some(folder);
                            drop(scratch.map(fs::remove_dir_all));
                        }
                        Err(error) => exit = certify::report_failure(problem, folder, &error),
                    }
                }
                finish(report, Finding { certificate, classes, ..Finding::of(answer) }, exit)
            }
            Err(error) => {
                let backend = error.faulty_backend().ok_or_else(|| problem.error(error))?;
                let (answer, cause) =
                    (Answer::untrusted(question, backend.into()), error.to_string());
                let saved = self.save_fault(question, subject, &cause);
                let (fault, reproducer) = (Some(cause.as_str()), saved.as_deref());
                finish(
                    report,
                    Finding { fault, reproducer, classes, ..Finding::of(&answer) },
                    Exit::Fault,
                )
            }
        }
    }

    /// The cubes of `problem`, if the job has any. Those for a `certificate` wait in its folder until it is whole.
    fn cubes(
        &self,
        problem: &Problem,
        certificate: Option<&Path>,
    ) -> Result<Option<CubeOptions>, InputError> {
        let Some(cubes) = self.job.options.cubes.clone() else { return Ok(None) };
        if cubes.folder.is_some() && problem.is_one_of_many() {
            return Err(
                problem.error("--out keeps the cubes of one instance, but the file holds several")
            );
        }
        let scratch = certificate.filter(|_| cubes.folder.is_none()).map(|it| it.join(UNFINISHED));
        Ok(Some(CubeOptions {
            is_scratch: scratch.is_some(),
            folder: scratch.or(cubes.folder),
            has_proofs: certificate.is_some(),
            watcher: (!problem.is_one_of_many()).then(cube_progress::watcher),
            ..cubes
        }))
    }

    fn ask_one(
        &mut self,
        question: Question,
        subject: Subject<'_>,
        report: &mut Report<'_>,
    ) -> Result<Answer, Error> {
        let mut ask =
            |observer: Observer<'_>| self.runner.answer(question, subject.instance, observer);
        // Output fails only once its reader is gone, and the batch is canceled then.
        match self.job.show {
            Show::Steps => ask(Observer::Steps(&mut |step| drop(report.step(&step)))),
            Show::Solutions => ask(Observer::Solutions(&mut |coloring| {
                report.solution(coloring).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            })),
            _ => ask(Observer::Nothing),
        }
    }

    /// Reports a fault, and saves a small instance that shows it, or else the whole instance.
    fn save_fault(
        &mut self,
        question: Question,
        subject: Subject<'_>,
        cause: &str,
    ) -> Option<PathBuf> {
        print_error(subject.problem.error(cause));
        if self.job.faults.fetch_add(1, Ordering::Relaxed) >= SAVED_FAULTS {
            return None;
        }
        let shrunken = self.crosschecker.shrink(question, subject.instance);
        let instance = shrunken.as_ref().unwrap_or(subject.instance);
        let what = match shrunken {
            Some(_) => "is a shrunken instance that shows the fault",
            None => "is the whole instance, since a second try did not show the fault",
        };
        let arguments = self.job.arguments(question);
        save_reproducer(self.fault_dir, &subject.problem.name(), instance, &arguments)
            .inspect(|path| print_note(format!("{} {what}", path.display())))
            .inspect_err(|error| {
                let folder = self.fault_dir.display();
                print_error(format!("cannot save the faulty instance in {folder}: {error}"));
            })
            .ok()
    }
}

fn finish(report: Report<'_>, finding: Finding<'_>, exit: Exit) -> Handled {
    report.finish(&finding)?;
    Ok((finding.answer.status(), exit))
}
