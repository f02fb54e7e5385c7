//! Search by a SAT solver. The instance becomes a formula in CNF, whose models are its colorings.
//!
//! The solver assigns variables and propagates, and from each conflict it learns a clause that
//! rules the cause out for good, which is what carries it through graphs that defeat backtracking.
//! After each solution a clause that blocks it is added, and the search is exhausted when no model
//! is left.

#[cfg(feature = "cadical")]
mod cadical;
mod external;
mod learned;
mod solver;
mod varisat;

use std::time::Instant;

use serde::{Deserialize, Serialize};
use trichrome_encodings::cnf::{AtMostOne, Encoding, Formula, Output, Recipe, Size, Symmetry};
use trichrome_encodings::{Pins, Preserves};
use trichrome_model::Coloring;

use super::orbits::OrbitFilter;
use super::search::{End, Failure, OnSolution, Outcome, Query, Search, SearchResult};
use crate::budget::{Budget, Meter};

pub(crate) use external::{solve_with_proof, split_command};
pub(crate) use solver::IncrementalSolver;

/// The most clauses that a solver is given, at some tens of bytes each.
const MAX_CLAUSES: u64 = 200_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum SatSolver {
    Varisat,
    #[cfg(feature = "cadical")]
    Cadical {
        seed: u64,
    },
    /// A program and its arguments.
    External(Vec<String>),
}

impl SatSolver {
    /// The fastest in this build.
    #[cfg_attr(not(feature = "cadical"), expect(unused_variables))]
    pub(crate) fn fastest(seed: u64) -> Self {
        #[cfg(feature = "cadical")]
        return Self::Cadical { seed };
        #[cfg(not(feature = "cadical"))]
        Self::Varisat
    }
}

/// What the user chose of a [`Recipe`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct CnfChoices {
    pub(crate) encoding: Option<Encoding>,
    pub(crate) at_most_one: Option<AtMostOne>,
    pub(crate) symmetry: Option<Symmetry>,
    pub(crate) clique_clauses: Option<bool>,
}

impl CnfChoices {
    /// The recipe, with the usual choice for each that is open, and `symmetry` for that one.
    pub(crate) fn recipe(self, symmetry: Symmetry) -> Recipe {
        Recipe {
            encoding: self.encoding.unwrap_or_default(),
            at_most_one: self.at_most_one.unwrap_or_default(),
            symmetry: self.symmetry.unwrap_or(symmetry),
            clique_clauses: self.clique_clauses.unwrap_or(true),
        }
    }
}

pub(super) struct Sat {
    solver: SatSolver,
    choices: CnfChoices,
    /// Whether an outside solver has been found to write its model to a file.
    needs_result_file: bool,
}

impl Sat {
    pub(super) fn new(solver: SatSolver, choices: CnfChoices) -> Self {
        Self { solver, choices, needs_result_file: false }
    }

    fn formula<'a>(&self, query: &Query<'a>) -> Result<Formula<'a>, Failure> {
        // Left to choose, take the cheapest symmetry breaking from which the answer can be had.
        // Orbits serve a labeled count too, since each is weighed by its size.
        let sufficient = query.need.min(Preserves::Orbits);
        let pins_suffice = sufficient == Preserves::Existence
            || Pins::of(query.instance).preserves() == sufficient;
        let usual = if pins_suffice { Symmetry::Clique } else { Symmetry::Precedence };
        let formula = Formula::new(query.instance, self.choices.recipe(usual), None)
            .map_err(|error| Failure::Declined(error.to_string()))?;
        let need = if self.choices.symmetry.is_some() { query.need } else { sufficient };
        formula.check_preserves(need).map_err(Failure::Unsuitable)?;
        formula.check_size(MAX_CLAUSES).map_err(Failure::Declined)?;
        Ok(formula)
    }
}

impl Search for Sat {
    fn search(&mut self, query: &Query<'_>, visit: &mut OnSolution<'_>) -> SearchResult {
        let start = Instant::now();
        let formula = self.formula(query)?;
        let mut solver: Box<dyn IncrementalSolver> = match &self.solver {
            SatSolver::Varisat => Box::new(varisat::Varisat::new(query.budget)),
            #[cfg(feature = "cadical")]
            SatSolver::Cadical { seed } => {
                Box::new(cadical::Cadical::new(formula.size(), *seed, query.budget))
            }
            SatSolver::External(command) => Box::new(external::External::new(
                command,
                &mut self.needs_result_file,
                formula.size(),
                query.budget,
            )?),
        };
        let is_trusted = !matches!(self.solver, SatSolver::External(_));
        let mut meter = Meter::new(query.budget);
        // Loading stops with no failure when the budget is spent.
        let loaded = formula.write(|clause| {
            solver.add(clause).map_err(Some)?;
            if meter.is_spent_after(clause.len()) { Err(None) } else { Ok(()) }
        });
        let reduction_time = start.elapsed();
        let end = match loaded {
            Ok(()) => enumerate(&mut *solver, is_trusted, &formula, query, visit)?,
            Err(failure) => failure.map_or(Ok(End::OutOfBudget), Err)?,
        };
        let size = formula.size();
        let (variables, clauses) = (size.variables as u64, size.clauses as u64);
        let work = [(variables, "variables"), (clauses, "clauses"), solver.work()];
        Ok(Outcome::new(end, &work).after_reduction(reduction_time))
    }
}

fn enumerate(
    solver: &mut dyn IncrementalSolver,
    is_trusted: bool,
    formula: &Formula<'_>,
    query: &Query<'_>,
    visit: &mut OnSolution<'_>,
) -> Result<End, Failure> {
    let (layout, no_pins) = (formula.layout(), Pins::none());
    let mut filter = OrbitFilter::new(query, formula.preserves(), &no_pins, visit);
    loop {
        let model = match solver.solve(layout.variable_count())? {
            Output::Satisfiable(model) => model.values,
            Output::Unsatisfiable => return Ok(End::Exhausted),
            Output::Unknown if query.budget.is_spent() => return Ok(End::OutOfBudget),
            Output::Unknown => return Ok(End::GaveUp(None)),
        };
        let colors = layout.decode(&model);
        // The checker cannot see a valid coloring that ignores the symmetry breaking, which would
        // count its orbit twice.
        if !is_trusted
            && query.need > Preserves::Existence
            && Coloring::check(query.instance, colors.clone()).is_ok()
            && !satisfies(&model, formula)
        {
            return Err(Failure::Crashed("its model does not satisfy the formula".into()));
        }
        if filter.pass(&colors).is_break() {
            return Ok(End::StoppedByCaller);
        } else if query.budget.is_spent() {
            return Ok(End::OutOfBudget);
        }
        solver.add(&layout.blocking_clause(&colors))?;
    }
}

fn satisfies(model: &[bool], formula: &Formula<'_>) -> bool {
    formula
        .write(|clause| clause.iter().any(|lit| lit.holds(model)).then_some(()).ok_or(()))
        .is_ok()
}

/// The fastest solver in this build, for a formula of this `size`.
#[cfg_attr(not(feature = "cadical"), expect(unused_variables))]
pub(crate) fn best_solver(
    size: Size,
    seed: u64,
    budget: &Budget,
) -> Box<dyn IncrementalSolver + '_> {
    #[cfg(feature = "cadical")]
    return Box::new(cadical::Cadical::new(size, seed, budget));
    #[cfg(not(feature = "cadical"))]
    Box::new(varisat::Varisat::new(budget))
}
