//! `trichrome explain`

use clap::Args;
use itertools::Itertools;

use super::batch::Batch;
use super::batch_writer::{BatchWriter, Handled};
use super::exit::{print_error, print_warning};
use super::flags::{BACKENDS, BatchFlags, InputStream, LineFlag};
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::report::{Columns, Subject};
use crate::task::{Backend, Runner, Task, check_backends, classify, diagnose};
use trichrome_formats::{InstanceKind, Problem, ReadOptions};

/// Why no solution, why several, or which givens and rules are spare?
#[derive(Args)]
#[command(after_help = "Examples:\n  trichrome explain examples/misprint.tsv\n  \
                        trichrome explain examples/exams.csv --from groups -k 3 --timeout 10")]
pub(super) struct ExplainVerb {
    #[arg(long, value_name = "B", default_value = "auto", help = BACKENDS)]
    backend: Backend,

    #[command(flatten)]
    flags: BatchFlags,

    #[command(flatten)]
    line: LineFlag,
}

impl ExplainVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let flags = &self.flags;
        let options = flags.options(vec![self.backend], cancel);
        check_backends(&options)?.into_iter().for_each(print_warning);
        let batch =
            Batch::of_search(flags, Task::Unique.statuses(), Columns::for_explain(), cancel)?;
        let files = flags.open(ReadOptions::new().prefer(InstanceKind::Puzzle))?;
        let problems: InputStream<_> = Box::new(files.flatten_ok().map(|problem| problem?));
        let problems = match &flags.inputs[..] {
            _ if !self.line.is_given() => problems,
            [input] => Box::new(std::iter::once(Ok(self.line.pick(input, problems)?))),
            _ => return Err("--line needs exactly one input".into()),
        };
        batch.run(&mut problems.map_ok(|problem| (problem, ())), &|| {
            let mut runner = Runner::new(&options);
            Box::new(move |problem, (), out| explain(&mut runner, problem, out))
        })
    }
}

fn explain(runner: &mut Runner, problem: &Problem, out: &mut BatchWriter) -> Handled {
    let instance = &problem.instance()?;
    let explanation = match out.layout.is_summary {
        false => diagnose(runner, instance, &problem.restricted_vertices()),
        true => classify(runner, instance),
    }
    .map_err(|error| problem.error(error))?;
    let exit = match explanation.fault() {
        Some(error) => {
            print_error(problem.error(error));
            Exit::Fault
        }
        None => Exit::of_answer(explanation.is_complete()),
    };
    out.report(Subject { problem, instance }).finish(&explanation)?;
    Ok((explanation.answer.status(), exit))
}
