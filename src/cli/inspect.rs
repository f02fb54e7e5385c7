//! `trichrome inspect`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::exit::{finish_output, print_error, print_warning};
use super::flags::{FormatFlags, InputFlags};
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::report::ReportLayout;

/// How is this file read? Nothing is solved
#[derive(Args)]
#[command(after_help = "Example:\n  trichrome inspect examples/exams.csv examples/newspaper.tsv")]
pub(super) struct InspectVerb {
    /// Files, `-` for standard input, or one-line puzzles typed in place
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    #[command(flatten)]
    flags: InputFlags,

    #[command(flatten)]
    format: FormatFlags,
}

impl InspectVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let problems = self.flags.problems(&self.inputs, None, None)?;
        let layout = ReportLayout::for_inspect(self.format.format());
        let (out, mut exit) = (&mut io::stdout().lock(), Exit::Definite);
        let written = layout.write_preamble(out).and_then(|()| {
            problems.take_while(|_| !cancel.is_canceled()).try_for_each(|problem| match problem {
                Ok(problem) => {
                    problem.warnings().iter().for_each(print_warning);
                    layout.write_inspection(out, &problem)
                }
                Err(error) => {
                    print_error(error);
                    exit = Exit::BadInput;
                    out.flush()
                }
            })
        });
        finish_output(written, exit, cancel)
    }
}
