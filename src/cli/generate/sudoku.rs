//! `trichrome generate sudoku`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use serde_json::json;

use crate::budget::{Budget, Cancel};
use crate::cli::destination::write_output;
use crate::cli::exit::print_error;
use crate::cli::flags::{BoardFlags, KernelFlags, ThreadFlags, choice, search_options, seconds};
use crate::cli::{Exit, Fatal, writable};
use crate::generate::{
    GenerateError, GenerateOptions, GeneratedPuzzle, GeneratedPuzzles, GivenSymmetry,
};
use crate::task::Options;
use crate::task::generate::error::MAX_MINIMAL_SIDE;

/// Make puzzles with exactly one solution, one on each line
#[derive(Args)]
#[command(
    after_help = "Example:\n  trichrome generate sudoku -n 10 --symmetry rotational --seed 7"
)]
pub(in crate::cli) struct GenerateSudoku {
    /// How many puzzles, all different
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    number: u64,

    #[command(flatten)]
    board: BoardFlags,

    /// The symmetry of the pattern of givens; rotational is half a turn
    #[arg(long, value_name = "S", default_value = "none", value_parser = choice::<GivenSymmetry>())]
    symmetry: GivenSymmetry,

    /// Prove that no given can be dropped, however long that takes
    #[arg(long)]
    minimal: bool,

    /// The seed of all random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    threads: ThreadFlags,

    #[command(flatten)]
    kernel: KernelFlags,

    /// Stop at the first puzzle that takes longer
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// The file to write, gzipped if it ends in .gz [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print one JSON object for each puzzle, with its solution
    #[arg(long)]
    json: bool,
}

/// Why fewer puzzles were written than asked for.
#[derive(Debug, thiserror::Error)]
enum EarlyEnd {
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl GenerateSudoku {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        self.output.as_deref().map(writable::check_file).transpose()?;
        if self.minimal && self.symmetry != GivenSymmetry::None {
            return Err(
                "a symmetric pattern is seldom minimal; drop --symmetry or --minimal".into()
            );
        }
        let search = search_options(self.timeout, self.seed, cancel).threads(self.threads.count());
        let search = Options { kernel: self.kernel.kernel, ..search };
        let options = GenerateOptions::new().board(self.board.options()?).search(search);
        let options = options.symmetry(self.symmetry).minimal(self.minimal);
        let puzzles = match crate::generate_puzzles(&options) {
            Ok(puzzles) => puzzles,
            Err(error) => return report_error(error, cancel),
        };

        // The puzzles that were made before an error are kept.
        let mut failure = None;
        let exit = write_output(self.output.as_deref(), cancel, |out| {
            match self.write(puzzles, out) {
                Err(EarlyEnd::Write(error)) => return Err(error),
                Err(EarlyEnd::Generate(error)) => failure = Some(error),
                Ok(()) => {}
            }
            Ok(())
        })?;
        failure.map_or(Ok(exit), |error| report_error(error, cancel))
    }

    fn write(&self, puzzles: GeneratedPuzzles, out: &mut impl Write) -> Result<(), EarlyEnd> {
        let mut flushed = None::<Instant>;
        puzzles.stream(self.number, |puzzle| {
            let is_first = flushed.is_none();
            if self.json {
                writeln!(out, "{}", object(&puzzle))?;
            } else if is_first && !puzzle.rules().is_empty() {
                writeln!(out, "# Rules: {}\n{puzzle}", puzzle.rules().join(", "))?;
            } else {
                writeln!(out, "{puzzle}")?;
            }
            // Slow puzzles appear one by one.
            if flushed.is_none_or(|time| time.elapsed() > Budget::POLL) {
                flushed = Some(Instant::now());
                out.flush()?;
            }
            Ok(())
        })
    }
}

fn object(puzzle: &GeneratedPuzzle) -> serde_json::Value {
    let mut object = json!({
        "puzzle": puzzle.to_string(),
        "solution": puzzle.line(|_| true),
        "given_count": puzzle.givens().count(),
        "proved_minimal": puzzle.is_proved_minimal(),
    });
    if let rules @ [_, ..] = &puzzle.rules()[..] {
        object["rules"] = rules.into();
    }
    object
}

fn report_error(error: GenerateError, cancel: &Cancel) -> Result<Exit, Fatal> {
    let (exit, advice) = match &error {
        _ if cancel.is_canceled() => return Ok(Exit::Interrupted),
        GenerateError::Stopped(_) => (Exit::Indefinite, "; a longer --timeout may help"),
        GenerateError::OnlyRepeats(_) => (Exit::Indefinite, ""),
        GenerateError::Search(error) if error.is_fault() => (Exit::Fault, ""),
        GenerateError::NeedsTimeout => {
            let side = format!("{MAX_MINIMAL_SIDE}×{MAX_MINIMAL_SIDE}");
            return Err(format!("above {side}, --minimal can take days; add --timeout").into());
        }
        _ => return Err(error.into()),
    };
    print_error(format!("{error}{advice}"));
    Ok(exit)
}
