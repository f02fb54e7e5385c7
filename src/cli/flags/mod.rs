//! The flags that several verbs share.

mod cubes;
mod input;
mod line;
mod slurm;
mod timetable;
mod values;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{RangedU64ValueParser, TypedValueParser};
use itertools::Itertools;
use trichrome_encodings::cnf::{AtMostOne, Encoding, Symmetry};
use trichrome_encodings::cover::CoverKind;
use trichrome_formats::{InputError, Problems, ReadOptions};
use trichrome_model::Named;

pub(super) use self::cubes::{CubeFlags, cube_count};
pub(super) use self::input::{BoardFlags, InputFlags, InputStream, ReadFlags};
pub(super) use self::line::LineFlag;
pub(super) use self::slurm::{SlurmFlags, note_slurm_event};
pub(super) use self::timetable::TimetableFlag;
pub(super) use self::values::{choice, seconds, switch};

use crate::budget::Cancel;
use crate::exec::core_count;
use crate::report::OutputFormat;
use crate::task::{Backend, CnfChoices, Kernel, Meaning, Options, Status};

/// The most threads that may be asked for.
const MAX_THREADS: u64 = Options::MAX_THREADS as u64;

pub(super) const BACKENDS: &str =
    "auto, native, greedy, sat (varisat), dlx (dlx-rs), xcc, cadical, vector (9×9) or exec:COMMAND";

/// The options of a search by this program, which is its own worker.
pub(super) fn search_options(timeout: Option<Duration>, seed: u64, cancel: &Cancel) -> Options {
    let worker_program = Some(super::own_program::installed());
    Options { timeout, seed, worker_program, ..Options::new().cancel(cancel.clone()) }
}

pub(super) fn check_tells_steps(backend: &Backend) -> Result<(), String> {
    let refusal = || format!("{backend} cannot tell its steps; native and greedy can");
    backend.tells_steps().then_some(()).ok_or_else(refusal)
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(super) struct SearchFlags {
    /// The time for each instance and backend [default: none, but 10 in crosscheck and clashes]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    #[command(flatten)]
    pub(super) threads: ThreadFlags,

    #[command(flatten)]
    kernel: KernelFlags,

    /// The seed of all random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Where to save a shrunken instance if a backend goes wrong
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub(super) fault_dir: PathBuf,
}

impl SearchFlags {
    /// Checks that `--fault-dir` is writable. The default is exempt, since only a fault writes to
    /// it.
    pub(super) fn check_fault_dir(&self) -> io::Result<()> {
        if self.fault_dir == *"." { Ok(()) } else { super::writable::check_folder(&self.fault_dir) }
    }
}

#[derive(Args)]
pub(super) struct ThreadFlags {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS))]
    pub(super) threads: Option<usize>,
}

impl ThreadFlags {
    pub(super) fn count(&self) -> usize {
        self.threads.unwrap_or_else(core_count)
    }
}

#[derive(Args)]
pub(super) struct ProofSizeFlag {
    /// The most megabytes of proof for one instance [default: 20000]
    #[arg(long, value_name = "MB", requires = "certificate", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) max_proof_size: Option<u64>,
}

#[derive(Args)]
pub(super) struct KernelFlags {
    /// The instructions for 9×9 puzzles and the local searches [default: the fastest, which --version shows]
    #[arg(long, value_name = "K", value_parser = choice::<Kernel>().try_map(runnable))]
    pub(super) kernel: Option<Kernel>,
}

fn runnable(kernel: Kernel) -> Result<Kernel, String> {
    match Kernel::supported().contains(&kernel) {
        true => Ok(kernel),
        false => Err(format!("this processor runs only {}", Kernel::supported().join(", "))),
    }
}

#[derive(Args)]
#[group(multiple = false)]
pub(super) struct MeaningFlags {
    /// Colorings differ when any vertex does [default, but for `unique` on a graph without givens]
    #[arg(long)]
    labeled: bool,

    /// Colorings are the same when they differ only by a renaming of interchangeable colors
    #[arg(long)]
    up_to_renaming: bool,
}

