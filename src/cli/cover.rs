//! `trichrome cover`

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, value_parser};
use trichrome_encodings::cnf::CoverFormula;
use trichrome_formats::{CoverProblem, Source};

use super::batch::Batch;
use super::batch_writer::{BatchWriter, Piece};
use super::destination::write_with_map;
use super::exit::{finish_output, print_error, print_note, print_warning};
use super::flags::{
    KernelFlags, OutputFlags, ThreadFlags, choice, search_options, seconds, switch,
};
use super::writable::check_outputs;
use super::{Exit, Fatal};
use crate::atomic_file::is_stream;
use crate::budget::Cancel;
use crate::ordered::MAX_BATCH_WEIGHT;
use crate::question::UnknownReason;
use crate::report::{Columns, CoverFinding, CoverReport};
use crate::task::cover::answer::{CoverAnswer, answer, outside_engine};
use crate::task::cover::{crosscheck::crosscheck, export};
use crate::task::{Backend, Options, Task, check_backends};

/// Solve an exact cover in Knuth's DLX format, with colors and multiplicities
#[derive(Args)]
#[command(after_help = "Examples:\n  trichrome cover examples/queens.dlx --task count\n  \
                        trichrome cover examples/queens.dlx --task count --backend xcc --backend sat --backend dlx")]
pub(super) struct CoverVerb {
    /// Files, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    inputs: Vec<PathBuf>,

    /// The question [default: solve, or count with --list or --limit]
    #[arg(long, value_name = "T", value_parser = choice::<Task>())]
    task: Option<Task>,

    /// xcc, dlx (dlx-rs), sat (varisat), cadical or exec:COMMAND; several are cross-checked [default: xcc]
    #[arg(long = "backend", value_name = "B")]
    backends: Vec<Backend>,

    /// Print each solution as it is found, as the numbers of its options
    #[arg(long, conflicts_with = "summary")]
    list: bool,

    /// Stop a count at this many
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// The time for each file and backend
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// Whether xcc remembers the counts of subproblems, where that pays
    #[arg(long, value_name = "SWITCH", default_value = "on", value_parser = switch(), action = clap::ArgAction::Set)]
    memo: bool,

    #[command(flatten)]
    threads: ThreadFlags,

    #[command(flatten)]
    kernel: KernelFlags,

    /// Solve nothing, and export it in this format
    #[arg(long, value_name = "FORMAT", value_parser = ["cnf"], help_heading = "Export")]
    #[arg(conflicts_with_all = ["task", "backends", "list", "limit", "summary", "expect"])]
    to: Option<String>,

    /// The file to write, with its map for `decode` in FILE.map [default: standard output]
    #[arg(short, long, value_name = "FILE", requires = "to", help_heading = "Export")]
    output: Option<PathBuf>,

    /// Where the map goes instead
    #[arg(long, value_name = "FILE", requires = "to", help_heading = "Export")]
    map: Option<PathBuf>,

    #[command(flatten)]
    report: OutputFlags,
}

