//! `trichrome count`

use clap::{Args, value_parser};
use itertools::Itertools;
use trichrome_formats::{InstanceKind, Problem, ReadOptions};
use trichrome_model::MAX_COLORS;

use super::batch::Batch;
use super::batch_writer::{BatchWriter, Handled, failed};
use super::exit::print_warning;
use super::flags::{BACKENDS, BatchFlags, CubeFlags, MeaningFlags};
use super::job::{Job, Show};
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::report::{Columns, Subject};
use crate::task::{self, Backend, Options, Status, Task, check_backends};

/// How many colorings are there?
#[derive(Args)]
#[command(after_help = "Example:\n  trichrome count examples/petersen.col -k 3 --up-to-renaming")]
pub(super) struct CountVerb {
    #[arg(long, value_name = "B", default_value = "auto", help = BACKENDS)]
    backend: Backend,

    /// Print each coloring as it is found
    #[arg(long, conflicts_with_all = ["summary", "select", "cubes"])]
    list: bool,

    /// Stop at this many
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Find the chromatic polynomial, which needs no -k
    #[arg(long, conflicts_with_all = ["list", "limit", "cubes", "engine", "up_to_renaming", "given", "constraints", "capacity", "equitable"])]
    polynomial: bool,

    #[command(flatten)]
    meaning: MeaningFlags,

    #[command(flatten)]
    flags: BatchFlags,

    #[command(flatten)]
    cubes: CubeFlags,
}

impl CountVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let options = self.flags.options(vec![self.backend], cancel);
        if self.polynomial {
            return polynomials(&self.flags, &options, cancel);
        }
        let options = Options { meaning: self.meaning.meaning(), limit: self.limit, ..options };
        let show = if self.list { Show::Solutions } else { Show::Answer };
        Job { task: Task::Count, options, show, ..Job::default() }.run_with_cubes(
            &self.flags,
            &self.cubes,
            cancel,
        )
    }
}

fn polynomials(flags: &BatchFlags, options: &Options, cancel: &Cancel) -> Result<Exit, Fatal> {
    check_backends(options)?.into_iter().for_each(print_warning);
    let batch = Batch::of_search(
        flags,
        &[Status::Exact, Status::Unknown],
        Columns::for_polynomial(),
        cancel,
    )?;
    let files = flags.open(ReadOptions::new().prefer(InstanceKind::Graph))?;
    let items = &mut files.flatten_ok().map(|problem| Ok((problem??.or_any_colors(), ())));
    batch.run(items, &|| Box::new(|problem, (), out| polynomial(problem, options, out)))
}

fn polynomial(problem: &Problem, options: &Options, out: &mut BatchWriter<'_>) -> Handled {
    let instance = &problem.instance()?;
    // A list that allows all k colors is no part of the instance, but would be with more colors.
    let found =
        match task::polynomial(&problem.clone().with_colors(MAX_COLORS).instance()?, options) {
            Ok(found) => found,
            Err(error) => return failed(problem, &error),
        };
    out.report(Subject { problem, instance }).finish(&found)?;
    Ok((found.status(), Exit::of_answer(found.status() == Status::Exact)))
}
