//! A whole formula: its parts in order, its size, and what it preserves.

use std::borrow::Cow;

use trichrome_model::constraint::Diagram;
use trichrome_model::{Color, Instance, ModelError, Restrictions, Vertex};

use super::clauses::{Clauses, Size, Written};
use super::exclusion::Exclusion;
use super::layout::Layout;
use super::literal::{Lit, Var};
use super::recipe::{AtMostOne, Encoding, Recipe, Symmetry};
use super::{assignment, clique_clauses, diagram, hybrid, log, order, precedence};
use crate::pinning::Pins;
use crate::preserves::Preserves;
use crate::renaming::Renamings;

/// The CNF of one instance by one recipe.
#[derive(Debug)]
pub struct Formula<'a> {
    layout: Layout<'a>,
    pub(super) recipe: Recipe,
    pins: Pins,
    pub(super) exclusion: Option<Exclusion<'a>>,
    diagrams: Vec<Cow<'a, Diagram>>,
    size: Size,
}

impl<'a> Formula<'a> {
    /// Plans the formula, which takes next to no time whatever its size, apart from unfolding any
    /// constraints. It fails if they are too large for that.
    pub fn new(
        instance: &'a Instance,
        recipe: Recipe,
        exclusion: Option<Exclusion<'a>>,
    ) -> Result<Self, ModelError> {
        let pins =
            if recipe.symmetry == Symmetry::Clique { Pins::of(instance) } else { Pins::none() };
        let layout = Layout::new(instance, recipe.encoding);
        let diagrams = instance.diagrams()?;
        let formula = Self { layout, recipe, pins, exclusion, diagrams, size: Size::default() };
        let mut counter = Clauses::new(None, layout.variable_count() as u128);
        let _ = formula.write_parts(&mut counter);
        Ok(Self { size: counter.size, ..formula })
    }

    /// Its color variables.
    pub fn layout(&self) -> Layout<'a> {
        self.layout
    }

    /// Its exact size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Refuses a formula that cannot be written, or that has more than `most_clauses`.
    pub fn check_size(&self, most_clauses: u64) -> Result<(), String> {
        let (Size { variables, clauses }, most) = (self.size, Var::LIMIT);
        if variables <= most as u128 && clauses <= most_clauses.into() {
            return Ok(());
        }
        Err(format!(
            "the formula would have {variables} variables and {clauses} clauses, but the limits \
             are {most} and {most_clauses}"
        ))
    }

    /// What its models are of the instance's colorings, any exclusion aside.
    pub fn preserves(&self) -> Preserves {
        self.weakest_choice().0
    }

    /// Refuses a formula that preserves less than `need`, naming in backticks the option that is the cause.
    pub fn check_preserves(&self, need: Preserves) -> Result<(), String> {
        match self.weakest_choice() {
            (kept, choice) if kept < need => {
                Err(format!("{choice} preserves only {kept} here, but the question needs {need}"))
            }
            _ => Ok(()),
        }
    }

    /// Gives `sink` every clause, until it fails. [`Formula::check_size`] must have passed.
    pub fn write<Stop>(&self, sink: impl FnMut(&[Lit]) -> Result<(), Stop>) -> Result<(), Stop> {
        assert!(self.size.variables <= Var::LIMIT as u128, "the formula's size was not checked");
        Clauses::write_to(self.layout.variable_count(), sink, |out| self.write_parts(out))
    }

    fn weakest_choice(&self) -> (Preserves, &'static str) {
        let Recipe { encoding, at_most_one, symmetry, .. } = self.recipe;
        if (encoding, at_most_one) == (Encoding::Assignment, AtMostOne::None) {
            return (Preserves::Existence, "`amo=none`");
        }
        match symmetry {
            Symmetry::Precedence if !Renamings::of(self.layout.instance).is_trivial() => {
                (Preserves::Orbits, "`symmetry=precedence`")
            }
            _ => (self.pins.preserves(), "`symmetry=clique`"),
        }
    }

    fn write_parts(&self, out: &mut Clauses<'_>) -> Written {
        let (layout, instance) = (self.layout, self.layout.instance);
        let Restrictions { graph, color_count, lists, constraints: _, limits: _ } =
            instance.restrictions();
        // Units come first, so that a solver can simplify the rest as it loads.
        for (vertex, color) in self.pins.iter().chain(lists.givens()) {
            layout.has(vertex, color).try_for_each(|part| out.add([part]))?;
        }
        for (vertex, list) in lists.iter().filter(|(_, list)| list.len() != 1) {
            let unlisted = instance.colors().filter(|color| list.binary_search(color).is_err());
            let count = color_count - list.len();
            out.each_alike(count, unlisted, |out, color| out.add(layout.lacks(vertex, color)))?;
        }
        out.each_alike(graph.vertex_count(), graph.vertices(), |out, v| self.write_vertex(out, v))?;
        out.each_alike(graph.edge_count(), graph.edges(), |out, (u, v)| {
            instance.colors().try_for_each(|color| match u == v {
                true => out.add(layout.lacks(u, color)),
                false => out.add(layout.lacks(u, color).chain(layout.lacks(v, color))),
            })
        })?;
        self.diagrams.iter().try_for_each(|it| diagram::write(out, layout, it))?;
        if self.recipe.clique_clauses {
            clique_clauses::write(out, layout)?;
        }
        if self.recipe.symmetry == Symmetry::Precedence {
            precedence::write(out, layout)?;
        }
        self.exclusion.map_or(Ok(()), |exclusion| exclusion.write(out, layout))
    }

    /// Says that the row of `vertex` spells a color.
    fn write_vertex(&self, out: &mut Clauses<'_>, vertex: Vertex) -> Written {
        let Some(last) = self.layout.instance.color_count().checked_sub(1) else {
            return out.add([]);
        };
        let row = self.layout.row(vertex);
        match self.recipe.encoding {
            Encoding::Assignment => assignment::write_vertex(out, &row, self.recipe.at_most_one),
            Encoding::Order => order::write_vertex(out, &row),
            Encoding::Hybrid => hybrid::write_vertex(out, &row),
            Encoding::Log => log::write_vertex(out, &row, Color::new(last)),
        }
    }
}
