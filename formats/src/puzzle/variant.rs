//! A puzzle's shape, from what its file declares and what the user says.

use indexmap::IndexMap;
use itertools::Itertools;
use trichrome_model::sudoku::{BoxShape, Division, Rule, Shape};
use trichrome_model::{Lists, Vertex};

use super::PuzzleOptions;
use super::declared::Declared;
use super::draft::Draft;
use super::token::Token;
use crate::error::quote;

pub(super) fn shape(draft: &Draft, options: &PuzzleOptions) -> Result<Shape, String> {
    let nothing = Declared::default();
    let declared = if options.ignore_file_rules { &nothing } else { &draft.declared };
    let shape = combine(draft.side, draft.boxes, declared, options)?;
    if draft.grids.is_empty() && declared.is_samurai {
        return Err("the file declares a samurai, but this is one grid; write all five as one board of 21 rows".into());
    } else if !draft.grids.is_empty() && !shape.extra_houses.is_empty() {
        return Err("grids that overlap take neither regions nor a single diagonal; state such cells as an \"extra-region\"".into());
    }
    Ok(Shape { grids: draft.grids.clone(), ..shape })
}

/// Adds to the `givens` the lists that the file states beside its cells.
pub(super) fn restrict(givens: &mut Lists, draft: &Draft, options: &PuzzleOptions) {
    let ruled = draft.declared.lists.iter().filter(|_| !options.ignore_file_rules);
    draft.lists.iter().chain(ruled).for_each(|(cell, digits)| givens.restrict(*cell, digits));
}

impl PuzzleOptions {
    /// The shape of a puzzle that has no file to say more.
    pub fn shape(&self, side: usize) -> Result<Shape, String> {
        combine(side, None, &Declared::default(), self)
    }
}

fn combine(
    side: usize,
    drawn: Option<BoxShape>,
    declared: &Declared,
    options: &PuzzleOptions,
) -> Result<Shape, String> {
    if !declared.unsupported.is_empty() {
        return Err(format!(
            "the file declares rules that are not read: {}; `ignore_file_rules` solves it without any",
            declared.unsupported.iter().unique().map(quote).join(", ")
        ));
    }
    let rules = declared.rules.union(&options.rules).copied().collect();
    let diagonal = declared
        .one_diagonal
        .and_then(|which| Some(Rule::Diagonal.houses(side)?.swap_remove(which)));
    let (mut jigsaw, mut extra_houses) = (None, Vec::from_iter(diagonal));
    let maps =
        options.regions.as_ref().map_or(&declared.regions[..], |own| std::slice::from_ref(&own.0));
    for map in maps {
        let regions = regions(map, side)?;
        if regions.iter().map(Vec::len).sum::<usize>() < map.len()
            || declared.keeps_boxes
            || jigsaw.is_some()
        {
            extra_houses.extend(regions);
            continue;
        }
        let mut numbers = vec![0; map.len()];
        for (region, number) in regions.iter().zip(0..) {
            if region.len() != side {
                return Err(format!(
                    "region {} has {} cells, not {side}",
                    map[region[0].index()],
                    region.len()
                ));
            }
            region.iter().for_each(|cell| numbers[cell.index()] = number);
        }
        jigsaw = Some(numbers);
    }

    let boxes = options.boxes.or(declared.boxes).or(drawn).or_else(|| BoxShape::usual(side));
    let division = match (jigsaw, boxes) {
        (Some(numbers), _) => Division::Jigsaw(numbers),
        (None, _) if declared.is_jigsaw && maps.is_empty() => {
            return Err(
                "the file declares a jigsaw, but has no regions; give them with `regions`".into()
            );
        }
        (None, _) if options.has_no_boxes || (declared.has_no_boxes && !declared.keeps_boxes) => {
            Division::None
        }
        (None, Some(boxes)) => Division::Boxes(boxes),
        (None, None) => {
            return Err(format!(
                "a {side}×{side} grid has no boxes; give `rule=latin` or `regions`"
            ));
        }
    };
    let variant_rules = declared.variant_rules.clone();
    Ok(Shape { rules, extra_houses, variant_rules, ..Shape::new(side, division) })
}

/// Groups the cells of `map` by their symbol.
fn regions(map: &[Token], side: usize) -> Result<Vec<Vec<Vertex>>, String> {
    if map.len() != side * side {
        return Err(format!(
            "the regions are for a {0}×{0} grid, not {side}×{side}",
            map.len().isqrt()
        ));
    }
    // If there are far more zeros than a region has cells, a zero means "in no region".
    let zero_is_blank = map.iter().filter(|&&cell| cell == Token::Number(0)).count() >= 2 * side;
    let mut regions = IndexMap::<_, Vec<_>>::new();
    for (at, &symbol) in map.iter().enumerate() {
        if !(symbol.is_mark() || (zero_is_blank && symbol.may_be_blank())) {
            regions.entry(symbol).or_default().push(Vertex::new(at));
        }
    }
    Ok(regions.into_values().collect())
}

/// If the givens clash in the assumed boxes, returns a message that names the box shapes in which
/// they do not.
pub(super) fn box_advice(shape: &Shape, givens: &Lists) -> Option<String> {
    let (Division::Boxes(assumed), side) = (&shape.division, shape.side) else { return None };
    shape.grids.is_empty().then_some(())?;
    let fits = |boxes: &BoxShape| {
        let place = |cell: Vertex| boxes.box_of(cell.index() / side, cell.index() % side);
        givens.givens().map(|(cell, color)| (place(cell), color)).all_unique()
    };
    let shapes = (2..side)
        .filter(|&rows| side.is_multiple_of(rows))
        .filter_map(|rows| BoxShape::new(rows, side / rows).ok());
    let mut others = shapes.filter(|other| other != assumed).peekable();
    (others.peek().is_some() && !fits(assumed)).then_some(())?;
    let flags = others.filter(fits).map(|boxes| format!("`box={boxes}`")).join(" or ");
    (!flags.is_empty())
        .then(|| format!("the givens clash in {assumed} boxes, but not with {flags}"))
}
