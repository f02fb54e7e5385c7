//! `trichrome encode`

use std::path::{Path, PathBuf};
use std::{io, slice};

use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::destination::write_with_map;
use super::exit::{finish_output, print_error, print_warning};
use super::flags::{
    FormatFlags, InputFlags, LineFlag, MeaningFlags, ReductionFlags, choice, cube_count,
};
use super::writable::check_outputs;
use super::{Exit, Fatal, terminal};
use crate::atomic_file::is_stream;
use crate::budget::Cancel;
use crate::encode::{EncodeError, EncodeOptions, ExportFormat, Objective, measure};
use crate::report::{Columns, ExportFinding, ReportLayout, Subject, conflict_line};
use crate::task::export::options::DEFAULT_MAX_SIZE;
use crate::task::{CnfChoices, Options};
use trichrome_formats::{InstanceKind, ReadOptions, Source};

/// Write it for another solver, with a map for `decode`
#[derive(Args)]
#[command(
    after_help = "Example:\n  trichrome encode examples/petersen.col -k 3 --encoding order -o petersen.cnf"
)]
pub(super) struct EncodeVerb {
    /// One graph or puzzle
    input: PathBuf,

    /// The file to write, gzipped if it ends in .gz [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "cnf")]
    to: ExportTo,

    /// Where the map goes [default: FILE.map; none with standard output]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,

    /// With `--to col`: state givens and lists as edges to an added clique
    #[arg(long)]
    plain: bool,

    /// Check this solution and rule it out, so that "unsatisfiable" means unique
    #[arg(long, value_name = "SOLUTION")]
    exclude: Option<PathBuf>,

    /// With `--to wcnf` or `lp`: what is minimized [default: colors, up to -k or a greedy bound]
    #[arg(long, value_name = "WHAT", value_parser = choice::<Objective>())]
    minimize: Option<Objective>,

    /// With `--minimize clashes`: a clash counts as much as its edge weighs
    #[arg(long)]
    weighted: bool,

    /// With `--to icnf`: about how many cubes there are [default: 1000]
    #[arg(long, value_name = "N", value_parser = cube_count())]
    cubes: Option<usize>,

    /// Print the size, and write nothing
    #[arg(long)]
    stats: bool,

    /// The most clauses, options, edges or rows that may be written
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_SIZE)]
    max_size: u64,

    #[command(flatten)]
    meaning: MeaningFlags,

    #[command(flatten)]
    flags: InputFlags,

    #[command(flatten)]
    line: LineFlag,

    #[command(flatten)]
    reduction: ReductionFlags,

    #[command(flatten)]
    format: FormatFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum ExportTo {
    /// DIMACS CNF
    Cnf,
    /// Exact cover, for Knuth's DLX programs
    Cover,
    /// A DIMACS graph
    Col,
    /// A CNF with cubes, for incremental SAT solvers
    Icnf,
    /// MaxSAT, as in the MaxSAT Evaluations since 2022
    Wcnf,
    /// An integer program in the LP format
    Lp,
}

