//! `trichrome generate`

mod graph;
mod sudoku;

use clap::Subcommand;

use super::{Exit, Fatal};
use crate::budget::Cancel;

/// Make puzzles with one solution, or benchmark graphs
#[derive(Subcommand)]
#[command(
    after_help = "Examples:\n  trichrome generate sudoku -n 10\n  trichrome generate graph queen 8"
)]
pub(super) enum GenerateVerb {
    Sudoku(sudoku::GenerateSudoku),
    Graph(graph::GenerateGraph),
}

impl GenerateVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        match self {
            Self::Sudoku(verb) => verb.run(cancel),
            Self::Graph(verb) => verb.run(cancel),
        }
    }
}
