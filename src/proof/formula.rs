//! Writes the formula of a certificate.
//!
//! The formula is always the pairwise assignment encoding, with no helper variables but those of
//! constraints, since that is all that the checker knows how to justify.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Write;
use std::path::Path;

use trichrome_encodings::cnf::dimacs::ClauseWriter;
use trichrome_encodings::cnf::{
    AtMostOne, Encoding, Exclusion, Formula, Layout, Lit, Recipe, Symmetry,
};
use trichrome_encodings::{Pins, Preserves, Renamings};
use trichrome_model::{Color, Coloring, Instance, Vertex};

use super::error::ProofError;
use crate::budget::{Budget, Meter};

/// The most clauses of a formula, and the most literals of its precedence clauses.
const MAX_SIZE: u64 = 200_000_000;

/// The most vertices of a formula that puts the colors in order where it need not, which takes a clause
/// of linear length for each vertex and color.
pub(crate) const MAX_ORDERED_VERTICES: usize = 500;

/// What a proof is to show: that `instance` has no solution but the `known` one.
#[derive(Clone, Copy)]
pub(crate) struct ProofGoal<'a> {
    pub(crate) instance: &'a Instance,
    pub(crate) pins: &'a Pins,
    pub(crate) known: Option<&'a Coloring>,
    /// Whether only the canonical renaming of each solution is considered.
    pub(crate) is_ordered: bool,
}

/// Writes the formula that is unsatisfiable if `goal` holds. Returns its number of variables,
/// and the whole proof if that takes no search.
pub(crate) fn write_formula(
    path: &Path,
    goal: ProofGoal<'_>,
    budget: &Budget,
) -> Result<(usize, Option<String>), ProofError> {
    let ProofGoal { instance, pins, .. } = goal;
    // Up to renaming, only the canonical member of each orbit may be left, and that one is excluded.
    let renamings = goal.is_ordered.then(|| Renamings::of(instance));
    let known = goal.known.map(|known| match &renamings {
        Some(renamings) => {
            Coloring::check(instance, renamings.canonical(known.colors(), pins.vertices()))
                .expect("it is a renaming")
        }
        None => known.clone(),
    });
    let unpinned = renamings.filter(|_| pins.preserves() != Preserves::Orbits);
    let ordered = unpinned.iter().flat_map(|renamings| {
        let colors = instance.colors().skip(pins.vertices().len());
        colors.filter_map(|color| Some((renamings.predecessor(color)?, color)))
    });
    let ordered: Vec<_> = ordered.collect();

    let symmetry = if pins.vertices().is_empty() { Symmetry::None } else { Symmetry::Clique };
    let recipe = Recipe {
        encoding: Encoding::Assignment,
        at_most_one: AtMostOne::Pairwise,
        symmetry,
        clique_clauses: true,
    };
    let formula = Formula::new(instance, recipe, known.as_ref().map(Exclusion::Itself))
        .map_err(|error| ProofError::TooLarge(error.to_string()))?;
    formula.check_size(MAX_SIZE).map_err(ProofError::TooLarge)?;
    let vertex_count = instance.graph().vertex_count() as u128;
    check_order_size(instance, ordered.len())?;
    let clause_count = formula.size().clauses + ordered.len() as u128 * vertex_count;

    let mut file = File::create(path)?;
    writeln!(file, "c variable {} * (v - 1) + i: vertex v has color i", instance.color_count())?;
    writeln!(file, "p cnf {} {clause_count}", formula.size().variables)?;
    let (mut writer, mut meter, mut units) =
        (ClauseWriter::new(file), Meter::new(budget), UnitClauses::default());
    let mut add = |clause: &[Lit]| {
        units.add(clause.iter().map(|literal| literal.dimacs()));
        writer.add(clause)?;
        if meter.is_spent_after(clause.len()) { Err(ProofError::Stopped) } else { Ok(()) }
    };
    formula.write(&mut add)?;
    write_order(instance, pins.vertices(), &ordered, &mut add)?;
    writer.flush()?;
    Ok((formula.size().variables as usize, units.refutation()))
}

/// Fails if putting so many `pairs` of colors in order would take too many literals.
pub(crate) fn check_order_size(instance: &Instance, pairs: usize) -> Result<(), ProofError> {
    match pairs as u128 * (instance.graph().vertex_count() as u128).pow(2) / 2 > MAX_SIZE.into() {
        true => Err(ProofError::TooLarge(format!(
            "ruling out renamings would take over {MAX_SIZE} literals"
        ))),
        false => Ok(()),
    }
}

/// Says that of each of the `pairs` of colors the first appears before the second, reading the `pins` and
/// then all vertices.
pub(crate) fn write_order(
    instance: &Instance,
    pins: &[Vertex],
    pairs: &[(Color, Color)],
    add: &mut dyn FnMut(&[Lit]) -> Result<(), ProofError>,
) -> Result<(), ProofError> {
    let (layout, pinned) =
        (Layout::new(instance, Encoding::Assignment), HashSet::<_>::from_iter(pins));
    let others = instance.graph().vertices().filter(|vertex| !pinned.contains(vertex));
    for &(lower, color) in pairs {
        let mut clause = Vec::new();
        for vertex in pins.iter().copied().chain(others.clone()) {
            clause.extend(layout.lacks(vertex, color));
            add(&clause)?;
            clause.pop();
            clause.extend(layout.has(vertex, lower));
        }
    }
    Ok(())
}

/// Notices a contradiction among the shortest clauses of a formula. A solver may stop reading at one, and
/// then numbers its proof wrongly.
#[derive(Clone, Default)]
pub(crate) struct UnitClauses {
    count: u64,
    /// The number of the clause of each unit.
    units: HashMap<i32, u64>,
    /// The numbers of the clauses that contradict each other, once there are any.
    hints: Option<String>,
}

impl UnitClauses {
    pub(crate) fn add(&mut self, mut clause: impl Iterator<Item = i32>) {
        self.count += 1;
        match (clause.next(), clause.next()) {
            _ if self.hints.is_some() => {}
            (None, _) => self.hints = Some(self.count.to_string()),
            (Some(unit), None) => {
                self.hints =
                    self.units.get(&-unit).map(|opposite| format!("{opposite} {}", self.count));
                self.units.insert(unit, self.count);
            }
            _ => {}
        }
    }

    /// The whole proof, if the clauses so far have such a contradiction.
    pub(crate) fn refutation(&self) -> Option<String> {
        self.hints.as_ref().map(|hints| format!("{} 0 {hints} 0\n", self.count + 1))
    }
}
