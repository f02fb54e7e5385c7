//! What the search asks of the two forms in which it holds the rest of a problem.

use trichrome_model::exact_cover::{ExactCover, Item};

/// The primary item with the fewest ways to go on, and their number.
///
/// An item that needs n more of its c options has c − n + 1 ways, since one of the first so many must be next.
#[derive(Clone, Copy)]
pub(super) struct ItemChoice {
    pub(super) degree: u32,
    /// Its number in the subproblem.
    pub(super) item: u32,
}

impl ItemChoice {
    /// The degree where no item needs another option. The options so far are then a solution.
    pub(super) const SOLVED: u32 = u32::MAX;

    /// Some item has too few options.
    pub(super) const DEAD_END: Self = Self { degree: 0, item: 0 };
}

/// A primary item, with how many more options it needs and has room for.
#[derive(Clone, Copy)]
pub(super) struct OpenItem {
    pub(super) item: Item,
    pub(super) need: u32,
    pub(super) room: u32,
}

/// All that is left at one node, by the numbers of the whole problem and in their order.
#[derive(Default)]
pub(super) struct Residual {
    /// A primary item that is not here is in none of the options, or has room for all of them.
    pub(super) items: Vec<OpenItem>,
    /// The options that are *live*: compatible with all that are chosen, and not yet tried in their place.
    pub(super) options: Vec<u32>,
}

impl Residual {
    pub(super) fn of_whole(problem: &ExactCover) -> Self {
        let open = |(index, bounds): (usize, &trichrome_model::exact_cover::Multiplicity)| {
            OpenItem { item: Item::new(index), need: bounds.least, room: bounds.most }
        };
        Self {
            items: problem.multiplicities().iter().enumerate().map(open).collect(),
            options: problem.usable_options().map(|option| option as u32).collect(),
        }
    }
}

/// A subproblem has a current node. Of items with the same degree, it must choose the first.
///
/// An option is *forced* if it is the only way for some item. After the option that it is asked for, a subproblem may
/// choose forced ones too, in any order, since that leads to the same node. It adds one to `nodes` for each option.
pub(super) trait Subproblem {
    /// A node, and how far the search has come with the options of one of its items.
    type Cursor;

    /// The choice at the first node.
    fn root(&mut self) -> ItemChoice;

    /// Starts on the options of `item` at the current node, or on all that are live.
    fn branch(&mut self, item: Option<u32>) -> Self::Cursor;

    /// Goes back to the node of `cursor`, and chooses its next option. There must be one.
    fn next(&mut self, cursor: &mut Self::Cursor, nodes: &mut u64) -> ItemChoice;

    /// Passes over the next option of `cursor`, whose node must be the current one.
    fn skip(&mut self, cursor: &mut Self::Cursor);

    /// Chooses the forced option of `item` at the current node, to which the search will not return.
    fn force(&mut self, item: u32, nodes: &mut u64) -> ItemChoice;

    fn live_count(&self) -> usize;

    /// The number of items that need another option.
    fn needy_count(&self) -> usize;

    /// Roughly the cycles that one node takes.
    fn node_cost(&self) -> usize;

    /// Roughly the cycles that [`Subproblem::describe`] takes, apart from what it writes.
    fn description_cost(&self) -> usize;

    /// Adds the options that lead to the current node.
    fn add_path(&self, path: &mut Vec<usize>);

    fn describe(&self, residual: &mut Residual);
}
