//! Whether lines in ISS's notation are one puzzle, as ISS itself would take them, or a puzzle each.
//!
//! One puzzle usually has a single constraint on each line, and says nothing twice. The lines of a
//! collection have many constraints, and speak of the same cells again.

use itertools::Itertools;

/// How many cells two lines must both use in the same kind of constraint to look like two puzzles.
const SHARED_CELLS: usize = 4;

/// A classic puzzle has at least so many givens.
const LEAST_GIVENS: usize = 17;

const READ_AS_ONE: &str =
    "the lines are read as one puzzle; give `from=lines` if each is its own, or `from=iss` if not";
const READ_AS_MANY: &str =
    "each line is read as a puzzle; give `from=iss` if they are all one, or `from=lines` if not";

/// The verdict on `lines`, and a warning if there is evidence both ways.
pub(in crate::puzzle::notation) fn are_one_puzzle(lines: &[&str]) -> (bool, Option<&'static str>) {
    if lines.len() == 1 {
        return (true, None);
    }
    let is_part = |line: &&&str| {
        let has_all_givens = line.starts_with(".~") && line.matches('~').count() >= LEAST_GIVENS;
        line.trim_end_matches('.').matches('.').count() <= 1 && !has_all_givens
    };
    let parts = lines.iter().filter(is_part).count();
    let repeats = repeats(lines);
    let is_much_repeated = repeats.has_settings || repeats.has_givens;
    match 2 * parts >= lines.len()
        || 4 * lines.iter().filter(|line| is_continued(line)).count() >= lines.len()
    {
        true => (true, is_much_repeated.then_some(READ_AS_ONE)),
        false if is_much_repeated || repeats.cells >= SHARED_CELLS => {
            (false, (8 * parts > lines.len()).then_some(READ_AS_MANY))
        }
        false => (true, Some(READ_AS_ONE)),
    }
}

/// Whether `line` starts within an item, and neither with a period nor with a label.
fn is_continued(line: &str) -> bool {
    let start = line.split('.').next().unwrap_or_default();
    start.contains('~')
        || (!start.is_empty() && start.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
}

/// What is said on more than one line.
struct Restated {
    /// Whether that goes for something that a puzzle has once, such as its shape.
    has_settings: bool,
    has_givens: bool,
    /// How many pairs of a kind of constraint and a cell, row or column there are.
    cells: usize,
}

fn repeats(lines: &[&str]) -> Restated {
    let repeated = lines.iter().flat_map(|line| statements(line)).duplicates().collect_vec();
    Restated {
        has_settings: repeated.iter().any(|(_, cell)| cell.is_none()),
        has_givens: repeated.iter().filter(|(name, _)| name.is_empty()).count() >= SHARED_CELLS,
        cells: repeated.len(),
    }
}

/// The name of each item of `line` with each of its cells, or alone if a puzzle has it only once.
fn statements(line: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let items = line.split('.').skip(1).filter(|item| !item.is_empty()).flat_map(|item| {
        let (name, arguments) = item.split_once('~').unwrap_or((item, ""));
        let is_setting = ["Shape", "Jigsaw"].contains(&name)
            || (arguments.is_empty() && !["End", "Or", "And"].contains(&name));
        let cells = arguments
            .split(['~', '_'])
            .filter(|it| it.starts_with(['R', 'r', 'C']) && it.len() <= 4);
        cells.map(Some).chain(is_setting.then_some(None)).map(move |cell| (name, cell))
    });
    items.unique()
}
