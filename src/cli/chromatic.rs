//! `trichrome chromatic`

use std::path::{Path, PathBuf};
use std::{io, iter};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;

use super::batch::{self, Batch};
use super::batch_writer::{BatchWriter, Handled, Piece, failed};
use super::cores::SharedCores;
use super::exit::print_warning;
use super::flags::{BACKENDS, BatchFlags, ProofSizeFlag, TimetableFlag};
use super::{Exit, Fatal, certify};
use crate::budget::Cancel;
use crate::campaign::CompareTask;
use crate::report::{ChromaticFinding, Columns, Subject, escape};
use crate::task::{
    self, Backend, Options, Status, Technique, TinySolver, check_backends, minimize,
};
use trichrome_formats::{GraphItem, InputError, InstanceKind, Problem, ReadOptions};
use trichrome_model::tiny::TinyGraph;

/// How few colors suffice? Find a coloring, and prove that none has fewer
#[derive(Args)]
#[command(after_help = "With -k, no more than K colors are tried. A backend other than auto is \
                        asked for one color fewer until it finds none.\n\n\
                        Examples:\n  trichrome chromatic examples/petersen.col\n  \
                        trichrome chromatic examples/exams.csv --from groups --given examples/fixed.txt --timeout 60")]
pub(super) struct ChromaticVerb {
    #[arg(long, value_name = "B", default_value = "auto", help = BACKENDS)]
    backend: Backend,

    /// Print the coloring as its independent sets, one for each color
    #[arg(long, conflicts_with_all = ["summary", "select"])]
    classes: bool,

    /// Stop after a small, fixed amount of work, with the same coloring each time
    #[arg(long, conflicts_with_all = ["backend", "encoding", "amo", "symmetry", "clique_clauses", "cover"])]
    quick: bool,

    /// Switch a technique of `auto` off; repeat it for more
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = technique())]
    without: Vec<Technique>,

    /// Write the coloring and the evidence for the lower bound, which `verify` checks
    #[arg(long, value_name = "DIR")]
    certificate: Option<PathBuf>,

    #[command(flatten)]
    proof: ProofSizeFlag,

    #[command(flatten)]
    flags: BatchFlags,

    #[command(flatten)]
    timetable: TimetableFlag,
}

fn technique() -> impl TypedValueParser<Value = Technique> {
    PossibleValuesParser::new(Technique::all().map(Technique::name)).map(|name| {
        Technique::all().find(|one| one.name() == name).expect("it is one of the possible values")
    })
}

impl ChromaticVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let (flags, threads) = (&self.flags, self.flags.search.threads.count());
        if !self.without.is_empty() && self.backend != Backend::Auto {
            print_warning("--without has no effect on a backend other than auto");
        }
        let options = Options {
            without: self.without,
            is_quick: self.quick,
            max_proof_megabytes: self.proof.max_proof_size,
            ..flags.options(vec![self.backend], cancel)
        };
        check_backends(&options)?.into_iter().for_each(print_warning);
        let output_dir = self.certificate.as_deref().map(certify::open_folder).transpose()?;
        let (statuses, classes) = (CompareTask::Chromatic.statuses(), self.classes);
        let batch = Batch::of_search(flags, statuses, Columns::for_chromatic(classes), cancel)?;
        let batch = Batch { is_check: output_dir.is_some(), ..batch };
        let only_totals = flags.output.summary
            && output_dir.is_none()
            && !self.timetable.is_given()
            && batch.expected.is_none_or(|it| it == Status::Optimal);
        let is_default = options.is_free_to_choose(options.chosen_backend())
            && options.without.is_empty()
            && !options.is_quick;
        self.timetable.check(&flags.inputs, flags.input.reading.files())?;
        let job = ChromaticJob {
            options,
            classes,
            timetable: self.timetable,
            cores: SharedCores::new(threads),
        };
        let files = flags.open(ReadOptions::new().prefer(InstanceKind::Graph))?;
        if only_totals && is_default {
            let items = files.map_ok(|mut file| iter::from_fn(move || file.next_graph_item()));
            return batch.run_batches(items.flatten_ok().map(|item| item?), weight, || {
                |items: Vec<_>, out: &mut BatchWriter<'_>| {
                    items.into_iter().try_for_each(|it| count_item(&job, it, out))
                }
            });
        }
        let problems = files.flatten_ok().map(|problem| Ok(problem??.or_any_colors()));
        let items = &mut certify::with_folders(problems, flags.inputs.len(), output_dir);
        batch.run(items, &|| Box::new(|problem, folder, out| answer(&job, problem, folder, out)))
    }
}