impl MeaningFlags {
    pub(super) fn meaning(&self) -> Option<Meaning> {
        let renaming = self.up_to_renaming.then_some(Meaning::UpToRenaming);
        self.labeled.then_some(Meaning::Labeled).or(renaming)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reductions")]
pub(super) struct ReductionFlags {
    /// How a CNF spells colors [default: assignment]
    #[arg(long, value_name = "E", value_parser = choice::<Encoding>())]
    encoding: Option<Encoding>,

    /// At-most-one in the assignment encoding [default: pairwise]
    #[arg(long, value_name = "A", value_parser = choice::<AtMostOne>())]
    amo: Option<AtMostOne>,

    /// Symmetry breaking in a CNF [default: what the question allows; none in a cnf or cover]
    #[arg(long, value_name = "S", value_parser = choice::<Symmetry>())]
    symmetry: Option<Symmetry>,

    /// Say in a CNF that each clique of k vertices uses every color [default: on]
    #[arg(long, value_name = "SWITCH", value_parser = switch())]
    clique_clauses: Option<bool>,

    /// The options of an exact cover [default: vertex-color]
    #[arg(long, value_name = "C", value_parser = choice::<CoverKind>())]
    cover: Option<CoverKind>,
}

impl ReductionFlags {
    pub(super) fn add_to(&self, options: Options) -> Options {
        let Self { encoding, amo, symmetry, clique_clauses, cover } = *self;
        let cnf = CnfChoices { encoding, at_most_one: amo, symmetry, clique_clauses };
        Options { cnf, cover, ..options }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct FormatFlags {
    /// Print one JSON object for each instance, one on each line
    #[arg(long, conflicts_with = "csv")]
    json: bool,

    /// Print one CSV row for each instance
    #[arg(long)]
    csv: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputFlags {
    #[command(flatten)]
    pub(super) format: FormatFlags,

    /// Print only how many instances ended with each status
    #[arg(long)]
    pub(super) summary: bool,

    /// Exit with 1 unless every instance ends with this status
    #[arg(long, value_name = "STATUS")]
    expect: Option<String>,
}

impl OutputFlags {
    /// The status that `--expect` names, which must be one of the verb's `statuses`.
    pub(super) fn expected(&self, statuses: &[Status]) -> Result<Option<Status>, String> {
        self.expect.as_deref().map(|name| status("--expect", name, statuses)).transpose()
    }
}

/// The one of `statuses` that a `flag` calls `name`.
fn status(flag: &str, name: &str, statuses: &[Status]) -> Result<Status, String> {
    let unknown = || format!("{flag} {name}: the statuses here are {}", statuses.iter().join(", "));
    Status::named(name).filter(|status| statuses.contains(status)).ok_or_else(unknown)
}

impl FormatFlags {
    pub(super) fn format(&self) -> OutputFormat {
        match (self.json, self.csv) {
            (true, _) => OutputFormat::Json,
            (_, true) => OutputFormat::Csv,
            _ => OutputFormat::Text,
        }
    }
}

/// All that the verbs that search have in common.
#[derive(Args)]
pub(super) struct BatchFlags {
    /// Files, `-` for standard input, or one-line puzzles typed in place
    #[arg(value_name = "INPUT", required = true)]
    pub(super) inputs: Vec<PathBuf>,

    #[command(flatten)]
    pub(super) input: InputFlags,

    #[command(flatten)]
    pub(super) search: SearchFlags,

    #[command(flatten)]
    reduction: ReductionFlags,

    #[command(flatten)]
    pub(super) output: OutputFlags,

    /// Print only the inputs that end with this status, each as it was written
    #[arg(long, value_name = "STATUS", conflicts_with_all = ["json", "csv", "summary"], help_heading = "Output")]
    select: Option<String>,
}

impl BatchFlags {
    /// The status that `--select` names, which must be one of the verb's `statuses`.
    pub(super) fn selected(&self, statuses: &[Status]) -> Result<Option<Status>, String> {
        self.select.as_deref().map(|name| status("--select", name, statuses)).transpose()
    }

    /// Each input, opened when its turn comes, with the flags added to `options`.
    pub(super) fn open(&self, options: ReadOptions) -> Result<InputStream<Problems>, InputError> {
        let options = if self.select.is_some() { options.keeping_text() } else { options };
        self.input.open(&self.inputs, None, options)
    }

    pub(super) fn options(&self, backends: Vec<Backend>, cancel: &Cancel) -> Options {
        let SearchFlags { timeout, seed, kernel: KernelFlags { kernel }, .. } = self.search;
        self.reduction.add_to(Options { backends, kernel, ..search_options(timeout, seed, cancel) })
    }
}
