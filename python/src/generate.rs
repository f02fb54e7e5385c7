//! `generate sudoku` and `generate graph`.

use pyo3::prelude::*;
use trichrome::generate::{BoardOptions, GenerateError, GenerateOptions, GraphFamily};

use crate::errors::{bad_input, choice, choices, no_answer};
use crate::options::Options;
use crate::options::SetEach;
use crate::problem::{color_indices, indices};
use crate::reading::{Input, LATIN, ReadProblem, read_regions};

/// The keywords that describe an empty puzzle.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct BoardKeywords {
    size: Option<usize>,
    #[pyo3(item("box"))]
    boxes: Option<String>,
    rule: Vec<String>,
    regions: Option<Input>,
}

impl BoardKeywords {
    fn options(self) -> PyResult<BoardOptions> {
        let mut board = BoardOptions::new().set_each(self.size, BoardOptions::size);
        board = board.set_each(choices("box", self.boxes)?, BoardOptions::boxes);
        board = board.set_each(read_regions(self.regions)?, BoardOptions::regions);
        for name in self.rule {
            board = if name == LATIN { board.latin() } else { board.rule(choice("rule", &name)?) };
        }
        Ok(board)
    }
}

/// Each puzzle comes with its solution, and with whether it is proved to be minimal. There are fewer
/// than `number` only if the call is canceled.
#[pyfunction]
pub(crate) fn generate_sudoku(
    py: Python<'_>,
    number: u64,
    board: BoardKeywords,
    symmetry: &str,
    minimal: bool,
    options: &Options,
) -> PyResult<Vec<(ReadProblem, Vec<usize>, bool)>> {
    let settings = GenerateOptions::new().board(board.options()?).search(options.search.clone());
    let settings = settings.symmetry(choice("symmetry", symmetry)?).minimal(minimal);
    py.detach(|| {
        let mut all = Vec::new();
        let made = trichrome::generate_puzzles(&settings).and_then(|puzzles| {
            puzzles.stream(number, |puzzle| {
                let solution = color_indices(puzzle.solution());
                all.push((puzzle.problem().into(), solution, puzzle.is_proved_minimal()));
                Ok(())
            })
        });
        match made {
            Err(GenerateError::Search(error)) => Err(no_answer(error)),
            Err(_) if options.switch.is_canceled() => Ok(all),
            Err(error @ GenerateError::Stopped(_)) => {
                Err(pyo3::exceptions::PyTimeoutError::new_err(error.to_string()))
            }
            _ => made.map(|()| all).map_err(bad_input),
        }
    })
}

/// The neighbors of each vertex of a graph of this `kind`.
#[pyfunction]
pub(crate) fn generate_graph(
    py: Python<'_>,
    kind: &str,
    sizes: Vec<usize>,
    probability: Option<f64>,
    k: Option<usize>,
    seed: u64,
    board: BoardKeywords,
) -> PyResult<Vec<Vec<usize>>> {
    let family = match (kind, &sizes[..], probability, k) {
        ("sudoku", [], None, None) => GraphFamily::Sudoku(board.options()?),
        ("queen", &[rows @ columns] | &[rows, columns], None, None) => {
            GraphFamily::Queen { rows, columns }
        }
        ("grid", &[rows @ columns] | &[rows, columns], None, None) => {
            GraphFamily::Grid { rows, columns }
        }
        ("mycielski", &[order], None, None) => GraphFamily::Mycielski { order },
        ("kneser", &[elements, size], None, None) => GraphFamily::Kneser { elements, size },
        ("random", &[vertices], Some(probability), None) => {
            GraphFamily::Random { vertices, probability, seed }
        }
        ("planted", &[vertices], Some(probability), Some(colors)) => {
            GraphFamily::Planted { vertices, probability, colors, seed }
        }
        _ => {
            return Err(bad_input(
                "the kinds, with their arguments, are sudoku; queen, rows[, columns]; grid, rows[, columns]; \
                 mycielski, order; kneser, elements, size; random, n, p; and planted, n, p, k=K",
            ));
        }
    };
    py.detach(|| {
        let graph = trichrome::generate_graph(&family).map_err(bad_input)?;
        Ok(graph.vertices().map(|vertex| indices(graph.neighbors(vertex))).collect())
    })
}
