//! `trichrome generate graph`

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Subcommand};
use trichrome_encodings::col;
use trichrome_model::Instance;
use trichrome_model::sudoku::Division;

use crate::budget::Cancel;
use crate::cli::destination::write_output;
use crate::cli::flags::BoardFlags;
use crate::cli::{Exit, Fatal, writable};
use crate::generate::GraphFamily;

/// Write a benchmark graph as a DIMACS .col file
#[derive(Args)]
#[command(subcommand_value_name = "KIND", subcommand_help_heading = "Kinds")]
#[command(after_help = "Example:\n  trichrome generate graph planted 200 0.1 -k 4 -o planted.col")]
pub(in crate::cli) struct GenerateGraph {
    #[command(subcommand)]
    kind: GraphKind,

    /// The seed of a random or planted graph
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// The file to write, gzipped if it ends in .gz [default: standard output]
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Subcommand)]
enum GraphKind {
    /// The cells of an empty puzzle
    Sudoku(BoardFlags),
    /// The squares of a board, adjacent if a queen moves between them
    Queen(Rectangle),
    /// No triangle, yet ORDER + 1 colors are needed; 5 gives the DIMACS graph myciel5
    Mycielski {
        #[arg(value_parser = positive())]
        order: usize,
    },
    /// The subsets of SIZE among ELEMENTS, adjacent if disjoint; 5 2 gives the Petersen graph
    Kneser {
        #[arg(value_parser = positive())]
        elements: usize,
        #[arg(value_parser = positive())]
        size: usize,
    },
    /// The squares of a board, adjacent if they share a side
    Grid(Rectangle),
    /// Each pair of vertices is an edge with the same probability
    Random(RandomFlags),
    /// A random graph with no edge inside any of K hidden classes, so that K colors suffice
    Planted {
        #[command(flatten)]
        chance: RandomFlags,
        /// The number of classes
        #[arg(short = 'k', long, value_name = "K", value_parser = positive())]
        colors: usize,
    },
}

#[derive(Args)]
struct Rectangle {
    #[arg(value_parser = positive())]
    rows: usize,
    /// [default: as many as rows]
    #[arg(value_parser = positive())]
    columns: Option<usize>,
}

#[derive(Args)]
struct RandomFlags {
    #[arg(value_parser = positive())]
    vertices: usize,
    /// Of each edge, from 0 to 1
    #[arg(value_parser = probability)]
    probability: f64,
}

fn positive() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=u64::from(u32::MAX))
}

fn probability(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or("expected a probability from 0 to 1, such as 0.5")
}

impl GenerateGraph {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        self.output.as_deref().map(writable::check_file).transpose()?;
        let seed = self.seed;
        let (family, recipe) = match self.kind {
            GraphKind::Sudoku(ref flags) => {
                let options = flags.options()?;
                let board = options.board()?;
                let mut recipe = format!("sudoku --size {}", board.side());
                if let Division::Boxes(boxes) = board.shape().division {
                    recipe += &format!(" --box {boxes}");
                }
                recipe.extend(flags.shape.rules.iter().map(|rule| format!(" --rule {rule}")));
                recipe.extend(
                    flags.shape.regions.iter().map(|at| format!(" --regions {}", at.display())),
                );
                (GraphFamily::Sudoku(options), recipe)
            }
            GraphKind::Queen(Rectangle { rows, columns }) => {
                let columns = columns.unwrap_or(rows);
                (GraphFamily::Queen { rows, columns }, format!("queen {rows} {columns}"))
            }
            GraphKind::Grid(Rectangle { rows, columns }) => {
                let columns = columns.unwrap_or(rows);
                (GraphFamily::Grid { rows, columns }, format!("grid {rows} {columns}"))
            }
            GraphKind::Mycielski { order } => {
                (GraphFamily::Mycielski { order }, format!("mycielski {order}"))
            }
            GraphKind::Kneser { elements, size } => {
                (GraphFamily::Kneser { elements, size }, format!("kneser {elements} {size}"))
            }
            GraphKind::Random(RandomFlags { vertices, probability }) => (
                GraphFamily::Random { vertices, probability, seed },
                format!("random {vertices} {probability} --seed {seed}"),
            ),
            GraphKind::Planted { chance: RandomFlags { vertices, probability }, colors } => (
                GraphFamily::Planted { vertices, probability, colors, seed },
                format!("planted {vertices} {probability} -k {colors} --seed {seed}"),
            ),
        };
        let instance = Instance::new(crate::generate_graph(&family)?, 0)?;
        let version = env!("CARGO_PKG_VERSION");
        let comments = [format!("made by trichrome {version}: generate graph {recipe}")];
        write_output(self.output.as_deref(), cancel, |out| col::write(out, &instance, &comments))
    }
}
