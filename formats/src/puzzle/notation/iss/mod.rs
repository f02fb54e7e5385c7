//! The notation of the Interactive Sudoku Solver (ISS), such as `.Cage~3~R1C1~R1C2.~R3C7_9`.
//!
//! Each constraint means exactly what ISS's own solver makes of it, or is refused by name.

mod item;
mod lines;
mod rules;

use itertools::Itertools;
use trichrome_model::Color;
use trichrome_model::sudoku::BoxShape;

use self::item::{IssItem, cell, items, number};
pub(super) use self::lines::are_one_puzzle;
use self::rules::IssRules;
use crate::Format;
use crate::error::quote;
use crate::puzzle::declared::Declared;
use crate::puzzle::draft::{Draft, DraftResult, ParseError};
use crate::puzzle::token::Token;

/// The longest side that the notation has names of cells for.
const MAX_ISS_SIDE: usize = 16;

/// The constraints that hold others, up to an `End`.
const COMPOSITES: [&str; 3] = ["Or", "And", "Replicate"];

/// The puzzle that these numbered `lines` state together.
pub(super) fn read(lines: &[(u64, String)], declared: Declared) -> DraftResult {
    let all = items(lines)?;
    let mut depth = 0_usize;
    let is_outermost = |item: &&IssItem| {
        let was_outermost = depth == 0;
        depth += usize::from(COMPOSITES.contains(&item.name.as_str()));
        depth = depth.saturating_sub(usize::from(item.name == "End"));
        was_outermost
    };
    let all = all.iter().filter(is_outermost).collect_vec();
    let named = |name: &'static str| all.iter().copied().filter(move |item| item.name == name);

    let sides: Vec<_> =
        named("Shape").map(|item| side(item).map_err(|it| item.error(it))).try_collect()?;
    if !sides.iter().all_equal() {
        return Err(ParseError::new(
            lines[0].0,
            "the puzzle has two shapes; if each line is a puzzle, give `from=lines`",
        ));
    }
    let side = sides.first().copied().unwrap_or(9);
    let mut draft = Draft::blank(lines[0].0, side, Format::Iss, declared);
    let has_extra_cells =
        ["Var", "ChaosConstruction", "Doppelganger"].into_iter().flat_map(named).count() > 0;
    for item in named("").chain(named("Given")) {
        givens(item, has_extra_cells, &mut draft).map_err(|cause| item.error(cause))?;
    }

    let has_boxes = named("NoBoxes").next().is_none() && BoxShape::usual(side).is_some();
    (draft.declared.keeps_boxes, draft.declared.has_no_boxes) = (has_boxes, !has_boxes);
    for item in named("Jigsaw") {
        match regions(item, side) {
            Ok(map) => draft.declared.regions.extend(map),
            Err(cause) => draft.add_fault(item.error(cause)),
        }
    }
    let mut rules = IssRules::new(side, &mut draft.declared);
    let faults =
        all.iter().filter_map(|item| Some(item.error(rules.add(item).err()?))).collect_vec();
    faults.into_iter().for_each(|fault| draft.add_fault(fault));
    Ok(draft)
}

/// The side of a shape such as `6x6`. ISS also has oblong grids, and other ranges of digits.
fn side(shape: &IssItem) -> Result<usize, String> {
    let [size, digits, kind] = [0, 1, 2].map(|at| shape.argument(at));
    if size.is_empty() {
        return Ok(9);
    }
    let (rows, columns) = size.split_once('x').ok_or("it needs a size such as 6x6")?;
    let side = number(rows)?;
    if !(1..=MAX_ISS_SIDE).contains(&side) {
        Err(format!("its side must be from 1 to {MAX_ISS_SIDE}"))
    } else if columns != rows {
        Err("only square grids are read".into())
    } else if !["", rows, &format!("1-{rows}")].contains(&digits) {
        Err(format!("only the digits 1 to {side} are read in a grid of this size"))
    } else if !["", "Sudoku"].contains(&kind) || shape.arguments.len() > 3 {
        Err("only grids whose rows and columns repeat no digit are read".into())
    } else {
        Ok(side)
    }
}

/// Each argument is a cell and the digits that it may take, as in `R1C1_2_4`.
fn givens(item: &IssItem, has_extra_cells: bool, draft: &mut Draft) -> Result<(), String> {
    // Cells beside the grid belong to the constraint that adds them, which is refused by name.
    let is_extra = |argument: &&String| has_extra_cells && !argument.starts_with(['R', 'r']);
    for argument in item.arguments.iter().filter(|argument| !is_extra(argument)) {
        let mut parts = argument.split('_');
        let cell = cell(parts.next().unwrap_or_default(), draft.side)?;
        let digit = |text: &str| match text.parse::<usize>() {
            Ok(digit @ 1..) if digit <= draft.side => Ok(Color::new(digit - 1)),
            _ => Err(format!("{} in {cell} is not a digit from 1 to {}", quote(text), draft.side)),
        };
        let digits = parts.map(digit).try_collect()?;
        draft.restrict((cell.row - 1) * draft.side + cell.column - 1, digits);
    }
    Ok(())
}

/// A jigsaw has a symbol for each cell. The cells of one symbol may be too many or too few, and are
/// then in no region.
fn regions(item: &IssItem, side: usize) -> Result<Option<Vec<Token>>, String> {
    let layout = item.arguments.last().map_or(Vec::new(), |layout| layout.chars().collect());
    if layout.len() != side * side {
        return Err(format!("it has {} cells, and the grid has {}", layout.len(), side * side));
    }
    let sizes = layout.iter().counts();
    if sizes.values().filter(|&&size| size != side).count() > 1 {
        return Err(format!("its regions do not have {side} cells each"));
    }
    let token =
        |symbol: &char| if sizes[symbol] == side { Token::Letter(*symbol) } else { Token::EMPTY };
    Ok((sizes.len() > 1).then(|| layout.iter().map(token).collect()))
}
