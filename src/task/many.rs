//! One question for many instances at once, on several threads and with the vector engine.

use std::convert::Infallible;

use itertools::Itertools;
use trichrome_model::sudoku::classic::{BOARD, CELLS, Candidates, SIDE};
use trichrome_model::{Color, Instance};

use super::runner::Runner;
use crate::bulk::{BATCH_PUZZLES, BulkSolver};
use crate::ordered;
use crate::question::{Answer, Error, Options, Status, Task};

/// Answers `task` for each of the `instances`, in order, on [`Options::threads`] threads. Classic
/// 9×9 puzzles go through the vector engine together. A timeout is for each instance.
///
/// ```
/// use trichrome::{Graph, Instance, Options, Status, Task};
///
/// let cycle = |length| Instance::new(Graph::new(length, (0..length).map(|v| (v, (v + 1) % length)))?, 2);
/// let answers = trichrome::answer_all(&[cycle(4)?, cycle(5)?], Task::Solve, &Options::new());
/// let statuses: Vec<_> = answers.into_iter().flatten().map(|answer| answer.status()).collect();
/// assert_eq!(statuses, [Status::Colorable, Status::Uncolorable]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn answer_all(
    instances: &[Instance],
    task: Task,
    options: &Options,
) -> Vec<Result<Answer, Error>> {
    in_chunks(instances, task, options, |instances, solver, runner| {
        let as_puzzle = |instance: &Instance| {
            Candidates::of_instance(instance)
                .filter(|_| instance.has_labeled_colors() && BulkSolver::suits(options))
        };
        let puzzles = instances.iter().map(as_puzzle).collect_vec();
        let mut outcomes = solver.solve_all(&puzzles.iter().flatten().collect_vec()).iter();
        let answer = |(instance, puzzle): (&Instance, &Option<Candidates>)| {
            let settled = puzzle.and_then(|_| outcomes.next()?.answer(task));
            settled.map_or_else(|| runner.ask(task, instance), Ok)
        };
        instances.iter().zip(&puzzles).map(answer).collect()
    })
}

/// The answer for one classic puzzle, in a compact form.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GridAnswer {
    /// The verdict.
    pub status: Status,
    /// How many solutions were found, up to `u64::MAX`.
    pub count: u64,
    /// The first solution, as digits from 1 to 9. It has passed the checker.
    pub grid: Option<[u8; CELLS]>,
}

/// As [`answer_all`], for classic 9×9 puzzles as 81 digits each, row by row with 0 for a blank. It
/// builds no instance for a puzzle that the vector engine settles, and so has that engine's speed.
///
/// ```
/// use trichrome::{Options, Status, Task};
///
/// let text = b"530070000600195000098000060800060003400803001700020006060000280000419005000080079";
/// let answers = trichrome::answer_grids(&[text.map(|digit| digit - b'0')], Task::Unique, &Options::new());
/// let answer = answers[0].clone()?;
/// assert_eq!((answer.status, answer.grid.unwrap()[2]), (Status::Unique, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn answer_grids(
    grids: &[[u8; CELLS]],
    task: Task,
    options: &Options,
) -> Vec<Result<GridAnswer, Error>> {
    let digits = |colors: &[Color]| std::array::from_fn(|cell| colors[cell].number() as u8);
    in_chunks(grids, task, options, |grids, solver, runner| {
        let puzzles = grids.iter().map(Candidates::of_digits).collect_vec();
        let batch = puzzles.iter().filter(|_| BulkSolver::suits(options)).collect_vec();
        let outcomes = solver.solve_all(&batch);
        let answer = |(at, puzzle): (usize, &Candidates)| {
            if let Some(digit) =
                grids[at].iter().copied().max().filter(|&it| usize::from(it) > SIDE)
            {
                return Err(Error::Unsuitable(format!("a cell holds {digit}, which is no digit")));
            } else if let Some(outcome) = outcomes.get(at)
                && let Some(status) = outcome.status
            {
                let grid = outcome.solutions[0].map(|it| it.text().map(|digit| digit - b'0'));
                return Ok(GridAnswer { status, count: outcome.count, grid });
            }
            let instance = Instance::with_lists(BOARD.graph().clone(), SIDE, puzzle.lists());
            let answer = runner
                .ask(task, &instance.expect("it is a classic puzzle").with_labeled_colors())?;
            let grid = answer.coloring().map(|coloring| digits(coloring.colors()));
            Ok(GridAnswer {
                status: answer.status(),
                count: answer.count().to_u64().unwrap_or(u64::MAX),
                grid,
            })
        };
        puzzles.iter().enumerate().map(answer).collect()
    })
}

/// Shares `items` among the threads in chunks, and joins what `answer` gives for each, in order.
fn in_chunks<Input: Sync, Output: Send + 'static>(
    items: &[Input],
    task: Task,
    options: &Options,
    answer: impl Fn(&[Input], &mut BulkSolver, &mut Runner) -> Vec<Output> + Sync,
) -> Vec<Output> {
    let (threads, answer) = (options.threads.unwrap_or(1), &answer);
    // With this weight, each chunk is a batch of its own.
    let weight = ordered::MAX_BATCH_WEIGHT;
    let make_worker = || {
        let (mut solver, mut runner) = (BulkSolver::new(task, options), Runner::new(options));
        runner.options.threads = None;
        move |chunks: Vec<&[Input]>| answer(chunks[0], &mut solver, &mut runner)
    };
    let mut all = Vec::with_capacity(items.len());
    if threads == 1 {
        let mut worker = make_worker();
        items.chunks(BATCH_PUZZLES).for_each(|chunk| all.extend(worker(vec![chunk])));
        return all;
    }
    let size = (items.len() / (16 * threads)).clamp(1, BATCH_PUZZLES);
    let Ok(()) = ordered::map(items.chunks(size), weight, threads, make_worker, |answers| {
        all.extend(answers);
        Ok::<_, Infallible>(())
    });
    all
}
