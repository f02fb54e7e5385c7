//! `trichrome generate`

mod graph;
mod sudoku;

use clap::{Args, Subcommand};

use super::{Exit, Fatal};
use crate::budget::Cancel;

/// Make puzzles with one solution, or benchmark graphs
#[derive(Args)]
#[command(
    after_help = "Examples:\n  trichrome generate sudoku -n 10\n  trichrome generate graph queen 8"
)]
pub(super) struct GenerateVerb {
    #[command(subcommand)]
    kind: GenerateKind,
}

#[derive(Subcommand)]
enum GenerateKind {
    Sudoku(sudoku::GenerateSudoku),
    Graph(graph::GenerateGraph),
}

impl GenerateVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        match self.kind {
            GenerateKind::Sudoku(verb) => verb.run(cancel),
            GenerateKind::Graph(verb) => verb.run(cancel),
        }
    }
}
