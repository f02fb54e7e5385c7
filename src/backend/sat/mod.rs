//! Search by a SAT solver. The instance becomes a formula in CNF, whose models are its colorings.
//!
//! The solver assigns variables and propagates, and from each conflict it learns a clause that
//! rules the cause out for good, which is what carries it through graphs that defeat backtracking.
//! After each solution a clause that blocks it is added, and the search is exhausted when no model
//! is left.

#[cfg(feature = "cadical")]
mod cadical;
mod choices;
mod external;
mod learned;
mod solver;
mod varisat;

use std::time::Instant;

use serde::{Deserialize, Serialize};
use trichrome_encodings::cnf::{CoverFormula, Formula, Lit, Output, Size, Symmetry};
use trichrome_encodings::{Pins, Preserves};
use trichrome_model::Coloring;
use trichrome_model::exact_cover::ExactCover;

use super::orbits::OrbitFilter;
use super::search::{End, Failure, OnSolution, Outcome, Query, Search, SearchResult};
use super::xcc::OnCover;
use crate::budget::{Budget, Meter};

#[cfg(feature = "cadical")]
pub(crate) use cadical::AssumingSolver;
pub(crate) use choices::CnfChoices;
pub(crate) use external::{solve_with_proof, split_command};
pub(crate) use solver::{IncrementalSolver, PROMPT_CLAUSES};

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

    /// Starts it for a formula of this `size`.
    fn start<'a>(
        &'a self,
        size: Size,
        needs_result_file: &'a mut bool,
        budget: &'a Budget,
    ) -> Result<Box<dyn IncrementalSolver + 'a>, Failure> {
        Ok(match self {
            Self::Varisat => Box::new(varisat::Varisat::new(budget)),
            #[cfg(feature = "cadical")]
            Self::Cadical { seed } => Box::new(cadical::Cadical::new(size, *seed, budget)),
            Self::External(command) => {
                Box::new(external::External::new(command, needs_result_file, size, budget)?)
            }
        })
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
        let mut solver =
            self.solver.start(formula.size(), &mut self.needs_result_file, query.budget)?;
        let is_trusted = !matches!(self.solver, SatSolver::External(_));
        let is_loaded = load(&mut *solver, query.budget, |sink| formula.write(sink))?;
        let reduction_time = start.elapsed();
        let end = match is_loaded {
            true => enumerate(&mut *solver, is_trusted, &formula, query, visit)?,
            false => End::OutOfBudget,
        };
        let size = formula.size();
        let (variables, clauses) = (size.variables as u64, size.clauses as u64);
        let work = [(variables, "variables"), (clauses, "clauses"), solver.work()];
        Ok(Outcome::new(end, &work).after_reduction(reduction_time))
    }
}

/// Takes one clause after another. It stops with a failure, or with none if the budget is spent.
type ClauseLoader<'a> = dyn FnMut(&[Lit]) -> Result<(), Option<Failure>> + 'a;

/// Adds the clauses that `write` makes, and returns whether the budget lasted for all.
fn load(
    solver: &mut dyn IncrementalSolver,
    budget: &Budget,
    write: impl FnOnce(&mut ClauseLoader<'_>) -> Result<(), Option<Failure>>,
) -> Result<bool, Failure> {
    let mut meter = Meter::new(budget);
    let loaded = write(&mut |clause| {
        solver.add(clause).map_err(Some)?;
        if meter.is_spent_after(clause.len()) { Err(None) } else { Ok(()) }
    });
    loaded.map(|()| true).or_else(|failure| failure.map_or(Ok(false), Err))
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

/// Visits the solutions of an exact cover, as the models of its formula.
pub(super) fn search_cover(
    solver: &SatSolver,
    problem: &ExactCover,
    budget: &Budget,
    visit: &mut OnCover<'_>,
) -> Result<End, Failure> {
    let (formula, needs_result_file) =
        (CoverFormula::new(problem).map_err(Failure::Declined)?, &mut false);
    let mut solver = solver.start(formula.size(), needs_result_file, budget)?;
    let is_loaded = load(&mut *solver, budget, |sink| formula.write(sink))?;
    while is_loaded && !budget.is_spent() {
        let chosen = match solver.solve(problem.option_count())? {
            Output::Satisfiable(model) => formula.decode(&model.values),
            Output::Unsatisfiable => return Ok(End::Exhausted),
            Output::Unknown if budget.is_spent() => break,
            Output::Unknown => return Ok(End::GaveUp(None)),
        };
        if visit(&chosen).is_break() {
            return Ok(End::StoppedByCaller);
        }
        solver.add(&formula.blocking_clause(&chosen))?;
    }
    Ok(End::OutOfBudget)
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
