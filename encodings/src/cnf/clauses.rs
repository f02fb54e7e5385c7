//! What encoders write to. It hands out helper variables, and passes clauses on or only counts them.

use super::literal::{Lit, Var};

/// How large a formula is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// The number of variables.
    pub variables: u128,
    /// The number of clauses.
    pub clauses: u128,
}

/// The sink wants no more clauses.
pub(super) struct SinkClosed;

pub(super) type Written = Result<(), SinkClosed>;

/// Where clauses go. It is not generic, so that the encoders are compiled once for all sinks.
type ClauseSink<'a> = dyn FnMut(&[Lit]) -> Written + 'a;

pub(super) struct Clauses<'a> {
    /// Without one, runs of like clauses are counted by multiplying, so any size is known at once.
    sink: Option<&'a mut ClauseSink<'a>>,
    pub(super) size: Size,
    clause: Vec<Lit>,
}

impl<'a> Clauses<'a> {
    /// The first `color_variables` are taken already.
    pub(super) fn new(sink: Option<&'a mut ClauseSink<'a>>, color_variables: u128) -> Self {
        Self { sink, size: Size { variables: color_variables, clauses: 0 }, clause: Vec::new() }
    }

    /// Gives `sink` the clauses that `write` adds, until it fails.
    pub(super) fn write_to<Stop>(
        color_variables: usize,
        mut sink: impl FnMut(&[Lit]) -> Result<(), Stop>,
        write: impl FnOnce(&mut Clauses<'_>) -> Written,
    ) -> Result<(), Stop> {
        let mut result = Ok(());
        let pass = &mut |clause: &[Lit]| {
            sink(clause).map_err(|stop| {
                result = Err(stop);
                SinkClosed
            })
        };
        let _ = write(&mut Clauses::new(Some(pass), color_variables as u128));
        result
    }

    /// A new helper variable, as its positive literal.
    pub(super) fn fresh(&mut self) -> Lit {
        self.size.variables += 1;
        Var::new(usize::try_from(self.size.variables - 1).unwrap_or(usize::MAX)).is(true)
    }

    #[inline]
    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = Lit>) -> Written {
        self.size.clauses += 1;
        let Some(sink) = &mut self.sink else { return Ok(()) };
        self.clause.clear();
        clause.into_iter().for_each(|literal| self.clause.push(literal));
        sink(&self.clause)
    }

    /// Writes for each of `count` items. Each must take as many clauses and variables as the first.
    pub(super) fn each_alike<Item>(
        &mut self,
        count: usize,
        mut items: impl Iterator<Item = Item>,
        mut write: impl FnMut(&mut Self, Item) -> Written,
    ) -> Written {
        if self.sink.is_some() {
            return items.try_for_each(|item| write(self, item));
        }
        let before = self.size;
        items.take(count.min(1)).try_for_each(|item| write(self, item))?;
        let repeats = count.saturating_sub(1) as u128;
        self.size.variables += (self.size.variables - before.variables) * repeats;
        self.size.clauses += (self.size.clauses - before.clauses) * repeats;
        Ok(())
    }

    /// Makes `name` true exactly when all of `conjuncts` are.
    pub(super) fn define_and(
        &mut self,
        name: Lit,
        conjuncts: impl Iterator<Item = Lit> + Clone,
    ) -> Written {
        conjuncts.clone().try_for_each(|conjunct| self.add([!name, conjunct]))?;
        self.add(conjuncts.map(|conjunct| !conjunct).chain([name]))
    }
}

/// Each unordered pair of `items` once, and how many there are.
pub(super) fn pairs<Item: Copy>(items: &[Item]) -> (usize, impl Iterator<Item = (Item, Item)>) {
    let with_later = move |(at, &first)| items[at + 1..].iter().map(move |&second| (first, second));
    (items.len() * items.len().saturating_sub(1) / 2, items.iter().enumerate().flat_map(with_later))
}