impl EncodeVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let options =
            self.reduction.add_to(Options { meaning: self.meaning.meaning(), ..Options::new() });
        self.check_flags(&options)?;
        let file = self.output.as_deref().filter(|path| *path != Path::new("-"));
        let beside = file.filter(|path| !is_stream(path));
        let map_file = self.map.clone().or_else(|| Some(beside?.with_added_extension("map")));
        let written: Vec<_> =
            file.into_iter().chain(map_file.as_deref()).filter(|_| !self.stats).collect();
        let inputs =
            [&self.input].into_iter().chain(&self.exclude).chain(self.flags.reading.files());
        check_outputs(inputs, &written)?;

        let key = self.exclude.clone().map(Source::from_argument);
        let reading = match self.to {
            ExportTo::Col => ReadOptions::new(),
            ExportTo::Wcnf | ExportTo::Lp => ReadOptions::new().prefer(InstanceKind::Graph),
            _ => ReadOptions::new().prefer(InstanceKind::Puzzle),
        };
        let reading = if self.weighted { reading.weighted() } else { reading };
        let files = self.flags.open(slice::from_ref(&self.input), key.as_ref(), reading)?;
        let problems = files.flatten_ok().map(|problem| problem?);
        let mut problem = self.line.pick(&self.input, problems)?;
        problem.warnings().iter().for_each(print_warning);
        let format = match self.to {
            ExportTo::Cnf => ExportFormat::Cnf,
            ExportTo::Cover => ExportFormat::Cover,
            ExportTo::Col if self.plain => ExportFormat::PlainCol,
            ExportTo::Col => ExportFormat::Col,
            ExportTo::Icnf => ExportFormat::Icnf,
            ExportTo::Wcnf => ExportFormat::Wcnf,
            ExportTo::Lp => ExportFormat::Lp,
        };
        let mut options =
            EncodeOptions::new().format(format).reduction(options).max_size(self.max_size);
        options = self.minimize.into_iter().fold(options, EncodeOptions::minimize);
        options = self.cubes.into_iter().fold(options, EncodeOptions::cubes);
        problem = options.with_default_colors(problem)?;
        let instance = &problem.instance()?;
        if let Some(key) = &key {
            let checked = crate::check(&problem, key)?;
            problem = checked.problem().clone();
            let Some(solution) = checked.coloring() else {
                let conflict =
                    conflict_line(Subject { problem: &problem, instance }, checked.conflicts()[0]);
                let cause = format!("the solution to exclude is invalid: {conflict}");
                print_error(problem.error(cause));
                return Ok(Exit::Unexpected);
            };
            options = options.exclude(solution.clone());
        }

        let locate = |error| match error {
            EncodeError::Input(error) => error,
            EncodeError::TooLarge { .. } => problem.error(format!("{error}; --max-size raises it")),
            other => problem.error(other),
        };
        let size = if self.stats {
            measure(&problem, &options).map_err(locate)?
        } else {
            let export = crate::encode(&problem, &options).map_err(locate)?;
            export.warning().into_iter().for_each(|warning| print_warning(problem.error(warning)));
            match write_with_map(
                (file, Box::new(|out| export.write(out))),
                (map_file.as_deref(), Box::new(|out| export.map().write(out))),
                cancel,
            ) {
                Err(_) if cancel.is_canceled() => return Ok(Exit::Interrupted),
                Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
                _ if beside.is_none() => return Ok(Exit::Definite),
                _ => export.size(),
            }
        };
        let subject = Subject { problem: &problem, instance };
        let layout = ReportLayout::new(self.format.format(), Columns::for_export(size));
        let out = &mut Vec::new();
        layout.write_preamble(out)?;
        layout.report(subject, out).finish(&ExportFinding(size, &written))?;
        finish_output(terminal::print(out, layout.format), Exit::Definite, cancel)
    }

    fn check_flags(&self, Options { cnf, cover, .. }: &Options) -> Result<(), &'static str> {
        let to = self.to;
        let has_clauses = matches!(to, ExportTo::Cnf | ExportTo::Icnf | ExportTo::Wcnf);
        let encoding = cnf.encoding.filter(|_| to == ExportTo::Lp);
        let usable = CnfChoices { symmetry: cnf.symmetry, encoding, ..CnfChoices::default() };
        let conflicts = [
            (self.plain && to != ExportTo::Col, "--plain needs --to col"),
            (cover.is_some() && to != ExportTo::Cover, "--cover needs --to cover"),
            (self.exclude.is_some() && to != ExportTo::Cnf, "--exclude needs --to cnf"),
            (*cnf != usable && !has_clauses, "the flags of the CNF need --to cnf, icnf or wcnf"),
            (
                self.minimize.is_some() && !matches!(to, ExportTo::Wcnf | ExportTo::Lp),
                "--minimize needs --to wcnf or lp",
            ),
            (
                self.weighted && self.minimize != Some(Objective::Clashes),
                "--weighted needs --minimize clashes",
            ),
            (self.cubes.is_some() && to != ExportTo::Icnf, "--cubes needs --to icnf"),
            (
                cnf.symmetry.is_some() && to == ExportTo::Col,
                "--symmetry needs another format than --to col",
            ),
        ];
        conflicts
            .into_iter()
            .try_for_each(|(applies, cause)| if applies { Err(cause) } else { Ok(()) })
    }
}
