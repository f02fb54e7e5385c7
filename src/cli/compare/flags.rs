//! The flags of `trichrome compare`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, value_parser};
use trichrome_encodings::cnf::{AtMostOne, Encoding, Symmetry};
use trichrome_encodings::cover::CoverKind;

use crate::campaign::{ApproachChoices, CompareTask};
use crate::cli::flags::{
    BACKENDS, MeaningFlags, OutputFlags, ReadFlags, SlurmFlags, ThreadFlags, choice, seconds,
    switch,
};
use crate::exec::Shard;
use crate::question::Backend;
use trichrome_formats::ColorCounts;

/// Which backend and encoding is fastest on my instances?
#[derive(Args)]
#[command(after_help = "The same command resumes a campaign that was interrupted.\n\n\
                        Examples:\n  trichrome compare examples/book.txt --task unique --out study\n  \
                        trichrome compare examples/petersen.col -k 2..4 --backend sat --encoding order,log --out study2")]
pub(in crate::cli) struct CompareVerb {
    /// Files, folders of files, or `-` for standard input
    #[arg(value_name = "INPUT", required_unless_present_any = ["manifest", "report_only", "cancel"])]
    pub(super) inputs: Vec<PathBuf>,

    /// The folder for the results and the reports
    #[arg(long, value_name = "DIR")]
    pub(super) out: PathBuf,

    /// The question to put to each approach
    #[arg(long, value_name = "T", default_value = "solve", value_parser = choice::<CompareTask>())]
    pub(super) task: CompareTask,

    /// Colors for the graphs: a number, a range such as 3..6, or several
    #[arg(short = 'k', long = "colors", value_name = "K")]
    pub(super) color_counts: Vec<ColorCounts>,

    /// Rows of `instance k [k…]`. Without inputs, it names the files
    #[arg(long, value_name = "FILE")]
    pub(super) manifest: Option<PathBuf>,

    /// Stop a count at this many
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(super) limit: Option<u64>,

    #[command(flatten)]
    pub(super) meaning: MeaningFlags,

    /// Run nothing, and rebuild the reports from the results in DIR
    #[arg(long, conflicts_with_all = ["inputs", "manifest", "shard", "cancel"])]
    pub(super) report_only: bool,

    #[command(flatten)]
    pub(super) approaches: ApproachFlags,

    #[command(flatten)]
    pub(super) runs: RunFlags,

    #[command(flatten)]
    pub(super) cluster: ClusterFlags,

    #[command(flatten)]
    pub(super) reading: ReadFlags,

    #[command(flatten)]
    pub(super) output: OutputFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Approaches (repeat a flag to multiply those that it applies to)")]
pub(super) struct ApproachFlags {
    #[arg(long, value_name = "B", help = format!("{BACKENDS} [default: native, sat and dlx]"))]
    backend: Vec<Backend>,

    /// How a CNF spells colors
    #[arg(long, value_name = "E", value_delimiter = ',', value_parser = choice::<Encoding>())]
    encoding: Vec<Encoding>,

    /// At-most-one in the assignment encoding
    #[arg(long, value_name = "A", value_delimiter = ',', value_parser = choice::<AtMostOne>())]
    amo: Vec<AtMostOne>,

    /// Symmetry breaking in a CNF
    #[arg(long, value_name = "S", value_delimiter = ',', value_parser = choice::<Symmetry>())]
    symmetry: Vec<Symmetry>,

    /// Say in a CNF that each clique of k vertices uses every color
    #[arg(long, value_name = "SWITCH", value_delimiter = ',', value_parser = switch())]
    clique_clauses: Vec<bool>,

    /// The options of an exact cover
    #[arg(long, value_name = "C", value_delimiter = ',', value_parser = choice::<CoverKind>())]
    cover: Vec<CoverKind>,
}

impl ApproachFlags {
    pub(super) fn choices(&self) -> ApproachChoices {
        ApproachChoices {
            backends: self.backend.clone(),
            encodings: self.encoding.clone(),
            at_most_ones: self.amo.clone(),
            symmetries: self.symmetry.clone(),
            clique_clauses: self.clique_clauses.clone(),
            covers: self.cover.clone(),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Runs")]
pub(super) struct RunFlags {
    /// The time for each run
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(super) timeout: Duration,

    /// The memory for each run, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 4000, value_parser = value_parser!(u64).range(1..))]
    pub(super) memory: u64,

    /// How often each approach is run on each instance
    #[arg(long, alias = "repeat", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub(super) repeats: usize,

    /// The seed of the first repeat; each further one adds 1
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,

    #[command(flatten)]
    pub(super) threads: ThreadFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Clusters")]
pub(super) struct ClusterFlags {
    #[command(flatten)]
    pub(super) slurm: SlurmFlags,

    /// Do only this slice of the campaign, here, into a file of its own
    #[arg(long, value_name = "I/N", conflicts_with = "cancel")]
    pub(super) shard: Option<Shard>,

    /// The campaign that this shard must belong to, as the job scripts of version 0.1.0 name it.
    #[arg(long, hide = true)]
    pub(super) campaign: Option<String>,
}
