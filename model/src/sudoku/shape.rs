//! All that an empty puzzle is made of.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::boxes::MAX_SIDE;
use super::cell::Cell;
use super::layout::Division;
use super::rules::Rule;
use super::variant::VariantRule;
use crate::index::Vertex;

/// All that decides a puzzle's graph and constraints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The number of rows, of columns and of digits in one grid.
    pub side: usize,
    /// Its boxes or regions.
    pub division: Division,
    /// Rules that add houses or edges.
    pub rules: BTreeSet<Rule>,
    /// More sets of cells in which no digit repeats.
    pub extra_houses: Vec<Vec<Vertex>>,
    /// Cages, lines, dots and the like.
    pub variant_rules: Vec<VariantRule>,
    /// The top left cell of each grid, if there are several that overlap, as in a samurai. Each of
    /// them has the `division` and the `rules`.
    pub grids: Vec<Cell>,
}

/// A shape whose parts do not fit each other.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ShapeError(pub(super) String);

impl Shape {
    /// A single grid with no further rules.
    pub fn new(side: usize, division: Division) -> Self {
        let (extra_houses, variant_rules, grids) = Default::default();
        Self { side, division, rules: BTreeSet::new(), extra_houses, variant_rules, grids }
    }

    /// Whether it has boxes, and nothing more.
    pub fn is_classic(&self) -> bool {
        matches!(self.division, Division::Boxes(_))
            && self.rules.is_empty()
            && self.extra_houses.is_empty()
            && self.variant_rules.is_empty()
            && self.grids.is_empty()
    }

    /// The number of the box or region that holds the cell at `index` of one grid. It is 0 if there
    /// are none.
    pub fn region_of(&self, index: usize) -> usize {
        self.division.region_of(self.side, index)
    }

    /// The houses of one grid, whose cells are numbered row by row. The extra houses are only checked.
    pub(super) fn grid_houses(&self) -> Result<Vec<Vec<Vertex>>, ShapeError> {
        let side = self.side;
        let misfit = |what: String| Err(ShapeError(format!("{what} a {side}×{side} grid")));
        match &self.division {
            _ if !(1..=MAX_SIDE).contains(&side) => {
                return misfit(format!("the longest side is {MAX_SIDE}, not that of"));
            }
            Division::Boxes(boxes) if boxes.side() != side => {
                return misfit(format!("{boxes} boxes do not fit"));
            }
            Division::Jigsaw(regions) if regions.len() != side * side => {
                return misfit("the regions do not fit".into());
            }
            _ => {}
        }
        let grouped = |group: &dyn Fn(usize) -> usize| {
            let cells = (0..side * side).sorted_by_cached_key(|&cell| group(cell)).collect_vec();
            let groups = cells.chunk_by(|&a, &b| group(a) == group(b));
            groups.map(|cells| cells.iter().copied().map(Vertex::new).collect_vec()).collect_vec()
        };
        let mut houses = [grouped(&|cell| cell / side), grouped(&|cell| cell % side)].concat();
        if self.division != Division::None {
            houses.extend(grouped(&|cell| self.region_of(cell)));
        }
        for rule in &self.rules {
            houses.extend(rule.houses(side).ok_or_else(|| {
                ShapeError(format!("{rule} needs a side that is a square, not {side}"))
            })?);
        }
        match houses.iter().chain(&self.extra_houses).find(|house| house.len() > side) {
            Some(house) => misfit(format!("a region of {} cells is too large for", house.len())),
            None => Ok(houses),
        }
    }
}
