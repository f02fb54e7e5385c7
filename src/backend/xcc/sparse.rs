//! A subproblem in memory that is linear in the problem: a flag for each option, a count for each item, and a
//! trail by which changes are undone.

use trichrome_model::exact_cover::{ExactCover, Item, Occurrences};

use super::subproblem::{ItemChoice, OpenItem, Residual, Subproblem};
use crate::backend::tournament::Tournament;

pub(super) struct SparseCover<'a> {
    problem: &'a ExactCover,
    occurrences: &'a Occurrences,
    is_live: Vec<bool>,
    live_count: usize,
    items: Vec<ItemCounts>,
    needy_count: usize,
    /// For each primary item, its degree and then its index. Those that have `changed` are out of date.
    degrees: Tournament<u64>,
    changed: Vec<Item>,
    /// The options that are no longer live, in order, and those of them that are chosen.
    removed: Vec<u32>,
    chosen: Vec<u32>,
}

#[derive(Clone, Copy)]
struct ItemCounts {
    live: u32,
    covered: u32,
    has_changed: bool,
}

pub(super) struct SparseCursor {
    item: Option<Item>,
    /// The place of the next option in the list of the item, or in that of all options.
    next: usize,
    /// The lengths of the trails at its node.
    removed: usize,
    chosen: usize,
}

impl<'a> SparseCover<'a> {
    pub(super) fn new(problem: &'a ExactCover, occurrences: &'a Occurrences) -> Self {
        let primary = (0..problem.primary_count()).map(Item::new);
        let counts = |item| ItemCounts {
            live: occurrences.of(item).len() as u32,
            covered: 0,
            has_changed: true,
        };
        Self {
            problem,
            occurrences,
            is_live: (0..problem.option_count()).map(|option| problem.is_usable(option)).collect(),
            live_count: problem.usable_options().count(),
            items: primary.clone().map(counts).collect(),
            needy_count: problem.multiplicities().iter().filter(|bounds| bounds.least > 0).count(),
            degrees: Tournament::new(vec![u64::MAX; problem.primary_count()]),
            changed: primary.collect(),
            removed: Vec::new(),
            chosen: Vec::new(),
        }
    }

    fn open_item(&self, item: Item) -> OpenItem {
        let (bounds, covered) =
            (self.problem.multiplicities()[item.index()], self.items[item.index()].covered);
        OpenItem { item, need: bounds.least.saturating_sub(covered), room: bounds.most - covered }
    }

    #[inline]
    fn set_live(&mut self, option: u32, is_live: bool) {
        self.is_live[option as usize] = is_live;
        self.live_count = if is_live { self.live_count + 1 } else { self.live_count - 1 };
        for &item in self.problem.option(option as usize) {
            let Some(counts) = self.items.get_mut(item.index()) else { continue };
            counts.live = if is_live { counts.live + 1 } else { counts.live - 1 };
            if !std::mem::replace(&mut counts.has_changed, true) {
                self.changed.push(item);
            }
        }
    }

    #[inline]
    fn remove(&mut self, option: u32) {
        self.set_live(option, false);
        self.removed.push(option);
    }

    /// Chooses `option`, which has been removed already.
    fn choose(&mut self, option: u32) -> ItemChoice {
        self.chosen.push(option);
        for (item, color) in self.problem.entries(option as usize) {
            if let Some(bounds) = self.problem.multiplicities().get(item.index()) {
                let counts = &mut self.items[item.index()];
                counts.covered += 1;
                self.needy_count -= usize::from(counts.covered == bounds.least);
                if !std::mem::replace(&mut counts.has_changed, true) {
                    self.changed.push(item);
                }
                if counts.covered < bounds.most {
                    continue;
                }
            }
            for &(other, own) in self.occurrences.of(item) {
                if self.is_live[other as usize] && (color.is_none() || own != color) {
                    self.remove(other);
                }
            }
        }
        self.root()
    }

    /// Removes the next option of `cursor`, for the later branches too, and returns it.
    fn advance(&mut self, cursor: &mut SparseCursor) -> u32 {
        let option_at =
            |at: usize| cursor.item.map_or(at as u32, |item| self.occurrences.of(item)[at].0);
        let at =
            (cursor.next..).find(|&at| self.is_live[option_at(at) as usize]).expect("there is one");
        let option = option_at(at);
        self.remove(option);
        (cursor.next, cursor.removed) = (at + 1, cursor.removed + 1);
        option
    }

    fn undo_to(&mut self, cursor: &SparseCursor) {
        for option in self.chosen.drain(cursor.chosen..) {
            for &item in self.problem.option(option as usize) {
                let Some(counts) = self.items.get_mut(item.index()) else { continue };
                self.needy_count += usize::from(
                    counts.covered == self.problem.multiplicities()[item.index()].least,
                );
                counts.covered -= 1;
                if !std::mem::replace(&mut counts.has_changed, true) {
                    self.changed.push(item);
                }
            }
        }
        while self.removed.len() > cursor.removed {
            let option = self.removed.pop().expect("it is longer");
            self.set_live(option, true);
        }
    }
}

impl Subproblem for SparseCover<'_> {
    type Cursor = SparseCursor;

    fn root(&mut self) -> ItemChoice {
        while let Some(item) = self.changed.pop() {
            let (need, counts) = (self.open_item(item).need, &mut self.items[item.index()]);
            let degree =
                if need == 0 { ItemChoice::SOLVED } else { (counts.live + 1).saturating_sub(need) };
            counts.has_changed = false;
            self.degrees.set(item.index(), u64::from(degree) << 32 | item.index() as u64);
        }
        let least = self.degrees.least().unwrap_or(u64::MAX);
        ItemChoice { degree: (least >> 32) as u32, item: least as u32 }
    }

    fn branch(&mut self, item: Option<u32>) -> SparseCursor {
        let item = item.map(|index| Item::new(index as usize));
        SparseCursor { item, next: 0, removed: self.removed.len(), chosen: self.chosen.len() }
    }

    fn next(&mut self, cursor: &mut SparseCursor, nodes: &mut u64) -> ItemChoice {
        *nodes += 1;
        self.undo_to(cursor);
        let option = self.advance(cursor);
        self.choose(option)
    }

    fn skip(&mut self, cursor: &mut SparseCursor) {
        self.advance(cursor);
    }

    fn force(&mut self, item: u32, nodes: &mut u64) -> ItemChoice {
        let cursor = &mut self.branch(Some(item));
        self.next(cursor, nodes)
    }

    fn live_count(&self) -> usize {
        self.live_count
    }

    fn needy_count(&self) -> usize {
        self.needy_count
    }

    fn node_cost(&self) -> usize {
        let entries = self.problem.entry_count();
        let (length, options) = (
            entries / self.problem.option_count().max(1),
            entries / self.problem.item_count().max(1),
        );
        500 + 2 * length * options
    }

    fn description_cost(&self) -> usize {
        self.is_live.len() + 4 * self.items.len()
    }

    fn add_path(&self, path: &mut Vec<usize>) {
        path.extend(self.chosen.iter().map(|&option| option as usize));
    }

    fn describe(&self, residual: &mut Residual) {
        let items = (0..self.items.len()).map(|index| self.open_item(Item::new(index)));
        residual.items.clear();
        residual.items.extend(
            items.filter(|it| it.need > 0 || (it.room > 0 && self.items[it.item.index()].live > 0)),
        );
        residual.options.clear();
        residual.options.extend((0..).zip(&self.is_live).filter(|it| *it.1).map(|it| it.0));
    }
}
