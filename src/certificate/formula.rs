//! Writes the formula of a certificate.
//!
//! The formula is always the pairwise assignment encoding, with no helper variables but those of
//! constraints, since that is all that the checker knows how to justify.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Write;
use std::path::Path;

use trichrome_encodings::cnf::dimacs::ClauseWriter;
use trichrome_encodings::cnf::{AtMostOne, Encoding, Exclusion, Formula, Lit, Recipe, Symmetry};
use trichrome_encodings::{Pins, Preserves, Renamings};
use trichrome_model::{Coloring, Instance, Vertex};

use super::error::CertifyError;
use crate::budget::{Budget, Meter};

/// The most clauses of a formula, and the most literals of its precedence clauses.
const MAX_SIZE: u64 = 200_000_000;

/// What a proof is to show: that `instance` has no solution but the `known` one.
#[derive(Clone, Copy)]
pub(super) struct ProofGoal<'a> {
    pub(super) instance: &'a Instance,
    pub(super) pins: &'a Pins,
    pub(super) known: Option<&'a Coloring>,
    /// Whether only the canonical renaming of each solution is considered.
    pub(super) is_ordered: bool,
    /// The goal in words, for the message if it turns out to be false.
    pub(super) claim: &'a str,
}

/// Writes the formula that is unsatisfiable if `goal` holds. Returns the whole proof, if that takes
/// no search.
pub(super) fn write_formula(
    path: &Path,
    goal: ProofGoal<'_>,
    budget: &Budget,
) -> Result<Option<String>, CertifyError> {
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
        .map_err(|error| CertifyError::TooLarge(error.to_string()))?;
    formula.check_size(MAX_SIZE).map_err(CertifyError::TooLarge)?;
    let vertex_count = instance.graph().vertex_count() as u128;
    if ordered.len() as u128 * vertex_count.pow(2) / 2 > MAX_SIZE.into() {
        return Err(CertifyError::TooLarge(format!(
            "ruling out renamings would take over {MAX_SIZE} literals"
        )));
    }
    let clause_count = formula.size().clauses + ordered.len() as u128 * vertex_count;

    let mut file = File::create(path)?;
    writeln!(file, "c variable {} * (v - 1) + i: vertex v has color i", instance.color_count())?;
    writeln!(file, "p cnf {} {clause_count}", formula.size().variables)?;
    let mut sink = FormulaSink {
        writer: ClauseWriter::new(file),
        meter: Meter::new(budget),
        count: 0,
        units: HashMap::new(),
        hints: None,
    };
    formula.write(|clause| sink.add(clause))?;
    let pinned: HashSet<_> = pins.vertices().iter().collect();
    let others = instance.graph().vertices().filter(|vertex| !pinned.contains(vertex));
    let order: Vec<Vertex> = pins.vertices().iter().copied().chain(others).collect();
    for (lower, color) in ordered {
        let mut clause = Vec::new();
        for &vertex in &order {
            clause.extend(formula.layout().lacks(vertex, color));
            sink.add(&clause)?;
            clause.pop();
            clause.extend(formula.layout().has(vertex, lower));
        }
    }
    sink.writer.flush()?;
    Ok(sink.hints.map(|hints| format!("{} 0 {hints} 0\n", clause_count + 1)))
}

/// Writes clauses within a budget, and notices a contradiction among the shortest. A solver may
/// stop reading at one, and then numbers its proof wrongly.
struct FormulaSink<'a> {
    writer: ClauseWriter<File>,
    meter: Meter<'a>,
    count: u64,
    /// The number of the clause of each unit.
    units: HashMap<Lit, u64>,
    /// The numbers of the clauses that contradict each other, once there are any.
    hints: Option<String>,
}

impl FormulaSink<'_> {
    fn add(&mut self, clause: &[Lit]) -> Result<(), CertifyError> {
        self.count += 1;
        match *clause {
            _ if self.hints.is_some() => {}
            [] => self.hints = Some(self.count.to_string()),
            [unit] => {
                self.hints =
                    self.units.get(&!unit).map(|opposite| format!("{opposite} {}", self.count));
                self.units.insert(unit, self.count);
            }
            _ => {}
        }
        self.writer.add(clause)?;
        if self.meter.is_spent_after(clause.len()) { Err(CertifyError::Stopped) } else { Ok(()) }
    }
}
