//! An exact cover as a CNF. Variable i says that option i is chosen, and each later one is a function of those.
//!
//! That is the order encoding of a graph with a vertex for each option and two colors, so an item with colors or a
//! multiplicity takes the clauses of any other diagram.

use std::io::{self, Write};

use itertools::Itertools;
use trichrome_model::exact_cover::{ExactCover, Item, Occurrences};
use trichrome_model::{Graph, Instance};

use super::clauses::{Clauses, Size, Written};
use super::layout::Layout;
use super::literal::{Lit, Var};
use super::recipe::{AtMostOne, Encoding};
use super::{at_most_one, diagram, dimacs};
use crate::comment::write_comment;
use crate::item_diagram::{ItemDemand, demands};

/// The most transitions of all diagrams together.
const MAX_TRANSITIONS: usize = 20_000_000;

/// The formula of one exact cover. It has one model for each solution.
pub struct CoverFormula<'a> {
    problem: &'a ExactCover,
    occurrences: Occurrences,
    demands: Vec<ItemDemand>,
    options: Instance,
    size: Size,
}

impl<'a> CoverFormula<'a> {
    /// It fails if the colors and multiplicities would take too many clauses.
    pub fn new(problem: &'a ExactCover) -> Result<Self, String> {
        let occurrences = problem.occurrences();
        let demands = demands(problem, &occurrences, MAX_TRANSITIONS)?;
        let options = Graph::new(problem.option_count(), [])
            .and_then(|it| Instance::new(it, 2))
            .map_err(|it| it.to_string())?;
        let formula = Self { problem, occurrences, demands, options, size: Size::default() };
        let mut counter = Clauses::new(None, problem.option_count() as u128);
        let _ = formula.write_parts(&mut counter);
        Ok(Self { size: counter.size, ..formula })
    }

    /// Its exact size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Gives `sink` every clause, until it fails.
    pub fn write<Stop>(&self, sink: impl FnMut(&[Lit]) -> Result<(), Stop>) -> Result<(), Stop> {
        Clauses::write_to(self.problem.option_count(), sink, |out| self.write_parts(out))
    }

    /// Writes it as DIMACS, after the comment `title`.
    pub fn write_dimacs(&self, out: &mut impl Write, title: &str) -> io::Result<()> {
        write_comment(out, 'c', title)?;
        writeln!(
            out,
            "c preserves solutions: one model for each\nc variable i: option i is chosen"
        )?;
        dimacs::write_header(out, self.problem.option_count(), self.size)?;
        let mut clauses = dimacs::ClauseWriter::new(out);
        self.write(|clause| clauses.add(clause))?;
        clauses.flush().map(drop)
    }

    /// The options that `model` chooses, unchecked.
    pub fn decode(&self, model: &[bool]) -> Vec<usize> {
        model.iter().take(self.problem.option_count()).positions(|&is_chosen| is_chosen).collect()
    }

    /// The clause that rules out the solution with the ascending `chosen` options, and no other.
    pub fn blocking_clause(&self, chosen: &[usize]) -> Vec<Lit> {
        // Only with room to spare can a solution be part of another.
        let is_extensible = self.problem.multiplicities().iter().any(|it| it.least < it.most);
        let others = (0..if is_extensible { self.problem.option_count() } else { 0 })
            .filter(|it| chosen.binary_search(it).is_err());
        chosen
            .iter()
            .map(|&it| Var::new(it).is(false))
            .chain(others.map(|it| Var::new(it).is(true)))
            .collect()
    }

    fn write_parts(&self, out: &mut Clauses<'_>) -> Written {
        let mut unusable =
            (0..self.problem.option_count()).filter(|&it| !self.problem.is_usable(it));
        unusable.try_for_each(|option| out.add([Var::new(option).is(false)]))?;
        for (index, demand) in self.demands.iter().enumerate() {
            let own = self.occurrences.of(Item::new(index)).iter();
            let chosen = own.map(|&(option, _)| Var::new(option as usize).is(true)).collect_vec();
            match demand {
                ItemDemand::Diagram(own) => {
                    diagram::write(out, Layout::new(&self.options, Encoding::Order), own)?;
                    continue;
                }
                ItemDemand::ExactlyOne => out.add(chosen.iter().copied())?,
                ItemDemand::AtMostOne => {}
            }
            at_most_one::write(out, &chosen, AtMostOne::Commander)?;
        }
        Ok(())
    }
}