impl CoverVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let sources: Vec<_> = self
            .inputs
            .iter()
            .map(|path| if path == "-" { Source::StandardInput } else { Source::file(path) })
            .collect();
        Source::check_standard_input(sources.iter())?;
        if self.to.is_some() {
            return self.export(&sources, cancel);
        }
        let counts = self.list || self.limit.is_some();
        let task = self.task.unwrap_or(if counts { Task::Count } else { Task::Solve });
        let options = &Options {
            backends: if self.backends.is_empty() {
                vec![Backend::Xcc]
            } else {
                self.backends.clone()
            },
            limit: self.limit,
            kernel: self.kernel.kernel,
            lacks_memo: !self.memo,
            ..search_options(self.timeout, 0, cancel).threads(self.threads.count())
        };
        let compared = Some(options.compared_backends()).filter(|all| all.len() > 1);
        if counts && task != Task::Count {
            return Err("--list and --limit need --task count".into());
        } else if self.list && compared.is_some() {
            return Err("--list takes one backend".into());
        }
        options
            .backends
            .iter()
            .try_for_each(|backend| outside_engine(backend, options).map(drop))?;
        check_backends(options)?;
        let columns = Columns::for_cover(
            if compared.is_some() { "agree" } else { "backend" },
            compared.as_deref().unwrap_or_default(),
        );
        let batch = Batch {
            is_check: compared.is_some(),
            ..Batch::new(&self.report, task.statuses(), columns, cancel)?
        };
        // The files take turns, and each has all the threads.
        batch.run_batches(
            sources.iter(),
            |_| MAX_BATCH_WEIGHT,
            || {
                |sources: Vec<&Source>, out: &mut BatchWriter<'_>| {
                    sources.into_iter().try_for_each(|source| match CoverProblem::read(source) {
                        Ok(problem) => self.ask(&problem, task, options, out),
                        Err(error) => out.send(Piece::Error(error)),
                    })
                }
            },
        )
    }

    fn ask(
        &self,
        problem: &CoverProblem,
        task: Task,
        options: &Options,
        out: &mut BatchWriter<'_>,
    ) -> io::Result<()> {
        problem
            .warnings()
            .iter()
            .try_for_each(|warning| out.send(Piece::Warning(warning.clone())))?;
        let mut report = CoverReport::new(out.layout, problem);
        let finish = |report: CoverReport<'_>,
                      finding: CoverFinding<'_>,
                      exit,
                      out: &mut BatchWriter<'_>| {
            report.finish(out, finding)?;
            out.count(finding.answer.status(), exit, || problem.name().into())
        };
        if options.compared_backends().len() > 1 {
            return match &crosscheck(problem, task, options) {
                Ok(all) => {
                    let exit =
                        if all.agree() { Exit::of_answer(all.is_definite()) } else { Exit::Fault };
                    finish(
                        report,
                        CoverFinding { crosscheck: Some(all), ..CoverFinding::of(all.answer()) },
                        exit,
                        out,
                    )
                }
                Err(error) => out.send(Piece::Error(problem.error(error))),
            };
        }
        let list = &mut |solution| {
            report
                .solution(out, &solution)
                .and_then(|()| out.send_if_old())
                .map_or(ControlFlow::Break(()), ControlFlow::Continue)
        };
        match &answer(problem, task, options, &options.budget(), self.list.then_some(list)) {
            Ok(found) => {
                finish(report, CoverFinding::of(found), Exit::of_answer(found.is_definite()), out)
            }
            Err(error) if error.is_fault() => {
                print_error(problem.error(error));
                let (untrusted, fault) = (
                    CoverAnswer::unknown(
                        task,
                        options.chosen_backend().to_string(),
                        UnknownReason::Untrusted,
                    ),
                    error.to_string(),
                );
                finish(
                    report,
                    CoverFinding { fault: Some(&fault), ..CoverFinding::of(&untrusted) },
                    Exit::Fault,
                    out,
                )
            }
            Err(error) => out.send(Piece::Error(problem.error(error))),
        }
    }

    fn export(&self, sources: &[Source], cancel: &Cancel) -> Result<Exit, Fatal> {
        let [source] = sources else { return Err("--to takes one file".into()) };
        let file = self.output.as_deref().filter(|path| *path != Path::new("-"));
        let map_file = self
            .map
            .clone()
            .or_else(|| Some(file.filter(|path| !is_stream(path))?.with_added_extension("map")));
        let written: Vec<_> = file.into_iter().chain(map_file.as_deref()).collect();
        check_outputs(self.inputs.iter(), &written)?;
        let problem = &CoverProblem::read(source)?;
        problem.warnings().iter().for_each(print_warning);
        let formula = CoverFormula::new(problem.cover()).map_err(|cause| problem.error(cause))?;
        let title = format!(
            "trichrome {}: the exact cover {:?}",
            env!("CARGO_PKG_VERSION"),
            problem.name()
        );
        let result = write_with_map(
            (file, Box::new(|out| formula.write_dimacs(out, &title))),
            (map_file.as_deref(), Box::new(|out| export::write_map(out, problem))),
            cancel,
        );
        if let (Some(file), Ok(())) = (file, &result) {
            print_note(format!(
                "wrote {} variables and {} clauses to {}",
                formula.size().variables,
                formula.size().clauses,
                file.display()
            ));
        }
        finish_output(
            result.or_else(|error| if cancel.is_canceled() { Ok(()) } else { Err(error) }),
            Exit::Definite,
            cancel,
        )
    }
}