struct ChromaticJob {
    options: Options,
    classes: bool,
    timetable: TimetableFlag,
    cores: SharedCores,
}

fn weight(item: &Result<GraphItem, InputError>) -> usize {
    match item {
        Ok(GraphItem::One(problem)) => batch::weight(problem),
        Ok(GraphItem::Batch(graphs)) => 16 * graphs.graph_count(),
        Err(_) => 0,
    }
}

/// Adds the graphs of `item` to the totals. Tiny ones go to the general search only if they are hard.
fn count_item(
    job: &ChromaticJob,
    item: Result<GraphItem, InputError>,
    out: &mut BatchWriter,
) -> io::Result<()> {
    let alone = |problem: Problem, out: &mut BatchWriter<'_>| {
        let problem = &problem.or_any_colors();
        out.handle(problem, |out| answer(job, problem, None, out))
    };
    let graphs = match item {
        Err(error) => return out.send(Piece::Error(error)),
        Ok(GraphItem::One(problem)) => return alone(problem, out),
        Ok(GraphItem::Batch(graphs)) => graphs,
    };
    let (mut solver, mut graph) = (TinySolver::new(), TinyGraph::EMPTY);
    let mut counts = [0; TinyGraph::MAX_VERTICES + 1];
    for index in 0..graphs.graph_count() {
        graphs.decode(index, &mut graph);
        match solver.minimize(&graph) {
            Some(classes) if graph.is_colored_by(classes) => counts[classes.len()] += 1,
            Some(_) => out.fault(
                graphs.problem(index).error("the search for tiny graphs gave an invalid coloring"),
            )?,
            None => alone(graphs.problem(index), out)?,
        }
    }
    for (colors, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
        out.totals.add(Status::Optimal, count);
        out.totals.add_optimum(colors, count);
    }
    Ok(())
}

fn answer(
    job: &ChromaticJob,
    problem: &Problem,
    folder: Option<PathBuf>,
    out: &mut BatchWriter,
) -> Handled {
    let instance = &problem.instance()?;
    let found = job.cores.lend(problem, &job.options, |options| {
        let mut line = None;
        let found = minimize(instance, options, &options.budget(), &mut |bounds| {
            if !problem.is_one_of_many() {
                show(line.get_or_insert_with(|| live_line(problem)), bounds);
            }
        });
        line.iter().for_each(ProgressBar::finish_and_clear);
        found
    });
    let found = match found {
        Ok(found) => found,
        Err(error) => return failed(problem, &error),
    };
    job.timetable.write(Subject { problem, instance }, found.coloring())?;
    let (certificate, exit) = match &folder {
        Some(folder) => job
            .cores
            .lend(problem, &job.options, |it| write_certificate(folder, problem, &found, it)),
        None => (None, Exit::of_answer(found.status() != Status::Bounded)),
    };
    if found.status() == Status::Optimal && problem.is_one_of_many() {
        out.totals.add_optimum(found.lower(), 1);
    }
    let finding = ChromaticFinding { found: &found, certificate, classes: job.classes };
    out.report(Subject { problem, instance }).finish(&finding)?;
    Ok((found.status(), exit))
}

/// Writes a certificate. Returns its folder and lower bound if that worked, and the exit code.
fn write_certificate<'a>(
    folder: &'a Path,
    problem: &Problem,
    found: &task::Chromatic,
    options: &Options,
) -> (Option<(&'a Path, usize)>, Exit) {
    let certified = match crate::certify(problem, found, folder, options) {
        Ok(certified) => certified,
        Err(error) => return (None, certify::report_failure(problem, folder, &error)),
    };
    let lower = certified.lower().unwrap_or_default();
    if let Some(cause) = certified.shortfall() {
        let warning = format!(
            "the lower bound has no checkable evidence: {cause}; the certificate shows only that \
             at least {lower} colors are needed"
        );
        print_warning(problem.error(warning));
    }
    let is_definite = found.status() != Status::Bounded && certified.shortfall().is_none();
    (Some((folder, lower)), Exit::of_answer(is_definite))
}

/// Makes the status line that shows the current bounds. It is drawn only on a terminal.
fn live_line(problem: &Problem) -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed:>4} {prefix}  {wide_msg}");
    let line = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    line.with_message(escape(&problem.name()).into_owned())
}

fn show(line: &ProgressBar, bounds: &task::Chromatic) {
    let upper = bounds.best.as_ref().map(|best| format!(", at most {} ({})", best.colors, best.by));
    let (lower, by, upper) = (bounds.lower(), &bounds.lower_by, upper.unwrap_or_default());
    line.set_prefix(format!("at least {lower} ({by}){upper}"));
}
