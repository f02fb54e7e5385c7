//! MaxSAT, in the format of the MaxSAT Evaluations since 2022: no header, `h` before a hard clause, and a
//! weight before a soft one.
//!
//! The hard clauses are those of the CNF. After its variables come the *penalty* variables, each with a soft
//! clause that wants it false: one for each color, which is true if that or a later one is in use, or one
//! for each edge, which is true if it clashes.

use std::io::{self, Write};

use itertools::Itertools;
use trichrome_model::ModelError;

use super::goal::{Minimization, Objective};
use crate::cnf::{Formula, Lit, Recipe, Size};
use crate::comment::write_comment;

/// The MaxSAT formula of one minimization by one recipe.
#[derive(Debug)]
pub struct WeightedFormula<'a> {
    goal: &'a Minimization,
    recipe: Recipe,
    /// The clauses that have no penalty variable.
    pub hard: Formula<'a>,
}

impl<'a> WeightedFormula<'a> {
    /// Plans the formula, as [`Formula::new`] does.
    pub fn new(goal: &'a Minimization, recipe: Recipe) -> Result<Self, ModelError> {
        Ok(Self { goal, recipe, hard: Formula::new(&goal.hard, recipe, None)? })
    }

    /// Its exact size, with hard and soft clauses together.
    pub fn size(&self) -> Size {
        let (Size { variables, clauses }, colors) =
            (self.hard.size(), self.goal.hard.color_count() as u128);
        let (penalties, ties) = match self.goal.objective {
            Objective::Colors => (
                colors,
                self.goal.hard.graph().vertex_count() as u128 * colors + colors.saturating_sub(1),
            ),
            Objective::Clashes => {
                (self.goal.soft_edges.len() as u128, self.goal.soft_edges.len() as u128 * colors)
            }
        };
        Size { variables: variables + penalties, clauses: clauses + penalties + ties }
    }

    /// Writes it after the `comments`. The size of [`WeightedFormula::hard`] must have been checked.
    pub fn write(&self, out: &mut dyn Write, comments: &[String]) -> io::Result<()> {
        let (layout, instance, first) =
            (self.hard.layout(), &self.goal.hard, self.hard.size().variables as i64 + 1);
        comments.iter().try_for_each(|text| write_comment(&mut &mut *out, 'c', text))?;
        writeln!(
            out,
            "c made with --minimize {} {}\nc {}",
            self.goal.objective,
            self.recipe.flags(),
            layout.legend()
        )?;
        let mut add = |literals: &mut dyn Iterator<Item = Lit>, penalties: &[i64]| {
            let numbers =
                literals.map(|literal| literal.dimacs().into()).chain(penalties.iter().copied());
            writeln!(out, "h {}", numbers.chain([0]).format(" "))
        };
        self.hard.write(|clause| add(&mut clause.iter().copied(), &[]))?;
        if self.goal.objective == Objective::Colors {
            for (color, penalty) in instance.colors().zip(first..) {
                instance
                    .graph()
                    .vertices()
                    .try_for_each(|it| add(&mut layout.lacks(it, color), &[penalty]))?;
                if penalty > first {
                    add(&mut std::iter::empty(), &[-penalty, penalty - 1])?;
                }
            }
            return instance
                .colors()
                .zip(first..)
                .try_for_each(|(_, penalty)| writeln!(out, "1 -{penalty} 0"));
        }
        let edges = self.goal.soft_edges.iter().zip(first..);
        for ((&(u, v, _), penalty), color) in edges.clone().cartesian_product(instance.colors()) {
            add(
                &mut layout.lacks(u, color).chain(layout.lacks(v, color).filter(|_| u != v)),
                &[penalty],
            )?;
        }
        edges.into_iter().try_for_each(|((.., cost), penalty)| writeln!(out, "{cost} -{penalty} 0"))
    }
}
