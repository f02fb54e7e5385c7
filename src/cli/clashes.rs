//! `trichrome clashes`

use std::time::Duration;

use clap::Args;
use itertools::Itertools;
use trichrome_formats::{InstanceKind, Problem, ReadOptions};

use super::batch::Batch;
use super::batch_writer::{BatchWriter, Handled, failed};
use super::cores::SharedCores;
use super::exit::print_warning;
use super::flags::{BACKENDS, BatchFlags, TimetableFlag};
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::report::{Columns, Subject};
use crate::task::{self, Backend, Options, Status, check_backends};

/// The bounds rarely meet on a real timetable, so a search without a timeout would not end.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// The colors are too few? Find the coloring with the fewest clashes
#[derive(Args)]
#[command(after_help = "Givens, lists, constraints and limits on classes still hold.\n\n\
                        Example:\n  trichrome clashes examples/exams.csv --from groups -k 2 --weighted")]
pub(super) struct ClashesVerb {
    #[arg(long, value_name = "B", default_value = "auto", help = BACKENDS)]
    backend: Backend,

    /// A clash counts as much as its edge weighs, or as the students that it stands for
    #[arg(long)]
    weighted: bool,

    #[command(flatten)]
    flags: BatchFlags,

    #[command(flatten)]
    timetable: TimetableFlag,
}

impl ClashesVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let (flags, mut options) =
            (&self.flags, self.flags.options(vec![self.backend.clone()], cancel));
        options.timeout.get_or_insert(DEFAULT_TIMEOUT);
        check_backends(&options)?.into_iter().for_each(print_warning);
        self.timetable.check(&flags.inputs, flags.input.reading.files())?;
        let statuses = [Status::Optimal, Status::Bounded, Status::Uncolorable];
        let batch = Batch::of_search(flags, &statuses, Columns::for_clashes(), cancel)?;
        let (cores, reading) =
            (SharedCores::new(batch.threads), ReadOptions::new().prefer(InstanceKind::Graph));
        let files = flags.open(if self.weighted { reading.weighted() } else { reading })?;
        let items = &mut files.flatten_ok().map(|problem| Ok((problem??, ())));
        batch.run(items, &|| {
            Box::new(|problem, (), out| self.answer(problem, &options, &cores, out))
        })
    }

    fn answer(
        &self,
        problem: &Problem,
        options: &Options,
        cores: &SharedCores,
        out: &mut BatchWriter<'_>,
    ) -> Handled {
        if problem.is_puzzle() {
            return Err(problem
                .error("this is a puzzle; `trichrome explain` finds the fewest givens to drop")
                .into());
        }
        let subject @ Subject { instance, .. } =
            Subject { problem, instance: &problem.instance()? };
        let found = match cores
            .lend(problem, options, |it| task::clashes(instance, problem.edge_weights(), it))
        {
            Ok(found) => found,
            Err(error) => return failed(problem, &error),
        };
        self.timetable.write(subject, found.best.as_ref().map(|best| &best.coloring))?;
        out.report(subject).finish(&found)?;
        Ok((found.status(), Exit::of_answer(found.status() != Status::Bounded)))
    }
}
